// [expr.prim.lambda.capture] Each structured binding is captured on its own.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23
struct Pinned { Pinned() = default; Pinned(const Pinned&) = delete; };
struct Entry { int key; Pinned pinned; };
struct Pair { int first, second; };

static_assert([] {
  Entry entry{1, {}};
  auto& [key, pinned] = entry;
  auto copying = [=] { return key; };
  entry.key = 2;
  return copying() == 1 && sizeof copying == sizeof key;
}());

static_assert([] {
  auto [first, second] = Pair{1, 2};
  auto mixed = [first, &second]() mutable { [&] { second += ++first; }(); };
  first = 10;
  mixed();
  return first == 10 && second == 4;
}());

static_assert([] {
  int both[] = {1, 2};
  auto [first, second] = both;
  auto mixed = [&, first] { second += first; };
  first = 10;
  mixed();
  return second == 3;
}());

#ifndef __clang__
// GCC lets a capture repeat the default.
static_assert([](int given) { return [=, given] { return given; }(); }(1) == 1);
#endif
