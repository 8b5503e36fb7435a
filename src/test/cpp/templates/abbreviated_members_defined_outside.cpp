// [dcl.fct] An auto parameter extends the member's own template head, whichever heads its classes take.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

template <class T> struct Outer {
  template <int N> static constexpr int add(auto n);
  static constexpr int same(auto n);
};
template <> struct Outer<char> { template <int N> static constexpr int add(auto n); };
template <class T> template <int N> constexpr int Outer<T>::add(auto n) { return N + n; }
template <class T> constexpr int Outer<T>::same(auto n) { return n; }
template <int N> constexpr int Outer<char>::add(auto n) { return N + n + 10; }
template <> template <int N> constexpr int Outer<long>::add(auto n) { return N + n + 20; }
static_assert(Outer<int>::add<1>(2) == 3 && Outer<int>::same(4) == 4);
static_assert(Outer<char>::add<1>(2) == 13 && Outer<long>::add<1>(2) == 23);
