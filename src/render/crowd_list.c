#include "render/crowd_list.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "motion/motes.h"
#include "render/character_list.h"
#include "render/crowd_batches.h"
#include "render/guild.h"

#define NO_RECORD UINT32_MAX

enum { POSED_AT_ONCE = 32 };

// One person, on their way into the list.
typedef struct placing {
    uint64_t wearer;
    const throng_stance *held;
    throng_figure figure;
    uint32_t index, record;
    float feet[3];
    float distance;
    float pixels;    // As the level is chosen by.
    float closeness; // As throng_closeness.
    uint8_t levels[THRONG_PASS_COUNT];
    uint8_t ribbons;  // A bit for each third of the body that is drawn as an impostor's.
    bool hidden;      // By scenery, though drawn all the same.
    bool may_hold;    // Their pose, from one picture to the next.
    throng_look dyed; // The look of `figure`, when rungs are coloured.
} placing;

static void locate(const throng_view *view, const throng_figure *figure, float feet[3]) {
    feet[0] = (float)(figure->x - view->origin[0]);
    feet[1] = (float)(figure->y - view->origin[1]);
    feet[2] = (float)(figure->z - view->origin[2]);
}

static uint32_t finest_of(const uint8_t levels[THRONG_PASS_COUNT]) {
    return levels[0] < levels[1] ? levels[0] : levels[1];
}

// ---- Seats and limbs ----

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

throng_status throng_crowd_list_colours(const throng_crowd_list *list, const throng_figure *figure,
                                        throng_far_colours *out, throng_error *err) {
    if (figure->look->family)
        return throng_character_far_colours(list->characters, figure, out, err);
    *out = throng_far_colours_of(figure->look);
    return THRONG_OK;
}

// Appends those of `count` limbs whose third of the body has a bit in `wanted`.
static bool place_limbs(throng_limb **list, uint32_t *listed, const throng_limb *limbs,
                        uint32_t count, uint32_t wanted, const float feet[3]) {
    if (!wanted) return true;
    if (!throng_reserve(NULL, *list, *listed + count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!(wanted >> throng_third_of(&limbs[i]) & 1)) continue;
        throng_limb *limb = &(*list)[(*listed)++];
        *limb = limbs[i];
        if (wanted != UINT8_MAX) limb->colour |= THRONG_LIMB_TUCKED;
        for (int c = 0; c < 3; c++) {
            limb->from[c] += feet[c];
            limb->to[c] += feet[c];
        }
    }
    return true;
}

static bool add_stance(throng_crowd_list *list, const placing *place, const throng_stance *stance) {
    const uint8_t *levels = place->levels;
    const uint32_t counts[THRONG_PASS_COUNT] = {stance->count, stance->casting};
    const uint32_t wanted[THRONG_PASS_COUNT] = {
        place->ribbons, levels[THRONG_PASS_SHADOW] == THRONG_LEVEL_IMPOSTOR ? UINT8_MAX : 0};
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        if (!place_limbs(&list->limbs[pass], &list->limb_counts[pass], stance->limbs, counts[pass],
                         wanted[pass], place->feet))
            return false;
    if (levels[THRONG_PASS_COLOUR] == THRONG_LEVEL_OCTREE) {
        if (!place_limbs(&list->octrees, &list->octree_count, stance->limbs, stance->count,
                         UINT8_MAX, place->feet))
            return false;
        if (place->pixels >= THRONG_LARGE_SPECK) list->large_octrees = list->octree_count;
    }
    return !place->may_hold || throng_stances_keep(&list->stances, stance);
}

