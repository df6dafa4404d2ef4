#include "render/crowd_list.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "motion/posture.h"
#include "motion/track.h"
#include "render/character_list.h"
#include "render/crowd_batches.h"

#define NO_RECORD UINT32_MAX
// In heights: how far behind their feet a sitter's hips are, and how high a stander's seat is.
#define SPECK_LAP 0.2F
#define SPECK_SEAT 0.47F

enum { POSED_AT_ONCE = 32, LOOK_AHEAD = 12 };
// Where each field of a key of `nearest` starts. The lowest two are the levels.
enum { KEY_SHADOW = 4, KEY_HIDDEN = 8, KEY_FIGURE = 9, KEY_DISTANCE = 41 };

// One person, on their way into the list.
typedef struct placing {
    throng_figure figure;
    throng_look dyed; // The look of `figure`, when rungs are coloured.
    uint32_t index, record;
    float feet[3];
    uint8_t levels[THRONG_PASS_COUNT];
    float pixels;    // As the level is chosen by.
    uint8_t ribbons; // A bit for each third of the body that is drawn as an impostor's.
    bool hidden;     // By scenery, though drawn all the same.
} placing;

static void locate(const throng_view *view, const throng_figure *figure, float feet[3]) {
    feet[0] = (float)(figure->x - view->origin[0]);
    feet[1] = (float)(figure->y - view->origin[1]);
    feet[2] = (float)(figure->z - view->origin[2]);
}

static uint32_t finest_of(const uint8_t levels[THRONG_PASS_COUNT]) {
    return levels[0] < levels[1] ? levels[0] : levels[1];
}

// ---- Seats, impostors and specks ----

// `pose` is NULL for somebody too far off to have one. A point has no seat.
static bool add_seat(throng_crowd_list *list, const throng_figure *figure, const throng_pose *pose,
                     const float feet[3], const uint8_t *levels) {
    if (!figure->wheelchair && !figure->has_seat) return true;
    const throng_placed_seat placed = {
        {feet[0], feet[1], feet[2]}, throng_paint_seat(figure->look), throng_seat_of(figure, pose)};
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        if (levels[pass] >= THRONG_LEVEL_POINT) continue;
        uint32_t level = levels[pass] < THRONG_SEAT_LEVELS ? levels[pass] : THRONG_SEAT_LEVELS - 1;
        throng_seat_batch *batch = &list->seats[pass][placed.seat.kind][level];
        if (!throng_reserve(NULL, batch->items, batch->count + 1)) return false;
        batch->items[batch->count++] = placed;
    }
    list->seat_count++;
    return true;
}

static throng_status far_colours(throng_crowd_list *list, const throng_figure *figure,
                                 throng_far_colours *out, throng_error *err) {
    if (figure->look->family)
        return throng_character_far_colours(list->characters, figure, out, err);
    *out = throng_far_colours_of(figure->look);
    return THRONG_OK;
}

static throng_status add_impostor(throng_crowd_list *list, const placing *place,
                                  const throng_pose *pose, throng_error *err) {
    throng_far_colours colours;
    throng_status status = far_colours(list, &place->figure, &colours, err);
    if (status != THRONG_OK) return status;
    throng_limb limbs[THRONG_MOST_LIMBS];
    uint32_t counts[THRONG_PASS_COUNT];
    counts[THRONG_PASS_COLOUR] = throng_impostor_of(&place->figure, &colours, pose, place->feet,
                                                    limbs, &counts[THRONG_PASS_SHADOW]);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        uint32_t wanted = pass == THRONG_PASS_COLOUR                     ? place->ribbons
                          : place->levels[pass] == THRONG_LEVEL_IMPOSTOR ? UINT8_MAX
                                                                         : 0;
        if (!wanted) continue;
        if (!throng_reserve(NULL, list->limbs[pass], list->limb_counts[pass] + counts[pass]))
            return throng_fail_memory(err);
        for (uint32_t i = 0; i < counts[pass]; i++)
            if (wanted >> (limbs[i].colour >> 24) & 1)
                list->limbs[pass][list->limb_counts[pass]++] = limbs[i];
    }
    return THRONG_OK;
}

static void seat_speck(throng_speck *speck, const throng_figure *figure) {
    float seat = THRONG_SEAT_HEIGHT / (figure->wheelchair ? THRONG_BASE_HEIGHT : speck->height);
    float behind = figure->wheelchair ? 0 : SPECK_LAP * figure->seated * speck->height;
    speck->position[0] -= behind * cosf(figure->heading);
    speck->position[1] -= behind * sinf(figure->heading);
    speck->sunk = (uint8_t)(255 * figure->seated * fmaxf(SPECK_SEAT - seat, 0));
}

