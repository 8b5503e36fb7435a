// Priorities order the start of a program, and its handlers hear of exhausted memory and of uncaught exceptions.
// mode: run
// flags: -std=c++17
// stdout: early function late plain copied exhausted terminated 7
// oracle: g++-12
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

struct Says {
  explicit Says(const char* text) { std::printf("%s ", text); }
  int number = 1;
};
Says plain("plain");
[[gnu::init_priority(400)]] Says late("late");
[[gnu::constructor(300)]] static void function() { std::printf("function "); }
Says early __attribute__((init_priority(200)))("early");

// Each structured binding declaration has an object of its own, which is initialised in its turn.
int counts[1];
int before = ++counts[0];
auto [count] = counts;
int after = ++counts[0];
auto [number] = Says("copied");

void fail() { throw 7; }
void promise() noexcept { fail(); }

int main() {
  assert(count == 1 && &count != &number);
  std::set_new_handler([] {
    std::printf("exhausted ");
    std::set_new_handler(nullptr);
  });
  int refusals = 0;
  try {
    delete[] new char[static_cast<std::size_t>(after) << 50];
  } catch (const std::bad_alloc&) {
    refusals++;
  }
  try {
    delete[] new int[after]{1, 2, 3};
  } catch (const std::bad_array_new_length&) {
    refusals++;
  }
  assert(refusals == 2);
  void (*forgetful)() = promise;
  std::set_terminate([] {
    try {
      throw;
    } catch (int thrown) {
      std::printf("terminated %d\n", thrown);
    }
    std::exit(0);
  });
  try {
    forgetful();
  } catch (...) {
  }
  return 1;
}
