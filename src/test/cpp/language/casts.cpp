// [expr.static.cast] Each named cast makes only its own conversions.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Base { int n = 1; }; struct Other { int o = 2; }; struct Derived : Other, Base {}; struct Shared : virtual Base {};
constexpr Derived derived;
constexpr const Base* base = &derived;
enum class Level : unsigned char { low };
static_assert(static_cast<const Derived*>(base)->o == 2 && static_cast<const Derived*>((Base*)nullptr) == nullptr);
static_assert(int(static_cast<Level>(257)) == 1 && static_cast<double>(Level::low) == 0 && int(Level(2.5)) == 2);
static_assert(const_cast<Base*>(base)->n == 1 && (char)300 == 44 && bool(0.1) && int(-2.9) == -2);
const int ci = 0; int i;
long address = reinterpret_cast<long>(&i);
char& byte = reinterpret_cast<char&>(i);
char* both = (char*)&ci;
#ifndef FIXED
Base* unconst = static_cast<Base*>(base); // error: ill-formed
#endif
