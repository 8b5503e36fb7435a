// [class.copy.elision] A prvalue initialises its target in place, and a returned local is moved.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Pinned { const Pinned* self = this; constexpr Pinned() {} Pinned(Pinned&&) = delete; };
constexpr Pinned make(bool b) { return b ? Pinned() : (0, Pinned(Pinned())); }
constexpr bool inPlace() { Pinned p = make(false); struct { Pinned m; } h{make(true)}; return p.self == &p && h.m.self == &h.m; }
static_assert(inPlace());
struct Source {};
struct Sink { int how; constexpr Sink(const Source&) : how(1) {} constexpr Sink(Source&&) : how(2) {} };
constexpr Sink local() { Source s; return s; }
constexpr Sink parameter(Source s) { return (s); }
constexpr Sink rvalue(Source&& s) { return s; }
constexpr Sink lvalue(Source& s) { return s; }
constexpr Sink conditional(Source s) { return true ? s : s; }
constexpr Sink captured(Source s) { return [&]() -> Sink { return s; }(); }
Source source;
static_assert(local().how == 2 && parameter({}).how == 2 && rvalue({}).how == 2 && lvalue(source).how == 1);
static_assert(conditional({}).how == 1 && captured({}).how == 1);
#ifndef FIXED
Pinned named() { Pinned p; return p; } // error: ill-formed
#endif
