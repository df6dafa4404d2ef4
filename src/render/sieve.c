#include "render/sieve.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "motion/space.h"
#include "render/guild.h"

// A shadow on a hidden corner of a coarse triangle darkens the part of it that shows.
#define LONGEST_EDGE 1.0F
#define SHADOW_BLUR (3.0F / 512) // Of the shadow map's width: three texels of the coarsest.
#define LONGEST_SHADOW 8.F       // Of a speck, in its heights.

enum { BLOCK_BINDING = 6, UNIT_MOTES = 8, UNIT_LOOKS = 9, UNIT_TILES = 12 }; // As in the shaders.
enum { TEXEL_BYTES = 16 };
_Static_assert(sizeof(throng_mote) == 32, "a mote is two texels");

// ---- The view ----

static void find_planes(const float *to_clip, vec4 planes[6]) {
    mat4 matrix;
    memcpy(matrix, to_clip, sizeof matrix);
    glm_frustum_planes(matrix, planes);
}

static void describe_ladder(throng_sieve_block *block, const throng_view *view) {
    const throng_ladder *ladder = &view->ladder;
    block->forced_rung = ladder->forced ? ladder->rung : THRONG_NOT_DRAWN;
    block->full_detail = view->detail == THRONG_DETAIL_FULL;
    block->sees_all = ladder->sees_all;
    block->coloured = ladder->coloured;
    for (uint32_t rung = 0; rung < THRONG_RUNG_COUNT; rung++) {
        block->shadow_rungs[rung / 8] |= throng_shadow_level(ladder->quality, rung) << rung % 8 * 4;
        block->rungs[rung][0] = throng_crowd_least_pixels(ladder->quality, rung);
        for (int c = 0; c < 3; c++)
            block->rungs[rung][1 + c] =
                (float)(throng_rung_colour(rung) >> (16 - 8 * c) & 255) / 255;
    }
}

static void describe_picture(throng_sieve_block *block, const throng_occluders *occluders) {
    block->has_occluders = true;
    block->picture[0] = occluders->width;
    block->picture[1] = occluders->height;
    block->near = occluders->near;
    block->far = occluders->far;
    memcpy(block->to_eye, occluders->to_eye.raw, sizeof block->to_eye);
    memcpy(block->pyramid_levels, occluders->levels, sizeof block->pyramid_levels);
    float stretch = -1 / most(block->sun[2], 1 / LONGEST_SHADOW);
    vec3s tip = {{stretch * block->sun[0], stretch * block->sun[1], 0}};
    tip = glms_mat4_mulv3(occluders->to_eye, tip, 0);
    memcpy(block->to_shadow_tip, tip.raw, sizeof block->to_shadow_tip);
}

static void describe(throng_sieve_block *block, const throng_frame *frame,
                     const throng_view *view) {
    const throng_motes *motes = throng_frame_motes(frame);
    *block =
        (throng_sieve_block){.pixels_per_metre = view->pixels_per_metre,
                             .sun_slant = 1 / most(view->sun[2], 0.01F),
                             .share = throng_frame_share(frame),
                             .people = motes->count,
                             .ceiling = (float)(throng_frame_ceiling(frame) - motes->anchor[2])};
    for (int c = 0; c < 3; c++) {
        block->eye[c] = view->eye[c];
        block->sun[c] = view->sun[c];
        block->anchor[c] = (float)(motes->anchor[c] - view->origin[c]);
        block->eye_from_anchor[c] = view->eye[c] - block->anchor[c];
    }
    find_planes(view->to_clip, block->seen_planes);
    find_planes(view->to_shadow, block->sunlit_planes);
    vec4 *sides = block->sunlit_planes;
    block->shadow_slack =
        LONGEST_EDGE + SHADOW_BLUR * most(sides[0][3] + sides[1][3], sides[2][3] + sides[3][3]);
    describe_ladder(block, view);
    if (view->occluders) describe_picture(block, view->occluders);
}

// ---- The people ----

static throng_status find_far_look(const throng_look *look, uint32_t serial,
                                   const throng_crowd_list *list, throng_far_look *out,
                                   throng_error *err) {
    throng_far_colours colours;
    throng_status status = throng_crowd_list_colours(
        list, &(throng_figure){.look = look, .serial = serial}, &colours, err);
    if (status != THRONG_OK) return status;
    uint32_t hangs = throng_near_cloth_moves(list->cloth, look, 0);
    uint32_t reach = (uint32_t)lroundf(100 * throng_reach_of(look));
    const uint32_t rgb = 0xffffff;
    *out = (throng_far_look){{(colours.hair & rgb) | (uint32_t)look->body.height << 24,
                              (colours.skin & rgb) | hangs << 24,
                              (colours.top & rgb) | (uint32_t)throng_mix(serial) << 24,
                              (colours.bottom & rgb) | reach << 24}};
    return THRONG_OK;
}

