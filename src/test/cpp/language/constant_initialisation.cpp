// [expr.const] Only manifestly constant evaluation sees is_constant_evaluated as true.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int mode() { return __builtin_is_constant_evaluated() ? 1 : 2; }
int runtime;
const int folded = mode();
const int dynamic = mode() + runtime;
constinit int checked = mode();
char sized[mode()];
static_assert(folded == 1 && sizeof sized == 1);
void local() { const int n = mode(); static_assert(n == 1); constexpr const int& r = folded; static_assert(r == 1); }
int& alias = runtime;
static_assert(&alias == &runtime);
const double real = 1.0; const volatile int shaky = 1; extern const int later;
#ifndef FIXED
constexpr int a = dynamic; // error: not-constant
#endif
// variant not-constant: constexpr double b = real;
// variant not-constant: constexpr int c = shaky;
// variant not-constant: constexpr int d = later;
// variant not-constant: constexpr int e = checked;
// variant not-constant: void f() { int n; constexpr int* p = &n; }
// variant not-constant: thread_local int own; constexpr int* p = &own;
// variant not-constant: constexpr int declared(); constexpr int g = declared();
// variant not-constant: void h(const int n) { constexpr int m = n; }
// variant not-constant: constexpr int i = (runtime = 1);
const int later = 1;
