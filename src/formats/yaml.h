// YAML, and so JSON, as a tree whose nodes know their lines.
#ifndef THRONG_FORMATS_YAML_H
#define THRONG_FORMATS_YAML_H

#include "base/error.h"
#include "formats/arena.h"
#include "formats/text.h"

#define THRONG_MAX_YAML_DEPTH 32
#define THRONG_MAX_YAML_KEYS 10000     // In one mapping.
#define THRONG_MAX_YAML_ANCHORS 200000 // In one text.
#define THRONG_MAX_YAML_SIZE 10000000  // Values, with aliases expanded; 32 bytes of text add one.

// Reads one document. Aliases and `<<` merges are resolved, and duplicate keys are refused. The
// nodes live in `arena`, and point to `origin.file`.
throng_status throng_yaml_read(const char *text, throng_origin origin, throng_arena *arena,
                               const throng_node **out, throng_error *err);
// The same from a file. `path` must outlive the nodes.
throng_status throng_yaml_load(const char *path, throng_arena *arena, const throng_node **out,
                               throng_error *err);
// Whether a file is no scene, and has one of `keys`, which end with NULL. It never reads a pipe.
bool throng_yaml_file_is_marked(const char *path, const char *const *keys);

#endif
