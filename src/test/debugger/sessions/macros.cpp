// An expression has the macros of the place where the evaluation has stopped.
#define SCALE 2
constexpr int early(int later) {
  return later * SCALE;
}
#undef SCALE
#define SCALE 10
#define later 99
static_assert(early(3) == 6);
/* kiln debug macros.cpp:9
Stopped at the start of the constant expression, macros.cpp:9
9	static_assert(early(3) == 6);
(kiln) break 4
Breakpoint 1 at macros.cpp:4
(kiln) run
Breakpoint 1, early (later=3) at macros.cpp:4
4	  return later * SCALE;
(kiln) print later * SCALE
$1 = 6
(kiln) up
#1  the constant expression at macros.cpp:9
9	static_assert(early(3) == 6);
(kiln) print later * SCALE
$2 = 990
*/
