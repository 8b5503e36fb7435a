// [class.inhctor.init] Neither an inherited constructor nor a closure's function pointer moves a parameter again.
// flags: -std=c++20
// oracle: clang-22
struct Pinned {
  int value;
  constexpr Pinned(int value) : value(value) {}
  Pinned(Pinned&&) = delete;
};

struct Base {
  int kept;
  constexpr Base(Pinned pinned) : kept(pinned.value) {}
};

struct Derived : Base {
  using Base::Base;
};

static_assert(Derived(Pinned(3)).kept == 3);
static_assert((+[](Pinned pinned) { return pinned.value; })(4) == 4);
