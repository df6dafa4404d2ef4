// Numbers as text. The decimal mark is a point, whatever the host's locale.
#ifndef THRONG_FORMATS_NUMBER_H
#define THRONG_FORMATS_NUMBER_H

#include <throng/base.h>

// All of the text must be a finite decimal number, such as "-1.5e3" or "10_000".
bool throng_parse_number(const char *text, size_t length, double *out);
// Exact up to 2^64 - 1 when written in digits. "1e6" and "20.0" are whole numbers too.
bool throng_parse_whole(const char *text, uint64_t *out);

// These write at most THRONG_NUMBER_ROOM bytes and no zero, and return the end.
#define THRONG_NUMBER_ROOM 24
char *throng_put_whole(char *out, uint64_t value);
// Four decimals, and never "-0.0000". Values are clamped to 1e14.
char *throng_put_fixed(char *out, double value);

#endif
