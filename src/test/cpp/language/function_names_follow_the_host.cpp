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
