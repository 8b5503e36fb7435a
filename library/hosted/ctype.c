// C17 7.4, 7.30: character classes, and the tables that glibc's macros read.
#define __NO_CTYPE
#include <ctype.h>
#include <wctype.h>

#include "support.h"

int strcmp(const char *, const char *);

// What lies beyond ASCII depends on the locale. These are written in Java.
int __kiln_wide_classes(wint_t character);
wint_t __kiln_wide_lower(wint_t character);
wint_t __kiln_wide_upper(wint_t character);

// glibc documents that it takes any char, so only what lies outside its tables is undefined.
enum { NEGATIVES = 128, ENTRIES = NEGATIVES + 256 };

enum {
  VISIBLE = _ISprint | _ISgraph,
  UPPER = VISIBLE | _ISalnum | _ISalpha | _ISupper,
  LOWER = VISIBLE | _ISalnum | _ISalpha | _ISlower,
};

#define FROM(first, last) [NEGATIVES + first ... NEGATIVES + last]

static const unsigned short classes[ENTRIES] = {
    FROM(0, '\b') = _IScntrl,
    FROM('\t', '\t') = _IScntrl | _ISspace | _ISblank,
    FROM('\n', '\r') = _IScntrl | _ISspace,
    FROM(0x0E, 0x1F) = _IScntrl,
    FROM(' ', ' ') = _ISprint | _ISspace | _ISblank,
    FROM('!', '/') = VISIBLE | _ISpunct,
    FROM('0', '9') = VISIBLE | _ISalnum | _ISdigit | _ISxdigit,
    FROM(':', '@') = VISIBLE | _ISpunct,
    FROM('A', 'F') = UPPER | _ISxdigit,
    FROM('G', 'Z') = UPPER,
    FROM('[', '`') = VISIBLE | _ISpunct,
    FROM('a', 'f') = LOWER | _ISxdigit,
    FROM('g', 'z') = LOWER,
    FROM('{', '~') = VISIBLE | _ISpunct,
    FROM(0x7F, 0x7F) = _IScntrl,
};

const unsigned short **__ctype_b_loc(void) {
  static const unsigned short *table = classes + NEGATIVES;
  return &table;
}

static int checked(const char *function, int character) {
  if (character < -NEGATIVES || character >= ENTRIES - NEGATIVES) __kiln_invalid(function, "its argument is not a character");
  return character;
}

int iswctype(wint_t character, wctype_t wanted) {
  return (character < 0x80 ? classes[NEGATIVES + character] : __kiln_wide_classes(character)) & wanted;
}

#define EACH_CLASS(DO) \
  DO(alnum) DO(alpha) DO(blank) DO(cntrl) DO(digit) DO(graph) DO(lower) DO(print) DO(punct) DO(space) DO(upper) DO(xdigit)

#define TESTS(name)                                                                                    \
  int is##name(int character) { return classes[NEGATIVES + checked(__func__, character)] & _IS##name; } \
  int isw##name(wint_t character) { return iswctype(character, _IS##name); }

EACH_CLASS(TESTS)

wctype_t wctype(const char *wanted) {
#define MATCH(name) \
  if (strcmp(wanted, #name) == 0) return _IS##name;
  EACH_CLASS(MATCH)
  return 0;
}

static wint_t ascii_lower(wint_t character) { return character - 'A' < 26 ? character + ('a' - 'A') : character; }

static wint_t ascii_upper(wint_t character) { return character - 'a' < 26 ? character - ('a' - 'A') : character; }

wint_t towlower(wint_t character) { return character < 0x80 ? ascii_lower(character) : __kiln_wide_lower(character); }

wint_t towupper(wint_t character) { return character < 0x80 ? ascii_upper(character) : __kiln_wide_upper(character); }

int tolower(int character) { return ascii_lower(checked(__func__, character)); }

int toupper(int character) { return ascii_upper(checked(__func__, character)); }

int isascii(int character) { return (character & ~0x7F) == 0; }

int toascii(int character) { return character & 0x7F; }

struct Mapping {
  const int *table;
  int entries[ENTRIES];
};

static const int **tabulated(struct Mapping *mapping, int (*map)(int)) {
  if (!mapping->table) {
    for (int i = 0; i < ENTRIES; i++) mapping->entries[i] = map(i - NEGATIVES);
    mapping->table = mapping->entries + NEGATIVES;
  }
  return &mapping->table;
}

const int **__ctype_tolower_loc(void) {
  static struct Mapping mapping;
  return tabulated(&mapping, tolower);
}

const int **__ctype_toupper_loc(void) {
  static struct Mapping mapping;
  return tabulated(&mapping, toupper);
}
