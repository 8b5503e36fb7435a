// [dcl.spec.auto] A return type is deduced from the first return statement.
// flags: -std=c++20
// oracle: g++-16 clang-23

int global;
auto value() { return global; }
auto& reference() { return global; }
decltype(auto) name() { return global; }
decltype(auto) parenthesised() { return (global); }
auto&& forwarded() { return static_cast<int&&>(global); }
const auto* pointer() { return &global; }
auto nothing() {}
constexpr auto sum(int n) { if (n == 0) return 0L; return n + sum(n - 1); }
static_assert(__is_same(decltype(value()), int) && __is_same(decltype(reference()), int&) && __is_same(decltype(name()), int));
static_assert(__is_same(decltype(parenthesised()), int&) && __is_same(decltype(forwarded()), int&&) && sum(3) == 6);
static_assert(__is_same(decltype(pointer()), const int*) && __is_same(decltype(nothing()), void));
struct Converts { constexpr operator auto() const { return 3; } auto later(); };
auto Converts::later() { return 'c'; }
static_assert(Converts() == 3 && sizeof(Converts().later()) == 1);
#ifndef FIXED
auto early(int n) { return n ? early(n - 1) : 0; } // error: ill-formed
#endif
// variant ill-formed: auto declared(); int used = declared();
// variant ill-formed: auto* notPointer() { return 1; }
// variant ill-formed: auto& noReturn() {}
// variant ill-formed: const decltype(auto) qualified = 1;
