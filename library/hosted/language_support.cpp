// [support] The handlers of the language, and std::type_info.
#include <bits/move.h>
#include <exception>
#include <new>
#include <typeinfo>

extern "C" [[noreturn]] void abort() noexcept;

namespace std {
namespace {

terminate_handler on_terminate = abort;
new_handler on_exhaustion;

}  // namespace

const nothrow_t nothrow{};

terminate_handler get_terminate() noexcept { return on_terminate; }

terminate_handler set_terminate(terminate_handler handler) noexcept { return __exchange(on_terminate, handler ? handler : abort); }

void terminate() noexcept {
  on_terminate();
  abort();
}

new_handler get_new_handler() noexcept { return on_exhaustion; }

new_handler set_new_handler(new_handler handler) noexcept { return __exchange(on_exhaustion, handler); }

// [except.handle] An exception that nothing catches is reported only if the program has not said what to do about it.
extern "C" void __kiln_call_terminate_handler() {
  if (on_terminate != abort) terminate();
}

// [new.delete.single] A request that is too large stays so, so a handler is called until it gives up.
extern "C" void __kiln_call_new_handler() {
  while (on_exhaustion) on_exhaustion();
}

type_info::~type_info() {}

}  // namespace std
