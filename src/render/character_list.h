// Lays out, without OpenGL, what the shaders read of the people whose family comes from a file.
#ifndef THRONG_RENDER_CHARACTER_LIST_H
#define THRONG_RENDER_CHARACTER_LIST_H

#include "render/character_levels.h"
#include "render/crowd_list.h"

// One posed person, as character.vert reads them: in texels of four words.
typedef struct throng_character_record {
    uint32_t dyes[THRONG_ZONE_COUNT]; // A colour, with how much it takes hold in its top byte.
    uint32_t skin;                    // Likewise.
    float shade;                      // Multiplies everything.
    uint32_t morph_count;
    uint32_t drawn; // Its index among the crowd list's, in a labelled view.
    struct {
        uint32_t first_texel;
        float weight;
    } morphs[THRONG_MOST_MORPHS];
    float bones[THRONG_JOINT_COUNT][3][4];
} throng_character_record;

typedef struct throng_listed_family {
    const throng_character *character;
    throng_character_levels levels;
    // For each piece, NULL until it is worn; then an entry for no texture and one for each.
    struct throng_known_colours **colours;
} throng_listed_family;

// Who is drawn with one mesh and one texture: a run of `instances`.
typedef struct throng_character_batch {
    throng_pass pass;
    uint32_t level, family, piece, texture; // Families count from 0 here.
    uint32_t first, count;
    const throng_zone_colours *colours;
} throng_character_batch;

typedef struct throng_character_list {
    throng_listed_family *families;
    uint32_t family_count, most_records;
    throng_character_record *records;
    uint64_t *keys;      // Each a batch above a record.
    uint32_t *instances; // One for each key.
    throng_character_batch *batches;
    uint32_t record_count, key_count, batch_count;
    uint32_t next_drawn;   // For the next record.
    throng_pose last_pose; // Of the last.
} throng_character_list;

// `list` starts zeroed, and is to be released even after a failure.
throng_status throng_character_list_init(throng_character_list *list,
                                         const throng_character *const *families, uint32_t count,
                                         uint32_t most_records, throng_error *err);
void throng_character_list_release(throng_character_list *list);

// Once a picture: clear, add each figure whose family is not the built-in one, and sort.
void throng_character_list_clear(throng_character_list *list);
// Only in the passes whose level is a mesh. `list` may be NULL, here and below, which fails.
throng_status throng_character_list_add(throng_character_list *list, const throng_frame *frame,
                                        uint32_t index, const throng_figure *figure,
                                        const float feet[3],
                                        const uint8_t levels[THRONG_PASS_COUNT], throng_error *err);
throng_status throng_character_far_colours(throng_character_list *list, const throng_figure *figure,
                                           throng_far_colours *out, throng_error *err);
throng_status throng_character_list_sort(throng_character_list *list, throng_error *err);

#endif
