// The specialisations for char and wchar_t that the stream headers declare.
namespace std {
namespace {

enum class Stop { end_of_file, delimiter, limit };

// Passes characters to `take` until one is a delimiter, which stays unread, or `limit` have been taken.
template <class Char, class IsDelimiter, class Take>
Stop read_until(basic_streambuf<Char>& buffer, streamsize limit, IsDelimiter is_delimiter, Take take) {
  for (auto next = buffer.sgetc(); next != char_traits<Char>::eof(); next = buffer.snextc()) {
    if (is_delimiter(Char(next))) return Stop::delimiter;
    if (limit-- <= 0) return Stop::limit;
    take(Char(next));
  }
  return Stop::end_of_file;
}

// [istream.unformatted] Runs an input operation, which gives the state to set.
template <class Char, class Operation>
basic_istream<Char>& extract(basic_istream<Char>& in, bool keeps_space, Operation operation) {
  ios_base::iostate state = ios_base::goodbit;
  if (typename basic_istream<Char>::sentry ready{in, keeps_space}) {
    try {
      state = operation(*in.rdbuf());
    } catch (...) {
      in._M_setstate(ios_base::badbit);
    }
  }
  if (state) in.setstate(state);
  return in;
}

ios_base::iostate outcome(Stop stop, bool succeeded) {
  return (stop == Stop::end_of_file ? ios_base::eofbit : ios_base::goodbit) | (succeeded ? ios_base::goodbit : ios_base::failbit);
}

template <class Char, class Take>
ios_base::iostate read_line(basic_streambuf<Char>& buffer, streamsize limit, Char delimiter, streamsize& count, Take take) {
  Stop stop = read_until(buffer, limit, [&](Char each) { return each == delimiter; }, [&](Char each) { take(each), ++count; });
  if (stop == Stop::delimiter) buffer.sbumpc(), ++count;
  return outcome(stop, count > 0 && stop != Stop::limit);
}

template <class Char>
basic_istream<Char>& line_into_array(basic_istream<Char>& in, Char* text, streamsize size, Char delimiter, streamsize& count) {
  count = 0;
  if (size > 0) *text = 0;
  return extract(in, true, [&](basic_streambuf<Char>& buffer) {
    return read_line(buffer, size - 1, delimiter, count, [&](Char each) { *text = each, *++text = 0; });
  });
}

template <class Char>
basic_istream<Char>& line_into_string(basic_istream<Char>& in, basic_string<Char>& text, Char delimiter) {
  return extract(in, true, [&](basic_streambuf<Char>& buffer) {
    streamsize count = 0;
    text.clear();
    return read_line(buffer, __LONG_MAX__, delimiter, count, [&](Char each) { text.push_back(each); });
  });
}

// It looks no further than it must, since that could wait for a terminal.
template <class Char>
basic_istream<Char>& skip(basic_istream<Char>& in, streamsize limit, typename char_traits<Char>::int_type delimiter, streamsize& count) {
  count = 0;
  return extract(in, true, [&](basic_streambuf<Char>& buffer) {
    while (count < limit) {
      auto next = buffer.sbumpc();
      if (next == char_traits<Char>::eof()) return ios_base::eofbit;
      ++count;
      if (next == delimiter) break;
    }
    return ios_base::goodbit;
  });
}

template <class Take>
ios_base::iostate read_word(istream& in, streamsize limit, Take take) {
  const auto& classes = use_facet<ctype<char>>(in._M_getloc());
  streamsize count = 0;
  auto is_space = [&](char each) { return classes.is(ctype_base::space, each); };
  Stop stop = read_until(*in.rdbuf(), limit, is_space, [&](char each) { take(each), ++count; });
  in.width(0);
  // A word that fills its width ends there, whatever follows.
  return count > 0 && count == limit ? ios_base::goodbit : outcome(stop, count > 0);
}

template <class Char>
streamsize copy_all(basic_streambuf<Char>& from, basic_streambuf<Char>& to, bool& reached_end) {
  streamsize count = 0;
  auto is_refused = [&](Char each) { return to.sputc(each) == char_traits<Char>::eof(); };
  reached_end = read_until(from, __LONG_MAX__, is_refused, [&](Char) { ++count; }) == Stop::end_of_file;
  return count;
}

}  // namespace

#define KILN_SPECIALISE(Char)                                                                                          \
  template <>                                                                                                          \
  basic_istream<Char>& basic_istream<Char>::getline(Char* text, streamsize size, Char delimiter) {                     \
    return line_into_array(*this, text, size, delimiter, _M_gcount);                                                   \
  }                                                                                                                    \
  template <>                                                                                                          \
  basic_istream<Char>& basic_istream<Char>::ignore(streamsize limit) {                                                 \
    return skip(*this, limit, traits_type::eof(), _M_gcount);                                                          \
  }                                                                                                                    \
  template <>                                                                                                          \
  basic_istream<Char>& basic_istream<Char>::ignore(streamsize limit, int_type delimiter) {                             \
    return skip(*this, limit, delimiter, _M_gcount);                                                                   \
  }                                                                                                                    \
  template <>                                                                                                          \
  basic_istream<Char>& getline(basic_istream<Char>& in, basic_string<Char>& text, Char delimiter) {                    \
    return line_into_string(in, text, delimiter);                                                                      \
  }                                                                                                                    \
  template <>                                                                                                          \
  streamsize __copy_streambufs_eof(basic_streambuf<Char>* from, basic_streambuf<Char>* to, bool& reached_end) {        \
    return copy_all(*from, *to, reached_end);                                                                          \
  }

KILN_SPECIALISE(char)
KILN_SPECIALISE(wchar_t)

template <>
istream& operator>>(istream& in, string& text) {
  return extract(in, false, [&](streambuf&) {
    text.clear();
    return read_word(in, in.width() > 0 ? in.width() : __LONG_MAX__, [&](char each) { text.push_back(each); });
  });
}

void __istream_extract(istream& in, char* text, streamsize size) {
  extract(in, false, [&](streambuf&) {
    *text = 0;
    return read_word(in, (in.width() > 0 ? min(in.width(), size) : size) - 1, [&](char each) { *text = each, *++text = 0; });
  });
}

}  // namespace std
