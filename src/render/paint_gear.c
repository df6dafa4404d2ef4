// What person_gear.glsl reads.
#include "render/paint.h"

#include <stdlib.h>

#include "people/choice.h"

// The words. Only near people have those from WORD_FRAMES on.
enum { WORD_OWN, WORD_ACCENT, WORD_BAG, WORD_HAND_BAG, WORD_FRAMES, WORD_WATCH_STRAP };

static const option canvases[] = {{0x24262b, 4}, {0x25344f, 3}, {0x55603f, 2}, {0x6d7075, 2},
                                  {0x5f282b, 2}, {0x97763a, 1}, {0x2c565c, 1}, {0x91482c, 1}};
static const option hides[] = {{0x1c1a1a, 4}, {0x35241b, 3}, {0x523422, 3}, {0x744e30, 2}};
static const option dyed_hides[] = {{0x1c1a1a, 3}, {0x523422, 2}, {0x835c3a, 2}, {0x5e1c22, 2},
                                    {0xd6c7ab, 2}, {0x25304a, 1}, {0x2f4d3e, 1}, {0xc48f88, 1}};
static const option papers[] = {{0x9c7f5a, 4}, {0xe6e2d8, 3}, {0x222226, 1},
                                {0xb22d30, 1}, {0x7fb8ae, 1}, {0xd98a2b, 1}};
static const option frames[] = {
    {0x141416, 5}, {0x301d10, 3}, {0x4a181d, 1}, {0x1f2f52, 1}, {0x8a7a66, 1}};

// How far a hat shades the face, forwards and sideways, in millimetres. It goes in the two bytes
// that paint_skin.c leaves free in this word, for person_brim.glsl.
static void paint_brim(const throng_look *look, uint32_t *face) {
    enum { WORD_FORM = 6 };
    static const uint8_t reaches[16][2] = {[THRONG_HAT_CAP] = {66, 0},
                                           [THRONG_HAT_FEDORA] = {40, 44},
                                           [THRONG_HAT_SUN_HAT] = {86, 88},
                                           [THRONG_HAT_FLAT_CAP] = {36, 0},
                                           [THRONG_HAT_BUCKET_HAT] = {54, 54}};
    const uint8_t *reach = reaches[look->gear.hat];
    face[WORD_FORM] |= (uint32_t)reach[0] << 16 | (uint32_t)reach[1] << 24;
}

void throng_paint_gear(const throng_look *look, throng_paint paints[THRONG_KIND_COUNT]) {
    const throng_gear *gear = &look->gear;
    uint32_t *words = paints[THRONG_KIND_GEAR];
    paint_brim(look, paints[THRONG_KIND_FACE]);
    words[WORD_OWN] = throng_paint_word(gear->colour, look->variant);
    chooser c = {.state = words[WORD_OWN]};
    // Stripes must show, so an accent too like the colour gives way to white or navy.
    throng_colour own = gear->colour, accent = look->outfit.accent_colour;
    if (abs(own.r - accent.r) + abs(own.g - accent.g) + abs(own.b - accent.b) < 70)
        accent = colour_of(own.r + own.g + own.b > 480 ? 0x22304f : 0xe4e0d6);
    words[WORD_ACCENT] = throng_paint_word(accent, (uint32_t)(256 * chance(&c)));

    double where = chance(&c);
    uint32_t bag = gear->bag == THRONG_BAG_SATCHEL        ? PICK(hides, where)
                   : gear->bag == THRONG_BAG_SHOULDER_BAG ? PICK(dyed_hides, where)
                                                          : PICK(canvases, where);
    words[WORD_BAG] = throng_paint_word(colour_of(bag), 0);
    where = chance(&c);
    bag = gear->left_hand == THRONG_LEFT_HAND_BRIEFCASE ? PICK(hides, where)
          : gear->left_hand == THRONG_LEFT_HAND_HANDBAG ? PICK(dyed_hides, where)
                                                        : PICK(papers, where);
    words[WORD_HAND_BAG] = throng_paint_word(colour_of(bag), 0);
    words[WORD_FRAMES] = throng_paint_word(colour_of(PICK(frames, chance(&c))), 0);
    words[WORD_WATCH_STRAP] = throng_paint_word(colour_of(PICK(hides, chance(&c))), 0);
}

// Its cut holds the word that has the part's colour, whether it may be left undyed, and whether its
// seams run round it.
throng_brush throng_gear_brush(throng_body_part part) {
    int word = WORD_OWN;
    if (part >= THRONG_GEAR_SQUARE_GLASSES && part <= THRONG_GEAR_SUNGLASSES) word = WORD_FRAMES;
    if (part >= THRONG_GEAR_BACKPACK && part <= THRONG_GEAR_SATCHEL) word = WORD_BAG;
    if (part >= THRONG_GEAR_BRIEFCASE && part <= THRONG_GEAR_SHOPPING_BAG) word = WORD_HAND_BAG;
    if (part == THRONG_GEAR_PHONE) word = WORD_FRAMES;
    if (part == THRONG_GEAR_WATCH) word = WORD_WATCH_STRAP;
    return (throng_brush){
        .cut = {(float)word, part == THRONG_GEAR_SUN_HAT, part == THRONG_GEAR_BUCKET_HAT}};
}

uint32_t throng_paint_seat(const throng_look *look) {
    static const throng_colour enamels[] = {{196, 32, 38},   {24, 92, 188},  {44, 46, 52},
                                            {16, 140, 146},  {232, 116, 24}, {112, 60, 164},
                                            {190, 194, 200}, {112, 170, 40}, {236, 190, 30},
                                            {206, 58, 128},  {30, 48, 104}};
    return throng_paint_word(enamels[look->variant % (sizeof enamels / sizeof *enamels)],
                             look->variant);
}
