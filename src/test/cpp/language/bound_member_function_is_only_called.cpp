// [expr.mptr.oper] A bound pointer to member function can only be called.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Widget {};
template <class P> concept Reads = requires(Widget w, P p) { w.*p; };
static_assert(Reads<int Widget::*> && !Reads<void (Widget::*)()>);
