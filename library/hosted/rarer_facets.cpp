// The classic locale's facets for wide characters, collation and times.
#include <algorithm>
#include <cstring>
#include <locale>

#include "facets.h"

namespace std {
namespace {

struct Kind {
  locale::category category;
  const locale::id* id;
  const locale::facet* (*create)();
};

template <class Facet>
constexpr Kind kind(locale::category category) {
  return {category, &Facet::id, []() -> const locale::facet* { return new Facet; }};
}

template <class Char>
constexpr Kind kinds[] = {
    kind<ctype<Char>>(locale::ctype),
    kind<codecvt<Char, char, mbstate_t>>(locale::ctype),
    kind<numpunct<Char>>(locale::numeric),
    kind<num_put<Char>>(locale::numeric),
    kind<num_get<Char>>(locale::numeric),
    kind<collate<Char>>(locale::collate),
    kind<__timepunct<Char>>(locale::time),
    kind<time_put<Char>>(locale::time),
    kind<time_get<Char>>(locale::time),
};

// A literal of either character type.
#define KILN_TEXT(text) choose<Char>(text, L##text)

template <class Char>
const Char* choose(const char* narrow, const wchar_t* wide) {
  if constexpr (is_same_v<Char, char>) return narrow;
  else return wide;
}

template <class Char>
__timepunct_cache<Char>* classic_times(__timepunct_cache<Char>* data) {
  if (!data) data = new __timepunct_cache<Char>;
  data->_M_date_format = data->_M_date_era_format = KILN_TEXT("%m/%d/%y");
  data->_M_time_format = data->_M_time_era_format = KILN_TEXT("%H:%M:%S");
  data->_M_date_time_format = data->_M_date_time_era_format = KILN_TEXT("%a %b %e %H:%M:%S %Y");
  data->_M_am = KILN_TEXT("AM");
  data->_M_pm = KILN_TEXT("PM");
  data->_M_am_pm_format = KILN_TEXT("%I:%M:%S %p");
#define KILN_NAME(member, start, rest) data->_M_a##member = KILN_TEXT(start), data->_M_##member = choose<Char>(start rest, L##start rest)
  KILN_NAME(day1, "Sun", "day");
  KILN_NAME(day2, "Mon", "day");
  KILN_NAME(day3, "Tue", "sday");
  KILN_NAME(day4, "Wed", "nesday");
  KILN_NAME(day5, "Thu", "rsday");
  KILN_NAME(day6, "Fri", "day");
  KILN_NAME(day7, "Sat", "urday");
  KILN_NAME(month01, "Jan", "uary");
  KILN_NAME(month02, "Feb", "ruary");
  KILN_NAME(month03, "Mar", "ch");
  KILN_NAME(month04, "Apr", "il");
  KILN_NAME(month05, "May", "");
  KILN_NAME(month06, "Jun", "e");
  KILN_NAME(month07, "Jul", "y");
  KILN_NAME(month08, "Aug", "ust");
  KILN_NAME(month09, "Sep", "tember");
  KILN_NAME(month10, "Oct", "ober");
  KILN_NAME(month11, "Nov", "ember");
  KILN_NAME(month12, "Dec", "ember");
  return data;
}

bool is_ascii(wint_t character) { return character < 0x80; }

}  // namespace

const locale::facet* __kiln_rarer_facet(const locale::id* id) {
  for (const auto* table : {&kinds<char>, &kinds<wchar_t>}) {
    for (const Kind& each : *table) {
      if (each.id == id) return each.create();
    }
  }
  if (id == &codecvt<char16_t, char, mbstate_t>::id) return new codecvt<char16_t, char, mbstate_t>;
  if (id == &codecvt<char32_t, char, mbstate_t>::id) return new codecvt<char32_t, char, mbstate_t>;
  bool is_missing = id == &moneypunct<char>::id || id == &moneypunct<char, true>::id || id == &money_put<char>::id ||
                    id == &money_get<char>::id || id == &messages<char>::id;
  if (is_missing) __kiln_unsupported("the facets for money and messages");
  return nullptr;
}

const locale::id* const* __kiln_facets_of(locale::category categories) {
  static const locale::id* ids[2 * size(kinds<char>) + 1];
  const locale::id** next = ids;
  for (const auto* table : {&kinds<char>, &kinds<wchar_t>}) {
    for (const Kind& each : *table) {
      if (each.category & categories) *next++ = each.id;
    }
  }
  *next = nullptr;
  return ids;
}

template <>
void numpunct<wchar_t>::_M_initialize_numpunct(__c_locale) {
  _M_data = __kiln_classic_punctuation(_M_data, L"true", L"false");
}

template <>
numpunct<wchar_t>::~numpunct() {
  delete _M_data;
}

#define KILN_SPECIALISE(Char, compare, transform, format_time)                                                       \
  template <>                                                                                                        \
  int collate<Char>::_M_compare(const Char* first, const Char* second) const noexcept {                              \
    return clamp(compare(first, second), -1, 1);                                                                     \
  }                                                                                                                  \
  template <>                                                                                                        \
  size_t collate<Char>::_M_transform(Char* to, const Char* from, size_t size) const noexcept {                       \
    return transform(to, from, size);                                                                                \
  }                                                                                                                  \
  template <>                                                                                                        \
  void __timepunct<Char>::_M_initialize_timepunct(__c_locale) {                                                      \
    _M_data = classic_times(_M_data);                                                                                \
  }                                                                                                                  \
  template <>                                                                                                        \
  void __timepunct<Char>::_M_put(Char* text, size_t size, const Char* format, const tm* time) const noexcept {       \
    if (format_time(text, size, format, time) == 0) *text = 0;                                                       \
  }

KILN_SPECIALISE(char, strcoll, strxfrm, strftime)
KILN_SPECIALISE(wchar_t, wcscoll, wcsxfrm, wcsftime)

#define KILN_ZONES(prefix)                                                                                           \
  {prefix##"GMT", prefix##"HST", prefix##"AKST", prefix##"PST", prefix##"MST", prefix##"CST", prefix##"EST",         \
   prefix##"AST", prefix##"NST", prefix##"CET", prefix##"IST", prefix##"EET", prefix##"CST", prefix##"JST"}

template <>
const char* __timepunct_cache<char>::_S_timezones[14] = KILN_ZONES();

template <>
const wchar_t* __timepunct_cache<wchar_t>::_S_timezones[14] = KILN_ZONES(L);

// The header's own version asks whether do_get is overridden, by an extension of GCC's that Kiln lacks.
#define KILN_READ_TIME(Char)                                                                                         \
  template <>                                                                                                        \
  auto time_get<Char>::get(iter_type next, iter_type end, ios_base& stream, ios_base::iostate& state, tm* time,      \
                           const Char* format, const Char* format_end) const->iter_type {                            \
    __time_get_state seen{};                                                                                         \
    basic_string<Char> terminated(format, format_end);                                                               \
    state = ios_base::goodbit;                                                                                       \
    next = _M_extract_via_format(next, end, stream, state, time, terminated.c_str(), seen);                          \
    seen._M_finalize_state(time);                                                                                    \
    if (next == end) state |= ios_base::eofbit;                                                                      \
    return next;                                                                                                     \
  }

KILN_READ_TIME(char)
KILN_READ_TIME(wchar_t)

// Works out the members that follow from those that time_get has read.
void __time_get_state::_M_finalize_state(tm* time) {
  if (_M_have_I && _M_is_pm) time->tm_hour += 12;
  if (_M_have_century) time->tm_year = (_M_want_century ? time->tm_year % 100 : 0) + (_M_century - 19) * 100;
  if ((_M_have_uweek || _M_have_wweek) && _M_have_wday && !_M_have_yday) {
    tm new_year{};
    new_year.tm_year = time->tm_year, new_year.tm_mday = 1;
    timegm(&new_year);
    // Week 1 starts on the year's first Sunday, or for %W its first Monday.
    int first_day = _M_have_uweek ? 0 : 1;
    time->tm_yday = (7 + first_day - new_year.tm_wday) % 7 + (_M_week_no - 1) * 7 + (7 + time->tm_wday - first_day) % 7;
    _M_have_yday = _M_want_xday = 1;
  }
  if (!_M_want_xday || !((_M_have_mon && _M_have_mday) || _M_have_yday)) return;
  tm date{};
  date.tm_year = time->tm_year;
  date.tm_mon = _M_have_yday ? 0 : time->tm_mon;
  date.tm_mday = _M_have_yday ? time->tm_yday + 1 : time->tm_mday;
  timegm(&date);
  if (!_M_have_mon) time->tm_mon = date.tm_mon;
  if (!_M_have_mday) time->tm_mday = date.tm_mday;
  if (!_M_have_wday) time->tm_wday = date.tm_wday;
  time->tm_yday = date.tm_yday;
}

locale::id ctype<wchar_t>::id;

ctype<wchar_t>::ctype(size_t references) : __ctype_abstract_base(references) {}

ctype<wchar_t>::~ctype() {}

bool ctype<wchar_t>::do_is(mask classes, wchar_t character) const {
  return is_ascii(character) && (ctype<char>::classic_table()[character] & classes);
}

const wchar_t* ctype<wchar_t>::do_is(const wchar_t* first, const wchar_t* last, mask* classes) const {
  transform(first, last, classes, [](wchar_t each) { return is_ascii(each) ? ctype<char>::classic_table()[each] : 0; });
  return last;
}

const wchar_t* ctype<wchar_t>::do_scan_is(mask classes, const wchar_t* first, const wchar_t* last) const {
  return find_if(first, last, [&](wchar_t each) { return is(classes, each); });
}

const wchar_t* ctype<wchar_t>::do_scan_not(mask classes, const wchar_t* first, const wchar_t* last) const {
  return find_if_not(first, last, [&](wchar_t each) { return is(classes, each); });
}

wchar_t ctype<wchar_t>::do_toupper(wchar_t character) const { return towupper(character); }

wchar_t ctype<wchar_t>::do_tolower(wchar_t character) const { return towlower(character); }

const wchar_t* ctype<wchar_t>::do_toupper(wchar_t* first, const wchar_t* last) const {
  return transform<const wchar_t*>(first, last, first, towupper);
}

const wchar_t* ctype<wchar_t>::do_tolower(wchar_t* first, const wchar_t* last) const {
  return transform<const wchar_t*>(first, last, first, towlower);
}

wchar_t ctype<wchar_t>::do_widen(char character) const { return btowc(static_cast<unsigned char>(character)); }

const char* ctype<wchar_t>::do_widen(const char* first, const char* last, wchar_t* wide) const {
  transform(first, last, wide, [this](char each) { return ctype::do_widen(each); });
  return last;
}

char ctype<wchar_t>::do_narrow(wchar_t character, char otherwise) const { return is_ascii(character) ? character : otherwise; }

const wchar_t* ctype<wchar_t>::do_narrow(const wchar_t* first, const wchar_t* last, char otherwise, char* narrow) const {
  transform(first, last, narrow, [&](wchar_t each) { return ctype::do_narrow(each, otherwise); });
  return last;
}

// The classic locale's encoding is ASCII.
template <class From, class To>
static codecvt_base::result recode(const From* from, const From* from_end, const From*& from_next, To* to, To* to_end, To*& to_next) {
  for (from_next = from, to_next = to; from_next != from_end; *to_next++ = *from_next++) {
    if (to_next == to_end) return codecvt_base::partial;
    if (!is_ascii(*from_next)) return codecvt_base::error;
  }
  return codecvt_base::ok;
}

using Ascii = codecvt<wchar_t, char, mbstate_t>;

locale::id Ascii::id;

Ascii::codecvt(size_t references) : __codecvt_abstract_base(references), _M_c_locale_codecvt() {}

Ascii::~codecvt() {}

Ascii::result Ascii::do_out(mbstate_t&, const wchar_t* from, const wchar_t* from_end, const wchar_t*& from_next, char* to, char* to_end,
                            char*& to_next) const {
  return recode(from, from_end, from_next, to, to_end, to_next);
}

Ascii::result Ascii::do_in(mbstate_t&, const char* from, const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                           wchar_t*& to_next) const {
  return recode(from, from_end, from_next, to, to_end, to_next);
}

Ascii::result Ascii::do_unshift(mbstate_t&, char* to, char*, char*& to_next) const {
  to_next = to;
  return noconv;
}

int Ascii::do_encoding() const noexcept { return 1; }

bool Ascii::do_always_noconv() const noexcept { return false; }

int Ascii::do_length(mbstate_t&, const char* from, const char* end, size_t limit) const { return min<size_t>(limit, end - from); }

int Ascii::do_max_length() const noexcept { return 1; }

}  // namespace std
