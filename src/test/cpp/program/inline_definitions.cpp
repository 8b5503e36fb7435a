// [basic.def.odr] Every unit must define an inline function with the same tokens.
// mode: run
// with: inline_definitions.part.cpp
// oracle: none
template <class T>
T twice(T value) { return value + value; }

struct Counter {
  int count;
  Counter() : count(1) {}
};

#ifdef FIXED
inline int limit() { return 20; }
#else
inline int limit() { return 10; }  // error: ill-formed
#endif

int other();

int main() { return twice(limit()) + Counter().count - other(); }
