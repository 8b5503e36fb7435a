// [temp.deduct.general] An invalid type or expression in the immediate context removes a candidate.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class...> using Void = void;
template <template <class> class Probe, class T, class = void> constexpr bool valid = false;
template <template <class> class Probe, class T> constexpr bool valid<Probe, T, Void<Probe<T>>> = true;
template <class T> T&& make();
template <class T> using Array = T[1];
template <class T> using Pointer = T*;
template <class T> using Member = int T::*;
template <class T> using Returns = T();
template <class T> using Takes = void(T);
template <class T> using Size = char[sizeof(T) - 2];
template <class T> using New = decltype(new T);
template <class T> using Delete = decltype(delete make<T>());
template <class T> using Increment = decltype(++make<T&>());
template <class T> using Destroy = decltype(make<T&>().~T());
template <class T> using Constant = char[(T::get(), 1)];
template <class T> using Divide = char[1 / (sizeof(T) - 1) + 1];
struct Abstract { virtual void f() = 0; static int get(); }; struct Incomplete; struct Gone { ~Gone() = delete; static constexpr int get() { return 0; } };
static_assert(!valid<Array, void> && !valid<Array, int&> && !valid<Array, int()> && valid<Array, Incomplete>);
static_assert(!valid<Pointer, int&> && !valid<Pointer, int() const> && !valid<Member, int> && valid<Member, Incomplete>);
static_assert(!valid<Returns, int[1]> && !valid<Takes, void> && !valid<Size, short> && !valid<Size, Incomplete> && !valid<Size, void>);
static_assert(!valid<New, Abstract> && valid<New, Gone> && !valid<Delete, Gone*> && !valid<Delete, int>);
static_assert(!valid<Increment, bool> && !valid<Increment, void*> && !valid<Increment, const int> && !valid<Increment, void (*)()>);
static_assert(valid<Destroy, int> && !valid<Destroy, Gone> && !valid<Destroy, int[2]>);
static_assert(valid<Constant, Gone> && !valid<Constant, Abstract> && !valid<Divide, char>);
template <class T> struct Hard { using type = typename T::missing; };
template <class T> using Deep = typename Hard<T>::type;
#ifndef FIXED
bool hard = valid<Deep, int>; // error: ill-formed
#endif
