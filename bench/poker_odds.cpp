// Deals seven-card poker hands, and compares the best five cards of each.
#ifndef SCALE
#define SCALE 1
#endif

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <utility>

struct Random {
    std::uint64_t state;
    constexpr int below(int bound) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        return static_cast<int>(state >> 33) % bound;
    }
};

struct Card { int rank, suit; };
enum class Category { high_card, pair, two_pairs, three, straight, flush, full_house, four, straight_flush };

struct Strength {
    Category category{};
    std::array<int, 5> ranks{};
    constexpr auto operator<=>(const Strength&) const = default;
};

constexpr Strength strength(const std::array<Card, 5>& hand) {
    std::array<std::pair<int, int>, 5> groups{};
    for (std::size_t i = 0; i < hand.size(); ++i)
        groups[i] = {std::count_if(hand.begin(), hand.end(), [rank = hand[i].rank](Card card) { return card.rank == rank; }), hand[i].rank};
    std::sort(groups.begin(), groups.end(), std::greater<>());
    Strength result;
    std::transform(groups.begin(), groups.end(), result.ranks.begin(), [](auto group) { return group.second; });
    const bool isFlush = std::all_of(hand.begin(), hand.end(), [suit = hand[0].suit](Card card) { return card.suit == suit; });
    const bool isStraight = groups[0].first == 1 && result.ranks[0] - result.ranks[4] == 4;
    using enum Category;
    switch (groups[0].first) {
        case 4: result.category = four; break;
        case 3: result.category = groups[3].first == 2 ? full_house : three; break;
        case 2: result.category = groups[2].first == 2 ? two_pairs : pair; break;
        default: result.category = isFlush ? (isStraight ? straight_flush : flush) : isStraight ? straight : high_card;
    }
    return result;
}

constexpr Strength best(const Card* seven) {
    Strength found;
    for (int first = 0; first < 7; ++first) {
        for (int second = first + 1; second < 7; ++second) {
            std::array<Card, 5> hand{};
            for (int i = 0, size = 0; i < 7; ++i) {
                if (i != first && i != second) hand[size++] = seven[i];
            }
            if (const Strength next = strength(hand); next > found) found = next;
        }
    }
    return found;
}

constexpr std::uint64_t work(int scale) {
    std::array<Card, 52> deck{};
    for (int i = 0; i < 52; ++i) deck[i] = {i % 13, i / 13};
    Random random{59};
    std::uint64_t digest = 0;
    for (int round = 0; round < 328 * scale; ++round) {
        for (int i = 0; i < 9; ++i) std::swap(deck[i], deck[i + random.below(52 - i)]);
        const Strength mine = best(deck.data()), yours = best(deck.data() + 2);
        digest = digest * 31 + 2 * static_cast<int>(mine.category) + (mine > yours);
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
