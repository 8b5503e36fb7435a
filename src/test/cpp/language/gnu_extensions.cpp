// [intro.compliance] GNU extensions that everyday code relies on.
// flags: -std=gnu++20
// oracle: g++-16 clang-23

constexpr int statement(int n) { return ({ int twice = n * 2; twice + 1; }); }
constexpr int range(int n) { switch (n) { case 1 ... 5: return 1; default: return 0; } }
static_assert(statement(2) == 5 && range(3) == 1 && range(6) == 0 && (0 ?: 4) == 4 && (3 ?: 4) == 3);
struct Flexible { int n; long rest[]; }; struct None { int a[0]; };
static_assert(sizeof(Flexible) == 8 && sizeof(None) == 0 && __is_same(__typeof__(+'a'), int));
typedef int Byte __attribute__((mode(QI)));
typedef int Aligned __attribute__((aligned(16)));
struct HoldsAligned { char c; Aligned a; };
enum __attribute__((packed)) Tiny { tiny = 200 };
static_assert(sizeof(Byte) == 1 && sizeof(Tiny) == 1);
static_assert(alignof(Aligned) == 16 && sizeof(HoldsAligned) == 32);
constexpr __complex__ double z = {1.0, 2.0};
static_assert(__real__(z * z) == -3 && __imag__ z == 2);
struct Anonymous { struct { int x, y; }; };
static_assert(Anonymous{{1, 2}}.y == 2 && (Anonymous){{3, 4}}.x == 3);
int runtime(int n, int* __restrict p) {
    int variable[n];
    void* target = &&done;
    asm volatile("" : "+r"(n) : "m"(*p) : "memory");
    goto *target;
done:
    return sizeof variable + __builtin_expect(n, 0) + __atomic_load_n(p, __ATOMIC_RELAXED) + __sync_fetch_and_add(p, 1);
}
