// [basic.life] An object with no data still begins and ends, as a base, a member or deep inside a union.
// flags: -std=c++20
// oracle: clang-23
#include <functional>
#include <memory>

struct Empty { constexpr int one() const { return 1; } };
struct Derived : Empty { int number = 0; };
struct Holder { Empty empty; int number = 0; };
struct Ordered { std::less<int> less; int number = 0; };
union Slot { Holder holder; int number; };
constexpr int call(auto& function) { return function(); }
constexpr bool compare(std::less<int>& less) { return less(1, 2); }

constexpr int renew(int rounds, int skipped) {
  int total = 0;
  Derived derived;
  Slot slot{.holder = {}};
  for (int round = 0; round < rounds; ++round) {
    static_cast<Empty&>(derived).~Empty();
    std::construct_at(&derived);
    slot.holder.empty.~Empty();
    slot.number = round;
    std::construct_at(&slot.holder);
    Holder holder;
    std::destroy_at(&holder);
    if (round != skipped) std::construct_at(&holder);
    total += derived.one() + slot.holder.empty.one();
    total += holder.empty.one();  // error: dangling
  }
  return total;
}
static_assert(renew(5000, -1) == 15000);
#ifndef FIXED
static_assert(renew(5000, 4999));
#endif
// variant dangling: static_assert([] { Derived d; Empty& base = d; base.~Empty(); return base.one(); }());
// variant dangling: static_assert([] { Derived d; Empty& base = d; d.~Derived(); return base.one(); }());
// variant dangling: static_assert([] { Slot s{.holder = {}}; s.holder.empty.~Empty(); return s.holder.empty.one(); }());
// variant dangling: static_assert([] { Ordered o; std::destroy_at(&o.less); return compare(o.less); }());
// variant dangling: static_assert([] { Ordered o; std::destroy_at(&o); return compare(o.less); }());
// variant dangling: static_assert([] { auto one = [] { return 1; }; std::destroy_at(&one); return call(one); }());
