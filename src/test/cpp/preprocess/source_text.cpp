// [lex.phases] Splices, raw strings, alternative tokens and extended characters reach the parser as they should.
// flags: -std=c++20
// oracle: g++-12 clang-23
static_\
assert(1\
2 == 12);
constexpr char raw[] = R"x(a\
)")x";
static_assert(sizeof raw == 6 and raw<:1:> == '\\');
constexpr int caf\u00e9 = 3;
static_assert(café == 3 && sizeof "é" == 3 && U"🔥"[0] == 0x1F525);

#pragma pack(push, 2)
struct Packed { char first; long second; };
#pragma pack(pop)
struct Natural { char first; long second; };
static_assert(sizeof(Packed) == 10 && sizeof(Natural) == 16);

#line 100
static_assert(__LINE__ == 100);
