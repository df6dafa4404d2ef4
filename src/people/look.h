// What a person looks like, beyond their traits: colouring, face, hair and clothes.
#ifndef THRONG_PEOPLE_LOOK_H
#define THRONG_PEOPLE_LOOK_H

#include "people/shapes.h"
#include "people/wardrobe.h"

typedef struct throng_colour {
    uint8_t r, g, b; // sRGB.
} throng_colour;

// The shaders have the same values for these three.
typedef enum throng_pattern {
    THRONG_PATTERN_PLAIN,
    THRONG_PATTERN_HOOPS,
    THRONG_PATTERN_STRIPES,
    THRONG_PATTERN_CHECKS,
    THRONG_PATTERN_SPOTS,
    THRONG_PATTERN_FLOWERS,
    THRONG_PATTERN_EMBLEM,
    THRONG_PATTERN_BAND,
} throng_pattern;

typedef enum throng_neckline {
    THRONG_NECKLINE_CREW,
    THRONG_NECKLINE_SCOOP,
    THRONG_NECKLINE_V,
    THRONG_NECKLINE_OPEN_COLLAR,
    THRONG_NECKLINE_TIE,
} throng_neckline;

typedef enum throng_beard {
    THRONG_BEARD_NONE,
    THRONG_BEARD_STUBBLE,
    THRONG_BEARD_MOUSTACHE,
    THRONG_BEARD_GOATEE,
    THRONG_BEARD_FULL,
} throng_beard;

typedef struct throng_look {
    throng_colour skin_colour, hair_colour, eye_colour, lip_colour;
    throng_colour top_colour, bottom_colour, shoe_colour;
    throng_colour accent_colour; // Of a pattern, a tie, or the trousers under an open jacket.
    throng_colour inner_colour;  // Of what shows under a jacket.
    throng_colour leg_colour;    // Skin, or tights.

    uint8_t top, bottom, shoes, hair; // Each a throng_body_part.
    uint8_t top_pattern, bottom_pattern;
    uint8_t neckline;
    uint8_t opening; // Millimetres that each side of a jacket hangs open.
    uint8_t beard;
    uint8_t balding, brows;               // From 0 to 255: none to all of the crown; fine to bushy.
    int8_t face[THRONG_FACE_SHAPE_COUNT]; // The weights of the face's shapes, in hundredths.
} throng_look;

// A pure function. People with nearby serials get unlike tops, skin and hair.
throng_look throng_look_draw(uint64_t seed, uint32_t serial, throng_traits traits);

enum { THRONG_MOST_PARTS = 8 };
// The meshes that make up a person, with only as much skin as shows. Returns how many there are.
uint32_t throng_look_parts(const throng_look *look, throng_body_part parts[THRONG_MOST_PARTS]);

// The weight of each shape. That of the base is 1.
void throng_look_shapes(const throng_look *look, throng_traits traits,
                        float weights[THRONG_SHAPE_COUNT]);

#endif
