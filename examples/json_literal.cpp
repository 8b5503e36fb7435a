// A JSON literal becomes a struct while the program is compiled, so a mistake in the text is a compile error.
//   ./kiln eval -std=c++20 examples/json_literal.cpp -e settings --json
//   ./kiln check -std=c++20 -DMISTAKE examples/json_literal.cpp
#include <array>
#include <cstdio>
#include <stdexcept>
#include <string_view>

struct Settings {
    char name[32];
    int port;
    bool verbose;
    std::array<double, 3> retry_seconds;
};

// Reads the part of JSON that Settings needs: strings without escapes, and numbers without exponents.
class Reader {
public:
    constexpr explicit Reader(std::string_view text) : rest(text) {}

    constexpr bool accept(std::string_view token) {
        skip_space();
        if (!rest.starts_with(token)) return false;
        rest.remove_prefix(token.size());
        return true;
    }

    constexpr void expect(std::string_view token) {
        if (!accept(token)) throw std::invalid_argument("unexpected text");
    }

    constexpr std::string_view string() {
        expect("\"");
        std::string_view content = rest.substr(0, rest.find('"'));
        rest.remove_prefix(content.size());
        expect("\"");
        return content;
    }

    constexpr double number() {
        double sign = accept("-") ? -1 : 1;
        double digits = 0, scale = 1;
        if (!at_digit()) throw std::invalid_argument("expected a number");
        while (at_digit()) digits = 10 * digits + next_digit();
        if (accept("."))
            for (; at_digit(); scale *= 10) digits = 10 * digits + next_digit();
        return sign * digits / scale;
    }

    constexpr bool boolean() {
        if (accept("true")) return true;
        expect("false");
        return false;
    }

private:
    constexpr void skip_space() {
        while (rest.starts_with(' ') || rest.starts_with('\n')) rest.remove_prefix(1);
    }

    constexpr bool at_digit() const { return !rest.empty() && rest[0] >= '0' && rest[0] <= '9'; }

    constexpr int next_digit() {
        int digit = rest[0] - '0';
        rest.remove_prefix(1);
        return digit;
    }

    std::string_view rest;
};

constexpr Settings parse_settings(std::string_view json) {
    Reader reader(json);
    Settings result{};
    reader.expect("{");
    do {
        std::string_view key = reader.string();
        reader.expect(":");
        if (key == "name") {
            reader.string().copy(result.name, sizeof result.name - 1);
        } else if (key == "port") {
            result.port = static_cast<int>(reader.number());
        } else if (key == "verbose") {
            result.verbose = reader.boolean();
        } else if (key == "retry_seconds") {
            reader.expect("[");
            std::size_t count = 0;
            do result.retry_seconds[count++] = reader.number();
            while (reader.accept(","));
            reader.expect("]");
        } else {
            throw std::invalid_argument("unknown key");
        }
    } while (reader.accept(","));
    reader.expect("}");
    return result;
}

constexpr Settings settings = parse_settings(R"({
    "name": "kiln example",
    "port": 8080,
    "verbose": true,
    "retry_seconds": [0.5, 2, 10.25]
})");

#ifdef MISTAKE
// One number too many: Kiln reports the write past the end of the array.
constexpr Settings mistaken = parse_settings(R"({"retry_seconds": [1, 2, 4, 8]})");
#endif

int main() { std::printf("%s listens on port %d and last retries after %g s\n", settings.name, settings.port, settings.retry_seconds.back()); }
