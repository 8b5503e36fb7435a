// Values that need a constructor or an address. The program must print the same when built directly.
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstdio>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>

static constexpr int slow(int n) {
    for (int i = 0; i < 21000; ++i) n ^= 1;
    return n;
}

enum class Mood : short { calm = -1, cross = 7 };

// Its constructors and its copy would all change a value that passed through them.
class Counter {
    const int count_;
    unsigned low_ : 3;
    Mood mood_;
    union { char letter_; double real_; };
    short history_[200] = {};
public:
    template <class... Any> constexpr Counter(int count, Any&&...) : count_(count + 1), low_(5), mood_(Mood::calm), real_(0.1) { history_[150] = 9; }
    constexpr Counter(const Counter& other) : Counter(other.count_) {}
    void show() const { std::printf("%d %d %d %a %d\n", count_, low_, int(mood_), real_, history_[150]); }
};
constexpr Counter counter(slow(1));

class Implicit {
    int n_ = 3;
public:
    constexpr Implicit& add(int n) { n_ += n; return *this; }
    constexpr int get() const { return n_; }
};
constexpr Implicit implicit = Implicit().add(slow(4));
static_assert(Implicit().get() == 3 && std::is_trivially_copyable_v<Implicit> && std::is_nothrow_default_constructible_v<Implicit>);

template <class T> struct Base { protected: T inner{}; };
template <class T, bool B> struct Layered : private Base<T>, public std::pair<T, std::array<T, (2 > 1) + 1>> {
    constexpr explicit Layered(T n) { this->inner = n; this->second[1] = n + 1; }
    constexpr T get() const { return this->inner; }
};
constexpr Layered<long, true> layered(slow(8));

constexpr std::tuple<int, std::optional<char>, std::pair<bool, float>> tuple{slow(1), 'x', {true, 0.5f}};
constexpr std::variant<int, std::string_view> variant = std::string_view("variant").substr(slow(2));
constexpr std::complex<double> complex(slow(1), -0.0);
constexpr std::bitset<70> bits(slow(5));
constexpr auto duration = std::chrono::milliseconds(slow(9));
constexpr auto words = [] {
    std::array<std::string_view, 300> made{};
    for (int i = slow(0); i < 300; ++i) made[i] = std::string_view("one \"two\"\0?three", 16).substr(i % 16);
    return made;
}();

struct Left { int n; };
struct Right { int n; };
struct Both : Left, Right { int n; int grid[2][3]; };
namespace far { Both both = {{1}, {2}, 3, {{4, 5, 6}, {7, 8, 9}}}; }
int twice(int n) { return 2 * n; }
double twice(double n) { return 2.5 * n; }
template <int N> int times(int n) noexcept { return N * n; }
struct Methods { int n; int get() const { return n; } int get() { return -n; } };
struct Addresses {
    int* hidden;
    Right* base;
    const int* cell;
    const int (*row)[3];
    const int *rowEnd, *pastMember;
    int& reference;
    const void* erased;
    const char16_t* wide;
    int (*overloaded)(int);
    int (*specialisation)(int);
    int Both::*member;
    int (Methods::*method)() const;
};
constexpr Addresses addresses = {&static_cast<Right&>(far::both).n, &far::both, &far::both.grid[slow(1)][0], far::both.grid + 1,
    far::both.grid[0] + 3, &far::both.n + 1, far::both.n, &far::both, u"\u20acf", twice, times<3>, &Right::n, &Methods::get};
__extension__ constexpr __float128 quadruple = __float128(slow(1)) / 3;

int main() {
    class Local {
        int n_;
    public:
        constexpr explicit Local(int n) : n_(n * 2) {}
        int get() const { return n_; }
    };
    constexpr Local local(slow(3));
    static constexpr int cells[] = {1, 2, 3};
    constexpr const int* cell = cells + slow(2);

    counter.show();
    std::printf("%d %ld %ld %d %d\n", implicit.get(), layered.get(), layered.second[1], local.get(), *cell);
    std::printf("%d %c %a\n", std::get<0>(tuple), *std::get<1>(tuple), double(std::get<2>(tuple).second));
    std::printf("%s %a %a %lu %ld\n", std::get<1>(variant).data(), complex.real(), complex.imag(), bits.to_ulong(), long(duration.count()));
    std::printf("%zu %s %d\n", words[299].size(), words[299].data(), int(words[5].data() - words[1].data()));
    const Addresses& a = addresses;
    a.reference += 30;
    std::printf("%d %d %d %d %d %d %d\n", *a.hidden, a.base->n, *a.cell, (*a.row)[2], a.rowEnd[-1], a.pastMember[-1], a.erased == &far::both);
    std::printf("%x %x %d %d %d %d\n", a.wide[0], a.wide[1], a.overloaded(2), a.specialisation(2), far::both.*a.member, (Methods{4}.*a.method)());
    std::printf("%La\n", static_cast<long double>(quadruple * 3 - 1 + quadruple));
}