// Only newcomers, and those who have changed their looks, are worked out.
static throng_status load_looks(throng_sieve *sieve, const throng_frame *frame,
                                const throng_crowd_list *list, throng_error *err) {
    const throng_motes *motes = throng_frame_motes(frame);
    if (motes->count == 0 || sieve->looks_digest == motes->wearers_digest) return THRONG_OK;
    sieve->looks_digest = 0;
    sieve->looks.is_only_read = true;
    throng_status status =
        throng_store_reserve(&sieve->looks, GL_RGBA32UI, motes->count, "the people's looks", err);
    if (status != THRONG_OK) return status;
    if (!throng_reserve(NULL, sieve->far_looks[1], motes->count) ||
        !throng_reserve(NULL, sieve->wearers, motes->count))
        return throng_fail_memory(err);
    throng_far_look *before = sieve->far_looks[0], *now = sieve->far_looks[1];
    for (uint32_t i = 0, old = 0; i < motes->count && status == THRONG_OK; i++) {
        uint64_t wearer = motes->wearers[i];
        while (old < sieve->wearer_count && sieve->wearers[old] < wearer) old++;
        if (old < sieve->wearer_count && sieve->wearers[old] == wearer) now[i] = before[old];
        else
            status = find_far_look(throng_frame_look_of(frame, i), (uint32_t)(wearer >> 32), list,
                                   &now[i], err);
    }
    if (status != THRONG_OK) return status;
    sieve->far_looks[0] = now;
    sieve->far_looks[1] = before;
    memcpy(sieve->wearers, motes->wearers, motes->count * sizeof *sieve->wearers);
    sieve->wearer_count = motes->count;
    throng_store_put(&sieve->looks, now, motes->count * sizeof *now);
    sieve->looks_digest = motes->wearers_digest;
    return THRONG_OK;
}

static throng_status load_motes(throng_sieve *sieve, const throng_motes *motes, throng_error *err) {
    if (sieve->motes_digest == motes->digest) return THRONG_OK;
    sieve->motes_digest = 0;
    sieve->motes.is_only_read = true;
    size_t bytes = motes->count * sizeof(throng_mote);
    throng_status status = throng_store_reserve(&sieve->motes, GL_RGBA32UI, bytes / TEXEL_BYTES,
                                                "the people's places", err);
    if (status != THRONG_OK) return status;
    throng_store_put(&sieve->motes, motes->items, bytes);
    sieve->motes_digest = motes->digest;
    return THRONG_OK;
}

// Of all that the tiles' sums follow from.
static uint64_t digest_of_tiles(const throng_sieve *sieve, const throng_motes *motes) {
    const throng_sieve_block *block = &sieve->block;
    bool changes = motes->has_comings_or_goings;
    const float facts[] = {block->tree.share,
                           block->tree.leaf_side,
                           (float)block->tree.level_count,
                           block->ceiling,
                           (float)(changes && block->share > 0),
                           (float)(changes && block->share < 1)};
    uint32_t words[sizeof facts / sizeof *facts];
    memcpy(words, facts, sizeof words);
    uint64_t digest = motes->whole_digest;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        digest = throng_mix(digest ^ words[i]);
    return digest;
}

static void add_words(uint32_t *ours, const uint32_t *theirs) {
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++) ours[i] += theirs[i];
}

static throng_status load_tiles(throng_sieve *sieve, const throng_motes *motes, throng_error *err) {
    size_t texels = (size_t)THRONG_TILE_TEXELS * sieve->block.tree.tile_count;
    uint64_t digest = digest_of_tiles(sieve, motes);
    if (texels == 0 || sieve->tiles_digest == digest) return THRONG_OK;
    sieve->tiles_digest = 0;
    throng_status status =
        throng_store_reserve(&sieve->tiles, GL_RGBA32UI, texels, "the far tiles", err);
    if (status == THRONG_OK)
        status = throng_sieve_use(sieve, "quadtree.comp", "", &sieve->tile_program, err);
    if (status != THRONG_OK) return status;
    throng_store_clear(&sieve->tiles, texels * TEXEL_BYTES);
    throng_store_bind_to_write(&sieve->tiles, 0);
    throng_dispatch(motes->count);
    if (sieve->guild) throng_guild_fold_store(sieve->guild, &sieve->tiles, 4 * texels, add_words);
    sieve->tiles_digest = digest;
    return THRONG_OK;
}

