#include "render/crowd_list.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "motion/posture.h"
#include "render/character_list.h"

#define NO_RECORD UINT32_MAX
// In heights: how far behind their feet a sitter's hips are, and how high a stander's seat is.
#define SPECK_LAP 0.2F
#define SPECK_SEAT 0.47F

enum { NOT_DRAWN = 255, POSED_AT_ONCE = 32 };

typedef struct placing {
    float feet[3];
    uint32_t record;
    uint8_t levels[THRONG_PASS_COUNT];
} placing;

typedef struct throng_listing {
    uint8_t levels[THRONG_PASS_COUNT];
    uint8_t part_count;
    uint8_t parts[THRONG_MOST_PARTS];
} listing;

// Planes, facing inwards: the four sides, then near and far.
typedef struct frustum {
    float planes[6][4];
} frustum;

static const float least_pixels[THRONG_LEVEL_COUNT] = {560, 250, 125, 52, 9};

float throng_crowd_least_pixels(uint32_t level) { return least_pixels[level]; }

uint32_t throng_crowd_level(float pixels) {
    uint32_t level = 0;
    while (level < THRONG_LEVEL_COUNT && pixels < least_pixels[level]) level++;
    return level;
}

static frustum frustum_of(const float *to_clip) {
    frustum f;
    for (int p = 0; p < 6; p++) {
        float *plane = f.planes[p];
        for (int c = 0; c < 4; c++)
            plane[c] = to_clip[4 * c + 3] + (p % 2 ? -1.0F : 1.0F) * to_clip[4 * c + p / 2];
        float length = sqrtf(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
        for (int c = 0; c < 4; c++) plane[c] = length > 0 ? plane[c] / length : 0;
    }
    return f;
}

// Whether a sphere swept from `from` to `to` may be inside the first `count` planes.
static bool may_touch(const frustum *f, int count, const float *from, const float *to,
                      float radius) {
    for (int p = 0; p < count; p++) {
        const float *n = f->planes[p];
        if (n[0] * from[0] + n[1] * from[1] + n[2] * from[2] + n[3] < -radius &&
            n[0] * to[0] + n[1] * to[1] + n[2] * to[2] + n[3] < -radius)
            return false;
    }
    return true;
}

static void choose_levels(const throng_view *view, const frustum *seen, const frustum *sunlit,
                          const float *feet, const throng_figure *figure, uint8_t *levels) {
    // A shadow is blurred, so it can come from a coarser mesh than its caster is drawn with.
    static const uint8_t shadow_levels[] = {1, 3, 4, 4, 4, THRONG_LEVEL_SPECK};
    if (view->detail == THRONG_DETAIL_FULL) {
        levels[THRONG_PASS_COLOUR] = 0;
        levels[THRONG_PASS_SHADOW] = shadow_levels[0];
        return;
    }
    float height = figure->traits.height;
    float middle[3] = {feet[0], feet[1], feet[2] + height / 2}, shadow_end[3], squared = 0;
    // From an upper storey, a shadow may fall all the way to the ground.
    float shadow_length = (fmaxf(feet[2], 0) + 0.6F * height) / fmaxf(view->sun[2], 0.01F);
    for (int c = 0; c < 3; c++) {
        shadow_end[c] = middle[c] - view->sun[c] * shadow_length;
        squared += (middle[c] - view->eye[c]) * (middle[c] - view->eye[c]);
    }
    // Children have the same features in less room, so all count as being of the base height.
    uint32_t level =
        throng_crowd_level(THRONG_BASE_HEIGHT * view->pixels_per_metre / sqrtf(squared));
    float radius = throng_reach_of(figure->look) * height + figure->stray;
    bool casts = may_touch(sunlit, 4, middle, middle, radius) &&
                 may_touch(seen, 6, middle, shadow_end, radius / fmaxf(view->sun[2], 0.01F));
    levels[THRONG_PASS_COLOUR] = may_touch(seen, 6, middle, middle, radius) ? level : NOT_DRAWN;
    levels[THRONG_PASS_SHADOW] = casts ? shadow_levels[level] : NOT_DRAWN;
}

bool throng_crowd_list_add_speck(throng_crowd_list *list, const throng_figure *figure,
                                 const float feet[3], const uint8_t levels[THRONG_PASS_COUNT],
                                 const uint32_t colours[4]) {
    float height = figure->traits.height;
    throng_speck speck = {{feet[0], feet[1], feet[2]}, height, figure->heading, {0}};
    for (int c = 0; c < 4; c++) speck.colours[c] = colours[c] & 0xffffff;
    if (figure->seated > 0) {
        float seat = THRONG_SEAT_HEIGHT / (figure->wheelchair ? THRONG_BASE_HEIGHT : height);
        float behind = figure->wheelchair ? 0 : SPECK_LAP * figure->seated * height;
        speck.position[0] -= behind * cosf(figure->heading);
        speck.position[1] -= behind * sinf(figure->heading);
        speck.colours[0] |= (uint32_t)(255 * figure->seated * fmaxf(SPECK_SEAT - seat, 0)) << 24;
        speck.colours[1] |= (uint32_t)(255 * figure->seated) << 24;
    }
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        if (levels[pass] != THRONG_LEVEL_SPECK) continue;
        if (!throng_reserve(NULL, list->specks[pass], list->speck_counts[pass] + 1)) return false;
        list->specks[pass][list->speck_counts[pass]++] = speck;
    }
    return true;
}

