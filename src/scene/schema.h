// The table of keys, as a JSON Schema and as a page of the manual.
#ifndef THRONG_SCENE_SCHEMA_H
#define THRONG_SCENE_SCHEMA_H

#include <jansson.h>

#include "formats/output.h"

// Of draft 7. NULL if there is no memory.
json_t *throng_scene_schema(void);
// In Markdown.
throng_status throng_write_key_reference(throng_output *output, throng_error *err);

#endif
