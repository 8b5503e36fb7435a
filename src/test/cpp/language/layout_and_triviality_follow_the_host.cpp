// Sizes and traits that a baked value may depend on are the compiler's.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23
#include <cstddef>
#include <type_traits>

struct Built { Built(); long value; };
struct __attribute__((packed)) Tight { Tight(); long value; };
struct __attribute__((packed)) Mixed { char tag; Built built; char gap; Tight tight; };
static_assert(offsetof(Mixed, built) == 8 && offsetof(Mixed, tight) == 17);

struct Padded { Padded(); long wide; char narrow; };
struct Lender { [[no_unique_address]] Padded padded; };
struct Borrower : Lender { char extra; };
static_assert(sizeof(Lender) == 16 && sizeof(Borrower) == 16);

struct Defaulted { Defaulted() = default; long wide; char narrow; };
struct Derived : Defaulted { char extra; };
#if __clang_major__ >= 16 || __GNUC__ >= 16
static_assert(sizeof(Derived) == 24);
#else
static_assert(sizeof(Derived) == 16);
#endif

struct Pinned { Pinned(const Pinned&) = delete; };
struct Counted { Counted(const Counted&); };
struct Both { Pinned pinned; Counted counted; };
static_assert(std::is_trivially_copyable_v<Pinned> && !std::is_trivially_copyable_v<Both>);

struct Unbuildable { const int fixed; int given = 1; };
static_assert(!std::is_trivial_v<Unbuildable>);

struct __attribute__((packed)) Refers { char tag; long& target; };
struct __attribute__((packed)) Several { char tag; Built built[1]; };
struct Number { int value; };
union Choice { int free; const int fixed; };
struct Holds { const Number number; };
#ifdef __clang__
static_assert(sizeof(Refers) == 9 && sizeof(Several) == 9 && !std::is_trivially_copyable_v<Holds>);
static_assert(!std::is_constructible_v<const Number&, int> && std::is_default_constructible_v<Choice>);
#else
static_assert(sizeof(Refers) == 16 && sizeof(Several) == 16 && std::is_trivially_copyable_v<Holds>);
static_assert(std::is_constructible_v<const Number&, int> && !std::is_default_constructible_v<Choice>);
#endif

struct Unmade { Unmade() = delete; };
static_assert(__is_trivial(Unmade) == (__GNUC__ < 15));
