// What the files of the glTF reader share: the document, and checked access to its data.
#ifndef THRONG_FORMATS_GLTF_H
#define THRONG_FORMATS_GLTF_H

#include <jansson.h>

#include "formats/rigged.h"

#define GLTF_ABSENT UINT32_MAX

typedef struct gltf_bytes {
    const uint8_t *start; // NULL until it is first needed.
    size_t size;
    uint8_t *owned;
} gltf_bytes;

typedef struct gltf {
    throng_rigged *model;
    json_t *root;
    gltf_bytes binary;           // A GLB's own buffer.
    gltf_bytes *buffers, *views; // One for each that the document has.
    size_t held_bytes;
} gltf;

// Every element lies inside its buffer.
typedef struct gltf_accessor {
    const uint8_t *start; // NULL if all are zero.
    uint32_t count;       // 0 for one that is absent.
    uint32_t width, type, stride;
    bool normalised;
    uint32_t sparse_count, sparse_type;
    const uint8_t *sparse_indices, *sparse_values;
} gltf_accessor;

static inline json_t *gltf_list(const gltf *g, const char *name) {
    return json_object_get(g->root, name);
}
static inline json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}
// "" if it is absent.
static inline const char *gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline affine affine_of_columns(const float *m) {
    return (affine){{vec_of(m), vec_of(m + 4), vec_of(m + 8)}, vec_of(m + 12)};
}

// `value`, which is called `name`, as a whole number below `limit`. If it is NULL, `*out` stays.
throng_status throng_gltf_whole(const gltf *g, const json_t *value, const char *name, size_t limit,
                                uint32_t *out);
// `object[key]` as an index into the document's `list`, or GLTF_ABSENT.
throng_status throng_gltf_index(const gltf *g, const json_t *object, const char *key,
                                const char *list, uint32_t *out);
// If `key` is absent, `out` stays.
throng_status throng_gltf_numbers(const gltf *g, const json_t *object, const char *key,
                                  size_t count, float *out);

// A data URI, or a file beside the model. Never the network. Release `out->owned`.
throng_status throng_gltf_fetch(gltf *g, const char *uri, gltf_bytes *out, throng_error *err);
// The buffer view that `object` names, decompressed.
throng_status throng_gltf_view(gltf *g, const json_t *object, gltf_bytes *out);
// The accessor at `object[key]`, which must have from `least` to `most` components.
throng_status throng_gltf_accessor(gltf *g, const json_t *object, const char *key, uint32_t least,
                                   uint32_t most, gltf_accessor *out);
// Writes `width` numbers.
void throng_gltf_element(const gltf_accessor *accessor, uint32_t index, float *out);

// Fills in the model's take. `numbers` go from the file's nodes to the model's.
throng_status throng_gltf_animation(gltf *g, const uint32_t *numbers);

// A material, as a piece of the character and a way to lay its texture.
typedef struct gltf_material {
    bool read;
    uint32_t piece, uv_set;
    float to_texture[2][3];
} gltf_material;

// `material` may be NULL. `textures` holds, for each image, 0 or 2 more than its texture.
throng_status throng_gltf_material(gltf *g, const json_t *material, uint32_t *textures,
                                   gltf_material *out);

#endif
