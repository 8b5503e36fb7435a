// [over.built] A class that converts to anything makes a built-in operator ambiguous.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Any { template <class T> operator T() const; };
template <class T> concept Adds = requires(T t) { t + 1; };
template <class T> concept Compares = requires(T t) { t == 1; };
static_assert(!Adds<Any> && !Compares<Any>);
