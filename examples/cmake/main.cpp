#include <cstdio>

#include "census.h"

static_assert(census.count() > 0);

int main() {
    std::printf("%d primes", census.count());
    report_largest();
}
