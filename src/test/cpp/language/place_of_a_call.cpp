// [support.srcloc] A call is where the host says it is: for GCC, at the opening bracket of a function and the closing one of a constructor.
// flags: -std=c++20
// oracle: g++-12 g++-16
#include <source_location>
using Place = std::source_location;
template <class = void> constexpr Place call(Place place = Place::current()) { return place; }
struct Built { Place place; constexpr Built(int, Place place = Place::current()) : place(place) {} };

#ifndef __clang__
static_assert(call  ().column() == 21 && call<Place>().column() == 53);
static_assert(Built( 1 ).place.column() == 24);
constexpr Built tall{
    1
};
static_assert(tall.place.line() == __LINE__ - 1);
#endif
