// [class.access] Access applies to names, after overload resolution.
// flags: -std=c++20
// oracle: g++-16 clang-23

class Safe {
    struct Key { int code = 4; };
    int pick(int) const;
    static constexpr int secret = 9;
    friend struct Owner;
    template <class> friend struct Family;
public:
    using PublicKey = Key;
    long pick(long) const;
    static constexpr Key key() { return {}; }
    struct Nested { static constexpr int seen = secret; };
    Key later(Key = Key{secret});
};
Safe::Key Safe::later(Safe::Key k) { return k; }
struct Owner { struct Inner { static constexpr int seen = Safe::secret; }; };
template <class T> struct Family { static constexpr int seen = Safe::secret; };
static_assert(Safe::key().code == 4 && Safe::PublicKey{}.code == 4 && Family<int>::seen == Owner::Inner::seen);
template <class T> concept Leaks = requires { T::secret; };
static_assert(!Leaks<Safe>);
#ifndef FIXED
long picked = Safe().pick(1); // error: ill-formed
#endif
// variant ill-formed: Safe::Key key;
// variant ill-formed: struct Heir : Owner { int n = Safe::secret; };
// variant ill-formed: struct Sub : Safe { int n = secret; };
// variant ill-formed: template <class T> int steal() { return T::secret; } int stolen = steal<Safe>();
// variant ill-formed: struct Reveal : Safe { using Safe::secret; };
// variant ill-formed: class NoDestroy { ~NoDestroy(); }; NoDestroy instance;
// variant ill-formed: class NoCopy { NoCopy(const NoCopy&); public: NoCopy(); }; NoCopy a, b = a;
// variant ill-formed: class NoConvert { operator int(); }; int n = NoConvert();
