// A static member with a deduced type needs its initialiser as soon as its class is instantiated.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23
template <class T> struct Holder {
#ifdef FIXED
    static constexpr int value = T::missing;
#else
    static constexpr auto value = T::missing; // error: ill-formed
#endif
};
Holder<int> holder;
