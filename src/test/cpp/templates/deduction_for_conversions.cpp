// [temp.deduct.conv] A conversion template deduces from the type that is required.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> inline T object{};
struct ToReference { template <class T> constexpr operator T&() const { return object<T>; } };
constexpr const int& constant = ToReference();
constexpr int& plain = ToReference();
static_assert(&plain == &object<int> && &constant == &object<const int>);
struct ToPointer { template <class T> constexpr operator T*() const { return &object<T>; } template <class C, class M> constexpr operator M C::*() const { return nullptr; } };
constexpr long* pointer = ToPointer();
constexpr int ToPointer::*member = ToPointer();
static_assert(pointer == &object<long> && !member);
struct Any { template <class T> operator T() const; };
struct Three { int a; char* b; ToPointer c; };
template <class T, class... A> constexpr int fields() { if constexpr (requires { T{A()..., Any()}; }) return fields<T, A..., Any>(); else return sizeof...(A); }
static_assert(fields<Three>() == 3);
struct ToFunction { template <class T> using F = T(T); template <class T> constexpr operator F<T>*() const { return [](T t) { return t; }; } };
static_assert(static_cast<int (*)(int)>(ToFunction())(4) == 4);
