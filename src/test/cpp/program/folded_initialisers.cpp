// [basic.start.static] Initialisers that compilers fold have their values before any constructor runs.
// mode: run
// oracle: g++-12
#include <cassert>

struct Base { int first; };
struct Derived : Base { virtual ~Derived() {} };

extern const double twice;
extern char* bytes;
long word;

struct Early {
  Early() { assert(twice == 3 && bytes == reinterpret_cast<char*>(&word) + 1); }
} early;

const double once = 1.5;
const double twice = 2 * once;
char* bytes = reinterpret_cast<char*>(&word) + 1;

int main() { assert((unsigned long)&((Derived*)0)->first == sizeof(void*)); }
