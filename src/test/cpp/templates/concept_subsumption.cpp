// [temp.constr.order] The more constrained declaration wins, by atoms that come from concepts.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Whole = T(1) / T(2) == 0;
template <class T> concept Both = Small<T> && Whole<T>;
template <class T> concept Either = Small<T> || Whole<T>;
constexpr int f(auto) { return 0; }
constexpr int f(Either auto) { return 1; }
constexpr int f(Small auto) { return 2; }
constexpr int f(Both auto) { return 3; }
static_assert(f(1.0) == 0 && f(1L) == 1 && f(1.f) == 2 && f(1) == 3);
template <class T> struct Kind { static constexpr int n = 0; };
template <Small T> struct Kind<T> { static constexpr int n = 1; };
template <Small T> requires Whole<T> struct Kind<T> { static constexpr int n = 2; };
static_assert(Kind<long>::n == 0 && Kind<float>::n == 1 && Kind<int>::n == 2);
template <class T> struct Member { constexpr int get() { return 0; } constexpr int get() requires Small<T> { return 1; } int late() requires Both<T>; };
template <class T> int Member<T>::late() requires Both<T> { return 0; }
template struct Member<double>;
static_assert(Member<long>().get() == 0 && Member<int>().get() == 1);
template <class T> requires(sizeof(T) > 1) void spelt(T);
template <class T> requires(sizeof(T) > 1) && true void spelt(T);
#ifndef FIXED
void use() { spelt(1); } // error: ill-formed
#endif
// variant ill-formed: Small auto large = 1L;
// variant ill-formed: template <Small T> struct Only {}; Only<long> only;
// variant ill-formed: template <class T> requires(sizeof(T)) void notBool(T); void g() { notBool(1); }
// variant ill-formed: void plain() requires true;
