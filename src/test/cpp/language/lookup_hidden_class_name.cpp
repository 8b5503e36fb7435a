// [basic.lookup.elab] A variable or function hides a class of the same name.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct stat { int size; static constexpr int id = 4; };
int stat(struct stat*);
struct stat buffer;
static_assert(stat::id == 4);
struct Child : stat {};
enum colour { red };
int colour;
enum colour paint = red;
struct Holder { struct Later* next; };
Later* later;
#ifndef FIXED
stat other; // error: ill-formed
#endif
// variant ill-formed: union stat wrongKey;
// variant ill-formed: enum missing m;
