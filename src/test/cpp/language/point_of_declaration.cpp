// [basic.scope.pdecl] A name is visible after its declarator, an enumerator after its definition.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int size = 3;
constexpr int f() {
    int size[size] = {};
    { enum { size = sizeof size }; return size; }
}
static_assert(f() == 12);
using Number = long;
namespace inner { using Number = Number*; }
constexpr const void* self = &self;
constexpr int g() { int x = 5; for (int i = 0; i < 1; ++i) { int x = 7; (void)x; } return x; }
static_assert(g() == 5);
#ifndef FIXED
void parameter(int a) { int a; } // error: ill-formed
#endif
// variant ill-formed: void loop() { for (int i = 0;;) { int i; } }
// variant ill-formed: void condition() { if (int c = 1) { } else { int c; } }
// variant ill-formed: void handler() { try { } catch (int e) { int e; } }
// variant ill-formed: template <class T> void shadow() { int T; }
// variant ill-formed: void twice(int a, int a);
// variant ill-formed: auto own = own;
