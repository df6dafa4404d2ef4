// Numbers in the files that throng reads and writes.
#ifndef THRONG_FORMATS_NUMBER_H
#define THRONG_FORMATS_NUMBER_H

#include "base/decimal.h"

// As throng_put_whole, with four decimals, and never "-0.0000". Values are clamped to 1e14.
char *throng_put_fixed(char *out, double value);

// ",frame,time", in at most THRONG_STAMP_ROOM bytes.
enum { THRONG_STAMP_ROOM = 3 * THRONG_NUMBER_ROOM };
char *throng_put_stamp(char *out, uint64_t frame, double time);

#endif
