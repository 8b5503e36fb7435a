// [dcl.type.cv] An object is volatile from the end of its constructor to the start of its destructor.
// flags: -std=c++20
// oracle: clang-23
struct Counter {
  int count = 1;
  constexpr ~Counter() { ++count; }
};

constexpr int run() {
  volatile Counter counter;
  Counter& plain = const_cast<Counter&>(counter);
#ifndef FIXED
  return plain.count;  // error: not-constant
#endif
  return &plain == &counter;
}
static_assert(run() == 1);
