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
