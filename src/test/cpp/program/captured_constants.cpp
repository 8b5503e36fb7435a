// [expr.prim.lambda.capture] A capture default takes a constant that the body odr-uses.
// mode: run
// flags: -std=c++20
// oracle: g++-12
#include <array>
#include <cassert>

int first(const int& value) { return value; }  // error: dangling

auto later() {
  const int limit = 5;
#ifdef FIXED
  return [=] { return first(limit); };
#else
  return [&] { return first(limit); };
#endif
}

int main() {
  const int size = 2;
  constexpr auto onlyReads = [&](int index) { return size + index; };
  static_assert(onlyReads(1) == 3);
  assert([&] { return [&] { return &size; }(); }() == &size);
  auto both = [&] {
    const int length = size;
    return std::array<int, length>{first(size)};
  };
  assert(both()[0] == 2);
  assert(later()() == 5);
}
// variant dangling: int late = [] { const int n = 1; return [&](auto) { return first(n); }; }()(0);
