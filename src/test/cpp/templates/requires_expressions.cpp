// [expr.prim.req] Each kind of requirement is checked in order, and failure gives false.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class A, class B> concept Same = __is_same(A, B);
template <class T> concept Container = requires(T c, const T k) {
    typename T::value;
    { c.size() } noexcept -> Same<int>;
    { k.first } -> Same<const typename T::value&>;
    requires sizeof(typename T::value) > 1;
};
template <class V> struct Good { using value = V; V first; int size() noexcept; };
struct Throws : Good<int> { int size(); };
static_assert(Container<Good<int>> && !Container<Good<char>> && !Container<Throws> && !Container<int> && !Container<void>);
template <class T> struct Hard { static constexpr bool value = T::missing; };
template <class T> concept Guarded = sizeof(T) > 4 && Hard<T>::value;
template <class T> concept Negated = !T::value;
template <class T> concept Fallback = T::value || true;
static_assert(!Guarded<int> && !Negated<int> && Fallback<int>);
template <class... T> concept Addable = requires(T... t) { (t + ...); };
template <class T> concept Decays = requires(T t) { requires Same<decltype(t), int*>; };
static_assert(Addable<int, long> && !Addable<int*, int*> && Decays<int[2]>);
template <class T> constexpr int branch(T t) { if constexpr (requires { t.size(); }) return 1; else return 0; }
static_assert(branch(Good<int>{}) == 1 && branch(0) == 0);
template <Same<int>... T> constexpr int ints(T...) { return 1; }
constexpr int ints(...) { return 0; }
static_assert(ints(1, 2) == 1 && ints(1, 'a') == 0);
#ifndef FIXED
bool hard = Guarded<long>; // error: ill-formed
#endif
