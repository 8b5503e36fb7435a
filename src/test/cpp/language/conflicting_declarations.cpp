// [basic.scope.scope], [basic.link] What may share a name, and what a redeclaration must repeat.
// flags: -std=c++20 -pedantic-errors
// oracle: g++-12 clang-23
struct status;
int status(struct status*);
namespace outer { inline namespace first { int version; } void version(); }
namespace other { int count; int size(); }
struct Pair { int first, second; };
void quiet() noexcept;
void quiet() noexcept(true);
void defaulted(int = 1);
auto one = 1, *none = &one;
int operator""_text(const char*, decltype(sizeof 0));
#ifndef FIXED
void one();  // error: ill-formed
#endif
// variant ill-formed: typedef int Name; struct Name {};
// variant ill-formed: namespace one {}
// variant ill-formed: int count; using other::count;
// variant ill-formed: using other::size; int size();
// variant ill-formed: struct Self { static int Self; };
// variant ill-formed: void quiet();
// variant ill-formed: void defaulted(int = 1);
// variant ill-formed: void quiet() noexcept = delete;
// variant ill-formed: void relative(int first, int second = first);
// variant ill-formed: struct Base { virtual void run(); }; struct Derived : Base { static void run(); };
// variant ill-formed: static void take(decltype([] {})*) {} static void take(decltype([] {})*) {} void give() { take(nullptr); }
// variant ill-formed: void narrows() noexcept(2);
// variant ill-formed: void varies() noexcept(one);
// variant ill-formed: auto whole = 1, fraction = 0.5;
// variant ill-formed: int operator""_whole(int);
// variant ill-formed: void bind() { auto [same, same] = Pair{}; }
// variant ill-formed: struct More : Pair { int third; }; void bind() { auto [third] = More{}; }
// variant ill-formed: void capture(int x) { [x, x] {}; }
// variant ill-formed: bool operator==(const Pair&, const Pair&) = default;
// variant ill-formed: struct Loop { Loop() : Loop() {} };
// variant ill-formed: struct Base { virtual Base* self(); }; struct Derived : Base { const Base* self(); };
