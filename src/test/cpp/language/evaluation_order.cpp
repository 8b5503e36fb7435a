// [expr.ass] Assignments evaluate right to left; shifts, subscripts and lists left to right.
// flags: -std=c++17
// oracle: clang-23

struct Log { int digits = 0, cells[9] = {}; constexpr int at(int n) { digits = digits * 10 + n; return n; } };
struct Value { constexpr Value(int = 0, int = 0) {} constexpr void operator=(Value) {} constexpr void operator+=(Value) {} };
constexpr void operator<<(Value, Value) {}
constexpr void operator&&(Value, Value) {}
template <class F> constexpr int order(F f) { Log log; f(log); return log.digits; }
static_assert(order([](Log& l) { l.cells[l.at(1)] = l.at(2); }) == 21);
static_assert(order([](Log& l) { l.cells[l.at(1)] += l.at(2); }) == 21);
static_assert(order([](Log& l) { (void)(l.at(1) << l.at(2)); }) == 12);
static_assert(order([](Log& l) { (void)l.at(1)[(l.at(2), l.cells)]; }) == 12);
static_assert(order([](Log& l) { Value{l.at(1), l.at(2)}; }) == 12);
static_assert(order([](Log& l) { (Value(l.at(1))) = Value(l.at(2)); }) == 21);
static_assert(order([](Log& l) { (Value(l.at(1))) += Value(l.at(2)); }) == 21);
static_assert(order([](Log& l) { (Value(l.at(1))).operator=(Value(l.at(2))); }) == 12);
static_assert(order([](Log& l) { (Value(l.at(1))) << Value(l.at(2)); }) == 12);
static_assert(order([](Log& l) { (Value(l.at(1))) && Value(l.at(2)); }) == 12);
constexpr int reads() { int n = 1; int m = n << (n = 2); n += (n = 5, 1); return m * 10 + n; }
static_assert(reads() == 46);
