#include "formats/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/text.h"

throng_status throng_json_write(json_t *value, throng_output *output, throng_error *err) {
    char *text = value ? json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(13)) : NULL;
    json_decref(value);
    if (!text) return throng_fail_memory(err);
    size_t length = strlen(text);
    text[length] = '\n';
    throng_status status = throng_output_write(output, text, length + 1, err);
    free(text);
    return status;
}

json_t *throng_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    char *plain = throng_text_join("", 0, text);
    if (!plain) return NULL;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at >= 0x80) *at = '?';
    string = json_string(plain);
    throng_release(NULL, plain);
    return string;
}
