// A function that a system header declares extern is not instantiated, so it may need a class that is incomplete here.
// flags: -std=c++17
// oracle: g++-12
#include <iosfwd>
#include <string_view>
void print(std::ostream& out, std::string_view text) { out << text; }
