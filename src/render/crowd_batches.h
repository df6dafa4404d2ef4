// The records of a crowd list, and the batches in which their parts are drawn.
#ifndef THRONG_RENDER_CROWD_BATCHES_H
#define THRONG_RENDER_CROWD_BATCHES_H

#include "render/crowd_list.h"

// Which meshes a record is drawn with.
typedef struct throng_listing {
    uint8_t levels[THRONG_PASS_COUNT];
    uint8_t prints[THRONG_KIND_COUNT];
    uint8_t third_levels[THRONG_BODY_THIRDS]; // In the colour pass.
    uint8_t finishes[THRONG_BODY_THIRDS];
    uint8_t part_count;
    uint8_t parts[THRONG_MOST_PARTS];
    uint32_t drawn; // Its index among the list's, in a labelled view.
} throng_listing;

// Returns the new record, still to be posed, or NULL if there is no memory.
throng_record *throng_batches_add(throng_crowd_list *list, const throng_look *look,
                                  const uint8_t *levels);
// Once every record is in. False if there is no memory.
bool throng_batches_sort(throng_crowd_list *list);

#endif
