// [basic.life] Containers end and begin empty objects in the same storage.
// flags: -std=c++20
#include <optional>
#include <vector>
struct Tag {
  constexpr ~Tag() {}
  constexpr int one() const { return 1; }
};
constexpr int run() {
  std::vector<Tag> tags(3);
  tags.clear();
  tags.resize(2);
  std::optional<Tag> maybe(std::in_place);
  maybe.reset();
#ifdef FIXED
  maybe.emplace();
#endif
  const Tag* tag = &tags[1];
  if (!maybe) tags.pop_back();
  return tag->one();  // error: dangling
}
static_assert(run() == 1);
