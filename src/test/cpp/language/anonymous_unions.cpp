// [class.union.anon] The members of an anonymous union belong to the enclosing scope.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Token {
    int kind;
    union { int number = 5; const char* text; union { char letter; }; };
    constexpr Token() : kind(0) {}
    constexpr Token(const char* s) : kind(1), text(s) {}
    constexpr Token(char c) : kind(2), letter(c) {}
};
static_assert(Token().number == 5 && *Token("x").text == 'x' && Token('c').letter == 'c' && __builtin_offsetof(Token, letter) == 8);
static_assert(__is_same(decltype(&Token::text), const char* Token::*) && Token().*&Token::number == 5);
static union { int shared; long wide; };
long read() { return wide; }
#ifndef FIXED
struct Clash { int n; union { int n; }; }; // error: ill-formed
#endif
// variant ill-formed: union Twice { int a = 1, b = 2; };
// variant ill-formed: union Refers { int& r; };
// variant ill-formed: union Virtual { virtual void f(); };
