// GCC's may_alias and aligned exempt what is declared or cast with their typedef, and nothing else of that type.
// mode: run
// oracle: none
#include <assert.h>

typedef unsigned __attribute__((may_alias, aligned(1))) Loose;
typedef Loose *Cursor;

struct Reader { Cursor at; };

static Loose *view(void *bytes) { return bytes; }
static unsigned read_loose(const Loose *word) { return word[0]; }
static unsigned read_plain(const unsigned *word) { return *word; }  // error: strict-aliasing

int main(void) {
  float reals[2] = {0, 0};
  struct Reader reader = {view(reals)};
  __typeof__(reader.at) same = reader.at;
  unsigned *plain = (unsigned *)reals;
  assert(*reader.at++ + *same + *view(reals) + read_loose(plain) + *(Loose *)plain + *(Cursor)((char *)reals + 1) == 0);
#ifndef FIXED
  read_plain(plain);
#endif
  // variant strict-aliasing: return *(unsigned *)reals;
  // variant misaligned: return *(unsigned *)((char *)reals + 1);
}
