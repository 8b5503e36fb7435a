// [class.cdtor] While a base is built or destroyed, it is the dynamic type.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Base {
    int& log;
    constexpr Base(int& l) : log(l) { note(); }
    constexpr virtual ~Base() { note(); }
    constexpr virtual int id() const { return 1; }
    constexpr void note() { log = log * 10 + id(); }
};
struct Member { constexpr Member(Base& b) { b.note(); } };
struct Derived : Base { Member m; constexpr Derived(int& l) : Base(l), m(*this) {} constexpr ~Derived() { note(); } constexpr int id() const override { return 2; } };
constexpr int order() { int log = 0; { Derived d(log); int (Base::*p)() const = &Base::id; log = log * 10 + (d.*p)(); } return log; }
static_assert(order() == 12221);
#ifndef FIXED
struct Pure { constexpr Pure() { call(); } constexpr void call() { f(); } virtual void f() = 0; }; struct Done : Pure { constexpr void f() override {} }; constexpr Done done; // error: unreachable
#endif
