// A tiny rigged glTF, made in code: a box round each bone of somebody 1.8 m tall.
#ifndef THRONG_TESTS_IO_FIGURINE_H
#define THRONG_TESTS_IO_FIGURINE_H

#include <jansson.h>

#include "formats/affine.h"
#include "sandbox.h"

// Node j is joint j of motion/skeleton.h. These follow.
enum { FIGURINE_ROOT = 19, FIGURINE_MESH, FIGURINE_VERTICES = 8 * 19 };
// Its accessors, each with the buffer view of the same number.
enum { FIGURINE_POSITIONS, FIGURINE_JOINTS, FIGURINE_WEIGHTS, FIGURINE_INDICES, FIGURINE_MATRICES };

typedef struct figurine_style {
    const char *const *names; // For the 19 joints, or NULL for none.
    affine placing;           // From throng's axes and metres. Zeroed, it is glTF's.
    float arm_angle;          // From hanging down, in radians.
    float bone_roll;          // Of each node about its bone, in radians. It moves no vertex.
    bool shod;                // Its heels and toes are a person's, and not those of two cubes.
    bool packed;              // Positions are quantised, strided and compressed.
} figurine_style;

typedef struct figurine {
    json_t *document;
    uint8_t buffer[262144];
    size_t size;
} figurine;

extern const char *const mixamo_names[];
extern const int figurine_parents[]; // -1 for the hips.

// A node at rest, in throng's axes and metres.
affine figurine_node(int joint, figurine_style style);

void figurine_make(figurine *f, figurine_style style);
// Appends a view of these bytes, and returns its number.
int figurine_add_view(figurine *f, const void *bytes, size_t size);
// The same for an accessor of `count` elements, with a view of its own.
int figurine_add_accessor(figurine *f, const void *bytes, size_t size, int count, int component,
                          const char *type);
// Sets a path such as "nodes/3/name" to some JSON. An index past the end appends; NULL deletes.
void figurine_set(const figurine *f, const char *path, const char *json);
// Writes a GLB, or else JSON with its buffer in "my data.bin", and frees the document.
void figurine_save(figurine *f, const char *path);

#endif
