// [temp.type] Value arguments are the same when their values are.
// flags: -std=c++20
// oracle: clang-23

template <auto> struct Tag {};
struct Point { int x, y; }; union Either { int a, b; }; enum Colour { red }; int cells[2]; void fn(); struct Holder { int m; void f(); } holder;
static_assert(__is_same(Tag<Point{1, 2}>, Tag<Point{1, 1 + 1}>) && !__is_same(Tag<Point{1, 2}>, Tag<Point{2, 1}>));
static_assert(!__is_same(Tag<0>, Tag<0L>) && !__is_same(Tag<0>, Tag<red>) && !__is_same(Tag<0.0>, Tag<-0.0>));
static_assert(!__is_same(Tag<Either{.a = 1}>, Tag<Either{.b = 1}>) && __is_same(Tag<fn>, Tag<&fn>) && __is_same(Tag<cells>, Tag<&cells[0]>));
static_assert(!__is_same(Tag<&cells[0]>, Tag<&cells[1]>) && !__is_same(Tag<nullptr>, Tag<(int*)nullptr>) && __is_same(Tag<&Holder::f>, Tag<&Holder::f>));
struct Sparse { int items[50]; };
constexpr Sparse filled() { Sparse s{}; for (int& n : s.items) n = 0; return s; }
static_assert(__is_same(Tag<Sparse{}>, Tag<filled()>) && __is_same(Tag<Sparse{{0, 0}}>, Tag<Sparse{}>));
template <Point P> constexpr const Point* address = &P;
template <auto P> constexpr const Point* other() { static_assert(__is_same(decltype((P)), const Point&)); return &P; }
static_assert(address<Point{1, 2}> == other<Point{1, 2}>());
template <decltype(auto) R> constexpr auto* referent = &R;
static_assert(referent<(holder)> == &holder);
template <class T, T V> constexpr T unwrap(Tag<V>) { return V; }
template <auto F> constexpr int invoked = F(2);
static_assert(unwrap(Tag<'c'>()) == 'c' && invoked<[](int n) { return n * 4; }> == 8);
#ifndef FIXED
Tag<"text"> literal; // error: ill-formed
#endif
// variant ill-formed: class Hidden { int n = 0; }; Tag<Hidden{}> hidden;
// variant ill-formed: template <int N> void change() { N = 1; } template void change<1>();
// variant ill-formed: template <int*> struct Pointer {}; Pointer<0> zero;
// variant ill-formed: Tag<int> type;
// variant ill-formed: template <class> struct Type {}; Type<1> value;
// variant ill-formed: Tag<1, 2> two;
