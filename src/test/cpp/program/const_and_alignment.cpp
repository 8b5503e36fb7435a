// [dcl.type.cv], [basic.align] Const members and const objects on the heap are read-only but replaceable; classes keep their alignment.
// mode: run
// flags: -std=c++20
// oracle: g++-12
#include <cassert>
#include <cstring>
#include <new>

struct Point {
  int x, y;
};
struct Entry {
  int uses;
  const int key;
  const Point place;
  int spare;
};
int& forget(const int& value) { return const_cast<int&>(value); }

struct Counted {
  int count = 1;
  virtual ~Counted() { count = 0; }
};

struct alignas(32) Wide {
  float lane;
};
struct Tagged {
  char tag;
  long value;
};

int main() {
  Entry entries[2] = {{1, 2, {3, 4}, 5}, {}};
  Entry& entry = entries[0];
  forget(entry.uses) = forget(entry.key) + const_cast<Point&>(entry.place).x;
  Entry copy = entry;
  unsigned char bytes[sizeof entry];
  std::memcpy(bytes, &entry, sizeof entry);
  for (unsigned char& each : bytes) each++;
  assert(copy.uses == 5);
  // variant const-modification: forget(entry.key) = 0;
  // variant const-modification: ((Point*)&entries[1].place)->y = 1;
  new (&forget(entry.key)) int(7);
  new (&entry) Entry{0, copy.key, {}, 0};

  const Point* point = new const Point{1, 2};
  // variant const-modification: forget(point->y) = 0;
  point = new (const_cast<Point*>(point)) Point{3, 4};
  assert(point->y == 4);
  delete point;
  Counted* counted = const_cast<Counted*>(new const Counted);
  // variant const-modification: counted->count++;
  delete counted;

  alignas(32) unsigned char storage[96] = {};
  new (storage + 32) Wide{};
  Tagged* odd = reinterpret_cast<Tagged*>(storage + 1);
  std::memset(odd, 0, sizeof *odd);
  // variant misaligned: odd->tag = 1;
  // variant misaligned: new (storage + 16) Wide{};
  // variant misaligned: reinterpret_cast<Wide*>(storage + 8)->lane = 1;
}
