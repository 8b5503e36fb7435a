// [meta.reflection.result], [meta.reflection.extract], [meta.define.static] Values go into reflections and come out again.
// flags: -std=c++26
// oracle: g++-16

#include <meta>
#include <ranges>
using namespace std::meta;

struct Point { int x, y; constexpr int sum() const noexcept { return x + y; } };
constexpr Point origin{1, 2};
constexpr const int& ordinate = origin.y;
constexpr int primes[] = {2, 3, 5};
int mutable_value;
constexpr int twice(int n) noexcept { return 2 * n; }
enum Colour { red = 4 };

static_assert(is_value(reflect_constant(1)) && reflect_constant(1) == reflect_constant(3 - 2) && reflect_constant(1) != reflect_constant(1L));
static_assert(is_object(reflect_constant(origin)) && reflect_constant(origin) == constant_of(^^origin));
static_assert(type_of(reflect_constant(origin)) == (^^const Point) && reflect_constant(origin) != object_of(^^origin));
static_assert(object_of(^^ordinate) == reflect_object(origin.y) && object_of(^^origin) == reflect_object(origin));
static_assert(constant_of(^^red) == reflect_constant(red) && constant_of(^^red) != (^^red) && reflect_function(twice) == ^^twice);
static_assert(constant_of(^^primes) == reflect_constant_array(std::vector{2, 3, 5}));
static_assert(extract<double>(reflect_constant(2.5)) == 2.5 && extract<long double>(reflect_constant(0.5L)) == 0.5L);
static_assert(extract<float>(reflect_constant(1.5f)) == 1.5f && extract<signed char>(reflect_constant<signed char>(-3)) == -3);
static_assert(extract<info>(reflect_constant(^^int)) == (^^int) && extract<Point>(^^origin).y == 2);
static_assert(&extract<int&>(^^mutable_value) == &mutable_value && extract<const int*>(reflect_constant(&mutable_value)) == &mutable_value);
static_assert(extract<int Point::*>(^^Point::y) == &Point::y && (origin.*extract<int (Point::*)() const>(^^Point::sum))() == 3);
static_assert(extract<int (*)(int)>(^^twice)(4) == 8 && extract<const int*>(^^primes)[2] == 5);
static_assert(extract<int (*)()>(reflect_constant([] { return 6; }))() == 6);
static_assert([:reflect_constant(origin):].x == 1 && &[:reflect_object(primes[1]):] == primes + 1);

static_assert(std::define_static_string("ab") == std::define_static_string(std::string("ab")));
static_assert(type_of(reflect_constant_string(u"ab")) == ^^const char16_t[3] && std::define_static_string(std::string())[0] == 0);
static_assert(std::define_static_string(std::views::iota('a', 'd'))[2] == 'c');
static_assert(std::define_static_array(std::vector<Point>{{1, 2}, {3, 4}})[1].x == 3 && std::define_static_array(std::vector<int>()).empty());
static_assert(std::define_static_array(std::vector<bool>{false, true})[1] && decltype(std::define_static_array(primes))::extent == 3);
static_assert(std::define_static_object(origin) == &[:reflect_constant(origin):] && *std::define_static_object(7) == 7);
static_assert((*std::define_static_object(primes))[1] == 3);
template <const char* Text> constexpr char initial = Text[0];
static_assert(initial<std::define_static_string("kiln")> == 'k');
static_assert(decltype(std::define_static_array(std::views::single(1)))::extent == 1);
