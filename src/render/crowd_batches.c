#include "render/crowd_batches.h"

#include <string.h>

#include "base/memory.h"

static uint8_t print_of(uint32_t pattern, bool kit) {
    return pattern >= THRONG_PATTERN_IMAGE          ? THRONG_PRINT_IMAGE
           : pattern != THRONG_PATTERN_PLAIN || kit ? THRONG_PRINT_PATTERN
                                                    : THRONG_PRINT_NONE;
}

throng_record *throng_batches_add(throng_crowd_list *list, const throng_look *look,
                                  const uint8_t *levels) {
    if (!throng_reserve(NULL, list->records, list->record_count + 1) ||
        !throng_reserve(NULL, list->listings, list->record_count + 1))
        return NULL;
    throng_body_part parts[THRONG_MOST_PARTS] = {0};
    const throng_outfit *outfit = &look->outfit;
    throng_listing *entry = &list->listings[list->record_count];
    *entry = (throng_listing){.levels = {levels[0], levels[1]},
                              .drawn = list->drawn_count,
                              .part_count = (uint8_t)throng_look_parts(look, parts)};
    entry->prints[THRONG_KIND_TOP] =
        print_of(outfit->top_pattern, throng_cut_of(outfit->top)->trim & THRONG_TRIM_KIT);
    entry->prints[THRONG_KIND_BOTTOM] = print_of(outfit->bottom_pattern, false);
    entry->prints[THRONG_KIND_HAIR] = look->hair.parting ? THRONG_MIRRORED : 0;
    for (uint32_t p = 0; p < THRONG_MOST_PARTS; p++) entry->parts[p] = (uint8_t)parts[p];
    throng_record *record = &list->records[list->record_count++];
    throng_look_shapes(look, record->shapes);
    memset(record->paints, 0, sizeof record->paints);
    memset(record->cloth, 0, sizeof record->cloth);
    throng_paint_skin(look, record->paints);
    throng_paint_hair(look, record->paints);
    throng_paint_outfit(look, record->paints);
    throng_paint_gear(look, record->paints);
    return record;
}

void throng_crowd_list_swap(throng_crowd_list *list, uint32_t record, throng_body_part from,
                            throng_body_part to) {
    throng_listing *entry = &list->listings[record];
    for (uint32_t p = 0; p < entry->part_count; p++)
        if (entry->parts[p] == from) entry->parts[p] = (uint8_t)to;
}

static bool shows_in_shadow(uint32_t level, throng_body_part part) {
    return level + 1 < THRONG_LEVEL_COUNT ||
           (part != THRONG_PART_HANDS && throng_part_kind_of(part) != THRONG_KIND_HAIR);
}

static int third_of(throng_body_part part) {
    throng_part_kind kind = throng_part_kind_of(part);
    if (kind == THRONG_KIND_GEAR)
        return part <= THRONG_GEAR_EARRINGS ? THRONG_BODY_HEAD : THRONG_BODY_TRUNK;
    if (kind == THRONG_KIND_FACE || kind == THRONG_KIND_HAIR) return THRONG_BODY_HEAD;
    bool on_legs = kind == THRONG_KIND_BOTTOM || kind == THRONG_KIND_SHOES ||
                   part == THRONG_PART_LEGS || part == THRONG_PART_WHOLE_LEGS;
    return on_legs ? THRONG_BODY_LEGS : THRONG_BODY_TRUNK;
}

// NULL if the part is not drawn in that pass.
static throng_batch *batch_of(throng_crowd_list *list, const throng_listing *entry,
                              throng_pass pass, throng_body_part part) {
    uint32_t level = entry->levels[pass];
    if (level >= THRONG_LEVEL_COUNT) return NULL;
    if (pass == THRONG_PASS_SHADOW)
        return shows_in_shadow(level, part) ? list->batches[pass][level][part] : NULL;
    int third = third_of(part), print = entry->prints[throng_part_kind_of(part)];
    if (entry->third_levels[third] >= THRONG_LEVEL_COUNT) return NULL;
    return &list->batches[pass][entry->third_levels[third]][part]
                         [print + THRONG_PRINT_COUNT * entry->finishes[third]];
}

// Counts each record into its batches, and if `place`, writes it there too.
static void visit_batches(throng_crowd_list *list, bool place) {
    for (uint32_t r = 0; r < list->record_count; r++) {
        const throng_listing *entry = &list->listings[r];
        for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
            for (uint32_t p = 0; p < entry->part_count; p++) {
                throng_batch *batch = batch_of(list, entry, pass, entry->parts[p]);
                if (!batch) continue;
                if (place) list->instances[batch->first + batch->count] = r;
                batch->count++;
            }
    }
}

bool throng_batches_sort(throng_crowd_list *list) {
    visit_batches(list, false);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
            for (int i = 0; i < THRONG_PART_COUNT * THRONG_STYLE_COUNT; i++) {
                throng_batch *batch =
                    &list->batches[pass][level][i / THRONG_STYLE_COUNT][i % THRONG_STYLE_COUNT];
                uint32_t count = batch->count;
                *batch = (throng_batch){.first = list->instance_count};
                list->instance_count += count;
            }
    if (!throng_reserve(NULL, list->instances, list->instance_count + 1)) return false;
    visit_batches(list, true);
    return true;
}
