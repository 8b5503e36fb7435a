// [class.dtor] Members end in reverse order, so an earlier one's destructor cannot use a later one.
// flags: -std=c++20
struct Pool { int free = 0; constexpr ~Pool() {} };
struct Lease {
  Pool* pool;
  constexpr ~Lease() { ++pool->free; }  // error: dangling
};
struct Worker {
#ifdef FIXED
  Pool pool;
  Lease lease{&pool};
#else
  Lease lease{&pool};
  Pool pool;
#endif
};
static_assert((Worker{}, true));
