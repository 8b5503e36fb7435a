// [dcl.enum] An enumeration's underlying type holds all of its enumerators.
// flags: -std=c++20
// oracle: g++-16 clang-23

enum Plain { a, b = 5, c, d = c + b };
enum Negative { minus = -1 };
enum Grows { top = 0xffffffff, beyond };
enum Letters { letter = 'a', size = sizeof(letter) };
enum class Opaque : short;
enum class Opaque : short { one = 1, two = one + one };
static_assert(d == 11 && beyond == 0x100000000 && sizeof(Grows) == 8 && size == 1 && int(Opaque::two) == 2);
static_assert(__is_same(__underlying_type(Plain), unsigned) && __is_same(__underlying_type(Negative), int));
static_assert(__is_same(decltype(+a), int) && Plain::c == 6 && Opaque::one < Opaque::two);
struct Imports { using enum Opaque; enum Own : int; };
enum Imports::Own : int { own = 4 };
static_assert(Imports::two == Opaque::two && Imports().one == Opaque::one && Imports::own == 4);
#ifndef FIXED
enum Full : unsigned char { last = 255, over }; // error: ill-formed
#endif
// variant ill-formed: enum Real : float {};
// variant ill-formed: enum Forward;
// variant ill-formed: Plain fromInt = 1;
// variant ill-formed: auto sum = Opaque::one + 1;
// variant ill-formed: enum Again { a };
// variant ill-formed: void step(Plain p) { ++p; }
// variant ill-formed: bool truth = !Opaque::one;
// variant ill-formed: enum Fraction { half = 0.5 };
