// [basic.life], [class.temporary] A union's character gives its whole storage, and GNU's ?: extends its last operand.
// mode: run
// oracle: g++-12
#include <cassert>
#include <new>

struct Counted {
  static inline int alive = 0;
  bool value;
  Counted(bool value) : value(value) { ++alive; }
  ~Counted() { --alive; }
};

long* place(char* storage) { return new (storage) long(7); }

int main() {
  union {
    char first;
    long aligned;
  } storage;
  assert(*place(&storage.first) == 7);
  // variant out-of-bounds: return (&storage.first)[9];

  const bool&& chosen = Counted(false).value ?: Counted(true).value;
  assert(Counted::alive == 1 && chosen);
}
