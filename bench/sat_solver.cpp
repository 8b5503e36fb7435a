// Decides random 3-SAT formulas near the threshold by DPLL with unit propagation.
#ifndef SCALE
#define SCALE 1
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

struct Random {
    std::uint64_t state;
    constexpr int below(int bound) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        return static_cast<int>(state >> 33) % bound;
    }
};

struct Literal { int variable; bool positive; };
using Clause = std::array<Literal, 3>;
enum class Truth : unsigned char { unknown, no, yes };
using Assignment = std::vector<Truth>;

constexpr Truth value(const Assignment& values, Literal literal) {
    const Truth truth = values[literal.variable];
    if (truth == Truth::unknown) return truth;
    return (truth == Truth::yes) == literal.positive ? Truth::yes : Truth::no;
}

constexpr bool propagate(const std::vector<Clause>& formula, Assignment& values) {
    for (bool changed = true; changed;) {
        changed = false;
        for (const Clause& clause : formula) {
            if (std::any_of(clause.begin(), clause.end(), [known = &values](Literal each) { return value(*known, each) == Truth::yes; })) continue;
            const Literal* open = nullptr;
            int count = 0;
            for (const Literal& each : clause) {
                if (value(values, each) == Truth::unknown) open = &each, ++count;
            }
            if (count == 0) return false;
            if (count == 1) values[open->variable] = open->positive ? Truth::yes : Truth::no, changed = true;
        }
    }
    return true;
}

constexpr bool solve(const std::vector<Clause>& formula, Assignment values, std::uint64_t& decisions) {
    if (!propagate(formula, values)) return false;
    const auto next = std::find(values.begin(), values.end(), Truth::unknown);
    if (next == values.end()) return true;
    ++decisions;
    for (Truth guess : {Truth::yes, Truth::no}) {
        *next = guess;
        if (solve(formula, values, decisions)) return true;
    }
    return false;
}

constexpr std::uint64_t work(int scale) {
    constexpr int variables = 12;
    Random random{41};
    std::uint64_t digest = 0;
    for (int round = 0; round < 96 * scale; ++round) {
        std::vector<Clause> formula(52);
        for (Clause& clause : formula) {
            for (Literal& each : clause) each = {random.below(variables), random.below(2) == 0};
        }
        std::uint64_t decisions = 0;
        const bool satisfied = solve(formula, Assignment(variables), decisions);
        digest = digest * 31 + 2 * decisions + satisfied;
    }
    return digest;
}

#ifdef AT_RUN_TIME
#include <cstdio>
int main() { volatile int scale = SCALE; std::printf("%llu\n", static_cast<unsigned long long>(work(scale))); }
#else
constexpr std::uint64_t result = work(SCALE);
#ifdef EXPECT
static_assert(result == EXPECT);
#endif
#endif
