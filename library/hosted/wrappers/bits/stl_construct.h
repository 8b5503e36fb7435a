// [basic.life] The library skips a range of trivial destructors, but their objects end all the same.
#pragma once
#include <bits/c++config.h>

extern "C" void __kiln_end_lifetimes(const volatile void* first, std::size_t bytes) _GLIBCXX_NOTHROW;

namespace std {
template <typename T>
_GLIBCXX20_CONSTEXPR void _Destroy(T* first, T* last);
}

#include_next <bits/stl_construct.h>

template <typename T>
_GLIBCXX20_CONSTEXPR void std::_Destroy(T* first, T* last) {
  if (!__has_trivial_destructor(T) || __builtin_is_constant_evaluated()) {
    for (; first != last; ++first) std::_Destroy(first);
  } else if (first != last) {
    __kiln_end_lifetimes(first, (last - first) * sizeof(T));
  }
}
