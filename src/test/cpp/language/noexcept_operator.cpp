// [except.spec] Implicit members and destructors take their exception specification from what they call.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Throws { Throws(); ~Throws() noexcept(false); };
struct Quiet { ~Quiet(); }; struct Holds { Throws t; ~Holds(); };
int risky(); void safe() noexcept; void (*pointer)() noexcept; void argued(int = risky()) noexcept;
struct Initialised { int n = risky(); };
struct Poly { virtual ~Poly(); }; struct Sub : Poly {}; extern Poly& poly; extern Holds& holds;
static_assert(noexcept(Quiet()) && !noexcept(holds.~Holds()) && !noexcept(Initialised()) && !noexcept(Initialised{}));
static_assert(noexcept(pointer()) && !noexcept(argued()) && noexcept(argued(1)) && noexcept(sizeof(risky())));
static_assert(!noexcept(new int) && noexcept(delete (int*)0) && !noexcept(false ? throw 1 : 0) && noexcept(1 / 0));
static_assert(!noexcept(dynamic_cast<Sub&>(poly)) && noexcept(dynamic_cast<Sub*>(&poly)) && noexcept([] { throw 1; }));
static_assert(!noexcept([n = risky()] {}) && !noexcept(delete &holds) && !__is_same(decltype(safe), void()));
