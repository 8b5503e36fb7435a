// BSD's <err.h> and GNU's <error.h>: messages on the standard error stream that start with the program's name.
#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void complain(const char *program, const char *reason, const char *format, va_list arguments) {
  fprintf(stderr, "%s: ", program);
  if (format) vfprintf(stderr, format, arguments);
  fprintf(stderr, "%s%s\n", format && reason ? ": " : "", reason ? reason : "");
}

void vwarn(const char *format, va_list arguments) { complain(program_invocation_short_name, strerror(errno), format, arguments); }

void vwarnx(const char *format, va_list arguments) { complain(program_invocation_short_name, NULL, format, arguments); }

void verr(int status, const char *format, va_list arguments) {
  vwarn(format, arguments);
  exit(status);
}

void verrx(int status, const char *format, va_list arguments) {
  vwarnx(format, arguments);
  exit(status);
}

#define WITH_ARGUMENTS(call)   \
  va_list arguments;           \
  va_start(arguments, format); \
  call;                        \
  va_end(arguments)

void warn(const char *format, ...) { WITH_ARGUMENTS(vwarn(format, arguments)); }

void warnx(const char *format, ...) { WITH_ARGUMENTS(vwarnx(format, arguments)); }

void err(int status, const char *format, ...) { WITH_ARGUMENTS(verr(status, format, arguments)); }

void errx(int status, const char *format, ...) { WITH_ARGUMENTS(verrx(status, format, arguments)); }

unsigned error_message_count;

void error(int status, int number, const char *format, ...) {
  fflush(stdout);
  WITH_ARGUMENTS(complain(program_invocation_name, number ? strerror(number) : NULL, format, arguments));
  error_message_count++;
  if (status) exit(status);
}
