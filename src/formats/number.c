#include "formats/number.h"

#include <math.h>
#include <string.h>

char *throng_put_fixed(char *out, double value) {
    double size = fabs(value);
    uint64_t units = (uint64_t)(int64_t)((size < 1e14 ? size : 1e14) * 1e4 + 0.5);
    *out = '-';
    out += value < 0 && units;
    out = throng_put_whole(out, units / 10000);
    uint32_t high = units % 10000 / 100, low = units % 100;
    const char decimals[] = {'.', (char)('0' + high / 10), (char)('0' + high % 10),
                             (char)('0' + low / 10), (char)('0' + low % 10)};
    memcpy(out, decimals, sizeof decimals);
    return out + sizeof decimals;
}

// To the microsecond, with as few decimals as that takes but at least one.
static char *put_time(char *out, double seconds) {
    uint64_t micro = (uint64_t)(seconds * 1e6 + 0.5);
    out = throng_put_whole(out, micro / 1000000);
    char *point = out;
    out = throng_put_whole(out, 1000000 + micro % 1000000);
    *point = '.';
    while (out > point + 2 && out[-1] == '0') out--;
    return out;
}

char *throng_put_stamp(char *out, uint64_t frame, double time) {
    *out++ = ',';
    out = throng_put_whole(out, frame);
    *out++ = ',';
    return put_time(out, time);
}
