// What `throng clip` and `throng check` say about a clip.
#ifndef THRONG_APP_CLIP_REPORT_H
#define THRONG_APP_CLIP_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "formats/clip.h"

void clip_describe(const throng_clip *clip, FILE *to);
json_t *clip_as_json(const throng_clip *clip);

// ---- For `throng check` ----

// `list` is a JSON array, which gains the clip's description with its path and a summary.
void clip_list(void *list, const throng_clip *clip);
// A line for each.
void clip_print_list(const json_t *list, FILE *to);
throng_status check_clip(const char *path, bool as_json, throng_error *err);

#endif
