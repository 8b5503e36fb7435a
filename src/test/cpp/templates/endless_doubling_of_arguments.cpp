// The backtrace of a runaway instantiation does not spell out arguments that double at each step.
// flags: -std=c++17
// oracle: none
template <class, class> struct Pair {};
template <class T, int Left> struct Doubling : Doubling<Pair<T, T>, Left - 1> {};  // error: limit
#ifdef FIXED
template <class T> struct Doubling<T, 0> {};
#endif
Doubling<int, 8> doubled;
