// [class.protected] A protected member is reached only through the derived class.
// flags: -std=c++20
// oracle: g++-16 clang-23

class Base { protected: int value; static int count; Base() = default; void f(); };
struct Sibling : Base {};
struct Derived : Base {
    int own(Derived& other) { return other.value + Base::count + Sibling::count; }
    static constexpr int Base::*pointer = &Derived::value;
    friend int peek(Derived& d) { return d.value; }
#ifndef FIXED
    int base(Base& other) { return other.value; } // error: ill-formed
#endif
    // variant ill-formed: int sibling(Sibling& other) { return other.value; }
    // variant ill-formed: void address() { (void)&Base::value; }
    // variant ill-formed: void make() { Base b; }
    // variant ill-formed: void call(Base* b) { b->f(); }
};
