// [temp.res.general] Outside templates, a member of a specialisation for a local type needs no typename or template.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

template <class T> struct Traits {
  using Number = int;
  using Same = T;
  template <class U> using Other = U;
  template <int N> static constexpr int next = N + 1;
  static constexpr int two = 2;
};
constexpr int afterClass(int n) {
  struct Local {};
  static_assert(sizeof(Traits<Local>::Number) == 4 && alignof(Traits<Local>::Number[2]) == 4);
  Traits<Local>::Number* pointer;
  pointer = &n;
  Traits<Local>::Other<long> wide = Traits<Local>::next<2>;
  switch (n) {
    case 0: return (Traits<Local>::Number)-1.5;
    case 1: return (Traits<Local>::two)-*pointer;
  }
  Traits<Traits<Local>::Number[2]>::Same pair = {4, 5};
  return [&] { Traits<Local>::Number (sum); sum = pair[1] + wide; return sum; }();
}
static_assert(afterClass(0) == -1 && afterClass(1) == 1 && afterClass(2) == 8);
constexpr int afterLambda() {
  auto closure = [] {};
  using Of = Traits<decltype(closure)>;
  auto generic = [](auto n) { return (Of::Number)+n; };
  return generic(2.5) + ({ int n = (Of::Number)-1.5; n; });
}
static_assert(afterLambda() == 1);
#ifndef FIXED
void wrong() { struct Local {}; Traits<Local>::two three; } // error: ill-formed
#endif
