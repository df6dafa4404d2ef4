// Poses those whom culling has listed, and lays out, without OpenGL, what the shaders read of them.
#ifndef THRONG_RENDER_CROWD_LIST_H
#define THRONG_RENDER_CROWD_LIST_H

#include "motion/frame.h"
#include "people/bones.h"
#include "people/family.h"
#include "people/seat_meshes.h"
#include "render/crush.h"
#include "render/near_cloth.h"
#include "render/paint.h"
#include "render/stances.h"

// What is on a top or a bottom. Each has its own programs, since a software driver pays for the
// branches that it does not take, and patterns and images are most of the painting.
typedef enum throng_print {
    THRONG_PRINT_NONE,
    THRONG_PRINT_PATTERN,
    THRONG_PRINT_IMAGE,
    THRONG_PRINT_COUNT
} throng_print;

typedef enum throng_finish {
    THRONG_FINISH_ROUGH, // Lit at its vertices.
    THRONG_FINISH_FINE,  // Lit and painted in full at each pixel.
    THRONG_FINISH_TESSELLATED,
    THRONG_FINISH_COUNT
} throng_finish;

// A style is a print, plus THRONG_PRINT_COUNT times a finish. Hair has no print, and in its place
// THRONG_MIRRORED if it is parted on the left, which turns its triangles over.
enum { THRONG_MIRRORED = 1 };
enum { THRONG_STYLE_COUNT = THRONG_FINISH_COUNT * THRONG_PRINT_COUNT };

// One posed person, as person.vert reads them: in texels of four words.
typedef struct throng_record {
    float shapes[(THRONG_SHAPE_COUNT + 3) / 4 * 4]; // The weights.
    throng_paint paints[THRONG_KIND_COUNT];
    throng_bones bones;
    throng_cloth_spans cloth[THRONG_PASS_COUNT];
} throng_record;

// Somebody who needs a pose or a seat, as cull.comp writes them.
typedef struct throng_sighted {
    float distance;
    uint32_t mote;
    uint8_t levels[THRONG_PASS_COUNT]; // Or THRONG_NOT_DRAWN.
    bool hidden;                       // They are in view, but behind scenery, culled or not.
    bool needless;                     // They are listed only because occlusion culling is off.
    float pixels;                      // As the level is chosen by.
} throng_sighted;

// Somebody who is drawn with meshes or as an impostor, in a labelled view.
typedef struct throng_drawn {
    throng_figure figure;
    throng_pose pose;                // On their own family's skeleton.
    uint32_t index;                  // Among the frame's figures.
    uint32_t first_limb, limb_count; // In the colour pass.
} throng_drawn;

typedef struct throng_standing {
    float feet[3], height;
    float distance; // As in throng_sighted.
} throng_standing;

// A speck that is this many pixels tall, as only a forced one is, takes many invocations to splat.
enum { THRONG_LARGE_SPECK = 40 };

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
    throng_sighted *sighted; // Nearest first.
    uint32_t sighted_count;
    throng_drawn *drawn; // Likewise.
    uint32_t drawn_count;
    throng_stances stances;
    throng_standing *standings; // Those of them whom no scenery hides.
    uint32_t standing_count;
    throng_crush crush;
    throng_crush_depths *covers; // In its place, for a guild.
    throng_record *records;
    struct throng_listing *listings; // One for each record.
    uint32_t record_count;
    uint32_t cloth_records;   // Room after them, which holds the vertices of moving cloth.
    throng_near_cloth *cloth; // The list's to release. Without it, all cloth is skinned.
    uint32_t *instances;
    uint32_t instance_count;
    throng_batch batches[THRONG_PASS_COUNT][THRONG_LEVEL_COUNT][THRONG_PART_COUNT]
                        [THRONG_STYLE_COUNT];
    throng_limb *limbs[THRONG_PASS_COUNT]; // Of all the impostors.
    uint32_t limb_counts[THRONG_PASS_COUNT];
    throng_limb *octrees; // The limbs that are drawn as points. Those of large people come first.
    uint32_t octree_count, large_octrees;
    throng_seat_batch seats[THRONG_PASS_COUNT][THRONG_SEAT_KIND_COUNT][THRONG_SEAT_LEVELS];
    uint32_t seat_count;
    throng_head_counts counts;
    struct throng_character_list *characters; // Takes those of other families. It may be NULL.
} throng_crowd_list;

// `list` starts zeroed, and keeps its memory from one picture to the next. Its `sighted` have been
// filled in. Moving cloth may bring its records up to `most_records`.
throng_status throng_crowd_list_fill(throng_crowd_list *list, const throng_frame *frame,
                                     const throng_view *view, uint32_t most_records,
                                     throng_error *err);
throng_status throng_crowd_list_colours(const throng_crowd_list *list, const throng_figure *figure,
                                        throng_far_colours *out, throng_error *err);
// While the list is being filled: draws a record with one part in place of another, if it has that.
void throng_crowd_list_swap(throng_crowd_list *list, uint32_t record, throng_body_part from,
                            throng_body_part to);
void throng_crowd_list_release(throng_crowd_list *list);

#endif
