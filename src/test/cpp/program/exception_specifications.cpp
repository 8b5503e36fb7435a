// C++14 [except.spec] An exception that a specification does not list never reaches a handler.
// mode: run
// flags: -std=c++14
// oracle: g++-12
struct Base {};
struct Derived : Base {};

template <class Thrown, class... Allowed>
void raise() throw(Allowed...) {
  throw Thrown();  // error: uncaught-exception
}

void handlesItsOwn() throw(int) {
  try {
    throw 1.5;
  } catch (double) {
  }
}

template <class Function>
int throws(Function function) try {
  function();
  return 0;
} catch (...) {
  return 1;
}

int main() {
#ifndef FIXED
  throws(raise<double, int, Base&>);
#endif
  return throws(raise<Derived, int, Base&>) + throws(handlesItsOwn) + throws([] { throw 'c'; }) - 2;
}
