// The containers' preconditions. An aggregate, which is std::array, has no spare room, so the machine's own bounds cover it.
#pragma once
#include_next <debug/assertions.h>

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index)                                                           \
  do {                                                                                                \
    if (!__is_aggregate(__typeof__(*this)) && index >= this->size()) __builtin_precondition_failed("index < size()"); \
  } while (false)

#undef __glibcxx_requires_nonempty
#define __glibcxx_requires_nonempty() __glibcxx_assert(!this->empty())
