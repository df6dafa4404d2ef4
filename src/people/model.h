// The modellers. Each adds its piece to a draft, at one level of detail. A part is not modelled at
// the levels that family.c thins from finer ones.
#ifndef THRONG_PEOPLE_MODEL_H
#define THRONG_PEOPLE_MODEL_H

#include "people/anatomy.h"
#include "people/scalp.h"
#include "people/wardrobe.h"

enum { LAST_SUBDIVIDED_LEVEL = 1 };

// One number for each level at which hair and gear are modelled.
#define BY_LEVEL(level, at_0, at_3, at_4) ((level) == 0 ? (at_0) : (level) == 3 ? (at_3) : (at_4))

typedef struct throng_modeller {
    throng_draft draft;
    throng_anatomy bodies[THRONG_SHAPE_COUNT];
    throng_scalp scalp;
    uint32_t level;
    throng_flesh flesh; // What `bodies` wear.
} throng_modeller;

// Empties the draft and sets the level. The flesh is the built-in one.
void throng_model_start(throng_modeller *model, uint32_t level);

// The whole naked body, as one closed surface with the ears and fingers set into it. At level 1,
// where only its arms and legs are used, it has no head or fingers.
void throng_model_body(throng_modeller *model);
// A top or a bottom.
void throng_model_garment(throng_modeller *model, throng_body_part part);
// At any level but 1.
void throng_model_shoes(throng_modeller *model, throng_body_part part);
// At levels 0, 3 and 4.
void throng_model_hair(throng_modeller *model, throng_body_part part);
void throng_model_gear(throng_modeller *model, throng_body_part part);

// Adds their relief to the arms and legs of a finished body or garment.
void throng_model_limb_relief(throng_modeller *model);

// Pieces of the above.
void throng_model_head(throng_modeller *model, const draft_loop *neck);
void throng_model_fingers(throng_modeller *model, double side);
// Blurs the normals round the roots of the fingers, so that no line shows where they are set in.
void throng_join_fingers(const throng_draft *draft, vec3 (*normals)[THRONG_SHAPE_COUNT]);
void throng_model_collar(throng_modeller *model, const throng_cut *cut);

// How much to widen a ring of so many sides for its polygon to be as big as the circle it stands
// for.
static inline double throng_ring_gain(uint32_t sides) {
    return sqrt(HALF_TURN / sides / sin(HALF_TURN / sides) / cos(HALF_TURN / sides / 2));
}

// Copies the base position to the shapes that change only the head.
static inline void throng_share_base(draft_vertex *vertex) {
    for (int s = THRONG_BODY_SHAPE_COUNT; s < THRONG_SHAPE_COUNT; s++)
        vertex->at[s] = vertex->at[THRONG_SHAPE_BASE];
}

#endif
