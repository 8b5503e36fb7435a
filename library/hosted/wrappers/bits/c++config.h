// The library states its preconditions with this macro. Many leave no trace in memory, such as an index within a vector's capacity.
#pragma once
#include_next <bits/c++config.h>

#undef __glibcxx_assert
#define __glibcxx_assert(condition)                                   \
  do {                                                                \
    if (!bool(condition)) __builtin_precondition_failed(#condition); \
  } while (false)
