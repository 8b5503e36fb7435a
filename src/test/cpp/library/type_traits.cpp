// [meta] The library's traits agree with the language.
// flags: -std=c++20
// oracle: g++-16

#include <concepts>
#include <type_traits>
using namespace std;
struct Base { int a; }; struct Derived : Base {}; struct Same { int b; }; enum class Small : char {};
static_assert(is_same_v<common_type_t<char, short, float>, float> && is_same_v<common_reference_t<Derived&, const Base&>, const Base&>);
static_assert(is_same_v<common_reference_t<int&&, int&>, const int&> && is_same_v<decay_t<int(int)>, int (*)(int)>);
static_assert(is_same_v<make_unsigned_t<const Small>, const unsigned char> && is_same_v<make_signed_t<char32_t>, int>);
static_assert(extent_v<int[2][3], 1> == 3 && is_function_v<int() const&> && is_member_function_pointer_v<void (Base::*)() noexcept>);
static_assert(is_nothrow_swappable_v<Base[2]> && !is_swappable_v<const int> && is_nothrow_convertible_v<Derived*, Base*> && !is_destructible_v<int[]>);
static_assert(semiregular<Base> && !regular<Base> && totally_ordered_with<int, double> && derived_from<Derived, Base> && !movable<int&>);
static_assert(is_layout_compatible_v<Base, Same> && is_pointer_interconvertible_base_of_v<Base, Derived>);
static_assert(is_corresponding_member(&Base::a, &Same::b) && is_pointer_interconvertible_with_class(&Base::a));
