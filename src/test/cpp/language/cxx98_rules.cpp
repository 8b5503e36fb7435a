// [diff.cpp03] Code that C++11 changed keeps its old meaning.
// flags: -std=c++98
// oracle: g++-16 clang-23

#define CHECK(name, e) typedef char name[(e) ? 1 : -1]
int constexpr, decltype_, nullptr_, noexcept, static_assert, alignas;
int* null = 1 - 1;
int narrowed[] = {1.5};
char* text = "old";
void dynamic() throw(int);
int storage() { auto int n = 0; register int m = 0; bool b = false; ++b; return n + m; }
template <class T> struct Box { enum { size = sizeof(T) }; static const int twice = size * 2; };
template <class T> char (&probe(typename T::type*))[2];
template <class T> char probe(...);
struct Has { typedef int type; };
CHECK(first, Box<Box<int> >::twice == 2 && sizeof(probe<Has>(0)) == 2 && sizeof(probe<int>(0)) == 1);
CHECK(second, int(2.5) == 2);
