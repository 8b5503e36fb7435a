// Demangled type names, and conversions between UTF-8 and wider forms.
// mode: run
// flags: -std=c++17
// stdout: Box<Box<char const*, 2ul>, 1ul>|void (*)(int (&) [2][3], ...)|int (Box<bool, 0ul>::*)() const
// oracle: g++-12
#include <cxxabi.h>

#include <cassert>
#include <codecvt>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <typeinfo>

template <class T, std::size_t size>
struct Box {};

template <class T>
void show(char end) {
    char* name = abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr);
    std::printf("%s%c", name, end);
    std::free(name);
}

int main() {
    show<Box<Box<const char*, 2>, 1>>('|');
    show<void (*)(int (&)[2][3], ...)>('|');
    show<int (Box<bool, 0>::*)() const>('\n');

    std::codecvt_utf8_utf16<char16_t> facet;
    std::mbstate_t state{};
    const char text[] = "aé€😀\xC0";
    const char* read;
    char16_t wide[8], *written;
    assert(facet.in(state, text, text + 9, read, wide, wide + 8, written) == facet.partial && read == text + 6);
    assert(facet.in(state, text, text + 11, read, wide, wide + 8, written) == facet.error && written == wide + 5);
    assert(wide[1] == 0xE9 && wide[2] == 0x20AC && wide[3] == 0xD83D && wide[4] == 0xDE00);
    const char16_t* taken;
    char again[10], *end;
    assert(facet.out(state, wide, written, taken, again, again + 10, end) == facet.ok && __builtin_memcmp(again, text, 10) == 0);
}
