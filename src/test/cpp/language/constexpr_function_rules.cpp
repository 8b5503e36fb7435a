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
