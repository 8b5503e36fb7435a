// C17 6.7.3.1: restrict on members and globals, and after many or deep calls.
// mode: run
// oracle: none
#include <assert.h>

struct Pair { int *restrict to; const int *restrict from; };
struct Cursor { int *restrict at; };

int *restrict left, *restrict right;
int cells[4], others[4];

static void shift(const struct Pair *pair) {
  for (int i = 0; i < 2; i++) pair->to[i] = pair->from[i];  // error: restrict
}

static int *position(struct Cursor *cursor) { return cursor->at; }

static void find(struct Cursor *cursor, int **found) { *found = cursor->at; }

static void add(struct Cursor *sum, struct Cursor *term) {
  struct Cursor copy = *sum;
  *sum->at += *term->at;
  ++*position(sum);
  ++*copy.at;
  int *found;
  find(sum, &found);
  assert(*found == 2);
}

static void rewind_to(struct Cursor *cursor, int *start) {
  *cursor->at = 1;
  cursor->at = start;
  *cursor->at = 2;
}

static void by_value(struct Cursor first, struct Cursor second) { *first.at = *second.at; }

static void descend(int *restrict values, int *other, int depth) {
  if (depth > 0) descend(values, other, depth - 1);
  else *values = *other;
}

static void copy_inside(int *values, int *other) {
  int *restrict inner = values;
  *inner = *other;
}

static int *global(void) { return left; }

int main(void) {
#ifdef FIXED
  shift(&(struct Pair){cells + 2, cells});
#else
  shift(&(struct Pair){cells + 1, cells});
#endif
  struct Cursor cursor = {cells};
  add(&cursor, &cursor);
  assert(cells[0] == 2);
  rewind_to(&cursor, cells);
  by_value(cursor, (struct Cursor){others});
  // variant restrict: by_value(cursor, cursor);
  descend(cells, others, 100);
  int many[1] = {0};
  for (int i = 0; i < 20000; i++) copy_inside(many, others);
  // variant restrict: copy_inside(cells, cells);

  left = cells;
  right = cells + 2;
  for (int i = 0; i < 2; i++) *left++ = right[i];
  left -= 2;
  global()[0] = left[1];
  assert(left[0] == 0);
  // variant restrict: cells[0] = 1;
  // variant restrict: right[-1] = 1;
}
