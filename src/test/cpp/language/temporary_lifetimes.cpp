// [class.temporary] A reference extends a temporary, even through members and casts.
// flags: -std=c++20
// oracle: clang-23

struct Noisy { int& log; int id; constexpr ~Noisy() { log = log * 10 + id; } };
struct Refers { const Noisy& n; };
constexpr const Noisy& pass(const Noisy& n) { return n; }
constexpr int order() {
    int log = 0;
    {
        const int& member = Noisy{log, 1}.id;
        Refers aggregate{Noisy{log, 2}};
        const Noisy& passed = pass(Noisy{log, 3});
        auto&& cast = static_cast<const Noisy&>(Noisy{log, 4});
        auto&& comma = (Noisy{log, 5}, Noisy{log, 6});
        Refers parenthesised(Noisy{log, 7});
        auto&& chosen = log ? static_cast<Noisy&&>(Noisy{log, 8}) : static_cast<Noisy&&>(Noisy{log, 9});
    }
    return log;
}
static_assert(order() == 35786421);
