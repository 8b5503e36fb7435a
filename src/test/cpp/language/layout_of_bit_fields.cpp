// [class.bit] Bit-fields share a unit unless they would straddle it.
// flags: -std=gnu++20
// oracle: g++-16 clang-23

struct Shared { char a : 4; int b : 20; char c; };
struct Straddles { int a : 20, b : 20, c : 24; };
struct Break { char a : 1; int : 0; char b; };
struct Unnamed { char a; long : 3; };
struct __attribute__((packed)) Packed { char a; int b : 30; long c; };
#pragma pack(push, 2)
struct Pragma { char a; long b; int c : 17, d : 17; };
#pragma pack(pop)
union Bits { int a : 3; char b; };
static_assert(sizeof(Shared) == 4 && sizeof(Straddles) == 12 && sizeof(Break) == 5 && sizeof(Unnamed) == 2);
static_assert(sizeof(Packed) == 13 && sizeof(Pragma) == 16 && alignof(Pragma) == 2 && sizeof(Bits) == 4);
struct Values { int s : 3 = 3; unsigned u : 2 {3}; bool b : 1; };
constexpr int wrap() { Values v{}; ++v.s; v.u += 2; int wrapped = v.s * 10 + v.u; return wrapped + (v.u = 7) * 100; }
static_assert(wrap() == 261);
#ifndef FIXED
struct Zero { int named : 0; }; // error: ill-formed
#endif
// variant ill-formed: struct Negative { int n : -1; };
// variant ill-formed: struct Real { float f : 3; };

// [class.mem.general] The width is the longest sequence of tokens that can be one.
int unused;
struct Widths {
  int whole : true ? 7 : unused = 3;
  int initialised : (true ? 7 : 8) = 3;
};
static_assert(Widths{}.whole == 0 && Widths{}.initialised == 3);
