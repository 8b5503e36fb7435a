// POSIX: strptime, in the "C" locale.
#define _GNU_SOURCE
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support.h"

static const char *const DAYS[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", NULL};
static const char *const MONTHS[] = {"January", "February",  "March",   "April",    "May",      "June", "July",
                                     "August",  "September", "October", "November", "December", NULL};
static const char *const HALVES[] = {"AM", "PM", NULL};

// The text is null once it has failed to match.
struct Parse {
  const char *text;
  struct tm *time;
  int century, year_in_century, hour_in_half, half;
  int has_year, has_month, has_day, has_weekday, has_day_in_year;
};

static void skip_spaces(struct Parse *parse) {
  while (isspace((unsigned char)*parse->text)) parse->text++;
}

static int fail(struct Parse *parse) {
  parse->text = NULL;
  return 0;
}

static int number(struct Parse *parse, int least, int most, int digits) {
  skip_spaces(parse);
  if (!isdigit((unsigned char)*parse->text)) return fail(parse);
  int value = 0;
  do value = value * 10 + (*parse->text++ - '0');
  while (--digits > 0 && value * 10 <= most && isdigit((unsigned char)*parse->text));
  return value < least || value > most ? fail(parse) : value;
}

// A name matches in full or by its first three letters.
static int name(struct Parse *parse, const char *const *names) {
  for (int index = 0; names[index]; index++) {
    size_t length = strlen(names[index]);
    if (strncasecmp(parse->text, names[index], length) != 0) length = 3;
    if (strncasecmp(parse->text, names[index], length) != 0) continue;
    parse->text += length;
    return index;
  }
  return fail(parse);
}

static long zone_offset(struct Parse *parse) {
  skip_spaces(parse);
  char sign = *parse->text++;
  if (sign == 'Z') return 0;
  int minutes = sign == '+' || sign == '-' ? 60 * number(parse, 0, 99, 2) : fail(parse);
  if (parse->text && *parse->text == ':') parse->text++;
  if (parse->text && isdigit((unsigned char)*parse->text)) minutes += number(parse, 0, 59, 2);
  return (sign == '-' ? -60L : 60L) * minutes;
}

static void seconds_since_epoch(struct Parse *parse) {
  char *end;
  time_t seconds = strtoll(parse->text, &end, 10);
  parse->text = isdigit((unsigned char)*parse->text) && localtime_r(&seconds, parse->time) ? end : NULL;
}

static void match(struct Parse *parse, const char *format);

static void convert(struct Parse *parse, char conversion) {
  struct tm *time = parse->time;
  switch (conversion) {
    case 'a':
    case 'A': time->tm_wday = name(parse, DAYS), parse->has_weekday = 1; break;
    case 'b':
    case 'B':
    case 'h': time->tm_mon = name(parse, MONTHS), parse->has_month = 1; break;
    case 'c': match(parse, "%a %b %e %H:%M:%S %Y"); break;
    case 'C': parse->century = number(parse, 0, 99, 2); break;
    case 'd':
    case 'e': time->tm_mday = number(parse, 1, 31, 2), parse->has_day = 1; break;
    case 'D':
    case 'x': match(parse, "%m/%d/%y"); break;
    case 'F': match(parse, "%Y-%m-%d"); break;
    case 'H':
    case 'k': time->tm_hour = number(parse, 0, 23, 2); break;
    case 'I':
    case 'l': parse->hour_in_half = number(parse, 1, 12, 2) % 12; break;
    case 'j': time->tm_yday = number(parse, 1, 366, 3) - 1, parse->has_day_in_year = 1; break;
    case 'm': time->tm_mon = number(parse, 1, 12, 2) - 1, parse->has_month = 1; break;
    case 'M': time->tm_min = number(parse, 0, 59, 2); break;
    case 'n':
    case 't': skip_spaces(parse); break;
    case 'p': parse->half = name(parse, HALVES); break;
    case 'r': match(parse, "%I:%M:%S %p"); break;
    case 'R': match(parse, "%H:%M"); break;
    case 's': seconds_since_epoch(parse); break;
    case 'S': time->tm_sec = number(parse, 0, 61, 2); break;
    case 'T':
    case 'X': match(parse, "%H:%M:%S"); break;
    case 'u': time->tm_wday = number(parse, 1, 7, 1) % 7, parse->has_weekday = 1; break;
    case 'w': time->tm_wday = number(parse, 0, 6, 1), parse->has_weekday = 1; break;
    case 'y': parse->year_in_century = number(parse, 0, 99, 2); break;
    case 'Y': time->tm_year = number(parse, 0, 9999, 4) - 1900, parse->has_year = 1; break;
    case 'z': time->tm_gmtoff = zone_offset(parse); break;
    case 'Z':
      skip_spaces(parse);
      while (*parse->text && !isspace((unsigned char)*parse->text)) parse->text++;
      break;
    case '%': parse->text = *parse->text == '%' ? parse->text + 1 : NULL; break;
    default: __kiln_unsupported("this conversion of strptime");
  }
}

static void match(struct Parse *parse, const char *format) {
  for (; *format && parse->text; format++) {
    if (isspace((unsigned char)*format)) {
      skip_spaces(parse);
    } else if (*format != '%') {
      parse->text = *parse->text == *format ? parse->text + 1 : NULL;
    } else {
      format += 1 + strspn(format + 1, "EO_-0^#");
      convert(parse, *format);
    }
  }
}

// The members that follow from a whole date.
static void complete(const struct Parse *parse) {
  struct tm *time = parse->time;
  int has_date = parse->has_month && parse->has_day;
  if (!parse->has_year || !(has_date || parse->has_day_in_year)) return;
  struct tm date = {.tm_year = time->tm_year, .tm_mon = has_date ? time->tm_mon : 0, .tm_mday = has_date ? time->tm_mday : time->tm_yday + 1};
  timegm(&date);
  if (!has_date) time->tm_mon = date.tm_mon, time->tm_mday = date.tm_mday;
  if (!parse->has_weekday) time->tm_wday = date.tm_wday;
  if (!parse->has_day_in_year) time->tm_yday = date.tm_yday;
}

char *strptime(const char *text, const char *format, struct tm *time) {
  struct Parse parse = {text, time, .century = -1, .year_in_century = -1, .hour_in_half = -1};
  match(&parse, format);
  if (!parse.text) return NULL;
  if (parse.hour_in_half >= 0) time->tm_hour = parse.hour_in_half + 12 * parse.half;
  if (parse.century >= 0 || parse.year_in_century >= 0) {
    int century = parse.century >= 0 ? parse.century : parse.year_in_century < 69 ? 20 : 19;
    time->tm_year = (century - 19) * 100 + (parse.year_in_century < 0 ? 0 : parse.year_in_century);
    parse.has_year = 1;
  }
  complete(&parse);
  return (char *)parse.text;
}
