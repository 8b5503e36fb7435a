// [temp.inst] Only what is needed is instantiated.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> struct Lazy {
    void body() { T::missing(); }
    void argument(int = T::missing) {}
    void promise() noexcept(T::missing);
    struct Inner { typename T::missing m; };
    static inline int data = T::missing;
    int member = T::missing;
    constexpr Lazy() : member(1) {}
    friend void unused(Lazy) { T::missing(); }
    auto deduced() { return T::missing; }
};
constexpr Lazy<int> lazy;
void use(Lazy<int> l) { l.argument(1); }
template <class T> struct Explodes { typename T::missing m; };
Explodes<int>* pointer; Explodes<int> declared(Explodes<int>); using Result = decltype(::declared);
Explodes<int> make(); using Made = decltype(make());
template <class T> constexpr int branch() { if constexpr (sizeof(T) > 4) return T::missing; else return 1; }
static_assert(branch<int>() == 1);
#ifndef FIXED
void body(Lazy<int> l) { l.body(); } // error: ill-formed
#endif
// variant ill-formed: int data = Lazy<int>::data;
// variant ill-formed: void friendly() { unused(lazy); }
// variant ill-formed: template struct Explodes<long>;
// variant ill-formed: template void Lazy<char>::body();
// variant ill-formed: template <class T> struct Undefined; Undefined<int> u;
// variant ill-formed: auto address = &Lazy<int>::body;
// variant limit: template <int N> struct Endless : Endless<N + 1> {}; Endless<0> endless;
