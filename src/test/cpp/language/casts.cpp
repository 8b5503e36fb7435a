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
// variant ill-formed: char* away = reinterpret_cast<char*>(&ci);
// variant ill-formed: long* other = static_cast<long*>(&i);
// variant ill-formed: int truncated = reinterpret_cast<int>(&i);
// variant ill-formed: Shared* down(Base* b) { return static_cast<Shared*>(b); }
// variant ill-formed: Derived* dynamic(Base* b) { return dynamic_cast<Derived*>(b); }
// variant ill-formed: long* changed = const_cast<long*>(&ci);
// variant ill-formed: int value = const_cast<int>(ci);
// variant ill-formed: int& prvalue = const_cast<int&>(1);
// variant ill-formed: const int** deep = static_cast<const int**>((int**)0);
// variant ill-formed: float real = reinterpret_cast<float>(i);
// variant ill-formed: int scoped = Level::low;
// variant ill-formed: int* implicit = (void*)&i;
// variant ill-formed: bool fromNull = nullptr;
// variant ill-formed: int* folded = 1 - 1;
// variant not-constant: constexpr long folded = (long)&i;
