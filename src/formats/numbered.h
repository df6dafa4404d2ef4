// Pictures that are numbered after a pattern such as img1/%06d.png, in which %% is a per cent sign.
// ffmpeg takes a gap in them for the end, and does not say which one it cannot decode.
#ifndef THRONG_FORMATS_NUMBERED_H
#define THRONG_FORMATS_NUMBERED_H

#include "formats/path.h"

// Each gives a file's path, or "" if there is none.
//
// The first that is missing although later ones are there.
throng_path throng_numbered_missing(const char *pattern);
// The first that is empty, or a PNG or JPEG without its closing mark.
throng_path throng_numbered_cut_off(const char *pattern);
// The one that follows `count` others.
throng_path throng_numbered_after(const char *pattern, uint32_t count);

#endif
