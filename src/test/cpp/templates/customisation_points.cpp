// [temp.dep.candidate] A function object can prefer members, then functions found by argument.
// flags: -std=c++20
// oracle: g++-16 clang-23

namespace detail {
void size() = delete;
template <int N> struct Rank : Rank<N - 1> {}; template <> struct Rank<0> {};
struct Size {
    template <class T> static constexpr auto get(T& t, Rank<2>) noexcept(noexcept(t.size())) -> decltype(t.size()) { return t.size(); }
    template <class T> static constexpr auto get(T& t, Rank<1>) -> decltype(size(t)) { return size(t); }
    template <class T, int N> static constexpr int get(T (&)[N], Rank<0>) noexcept { return N; }
    template <class T> constexpr auto operator()(T&& t) const noexcept(noexcept(get(t, Rank<2>()))) -> decltype(get(t, Rank<2>())) { return get(t, Rank<2>()); }
};
}
inline namespace objects { inline constexpr detail::Size size; }
struct Member { constexpr int size() const noexcept { return 1; } };
struct Free { friend constexpr long size(Free) { return 2; } };
template <class T> struct Constrained { friend constexpr int size(Constrained) requires(sizeof(T) > 1) { return 3; } };
template <class T> concept Sized = requires(T t) { size(t); };
static_assert(size(Member()) == 1 && size(Free()) == 2 && size("abc") == 4 && noexcept(size(Member())) && !noexcept(size(Free())));
static_assert(Sized<Constrained<int>> && !Sized<Constrained<char>> && !Sized<int>);
