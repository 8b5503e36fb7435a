// C17 6.5p2: a change is undefined if another access to its object is unsequenced with it.
// mode: run
// oracle: none
#include <assert.h>
#include <stdio.h>

struct Pair {
  int left, right;
};

static int sum(struct Pair pair, int more) { return pair.left + pair.right + more; }
static int same(int value) { return value; }
static int add(int left, int right) { return left + right; }
static int increment(int *value) { return ++*value; }

int main(void) {
  int i = 0, j, values[8] = {0}, *p = values, *q = values;
  j = 1;
  i = i + 1;
  i = same(i++);
  i = (i++, i);
  i = i++ ? i : i--;
  j = i++ && i++;
  j = increment(&j) + increment(&j) > 0;
  values[j++] = *q + 1;
  *p = *p + *q;
  // variant unsequenced: *p = *q = 0;
  *p++ = *q;
  j = 0 ? i++ + i++ : (*p)++ + (*q)++;
  assert(i == 5);
  struct Pair pairs[4] = {{0}}, *pair = pairs;
  for (int round = 0; round < 2; round++) j = (round ? 0 : i++) + (round && i--) + (round ? ++*q : 0) + (round ? 0 : *q);
  j = sum(*pair, pair[1].left++) + sum(pairs[2] = pairs[3], 0);
  // variant unsequenced: j = (i ? i++ : 0) + i;
  // variant unsequenced: i = j ? i++ : i--;
  // variant unsequenced: j = (i && ++*q) + values[0];
  // variant unsequenced: j = 0, pairs[j] = pairs[j++];
  // variant unsequenced: sum(*pair, pairs[0].right++);
  // variant unsequenced: j = q++ - q;
  // variant unsequenced: i = i++;
  // variant unsequenced: j = j++ + 1;
  // variant unsequenced: values[i] = i++;
  // variant unsequenced: j = i + i++;
  // variant unsequenced: add(i++, i++);
  // variant unsequenced: printf("%d %d", i, ++i);
  // variant unsequenced: i ^= j ^= i ^= j;
  // variant unsequenced: *q = values[0]++;
  // variant unsequenced: j = (*q = 1) + p[-1];
}
