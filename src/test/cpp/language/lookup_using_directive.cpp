// [namespace.udir] Nominated names appear in the nearest namespace that encloses both.
// flags: -std=c++20
// oracle: g++-16 clang-23

namespace outer {
constexpr int depth = 1;
namespace inner { constexpr int depth = 2, only = 3; }
namespace user {
using namespace inner;
static_assert(only == 3 && user::depth == 2);
#ifndef FIXED
int clash = depth; // error: ill-formed
#endif
}
namespace hider {
constexpr int depth = 4;
using namespace inner;
static_assert(depth == 4);
}
}
namespace ping { constexpr int a = 1; }
namespace pong { using namespace ping; constexpr int b = 2; }
namespace ping { using namespace pong; }
static_assert(ping::b == 2 && pong::a == 1);
// variant ill-formed: int none = ping::c;
// variant ill-formed: namespace A { int f(); } namespace B { int f; } using namespace A; using namespace B; enum E {}; bool same = E{} == f;