static throng_status add_speck(throng_crowd_list *list, const throng_figure *figure,
                               const float feet[3], const uint8_t *levels, throng_error *err) {
    if (list->speck_count == list->speck_room) {
        if (!throng_reserve(NULL, list->specks, list->speck_count + 1))
            return throng_fail_memory(err);
        list->speck_room = (uint32_t)(throng_block_size(list->specks) / sizeof *list->specks);
    }
    throng_speck *speck = &list->specks[list->speck_count++];
    *speck = (throng_speck){.position = {feet[0], feet[1], feet[2]},
                            .height = figure->traits.height,
                            .level = (uint8_t)finest_of(levels),
                            .seen = levels[THRONG_PASS_COLOUR] != THRONG_NOT_DRAWN,
                            .casts = levels[THRONG_PASS_SHADOW] != THRONG_NOT_DRAWN};
    if (figure->seated > 0) seat_speck(speck, figure);
    if (!add_seat(list, figure, NULL, feet, levels)) return throng_fail_memory(err);
    return far_colours(list, figure, &speck->colours, err);
}

// ---- Filling the list ----

static void clear(throng_crowd_list *list) {
    list->record_count = list->cloth_records = list->instance_count = list->seat_count = 0;
    list->speck_count = list->nearest_count = 0;
    memset(list->limb_counts, 0, sizeof list->limb_counts);
    memset(&list->crush, 0, sizeof list->crush);
    memset(list->batches, 0, sizeof list->batches);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                list->seats[pass][kind][level].count = 0;
    throng_near_cloth_start(list->cloth);
}

static uint64_t key_of(throng_verdict verdict, uint32_t figure) {
    uint32_t bits;
    memcpy(&bits, &verdict.distance, sizeof bits);
    return (uint64_t)(bits >> 8) << KEY_DISTANCE | (uint64_t)figure << KEY_FIGURE |
           verdict.hidden << KEY_HIDDEN | verdict.levels[THRONG_PASS_SHADOW] << KEY_SHADOW |
           verdict.levels[THRONG_PASS_COLOUR];
}

// Lists the specks, and leaves in `nearest` those who have to be posed.
static throng_status cull_everybody(throng_crowd_list *list, const throng_figure *figures,
                                    uint32_t count, const throng_view *view, throng_error *err) {
    const throng_culler culler = throng_culler_of(view, list->cloth);
    list->counts = (throng_head_counts){.people = count};
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *figure = &figures[i];
        float feet[3];
        locate(view, figure, feet);
        throng_verdict verdict = throng_cull(&culler, figure, feet);
        uint32_t level = verdict.levels[THRONG_PASS_COLOUR], finest = finest_of(verdict.levels);
        if (level != THRONG_NOT_DRAWN) list->counts.rungs[level]++;
        else if (verdict.hidden) list->counts.hidden++;
        else list->counts.outside++;
        if (finest == THRONG_NOT_DRAWN) continue;
        if (finest <= THRONG_LEVEL_IMPOSTOR) {
            if (!throng_reserve(NULL, list->nearest, list->nearest_count + 1))
                return throng_fail_memory(err);
            list->nearest[list->nearest_count++] = key_of(verdict, i);
            continue;
        }
        if (i + LOOK_AHEAD < count)
            throng_fetch_ahead(figure[LOOK_AHEAD].look, sizeof(throng_look));
        throng_figure copy;
        throng_look dyed;
        if (view->ladder.coloured) {
            dyed = throng_look_on_rung(figure->look, finest);
            copy = *figure;
            copy.look = &dyed;
            figure = &copy;
        }
        throng_status status = add_speck(list, figure, feet, verdict.levels, err);
        if (status != THRONG_OK) return status;
        if (finest == THRONG_LEVEL_LIMBS && !view->ladder.forced)
            list->specks[list->speck_count - 1].merged =
                (uint8_t)(255 *
                          throng_nearness_to_point(view->ladder.quality,
                                                   THRONG_BASE_HEIGHT * view->pixels_per_metre /
                                                       verdict.distance));
    }
    return THRONG_OK;
}

static void unpack(placing *place, uint64_t key, const throng_figure *figures,
                   const throng_view *view) {
    place->index = (uint32_t)(key >> KEY_FIGURE);
    place->record = NO_RECORD;
    place->levels[THRONG_PASS_COLOUR] = key & 0xf;
    place->levels[THRONG_PASS_SHADOW] = key >> KEY_SHADOW & 0xf;
    place->hidden = key >> KEY_HIDDEN & 1;
    uint32_t bits = (uint32_t)(key >> KEY_DISTANCE) << 8;
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    place->pixels = THRONG_BASE_HEIGHT * view->pixels_per_metre / distance;
    place->ribbons = place->levels[THRONG_PASS_COLOUR] == THRONG_LEVEL_IMPOSTOR ? UINT8_MAX : 0;
    place->figure = figures[place->index];
    locate(view, &place->figure, place->feet);
    if (!view->ladder.coloured) return;
    place->dyed = throng_look_on_rung(place->figure.look, finest_of(place->levels));
    place->figure.look = &place->dyed;
}

