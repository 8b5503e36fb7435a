#include <cstdio>

#include "census.h"

void report_largest() { std::printf(", the largest %u\n", *census.largest()); }