static throng_status add_limbs(throng_crowd_list *list, const placing *place,
                               const throng_pose *pose, throng_error *err) {
    const throng_figure *figure = &place->figure;
    throng_far_colours colours;
    throng_status status = throng_crowd_list_colours(list, figure, &colours, err);
    if (status != THRONG_OK) return status;
    throng_stance stance; // An initialiser would clear all its limbs.
    stance.wearer = place->wearer;
    stance.time = list->stances.time;
    stance.x = figure->x;
    stance.y = figure->y;
    stance.z = figure->z;
    stance.heading = figure->heading;
    stance.count = throng_impostor_of(figure, &colours, pose, stance.limbs, &stance.casting);
    return add_stance(list, place, &stance) ? THRONG_OK : throng_fail_memory(err);
}

// ---- Filling the list ----

static void clear(throng_crowd_list *list) {
    list->record_count = list->cloth_records = list->instance_count = list->seat_count = 0;
    list->drawn_count = 0;
    list->octree_count = list->large_octrees = list->standing_count = list->counts.posed = 0;
    memset(list->limb_counts, 0, sizeof list->limb_counts);
    memset(&list->crush, 0, sizeof list->crush);
    memset(list->batches, 0, sizeof list->batches);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                list->seats[pass][kind][level].count = 0;
    throng_near_cloth_start(list->cloth);
}

static bool has_limbs(const placing *place) {
    return place->ribbons || place->levels[THRONG_PASS_COLOUR] == THRONG_LEVEL_OCTREE ||
           place->levels[THRONG_PASS_SHADOW] == THRONG_LEVEL_IMPOSTOR;
}

static bool needs_pose(const placing *place) {
    return finest_of(place->levels) < THRONG_LEVEL_COUNT || (has_limbs(place) && !place->held);
}

// False for somebody whom rounding has put on the other side of a cut-away's edge.
static bool unpack(placing *place, const throng_sighted *sighted, const throng_crowd_list *list,
                   const throng_frame *frame, const throng_view *view) {
    place->index = throng_frame_figure_of(frame, sighted->mote);
    if (place->index == UINT32_MAX) return false;
    place->record = NO_RECORD;
    memcpy(place->levels, sighted->levels, sizeof place->levels);
    place->hidden = sighted->hidden;
    place->distance = sighted->distance;
    place->pixels = sighted->pixels;
    place->ribbons = place->levels[THRONG_PASS_COLOUR] == THRONG_LEVEL_IMPOSTOR ? UINT8_MAX : 0;
    place->figure = throng_frame_figure(frame, place->index);
    locate(view, &place->figure, place->feet);
    place->wearer = throng_frame_motes(frame)->wearers[sighted->mote];
    uint32_t finest = finest_of(place->levels);
    bool may_tessellate = place->levels[THRONG_PASS_COLOUR] == 0 && !place->figure.look->family &&
                          view->detail == THRONG_DETAIL_AUTO;
    place->closeness = may_tessellate ? throng_closeness(&view->ladder, place->pixels) : 0;
    if (view->ladder.coloured) {
        place->dyed = throng_look_on_rung(place->figure.look,
                                          place->closeness > 0 ? THRONG_RUNG_TESSELLATED : finest);
        place->figure.look = &place->dyed;
        place->wearer ^= finest + 1;
    }
    // With occlusion culling off, the same people must hold the same poses as with it on.
    place->may_hold = finest >= THRONG_LEVEL_COUNT && has_limbs(place) && !sighted->needless &&
                      !view->labelled && !place->figure.wheelchair &&
                      throng_stance_life(place->pixels) > 0;
    place->held = place->may_hold ? throng_stances_find(&list->stances, place->wearer,
                                                        &place->figure, place->pixels)
                                  : NULL;
    return true;
}

static bool heeds_cover(const throng_view *view) {
    return view->detail == THRONG_DETAIL_AUTO && !view->ladder.forced;
}

