// [class.member.lookup] A typedef in a system header does not find itself, but what its class inherits.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23

# 6 "library.h" 3
struct Base { using Size = char; };
struct Derived : Base { typedef Derived::Size Size; };
static_assert(sizeof(Derived::Size) == 1);
