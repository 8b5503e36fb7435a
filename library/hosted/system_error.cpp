// [syserr] Error categories, and the exceptions that carry their codes.
#include <cstring>
#include <ios>
#include <system_error>

namespace std {
namespace {

struct ErrnoCategory final : error_category {
  const char* own_name;

  explicit ErrnoCategory(const char* name) : own_name(name) {}
  const char* name() const noexcept override { return own_name; }
  string message(int number) const override { return strerror(number); }
  error_condition default_error_condition(int number) const noexcept override {
    return number >= 0 && number <= ENOTRECOVERABLE ? error_condition(number, generic_category()) : error_condition(number, *this);
  }
};

struct StreamCategory final : error_category {
  const char* name() const noexcept override { return "iostream"; }
  string message(int number) const override { return io_errc(number) == io_errc::stream ? "iostream error" : "Unknown error"; }
};

}  // namespace

// The categories are never destroyed, since static destructors may use them.
const error_category& _V2::generic_category() noexcept {
  static const auto* const category = new ErrnoCategory("generic");
  return *category;
}

const error_category& _V2::system_category() noexcept {
  static const auto* const category = new ErrnoCategory("system");
  return *category;
}

const error_category& iostream_category() noexcept {
  static const auto* const category = new StreamCategory;
  return *category;
}

error_category::~error_category() {}

error_condition error_category::default_error_condition(int number) const noexcept { return {number, *this}; }

bool error_category::equivalent(int number, const error_condition& condition) const noexcept {
  return default_error_condition(number) == condition;
}

bool error_category::equivalent(const error_code& code, int number) const noexcept {
  return *this == code.category() && code.value() == number;
}

error_condition error_code::default_error_condition() const noexcept { return category().default_error_condition(value()); }

system_error::~system_error() noexcept {}

void __throw_system_error(int number) { throw system_error(number, generic_category()); }

ios_base::failure::failure(const string& text) : system_error(io_errc::stream, text) {}

ios_base::failure::failure(const string& text, const error_code& code) : system_error(code, text) {}

ios_base::failure::failure(const char* text, const error_code& code) : system_error(code, text) {}

ios_base::failure::~failure() noexcept {}

const char* ios_base::failure::what() const noexcept { return runtime_error::what(); }

void __throw_ios_failure(const char* text) { throw ios_base::failure(text); }

void __throw_ios_failure(const char* text, int number) {
  throw ios_base::failure(text, number ? error_code(number, system_category()) : io_errc::stream);
}

}  // namespace std
