// Each form of value and of declaration that is baked. The program prints them all, and must print the same when built directly.
extern "C" int printf(const char*, ...);

static constexpr int slow(int n) {
    for (int i = 0; i < 21000; ++i) n ^= 1;
    return n;
}

template <class T> void show(const T& value) {
    for (unsigned long i = 0; i < sizeof value; ++i) printf("%02x", reinterpret_cast<const unsigned char*>(&value)[i]);
    printf(" %s\n", __PRETTY_FUNCTION__);
}

enum class Colour : unsigned char { red, green };
enum { first, second };
struct Point { int x, y; };
struct Defaulted { int n = 5; };
struct Derived : Point { Defaulted rest[3]; };
struct Bits { int low : 3; int : 5; unsigned high : 24; };
union Either { int whole; float real; };
struct Tagged { int tag; union { int number; char letters[4]; }; };
struct Text { char letters[100]; };
template <class T, int N> struct Box { T items[N]; };
template <class T> Box(T) -> Box<T, 1>;
namespace { struct Hidden { short n; }; }
constexpr char member = 1;
class Owner {
    struct Private { long n; };
    enum class Secret { one = 1 };
public:
    static constexpr Private make() { return {slow(9)}; }
    struct Exposed { Secret secret; };
    static constexpr Exposed expose() { return {Secret(slow(1))}; }
    static constexpr int member = slow(12);
    static constexpr Private private_member = {slow(13)};
};

constexpr int equals = slow(-2147483647 - 1), parentheses(slow(2)), braces{slow(3)}, both = {slow(4)};
constexpr long lowest = -9223372036854775807 - slow(1);
constexpr unsigned long highest = 0ul - static_cast<unsigned>(slow(1));
__extension__ constexpr __int128 wide = -(__int128(slow(3)) << 100);
constexpr bool truth = slow(1) == 1;
constexpr auto letter = char(slow(-3));
constexpr auto colour = Colour(slow(1));
constexpr auto unnamed = slow(1) ? second : first;
constexpr auto third = float(slow(1)) / 3;
constexpr double negative_zero = -0.0 * slow(1);
constexpr const char* null = slow(0) ? "text" : nullptr;
const int merely_const = slow(6);
int changeable = slow(7);

constexpr Point point{slow(1), 2};
constexpr Derived derived = {{slow(1), 2}, {{0}, {0}, {0}}};
constexpr Bits bits = {slow(1) ? -2 : 1, 77};
constexpr Either either = [] { Either e{slow(1)}; return e; }();
constexpr Tagged tagged = {slow(1), {2}};
constexpr int deduced_bound[] = {slow(1), 0, 0};
constexpr short grid[3][2] = {{short(slow(1))}, {}, {0, 4}};
constexpr Box deduced_class{slow(8)};
constexpr auto hidden = [] { return Box<Hidden, 2>{{{short(slow(3))}}}; }();
constexpr auto private_type = Owner::make();
constexpr auto private_enumeration = Owner::expose();
constexpr auto text = [] {
    Text made{};
    for (int i = slow(0); i < 90; ++i) made.letters[i] = char(i * 37);
    return made;
}();
constexpr int outer = [] {
    constexpr int inner = slow(20);
    return slow(inner + 1);
}();
constexpr int lambda_inside = 1 + [](int n) { return slow(n); }(2);
constexpr int counted = slow(__COUNTER__) +
#ifdef ABSENT
    1
#else
    2
#endif
    ;

static_assert(slow(3) == 3);
static_assert([] { return slow(3) == 3; }(), "with a lambda");
template <int N> struct Checked { static_assert(slow(N) == N); };

int main() {
    struct Local { int n; };
    constexpr int used_only_here = 4;
    constexpr Local local{slow(used_only_here)};
    static constexpr auto local_copy = Local{slow(5)};
    show(equals), show(parentheses), show(braces), show(both), show(lowest), show(highest), show(wide), show(truth);
    show(letter), show(colour), show(unnamed), show(third), show(negative_zero), show(null), show(merely_const);
    show(++changeable), show(Owner::member), show(point), show(derived), show(bits.low), show(bits.high), show(either);
    show(tagged), show(deduced_bound), show(grid), show(deduced_class), show(hidden), show(private_type);
    show(private_enumeration), show(Owner::private_member), show(member);
    show(text), show(outer), show(lambda_inside), show(counted), show(__COUNTER__);
    show(sizeof(Checked<1>) + sizeof(Checked<2>)), show(local), show(local_copy);
}
