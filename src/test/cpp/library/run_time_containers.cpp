// [containers] Everyday run-time code is analysed without complaint.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <algorithm>
#include <any>
#include <deque>
#include <iomanip>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <sstream>
#include <unordered_map>
struct Shape : std::enable_shared_from_this<Shape> { virtual ~Shape() = default; };
struct Circle : Shape { explicit Circle(double) {} };
std::string report() {
    std::map<std::string, std::vector<int>, std::less<>> groups{{"a", {1, 2}}};
    std::unordered_map<int, std::unique_ptr<Shape>> owned;
    owned.try_emplace(1, std::make_unique<Circle>(2));
    auto shared = std::dynamic_pointer_cast<Circle>(std::make_shared<Circle>(1)->shared_from_this());
    std::priority_queue queue(std::greater<>(), std::deque{3, 1});
    std::set<int, decltype([](int a, int b) { return a > b; })> descending{1, 2};
    std::list<std::any> things{1, "two"};
    std::erase_if(groups, [](const auto& entry) { return entry.second.empty(); });
    std::ostringstream out;
    for (auto& [name, values] : groups) {
        std::stable_sort(values.rbegin(), values.rend());
        out << std::setw(4) << std::quoted(name) << values.front() << std::any_cast<int>(things.front()) << std::endl;
    }
#ifndef FIXED
    auto copy = std::unique_ptr<Shape>(owned[1]); // error: ill-formed
#endif
    return std::move(out).str();
}
