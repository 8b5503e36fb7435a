// [temp.point] A class being instantiated is incomplete, but its earlier members are usable.
// flags: -std=c++20
// oracle: g++-16

template <class Derived> struct Counted { constexpr int twice() const { return 2 * static_cast<const Derived*>(this)->count(); } auto& self() { return static_cast<Derived&>(*this); } };
template <class T> struct Bag : Counted<Bag<T>> { constexpr int count() const { return sizeof(T); } };
static_assert(Bag<int>().twice() == 8);
template <class T> struct Reads { using type = typename T::early; };
template <class T> struct Node { using early = T; typename Reads<Node>::type value; Node* next; static const Node none; };
template <class T> constexpr Node<T> Node<T>::none = {7, nullptr};
static_assert(Node<int>::none.value == 7);
template <int N> constexpr long fibonacci = fibonacci<N - 1> + fibonacci<N - 2>;
template <> constexpr long fibonacci<0> = 0;
template <> constexpr long fibonacci<1> = 1;
static_assert(fibonacci<80> == 23416728348467685);
template <int N> constexpr bool odd();
template <int N> constexpr bool even() { if constexpr (N == 0) return true; else return odd<N - 1>(); }
template <int N> constexpr bool odd() { if constexpr (N == 0) return false; else return even<N - 1>(); }
static_assert(even<200>());
template <class T> int defined(T);
int early = defined(1);
struct Later;
template <class T> int size(T*) { return sizeof(T); }
int measured = size((Later*)nullptr);
struct Later {};
template <class T> int defined(T) { return 0; }
#ifndef FIXED
template <class T> struct TooLate { typename Reads<TooLate>::type value; using early = T; }; TooLate<int> late; // error: ill-formed
#endif
