// C17 6.3.1.1: a bit-field's value is promoted by its width, also when it is the result of a comma.
// mode: run
// oracle: g++-12 clang-22
// stdout: 1 1 0
#include <stdio.h>

struct { unsigned narrow : 17; } bits;
int other;

int main(void) {
  printf("%d ", -1 < (other, bits.narrow));
  printf("%d ", -1 < (other, (other, bits.narrow = 1)));
  printf("%d\n", -1 < (other, (unsigned)bits.narrow));
}
