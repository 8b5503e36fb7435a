// C17 7.16.1.3, 7.21.5.6, 6.9.1, 6.2.4, 6.5p2: what a program owes to lists, streams, callers and freed memory.
// mode: run
// oracle: none
#include <assert.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void finish(va_list list) { va_end(list); }

static int first(int count, ...) {
  if (count == 0) return 0;
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  int value = va_arg(list, int);
  finish(list);
  // variant bad-call: if (value) return value;
#ifdef FIXED
  va_end(copy);
#endif
  return value;  // error: bad-call
}

static int positive(int number) {
  if (number > 0) return number;
}

static void lend(FILE *stream) {
  char buffer[BUFSIZ];
  setbuf(stream, buffer);
}

int main(void) {
  assert(first(0) == 0 && first(1, 7) == 7);

  int (*function)(int) = positive;
  function(0);
  assert(function(2) == 2);
  // variant missing-return: return function(0);

  FILE *file = tmpfile();
  // variant dangling: lend(file); fputc('x', file);
  // variant dangling: char local[64]; setvbuf(stderr, local, _IOFBF, sizeof local);
  // variant out-of-bounds: static char small[8]; setbuf(file, small);
  fclose(file);
  setvbuf(stdout, malloc(100), _IOFBF, 100);

  int *old = malloc(sizeof *old);
  uintptr_t address = (uintptr_t)old;
  free(old);
  int *fresh = calloc(1, sizeof *fresh), *same = fresh, other, *apart = &other;
  // variant dangling: return *(int *)address;
  // variant unsequenced: *fresh = *same = 0;
  *fresh = *apart = 0;
  free(fresh);
  // The memory that is set aside does not grow without end.
  for (int i = 0; i < 3000; i++) free((void *)(uintptr_t)malloc(400000));
}
