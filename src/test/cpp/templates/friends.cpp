// [temp.friend] Friends may be one specialisation, a whole template, or defined in place.
// flags: -std=c++20
// oracle: g++-16

template <class T> class Vault;
template <class T> constexpr int open(const Vault<T>&);
template <class T> struct Agent { static constexpr int look(const Vault<int>&); struct Deputy; };
template <class T> class Vault {
    int secret = sizeof(T);
    friend constexpr int open<>(const Vault&);
    friend T;
    template <class U> friend class Vault;
    template <class U> friend constexpr int Agent<U>::look(const Vault<int>&);
    template <class U> friend constexpr int mix(const Vault& v, U u) { return v.secret + u; }
    friend constexpr int operator+(Vault a, Vault b) { return a.secret + b.secret; }
public:
    constexpr Vault() = default;
    constexpr Vault(int n) : secret(n) {}
    template <class U> constexpr int peek(Vault<U> other) const { return other.secret; }
};
template <class T> constexpr int open(const Vault<T>& v) { return v.secret; }
template <class T> constexpr int Agent<T>::look(const Vault<int>& v) { return v.secret; }
struct Owner { static constexpr int own() { return Vault<Owner>().secret; } };
static_assert(open(Vault<long>()) == 8 && Agent<char>::look({}) == 4 && mix(Vault<int>(), 1) == 5 && mix(Vault<char>(), 1) == 2);
static_assert(Vault<int>() + 3 == 7 && Vault<int>().peek(Vault<short>()) == 2 && Owner::own() == 1);
#ifndef FIXED
struct Thief { int n = Vault<int>().secret; }; // error: ill-formed
#endif
