// Keeps the cloth of the nearest people moving from one picture to the next.
#ifndef THRONG_RENDER_NEAR_CLOTH_H
#define THRONG_RENDER_NEAR_CLOTH_H

#include "motion/frame.h"
#include "people/cloth.h"
#include "render/crowd.h"

enum { THRONG_MOST_CLOTHS = 32 };

// Tells person_drape.glsl which of one person's vertices move, in one pass.
typedef struct throng_cloth_spans {
    uint32_t first_vertices[THRONG_LAYER_COUNT]; // Of the family.
    uint16_t counts[THRONG_LAYER_COUNT];
    uint32_t first_texel; // In the records' buffer. The top's come first.
} throng_cloth_spans;

typedef struct throng_near_cloth throng_near_cloth;

// Takes `family`, even if it returns NULL for lack of memory.
throng_near_cloth *throng_near_cloth_create(throng_family *family);
void throng_near_cloth_destroy(throng_near_cloth *near);

// In these four, `near` may be NULL.
bool throng_near_cloth_moves(const throng_near_cloth *near, const throng_look *look,
                             uint32_t level);
void throng_near_cloth_start(throng_near_cloth *near);
// For each of the frame's figures that has a record, with its level in each pass.
void throng_near_cloth_offer(throng_near_cloth *near, const throng_view *view,
                             const throng_figure *figure, uint32_t index, uint32_t record,
                             const uint8_t *levels);
// Then in a guild: only the nearest of everybody's offers stand, and the cloth of those who have
// changed owner goes with them.
void throng_near_cloth_agree(throng_near_cloth *near, struct throng_guild *guild,
                             const throng_frame *frame);
struct throng_crowd_list;
// Moves the cloth of the nearest of those offered, and puts its vertices after the list's records,
// within `most_records` in all. False if there is no memory.
bool throng_near_cloth_finish(throng_near_cloth *near, const throng_frame *frame,
                              struct throng_crowd_list *list, uint32_t most_records);

#endif
