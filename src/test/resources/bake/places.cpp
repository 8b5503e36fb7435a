// Heavy evaluations in templates, template arguments and immediate calls. The program must print the same when built directly.
extern "C" int printf(const char*, ...);

constexpr int slow(int n) {
    for (int i = 0; i < 21000; ++i) n ^= 1;
    return n;
}
constexpr int sometimes(int n) { return n > 5 ? slow(n) : n; }

struct Pair { int first; long second; };
template <int N> constexpr int variable = sometimes(N);
template <class... Types> constexpr Pair sizes{slow(sizeof...(Types)), (0 + ... + sizeof(Types))};
template <auto... Values> constexpr auto sum = slow((0 + ... + Values));
template <class T> struct Holder {
    static constexpr Pair member = {slow(sizeof(T)), 1};
    static const int outside;
    enum { enumerator = slow(sizeof(T) + 1) };
    char bound[slow(sizeof(T) + 2)];
    template <int N> static int inner() { constexpr int n = slow(N + sizeof(T)); return n; }
    static int later();
};
template <class T> struct Deduced { static constexpr auto member = [] { return Pair{slow(alignof(T)), 2}; }(); };
template <class U> const int Holder<U>::outside = slow(sizeof(U) + 3);
template <class U> int Holder<U>::later() { constexpr int n = slow(sizeof(U) + 4); return n; }

template <int N> struct Number { static constexpr int value = N; };
template <int N> int branch() {
    if constexpr (slow(N) % 2 == 0) return Number<slow(N + 10)>::value;
    else return -1;
}
template <template <class> class Outer> int applied() { static constexpr long n = slow(sizeof(Outer<char>)); return n; }

namespace app {
namespace { struct Late { char bytes[24]; }; }
enum class Kind { one = 1 };
int use() { return Holder<Late>::member.first + Holder<Late>::inner<1>() + sizes<Late, int>.second; }
}

enum Fixed : long { fixed = slow(4) };
struct Narrow { unsigned bits : slow(3); };
char buffer[slow(6)];

#if __cplusplus >= 202002L
template <unsigned long N> struct Text {
    char letters[N];
    constexpr Text(const char (&from)[N]) { for (unsigned long i = 0; i < N; ++i) letters[i] = from[i]; }
};
template <Text T> constexpr int initial = slow(T.letters[0]);
template <Pair P> long second() { return P.second; }
consteval Pair immediate(int n) { return {slow(n), n}; }
class Key {
    int n_;
public:
    consteval Key(const char* text) : n_(slow(text[1])) {}
    int get() const { return n_; }
};
int open(Key key) { return key.get(); }
template <int N> int call(int n) { return n-immediate(N).first; }
void newer(int n) {
    printf("%d %d %ld\n", initial<"abc">, initial<"z">, second<Pair{1, slow(2)}>());
    printf("%d %d %d %d %d\n", n + immediate(3).first, open("x" "y"), Key("ab").get(), call<1>(n), call<2>(n));
}
#else
void newer(int) {}
#endif

int main(int count, char**) {
    printf("%d %d %d %ld %d\n", variable<1>, variable<9>, sizes<>.first, sizes<char, long>.second, sum<1, 'a', 2u>);
    printf("%d %d %d %d\n", Holder<char>::member.first, Deduced<const long*>::member.first, Holder<int>::outside, int(Holder<int>::enumerator));
    printf("%zu %d %d %d\n", sizeof(Holder<short>), Holder<int>::inner<2>(), Holder<int>::later(), Holder<app::Kind>::later());
    printf("%d %d %d %d\n", branch<2>(), branch<3>(), applied<Holder>(), app::use());
    printf("%ld %zu %zu %d\n", long(fixed), sizeof(Narrow), sizeof buffer, Number<slow(7)>::value);
    newer(count);
}