// Each third of somebody counts as smaller when nearer people cover most of it.
static void choose_meshes(throng_crowd_list *list, const throng_view *view, placing *place,
                          const throng_pose *pose) {
    throng_listing *entry = &list->listings[place->record];
    uint32_t level = place->levels[THRONG_PASS_COLOUR];
    if (level >= THRONG_LEVEL_COUNT) return;
    throng_exposure shows = {1, 1, 1};
    if (view->detail == THRONG_DETAIL_AUTO && !view->ladder.forced)
        shows =
            throng_crush_add(&list->crush, view, &place->figure, pose, place->feet, !place->hidden);
    // Cloth that moves has been fitted to the meshes of their own level.
    if (throng_near_cloth_moves(list->cloth, place->figure.look, level))
        shows.trunk = shows.legs = 1;
    const float shares[THRONG_BODY_THIRDS] = {shows.head, shows.trunk, shows.legs};
    for (int third = 0; third < THRONG_BODY_THIRDS; third++) {
        uint32_t own = throng_covered_level(view->ladder.quality, level, shares[third]);
        if (own == THRONG_LEVEL_IMPOSTOR) place->ribbons |= 1U << third;
        entry->third_levels[third] = (uint8_t)own;
        entry->fine[third] =
            throng_is_fine(view->ladder.quality, own, own == level ? place->pixels : 0);
    }
}

static throng_status add_meshes(throng_crowd_list *list, const throng_frame *frame,
                                const throng_view *view, placing *place, const throng_pose *pose,
                                throng_error *err) {
    const throng_figure *figure = &place->figure;
    if (figure->look->family)
        return throng_character_list_add(list->characters, frame, place->index, figure, place->feet,
                                         place->levels, err);
    place->record = list->record_count;
    throng_record *record = throng_batches_add(list, figure->look, place->levels);
    if (!record) return throng_fail_memory(err);
    choose_meshes(list, view, place, pose);
    throng_bones_of(figure->look, pose, place->feet, &record->bones);
    throng_near_cloth_offer(list->cloth, view, figure, place->index, place->record, place->levels);
    return THRONG_OK;
}

static throng_status add_posed(throng_crowd_list *list, const throng_frame *frame,
                               const throng_view *view, const uint64_t *keys, uint32_t count,
                               throng_error *err) {
    uint32_t indices[POSED_AT_ONCE], figure_count;
    const throng_figure *figures = throng_frame_figures(frame, &figure_count);
    for (uint32_t i = 0; i < count; i++) indices[i] = (uint32_t)(keys[i] >> KEY_FIGURE);
    throng_pose poses[POSED_AT_ONCE];
    throng_frame_pose_many(frame, indices, count, poses);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        placing place;
        unpack(&place, keys[i], figures, view);
        const uint8_t *levels = place.levels;
        if (finest_of(levels) < THRONG_LEVEL_COUNT)
            status = add_meshes(list, frame, view, &place, &poses[i], err);
        if (!status && (place.ribbons || levels[THRONG_PASS_SHADOW] == THRONG_LEVEL_IMPOSTOR))
            status = add_impostor(list, &place, &poses[i], err);
        // Other families are posed on their own skeletons, which a chair knows nothing of.
        bool fits = !place.figure.look->family || place.figure.wheelchair;
        if (!status && !add_seat(list, &place.figure, fits ? &poses[i] : NULL, place.feet, levels))
            status = throng_fail_memory(err);
    }
    return status;
}

throng_status throng_crowd_list_fill(throng_crowd_list *list, const throng_frame *frame,
                                     const throng_view *view, uint32_t most_records,
                                     throng_error *err) {
    clear(list);
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    throng_status status = cull_everybody(list, figures, count, view, err);
    if (status != THRONG_OK) return status;
    if (list->nearest_count > most_records)
        return throng_fail(err, THRONG_FULL,
                           "more than %u people need a pose in this picture, which is all that "
                           "can be drawn; use automatic detail, a smaller picture or fewer people",
                           most_records);
    // Near before far, so that less is painted only to be covered.
    throng_sort_keys(list->nearest, list->nearest_count);
    for (uint32_t done = 0; done < list->nearest_count; done += POSED_AT_ONCE) {
        uint32_t left = list->nearest_count - done;
        status = add_posed(list, frame, view, list->nearest + done,
                           left < POSED_AT_ONCE ? left : POSED_AT_ONCE, err);
        if (status != THRONG_OK) return status;
    }
    bool done = throng_near_cloth_finish(list->cloth, frame, list, most_records) &&
                throng_batches_sort(list);
    return done ? THRONG_OK : throng_fail_memory(err);
}

void throng_crowd_list_release(throng_crowd_list *list) {
    throng_near_cloth_destroy(list->cloth);
    throng_release(NULL, list->nearest);
    throng_release(NULL, list->records);
    throng_release(NULL, list->listings);
    throng_release(NULL, list->instances);
    throng_release(NULL, list->specks);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        throng_release(NULL, list->limbs[pass]);
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                throng_release(NULL, list->seats[pass][kind][level].items);
    }
}
