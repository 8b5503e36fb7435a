// [meta.reflection.queries] What kind of function a reflection is, and how it was declared.
// flags: -std=c++26
// oracle: none

#include <meta>
using namespace std::meta;

struct Base { virtual void pure() = 0; virtual void open(); virtual ~Base(); };
struct Widget final : Base {
    explicit Widget(int = 0);
    Widget(const Widget&) = delete;
    Widget(Widget&&) noexcept = default;
    template <class T> Widget(T, T);
    Widget& operator=(int);
    void pure() override;
    void open() final;
    void read() const&;
    void take() volatile&& noexcept;
    static int count(int, ...);
    void self(this Widget&, int = 1);
    template <class T> operator T*();
};
consteval info only(info type, bool (*test)(info)) {
    info found;
    for (info member : members_of(type, access_context::unchecked()))
        if (test(member)) { if (found != info()) return ^^void; found = member; }
    return found;
}

static_assert(is_pure_virtual(^^Base::pure) && !is_pure_virtual(^^Widget::pure) && is_virtual(^^Widget::pure));
static_assert(is_override(^^Widget::open) && !is_override(^^Base::open) && is_final(^^Widget::open) && is_final(^^Widget));
static_assert(is_explicit(only(^^Widget, is_default_constructor)) && is_user_provided(only(^^Widget, is_default_constructor)));
static_assert(is_deleted(only(^^Widget, is_copy_constructor)) && is_user_declared(only(^^Widget, is_copy_constructor)));
static_assert(is_defaulted(only(^^Widget, is_move_constructor)) && is_noexcept(only(^^Widget, is_move_constructor)));
static_assert(!is_user_declared(only(^^Widget, is_copy_assignment)) && only(^^Widget, is_move_assignment) == info());
static_assert(only(^^Widget, is_assignment) == (^^void) && is_virtual(only(^^Widget, is_destructor)));
static_assert(is_special_member_function(^^Widget::~Widget) && !is_special_member_function(^^Widget::read));
// [meta.reflection.member.queries] Each member is listed once, though GCC 16 lists this constructor template three times.
static_assert(is_template(only(^^Widget, is_constructor_template)) && is_function_template(only(^^Widget, is_conversion_function_template)));
static_assert(is_const(^^Widget::read) && is_lvalue_reference_qualified(^^Widget::read) && !is_noexcept(^^Widget::read));
static_assert(is_volatile(^^Widget::take) && is_rvalue_reference_qualified(^^Widget::take) && is_noexcept(^^Widget::take));
static_assert(is_static_member(^^Widget::count) && is_vararg_function(^^Widget::count) && return_type_of(^^Widget::count) == ^^int);
static_assert(is_explicit_object_parameter(parameters_of(^^Widget::self)[0]) && has_default_argument(parameters_of(^^Widget::self)[1]));
static_assert(type_of(^^Widget::take) == ^^void() volatile&& noexcept);
static_assert(parameters_of(^^int(const char, long[2])) == std::vector{^^char, ^^long*});

constexpr int second(int, const int chosen) {
    constexpr info parameter = parameters_of(^^second)[1];
    static_assert(is_function_parameter(parameter) && parameter != (^^chosen) && variable_of(parameter) == ^^chosen);
    static_assert(type_of(parameter) == (^^int) && type_of(^^chosen) == (^^const int) && parent_of(parameter) == ^^second);
    return [:variable_of(parameter):];
}
static_assert(second(1, 2) == 2);
