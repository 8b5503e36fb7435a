// [locale.codecvt], [depr.locale.stdcvt] The facets that convert between UTF-8 and UTF-16 or UTF-32.
#include <codecvt>

namespace std {
namespace {

using Result = codecvt_base::result;

constexpr char32_t last_code = 0x10FFFF, byte_order_mark = 0xFEFF;

// The wide side of a conversion. With pairs, a code beyond 16 bits takes two units.
struct Form {
  unsigned long greatest;
  bool has_pairs;
  codecvt_mode mode;
};

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

constexpr int length_in_utf8(char32_t code) { return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4; }

// Takes one code, and moves on only if it is valid.
Result decode(const char*& next, const char* end, unsigned long greatest, char32_t& code) {
  unsigned char first = *next;
  int length = first < 0x80 ? 1 : first < 0xC2 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
  if (length == 0) return codecvt_base::error;
  code = length == 1 ? first : first & (0x7F >> length);
  for (int i = 1; i < length; ++i) {
    if (next + i == end) return codecvt_base::partial;
    if ((next[i] & 0xC0) != 0x80) return codecvt_base::error;
    code = code << 6 | (next[i] & 0x3F);
  }
  if (length_in_utf8(code) != length || is_surrogate(code) || code > greatest) return codecvt_base::error;
  next += length;
  return codecvt_base::ok;
}

bool encode(char32_t code, char*& next, char* end) {
  int length = length_in_utf8(code);
  if (end - next < length) return false;
  *next++ = length == 1 ? code : 0xFF00 >> length | code >> 6 * (length - 1);
  for (int i = length - 2; i >= 0; --i) *next++ = 0x80 | (code >> 6 * i & 0x3F);
  return true;
}

// Gives each wide unit to a function, up to a number of them.
template <class Take>
Result widen(Form form, const char*& next, const char* end, size_t room, Take take) {
  if (form.mode & consume_header && end - next >= 3 && __builtin_memcmp(next, "\xEF\xBB\xBF", 3) == 0) next += 3;
  while (next != end) {
    const char* after = next;
    char32_t code;
    if (Result result = decode(after, end, form.greatest, code)) return result;
    size_t units = form.has_pairs && code > 0xFFFF ? 2 : 1;
    if (room < units) return codecvt_base::partial;
    if (units == 2) take(0xD800 | (code - 0x10000) >> 10);
    take(units == 2 ? 0xDC00 | (code & 0x3FF) : code);
    next = after;
    room -= units;
  }
  return codecvt_base::ok;
}

template <class Wide>
Result narrow(Form form, const Wide*& from, const Wide* from_end, char*& to, char* to_end) {
  if (form.mode & generate_header && !encode(byte_order_mark, to, to_end)) return codecvt_base::partial;
  while (from != from_end) {
    char32_t code = *from;
    bool is_pair = form.has_pairs && code >> 10 == 0xD800 >> 10;
    if (is_pair && from + 1 == from_end) return codecvt_base::partial;
    if (is_pair && char32_t(from[1]) >> 10 == 0xDC00 >> 10) code = 0x10000 + ((code & 0x3FF) << 10 | (from[1] & 0x3FF));
    if (is_surrogate(code) || code > form.greatest) return codecvt_base::error;
    if (!encode(code, to, to_end)) return codecvt_base::partial;
    from += is_pair ? 2 : 1;
  }
  return codecvt_base::ok;
}

}  // namespace

#define KILN_FACET(Facet, name, Wide, ...)                                                                                       \
  Facet::~name() {}                                                                                                              \
  Result Facet::do_out(mbstate_t&, const Wide* from, const Wide* from_end, const Wide*& from_next, char* to, char* to_end,       \
                       char*& to_next) const {                                                                                   \
    return narrow(Form{__VA_ARGS__}, from_next = from, from_end, to_next = to, to_end);                                          \
  }                                                                                                                              \
  Result Facet::do_in(mbstate_t&, const char* from, const char* from_end, const char*& from_next, Wide* to, Wide* to_end,        \
                      Wide*& to_next) const {                                                                                    \
    to_next = to;                                                                                                                \
    return widen(Form{__VA_ARGS__}, from_next = from, from_end, to_end - to, [&](char32_t unit) { *to_next++ = unit; });         \
  }                                                                                                                              \
  int Facet::do_length(mbstate_t&, const char* from, const char* end, size_t room) const {                                       \
    const char* next = from;                                                                                                     \
    widen(Form{__VA_ARGS__}, next, end, room, [](char32_t) {});                                                                  \
    return next - from;                                                                                                          \
  }                                                                                                                              \
  Result Facet::do_unshift(mbstate_t&, char* to, char*, char*& to_next) const { return to_next = to, noconv; }                   \
  int Facet::do_encoding() const noexcept { return 0; }                                                                          \
  bool Facet::do_always_noconv() const noexcept { return false; }                                                                \
  int Facet::do_max_length() const noexcept {                                                                                    \
    Form form{__VA_ARGS__};                                                                                                      \
    return (sizeof(Wide) == 2 && !form.has_pairs ? 3 : 4) + (form.mode & consume_header ? 3 : 0);                                \
  }

using Utf16 = codecvt<char16_t, char, mbstate_t>;
using Utf32 = codecvt<char32_t, char, mbstate_t>;
locale::id Utf16::id;
locale::id Utf32::id;
KILN_FACET(Utf16, codecvt, char16_t, last_code, true, {})
KILN_FACET(Utf32, codecvt, char32_t, last_code, false, {})

KILN_FACET(__codecvt_utf8_base<char16_t>, __codecvt_utf8_base, char16_t, min(_M_maxcode, 0xFFFFul), false, _M_mode)
KILN_FACET(__codecvt_utf8_base<char32_t>, __codecvt_utf8_base, char32_t, _M_maxcode, false, _M_mode)
KILN_FACET(__codecvt_utf8_base<wchar_t>, __codecvt_utf8_base, wchar_t, _M_maxcode, false, _M_mode)
KILN_FACET(__codecvt_utf8_utf16_base<char16_t>, __codecvt_utf8_utf16_base, char16_t, _M_maxcode, true, _M_mode)
KILN_FACET(__codecvt_utf8_utf16_base<char32_t>, __codecvt_utf8_utf16_base, char32_t, _M_maxcode, true, _M_mode)
KILN_FACET(__codecvt_utf8_utf16_base<wchar_t>, __codecvt_utf8_utf16_base, wchar_t, _M_maxcode, true, _M_mode)

}  // namespace std
