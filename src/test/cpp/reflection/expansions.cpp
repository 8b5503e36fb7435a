// [stmt.expand] Each copy of an expansion's body is an instantiation with its own variable.
// flags: -std=c++26
// oracle: none

#include <meta>
#include <tuple>
using namespace std::meta;

struct Counter {
    struct Iterator {
        int n;
        constexpr int operator*() const { return n; }
        constexpr Iterator& operator++() { ++n; return *this; }
        constexpr Iterator operator+(long step) const { return {int(n + step)}; }
        constexpr long operator-(Iterator other) const { return n - other.n; }
        bool operator==(const Iterator&) const = default;
    };
    int limit;
    friend constexpr Iterator begin(Counter) { return {0}; }
    friend constexpr Iterator end(Counter self) { return {self.limit}; }
};
struct Nothing {};
struct Guard { int& count; constexpr ~Guard() { ++count; } };
constexpr std::pair<int, char> constant{2, 'c'};

constexpr bool kinds() {
    int total = 0;
    template for (int base = 10; constexpr int n : Counter{3}) total += base * sizeof(char[n + 1]);
    int array[] = {1, 2};
    template for (int& element : array) element *= 3;
    template for (auto& element : std::array{1, 2}) ++element;
    template for (auto part : Nothing{}) static_assert(false);
    template for (auto [number, letter] : std::tuple(constant, std::pair(1L, 'a'))) total += number;
    template for (constexpr auto part : constant) { if constexpr (sizeof part == 1) total += std::array<int, part>().size(); }
    template for (auto&& part : std::pair(1, 2)) static_assert(std::is_same_v<decltype(part), int&&>);
    template for (auto&& part : constant) static_assert(std::is_lvalue_reference_v<decltype(part)>);
    return total == 60 + 3 + 'c' && array[1] == 6;
}
static_assert(kinds());

constexpr int jumps() {
    int destroyed = 0, visited = 0;
    for (int round = 0; round < 2; ++round) {
        template for (constexpr int n : {1, 2, 3, 4}) {
            Guard guard{destroyed};
            template for (int inner : {0, 1}) { if (inner == 0) break; visited += 1000; }
            switch (n) { case 1: continue; case 2: break; }
            if constexpr (n == 3) break;
            visited += [&] { return n; }();
        }
    }
    return destroyed * 100 + visited;
}
// GCC 16 gives this at run time, but loses its way among these jumps in constant evaluation.
static_assert(jumps() == 604);

// variant not-constant: void wrong(Counter counter) { template for (constexpr int n : counter) {} }
// variant not-constant: void wrong(int n) { template for (constexpr int each : {1, n}) {} }
// variant ill-formed: void wrong() { template for (auto each : 5) {} }
// variant ill-formed: void wrong(int n) { switch (n) template for (auto each : {1}) { case 1: ; } }
// variant static-assert: void wrong() { template for (constexpr int n : {1, 2}) static_assert(n == 1); }
