// [class.bit], [bit.cast] Bit-fields wrap, and bit_cast sees the ABI's layout of bit-fields and packed members.
// flags: -std=c++20
struct Flags { unsigned low : 4; int middle : 4; unsigned high : 24; };
constexpr Flags stepped() {
  Flags flags{15, 7, 0x123456};
  ++flags.low;
  flags.middle += 1;
  return flags;
}
static_assert(stepped().low == 0 && stepped().middle == -8);
static_assert(__builtin_bit_cast(unsigned, stepped()) == 0x12345680);
static_assert(__builtin_bit_cast(Flags, 0xf1u).middle == -1);

struct __attribute__((packed)) Header { char tag; long length; };
struct Bytes { unsigned char at[9]; };
constexpr Bytes bytes = __builtin_bit_cast(Bytes, Header{'h', 0x0102030405060708});
static_assert(bytes.at[0] == 'h' && bytes.at[1] == 8 && bytes.at[8] == 1);
static_assert(__builtin_bit_cast(int, -1.0f) == -1082130432);
