// [class.inhctor.init] The most derived class passes the arguments to the virtual base.
// mode: run
// flags: -std=c++17
// oracle: g++-12 clang-23
struct Root { int value; Root(int given) : value(given) {} };
struct Middle : virtual Root { using Root::Root; };
struct Leaf : virtual Middle { using Middle::Middle; };
int main() { return Leaf(4).value - 4; }