static bool add_speck(throng_crowd_list *list, const throng_figure *figure, const placing *place) {
    const throng_look *look = figure->look;
    const uint32_t colours[4] = {throng_paint_word(throng_crown_colour(look), 0),
                                 throng_paint_word(throng_skin_dye(look->face.skin_colour), 0),
                                 throng_paint_word(look->outfit.top_colour, 0),
                                 throng_paint_word(look->outfit.bottom_colour, 0)};
    return throng_crowd_list_add_speck(list, figure, place->feet, place->levels, colours);
}

// Returns the new record, still to be posed, or NULL if there is no memory.
static throng_record *add_record(throng_crowd_list *list, const throng_look *look,
                                 const uint8_t *levels) {
    if (!throng_reserve(NULL, list->records, list->record_count + 1) ||
        !throng_reserve(NULL, list->listings, list->record_count + 1))
        return NULL;
    throng_body_part parts[THRONG_MOST_PARTS] = {0};
    listing *entry = &list->listings[list->record_count];
    *entry = (listing){.levels = {levels[0], levels[1]},
                       .part_count = (uint8_t)throng_look_parts(look, parts)};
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
    listing *entry = &list->listings[record];
    for (uint32_t p = 0; p < entry->part_count; p++)
        if (entry->parts[p] == from) entry->parts[p] = (uint8_t)to;
}

static bool shows_in_shadow(uint32_t level, throng_body_part part) {
    return level + 1 < THRONG_LEVEL_COUNT ||
           (part != THRONG_PART_HANDS && throng_part_kind_of(part) != THRONG_KIND_HAIR);
}

// Counts each record into its batches, and if `place`, writes it there too.
static void visit_batches(throng_crowd_list *list, bool place) {
    for (uint32_t r = 0; r < list->record_count; r++) {
        const listing *entry = &list->listings[r];
        for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
            if (entry->levels[pass] == NOT_DRAWN) continue;
            for (uint32_t p = 0; p < entry->part_count; p++) {
                if (pass == THRONG_PASS_SHADOW &&
                    !shows_in_shadow(entry->levels[pass], entry->parts[p]))
                    continue;
                throng_batch *batch = &list->batches[pass][entry->levels[pass]][entry->parts[p]];
                if (place) list->instances[batch->first + batch->count] = r;
                batch->count++;
            }
        }
    }
}

static bool sort_into_batches(throng_crowd_list *list) {
    visit_batches(list, false);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
            for (int part = 0; part < THRONG_PART_COUNT; part++) {
                throng_batch *batch = &list->batches[pass][level][part];
                uint32_t count = batch->count;
                *batch = (throng_batch){.first = list->instance_count};
                list->instance_count += count;
            }
    if (!throng_reserve(NULL, list->instances, list->instance_count + 1)) return false;
    visit_batches(list, true);
    return true;
}

// `pose` is NULL for somebody too far off to have one.
static bool add_seat(throng_crowd_list *list, const throng_figure *figure, const throng_pose *pose,
                     const placing *place) {
    if (!figure->wheelchair && !figure->has_seat) return true;
    const throng_placed_seat placed = {{place->feet[0], place->feet[1], place->feet[2]},
                                       throng_paint_seat(figure->look),
                                       throng_seat_of(figure, pose)};
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        if (place->levels[pass] == NOT_DRAWN) continue;
        throng_seat_batch *batch = &list->seats[pass][placed.seat.kind][place->levels[pass]];
        if (!throng_reserve(NULL, batch->items, batch->count + 1)) return false;
        batch->items[batch->count++] = placed;
    }
    list->seat_count++;
    return true;
}

