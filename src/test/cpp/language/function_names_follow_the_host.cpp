// __PRETTY_FUNCTION__ keeps typedef and parameter names, and leaves out default template arguments.
// flags: -std=c++20
// oracle: g++-12 g++-16
#include <map>
#include <string_view>
#include <vector>

template <class T> constexpr std::string_view name() { return __PRETTY_FUNCTION__; }
static_assert(name<std::map<int, std::vector<char>>>() ==
              "constexpr std::string_view name() [with T = std::map<int, std::vector<char> >; "
              "std::string_view = std::basic_string_view<char>]");

template <class T, int Size = 2> struct Box {
    template <class U> static constexpr const char* put(const T&, U*, std::size_t) { return __PRETTY_FUNCTION__; }
};
static_assert(std::string_view(Box<int>::put(1, "", 1)) ==
              "static constexpr const char* Box<T, Size>::put(const T&, U*, std::size_t) "
              "[with U = const char; T = int; int Size = 2; std::size_t = long unsigned int]");

// Libraries find the names of members and enumerators in template arguments.
template <auto Value> constexpr std::string_view argument() {
    std::string_view text = __PRETTY_FUNCTION__;
    text.remove_prefix(text.find('=') + 2);
    return text.substr(0, text.find(';'));
}
struct Inner { int first, rest[3]; };
struct Outer { double ratio; char code[4]; Inner inner; };
template <class T> extern const T unreal;
static_assert(argument<&unreal<Outer>.inner.rest[1]>() == "(& unreal<Outer>.Outer::inner.Inner::rest[1])");
static_assert(argument<Outer{0.1, "a\n", {1, {2}}}>() == "Outer{1.0000000000000001e-1, \"a\\012\", Inner{1, int [3]{2}}}");
static_assert(argument<Inner{}>() == "Inner()");

enum class Suit { clubs };
template <class E, E Value> constexpr const auto* named() { return __PRETTY_FUNCTION__; }
static_assert(std::string_view(named<Suit, Suit::clubs>()) == "constexpr const auto* named() [with E = Suit; E Value = Suit::clubs]");

namespace { enum class Flag { raised = 1 }; }
static_assert(argument<Flag::raised>() == "<unnamed>::Flag::raised" && argument<Flag{}>() == "(<unnamed>::Flag)0");
