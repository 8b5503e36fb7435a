// Broken promises, unsequenced changes and values that no type has. The compilers let most of them through.
// flags: -std=c++23
// oracle: none

constexpr int half(int even) {
  [[assume(even % 2 == 0)]];  // error: unreachable
  [[assume(++even)]];
  return even / 2;
}
#ifdef FIXED
static_assert(half(4) == 2);
#else
static_assert(half(5) == 2);
#endif

int setting;
constexpr bool unknowable() { [[assume(setting == 1)]]; return true; }
static_assert(unknowable());

[[noreturn]] constexpr void stop(bool really) { if (really) throw 1; }
constexpr int add(int& left, int& right) { return left++ + right; }
static_assert([] { int a = 1, b = 2; return add(a, b); }() == 3);
static_assert([] { int i = 0, a[3]{}; a[i++] = 5; i = i++ + 1; return (i++, i) + a[0] + (a[1]++ && a[1]); }() == 8);

struct Base { constexpr Base(int) {} };
struct Eager : Base { constexpr Eager() : Base(one()) {} constexpr int one() { return 1; } };

static_assert([] { int sum = 0; return __builtin_add_overflow(1, 2, &sum) + sum * 0; }() == 0);

enum Small { zero, one };
static_assert(__builtin_bit_cast(Small, 1) == one);

constexpr const char* word = "kiln";
static_assert(word == word && word != +"kilns" && word + 1 != +"oil");
// variant unreachable: static_assert((stop(false), true));
// variant unsequenced: static_assert([] { int i = 0; return i++ + i++; }());
// variant unsequenced: static_assert([] { int i = 1; return add(i, i); }());
// variant bad-cast: static_assert(__builtin_bit_cast(Small, 7));
// variant unrelated-pointers: static_assert(word + 1 != +"iln");
// variant dangling: static_assert((Eager(), true));
