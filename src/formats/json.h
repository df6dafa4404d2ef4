// Writing Jansson's values.
#ifndef THRONG_FORMATS_JSON_H
#define THRONG_FORMATS_JSON_H

#include <jansson.h>

#include "formats/output.h"

// Writes `value` with a line end after it, and frees it. NULL means that there was no memory.
throng_status throng_json_write(json_t *value, throng_output *output, throng_error *err);

// A JSON string from text that may not be UTF-8, as file names may not be.
json_t *throng_json_text(const char *text);

#endif
