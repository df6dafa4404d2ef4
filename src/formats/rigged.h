// A rigged model as its file has it, in any units, axes and pose: what the readers of glTF and FBX
// make, and what is then bound to throng's skeleton.
#ifndef THRONG_FORMATS_RIGGED_H
#define THRONG_FORMATS_RIGGED_H

#include "formats/affine.h"
#include "formats/arena.h"
#include "formats/humanoid.h"
#include "people/character.h"

enum {
    THRONG_MOST_VERTICES = 1000000,
    THRONG_MOST_TRIANGLES = 1000000,
    THRONG_MOST_BINDINGS = 65535,
    THRONG_MOST_INFLUENCES = 8,
};

// A joint of one skin, or the node that carries a mesh with no skin.
typedef struct throng_binding {
    uint32_t node;
    uint32_t skin;  // Any number that its fellows share; THRONG_NO_NODE with no skin.
    affine to_node; // From the mesh's space.
} throng_binding;

typedef struct throng_rigged_vertex {
    vec position, normal; // The normal is zero if the file has none.
    float uv[2], colour[4];
    uint16_t bindings[THRONG_MOST_INFLUENCES];
    float weights[THRONG_MOST_INFLUENCES]; // They need not add up to 1.
} throng_rigged_vertex;

typedef struct throng_rigged_triangle {
    uint32_t corners[3], piece;
} throng_rigged_triangle;

// The readers give `character` its pieces' materials, its textures and its warnings.
typedef struct throng_rigged {
    const char *path;
    throng_error *err;
    throng_character *character;
    struct throng_take *take; // If there is one, an animation is read in place of the meshes.
    throng_arena names;
    throng_rig_node *nodes;
    affine *locals; // From each node's space to its parent's.
    throng_binding *bindings;
    throng_rigged_vertex *vertices;
    throng_rigged_triangle *triangles;
    uint32_t node_count, binding_count, vertex_count, triangle_count;
    size_t texture_bytes;
    bool is_scenery; // So it may have far more materials than one person.
    bool has_map;
    uint32_t map[THRONG_JOINT_COUNT];
    throng_humanoid humanoid; // Once it is bound.
} throng_rigged;

#define throng_rigged_fail(model, ...)                                                             \
    throng_fail_at((model)->err, THRONG_BAD_INPUT, (model)->path, 0, __VA_ARGS__)

// `parent` must have been added already.
throng_status throng_rigged_add_node(throng_rigged *model, const char *name, uint32_t parent,
                                     affine local);
throng_status throng_rigged_add_binding(throng_rigged *model, throng_binding binding);
throng_status throng_rigged_add_vertex(throng_rigged *model, const throng_rigged_vertex *vertex);
throng_status throng_rigged_add_triangle(throng_rigged *model, throng_rigged_triangle triangle);
// Its role follows from the material's name.
throng_status throng_rigged_add_piece(throng_rigged *model, const char *name, throng_piece piece);

// Each returns the new texture; or warns, and returns THRONG_NO_TEXTURE.
uint32_t throng_rigged_decode_texture(throng_rigged *model, const uint8_t *bytes, size_t size,
                                      const char *name);
uint32_t throng_rigged_load_texture(throng_rigged *model, const char *path);
// The path of a file in the model's folder. It lives as long as the model; NULL with no memory.
const char *throng_rigged_beside(throng_rigged *model, const char *name);

// Frees all but the character.
void throng_rigged_release(throng_rigged *model);

// Picks the reader by what is in the file at the model's path.
throng_status throng_rigged_read(throng_rigged *model, const char **format);
// `bytes` are the whole file: a GLB, or JSON in UTF-8.
throng_status throng_gltf_read(throng_rigged *model, const uint8_t *bytes, size_t size);
throng_status throng_fbx_read(throng_rigged *model, const uint8_t *bytes, size_t size);

// Finds the human, and gives the character its meshes and skeleton in throng's rest pose.
throng_status throng_rigged_rebind(throng_rigged *model);

#endif
