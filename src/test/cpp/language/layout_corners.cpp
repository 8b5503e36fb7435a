// Over-wide bit-fields, packed polymorphic classes and the empty virtual bases of members follow the ABI.
// flags: -std=c++20
// oracle: g++-16 clang-23
struct Wide { char bits : 20; };
static_assert(sizeof(Wide) == 4 && alignof(Wide) == 2);

struct __attribute__((packed)) Packed { virtual void act(); };
static_assert(alignof(Packed) == 1);

struct Empty {};
struct Virtual : virtual Empty { virtual void act(); };
struct Overlapping { [[no_unique_address]] Empty member; ~Overlapping(); };
struct Whole : Overlapping, Empty { Virtual parts[2]; char last; };
static_assert(sizeof(Whole) == 32);
