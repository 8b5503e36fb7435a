// [implimits] The step limit names the loop that was taking the steps, not only the last step.
// flags: -std=c++20 -fconstexpr-steps=3000000
constexpr int spin(int rounds) {
  int total = 0;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < 999; ++i) total ^= i;  // error: limit
  }
  return total;
}
#ifdef FIXED
constexpr int result = spin(2);
#else
constexpr int result = spin(4000);
#endif
