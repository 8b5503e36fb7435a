// [expr.delete] A virtual destructor calls its own class's deallocation function, unless the global one is asked for.
// mode: run
// flags: -std=c++20
// oracle: g++-12 clang-23
// stdout: own 1, destroyed 3
#include <cstdio>

int own, destroyed;
struct Padding { virtual ~Padding() {} long unused; };
struct Base { virtual ~Base() { ++destroyed; } };
struct Pooled : Padding, Base {
  static void operator delete(void* storage) { ++own, ::operator delete(storage); }
};

int main() {
  delete static_cast<Base*>(new Pooled);
  ::delete static_cast<Base*>(new Pooled);
  ::delete new Pooled;
  std::printf("own %d, destroyed %d\n", own, destroyed);
}
