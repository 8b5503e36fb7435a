// [class.mem.general] Classes are laid out as the Itanium ABI says.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Empty {}; struct AlsoEmpty : Empty {};
struct Pod { int i; char c; }; struct NonPod { NonPod(); int i; char c; };
struct AfterPod : Pod { char d; }; struct AfterNonPod : NonPod { char d; };
static_assert(sizeof(AfterPod) == 12 && sizeof(AfterNonPod) == 8);
struct Clash : Empty { Empty e; int i; }; struct Two : Empty, AlsoEmpty {};
static_assert(sizeof(Clash) == 8 && sizeof(Two) == 2);
struct Overlaps { [[no_unique_address]] Empty a; int i; };
struct Distinct { [[no_unique_address]] Empty a, b; };
struct Tail { [[no_unique_address]] NonPod p; char d; };
static_assert(sizeof(Overlaps) == 4 && sizeof(Distinct) == 2 && sizeof(Tail) == 8);
struct Dynamic { virtual void f(); }; struct Primary : Pod, Dynamic { char d; };
struct Left : virtual Dynamic {}; struct Right : virtual Dynamic { int r; }; struct Diamond : Left, Right {};
struct Virtual : virtual Pod { char c; };
static_assert(sizeof(Primary) == 24 && sizeof(Left) == 8 && sizeof(Diamond) == 24 && sizeof(Virtual) == 24);
struct alignas(32) Wide { char c; }; struct Member { char c; alignas(long) alignas(2) char d; };
static_assert(sizeof(Wide) == 32 && __builtin_offsetof(Member, d) == 8 && alignof(long double) == 16);
static_assert(sizeof(int Pod::*) == 8 && sizeof(void (Pod::*)()) == 16 && alignof(Wide[2]) == 32 && sizeof(Wide&) == 32);
#ifndef FIXED
struct alignas(3) Odd {}; // error: ill-formed
#endif
