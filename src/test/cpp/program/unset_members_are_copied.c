// C17 6.3.2.1p2: a member that has no value yet may be copied, or saved and restored, but not used.
// mode: run
// oracle: none
#include <stdlib.h>

struct Search {
  unsigned match, previous, rounds;
  const char *text, *earlier;
};

static void borrow(struct Search *search) {
  unsigned match = search->match;
  const char *text;
  text = search->text;
  search->match = 1, search->text = "borrowed";
  search->rounds += search->match;
  search->match = match, search->text = text;
}

int main(void) {
  struct Search *search = malloc(sizeof *search);
  search->rounds = 0, search->previous = search->match, search->earlier = search->text;
  borrow(search);
  // variant uninitialized-read: if (search->text) search->rounds++;
  // variant uninitialized-read: unsigned match = search->match; search->previous = match; search->rounds += match;
#ifndef FIXED
  if (search->previous) search->rounds++;  // error: uninitialized-read
#endif
  free(search);
}