// Those who wait to be posed together.
typedef struct queue {
    uint32_t figures[POSED_AT_ONCE];
    placing places[POSED_AT_ONCE];
    uint32_t count;
} queue;

static bool pose_queue(throng_crowd_list *list, const throng_frame *frame, queue *waiting) {
    uint32_t count = waiting->count, figure_count;
    const throng_figure *figures = throng_frame_figures(frame, &figure_count);
    throng_pose poses[POSED_AT_ONCE];
    throng_frame_pose_many(frame, waiting->figures, count, poses);
    waiting->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *figure = &figures[waiting->figures[i]];
        const placing *place = &waiting->places[i];
        if (place->record != NO_RECORD)
            throng_bones_of(figure->look, &poses[i], place->feet,
                            &list->records[place->record].bones);
        if (!add_seat(list, figure, &poses[i], place)) return false;
    }
    return true;
}

static bool is_speck(const placing *place) {
    return place->levels[THRONG_PASS_COLOUR] == THRONG_LEVEL_SPECK ||
           place->levels[THRONG_PASS_SHADOW] == THRONG_LEVEL_SPECK;
}

// Of the built-in family. Sets `place->record` if they need one.
static throng_status add_person(throng_crowd_list *list, const throng_figure *figure,
                                placing *place, uint32_t most_records, throng_error *err) {
    if (is_speck(place))
        return add_speck(list, figure, place) ? THRONG_OK : throng_fail_memory(err);
    if (list->record_count == most_records)
        return throng_fail(err, THRONG_FULL,
                           "more than %u people need a mesh in this picture, which is all that "
                           "can be drawn; use automatic detail, a smaller picture or fewer people",
                           most_records);
    place->record = list->record_count;
    return add_record(list, figure->look, place->levels) ? THRONG_OK : throng_fail_memory(err);
}

static void clear(throng_crowd_list *list) {
    list->record_count = list->cloth_records = list->instance_count = list->seat_count = 0;
    memset(list->speck_counts, 0, sizeof list->speck_counts);
    memset(list->batches, 0, sizeof list->batches);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                list->seats[pass][kind][level].count = 0;
    throng_near_cloth_start(list->cloth);
}

throng_status throng_crowd_list_fill(throng_crowd_list *list, const throng_frame *frame,
                                     const throng_view *view, uint32_t most_records,
                                     throng_error *err) {
    clear(list);
    frustum seen = frustum_of(view->to_clip), sunlit = frustum_of(view->to_shadow);
    queue waiting = {0};
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    list->counts = (throng_head_counts){.people = count};
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *figure = &figures[i];
        placing place = {.feet = {(float)(figure->x - view->origin[0]),
                                  (float)(figure->y - view->origin[1]),
                                  (float)(figure->z - view->origin[2])},
                         .record = NO_RECORD};
        uint8_t *levels = place.levels;
        choose_levels(view, &seen, &sunlit, place.feet, figure, levels);
        if (levels[THRONG_PASS_COLOUR] == NOT_DRAWN) list->counts.outside++;
        else list->counts.rungs[levels[THRONG_PASS_COLOUR]]++;
        if (levels[THRONG_PASS_COLOUR] == NOT_DRAWN && levels[THRONG_PASS_SHADOW] == NOT_DRAWN)
            continue;
        throng_status status = figure->look->family
                                   ? throng_character_list_add(list->characters, list, frame, i,
                                                               place.feet, levels, err)
                                   : add_person(list, figure, &place, most_records, err);
        if (status != THRONG_OK) return status;
        if (place.record != NO_RECORD) {
            throng_near_cloth_offer(list->cloth, view, figure, i, place.record, levels);
        } else if (is_speck(&place) || !figure->wheelchair) {
            if (!add_seat(list, figure, NULL, &place)) return throng_fail_memory(err);
            continue;
        }
        waiting.figures[waiting.count] = i;
        waiting.places[waiting.count++] = place;
        if (waiting.count == POSED_AT_ONCE && !pose_queue(list, frame, &waiting))
            return throng_fail_memory(err);
    }
    bool done = pose_queue(list, frame, &waiting) &&
                throng_near_cloth_finish(list->cloth, frame, list, most_records) &&
                sort_into_batches(list);
    return done ? THRONG_OK : throng_fail_memory(err);
}

void throng_crowd_list_release(throng_crowd_list *list) {
    throng_near_cloth_destroy(list->cloth);
    throng_release(NULL, list->records);
    throng_release(NULL, list->listings);
    throng_release(NULL, list->instances);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        throng_release(NULL, list->specks[pass]);
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                throng_release(NULL, list->seats[pass][kind][level].items);
    }
}
