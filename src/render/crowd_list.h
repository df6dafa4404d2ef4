// Decides, without OpenGL, who is drawn and with which meshes, and lays out what the shaders read.
#ifndef THRONG_RENDER_CROWD_LIST_H
#define THRONG_RENDER_CROWD_LIST_H

#include "motion/frame.h"
#include "people/bones.h"
#include "people/family.h"
#include "people/seat_meshes.h"
#include "render/crowd.h"
#include "render/near_cloth.h"
#include "render/paint.h"

typedef enum throng_pass { THRONG_PASS_COLOUR, THRONG_PASS_SHADOW, THRONG_PASS_COUNT } throng_pass;

// Below the coarsest mesh: a rigid figure of a few triangles, which needs no pose.
enum { THRONG_LEVEL_SPECK = THRONG_LEVEL_COUNT };

// One posed person, as person.vert reads them: in texels of four words.
typedef struct throng_record {
    float shapes[(THRONG_SHAPE_COUNT + 3) / 4 * 4]; // The weights.
    throng_paint paints[THRONG_KIND_COUNT];
    throng_bones bones;
    throng_cloth_spans cloth[THRONG_PASS_COUNT];
} throng_record;

typedef struct throng_speck {
    float position[3], height;
    float heading;
    // Hair, skin, top and bottom. The top bytes of the first two are how far the body has sunk, in
    // heights, and how far it is seated.
    uint32_t colours[4];
} throng_speck;

typedef struct throng_placed_seat {
    float origin[3];
    uint32_t colour; // Of its frame. The top byte picks the grain of its wood.
    throng_seat seat;
} throng_placed_seat;

typedef struct throng_seat_batch {
    throng_placed_seat *items;
    uint32_t count;
} throng_seat_batch;

// A run of `instances`: the records to draw with one mesh.
typedef struct throng_batch {
    uint32_t first, count;
} throng_batch;

typedef struct throng_crowd_list {
    throng_record *records;
    struct throng_listing *listings; // One for each record.
    uint32_t record_count;
    uint32_t cloth_records;   // Room after them, which holds the vertices of moving cloth.
    throng_near_cloth *cloth; // The list's to release. Without it, all cloth is skinned.
    uint32_t *instances;
    uint32_t instance_count;
    throng_batch batches[THRONG_PASS_COUNT][THRONG_LEVEL_COUNT][THRONG_PART_COUNT];
    throng_speck *specks[THRONG_PASS_COUNT];
    uint32_t speck_counts[THRONG_PASS_COUNT];
    throng_seat_batch seats[THRONG_PASS_COUNT][THRONG_SEAT_KIND_COUNT][THRONG_SEAT_LEVELS];
    uint32_t seat_count;
    throng_head_counts counts;
    struct throng_character_list *characters; // Takes those of other families. It may be NULL.
} throng_crowd_list;

// The level for somebody so many pixels tall.
uint32_t throng_crowd_level(float pixels);
float throng_crowd_least_pixels(uint32_t level);

// `list` starts zeroed, and keeps its memory from one picture to the next. It is an error for more
// than `most_records` people to need posing.
throng_status throng_crowd_list_fill(throng_crowd_list *list, const throng_frame *frame,
                                     const throng_view *view, uint32_t most_records,
                                     throng_error *err);
// While the list is being filled: draws somebody as a speck, in the passes that have that level.
// False if there is no memory.
bool throng_crowd_list_add_speck(throng_crowd_list *list, const throng_figure *figure,
                                 const float feet[3], const uint8_t levels[THRONG_PASS_COUNT],
                                 const uint32_t colours[4]);
// While the list is being filled: draws a record with one part in place of another, if it has that.
void throng_crowd_list_swap(throng_crowd_list *list, uint32_t record, throng_body_part from,
                            throng_body_part to);
void throng_crowd_list_release(throng_crowd_list *list);

#endif
