// [meta.define.static]

namespace std {

template <class _Char> consteval bool is_string_literal(const _Char* __text) {
  return __KILN_CALL(bool, is_string_literal, meta::__detail::__single(__text));
}

namespace meta {

template <ranges::input_range _Range> consteval info reflect_constant_string(_Range&& __range) {
  using _Char = ranges::range_value_t<_Range>;
  static_assert(is_same_v<_Char, char> || is_same_v<_Char, wchar_t> || is_same_v<_Char, char8_t> ||
                    is_same_v<_Char, char16_t> || is_same_v<_Char, char32_t>,
                "the range must be one of characters");
  if constexpr (is_array_v<remove_reference_t<_Range>>) {
    if (std::is_string_literal(+__range)) return __KILN_ASK(info, reflect_array, __detail::__to_sequence(__range), ^^_Char);
  }
  return __KILN_ASK(info, reflect_string, __detail::__to_sequence(__range), ^^_Char);
}

template <ranges::input_range _Range> consteval info reflect_constant_array(_Range&& __range) {
  using _Element = ranges::range_value_t<_Range>;
  if constexpr (is_scalar_v<_Element> && ranges::contiguous_range<_Range> && ranges::sized_range<_Range>) {
    return __KILN_ASK(info, reflect_array, __detail::__to_sequence(__range), ^^_Element);
  } else {
    vector<info> __constants;
    for (auto&& __element : __range) {
      if constexpr (is_array_v<_Element>) __constants.push_back(meta::reflect_constant_array(__element));
      else __constants.push_back(meta::reflect_constant(static_cast<_Element>(static_cast<decltype(__element)>(__element))));
    }
    return __KILN_ASK(info, gather_array, __detail::__to_sequence(__constants), ^^_Element);
  }
}

namespace __detail {

// The size of a range where its type decides it, as for an array.
template <class _Range> constexpr size_t __static_extent = dynamic_extent;
template <class _Range> auto __constant_size(_Range& __range) -> integral_constant<size_t, ranges::size(__range)>;
template <class _Range> requires requires(_Range& __range) { __detail::__constant_size(__range); }
constexpr size_t __static_extent<_Range> = decltype(__detail::__constant_size(declval<_Range&>()))::value;

} // namespace __detail
} // namespace meta

template <ranges::input_range _Range> consteval const ranges::range_value_t<_Range>* define_static_string(_Range&& __range) {
  return meta::extract<const ranges::range_value_t<_Range>*>(meta::reflect_constant_string(__range));
}

template <ranges::input_range _Range>
consteval span<const ranges::range_value_t<_Range>, meta::__detail::__static_extent<remove_cvref_t<_Range>>>
define_static_array(_Range&& __range) {
  using _Element = const ranges::range_value_t<_Range>;
  meta::info __array = meta::reflect_constant_array(__range);
  size_t __size = meta::extent(meta::type_of(__array));
  return span<_Element, meta::__detail::__static_extent<remove_cvref_t<_Range>>>(
      __size == 0 ? nullptr : meta::extract<_Element*>(__array), __size);
}

template <class _Type> consteval const remove_cvref_t<_Type>* define_static_object(_Type&& __value) {
  using _Plain = remove_cvref_t<_Type>;
  if constexpr (is_array_v<_Plain>)
    return __builtin_addressof(meta::extract<const _Plain&>(meta::reflect_constant_array(__value)));
  else if constexpr (is_scalar_v<_Plain>)
    return std::define_static_array(span(__builtin_addressof(__value), 1)).data();
  else
    return __builtin_addressof(meta::extract<const _Plain&>(meta::reflect_constant(static_cast<_Type&&>(__value))));
}

} // namespace std
