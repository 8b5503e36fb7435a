// [expr.const] A mutable member is readable only in an object that the evaluation created.
// flags: -std=c++17
struct Cache { int key; mutable int hits; };
constexpr int local() { const Cache cache{1, 2}; return ++cache.hits; }
static_assert(local() == 3);
constexpr Cache shared{1, 2};
#ifdef FIXED
constexpr int seen = shared.key;
#else
constexpr int seen = shared.hits;  // error: not-constant
#endif
