// [dcl.type.cv] Casting volatile away is of use only if the object is not defined as volatile.
// flags: -std=c++20
constexpr int run() {
#ifdef FIXED
  int flag = 1;
#else
  volatile int flag = 1;
#endif
  volatile int* pointer = &flag;
  return *const_cast<int*>(pointer);  // error: not-constant
}
static_assert(run() == 1);
