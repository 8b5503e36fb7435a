// C17 6.7.3.1: what matters is which objects are accessed and modified, not which pointers are equal.
// mode: run
// oracle: none
#include <assert.h>
#include <stdint.h>
#include <string.h>

static int counter;

static void copy(int count, int *restrict to, const int *restrict from, int stride) {
  for (int i = 0; i < count; i++) to[i * stride] = from[i * stride];
}
static void bump(int *value) { ++*value; }
static int nested(int *restrict values) {
  copy(2, values, values + 2, 1);
  int *based = values + 1;
  bump(based);
  return values[1] + ((int *)(uintptr_t)values)[1];
}
static int *next(int *restrict values) {
  *values = 0;
  return values + 1;
}
static void touch_both(int *restrict values, int *other) { values[0] = *other = values[1]; }

// variant restrict: static int early(int *restrict p) { int old = counter; *p = 1; return old; } __attribute__((constructor)) void run(void) { early(&counter); }
// variant restrict: static void late(int *restrict p) { *p = 1; bump(&counter); } __attribute__((constructor)) void run(void) { late(&counter); }
// variant restrict: static void clear(int *restrict p, int *q) { *p = 1; memset(q, 0, 4); } __attribute__((constructor)) void run(void) { clear(&counter, &counter); }
// variant restrict: static void call(int *restrict p, void (*f)(int *)) { *p = 1; f(&counter); } __attribute__((constructor)) void run(void) { call(&counter, bump); }
// variant restrict: static void name(char *restrict p, char *q) { *p = 0; strcpy(q, "x"); } __attribute__((constructor)) void run(void) { char text[2]; name(text, text); }

int main(void) {
  int values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  copy(4, values, values + 1, 2);
  copy(4, values + 4, values, 1);
  assert(nested(values) == 10);
  for (int *at = values; at != values + 8;) at = next(at);
  touch_both(values, values + 2);
  {
    int *restrict inner = values;
    inner[0] = values[1];
    // variant restrict: counter = values[0];
  }
  {
    int *restrict later;
    for (int i = 0; i < 2; i++) later = values + 2, later[i] = values[7];
    later = &counter;
    *later = 1;
    // variant restrict: counter = 2;
  }
  return values[0];
}
