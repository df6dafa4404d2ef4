// Everybody's place and look, kept on the device, and the view as compute shaders see it. Places
// are uploaded once for each record and looks when they change, so a picture costs the CPU nothing
// for somebody who is not posed.
#ifndef THRONG_RENDER_SIEVE_H
#define THRONG_RENDER_SIEVE_H

#include "render/character_list.h"
#include "render/occluders.h"
#include "render/quadtree.h"

// The words of a set of cull.comp's tallies, after one for each rung.
enum { THRONG_TALLY_OUTSIDE = THRONG_MAX_RUNGS, THRONG_TALLY_HIDDEN, THRONG_TALLY_EXTENT };
// The lists of specks. Large ones would have been in one of the others.
enum {
    THRONG_LIMB_SPECKS,
    THRONG_POINT_SPECKS,
    THRONG_TILE_SPECKS,
    THRONG_LARGE_SPECKS,
    THRONG_SPECK_KINDS
};
enum { THRONG_TALLIES = 32, THRONG_TALLY_SETS = 64 };

// As in sieve.glsl.
typedef struct throng_sieve_block {
    vec4 seen_planes[6], sunlit_planes[6];
    float to_eye[16];
    float eye[3], pixels_per_metre;
    float sun[3], sun_slant; // How much longer a ray is than the height that it falls.
    float anchor[3], share;
    float to_shadow_tip[3]; // In the eye's axes, for somebody a metre tall.
    float shadow_slack;     // Metres: how far from a shadow it may still darken something.
    int32_t picture[2];
    float near, far;
    uint32_t people, forced_rung, full_detail, has_occluders;
    uint32_t sees_all, coloured, shadow_rungs[2];
    float eye_from_anchor[3], ceiling;
    throng_quadtree tree;
    float rungs[THRONG_MAX_RUNGS][4]; // The least size in pixels, and the colour.
    int32_t pyramid_levels[THRONG_OCCLUDER_LEVELS][4];
} throng_sieve_block;

// The far colours of one look. The top bytes hold the rest of a Person of sieve.glsl.
typedef struct throng_far_look {
    uint32_t words[4];
} throng_far_look;

// Starts zeroed. The context owns its OpenGL objects.
typedef struct throng_sieve {
    throng_sieve_block block;
    const throng_occluders *occluders; // The view's.
    struct throng_guild *guild;        // Likewise. Only its leader has whole tiles.
    bool all_in_tiles;
    GLuint block_buffer, tile_program;
    throng_store motes, looks, tiles;
    // What each of those three holds, or 0.
    uint64_t motes_digest, looks_digest, tiles_digest;
    // The looks and who wore them, as they are now and as they were before.
    throng_far_look *far_looks[2];
    uint64_t *wearers;
    uint32_t wearer_count;
} throng_sieve;

// Once a picture. `list` tells it of the other families, and of whose cloth can move.
throng_status throng_sieve_load(throng_sieve *sieve, const throng_frame *frame,
                                const throng_view *view, const throng_crowd_list *list,
                                throng_error *err);
// Makes `*program` current, having linked it if it is 0, and binds all that sieve.glsl,
// occluders.glsl and quadtree.glsl read. `switches` are whole lines, or "".
throng_status throng_sieve_use(const throng_sieve *sieve, const char *shader, const char *switches,
                               GLuint *program, throng_error *err);
void throng_sieve_release(throng_sieve *sieve);

#endif
