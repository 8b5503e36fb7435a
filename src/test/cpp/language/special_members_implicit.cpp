// [class.copy.ctor] Declaring one special member suppresses or deletes others.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Probe {
    int how = 0;
    Probe() = default;
    constexpr Probe(const Probe&) : how(1) {}
    constexpr Probe(Probe&&) noexcept : how(2) {}
};
struct Plain { Probe p; };
struct WithDestructor { Probe p; ~WithDestructor() = default; };
struct MoveOnly { MoveOnly() = default; MoveOnly(MoveOnly&&) = default; };
struct CopyOnly { CopyOnly() = default; CopyOnly(const CopyOnly&) = default; CopyOnly(CopyOnly&&) = delete; };
struct FallsBack { Probe p; CopyOnly c; };
template <class T> constexpr int moved() { T a; T b(static_cast<T&&>(a)); return b.p.how; }
static_assert(moved<Plain>() == 2 && moved<WithDestructor>() == 1 && moved<FallsBack>() == 1);
static_assert(!__is_constructible(MoveOnly, const MoveOnly&) && !__is_assignable(MoveOnly&, MoveOnly));
static_assert(__is_nothrow_constructible(Plain, Plain) && !__is_nothrow_constructible(Plain, Plain&));
struct Constant { const int n; }; struct Refers { int& r; }; struct Temporary { int&& r; };
static_assert(!__is_constructible(Constant) && !__is_assignable(Constant&, Constant) && !__is_assignable(Refers&, Refers));
static_assert(__is_constructible(Refers, Refers&) && !__is_constructible(Temporary, Temporary&));
struct Grabs { Grabs(Grabs&); }; struct HoldsGrabs { Grabs g; };
static_assert(__is_constructible(HoldsGrabs, HoldsGrabs&) && !__is_constructible(HoldsGrabs, const HoldsGrabs&));
union Variant { Probe p; int n; };
static_assert(!__is_constructible(Variant, Variant&) && !__is_constructible(Variant));
#ifndef FIXED
MoveOnly first, second = first; // error: ill-formed
#endif
// variant ill-formed: struct ByValue { ByValue(ByValue); };
// variant ill-formed: struct Odd { Odd(int) = default; };
// variant ill-formed: struct Arguments { ~Arguments(int); };
// variant ill-formed: struct Returns { int operator=(const Returns&) = default; };
// variant ill-formed: struct Undeclared {}; Undeclared::Undeclared() {}