// Each third of somebody counts as smaller when nearer people cover most of it.
static void choose_meshes(throng_crowd_list *list, const throng_view *view, placing *place,
                          const throng_pose *pose) {
    throng_listing *entry = &list->listings[place->record];
    uint32_t level = place->levels[THRONG_PASS_COLOUR];
    if (level >= THRONG_LEVEL_COUNT) return;
    throng_exposure shows = {1, 1, 1};
    if (heeds_cover(view) && view->guild)
        shows = throng_crush_expose(list->covers, view, &place->figure, pose, place->feet,
                                    place->distance);
    else if (heeds_cover(view))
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
        bool fine = throng_is_fine(view->ladder.quality, own, own == level ? place->pixels : 0);
        entry->finishes[third] = place->closeness > 0 ? THRONG_FINISH_TESSELLATED
                                 : fine               ? THRONG_FINISH_FINE
                                                      : THRONG_FINISH_ROUGH;
    }
}

static throng_status add_meshes(throng_crowd_list *list, const throng_frame *frame,
                                const throng_view *view, placing *place, const throng_pose *pose,
                                throng_error *err) {
    const throng_figure *figure = &place->figure;
    if (figure->look->family && list->characters) list->characters->next_drawn = list->drawn_count;
    if (figure->look->family)
        return throng_character_list_add(list->characters, frame, place->index, figure, place->feet,
                                         place->levels, err);
    place->record = list->record_count;
    throng_record *record = throng_batches_add(list, figure->look, place->levels);
    if (!record) return throng_fail_memory(err);
    choose_meshes(list, view, place, pose);
    throng_bones_of(figure->look, pose, place->feet, &record->bones);
    record->bones.closeness = place->closeness;
    if (place->closeness > 0) {
        list->counts.rungs[0]--;
        list->counts.rungs[THRONG_RUNG_TESSELLATED]++;
    }
    throng_near_cloth_offer(list->cloth, view, figure, place->index, place->record, place->levels);
    return THRONG_OK;
}

static bool note_drawn(throng_crowd_list *list, const throng_frame *frame, const placing *place,
                       const throng_pose *pose, uint32_t first_limb) {
    uint32_t level = place->levels[THRONG_PASS_COLOUR];
    if (level > THRONG_LEVEL_IMPOSTOR) return true;
    if (!throng_reserve(NULL, list->drawn, list->drawn_count + 1)) return false;
    bool imported = place->figure.look->family && level < THRONG_LEVEL_COUNT;
    list->drawn[list->drawn_count++] = (throng_drawn){
        throng_frame_figure(frame, place->index), imported ? list->characters->last_pose : *pose,
        place->index, first_limb, list->limb_counts[THRONG_PASS_COLOUR] - first_limb};
    return true;
}

// `pose` is NULL unless they need one.
static throng_status add_person(throng_crowd_list *list, const throng_frame *frame,
                                const throng_view *view, placing *place, const throng_pose *pose,
                                throng_error *err) {
    const throng_figure *figure = &place->figure;
    uint32_t first_limb = list->limb_counts[THRONG_PASS_COLOUR];
    throng_status status = THRONG_OK;
    if (pose && finest_of(place->levels) < THRONG_LEVEL_COUNT)
        status = add_meshes(list, frame, view, place, pose, err);
    if (!status && pose && has_limbs(place)) status = add_limbs(list, place, pose, err);
    if (status) return status;
    if (pose && view->labelled && !note_drawn(list, frame, place, pose, first_limb))
        return throng_fail_memory(err);
    if (!place->hidden)
        list->standings[list->standing_count++] =
            (throng_standing){{place->feet[0], place->feet[1], place->feet[2]},
                              figure->traits.height,
                              place->distance};
    // Other families are posed on their own skeletons, which a chair knows nothing of.
    bool fits = !figure->look->family || figure->wheelchair;
    bool done = (!place->held || add_stance(list, place, place->held)) &&
                add_seat(list, figure, fits ? pose : NULL, place->feet, place->levels);
    return done ? THRONG_OK : throng_fail_memory(err);
}

