// The examples of [cpp.replace] and other corners of macro replacement. Kiln must give the tokens that g++ -E gives.
#define x 3
#define f(a) f(x * (a))
#undef x
#define x 2
#define g f
#define z z[0]
#define h g(~
#define m(a) a(w)
#define w 0,1
#define t(a) a
#define p() int
#define q(x) x
#define r(x,y) x ## y
#define str(x) # x
#define xstr(...) str_(__VA_ARGS__)
#define str_(...) #__VA_ARGS__
f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);
g(x+(3,4)-w) | h 5) & m
(f)^m(m);
p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };
char c[2][6] = { str(hello), str() };
str(strncmp("abc\0d", "abc", '\4') // this goes away
 == 0) str(: @\n)
#define T3(x,y,z) x ## y ## z
T3(1,2,3) T3(,4,5) T3(6,,7) T3(8,9,) T3(10,,) T3(,11,) T3(,,12) T3(,,)
#define hash_hash # ## #
#define mkstr(a) # a
#define in_between(a) mkstr(a)
#define join(c, d) in_between(c hash_hash d)
join(x, y)
#define F(...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define G(X, ...) ff(0, X __VA_OPT__(,) __VA_ARGS__)
#define SDEF(sname, ...) S sname __VA_OPT__(= { __VA_ARGS__ })
#define EMP
G(a,b,c) G(a,) G(a) G(a,EMP) SDEF(foo); SDEF(bar, 1, 2);
#define H2(X, Y, ...) __VA_OPT__(X ## Y,) __VA_ARGS__
H2(a, b, c, d)
#define H3(X, ...) #__VA_OPT__(X##X X##X)
H3(, 0)
#define H4(X, ...) __VA_OPT__(a X ## X) ## b
H4(, 1)
#define H5A(...) __VA_OPT__()/**/__VA_OPT__()
#define H5B(X) a ## X ## b
#define H5C(X) H5B(X)
H5C(H5A())
#define L(fmt, ...) pr(fmt, ## __VA_ARGS__)
#define L2(args...) pr(0 , ## args)
L(a) L(a,) L(a,x,c) L2() L2(1) L(a, L(b))
xstr(a EMP b) xstr(a EMP+b) xstr(a(EMP)b) xstr(-q(a)q( b )-) xstr(L(a, b)) xstr(L(a,b)) xstr( q() a q()) xstr(r(a, b) r(, b)r(a ,))
xstr(a
b)
#define LN __LINE__
#define LF(a) a __LINE__
LF(
__LINE__ LN
) __COUNTER__ q(__COUNTER__) __INCLUDE_LEVEL__ __FILE__ __FILE_NAME__ __BASE_FILE__
#define AA BB
#define BB AA
AA BB q(AA) q(q)(1)
#define NIL(xxx) xxx
#define G_0(arg) NIL(G_1)(arg)
#define G_1(arg) NIL(arg)
G_0(42)
#define ff2(a) a*gg2
#define gg2(a) ff2(a)
ff2(2)(9)
q(1
#ifdef x
2
#else
3
#endif
)
#pragma push_macro("x")
#undef x
x
_Pragma("pop_macro(\"x\")") x
R"a(b\
c)" )a"_s u8R"()" L'a' 1'000.e+3_k 0x1p-3 a<::b> a<:::b <% %> a...b a..b ->* <=> .5.
"a"x "a"_x "a"s
\u00e9t\U000000e9 été
#if (1 ? -1 : 0u) > 0 && -1 >> 70 == -1 && '\377' < 0 && 'ab' == 24930 && (0 && 1/0) == 0 && not false and true && 18446744073709551615 == -1
ok
#endif
#define D defined(x)
#if D && __has_include(<vector>) && !__has_include("nope.h") && __has_cpp_attribute(nodiscard) >= 201603 && __has_cpp_attribute(gnu::cold)
ok2
#endif
#if 0
don't "
#bad
R"(
#endif
)"
#elif 1
ok3
#elif 1/0
#endif
#line 100 "a\\b.c"
__LINE__ __FILE__
# 7 "z.h"
__LINE__ sp\
lice __LI\
NE__ 12\
34
#undef h
#define HEADER <cstddef>
#include HEADER
