// Clusters points in six dimensions by Lloyd's algorithm.
#ifndef SCALE
#define SCALE 1
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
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

using Point = std::array<double, 6>;
struct Cluster { Point centre{}, sum{}; int members = 0; };

constexpr double distance(const Point& left, const Point& right) {
    return std::transform_reduce(left.begin(), left.end(), right.begin(), 0.0, std::plus<>(), [](double a, double b) { return (a - b) * (a - b); });
}

constexpr double improve(std::vector<Cluster>& clusters, const std::vector<Point>& points) {
    double spread = 0;
    for (const Point& point : points) {
        Cluster& nearest = *std::min_element(clusters.begin(), clusters.end(), [&](const Cluster& a, const Cluster& b) {
            return distance(a.centre, point) < distance(b.centre, point);
        });
        std::transform(point.begin(), point.end(), nearest.sum.begin(), nearest.sum.begin(), std::plus<>());
        ++nearest.members;
        spread += distance(nearest.centre, point);
    }
    for (Cluster& cluster : clusters) {
        if (cluster.members == 0) continue;
        for (double& each : cluster.sum) each /= cluster.members;
        cluster = {cluster.sum};
    }
    return spread;
}

constexpr std::uint64_t work(int scale) {
    Random random{47};
    std::uint64_t digest = 0;
    for (int round = 0; round < 54 * scale; ++round) {
        std::vector<Point> points(60);
        for (Point& point : points) std::generate(point.begin(), point.end(), [&] { return random.below(64) / 4.0; });
        std::vector<Cluster> clusters;
        for (int i = 0; i < 5; ++i) clusters.push_back({points[i]});
        for (int pass = 0; pass < 4; ++pass) digest = digest * 31 + static_cast<std::uint64_t>(1000 * improve(clusters, points));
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
