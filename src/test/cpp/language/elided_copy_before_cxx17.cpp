// [class.copy.elision] Before C++17 a copy that may be left out still counts for noexcept.
// flags: -std=c++14
// oracle: g++-12 clang-23
struct Risky {
  Risky() noexcept;
  Risky(const Risky&) noexcept(false);
};
void take(Risky) noexcept;
static_assert(noexcept(Risky()) && noexcept(take({})), "");
static_assert(!noexcept(take(Risky())) && !noexcept(Risky(Risky())), "");
