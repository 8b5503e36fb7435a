// [class.prop] Triviality and standard layout follow from the members and bases.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Empty {}; struct Data { int n; };
struct Provided { Provided(); }; struct Initialised { int n = 0; }; struct Late { Late(const Late&); };
Late::Late(const Late&) = default;
struct Poly { virtual void f(); }; struct Shared : virtual Empty {}; struct Destroys { ~Destroys(); };
static_assert(__is_trivially_copyable(Provided) && !__is_trivial(Provided) && !__is_trivial(Initialised) && __is_trivial(Data[2]));
static_assert(!__is_trivially_copyable(Late) && !__is_trivially_copyable(Poly) && !__is_trivially_copyable(Destroys));
struct Split : Data { int m; }; struct Mixed { int a; private: int b; }; struct First : Empty { Empty e; }; struct Fine : Empty, Data {};
static_assert(!__is_standard_layout(Split) && !__is_standard_layout(Mixed) && !__is_standard_layout(First) && __is_standard_layout(Fine));
struct Zero { int : 0; }; union None {};
static_assert(__is_empty(Zero) && !__is_empty(None) && !__is_empty(Shared) && !__is_polymorphic(Shared));
static_assert(__is_aggregate(Initialised) && __is_aggregate(Split) && !__is_aggregate(Mixed) && !__is_aggregate(Poly) && __is_aggregate(int[]));
struct Padded { char c; int n; }; struct Bits { unsigned a : 31, b : 1; };
static_assert(__has_unique_object_representations(Data) && !__has_unique_object_representations(Padded));
static_assert(__has_unique_object_representations(Bits) && !__has_unique_object_representations(float) && !__has_unique_object_representations(Empty));
static_assert(!__is_trivially_constructible(Destroys) && __is_trivially_assignable(Destroys&, Destroys) && !__is_assignable(int, int));
static_assert(__is_constructible(Data, int) && __is_constructible(int[2]) && !__is_constructible(int[]) && !__is_constructible(int&, long&));
static_assert(!__is_constructible(Fine&&, Data) && !__is_constructible(void) && !__is_constructible(int*, long) && __is_constructible(bool, decltype(nullptr)));
static_assert(__is_base_of(Data, const Data) && !__is_base_of(int, int) && !__is_base_of(None, None) && __is_convertible(void, void));
#ifndef FIXED
struct Unknown; bool empty = __is_empty(Unknown); // error: ill-formed
#endif
