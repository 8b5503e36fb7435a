// Which number below a million has the most divisors? The search runs while the program is compiled.
//   ./kiln g++ -std=c++20 examples/most_divisors.cpp -o most_divisors && ./most_divisors
#include <cstdio>
#include <vector>

#ifndef BOUND
#define BOUND 1'000'000
#endif

struct Champion {
    int number;
    int divisors;
};

constexpr Champion most_divisors_below(int bound) {
    std::vector<int> divisors(bound);
    for (int divisor = 1; divisor < bound; ++divisor)
        for (int multiple = divisor; multiple < bound; multiple += divisor) ++divisors[multiple];

    Champion best{1, 1};
    for (int number = 2; number < bound; ++number)
        if (divisors[number] > best.divisors) best = {number, divisors[number]};
    return best;
}

constexpr Champion champion = most_divisors_below(BOUND);

int main() { std::printf("%d has %d divisors\n", champion.number, champion.divisors); }
