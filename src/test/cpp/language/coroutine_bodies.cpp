// [dcl.fct.def.coroutine] Run-time coroutines do not stop the analysis.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <coroutine>
template <class T> struct Generator {
    struct promise_type {
        T value;
        Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(T v) { value = v; return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<promise_type> handle;
};
struct Ready { bool await_ready(); void await_suspend(std::coroutine_handle<>); long await_resume(); };
struct Later { Ready operator co_await(); };
template <class T> Generator<T> count(T n) { auto got = co_await Later(); static_assert(sizeof got == 8); while (n--) co_yield n; co_return; }
auto numbers = count(3);
auto lambda = []() -> Generator<char> { co_yield 'a'; };
