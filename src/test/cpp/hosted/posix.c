// POSIX's and BSD's conveniences: parsing times, streams on memory, positioned input and output, and complaints.
// mode: run
// stdout: 124 2 5 2 64 22:07 -19800 [rest]
// stdout: 99 1 28 0
// stdout: 12 34 bX 4
// stdout: posix.c: 3 left
// stdout: posix.c: open: No such file or directory
// oracle: g++-12
#define _GNU_SOURCE
#include <assert.h>
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

int main(void) {
    struct tm time = {0};
    char *rest = strptime("5 mar 2024  10:07 PM -05:30rest", "%d %b %Y %I:%M %p %z", &time);
    printf("%d %d %d %d %d %d:%02d %ld [%s]\n", time.tm_year, time.tm_mon, time.tm_mday, time.tm_wday, time.tm_yday, time.tm_hour,
           time.tm_min, time.tm_gmtoff, rest);
    strptime("99/059", "%y/%j", &time);
    printf("%d %d %d %d\n", time.tm_year, time.tm_mon, time.tm_mday, time.tm_wday);
    assert(!strptime("2024-13-01", "%F", &time) && !strptime("12:", "%R", &time));

    int first, second;
    FILE *memory = fmemopen("12 345", 5, "r");
    assert(fscanf(memory, "%d %d", &first, &second) == 2);
    fclose(memory);
    FILE *file = tmpfile();
    char pair[3] = "";
    assert(write(fileno(file), "ab\n\n", 4) == 4 && pwrite(fileno(file), "X", 1, 2) == 1 && pread(fileno(file), pair, 2, 1) == 2);
    printf("%d %d %s %ld\n", first, second, pair, lseek(fileno(file), 0, SEEK_CUR));
    rewind(file);
    wchar_t line[8];
    assert(fgetws(line, 8, file) && wcscmp(line, L"abX\n") == 0 && !fgetws(line, 8, file));
    fclose(file);

    fflush(stdout);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    warnx("%d left", 3);
    errno = ENOENT;
    err(0, "open");
}
