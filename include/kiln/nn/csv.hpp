// Reads a table of numbers from comma-separated text.
#ifndef KILN_NN_CSV_HPP
#define KILN_NN_CSV_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include <kiln/nn/check.hpp>
#include <kiln/nn/elementary.hpp>
#include <kiln/numbers/doubles.hpp>

namespace kiln::nn {

struct csv_options {
  // Whether to skip the first row.
  bool header = false;
  char separator = ',';
  // Words that stand for 0, 1, 2 and so on.
  std::initializer_list<std::string_view> labels = {};
};

namespace detail {

template <class Byte>
class csv_reader {
 public:
  // A byte order mark and a string literal's terminator are no part of the text.
  constexpr csv_reader(const Byte* text, std::size_t length, const csv_options& options) : text_(text), end_(length), options_(options) {
    if (end_ > 0 && at(end_ - 1) == 0) --end_;
    if (end_ >= 3 && at(0) == '\xef' && at(1) == '\xbb' && at(2) == '\xbf') next_ = 3;
  }

  // Passes blank lines, and says whether anything follows them.
  constexpr bool finds_row() {
    for (skip_spaces(); next_ < end_ && ends_line(); skip_spaces()) line_ += starts_line(++next_);
    return next_ < end_;
  }

  constexpr void skip_row() {
    do read_field();
    while (accept(options_.separator));
  }

  template <std::size_t Columns>
  constexpr std::array<double, Columns> read_row() {
    std::array<double, Columns> row{};
    std::size_t count = 0;
    do {
      const field found = read_field();
      if (++count <= Columns) row[count - 1] = value_of(found, count);
    } while (accept(options_.separator));
    check(count == Columns, "line", line_, "of the CSV data has", count, "fields, but csv<...> expects", Columns);
    return row;
  }

 private:
  struct field {
    std::size_t begin, end;
  };

  constexpr char at(std::size_t index) const { return static_cast<char>(text_[index]); }
  constexpr bool ends_line() const { return next_ == end_ || at(next_) == '\n' || at(next_) == '\r'; }
  constexpr bool starts_line(std::size_t index) const { return at(index - 1) == '\n' || (at(index - 1) == '\r' && (index == end_ || at(index) != '\n')); }
  constexpr bool ends_field() const { return ends_line() || at(next_) == options_.separator; }
  constexpr bool is_space(std::size_t index) const { return (at(index) == ' ' || at(index) == '\t') && at(index) != options_.separator; }

  constexpr bool accept(field& rest, char wanted) const {
    if (rest.begin == rest.end || at(rest.begin) != wanted) return false;
    ++rest.begin;
    return true;
  }

  constexpr bool accept(char wanted) {
    if (next_ == end_ || at(next_) != wanted) return false;
    ++next_;
    return true;
  }

  constexpr void skip_spaces() {
    while (next_ < end_ && is_space(next_)) ++next_;
  }

  constexpr field read_field() {
    skip_spaces();
    if (accept('"')) return read_quoted_field();
    field found{next_, next_};
    for (; !ends_field(); ++next_) {
      if (!is_space(next_)) found.end = next_ + 1;
    }
    return found;
  }

  constexpr field read_quoted_field() {
    const std::size_t begin = next_, opened = line_;
    do {
      for (; !accept('"'); line_ += starts_line(++next_)) check(next_ < end_, "the quotation on line", opened, "of the CSV data never ends");
    } while (accept('"'));
    const field found{begin, next_ - 1};
    skip_spaces();
    check(ends_field(), "text follows a quotation on line", line_, "of the CSV data");
    return found;
  }

  constexpr double value_of(field text, std::size_t column) const {
    double label = 0;
    for (const std::string_view word : options_.labels) {
      field rest = text;
      std::size_t matched = 0;
      while (matched < word.size() && accept(rest, word[matched])) ++matched;
      if (matched == word.size() && rest.begin == rest.end) return label;
      ++label;
    }
    check(text.begin < text.end, "field", column, "on line", line_, "of the CSV data is empty");
    return number_of(text, column);
  }

