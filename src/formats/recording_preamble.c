#include "formats/recording_preamble.h"

#include <string.h>
#include <strings.h>

#include "formats/recording.h"
#include "formats/table.h"

#define DIGITS "0123456789"

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The next run of letters, or number, or end of a line. It is empty at `end`.
static throng_cell token_after(throng_cell last, const char *end) {
    const char *at = last.text + last.length;
    while (at < end && !is_letter(*at) && !strchr(DIGITS "\n", *at)) at++;
    if (at >= end || *at == '\n') return (throng_cell){at, at < end};
    size_t length = strspn(at, DIGITS);
    if (length && strchr(".,", at[length]) && at[length] && strspn(at + length + 1, DIGITS))
        length += 1 + strspn(at + length + 1, DIGITS);
    if (!length)
        while (is_letter(at[length])) length++;
    return (throng_cell){at, length};
}

// `words` has a space before and after each.
static bool is_among(throng_cell token, const char *words) {
    for (const char *at = words; at[1]; at = strchr(at + 1, ' '))
        if (strcspn(at + 1, " ") == token.length &&
            strncasecmp(at + 1, token.text, token.length) == 0)
            return true;
    return false;
}

static double unit_named(throng_cell token) {
    if (token.text[token.length] == '/') return 0; // That of a speed.
    if (is_among(token, " m metres meters metre meter ")) return 1;
    if (is_among(token, " cm centimetres centimeters centimetre centimeter ")) return 0.01;
    if (is_among(token, " mm millimetres millimeters millimetre millimeter ")) return 0.001;
    if (is_among(token, " ft feet ")) return 0.3048;
    return is_among(token, " px pixels pixel ") ? THRONG_IN_PIXELS : 0;
}

// What is said of x itself wins over a remark, which may be about something else.
double throng_preamble_unit(const char *text, const char *end) {
    double of_x = 0, remarked = 0;
    throng_cell last = {text, 0};
    for (throng_cell token; (token = token_after(last, end)).length; last = token) {
        double unit = unit_named(token);
        if (unit != 0 && is_among(last, " x ")) of_x = unit;
        if (unit != 0 && is_among(last, " in unit units ")) remarked = unit;
    }
    return of_x != 0 ? of_x : remarked;
}

static double rate_in(throng_cell token) {
    double rate;
    char mark;
    return throng_cell_number(token, &rate, &mark) && rate >= THRONG_LEAST_FRAME_RATE &&
                   rate <= THRONG_MOST_FRAME_RATE
               ? rate
               : 0;
}

// Likewise, "25 fps" may be part of the name of a video.
double throng_preamble_frame_rate(const char *text, const char *end) {
    double named = 0, remarked = 0;
    throng_cell last = {text, 0}, before = last;
    for (throng_cell token; (token = token_after(last, end)).length; before = last, last = token) {
        bool follows_name = is_among(last, " framerate fps ") ||
                            (is_among(last, " rate ") && is_among(before, " frame "));
        if (follows_name && named == 0) named = rate_in(token);
        if (is_among(token, " fps ") && remarked == 0) remarked = rate_in(last);
    }
    return named != 0 ? named : remarked;
}