throng_status throng_sieve_load(throng_sieve *sieve, const throng_frame *frame,
                                const throng_view *view, const throng_crowd_list *list,
                                throng_error *err) {
    const throng_motes *motes = throng_frame_motes(frame);
    throng_sieve_block *block = &sieve->block;
    describe(block, frame, view);
    sieve->occluders = view->occluders;
    sieve->guild = view->guild;
    sieve->all_in_tiles = throng_quadtree_plan(&block->tree, frame, view, block->eye_from_anchor);
    if (motes->whole_count == 0) return THRONG_OK;
    if (!sieve->block_buffer) glGenBuffers(1, &sieve->block_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_BINDING, sieve->block_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
    throng_status status = load_motes(sieve, motes, err);
    if (status == THRONG_OK) status = load_looks(sieve, frame, list, err);
    return status == THRONG_OK ? load_tiles(sieve, motes, err) : status;
}

// ---- Programs ----

static throng_status link_program(const char *shader, const char *switches, GLuint *out,
                                  throng_error *err) {
    static const struct {
        const char *name;
        int value;
    } constants[] = {{"GROUP", THRONG_GROUP},
                     {"IMPOSTOR", THRONG_LEVEL_IMPOSTOR},
                     {"OCTREE", THRONG_LEVEL_OCTREE},
                     {"LIMBS", THRONG_LEVEL_LIMBS},
                     {"POINT", THRONG_LEVEL_POINT},
                     {"TILE", THRONG_LEVEL_TILE},
                     {"NOT_DRAWN", THRONG_NOT_DRAWN},
                     {"LAST_CLOTH_RUNG", THRONG_LAST_CLOTH_LEVEL},
                     {"LARGE_SPECK", THRONG_LARGE_SPECK},
                     {"PYRAMID_LEVELS", THRONG_OCCLUDER_LEVELS},
                     {"MOST_TILE_LEVELS", THRONG_MOST_TILE_LEVELS},
                     {"SCATTER_PERCENT", THRONG_SCATTER},
                     {"LIMB_SPECKS", THRONG_LIMB_SPECKS},
                     {"POINT_SPECKS", THRONG_POINT_SPECKS},
                     {"TILE_SPECKS", THRONG_TILE_SPECKS},
                     {"LARGE_SPECKS", THRONG_LARGE_SPECKS},
                     {"SPECK_KINDS", THRONG_SPECK_KINDS},
                     {"TALLIES", THRONG_TALLIES},
                     {"TALLY_SETS", THRONG_TALLY_SETS},
                     {"TALLY_OUTSIDE", THRONG_TALLY_OUTSIDE},
                     {"TALLY_HIDDEN", THRONG_TALLY_HIDDEN},
                     {"TALLY_EXTENT", THRONG_TALLY_EXTENT},
                     {"MOTE_EARLIER", THRONG_MOTE_EARLIER},
                     {"MOTE_LATER", THRONG_MOTE_LATER},
                     {"MOTE_LEAPT", THRONG_MOTE_LEAPT},
                     {"MOTE_CHAIR", THRONG_MOTE_CHAIR},
                     {"MOTE_WHEELCHAIR", THRONG_MOTE_WHEELCHAIR},
                     {"MOTE_WAVES", THRONG_MOTE_WAVES},
                     // In millimetres, since a host's locale may write fractions with a comma.
                     {"BASE_HEIGHT_MM", (int)(1000 * THRONG_BASE_HEIGHT + 0.5)},
                     {"SEAT_HEIGHT_MM", (int)(1000 * THRONG_SEAT_HEIGHT + 0.5)}};
    char defines[2048];
    size_t used = (size_t)snprintf(defines, sizeof defines, "%s", switches);
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        used += (size_t)snprintf(defines + used, sizeof defines - used, "#define %s %d\n",
                                 constants[i].name, constants[i].value);
    return throng_gl_compute_program(shader, defines, out, err);
}

throng_status throng_sieve_use(const throng_sieve *sieve, const char *shader, const char *switches,
                               GLuint *program, throng_error *err) {
    throng_status status = *program ? THRONG_OK : link_program(shader, switches, program, err);
    if (status != THRONG_OK) return status;
    glUseProgram(*program);
    throng_store_bind_to_read(&sieve->motes, UNIT_MOTES);
    throng_store_bind_to_read(&sieve->looks, UNIT_LOOKS);
    throng_store_bind_to_read(&sieve->tiles, UNIT_TILES);
    if (sieve->occluders) throng_occluders_bind(sieve->occluders);
    return THRONG_OK;
}

void throng_sieve_release(throng_sieve *sieve) {
    throng_release(NULL, sieve->far_looks[0]);
    throng_release(NULL, sieve->far_looks[1]);
    throng_release(NULL, sieve->wearers);
}
