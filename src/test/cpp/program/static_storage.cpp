// [basic.start] Constants come first, then the other variables in order; destruction and atexit run in reverse.
// mode: run
// flags: -std=c++20
// stdout: +first +bound +last main +local +thread -thread atexit -local -last -bound -first
// oracle: g++-12
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

struct Noisy {
  const char* name;
  explicit Noisy(const char* name) : name(name) { std::printf(*name == 'f' ? "+%s" : " +%s", name); }
  ~Noisy() { std::printf(*name == 'f' ? " -%s\n" : " -%s", name); }
};
struct Packed {
  unsigned flag : 1, more : 2;
  int values[2];
};

extern int constant;
int early = constant + std::printf("");
constexpr int mode() { return std::is_constant_evaluated() ? 1 : 2; }
int constant = mode();
constexpr Packed packed{1, 2, {3, 4}};
constexpr const int* inside = &packed.values[1];
Noisy first("first");
const Noisy& bound = Noisy("bound");
Noisy last("last");

Noisy& local() {
  static Noisy object("local");
  return object;
}

// What a destroyed object still points to is no leak.
struct Keeper {
  int* kept = new int;
  ~Keeper() {}
} keeper;
struct Dynamic {
  virtual void act() {}
};
// variant dangling: struct Late { ~Late(); } late; Keeper gone; Late::~Late() { *gone.kept = 0; }

int main() {
  std::printf(" main");
  assert(early == 1 && mode() == 2 && *inside == 4 && packed.more == 2);
  assert(&local() == &local());
  std::atexit([] { std::printf(" atexit"); });
  thread_local Noisy thread("thread");
  // variant dangling: Keeper twice; twice.~Keeper();
  // variant bad-cast: Dynamic wiped, *pointer = &wiped; __builtin_memset((void*)pointer, 0, sizeof wiped); pointer->act();
  // variant const-modification: const_cast<int&>(*inside) = 0;
}
