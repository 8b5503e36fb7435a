// [expr.const] Constants may point to themselves, to extended temporaries, and to objects that are defined later.
// flags: -std=c++17
struct Ring { const Ring* next = this; int value = 5; };
constexpr Ring ring;
static_assert(ring.next->next == &ring && ring.next->value == 5);

constexpr const int& extended = 6 * 7;
static_assert(extended == 42);

extern const int later;
constexpr const int* early = &later;
const int later = 9;
static_assert(*early == 9);

int counters[3];
constexpr int* last = counters + 2;
static_assert(last - counters == 2 && last != &later);
