// A heavy constant in a header: Kiln evaluates it once, for all the files that include it.
#pragma once

#include <optional>
#include <vector>

class Census {
public:
    constexpr explicit Census(unsigned limit) {
        std::vector<char> composite(limit);
        for (unsigned n = 2; n < limit; ++n) {
            if (composite[n]) continue;
            ++count_;
            largest_ = n;
            for (unsigned multiple = 2 * n; multiple < limit; multiple += n) composite[multiple] = true;
        }
    }

    constexpr int count() const { return count_; }
    constexpr std::optional<unsigned> largest() const { return largest_; }

private:
    int count_ = 0;
    std::optional<unsigned> largest_;
};

inline constexpr Census census(1'000'000);

void report_largest();
