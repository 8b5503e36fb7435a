// [basic.life] Storage is reused only where the standard allows, and an algorithm begins no lifetime.
// flags: -std=c++20
// oracle: clang-23
#include <algorithm>
#include <memory>

struct Fixed { const int value; };
struct Base { int inherited; };
struct Derived : Base { int own; };
struct Empty {};
constexpr Empty outside;
static_assert([] { Fixed fixed{1}; return std::construct_at(&fixed, Fixed{2})->value; }() == 2);

struct Reset {
  int value = 1;
  constexpr Reset(int) {}
  constexpr Reset() { renew(); }
  constexpr void renew() { std::destroy_at(this), std::construct_at(this, 0); }
};
static_assert([] { const Reset notYetConst; return notYetConst.value; }() == 1);

constexpr int filled() {
  std::allocator<int> allocator;
  int* numbers = allocator.allocate(2);
#ifdef FIXED
  for (int i = 0; i < 2; ++i) std::construct_at(numbers + i);
#endif
  std::fill(numbers, numbers + 2, 7);  // error: dangling
  int last = numbers[1];
  allocator.deallocate(numbers, 2);
  return last;
}
static_assert(filled() == 7);
// variant const-modification: static_assert([] { const Fixed f{1}; return std::construct_at(const_cast<Fixed*>(&f), f)->value; }());
// variant const-modification: static_assert([] { const int n = 1; std::destroy_at(&n); return *std::construct_at(const_cast<int*>(&n), 2); }());
// variant const-modification: static_assert([] { const int a[2] = {}; std::destroy_at(a); return *std::construct_at(const_cast<int*>(a), 2); }());
// variant dangling: static_assert([] { Derived d{}; std::ranges::construct_at(static_cast<Base*>(&d)); return d.own; }());
// variant not-constant: static_assert(std::construct_at(const_cast<Empty*>(&outside)));
// variant dangling: static_assert([] { Derived d{{1}, 2}; std::construct_at(static_cast<Base*>(&d)); return d.own; }());
// variant dangling: static_assert([] { int n = 1; std::destroy_at(&n); return std::launder(&n) == &n; }());
// variant not-constant: struct Counter { mutable int count; constexpr ~Counter() { ++count; } }; constexpr Counter counter{};
// variant inactive-union-member: static_assert([] { union { int a; char b; } u{1}; static_cast<char&>(u.b) = 1; return true; }());
// variant inactive-union-member: static_assert([] { union { int a; const char b; } u{1}; const_cast<char&>(u.b) = 1; return true; }());
// variant const-modification: static_assert([] { const int n = 1; int* p = const_cast<int*>(&n); std::destroy_at(p); return *std::construct_at(p, 2); }());
// variant const-modification: static_assert([] { const Base b{1}; Base* p = const_cast<Base*>(&b); p->~Base(); return std::construct_at(p) != nullptr; }());
