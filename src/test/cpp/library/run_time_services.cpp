// [thread] Threads, files, random numbers and patterns are analysed without complaint.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <atomic>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <future>
#include <memory_resource>
#include <random>
#include <regex>
#include <shared_mutex>
#include <thread>
#include <valarray>
constinit std::atomic<int> counter{0};
constinit std::mutex guard;
static_assert(std::atomic<long>::is_always_lock_free && std::mt19937::max() == 0xffffffff);
double work(const std::filesystem::path& path) {
    std::jthread worker([](std::stop_token stop, int step) { while (!stop.stop_requested()) counter += step; }, 2);
    auto future = std::async(std::launch::async, [] { std::scoped_lock lock(guard); return counter.load(); });
    std::ifstream in(path / "data");
    std::string line;
    std::smatch match;
    int parsed = 0;
    if (std::getline(in, line) && std::regex_search(line, match, std::regex("[0-9]+"))) std::from_chars(line.data(), line.data() + 1, parsed);
    std::mt19937 engine(parsed);
    std::pmr::vector<int> pooled{1, 2};
    std::valarray<double> samples(1.0, 4);
    return std::normal_distribution<>()(engine) + future.get() + (std::sqrt(samples) * 2.0 + samples).sum();
}
