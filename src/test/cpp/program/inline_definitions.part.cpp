template <class T>
T twice(T value) {
  return value + value;
}

struct Counter {
  int count;
  Counter() : count(1) {}
};

inline int limit() { return 20; }

int other() { return twice(limit()) + Counter().count; }
