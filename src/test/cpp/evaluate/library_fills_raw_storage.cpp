// [basic.life] The library's containers begin their elements by assignment, whatever the element type.
// flags: -std=c++20
#include <optional>
#include <string>
#include <variant>
#include <vector>
enum class Colour { red };
struct Point { int x; double y; friend constexpr bool operator==(Point, Point) = default; };
struct Tagged {
  union { int number; float real; };
  constexpr bool operator==(const Tagged& other) const { return number == other.number; }
};
struct Nothing { constexpr bool operator==(const Nothing&) const = default; };

template <class T> constexpr bool grows(T value) {
  std::vector<T> items(3), copies(2, value), listed{value, value};
  items.resize(9);
  items.insert(items.begin() + 1, 2, value);
  items.insert(items.end() - 1, copies.begin(), copies.end());
  items.reserve(40);
  items.insert(items.end() - 2, 5, value);
  items.insert(items.begin(), value);
  items.erase(items.begin() + 1);
  items.resize(25);
  items.resize(28, value);
  copies = items;
  listed.assign(30, value);
  listed.assign(items.begin(), items.end());
  listed.shrink_to_fit();
  return listed == copies && items[0] == value && items[20] == T();
}
static_assert(grows(1) && grows(1.5) && grows(1.5L) && grows('x') && grows(true) && grows(Colour::red));
static_assert(grows<const char*>("text") && grows(&Point::x) && grows(nullptr));
static_assert(grows(Point{1, 2}) && grows(Tagged{3}) && grows(Nothing{}));
static_assert(grows(std::optional<int>(4)) && grows(std::variant<int, double>(2.0)));

template <class Char> constexpr bool edits() {
  using Text = std::basic_string<Char>;
  Text brief(2, 'a'), lengthy(40, 'b'), other;
  brief.swap(lengthy);
  lengthy.swap(brief);
  other.swap(brief);
  brief = other + Char('c') + lengthy;
  brief.insert(1, brief, 2, 5).replace(0, 2, 3, 'd').erase(6);
  brief.shrink_to_fit();
  lengthy.resize(2);
  lengthy.shrink_to_fit();
  other = Text(lengthy);
  other.append(30, 'e').assign(brief.begin(), brief.end());
  return other.size() == 6 && other[0] == 'd' && other[3] == 'b' && lengthy == Text(2, 'b');
}
static_assert(edits<char>() && edits<wchar_t>() && edits<char8_t>() && edits<char16_t>());
