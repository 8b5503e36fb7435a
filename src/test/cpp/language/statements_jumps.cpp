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
void duplicate(int n) { switch (n) { case 1: case 2 - 1:; } } // error: ill-formed
#endif
