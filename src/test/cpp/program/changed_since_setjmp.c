// C17 7.13.2.1p3: a union, a bit-field or a large array that changes after setjmp has no value after the jump.
// mode: run
// oracle: none
#include <assert.h>
#include <setjmp.h>

static jmp_buf buffer;

int main(void) {
  union { int number; float real; } either = {1};
  struct { unsigned low : 3, high : 3; volatile int tries; } bits = {1, 2, 0};
  int large[1000] = {0}, *pointer = large;
  if (!setjmp(buffer)) {
    either.number = 2;
    bits.low = 5;
    bits.tries++;
    large[700] = 1;
    assert(((unsigned char *)&pointer)[7] == 0);
    longjmp(buffer, 1);
  }
#ifndef FIXED
  return large[700];  // error: uninitialized-read
#endif
  // variant uninitialized-read: return either.number;
  // variant uninitialized-read: return bits.low;
  assert(bits.high == 2 && bits.tries == 1 && pointer[699] == 0);
}
