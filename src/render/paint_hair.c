// What person_hair.glsl and person_whiskers.glsl read.
#include "people/choice.h"
#include "people/hairstyle.h"
#include "render/paint.h"

_Static_assert(THRONG_SHAPE_COUNT - THRONG_SHAPE_FULLER_HAIR == 4, "the shaders' HAIR_SHAPES");

// The share of white hairs that there would be in hair of this colour at this age, out of 255.
static uint32_t salt_of(const throng_look *look) {
    throng_colour colour = look->hair.colour;
    double dull = ramp(0.6, 0.85, (colour.b + 1.0) / (colour.r + 1.0));
    return (uint32_t)(255 * dull * ramp(30, 45, look->body.age) * ramp(20, 75, colour.b) *
                      ramp(215, 120, colour.b));
}

// A print stands out from its ground, whether that is light or dark.
static throng_colour print_colour(const throng_look *look) {
    static const uint32_t light[] = {0xe8e0d0, 0xd9b779, 0xdcb4b0, 0xb9cbd2};
    static const uint32_t dark[] = {0x2b3450, 0x7a3340, 0x3d5a4c, 0x6b5138};
    throng_colour ground = look->gear.colour;
    return colour_of((ground.r + 2 * ground.g > 440 ? dark : light)[look->variant % 4]);
}

throng_colour throng_crown_colour(const throng_look *look) {
    if (throng_hair_is_covered(look) || look->gear.hat != THRONG_HAT_NONE) return look->gear.colour;
    return look->hair.balding > 100 ? throng_skin_dye(look->face.skin_colour) : look->hair.colour;
}

uint32_t throng_stubble_of(const throng_look *look) {
    switch (look->hair.beard) {
    case THRONG_BEARD_SHORT:
    case THRONG_BEARD_LONG: return THRONG_BEARD_FULL;
    case THRONG_BEARD_WALRUS:
    case THRONG_BEARD_HANDLEBAR: return THRONG_BEARD_MOUSTACHE;
    default: return look->hair.beard;
    }
}

void throng_paint_hair(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]) {
    uint32_t *words = paints[THRONG_KIND_HAIR];
    words[0] = throng_paint_word(look->hair.colour, look->variant);
    words[1] = throng_paint_word(throng_skin_dye(look->face.skin_colour), look->hair.balding);
    words[2] = throng_paint_word(look->gear.colour, look->hair.parting | look->hair.print << 1);
    words[3] = throng_paint_word(print_colour(look), salt_of(look));
    // How much of the scalp shows, and whether the ears and the forehead are covered.
    const hairstyle *style = throng_hairstyle_of(look->hair.style);
    uint32_t bare = look->hair.style == THRONG_HAIR_SHAVED ? 130
                    : style->layer == LAYER_ROWS           ? 75
                                                           : 20;
    bool frames_face = style->back_fall > 0 || look->hair.style == THRONG_HAIR_HEADSCARF;
    paints[THRONG_KIND_FACE][7] =
        bare | (frames_face ? 255U << 8 : 0) | (style->fringe > 8 ? 255U << 16 : 0);
}

throng_brush throng_hair_brush(throng_body_part part, int level) {
    // The trim is the texture. The cut is how much strands curl, the size of a curl, the length of
    // a strand's streak, and how much the outline frays.
    static const throng_brush brushes[] = {[HAIR_STRAIGHT] = {.cut = {0, 10, 55, 0.04F}},
                                           [HAIR_CLIPPED] = {.cut = {0, 10, 3.5F, 0.15F}},
                                           [HAIR_CURLY] = {.cut = {1, 15, 22, 0.14F}},
                                           [HAIR_COILED] = {.cut = {1, 4.5F, 3, 0.24F}},
                                           [HAIR_PLAITED] = {.cut = {0, 10, 9, 0}},
                                           [HAIR_WHISKERS] = {.cut = {0.2F, 7, 9, 0.22F}},
                                           [HAIR_CLOTH] = {.cut = {0, 10, 60, 0}}};
    hair_texture texture = throng_hairstyle_of(part)->texture;
    throng_brush brush = brushes[texture];
    if (texture == HAIR_CURLY && throng_hairstyle_of(part)->waves > 0) brush.cut[0] = 0.3F;
    brush.trim = texture;
    // Hair is single sheets, whose insides show where they hang beside the neck, or from close by.
    brush.two_sided = level == 0 || throng_hairstyle_of(part)->back_fall > 0 ||
                      texture == HAIR_CLOTH || texture == HAIR_WHISKERS;
    return brush;
}
