// [dcl.type.cv] A const object is never written, wherever it lies, and a volatile one is accessed only as such.
// mode: run
// flags: -std=c++17
// oracle: none
#include <cassert>
#include <map>
#include <string>
#include <vector>

struct Entry {
  const int key;
  int value;
};

struct Named {
  const std::string name = "first";
};

struct Device {
  volatile int status;
  int plain;
};

template <class T>
T& forget(const T& object) { return const_cast<T&>(object); }

volatile int ticks;

int main() {
  std::vector<Entry> entries{{1, 2}};
  int& key = const_cast<int&>(entries[0].key);
#ifndef FIXED
  key = 3;  // error: const-modification
#endif
  entries[0].value = key;
  entries.clear();
  entries.push_back({4, 5});
  // variant const-modification: __builtin_memset((void*)&entries[0].key, 0, 4);
  // variant const-modification: *(unsigned*)&entries[0].key = 0;

  std::map<std::string, int> ages{{"ann", 1}};
  std::string& name = const_cast<std::string&>(ages.begin()->first);
  // variant const-modification: name += "e";
  assert(name == "ann");

  Named named;
  assert(forget(named.name).size() == 5);
  // variant const-modification: forget(named.name).clear();

  const int* table = new const int[3]{1, 2, 3};
  // variant const-modification: const_cast<int*>(table)[2] = 0;
  delete[] table;

  int* exposed = const_cast<int*>(&ticks);
  // variant strict-aliasing: return *exposed;
  *static_cast<volatile int*>(exposed) = 2;
  // variant strict-aliasing: *exposed = 1;
  assert(++ticks == 3);

  Device device{1, 2};
  // variant strict-aliasing: const_cast<int&>(device.status) = 0;
  assert(&const_cast<int&>(device.status) != &device.plain);
  volatile int& viewed = device.plain;
  const_cast<int&>(viewed) = device.status;
}
