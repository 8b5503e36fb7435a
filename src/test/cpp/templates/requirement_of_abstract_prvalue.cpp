// [basic.lval] A call that would give a prvalue of abstract type meets no requirement. Clang lets it pass.
// flags: -std=c++20
// oracle: g++-12 g++-16

struct Shape { virtual int sides() = 0; };
template <class T> T make();
template <class T> concept Made = requires { make<T>(); };
static_assert(!Made<Shape> && Made<Shape&>);
