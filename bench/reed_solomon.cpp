// Encodes messages with a Reed-Solomon code, damages them, and finds the errors by Berlekamp-Massey.
#ifndef SCALE
#define SCALE 1
#endif

#include <array>
#include <cstdint>
#include <span>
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

struct Tables { std::array<std::uint8_t, 510> power{}; std::array<int, 256> logarithm{}; };
constexpr Tables tables = [] {
    Tables made;
    for (int i = 0, x = 1; i < 255; ++i, x = x << 1 ^ (x & 0x80 ? 0x11D : 0)) made.power[i] = made.power[i + 255] = x, made.logarithm[x] = i;
    return made;
}();

struct Element {
    std::uint8_t bits = 0;
    constexpr Element operator+(Element other) const { return {std::uint8_t(bits ^ other.bits)}; }
    constexpr Element operator*(Element other) const {
        return bits && other.bits ? Element{tables.power[tables.logarithm[bits] + tables.logarithm[other.bits]]} : Element{};
    }
    constexpr Element inverse() const { return {tables.power[255 - tables.logarithm[bits]]}; }
};
using Polynomial = std::vector<Element>;

constexpr Element evaluate(std::span<const Element> polynomial, Element x) {
    Element sum;
    for (auto term = polynomial.rbegin(); term != polynomial.rend(); ++term) sum = sum * x + *term;
    return sum;
}

constexpr Polynomial multiply(const Polynomial& left, const Polynomial& right) {
    Polynomial product(left.size() + right.size() - 1);
    for (std::size_t i = 0; i < left.size(); ++i) {
        for (std::size_t j = 0; j < right.size(); ++j) product[i + j] = product[i + j] + left[i] * right[j];
    }
    return product;
}

constexpr Polynomial locator(const Polynomial& syndromes) {
    Polynomial current{{1}}, previous{{1}};
    for (std::size_t n = 0; n < syndromes.size(); ++n) {
        Element gap;
        for (std::size_t i = 0; i < current.size() && i <= n; ++i) gap = gap + current[i] * syndromes[n - i];
        previous.insert(previous.begin(), Element{});
        if (gap.bits == 0) continue;
        Polynomial next = current;
        if (previous.size() > next.size()) next.resize(previous.size());
        for (std::size_t i = 0; i < previous.size(); ++i) next[i] = next[i] + gap * previous[i];
        if (previous.size() > current.size()) previous = multiply(current, {gap.inverse()});
        current = next;
    }
    return current;
}

constexpr std::uint64_t work(int scale) {
    constexpr int checks = 12;
    Polynomial generator{{1}};
    for (int i = 0; i < checks; ++i) generator = multiply(generator, {{tables.power[i]}, {1}});
    Random random{43};
    std::uint64_t digest = 0;
    for (int round = 0; round < 107 * scale; ++round) {
        Polynomial message(48), syndromes;
        for (Element& each : message) each.bits = random.below(256);
        Polynomial word = multiply(message, generator);
        for (int error = 0; error < 5; ++error) word[random.below(60)].bits ^= 1 + round % 255;
        for (int i = 0; i < checks; ++i) syndromes.push_back(evaluate(word, {tables.power[i]}));
        const Polynomial errors = locator(syndromes);
        for (int place = 0; place < 60; ++place) {
            if (evaluate(errors, {tables.power[255 - place]}).bits == 0) digest = digest * 61 + place;
        }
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
