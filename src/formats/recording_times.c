// A column of times: its unit, and dates.
#include <string.h>
#include <strings.h>

#include "formats/recording.h"

#define SPARSE 8 // Seconds between rows. A tracker at 120 frames a second has that many ms.

// Times from `epoch` on would be thousands of years after 1970 in the unit before.
static const struct {
    const char *symbol, *name;
    double seconds, epoch, interval;
} units[] = {{"s", "seconds", 1, 0, 0},
             {"ms", "milliseconds", 1e-3, 1e11, SPARSE},
             {"us", "microseconds", 1e-6, 1e14, SPARSE * 1e3},
             {"ns", "nanoseconds", 1e-9, 1e17, SPARSE * 1e6}};
enum { UNIT_COUNT = sizeof units / sizeof *units };

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

double throng_recording_time_unit(const char *name, size_t length) {
    while (length && strchr(")]\"' ", name[length - 1])) length--;
    size_t start = length;
    while (start && !strchr("([_/-\"' ", name[start - 1])) start--;
    for (int i = 0; i < UNIT_COUNT; i++)
        if (is_word(name + start, length - start, units[i].symbol) ||
            is_word(name + start, length - start, units[i].name))
            return units[i].seconds;
    return 0;
}

throng_status throng_recording_infer_time_unit(throng_recording *r, throng_error *err) {
    if (r->time_unit != 0 || !r->fix_count) return THRONG_OK;
    throng_recording_sort(r);
    double interval = throng_recording_quantile(r, throng_fix_interval, 0.5);
    int by_size = 0, by_interval = 0;
    for (int i = 1; i < UNIT_COUNT; i++) {
        if (r->fixes->time >= units[i].epoch) by_size = i;
        if (interval >= units[i].interval) by_interval = i;
    }
    // A clock that counts nanoseconds from a machine's start soon passes for an epoch's too.
    if (by_interval > by_size)
        return throng_recording_refuse(
            r, err, 0,
            "a person's times are %.6g apart, so they look like %s; expected the crowd's key "
            "time_unit, as in --set crowds.0.time_unit=%s, or s if they are seconds",
            interval, units[by_interval].name, units[by_interval].symbol);
    r->time_unit = units[by_size].seconds;
    if (by_size)
        throng_recording_note(r, 0,
                              "the times look like %s since 1970, and are read so; to say so, use "
                              "the crowd's key time_unit, as in --set crowds.0.time_unit=%s",
                              units[by_size].name, units[by_size].symbol);
    return THRONG_OK;
}

// ---- Dates ----

typedef struct scanner {
    const char *at, *end;
} scanner;

static bool take_mark(scanner *s, const char *marks) {
    bool is_there = s->at < s->end && strchr(marks, *s->at);
    s->at += is_there;
    return is_there;
}

static bool take_digits(scanner *s, int count, int least, int most, int *out) {
    for (*out = 0; count--; *out = 10 * *out + s->at[-1] - '0')
        if (!take_mark(s, "0123456789")) return false;
    return *out >= least && *out <= most;
}

// Years begin in March here, so that a leap day is the last of one.
static int days_since_1970(int year, int month, int day) {
    year -= month < 3;
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 +
           day - 719469;
}

static bool take_zone(scanner *s, int *seconds) {
    int hours, minutes = 0;
    if (take_mark(s, "Zz") || !take_mark(s, "+-")) return true;
    int sign = s->at[-1] == '-' ? -1 : 1;
    if (!take_digits(s, 2, 0, 23, &hours)) return false;
    if ((take_mark(s, ":") || s->at < s->end) && !take_digits(s, 2, 0, 59, &minutes)) return false;
    *seconds = sign * (3600 * hours + 60 * minutes);
    return true;
}

bool throng_recording_date(const char *text, size_t length, double *seconds) {
    scanner s = {text, text + length};
    int year, month, day, hour, minute, second, digit, zone = 0;
    if (!(take_digits(&s, 4, 1, 9999, &year) && take_mark(&s, "-") &&
          take_digits(&s, 2, 1, 12, &month) && take_mark(&s, "-") &&
          take_digits(&s, 2, 1, 31, &day) && take_mark(&s, "Tt ") &&
          take_digits(&s, 2, 0, 23, &hour) && take_mark(&s, ":") &&
          take_digits(&s, 2, 0, 59, &minute) && take_mark(&s, ":") &&
          take_digits(&s, 2, 0, 60, &second)))
        return false;
    double fraction = 0, place = 1;
    if (take_mark(&s, ".,"))
        while (take_digits(&s, 1, 0, 9, &digit)) fraction += digit * (place /= 10);
    if (!take_zone(&s, &zone) || s.at != s.end) return false;
    *seconds = 86400.0 * days_since_1970(year, month, day) +
               (3600 * hour + 60 * minute + second - zone) + fraction;
    return true;
}
