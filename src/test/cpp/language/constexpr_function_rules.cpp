// [dcl.constexpr] A constexpr function has literal types and no static state.
// flags: -std=c++17
// oracle: clang-23

struct Runtime { Runtime(); ~Runtime(); };
template <class T> constexpr int lenient(T) { return 1; }
int fine = lenient(Runtime());
constexpr int checked(int n) { return n > 0 ? n : throw "negative"; }
static_assert(checked(1) == 1);
#ifndef FIXED
constexpr int takes(Runtime) { return 0; } // error: ill-formed
#endif
// variant ill-formed: constexpr int local() { Runtime r; return 0; }
// variant ill-formed: constexpr int counter() { static int n = 0; return n; }
// variant ill-formed: constexpr int unset() { int n; return 0; }
// variant ill-formed: constexpr int jumps() { goto end; end: return 0; }
// variant ill-formed: struct Partial { int a; constexpr Partial() {} };
// variant ill-formed: struct Shared : virtual Runtime { constexpr Shared() {} };
// variant ill-formed: constexpr Runtime object;
// variant ill-formed: constexpr int missing;
// variant ill-formed: struct Field { constexpr int n = 0; };
// variant ill-formed: void parameter(constexpr int n);
