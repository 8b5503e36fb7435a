// [dcl.init.general] Value-initialisation zeroes a class unless its constructor is user-provided.
// flags: -std=c++20
// oracle: clang-23

struct Defaulted { int n; Defaulted() = default; };
struct Inner { int set = 4; };
struct Mixed { int n; Inner inner; private: int hidden; };
struct Provided { int n; constexpr Provided() {} };
static_assert(Defaulted().n == 0 && Mixed().n == 0 && Mixed{}.inner.set == 4);
struct Holder { int a[3]; Defaulted d; constexpr Holder() : a(), d() {} };
static_assert(Holder().a[2] == 0 && Holder().d.n == 0);
constexpr int heap() { int* p = new int[3](); int n = p[2]; delete[] p; return n; }
static_assert(heap() == 0);
const Inner fine;
#ifndef FIXED
constexpr int unset = Provided().n; // error: uninitialized-read
#endif
// variant ill-formed: const Defaulted constant;
// variant ill-formed: const int number;
// variant ill-formed: int& reference;
// variant ill-formed: void nothing;
