// The standard library's own ways with raw storage, sentinels and unset bits raise no alarm, and its misuse does.
// mode: run
// flags: -std=c++20
// oracle: none
#include <cassert>
#include <functional>
#include <list>
#include <optional>
#include <vector>

int main() {
  std::vector<bool> bits{true, false};
  bits.push_back(true);
  std::list<int> list{1, 2};
  list.reverse();
  std::optional<std::list<int>> maybe = list;
  std::vector<int> numbers{1, 2, 3};
  numbers.reserve(8);
  numbers.insert(numbers.begin(), 0);
  const std::function<int()> next = [count = 0]() mutable { return ++count; };
  assert(next() + next() == 3 && bits[2] && !bits[1] && maybe->front() == 2 && numbers[3] == 3);
  // variant out-of-bounds: return numbers[5];
  // variant dangling: auto first = list.begin(); list.pop_front(); return *first;
  // variant uninitialized-read: maybe.reset(); return maybe->front();
}
