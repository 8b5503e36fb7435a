// [intro.compliance] Vector types operate on each element.
// flags: -std=gnu++20
// oracle: g++-16 clang-23

typedef int Four __attribute__((vector_size(16)));
constexpr Four a = {1, 2, 3, 4}, b = a * a + 1;
static_assert(sizeof(Four) == 16 && alignof(Four) == 16 && b[3] == 17 && (a < b)[0] == -1 && (-a)[1] == -2);
