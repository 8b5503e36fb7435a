// [basic.indet] The elements of large arrays are checked one by one, whatever their memory held before.
// flags: -std=c++20
// oracle: clang-23
#include <memory>

constexpr int length = 3000, middle = 1700;

struct Row {
  double cells[length];
};

// Each user of this leaves an initialised Row's worth of memory behind for the next.
constexpr double warm() {
  Row first{};
  Row second = first;
  const Row third = second;
  return Row(third).cells[middle];
}

constexpr double peek(const Row* row) { return row->cells[middle]; }

struct Unset {
  double cells[length];
  constexpr Unset() {}
  constexpr explicit Unset(int at) { cells[at] = cells[at + 1] = 1; cells[0] = cells[middle]; }
};

struct Early {
  double seen;
  Row row;
  constexpr Early(const Row& source, bool looks) : seen(looks ? peek(&row) : 0), row(source) {}
};

template <class Derived>
struct Base {
  constexpr explicit Base(bool looks) { if (looks) peek(&static_cast<Derived*>(this)->row); }
};

struct Whole : Base<Whole> {
  Row row;
  constexpr Whole(const Row& source, bool looks) : Base(looks), row(source) {}
};

struct Defaulted {
  bool looks;
  double seen = looks ? peek(&row) : 0;
  Row row{};
};

struct Half {
  float set[length];
  float unset[length];
  constexpr Half() : set{} {}
};

struct Zeroed {
  Row row;
  int other = 1;
};

constexpr Row copyAfterLooking(const Row* row, bool looks) { return looks && peek(row) == 1 ? Row{{1}} : Row{}; }

constexpr double total(const Row& row) {
  double sum = 0;
  for (double cell : row.cells) sum += cell;
  return sum;
}

constexpr void bump(const Row& row) {
  for (double& cell : const_cast<Row&>(row).cells) cell += 1;
}

enum Fault { none, unset, inBody, early, inBase, defaulted, half, own, destroyed, copied, constant };

constexpr double attempt(Fault fault) {
  Row source{};
  source.cells[middle] = 2;
  double sum = warm();
  {
    Unset object;
    if (fault == unset) sum += object.cells[middle];
  }
  sum += warm() + Unset(fault == inBody ? 5 : middle).cells[0];
  sum += Early(source, false).row.cells[middle];
  sum += Early(source, fault == early).seen;
  sum += warm() + Whole(source, fault == inBase).row.cells[middle];
  sum += Defaulted{false}.seen;
  sum += Defaulted{fault == defaulted}.seen;
  sum += warm() + (fault == half ? Half().unset[middle] : Half().set[middle]);
  sum += warm() + Zeroed().row.cells[middle];
  {
    Row row = copyAfterLooking(&row, fault == own);
    sum += total(row) + total(Row{{1, 2}});
    if (fault == destroyed || fault == copied) std::destroy_at(&row.cells[middle]);
    if (fault == copied) source = row;
    sum += total(row);
  }
  const Row frozen = source;
  bump(fault == constant ? frozen : source);
  return sum + total(frozen);
}

// The fault comes once the code is warm and its blocks have been used before.
constexpr double late(Fault fault) { return attempt(none) + attempt(none) + attempt(fault); }

static_assert(late(none) == 30);
#ifndef FIXED
constexpr double afterDestruction = late(destroyed);  // error: dangling
#endif
// variant uninitialized-read: constexpr double value = late(unset);
// variant uninitialized-read: constexpr double value = late(inBody);
// variant uninitialized-read: constexpr double value = late(early);
// variant uninitialized-read: constexpr double value = late(inBase);
// variant uninitialized-read: constexpr double value = late(defaulted);
// variant uninitialized-read: constexpr double value = late(half);
// variant uninitialized-read: constexpr double value = late(own);
// variant dangling: constexpr double value = late(copied);
// variant const-modification: constexpr double value = late(constant);
