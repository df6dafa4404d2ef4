#include "base/decimal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool parse_exponent(const char *at, const char *end, int *out) {
    bool negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+')) at++;
    if (at == end) return false;
    int value = 0;
    for (; at < end; at++) {
        if (!is_digit(*at)) return false;
        if (value < 10000) value = 10 * value + (*at - '0');
    }
    *out = negative ? -value : value;
    return true;
}

// strtod rounds correctly, but takes its decimal mark from the locale. So it is given the digits
// with no mark, and an exponent that makes up for that.
bool throng_parse_number(const char *text, size_t length, double *out) {
    enum { LONGEST = 120 };
    char plain[LONGEST + 16], *put = plain;
    if (length > LONGEST) return false;
    const char *at = text, *end = text + length;
    if (at < end && (*at == '-' || *at == '+')) *put++ = *at++;
    int digits = 0, decimals = 0, exponent = 0;
    uint64_t whole = 0;
    for (bool past_mark = false; at < end && *at != 'e' && *at != 'E'; at++) {
        if (is_digit(*at)) {
            *put++ = *at;
            whole = 10 * whole + (uint64_t)(*at - '0');
            digits++;
            decimals += past_mark;
        } else if (*at == '.' && !past_mark) {
            past_mark = true;
        } else if (*at != '_' || !digits) {
            return false;
        }
    }
    if (!digits || (at < end && !parse_exponent(at + 1, end, &exponent))) return false;
    exponent -= decimals;
    // Most numbers are a quotient of two exact doubles, and one division rounds that correctly.
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (digits <= 15 && exponent <= 0 && exponent >= -15) {
        *out = (*text == '-' ? -(double)whole : (double)whole) / tens[-exponent];
        return true;
    }
    *put++ = 'e';
    *put++ = exponent < 0 ? '-' : '+';
    *throng_put_whole(put, (uint64_t)abs(exponent)) = '\0';
    *out = strtod(plain, NULL);
    return isfinite(*out);
}

bool throng_parse_whole(const char *text, uint64_t *out) {
    uint64_t value = 0;
    const char *at = text;
    for (; is_digit(*at); at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (value > (UINT64_MAX - digit) / 10) return false;
        value = 10 * value + digit;
    }
    if (*at || at == text) {
        double number;
        if (!throng_parse_number(text, strlen(text), &number)) return false;
        if (number < 0 || number > 0x1p53 || number != floor(number)) return false;
        value = (uint64_t)number;
    }
    *out = value;
    return true;
}

char *throng_put_whole(char *out, uint64_t value) {
    char *end = out + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) end++;
    for (char *at = end; at > out; value /= 10) *--at = (char)('0' + value % 10);
    return end;
}
