// [dcl.fct.def.general] __func__ and the pretty name describe the enclosing function.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr bool same(const char* a, const char* b) { while (*a && *a == *b) ++a, ++b; return *a == *b; }
namespace space { struct Box; enum class Mode { on }; template <class T, int N = 2> struct Array {}; }
template <class T> constexpr const char* type() { return __PRETTY_FUNCTION__; }
template <auto V> constexpr const char* value() { return __PRETTY_FUNCTION__; }
struct Named { constexpr const char* operator()() const { return __func__; } };
static_assert(same(Named()(), "operator()"));
#ifndef __clang__
#define TYPE(text, ...) static_assert(same(type<__VA_ARGS__>(), "constexpr const char* type() [with T = " text "]"))
#define VALUE(text, ...) static_assert(same(value<__VA_ARGS__>(), "constexpr const char* value() [with auto V = " text "]"))
TYPE("long unsigned int", unsigned long);
TYPE("const space::Box* const&", const space::Box* const&);
TYPE("int (*)(char, ...)", int (*)(char, ...));
TYPE("int [2][3]", int[2][3]);
TYPE("int (&)[2]", int (&)[2]);
TYPE("void (space::Box::*)() const &", void (space::Box::*)() const&);
TYPE("int space::Box::*", int space::Box::*);
TYPE("space::Array<space::Array<short int, 1>, 3>", space::Array<space::Array<short, 1>, 3>);
TYPE("space::Array<int>", space::Array<int>);
TYPE("std::nullptr_t", decltype(nullptr));
TYPE("void() noexcept", void() noexcept);
VALUE("space::Mode::on", space::Mode::on);
VALUE("(space::Mode)3", space::Mode(3));
VALUE("'a'", 'a');
VALUE("true", true);
VALUE("-1", -1L);
#endif
