// What a template binds at once, what it leaves until it is needed, and what it inherits.
// flags: -std=c++23
// oracle: g++-16

// [temp.nondep] A later overload is found only by a dependent call.
struct Key {};
constexpr int rank(const Key&) { return 1; }
constexpr int operator+(const Key&, int) { return 1; }
template <class T> constexpr int ranks() { return rank(Key{}) * 1000 + (Key{} + 1) * 100 + rank(T{}) * 10 + (T{} + 1); }
constexpr int operator-(const Key&) { return 1; }
template <class> constexpr int negated() { return -Key{}; }
constexpr int operator-(Key&&) { return 2; }
constexpr int rank(Key&&) { return 2; }
constexpr int operator+(Key&&, int) { return 2; }
static_assert(ranks<Key>() == 1122 && negated<Key>() == 1);

// [temp.constr.normal] An argument is substituted only into the atoms that use it.
template <class T, class U> concept VoidOrWide = __is_same(T, void) || sizeof(U) > 1;
template <class T> concept Wide = VoidOrWide<T, T&>;
static_assert(Wide<void> && Wide<int> && !Wide<char>);
template <class T> concept Plain = !requires { typename T::type; };
template <class T> concept HasPlainPart = Plain<typename T::part>;
static_assert(!HasPlainPart<int>);
template <class, class> concept Anything = true;
template <class T> concept Ignores = requires { { 0 } -> Anything<typename T::type>; };
static_assert(Ignores<int>);
template <class T, int N, class Part = typename T::part, class... Rest> concept Long = sizeof(T) > N || sizeof(Part) > N;
template <Long<2> T> constexpr bool is_long(T) { return true; }
constexpr bool is_long(...) { return false; }
static_assert(is_long(1) && !is_long('a'));

// [temp.inst] A scoped member enumeration waits, and so can be specialised.
template <class T> struct Sizes { enum class Of : int; };
template <class T> enum class Sizes<T>::Of : int { bytes = sizeof(T) };
template <> enum class Sizes<int>::Of : int { words = 7 };
static_assert(int(Sizes<char>::Of::bytes) + int(Sizes<int>::Of::words) == 8);

// [temp.param] A pack that expands another has a known length, so parameters may follow it.
template <class... T> struct Row {
  template <T... values, class Result, class... Rest> struct Sum { static constexpr Result value = (values + ... + sizeof...(Rest)); };
};
static_assert(Row<int, char>::Sum<1, 'a', long, void>::value == 99 && Row<>::Sum<int>::value == 0);

// [over.match.class.deduct]
template <class T> struct Base { Base(T); };
template <class T> struct Pointing : Base<T*> { using Base<T*>::Base; };
template <class T> struct Own : Base<T> { using Base<T>::Base; Own(T*); };
int number;
static_assert(__is_same(decltype(Pointing(&number)), Pointing<int>));
static_assert(__is_same(decltype(Own(&number)), Own<int>) && __is_same(decltype(Own(1.5)), Own<double>));
// variant ill-formed: Pointing wrong(1);
