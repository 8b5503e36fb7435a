// [input.output] Standard, string and file streams, with manipulators and a program's own facet.
// mode: run
// flags: -std=c++20
// stdout: true 0xff***-42 0.333333 2.50 "a\"b"
// stdout: 12|35.00|word|rest of line|last|false
// stdout: 1,234,567 10 second
// stdout: iostream error
// oracle: g++-12
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <unistd.h>

struct Thousands : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
};

int main() {
    std::cout << std::boolalpha << true << ' ' << std::hex << std::showbase << 255 << std::dec << std::setw(6) << std::setfill('*') << -42
              << ' ' << 1.0 / 3 << ' ' << std::fixed << std::setprecision(2) << 2.5f << ' ' << std::quoted("a\"b") << std::endl;

    std::istringstream in("12 3.5e1 word rest of line\nlast,x");
    int whole;
    double real;
    std::string word, line, last;
    in >> whole >> real >> word >> std::ws;
    std::getline(std::getline(in, line), last, ',');
    std::cout << whole << '|' << real << '|' << word << '|' << line << '|' << last << '|' << bool(in >> whole) << '\n';

    std::ostringstream out;
    out.imbue(std::locale(out.getloc(), new Thousands));
    out << 1234567;

    char path[] = "/tmp/kiln test XXXXXX";
    close(mkstemp(path));
    std::ofstream(path) << out.str() << "\nsecond\n";
    std::ifstream file(path);
    std::remove(path);
    char buffer[16];
    file.getline(buffer, sizeof buffer);
    std::cout << buffer << ' ' << file.tellg() << ' ' << file.rdbuf();
    file.exceptions(std::ios::failbit);
    try {
        file >> word;
    } catch (const std::ios::failure& error) {
        std::cout << error.code().message() << '\n';
    }
    std::istringstream exact("four");
    exact.width(5);
    if (!(exact >> buffer).good() || exact.tellg() != 4) return 1;
    std::clog.rdbuf(nullptr);
    // variant out-of-bounds: char tiny[2]; std::istringstream("long").getline(tiny, 8);
}
