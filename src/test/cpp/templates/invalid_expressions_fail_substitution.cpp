// [temp.deduct] Expressions that the compilers refuse make a requirement false.
// flags: -std=c++20
// oracle: g++-16 clang-23
#include <compare>
#include <typeinfo>
struct Bits { int narrow : 3; int whole; void method(); };
struct Immortal { ~Immortal() = delete; };
struct Placed { void operator delete(void*, int); };
enum Colour { red };
template <class T> T make();
#define REFUSES(name, type, ...) template <class T> concept name = requires { __VA_ARGS__; }; static_assert(!name<type>);

REFUSES(QualifiedFunction, void() const, typeid(T))
REFUSES(ArrayInParentheses, int[2], T())
REFUSES(ArraysOrdered, int (&)[2], make<T>() <=> make<T>())
REFUSES(MixedOrder, double, make<T>() <=> red)
REFUSES(Thrown, Immortal&, throw make<T>())
REFUSES(Identified, Immortal, typeid(make<T>()))
REFUSES(Deleted, Placed*, delete make<T>())
REFUSES(NegativeLength, int, new T[-1])
REFUSES(ConstAddedTooDeep, int, reinterpret_cast<const T**>(make<T**>()))
REFUSES(BitFieldBound, Bits&, static_cast<int&>(make<T>().narrow))
REFUSES(Parenthesised, Bits, &(T::method))
REFUSES(NeverCalled, Bits, (void)(make<T&>().*&T::method))

// A qualified call is not equivalent to an unqualified one.
template <class T> void probe(T);
template <class T, decltype(probe(T{}))* = nullptr> void twice() {}
template <class T, decltype(::probe(T{}))* = nullptr> void twice() {}
