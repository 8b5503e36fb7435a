// [class.base.init] Bases and members are initialised in declaration order.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Log { int digits = 0; constexpr int add(int n) { return digits = digits * 10 + n; } };
struct First { constexpr First(Log& log) { log.add(1); } };
struct Second { constexpr Second(Log& log) { log.add(2); } };
struct Whole : First, Second {
    Log& log; int a = log.add(3), b = log.add(9);
    constexpr Whole(Log& l, int) : b(l.add(4)), log(l), Second(l), First(l) { log.add(5); }
    constexpr Whole(Log& l) : Whole(l, 0) { log.add(6); }
};
constexpr int order() { Log log; Whole whole(log); return log.digits; }
static_assert(order() == 123456);
#ifndef FIXED
struct Twice { int n; Twice() : n(1), n(2) {} }; // error: ill-formed
#endif
// variant ill-formed: struct Stranger { Stranger() : Log() {} };
// variant ill-formed: struct Both { int n; Both(int); Both() : Both(1), n(2) {} };
// variant ill-formed: struct Forgets { int& r; Forgets() {} };
// variant ill-formed: struct ForgetsConst { const int c; ForgetsConst() {} };
// variant ill-formed: struct NoDefault : First { NoDefault() {} };
// variant ill-formed: struct Inherited : Log { Inherited() : digits(1) {} };
// variant ill-formed: union Two { int a, b; Two() : a(1), b(2) {} };
// variant ill-formed: struct Static { static int s; Static() : s(1) {} };
// variant ill-formed: struct NotOne { int n; void f() : n(1) {} };
