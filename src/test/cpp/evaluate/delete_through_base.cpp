// [expr.delete] Deleting through a base needs a virtual destructor.
// flags: -std=c++20
struct Base {
#ifdef FIXED
  virtual
#endif
  constexpr ~Base() {}
};
struct Derived : Base { constexpr ~Derived() {} };
constexpr bool release() {
  Base* base = new Derived;
  delete base;  // error: bad-delete
  return true;
}
static_assert(release());
