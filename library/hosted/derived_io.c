// Input and output that can be put together from the basic functions.
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "support.h"

// C17 7.29.3.2
wchar_t *fgetws(wchar_t *line, int size, FILE *stream) {
  int length = 0;
  for (wint_t next = 0; length < size - 1 && next != L'\n' && (next = fgetwc(stream)) != WEOF;) line[length++] = next;
  if (size <= 0 || (length == 0 && size > 1)) return NULL;
  line[length] = 0;
  return line;
}

// The stream reads a copy of the bytes.
FILE *fmemopen(void *bytes, size_t size, const char *mode) {
  if (!bytes || *mode != 'r' || strchr(mode, '+')) __kiln_unsupported("fmemopen for writing");
  FILE *stream = tmpfile();
  if (!stream) return NULL;
  fwrite(bytes, 1, size, stream);
  rewind(stream);
  return stream;
}

// Moves to an offset, and gives the one to return to.
static off_t visit(int descriptor, off_t offset) {
  off_t position = lseek(descriptor, 0, SEEK_CUR);
  return position < 0 || lseek(descriptor, offset, SEEK_SET) < 0 ? -1 : position;
}

ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset) {
  off_t position = visit(descriptor, offset);
  if (position < 0) return -1;
  ssize_t done = read(descriptor, bytes, size);
  lseek(descriptor, position, SEEK_SET);
  return done;
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
  off_t position = visit(descriptor, offset);
  if (position < 0) return -1;
  ssize_t done = write(descriptor, bytes, size);
  lseek(descriptor, position, SEEK_SET);
  return done;
}
