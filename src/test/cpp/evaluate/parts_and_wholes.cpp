// [basic.life] An object and its parts begin and end separately, whatever path leads to them.
// flags: -std=c++26
// oracle: clang-23
#include <new>

template <class T> constexpr void end(T* object) { object->~T(); }
template <class T> struct Box {
  T item;
  constexpr T* at() { return &item; }
  constexpr int constant() const { return 1; }
};
union Slot { int number; char letter; };
struct Unset { Slot slot; constexpr Unset() {} };
union Half { struct { int x, y; } point; constexpr Half() { point.x = 1; } };

template <class T> constexpr int replace() {
  int total = 0;
  for (int round = 0; round < 3; ++round) {
    Box<T> box{};
    end(box.at());
    total += box.constant();
    new (box.at()) T();
  }
  return total;
}
static_assert(replace<int>() + replace<Box<int>>() + replace<Slot>() + replace<Box<Box<Slot>>>() == 12);
static_assert([] { const Half half; Half copy = half; return copy.point.y = half.point.x; }() == 1);

struct Counted { mutable int uses; int value; };
union Cached { Counted counted; };
static_assert([] { const Cached cached{{1, 2}}; return ++cached.counted.uses; }() == 2);

struct Writer { constexpr Writer(int* target) { *target = 1; } };
struct AfterEmpty : Writer { int value; constexpr AfterEmpty() : Writer(&value), value(2) {} };
struct LateUnion { int first; Slot slot; constexpr LateUnion() : first(set()), slot{} {} constexpr int set() { return slot.number = 1; } };
struct Counter { int* count; constexpr ~Counter() { ++*count; } };
struct CountsBefore { int count = 0; Counter counter{&count}; };
struct CountsAfter { Counter counter{&count}; int count = 0; };
struct Twice { int calls = 0; constexpr ~Twice() { if (!calls++) this->~Twice(); } };
static_assert([] { CountsBefore fine; return true; }());

struct Linked { int value; Linked* next; constexpr Linked(int value, Linked* next) : value(value), next(next) {} };
static_assert([] { Linked ring(3, &ring); return ring.next->value; }() == 3);

constexpr int call_ended() {
  auto function = [] { return 1; };
  auto* pointer = &function;
#ifndef FIXED
  end(pointer);
#endif
  return (*pointer)();  // error: dangling
}
static_assert(call_ended() == 1);
// variant dangling: static_assert([] { Box<Box<int>> box{}; end(box.at()); return box.item.constant(); }());
// variant dangling: static_assert([] { Box<int> box{}; end(&box); new (&box.item) int(1); return true; }());
// variant dangling: static_assert([] { int n = 1; auto f = [n] { return 1; }; auto* p = &f; end(p); return (*p)(); }());
// variant dangling: static_assert([] { AfterEmpty object; return true; }());
// variant dangling: static_assert([] { LateUnion object; return true; }());
// variant dangling: static_assert([] { CountsAfter object; return true; }());
// variant dangling: static_assert([] { Twice object; return true; }());
// variant const-modification: static_assert([] { const Unset unset; return const_cast<Unset&>(unset).slot.number = 1; }());
// variant const-modification: static_assert([] { const Half half; return const_cast<Half&>(half).point.y = 1; }());
// variant not-constant: static_assert([] { union { volatile int v; } u{1}; return const_cast<int&>(u.v); }());
// variant dangling: static_assert([] { Linked linked(linked.value = 2, nullptr); return true; }());
// variant const-modification: static_assert([] { const Cached cached{{1, 2}}; return ++const_cast<int&>(cached.counted.value); }());
