// [func.invoke] Callables are invoked, bound and negated uniformly.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <functional>
struct Account { int balance; constexpr int plus(int n) const { return balance + n; } };
constexpr Account account{5};
static_assert(std::invoke(&Account::plus, &account, 1) == 6 && std::invoke(&Account::balance, std::cref(account)) == 5);
static_assert(std::bind_front(&Account::plus, account)(2) == 7 && std::not_fn(std::less<>())(2, 1) && std::mem_fn(&Account::balance)(account) == 5);
static_assert(std::is_invocable_r_v<long, decltype(&Account::plus), Account, char> && !std::is_nothrow_invocable_v<decltype(&Account::plus), Account, int>);
std::function stored = [](int n) { return n + 1L; };
static_assert(std::is_same_v<decltype(stored), std::function<long(int)>>);
auto bound = std::bind(stored, std::bind(std::plus<>(), std::placeholders::_2, 1));
long result = bound(0, 1);
