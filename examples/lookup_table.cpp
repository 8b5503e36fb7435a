// A table of the Collatz sequence's length for every 16-bit start, so that the program only has to look one up.
//   ./kiln g++ -std=c++20 examples/lookup_table.cpp -o lookup_table && ./lookup_table 27
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

constexpr std::uint16_t collatz_steps(std::uint64_t value) {
    std::uint16_t steps = 0;
    for (; value > 1; ++steps) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    return steps;
}

constexpr auto steps = [] {
    std::array<std::uint16_t, 1 << 16> table{};
    for (std::size_t start = 0; start < table.size(); ++start) table[start] = collatz_steps(start);
    return table;
}();

static_assert(steps[27] == 111);

int main(int argc, char** argv) {
    unsigned long start = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 52527;
    if (start == 0 || start >= steps.size()) {
        std::fprintf(stderr, "give a number from 1 to %zu\n", steps.size() - 1);
        return 2;
    }
    std::printf("%lu reaches 1 in %d steps\n", start, steps[start]);
}
