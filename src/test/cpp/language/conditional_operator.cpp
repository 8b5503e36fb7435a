// [expr.cond] The two arms agree on a type and a value category.
// flags: -std=c++20
// oracle: clang-23

int i; const int ci = 0; long l; bool c;
struct Base {} base; struct Derived : Base {} derived; const Derived constant;
#define TYPE(e, ...) static_assert(__is_same(decltype(e), __VA_ARGS__))
TYPE(c ? i : i, int&);
TYPE(c ? i : ci, const int&);
TYPE(c ? i : l, long);
TYPE(c ? i : 1, int);
TYPE(c ? 'a' : 'b', char);
TYPE(c ? 'a' : short(1), int);
TYPE(c ? i : throw 0, int&);
TYPE(c ? base : derived, Base&);
TYPE(c ? Base() : derived, Base);
TYPE(c ? constant : Derived(), const Derived);
TYPE(c ? (int&&)i : (int&&)i, int&&);
TYPE(c ? &i : (const void*)0, const void*);
TYPE(c ? &base : &constant, const Base*);
TYPE(c ? nullptr : 0, decltype(nullptr));
TYPE(c ? "ab" : "cd", const char (&)[3]);
TYPE(c ? "ab" : "c", const char*);
TYPE(c ? (int**)0 : (const int**)0, const int* const*);
TYPE(c ? (int Base::*)0 : (int Derived::*)0, int Derived::*);
#ifndef FIXED
auto unrelated = c ? &i : &l; // error: ill-formed
#endif
// variant ill-formed: auto half = c ? i : (void)0;
// variant ill-formed: struct One { One(int); operator int(); }; auto both = c ? One(1) : 1;
