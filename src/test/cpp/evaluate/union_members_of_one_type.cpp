// [class.union] A pointer to a union member does not follow a switch to another member of the same type.
// flags: -std=c++20
union Reading { int celsius; int fahrenheit; };
constexpr int convert() {
  Reading reading{.celsius = 100};
  const int* seen = &reading.celsius;
  reading.fahrenheit = 212;
#ifdef FIXED
  seen = &reading.fahrenheit;
#endif
  return *seen;  // error: inactive-union-member
}
static_assert(convert() == 212);
