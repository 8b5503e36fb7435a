// Clocks, random devices, conversions of floating values, error codes, atomics, locks and memory resources.
// mode: run
// flags: -std=c++20
// stdout: 1 1
// stdout: 0.3 1e+21 1.234567e+06 5e-01 0.001 1.4p+1 0.667 -125 7
// stdout: 1 open: No such file or directory
// stdout: 0 -2147483648 2.5 2
// stdout: once
// stdout: 361
// oracle: g++-12
#include <atomic>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <functional>
#include <memory_resource>
#include <mutex>
#include <random>
#include <system_error>

template <class... Arguments>
void show(Arguments... arguments) {
    char text[64];
    std::printf("%.*s ", int(std::to_chars(text, text + 64, arguments...).ptr - text), text);
}

int main() {
    auto start = std::chrono::steady_clock::now();
    std::random_device device;
    std::printf("%d %d\n", std::chrono::steady_clock::now() >= start, device() != device() || device() != device());

    show(0.3), show(1e21f), show(1234567.0, std::chars_format::general), show(0.5, std::chars_format::scientific);
    show(1e-3, std::chars_format::fixed), show(2.5, std::chars_format::hex), show(2.0 / 3, std::chars_format::fixed, 3);
    double value = 0;
    const char text[] = "-1.25e2x";
    long used = std::from_chars(text, text + 8, value).ptr - text;
    std::printf("%g %ld\n", value, used);

    std::error_code code(ENOENT, std::system_category());
    std::printf("%d %s\n", code == std::errc::no_such_file_or_directory, std::system_error(code, "open").what());

    std::atomic<int> counter = 2147483647;
    std::atomic<double> real = 1.5;
    int numbers[] = {1, 2}, expected = 0;
    std::atomic<int*> cursor = numbers;
    ++counter;
    bool exchanged = counter.compare_exchange_strong(expected, 5);
    std::printf("%d %d %g %d\n", exchanged, expected, real += 1, *++cursor);

    std::mutex mutex;
    std::lock_guard guard(mutex);
    std::once_flag once;
    for (int i = 0; i < 2; ++i) std::call_once(once, [] { std::puts("once"); });
    // variant bad-call: mutex.lock();

    std::pmr::monotonic_buffer_resource arena(16);
    std::pmr::unsynchronized_pool_resource pool(&arena);
    std::pmr::vector<int> squares(&pool);
    for (int i = 0; i < 20; ++i) squares.push_back(i * i);
    std::printf("%d\n", std::bind(std::minus<>(), std::placeholders::_2, std::placeholders::_1)(0, squares.back()));
}
