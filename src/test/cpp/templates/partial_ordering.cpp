// [temp.func.order] The more specialised template wins.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> constexpr int a(T) { return 1; }
template <class T> constexpr int a(T*) { return 2; }
template <class T> constexpr int a(const T*) { return 3; }
static_assert(a(0) == 1 && a((int*)0) == 2 && a("") == 3);
template <class T> constexpr int b(T&&) { return 1; }
template <class T> constexpr int b(T&) { return 2; }
template <class T> constexpr int b(const T&) { return 3; }
int i; const int ci = 0;
static_assert(b(1) == 1 && b(i) == 2 && b(ci) == 3);
template <class... T> constexpr int c(T...) { return 1; }
template <class T, class... U> constexpr int c(T, U...) { return 2; }
template <class T, class U> constexpr int c(T, U) { return 3; }
template <class T> constexpr int c(T, T) { return 4; }
static_assert(c() == 1 && c(1) == 2 && c(1, 'a') == 3 && c(1, 1) == 4);
template <class T> constexpr int d(T, int = 0) { return 1; }
template <class T> constexpr int d(T*, ...) { return 2; }
static_assert(d(&i) == 2);
template <class T> struct Box { template <class U> constexpr int operator*(U&) const { return 1; } };
template <class U> constexpr int operator*(const Box<int>&, Box<U>&) { return 2; }
Box<int> box;
static_assert(box * box == 2);
struct Converts { template <class T> constexpr operator T() const { return T(1); } template <class T> constexpr operator T*() const { return nullptr; } };
constexpr int* converted = Converts();
template <class T> void e(T, int*); template <class T> void e(int*, T);
#ifndef FIXED
void both() { e(&i, &i); } // error: ill-formed
#endif
// variant ill-formed: template <class T> void g(T); template <class T> void g(T&); void use() { g(i); }
