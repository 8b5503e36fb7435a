// Finds the shortest edit script between two texts by Myers' algorithm, and writes it as a patch.
#ifndef SCALE
#define SCALE 1
#endif

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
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

using Lines = std::vector<std::string_view>;

constexpr Lines lines(std::string_view text) {
    Lines found;
    for (std::size_t end; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) found.push_back(text.substr(0, end));
    return found;
}

constexpr std::string patch(const Lines& before, const Lines& after) {
    const int n = before.size(), m = after.size(), middle = n + m + 1;
    std::vector<int> furthest(2 * middle + 1);
    std::vector<std::vector<int>> history;
    const auto inserts = [=](const std::vector<int>& ends, int d, int k) { return k == -d || (k != d && ends[middle + k - 1] < ends[middle + k + 1]); };
    for (int d = 0; furthest[middle + n - m] < n; ++d) {
        history.push_back(furthest);
        for (int k = -d; k <= d; k += 2) {
            int x = inserts(furthest, d, k) ? furthest[middle + k + 1] : furthest[middle + k - 1] + 1;
            while (x < n && x - k < m && before[x] == after[x - k]) ++x;
            furthest[middle + k] = x;
        }
    }
    std::string script;
    for (int d = history.size() - 1, k = n - m; d > 0; --d) {
        const bool isInsertion = inserts(history[d], d, k);
        k += isInsertion ? 1 : -1;
        const int x = history[d][middle + k];
        script += isInsertion ? '+' : '-';
        script += isInsertion ? after[std::min(x - k, m - 1)] : before[std::min(x, n - 1)];
    }
    return script;
}

constexpr std::uint64_t work(int scale) {
    constexpr std::string_view statements[] = {"int total = 0;\n", "total += x;\n", "total -= x;\n", "return total;\n", "}\n", "if (x) {\n"};
    Random random{53};
    std::uint64_t digest = 0;
    for (int round = 0; round < 139 * scale; ++round) {
        std::string before, after;
        for (int line = 0; line < 40; ++line) {
            const std::string_view statement = statements[random.below(6)];
            before += statement;
            if (random.below(5) == 0) after += statements[random.below(6)];
            if (random.below(5) != 0) after += statement;
        }
        for (char each : patch(lines(before), lines(after))) digest = digest * 131 + each;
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
