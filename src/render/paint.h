// What the shaders are told of a look, and of each part.
#ifndef THRONG_RENDER_PAINT_H
#define THRONG_RENDER_PAINT_H

#include "people/look.h"

// For one kind of part. The shaders read the first four words as `surface.paint`, and near people's
// the rest as `surface.more`. The person_*.glsl files name them again.
typedef uint32_t throng_paint[8];

// A colour, with a setting in its top byte.
static inline uint32_t throng_paint_word(throng_colour colour, uint32_t setting) {
    return colour.r | (uint32_t)colour.g << 8 | (uint32_t)colour.b << 16 | setting << 24;
}

// Each fills in its own kinds.
void throng_paint_skin(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]);
void throng_paint_hair(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]);
void throng_paint_outfit(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]);
void throng_paint_gear(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]);

// The colour of their wheelchair's frame, with the grain of their chair as its setting.
uint32_t throng_paint_seat(const throng_look *look);

// The uniforms `cut` and `trim`, which are the same for everybody who has the part.
typedef struct throng_brush {
    float cut[4];
    uint32_t trim;
    bool two_sided;
} throng_brush;

throng_brush throng_hair_brush(throng_body_part part, int level);
throng_brush throng_outfit_brush(throng_body_part part); // Skin too.
throng_brush throng_gear_brush(throng_body_part part);

// Of the top of the head, from afar.
throng_colour throng_crown_colour(const throng_look *look);
// The beard that is painted under the one that is modelled, in three bits.
uint32_t throng_stubble_of(const throng_look *look);
// Skin, or tights.
throng_colour throng_leg_colour(const throng_look *look);

#endif
