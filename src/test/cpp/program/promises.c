// What a declaration promises about a pointer is checked, and GNU's attributes and -fcommon keep their meaning.
// mode: run
// flags: -fcommon
// with: promises.part.c
// oracle: gcc-12
#include <assert.h>

typedef union {
  int *number;
  long *wide;
} Either __attribute__((transparent_union));
typedef enum { ONLY } __attribute__((mode(QI))) Small;
int shared;

__attribute__((nonnull(2))) static int second(int *may_be_null, int *value) { return *value + !may_be_null; }
static int last(int count, int values[static count]) { return values[0]; }
static int first(Either either) { return *either.number; }
__attribute__((returns_nonnull)) static int *same(int *value) { return value; }

int main(void) {
  _Alignas(16) int values[4] = {7};
  assert(second(0, values) == 8 && last(4, values) == 7 && first(same(values)) == 7);
  assert(shared == 3 && sizeof(Small) == 1);
  assert(__builtin_assume_aligned(values + 1, 16, 4) == values + 1);
  // variant null-dereference: second(values, 0);
  // variant null-dereference: same(0);
  // variant out-of-bounds: last(4, values + 1);
  // variant misaligned: __builtin_assume_aligned(values + 1, 16);
}
