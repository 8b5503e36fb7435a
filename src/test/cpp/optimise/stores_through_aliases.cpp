// A store through one pointer is seen by a load through another that only sometimes points to the same place.
// flags: -std=c++20
struct Cell { long value; long* target; };
constexpr long walk() {
  long first = 0, second = 0;
  Cell cell{0, &first};
  long* places[] = {&first, &second, &cell.value};
  for (int i = 0; i < 60000; ++i) {
    const long before = *cell.target;
    *places[i % 3] += 1;
    cell.value += *cell.target - before;
    if (i == 29999) cell.target = &second;
  }
  return first * 1000000 + cell.value;
}
static_assert(walk() == 20000040000);
