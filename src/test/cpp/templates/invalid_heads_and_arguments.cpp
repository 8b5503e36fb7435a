// [temp.param], [temp.spec.partial], [temp.arg] Heads and arguments that break a rule.
// flags: -std=c++20
// oracle: g++-12 clang-23
template <class T> concept Any = true;
template <class T> concept Small = Any<T> && sizeof(T) < 4;
template <template <Small> class> struct TakesSmall;
template <template <Any> class> struct TakesAny;
template <Any> struct OfAny;
template <Small> struct OfSmall;
using Accepted = TakesSmall<OfAny>;
template <class T, class U = T> struct Late;
template <class T = int, class U> struct Late;
template <class T> constexpr int size() { return sizeof(T); }
template <Small T> constexpr int weight = size<T>();
static_assert(weight<char> == 1);
#ifndef FIXED
using Refused = TakesAny<OfSmall>;  // error: ill-formed
#endif
// variant ill-formed: template <class..., int = 0> struct Bad {}; Bad<int> bad;
// variant ill-formed: template <class = int, class> struct Bad;
// variant ill-formed: template <class = int, class> struct Late;
// variant ill-formed: template <int> struct Bad; template <long> struct Bad;
// variant ill-formed: template <class T> struct Bad { using T = int; };
// variant ill-formed: template <class T, class Unused> struct Late<T*, int>;
// variant ill-formed: template <int> struct Bad; template <int N> struct Bad<N>;
// variant ill-formed: template <> constexpr int size<char>() { return 2; }
// variant ill-formed: template <> constexpr int weight<char> = 2;
// variant ill-formed: template <> constexpr int weight<long> = 2;
// variant ill-formed: struct Text { const char* start; }; template <Text> struct Bad; using B = Bad<Text{"a"}>;
// variant ill-formed: template <template <int*> class> struct Bad; template <char*> struct Other; using B = Bad<Other>;
// variant not-constant: template <class> void bad(int n) { static_assert(n); }