  // The value stops growing at a limit.
  struct digits {
    std::uint64_t value = 0;
    std::int64_t count = 0;
  };

  constexpr void read_digits(field& rest, digits& number, std::uint64_t limit) const {
    for (; rest.begin < rest.end && at(rest.begin) >= '0' && at(rest.begin) <= '9'; ++rest.begin, ++number.count) {
      if (number.value < limit) number.value = number.value * 10 + static_cast<unsigned>(at(rest.begin) - '0');
    }
  }

  constexpr int read_sign(field& rest) const { return accept(rest, '+') || !accept(rest, '-') ? 1 : -1; }

  // The double nearest to digits * 10^tens, passing over a point among the digits.
  constexpr double nearest(field mantissa, std::int64_t tens) const {
    // Later digits can only break a tie.
    constexpr std::int64_t most_digits = 800, beyond_range = 400;
    kiln::detail::natural value;
    std::int64_t kept = 0;
    bool drops_some = false;
    for (std::size_t index = mantissa.begin; index < mantissa.end; ++index) {
      if (at(index) == '.' || (kept == 0 && at(index) == '0')) continue;
      if (kept < most_digits) value = value * 10 + static_cast<unsigned>(at(index) - '0'), ++kept;
      else drops_some |= at(index) != '0', ++tens;
    }
    value = value * 10 + drops_some;
    tens = std::clamp(tens - 1, -beyond_range - kept, beyond_range);
    const auto scale = kiln::detail::power(10, static_cast<std::uint64_t>(magnitude(tens)));
    return tens < 0 ? kiln::detail::nearest_double(false, value, scale) : kiln::detail::nearest_double(false, value * scale, 1);
  }

  constexpr double number_of(field rest, std::size_t column) const {
    constexpr std::uint64_t most_digits = 1'000'000'000'000'000'000, longest_exponent = 1'000'000'000;
    const int sign = read_sign(rest);
    digits number, exponent;
    const std::size_t begin = rest.begin;
    read_digits(rest, number, most_digits);
    const std::int64_t whole_digits = number.count;
    if (accept(rest, '.')) read_digits(rest, number, most_digits);
    const field mantissa{begin, rest.begin};
    const bool has_exponent = accept(rest, 'e') || accept(rest, 'E');
    const int exponent_sign = has_exponent ? read_sign(rest) : 1;
    read_digits(rest, exponent, longest_exponent);
    const bool is_number = number.count > 0 && has_exponent == (exponent.count > 0) && rest.begin == rest.end;
    check(is_number || line_ > 1, "field", column, "on line 1 of the CSV data is not a number: for a header, pass {.header = true}");
    check(is_number, "field", column, "on line", line_, "of the CSV data is not a number");
    const std::int64_t tens = exponent_sign * static_cast<std::int64_t>(exponent.value) - (number.count - whole_digits);
    // Both operands are then exact, so there is only one rounding.
    if (number.value >> 53 == 0 && magnitude(tens) <= 22) {
      const double value = sign * static_cast<double>(number.value), scale = power(10, static_cast<std::size_t>(magnitude(tens)));
      return tens < 0 ? value / scale : value * scale;
    }
    const double value = nearest(mantissa, tens);
    check(kiln::detail::is_finite(value), "field", column, "on line", line_, "of the CSV data is too large");
    return sign * value;
  }

  const Byte* text_;
  std::size_t next_ = 0, end_, line_ = 1;
  const csv_options& options_;
};

}  // namespace detail

template <std::size_t Columns, class Text>
constexpr std::vector<std::array<double, Columns>> csv(const Text& text, const csv_options& options = {}) {
  static_assert(sizeof *std::data(text) == 1, "CSV data must be an array of bytes");
  detail::csv_reader reader(std::data(text), std::size(text), options);
  if (options.header && reader.finds_row()) reader.skip_row();
  std::vector<std::array<double, Columns>> rows;
  while (reader.finds_row()) rows.push_back(reader.template read_row<Columns>());
  return rows;
}

}  // namespace kiln::nn

#endif
