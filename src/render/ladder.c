#include "render/ladder.h"

#include "base/def.h"
#include "people/choice.h"

_Static_assert(THRONG_RUNG_COUNT <= THRONG_NOT_DRAWN && THRONG_RUNG_COUNT <= THRONG_MAX_RUNGS,
               "a level has four bits");

enum { IMPOSTOR = THRONG_LEVEL_IMPOSTOR, LIMBS = THRONG_LEVEL_LIMBS, POINT = THRONG_LEVEL_POINT };

// Sizes and shadows are by throng_quality.
static const struct {
    const char *name;
    uint32_t colour;
    float least_pixels[2];
    uint8_t shadow[2];
} rungs[THRONG_RUNG_COUNT] = {
    {"mesh0", 0xe0201c, {560, 1000}, {1, 3}},
    {"mesh1", 0xf08010, {155, 500}, {4, 4}},
    {"mesh2", 0xe8d820, {42, 250}, {IMPOSTOR, IMPOSTOR}},
    {"mesh3", 0x28b030, {26, 110}, {IMPOSTOR, IMPOSTOR}},
    {"mesh4", 0x18c0d0, {18, 56}, {IMPOSTOR, IMPOSTOR}},
    {"impostor", 0x2040e8, {10, 16}, {IMPOSTOR, IMPOSTOR}},
    {"octree", 0xf4f4f4, {6, 10}, {LIMBS, LIMBS}},
    {"limbs", 0x9028e0, {1.6F, 2.4F}, {LIMBS, LIMBS}},
    {"point", 0xf040a0, {0.8F, 0.8F}, {POINT, POINT}},
    {"tile", 0x603810, {0, 0}, {THRONG_LEVEL_TILE, THRONG_LEVEL_TILE}},
    {"tessellated", 0x202020, {1100, 2400}, {1, 3}},
};

static const throng_ladder_def ladder_defaults = {.occlusion = 1, .rung = THRONG_ANY_RUNG};

void throng_ladder_def_init_sized(throng_ladder_def *def, size_t size) {
    throng_def_init(def, size, &ladder_defaults, sizeof ladder_defaults);
}

const char *throng_rung_name(uint32_t rung) {
    return rung < THRONG_RUNG_COUNT ? rungs[rung].name : NULL;
}

uint32_t throng_rung_colour(uint32_t rung) { return rungs[rung].colour; }

throng_status throng_ladder_set(throng_ladder *ladder, const throng_ladder_def *def,
                                throng_error *err) {
    throng_ladder_def read = ladder_defaults;
    throng_status status =
        throng_def_read(&read, sizeof read, sizeof read, def, "throng_ladder_def", err);
    if (status != THRONG_OK) return status;
    if (read.rung != THRONG_ANY_RUNG && read.rung >= THRONG_RUNG_COUNT)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "rung is %u; expected 0 to %d, or THRONG_ANY_RUNG", read.rung,
                           THRONG_RUNG_COUNT - 1);
    *ladder = (throng_ladder){.quality = ladder->quality,
                              .sees_all = !read.occlusion,
                              .coloured = read.coloured != 0,
                              .forced = read.rung != THRONG_ANY_RUNG,
                              .rung = (uint8_t)read.rung,
                              .tessellates = read.rung == THRONG_RUNG_TESSELLATED};
    if (ladder->tessellates) ladder->rung = 0;
    return THRONG_OK;
}

float throng_crowd_least_pixels(throng_quality quality, uint32_t level) {
    return rungs[level].least_pixels[quality];
}

float throng_closeness(const throng_ladder *ladder, float pixels) {
    if (ladder->forced) return ladder->tessellates;
    float share = 2 * (pixels / rungs[THRONG_RUNG_TESSELLATED].least_pixels[ladder->quality] - 1);
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

uint32_t throng_covered_level(throng_quality quality, uint32_t level, float share) {
    // An arm may stick out from a covered trunk, so the larger somebody is, the less they lose.
    static const uint8_t limits[2][THRONG_LEVEL_COUNT] = {{0, 3, IMPOSTOR, IMPOSTOR, IMPOSTOR},
                                                          {0, 3, 4, IMPOSTOR, IMPOSTOR}};
    const uint8_t *coarsest = limits[quality];
    uint32_t coarser = level + (share < 0.4F) + (share < 0.15F) + (share < 0.03F);
    return coarser < coarsest[level] ? coarser : coarsest[level];
}

bool throng_is_fine(throng_quality quality, uint32_t level, float pixels) {
    return level <= 1 || (level == 2 && pixels >= (quality == THRONG_QUALITY_FAST ? 360 : 85));
}

uint32_t throng_shadow_level(throng_quality quality, uint32_t level) {
    return rungs[level].shadow[quality];
}

throng_look throng_look_on_rung(const throng_look *look, uint32_t rung) {
    throng_look dyed = *look;
    throng_outfit *outfit = &dyed.outfit;
    outfit->top_colour = outfit->bottom_colour = outfit->shoe_colour = outfit->accent_colour =
        outfit->inner_colour = dyed.hair.colour = dyed.face.skin_colour = dyed.gear.colour =
            colour_of(rungs[rung].colour);
    outfit->top_pattern = outfit->bottom_pattern = THRONG_PATTERN_PLAIN;
    return dyed;
}