static throng_status add_people(throng_crowd_list *list, const throng_frame *frame,
                                const throng_view *view, const throng_sighted *sighted,
                                uint32_t count, throng_error *err) {
    placing places[POSED_AT_ONCE];
    uint32_t indices[POSED_AT_ONCE], placed = 0, posed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!unpack(&places[placed], &sighted[i], list, frame, view)) continue;
        if (needs_pose(&places[placed])) indices[posed++] = places[placed].index;
        placed++;
    }
    throng_pose poses[POSED_AT_ONCE];
    if (posed > 0) throng_frame_pose_many(frame, indices, posed, poses);
    list->counts.posed += posed;
    throng_status status = THRONG_OK;
    for (uint32_t i = 0, next = 0; i < placed && status == THRONG_OK; i++)
        status = add_person(list, frame, view, &places[i],
                            needs_pose(&places[i]) ? &poses[next++] : NULL, err);
    return status;
}

// ---- In a guild ----

static void keep_greater(uint32_t *ours, const uint32_t *theirs) {
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++)
        if (theirs[i] > ours[i]) ours[i] = theirs[i];
}

// Anybody's people may cover ours, so all who are drawn with meshes are posed once ahead.
static bool share_covers(throng_crowd_list *list, const throng_frame *frame,
                         const throng_view *view) {
    if (!throng_reserve(NULL, list->covers, 1)) return false;
    memset(list->covers, 0, sizeof *list->covers);
    for (uint32_t i = 0; i < list->sighted_count; i++) {
        const throng_sighted *sighted = &list->sighted[i];
        placing place;
        if (sighted->hidden || sighted->levels[THRONG_PASS_COLOUR] >= THRONG_LEVEL_COUNT ||
            !unpack(&place, sighted, list, frame, view) || place.figure.look->family)
            continue;
        throng_pose pose;
        throng_frame_pose_many(frame, &place.index, 1, &pose);
        throng_crush_cover(list->covers, view, &place.figure, &pose, place.feet, place.distance);
    }
    throng_guild_fold(view->guild, list->covers->cells, sizeof *list->covers / sizeof(uint32_t),
                      keep_greater, THRONG_TO_ALL);
    return true;
}

// ---- The whole list ----

throng_status throng_crowd_list_fill(throng_crowd_list *list, const throng_frame *frame,
                                     const throng_view *view, uint32_t most_records,
                                     throng_error *err) {
    clear(list);
    if (view->guild) throng_stances_hand_over(&list->stances, view->guild, frame);
    if (!throng_stances_begin(&list->stances, throng_frame_time(frame)) ||
        (view->guild && heeds_cover(view) && !share_covers(list, frame, view)) ||
        !throng_reserve(NULL, list->standings, list->sighted_count + 1))
        return throng_fail_memory(err);
    for (uint32_t done = 0; done < list->sighted_count; done += POSED_AT_ONCE) {
        uint32_t left = list->sighted_count - done;
        throng_status status = add_people(list, frame, view, list->sighted + done,
                                          left < POSED_AT_ONCE ? left : POSED_AT_ONCE, err);
        if (status != THRONG_OK) return status;
    }
    if (view->guild) throng_near_cloth_agree(list->cloth, view->guild, frame);
    bool done = throng_near_cloth_finish(list->cloth, frame, list, most_records) &&
                throng_batches_sort(list);
    return done ? THRONG_OK : throng_fail_memory(err);
}

void throng_crowd_list_release(throng_crowd_list *list) {
    throng_near_cloth_destroy(list->cloth);
    throng_stances_release(&list->stances);
    throng_release(NULL, list->sighted);
    throng_release(NULL, list->covers);
    throng_release(NULL, list->drawn);
    throng_release(NULL, list->standings);
    throng_release(NULL, list->records);
    throng_release(NULL, list->listings);
    throng_release(NULL, list->instances);
    throng_release(NULL, list->octrees);
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        throng_release(NULL, list->limbs[pass]);
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
            for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
                throng_release(NULL, list->seats[pass][kind][level].items);
    }
}
