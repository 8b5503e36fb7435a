// The containers whose links and sizes come from the compiled library agree with simple models, and iterate in its order.
// mode: run
// flags: -std=c++20
// stdout: 3 2 9 1 13 1 9 2 4 5 7 6 8 14 10 0 3 11 12 29 bad_weak_ptr
// oracle: g++-12
#include <algorithm>
#include <cassert>
#include <cstdio>
#include <list>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

int main() {
    std::multiset<int> tree;
    std::vector<int> model;
    unsigned state = 1;
    for (int round = 0; round < 600; ++round) {
        state = state * 1664525 + 1013904223;
        int key = state >> 27;
        auto place = std::lower_bound(model.begin(), model.end(), key);
        if (state & 0x10000 || (round > 400 && !model.empty())) {
            if (place == model.end()) continue;
            tree.erase(tree.lower_bound(key));
            model.erase(place);
        } else {
            tree.insert(key);
            model.insert(place, key);
        }
        if (round % 8 == 0) assert(std::equal(tree.begin(), tree.end(), model.begin(), model.end()) && std::equal(tree.rbegin(), tree.rend(), model.rbegin()));
    }

    std::list<int> first{3, 1, 2}, second{9, 8};
    first.sort();
    first.splice(++first.begin(), second, second.begin());
    first.swap(second);
    second.reverse();
    for (int each : second) std::printf("%d ", each);

    std::unordered_map<std::string, int> counts;
    for (int i = 0; i < 15; ++i) counts["a longer key " + std::to_string(i)] = i;
    for (auto& [key, value] : counts) std::printf("%d ", value);

    std::weak_ptr<int> observer = std::make_shared<int>(1);
    try {
        std::shared_ptr<int> owner(observer);
    } catch (const std::bad_weak_ptr& error) {
        std::printf("%zu %s\n", counts.bucket_count(), error.what());
    }
    // variant out-of-bounds: model.pop_back(); return model[model.size()];
    // variant dangling: auto stale = first.begin(); first.clear(); return *stale;
}
