// Whether a weak symbol exists is for the linker to say.
// flags: -std=c++17
// oracle: g++-12 clang-23
[[gnu::weak]] extern int optionalCount;
[[gnu::weak]] void optionalHook();
void hook();
template <class T> constexpr bool exists(T* pointer) { return pointer != nullptr; }

constexpr auto* kept = &optionalHook;
static_assert(exists(&hook));
#ifndef FIXED
static_assert(exists(&optionalCount));  // error: not-constant
#endif
// variant not-constant: static_assert(&optionalHook != nullptr);
// variant not-constant: constexpr bool isSet(void (*function)()) { return function; } static_assert(isSet(kept));
