// [temp.names] The keywords typename and template say what a dependent name is.
// flags: -std=c++20
// oracle: g++-16

struct Traits {
    using type = int;
    template <class T> struct Rebind { using other = T; template <int N> static constexpr int value = N; };
    template <int N> constexpr int get() const { return N; }
    static constexpr int limit = 3;
    constexpr operator int() const { return 9; }
};
template <class T> struct User : T::template Rebind<int> {
    T::type member = 1;
    using Other = T::template Rebind<long>::other;
    using typename T::template Rebind<int>::other;
    static constexpr T::type run(T t, T::type extra = 1) {
        other product = T::limit * extra;
        return t.template get<2>() + (&t)->T::template get<3>() + T::template Rebind<T>::template value<4> + product
               + (T::limit < 4 > 0) + static_cast<T::type>(1.5) + t.operator typename T::type();
    }
};
static_assert(User<Traits>::run({}) == 23 && sizeof(User<Traits>::Other) == 8);
template <class T> constexpr void destroy(T* p) { p->~T(); }
template <class T> void destroyAll(User<T>* p, typename T::type* n) { p->~User(); p->User<T>::~User(); p->~User<T>(); using I = T::type; n->I::~I(); }
template void destroyAll(User<Traits>*, int*);
