// The Itanium ABI's __cxa_demangle, for the names that typeid gives.
#include <stdlib.h>
#include <string.h>

#include "support.h"

// Null unless the program has a type_info of that name.
const char *__kiln_demangled(const char *name);

char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status) {
  enum { SUCCESS = 0, INVALID_ARGUMENT = -3 };
  int is_valid = name && (size || !buffer);
  if (status) *status = is_valid ? SUCCESS : INVALID_ARGUMENT;
  if (!is_valid) return NULL;
  const char *text = __kiln_demangled(name);
  if (!text) __kiln_unsupported("demangling a name that typeid has not given");
  size_t needed = strlen(text) + 1;
  if (!buffer || *size < needed) {
    buffer = realloc(buffer, needed);
    if (size) *size = needed;
  }
  return strcpy(buffer, text);
}
