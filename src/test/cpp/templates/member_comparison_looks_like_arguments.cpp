// [temp.names] After a dot, < begins template arguments only if the object's own class has such a template.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

struct Slices { template <bool... Bs> constexpr int first(int n) const { return n + sizeof...(Bs); } };
struct Range { int first, last; };
constexpr int count(auto... all) { return sizeof...(all); }
constexpr bool outside(const Range* r, int low, int high) { return r->first < low || r->last > (high); }
constexpr int both(Range r, int n) { return count(r.first < n, n > (1)); }
template <class R> constexpr bool inside(R r, int n) { return r.first < n && r.last > (n); }
template <class T> struct Own {
  template <bool B> constexpr int first(int n) const { return B * n; }
  constexpr int use(const Own& other) const { return other.first<true && sizeof(T) == 1>(5); }
};
constexpr bool yes = true;
constexpr int sliced(Slices s) { return s.first<yes && yes>(1) + s.first<yes, yes>(1); }
constexpr Range range{1, 5};
static_assert(outside(&range, 0, 4) && both(range, 2) == 2 && inside(range, 3));
static_assert(sliced({}) == 5 && Own<char>().use({}) == 5);
