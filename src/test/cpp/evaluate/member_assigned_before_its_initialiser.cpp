// [class.cdtor] An initialiser may assign to earlier members only.
// flags: -std=c++20
struct Counter {
#ifdef FIXED
  int calls = 0;
#endif
  int first = next();
#ifndef FIXED
  int calls = 0;
#endif
  constexpr int next() {
    calls = 1;  // error: dangling
    return 7;
  }
};
static_assert(Counter().first == 7);
