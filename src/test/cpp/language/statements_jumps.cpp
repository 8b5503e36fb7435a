// [stmt.dcl] A jump may not enter the scope of an initialised variable.
// flags: -std=c++20
// oracle: g++-16 clang-23

int fine(int n) {
    goto later;
    int unset;
later:
    switch (n) { int skipped; case 1: { int scoped = 1; return scoped; } default: break; }
    return 0;
}
#ifndef FIXED
void over() { goto end; int n = 1; end:; } // error: ill-formed
#endif
// variant ill-formed: void cases(int n) { switch (n) { case 0: int m = 1; case 1:; } }
// variant ill-formed: void duplicate(int n) { switch (n) { case 1: case 2 - 1:; } }
// variant ill-formed: void defaults(int n) { switch (n) { default: default:; } }
// variant ill-formed: void nowhere() { goto missing; }
// variant ill-formed: void labels() { a: a:; }
// variant ill-formed: void stray() { break; }
// variant ill-formed: void onward(int n) { switch (n) { continue; } }
// variant ill-formed: void outside() { case 1:; }
// variant ill-formed: void intoTry() { goto in; try { in:; } catch (...) {} }
// variant ill-formed: void intoIf() { goto in; if constexpr (true) { in:; } }
// variant ill-formed: void inLambda() { for (;;) [] { break; }; }
// variant ill-formed: int empty() { return; }
// variant ill-formed: void valued() { return 1; }
// variant ill-formed: void real(double d) { switch (d) {} }
// variant ill-formed: void range() { for (int n : 5) {} }
// variant ill-formed: struct S { S() { return 1; } };
