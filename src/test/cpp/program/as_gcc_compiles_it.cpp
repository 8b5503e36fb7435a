// Corners of layout, binding and naming in which a program can tell what its compiler chose.
// mode: run
// flags: -std=c++20
// oracle: g++-12
#include <cassert>
#include <cstddef>
#include <cstring>
#include <typeinfo>

int visits;
struct Tool {
  Tool& visited() { return ++visits, *this; }
  static void use() {}
};

struct __attribute__((packed)) Packed {
  char tag;
  int value, values[2];
};
bool isCopy(const int& bound, const void* member) { return bound == 2 && &bound != member; }

// Other vendors' attributes, and GNU's without their namespace, mean nothing.
struct Empty {};
struct [[packed]] Loose {
  [[msvc::no_unique_address]] Empty empty;
  int value;
  struct {
    int inner;
  } nested[2];
};
static_assert(sizeof(Loose) == 16 && offsetof(Loose, nested->inner) == 8);

// [over.ics.rank]
constexpr int length(int (&&)[]) { return -1; }
constexpr int length(int (&&)[2]) { return 2; }
static_assert(length({1}) == -1 && length({1, 2}) == 2 && length({1, 2, 3}) == -1);

// [over.match.copy] A constructor template may take the result of an explicit conversion too.
struct Target {
  bool byTemplate = false;
  Target() = default;
  template <class T = int>
  Target(Target&, T = 0) : byTemplate(true) {}
} target;
struct Source {
  explicit operator Target&() const { return target; }
};

// [expr.eq]
union Either {
  int one, other;
};
static_assert(&Either::one == &Either::other);

// An empty base away from the start keeps a virtual base from sharing its address.
struct Derived : Empty {};
struct Twice : Empty, Derived {};
struct Dynamic : Twice {
  virtual void act() {}
};
struct Sharing : virtual Dynamic {};

namespace space {
template <class First, class Second>
struct Pair {};
}  // namespace space
template <class T>
bool isNamed(const char* name) { return std::strcmp(typeid(T).name(), name) == 0; }

int main() {
  void (*use)() = &Tool().visited().use;
  assert(use == Tool::use && visits == 1);
  Packed packed{1, 2, {2, 2}};
  assert(isCopy(packed.value, &packed.value) && isCopy(packed.values[1], &packed.values[1]));
  assert(Target(Source()).byTemplate);
  Sharing sharing;
  assert(static_cast<void*>(&sharing) != static_cast<Dynamic*>(&sharing));
  struct Local {};
  assert(isNamed<Local>("Z4mainE5Local") && isNamed<void (*)(const char*, const char*)>("PFvPKcS0_E"));
  assert((isNamed<space::Pair<Tool, space::Pair<Tool, int>>>("N5space4PairI4ToolNS0_IS1_iEEEE")));
}
