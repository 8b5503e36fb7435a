// [temp.mem] A member defined outside its template matches by meaning, not spelling.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <bool, class T = void> struct If {}; template <class T> struct If<true, T> { using type = T; };
template <class T, int N> struct Grid {
    using Size = int;
    struct Cursor;
    enum Mode : int;
    static const Size cells[];
    constexpr Grid(Size);
    constexpr ~Grid();
    constexpr Size size() const noexcept(N > 0);
    template <class U> constexpr typename If<(sizeof(U) > N), Size>::type fit(U) const;
    template <class U> constexpr typename If<(sizeof(U) <= N), Size>::type fit(U) const;
    template <class U> constexpr operator U*() const;
    constexpr auto twice(T t) const -> decltype(t + size());
    template <class U> static const int width;
    constexpr Cursor begin() const;
};
template <class A, int B> struct Grid<A, B>::Cursor { constexpr Size at() const; };
template <class A, int B> enum Grid<A, B>::Mode : int { mode = B };
template <class A, int B> const int Grid<A, B>::cells[] = {B, B};
template <class A, int B> constexpr Grid<A, B>::Grid(int) {}
template <class A, int B> constexpr Grid<A, B>::~Grid() {}
template <class A, int B> constexpr typename Grid<A, B>::Size Grid<A, B>::size() const noexcept(B > 0) { return B; }
template <class A, int B> template <class V> constexpr typename If<(sizeof(V) > B), int>::type Grid<A, B>::fit(V) const { return 0; }
template <class A, int B> template <class V> constexpr auto Grid<A, B>::fit(V) const -> typename If<(sizeof(V) <= B), Size>::type { return 1; }
template <class A, int B> template <class V> constexpr Grid<A, B>::operator V*() const { return nullptr; }
template <class A, int B> constexpr auto Grid<A, B>::twice(A a) const -> decltype(a + size()) { return a * 2; }
template <class A, int B> template <class V> const int Grid<A, B>::width = sizeof(V) * B;
template <class A, int B> constexpr Grid<A, B>::Cursor Grid<A, B>::begin() const { return {}; }
template <class A, int B> constexpr int Grid<A, B>::Cursor::at() const { return B + 1; }
constexpr Grid<int, 4> grid(0);
static_assert(grid.size() == 4 && grid.fit(1L) == 0 && grid.fit(1) == 1 && grid.twice(3) == 6 && grid.begin().at() == 5);
static_assert(!static_cast<char*>(grid) && sizeof(Grid<int, 4>::cells) == 8 && grid.width<short> == 8 && Grid<int, 4>::Mode::mode == 4);
#ifndef FIXED
template <class A, int B> void Grid<A, B>::missing() {} // error: ill-formed
#endif
