// [temp.static] Static members and variable templates are distinct for each specialisation.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> struct Id { static constexpr char tag = 0; static inline int counter; static constexpr T table[] = {1, 2, 3}; static constexpr auto self = &tag; };
static_assert(&Id<int>::tag != &Id<long>::tag && Id<int>::self == &Id<int>::tag && sizeof(Id<short>::table) == 6);
template <class T> constexpr T pi = T(3.14159L);
template <> constexpr const char* pi<const char*> = "pi";
template <class T> extern const int declared;
template <class T> const int declared = sizeof(T);
template <int N> constexpr int squares[] = {N, N * N};
template <class T> T& alias = Id<T>::counter;
static_assert(pi<int> == 3 && *pi<const char*> == 'p' && declared<long> == 8 && sizeof squares<2> == 8 && &alias<int> == &Id<int>::counter);
struct Limits { template <class T> static constexpr int most = 1; template <class T> static constexpr int most<T*> = 2; template <class T> static constexpr auto make = [] { return T(3); }; };
template <> constexpr int Limits::most<char> = 3;
static_assert(Limits::most<int> == 1 && Limits().most<int*> == 2 && Limits::most<char> == 3 && Limits::make<long>() == 3);
extern template struct Id<char>;
template struct Id<char>;
template const float pi<float>;
static_assert(Id<char>::table[2] == 3);
#ifndef FIXED
auto bare = pi; // error: ill-formed
#endif
// variant ill-formed: template <class> extern int twice; template <class, class> int twice;
