// [dcl.attr.grammar] Attributes may stand wherever the grammar allows, and unknown ones are ignored.
// flags: -std=c++20
// oracle: g++-16 clang-23

[[]]; [[using gnu: const, always_inline]] inline int first [[deprecated("old")]] ([[maybe_unused]] int n [[vendor::x(1, [2], {3})]]) [[]] { return 0; }
namespace [[deprecated]] old {} enum [[nodiscard]] Colour { red [[deprecated]] = 1 };
struct [[nodiscard("why")]] alignas(8) Box final { [[deprecated]] int a [[maybe_unused]] : 3; [[nodiscard]] Box(); };
using Alias [[maybe_unused]] = int* [[]]; int table[2] [[]];
constexpr int flow(int n) {
    switch (n) { [[likely]] case 0: ++n; [[fallthrough]]; default: [[unlikely]] return n; }
}
auto lambda = []() __attribute__((noinline)) -> int { return 1; };
extern "C" { extern int renamed(int) noexcept __asm__("other") __attribute__((nonnull, warn_unused_result)); }
struct __attribute__((visibility("default"))) Visible { int __attribute__((aligned(8))) a, b __attribute__((unused)); } __attribute__((aligned(32)));
void (__attribute__((noreturn)) *handler)(int);
static_assert(flow(0) == 1 && alignof(Visible) == 32 && __builtin_offsetof(Visible, b) == 8 && alignof(Box) == 8);
struct Guarded { Guarded() try : n(1) {} catch (...) {} int n; };
