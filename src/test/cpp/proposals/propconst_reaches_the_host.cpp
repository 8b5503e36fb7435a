// P1974: through a const object a propconst member points to const, for the host's overload resolution too.
// mode: build
// flags: -std=c++20 -fkiln-proposal=persistent -Wall -Wextra -Werror
// stdout: 1 2 2 2 2 1 2 2 7
// oracle: none
#include <cstdio>
#include <type_traits>

constexpr int kind(int*) { return 1; }
constexpr int kind(const int*) { return 2; }

template <class T> struct Box {
  T propconst* item = new T(7);
  T propconst* spare[2] = {};
  constexpr ~Box() { delete item; }
  constexpr int mine() { return kind(item); }
  constexpr int mine() const { return kind(item); }
  constexpr int other() const { return kind(&this->item[0]); }
  constexpr int spared() const { return [this] { return kind(spare[1]); }(); }
  constexpr auto get() const { return item; }
};

template <class B> int outside(B& box) { return kind(box.item); }

constexpr Box<int> kept;
static_assert(kept.mine() == 2 && *kept.item == 7);
static_assert(std::is_same_v<decltype(kept.item), int*>);
static_assert(std::is_same_v<decltype((kept.item)), const int* const&>);

int main() {
  Box<int> box;
  std::printf("%d %d %d %d %d %d %d %d %d\n", box.mine(), kept.mine(), kept.other(), kept.spared(), kind(kept.get()), outside(box),
              outside(kept), kind((&kept)->item), *kept.item);
}
