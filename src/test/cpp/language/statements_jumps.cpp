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
