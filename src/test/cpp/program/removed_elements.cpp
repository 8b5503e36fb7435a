// [basic.life] What a container has removed has ended, even if it has no destructor.
// mode: run
// flags: -std=c++17
// oracle: none
#include <cassert>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

struct Point {
  int x, y;
};

int main() {
  std::vector<int> numbers{1, 2, 3, 4};
  int& last = numbers.back();
  auto third = numbers.begin() + 2;
  numbers.pop_back();
#ifndef FIXED
  return last;  // error: dangling
#endif
  // variant dangling: last = 5;
  numbers.resize(2);
  // variant dangling: return *third;
  numbers.push_back(7);
  numbers.resize(4);
  assert(*third == 7 && last == 0);

  std::vector<Point> points{{1, 2}, {3, 4}};
  Point* second = &points[1];
  points.erase(points.begin());
  // variant dangling: return second->y;
  points.clear();
  // variant dangling: points.data()->x = 1;
  points.assign(2, {5, 6});
  assert(second->y == 6);

  std::deque<double> queue{1, 2};
  double& front = queue.front();
  queue.pop_front();
  // variant dangling: return front;

  std::optional<int> maybe = 1;
  int& held = *maybe;
  maybe.reset();
  // variant dangling: return held;
  std::optional<int> copy = maybe;
  copy = 2;
  assert(*copy == 2);

  // A pool may link the storage that it takes back.
  std::vector<Point*> slots(1);
  std::destroy_at(&slots[0]);
  slots[0] = nullptr;
}
