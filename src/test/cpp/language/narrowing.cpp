// [dcl.init.list] A list may not narrow, unless a constant's value fits.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class To, class From> concept Fits = requires(From from) { To{from}; };
static_assert(Fits<long, int> && Fits<long, unsigned> && !Fits<unsigned long, int> && !Fits<int, long>);
static_assert(!Fits<double, int> && !Fits<float, double> && Fits<double, float> && !Fits<bool, int*> && Fits<int, bool>);
enum Small { small = 3 }; enum class Byte : unsigned char {};
static_assert(Fits<int, Small> && Fits<Byte, unsigned char> && !Fits<Byte, int> && !Fits<Small, int>);
const int hundred = 100;
char fits{hundred}; float rounded{0.1}; float exact{16777216}; bool one{1}; Byte byte{255};
#ifndef FIXED
char large{300}; // error: ill-formed
#endif
// variant ill-formed: unsigned negative{-1};
// variant ill-formed: int whole{1.0};
// variant ill-formed: float inexact{16777217};
// variant ill-formed: float huge{1e300};
// variant ill-formed: bool two{2};
// variant ill-formed: Byte copy = {1};
// variant ill-formed: template <unsigned char> struct Tag {}; Tag<256> tag;
// variant ill-formed: void pick(unsigned char c) { switch (1u) { case -1:; } }
// variant ill-formed: enum Narrow : char { over = 200 };
