// A camera's calibration as OpenCV's FileStorage saves it: YAML, JSON or XML. Its parts may be
// spread over several files.
#ifndef THRONG_FORMATS_CALIBRATION_FILE_H
#define THRONG_FORMATS_CALIBRATION_FILE_H

#include <throng/calibration.h>

#include "base/tree.h"

enum { THRONG_CALIBRATION_PARTS = 8, THRONG_MOST_IN_PART = 14 };

// Starts zeroed. A part that is given again replaces the earlier one.
typedef struct throng_calibration_parts {
    struct throng_calibration_part {
        throng_origin origin;
        uint32_t count; // 0 if it has not been given.
        double values[THRONG_MOST_IN_PART];
    } items[THRONG_CALIBRATION_PARTS];
} throng_calibration_parts;

// A file may hold anything else too. `path` must outlive `parts`.
throng_status throng_calibration_gather_file(throng_calibration_parts *parts, const char *path,
                                             throng_error *err);
// A mapping that somebody has typed, and so may not.
throng_status throng_calibration_gather(throng_calibration_parts *parts, const throng_node *map,
                                        throng_error *err);
// `unit` is the metres in one unit of the files' world. `origin` is blamed for what is missing.
throng_status throng_calibration_assemble(const throng_calibration_parts *parts, double unit,
                                          throng_origin origin, throng_calibration *out,
                                          throng_error *err);

// OpenCV's rvec: along the rotation's axis, and as long as its angle.
void throng_calibration_rvec(const throng_calibration *calibration, double rvec[3]);

#endif
