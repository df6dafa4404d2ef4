// Somebody too small for a mesh to be worth its triangles: a ribbon for each limb, which turns to
// face the eye or the sun. It has their pose, their build, and the colours and lengths of their
// clothes, so nothing is baked and nobody shares a picture with anybody else.
#ifndef THRONG_RENDER_IMPOSTOR_H
#define THRONG_RENDER_IMPOSTOR_H

#include "motion/frame.h"

enum { THRONG_BODY_HEAD, THRONG_BODY_TRUNK, THRONG_BODY_LEGS, THRONG_BODY_THIRDS };

// As person_impostor.vert reads it: two texels. Its section is an ellipse.
typedef struct throng_limb {
    float from[3];
    // From the bottom of its top byte: two bits for which third of the body it is in; two for
    // whether it shows all round, only from the front or only from behind; and four for how much of
    // it is under clothes, out of 15. Ribbons hide each other by depth, but points have to be told.
    uint32_t colour;
    float to[3];
    uint8_t radii[2]; // From side to side at each end, in 2.5 mm.
    uint8_t depth;    // The radius from front to back over that, in 64ths.
    uint8_t heading;  // Of its front, in 256ths of a turn.
} throng_limb;

enum { THRONG_MOST_LIMBS = 24 };

// In a limb's colour: it is beside meshes of the same person, and must not come through them.
#define THRONG_LIMB_TUCKED 0x80000000U

static inline uint32_t throng_third_of(const throng_limb *limb) { return limb->colour >> 24 & 3; }

// How each part of somebody looks from afar: sRGB, with red in the lowest byte.
typedef struct throng_far_colours {
    uint32_t hair, skin, top, bottom;
} throng_far_colours;

throng_far_colours throng_far_colours_of(const throng_look *look); // Of the built-in family.

// Returns how many limbs it made, relative to the feet. The first `*casting` are enough for a
// shadow. Other families get only `colours`, on long sleeves and trousers.
uint32_t throng_impostor_of(const throng_figure *figure, const throng_far_colours *colours,
                            const throng_pose *pose, throng_limb limbs[THRONG_MOST_LIMBS],
                            uint32_t *casting);

#endif
