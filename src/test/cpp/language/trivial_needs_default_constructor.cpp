// [class.prop] A trivial class has a default constructor.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct NoDefault { NoDefault(const NoDefault&) = default; };
struct Holds { NoDefault member; };
static_assert(!__is_trivial(Holds) && !__is_pod(Holds));
