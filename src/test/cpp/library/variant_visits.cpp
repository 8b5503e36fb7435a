// [variant.visit] A recursive variant is visited through an overload set.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <string>
#include <variant>
#include <vector>
template <class... F> struct Overloaded : F... { using F::operator()...; };
struct Node;
using Value = std::variant<std::monostate, int, std::string, std::vector<Node>>;
struct Node { Value value; };
constexpr int weight(const Node& node) {
    return std::visit(Overloaded{[](std::monostate) { return 0; }, [](int n) { return n; },
                                 [](const std::string& s) { return int(s.size()); },
                                 [](const std::vector<Node>& all) { int sum = 0; for (auto& n : all) sum += weight(n); return sum; }},
                      node.value);
}
constexpr int tree() { Node root{std::vector<Node>{{4}, {"abc"}, {}}}; Node copy = root; root.value = 1; return weight(copy) + weight(root); }
static_assert(tree() == 8 && std::variant<bool, long, float>(1).index() == 1);
static_assert(std::visit([](auto a, auto b) -> int { return sizeof a + sizeof b; }, std::variant<char, int>(1), std::variant<short, long>(1L)) == 12);
