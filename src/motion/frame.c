// Matches each record with the tracks so far, and reads them at any moment between two.
#include "motion/frame.h"

#include <string.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "motion/plane.h"
#include "motion/solve.h"
#include "motion/track.h"
#include "people/cast.h"
#include "place/terrain.h"

#define FARTHEST 1e12     // Metres from the origin, and seconds from zero.
#define LEAP_SPEED 25.0   // Anybody who moves faster was put there, and did not walk.
#define LEAP_DISTANCE 0.5 // Unless it was no farther than this: a push in a very short tick.
#define SAME_MOMENT 1e-6  // Of the time between two records. It absorbs rounding in video times.
#define IDLE_BELOW 0.15F  // Metres a second.
#define RUN_FROM 2.2F

enum { FIGURES_READY, FIGURES_STALE, FIGURES_BEING_MADE };

// The caller's array.
typedef struct roll_call {
    const char *people;
    size_t size;
    uint32_t count;
} roll_call;

static throng_person person_at(roll_call call, uint32_t index) {
    throng_person person;
    const char *theirs = call.people + index * call.size;
    if (call.size >= sizeof person) memcpy(&person, theirs, sizeof person);
    else throng_copy_sized(&person, sizeof person, theirs, call.size);
    return person;
}

static uint32_t serial_of(uint64_t key) { return (uint32_t)(key >> 32); }

throng_status throng_frame_create(uint64_t seed, const throng_allocator *allocator,
                                  throng_frame **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "out is NULL");
    *out = throng_allocate(allocator, 1, sizeof **out);
    if (!*out) return throng_fail_memory(err);
    if (allocator) (*out)->allocator = *allocator;
    (*out)->seed = seed;
    (*out)->ceiling = INFINITY;
    return THRONG_OK;
}

void throng_frame_destroy(throng_frame *frame) {
    if (!frame) return;
    throng_allocator allocator = frame->allocator;
    throng_cast_destroy(frame->own_cast);
    throng_controller_destroy(frame->own_controller);
    throng_company_release(&frame->survey, &allocator);
    throng_release(&allocator, frame->presences);
    throng_release(&allocator, frame->companies);
    throng_release(&allocator, frame->mixes);
    throng_release(&allocator, frame->tracks);
    throng_release(&allocator, frame->motes.items);
    throng_release(&allocator, frame->motes.wearers);
    throng_release(&allocator, frame->figures);
    throng_release(&allocator, frame->figure_tracks);
    throng_release(&allocator, frame->order);
    throng_release(&allocator, frame);
}

// ---- Checking and ordering a record ----

static bool is_finite(const throng_person *person) {
    return fabs(person->x) <= FARTHEST && fabs(person->y) <= FARTHEST &&
           fabs(person->z) <= FARTHEST && fabsf(person->vx) <= FARTHEST &&
           fabsf(person->vy) <= FARTHEST && isfinite(person->heading) &&
           fabsf(person->vz) <= FARTHEST;
}

static throng_status order_people(throng_frame *frame, roll_call call, throng_error *err) {
    if (!throng_reserve(&frame->allocator, frame->order, call.count))
        return throng_fail_memory(err);
    for (uint32_t i = 0; i < call.count; i++) {
        throng_person person = person_at(call, i);
        if (!is_finite(&person))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "person %u is at (%g, %g, %g) with velocity (%g, %g) and heading "
                               "%g; expected numbers within %g of zero",
                               (unsigned)person.serial, person.x, person.y, person.z, person.vx,
                               person.vy, person.heading, FARTHEST);
        frame->order[i] = (uint64_t)person.serial << 32 | i;
    }
    throng_sort_keys(frame->order, call.count);
    for (uint32_t i = 1; i < call.count; i++)
        if (serial_of(frame->order[i]) == serial_of(frame->order[i - 1]))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "two people have the serial %u; expected each to have their own",
                               (unsigned)serial_of(frame->order[i]));
    return THRONG_OK;
}

// How many people are in the later record, in the new one, or in both.
static uint32_t count_tracks(const throng_frame *frame, uint32_t count) {
    uint32_t total = count, next = 0;
    for (uint32_t i = 0; i < frame->track_count; i++) {
        const throng_track *old = &frame->tracks[i];
        while (next < count && serial_of(frame->order[next]) < old->serial) next++;
        bool stays = next < count && serial_of(frame->order[next]) == old->serial;
        total += old->seen[THRONG_LATER] && !stays;
    }
    return total;
}

// ---- Tracks ----

static throng_sighting sighting_of(const throng_person *person) {
    float heading = person->heading;
    if (fabsf(heading) > TURN / 2) heading = remainderf(heading, TURN);
    float vx = person->carried ? 0 : person->vx, vy = person->carried ? 0 : person->vy;
    bool aims = fabsf(person->aim_x) <= FARTHEST && fabsf(person->aim_y) <= FARTHEST;
    return (throng_sighting){.x = person->x,
                             .y = person->y,
                             .z = person->z,
                             .heading = heading,
                             .speed = length2d(vx, vy),
                             .vx = vx,
                             .vy = vy,
                             .aim_x = aims ? person->aim_x : 0,
                             .aim_y = aims ? person->aim_y : 0,
                             .link = (uint16_t)person->link,
                             .storey = (uint16_t)person->storey,
                             .action =
                                 person->action <= THRONG_MOST_WORDS ? (uint8_t)person->action : 0,
                             .carried = person->carried != 0,
                             .on_the_way = person->status == THRONG_WALKING};
}

static void dress(const throng_frame *frame, throng_track *person) {
    (void)throng_cast_look(frame->cast, person->serial, &person->look, NULL); // It has the memory.
    throng_track_wear(frame, person);
    uint64_t words[(sizeof person->look + 7) / 8] = {0}, digest = 0;
    memcpy(words, &person->look, sizeof person->look);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        digest = throng_mix(digest ^ words[i]);
    person->look_digest = (uint32_t)digest;
}

static void begin_track(const throng_frame *frame, throng_track *new, const throng_person *person) {
    *new = (throng_track){.serial = person->serial,
                          .seen[THRONG_LATER] = true,
                          .wheelchair = person->wheelchair != 0,
                          .at[THRONG_LATER] = sighting_of(person)};
    dress(frame, new);
    throng_track_begin(frame, new, person);
}

static void continue_track(const throng_frame *frame, throng_track *old,
                           const throng_person *person) {
    old->seen[THRONG_LATER] = true;
    old->at[THRONG_LATER] = sighting_of(person);
    double dx = person->x - old->at[THRONG_EARLIER].x, dy = person->y - old->at[THRONG_EARLIER].y;
    double furthest = LEAP_SPEED * (frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER]);
    if (furthest < LEAP_DISTANCE) furthest = LEAP_DISTANCE;
    old->leapt = dx * dx + dy * dy > furthest * furthest;
    throng_track_move(frame, old);
}

// Makes the later record the earlier, and forgets those who were not in it.
static void age_tracks(throng_frame *frame) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->track_count; i++) {
        throng_track *person = &frame->tracks[i];
        if (i + 1 < frame->track_count) throng_fetch_ahead(person + 1, sizeof *person);
        if (!person->seen[THRONG_LATER]) continue;
        if (person->asked && person->asked_until <= frame->times[THRONG_LATER] + 1e-9)
            person->asked = 0;
        throng_track_age(frame, person);
        if (kept != i) frame->tracks[kept] = *person;
        kept++;
    }
    frame->track_count = kept;
}

// Merges from the back, so that no track is overwritten before it has moved.
static void merge_people(throng_frame *frame, roll_call call, uint32_t total) {
    throng_track *tracks = frame->tracks;
    uint32_t old = frame->track_count, to = total, newcomers = 0;
    for (uint32_t next = call.count; next-- > 0;) {
        throng_person person = person_at(call, (uint32_t)frame->order[next]);
        if (old > 2) throng_fetch_ahead(&tracks[old - 3], offsetof(throng_track, company));
        bool known = false;
        while (old > 0 && tracks[old - 1].serial >= person.serial) {
            known = tracks[--old].serial == person.serial;
            if (--to != old) tracks[to] = tracks[old];
        }
        if (known) continue_track(frame, &tracks[to], &person);
        else tracks[--to] = (throng_track){.serial = (uint32_t)frame->order[next]};
        newcomers += !known;
    }
    frame->track_count = total;
    // A cast is quickest in order of serial. Until now, a newcomer's track holds only their index.
    for (throng_track *t = tracks; newcomers; t++) {
        if (t->seen[THRONG_EARLIER]) continue;
        throng_person person = person_at(call, t->serial);
        begin_track(frame, t, &person);
        newcomers--;
    }
}

// ---- Looks and styles ----

const throng_controller *throng_frame_next_controller(throng_frame *frame) {
    if (frame->next_controller) return frame->next_controller;
    if (!frame->own_controller)
        (void)throng_controller_create(NULL, &frame->allocator, &frame->own_controller, NULL);
    return frame->own_controller;
}

static bool is_out_of_date(const throng_frame *frame) {
    return frame->recast || frame->is_restyled || frame->revision != frame->cast->revision;
}

static throng_status prepare_cast(throng_frame *frame, uint32_t count, throng_error *err) {
    if (!frame->cast && !frame->own_cast) {
        throng_status status =
            throng_cast_create(frame->seed, &frame->allocator, &frame->own_cast, err);
        if (status != THRONG_OK) return status;
    }
    if (!frame->cast) frame->cast = frame->own_cast;
    bool room = true;
    for (uint32_t i = 0; room && i < count; i++)
        room = throng_cast_reserve(frame->cast, serial_of(frame->order[i]));
    for (uint32_t i = 0; room && is_out_of_date(frame) && i < frame->track_count; i++)
        room = throng_cast_reserve(frame->cast, frame->tracks[i].serial);
    return room ? THRONG_OK : throng_fail_memory(err);
}

static void follow_changes(throng_frame *frame) {
    const throng_controller *next = throng_frame_next_controller(frame);
    bool restarts = frame->controller != next;
    frame->controller = next;
    for (uint32_t i = 0; is_out_of_date(frame) && i < frame->track_count; i++) {
        throng_track *person = &frame->tracks[i];
        bool restyled = frame->is_restyled && person->serial >= frame->restyle_first &&
                        person->serial <= frame->restyle_last;
        if (frame->recast || restyled ||
            throng_cast_differs(frame->cast, person->serial, frame->revision))
            dress(frame, person);
        if (restarts) throng_track_restart(frame, person);
    }
    frame->revision = frame->cast->revision;
    frame->recast = frame->is_restyled = false;
}

// ---- Recording ----

static void find_figures(throng_frame *frame) {
    uint32_t needed = (frame->exact_share < 1 ? THRONG_MOTE_EARLIER : 0) |
                      (frame->exact_share > 0 ? THRONG_MOTE_LATER : 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->track_count; i++)
        if ((frame->motes.items[i].flags & needed) == needed) frame->figure_tracks[count++] = i;
    frame->figure_count = count;
}

static throng_status check_record(const throng_frame *frame, double time, roll_call call,
                                  throng_error *err) {
    if (!frame || (call.count && !call.people))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", frame ? "people" : "frame");
    if (call.size < offsetof(throng_person, radius) + sizeof(float))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "size is %zu; expected sizeof(throng_person)",
                           call.size);
    if (call.count > THRONG_MAX_PEOPLE)
        return throng_fail(err, THRONG_FULL, "count is %u; a frame holds at most %d people",
                           (unsigned)call.count, THRONG_MAX_PEOPLE);
    if (!(fabs(time) <= FARTHEST))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "time is %g; expected seconds within %g of 0",
                           time, FARTHEST);
    if (frame->recorded && !(time - frame->times[THRONG_LATER] >= 1e-9))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "time is %g; expected one after the last record, at %g", time,
                           frame->times[THRONG_LATER]);
    return THRONG_OK;
}

throng_status throng_frame_begin_record(throng_frame *frame, double time,
                                        const throng_person *people, uint32_t count, size_t size,
                                        throng_error *err) {
    roll_call call = {(const char *)people, size, count};
    throng_status status = check_record(frame, time, call, err);
    if (status == THRONG_OK) status = order_people(frame, call, err);
    if (status == THRONG_OK) status = prepare_cast(frame, count, err);
    if (status != THRONG_OK) return status;
    uint32_t total = count_tracks(frame, count);
    if (!throng_reserve(&frame->allocator, frame->tracks, total) ||
        !throng_reserve(&frame->allocator, frame->motes.items, total) ||
        !throng_reserve(&frame->allocator, frame->motes.wearers, total) ||
        !throng_reserve(&frame->allocator, frame->figures, total) ||
        !throng_reserve(&frame->allocator, frame->figure_tracks, total) ||
        !throng_feelings_reserve(frame, count) || !throng_frame_next_controller(frame))
        return throng_fail_memory(err);

    age_tracks(frame);
    follow_changes(frame);
    frame->times[THRONG_EARLIER] = frame->recorded ? frame->times[THRONG_LATER] : time;
    frame->times[THRONG_LATER] = time;
    frame->recorded = true;
    merge_people(frame, call, total);
    return THRONG_OK;
}

void throng_frame_end_record(throng_frame *frame) {
    frame->exact_share = 1;
    find_figures(frame);
    throng_frame_seek(frame, frame->times[THRONG_LATER]);
}

throng_status throng_frame_record(throng_frame *frame, double time, const throng_person *people,
                                  uint32_t count, size_t size, throng_error *err) {
    throng_status status = throng_frame_begin_record(frame, time, people, count, size, err);
    if (status != THRONG_OK) return status;
    throng_feelings_update(frame, throng_feelings_list(frame));
    throng_motes_update(frame, NULL);
    throng_frame_end_record(frame);
    return THRONG_OK;
}

bool throng_frame_glimpse(const throng_frame *frame, const throng_person *person,
                          throng_presence *out) {
    if (!throng_cast_reserve(frame->cast, person->serial)) return false;
    throng_track track = {.serial = person->serial,
                          .wheelchair = person->wheelchair != 0,
                          .at[THRONG_LATER] = sighting_of(person)};
    dress(frame, &track);
    *out = throng_track_presence(&track);
    return true;
}

// ---- Reading ----

bool throng_is_among_seats(const throng_place *place, const throng_sighting *at) {
    const throng_terrain *terrain = throng_place_terrain(place, at->storey);
    return terrain && terrain->terraced && at->z > throng_place_height(place, at->storey);
}

static void show_figure(const throng_frame *frame, const throng_track *person, double share,
                        throng_figure *out) {
    const throng_sighting *from = &person->at[THRONG_EARLIER], *to = &person->at[THRONG_LATER];
    if (share == 1) from = to;
    else if (share == 0 || person->leapt) to = from;
    // Field by field, since an initialiser compiles to a slow block clear.
    out->x = from->x + (to->x - from->x) * share;
    out->y = from->y + (to->y - from->y) * share;
    out->z = from->z + (to->z - from->z) * share;
    out->look = &person->look;
    out->heading =
        from == to
            ? to->heading
            : short_way(from->heading + short_way(to->heading - from->heading) * (float)share);
    out->speed = mix(from->speed, to->speed, (float)share);
    out->serial = person->serial;
    out->traits = person->traits;
    out->carrier = to->carried ? to->link : 0;
    out->seated = clamp(person->steps.seated, 0, 1);
    out->stray = person->stray;
    out->style = person->style;
    out->wheelchair = frame->controller->styles[person->style].rolls;
    out->has_seat = person->has_seat;
    out->has_fixed_seat = false;
    if (out->has_seat && throng_is_among_seats(frame->place, to)) {
        out->has_seat = false;
        out->has_fixed_seat = true;
    }
}

void throng_frame_seek(throng_frame *frame, double time) {
    if (!frame) return;
    double span = frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER];
    double share = span > 0 ? (time - frame->times[THRONG_EARLIER]) / span : 1;
    frame->time = time;
    if (!(share < 1 - SAME_MOMENT)) { // Negated so that NaN means the latest.
        share = 1;
        frame->time = frame->times[THRONG_LATER];
    } else if (share < SAME_MOMENT) {
        share = 0;
        frame->time = frame->times[THRONG_EARLIER];
    }
    frame->share = (float)share;
    bool same_records =
        (share > 0) == (frame->exact_share > 0) && (share < 1) == (frame->exact_share < 1);
    frame->exact_share = share;
    if (frame->motes.has_comings_or_goings && !same_records) find_figures(frame);
    frame->figures_state = FIGURES_STALE;
}

void throng_frame_set_cast(throng_frame *frame, throng_cast *cast) {
    if (!frame || frame->cast == cast) return;
    frame->cast = cast;
    frame->recast = true;
}

void throng_frame_set_place(throng_frame *frame, const throng_place *place) {
    if (frame) frame->place = place;
}

void throng_frame_set_controller(throng_frame *frame, const throng_controller *controller) {
    if (!frame || frame->next_controller == controller) return;
    frame->next_controller = controller;
    frame->mix_count = 0;
    frame->recast = true;
    for (uint32_t i = 0; i < frame->track_count; i++) frame->tracks[i].asked = 0;
}

void throng_frame_impose(throng_frame *frame, const throng_posture *posture) {
    frame->is_imposed = posture != NULL;
    if (posture) frame->imposed = *posture;
}

throng_track *throng_frame_find(const throng_frame *frame, uint32_t serial) {
    uint32_t low = 0, high = frame->track_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (frame->tracks[middle].serial < serial) low = middle + 1;
        else high = middle;
    }
    return low < frame->track_count && frame->tracks[low].serial == serial ? &frame->tracks[low]
                                                                           : NULL;
}

uint64_t throng_frame_seed(const throng_frame *frame) { return frame->seed; }

double throng_frame_time(const throng_frame *frame) { return frame->time; }

throng_figure throng_frame_figure(const throng_frame *frame, uint32_t figure) {
    throng_figure out;
    show_figure(frame, &frame->tracks[frame->figure_tracks[figure]], frame->exact_share, &out);
    return out;
}

// Several threads may be reading one frame. The first makes the figures, and the others wait.
const throng_figure *throng_frame_figures(const throng_frame *frame, uint32_t *count) {
    atomic_int *state = (atomic_int *)&frame->figures_state;
    *count = frame->figure_count;
    while (atomic_load(state) != FIGURES_READY) {
        int stale = FIGURES_STALE;
        if (!atomic_compare_exchange_strong(state, &stale, FIGURES_BEING_MADE)) continue;
        for (uint32_t i = 0; i < frame->figure_count; i++) {
            const throng_track *person = &frame->tracks[frame->figure_tracks[i]];
            if (frame->figure_tracks[i] + 8 < frame->track_count)
                throng_fetch_ahead(person + 8, offsetof(throng_track, look) + 32);
            show_figure(frame, person, frame->exact_share, &frame->figures[i]);
        }
        atomic_store(state, FIGURES_READY);
    }
    return frame->figures;
}

throng_progress throng_frame_progress(const throng_frame *frame, uint32_t figure) {
    const throng_track *person = &frame->tracks[frame->figure_tracks[figure]];
    const throng_sighting *from = &person->at[THRONG_EARLIER], *to = &person->at[THRONG_LATER];
    if (!person->seen[THRONG_EARLIER] || person->leapt) from = to;
    else if (!person->seen[THRONG_LATER]) to = from;
    double span = frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER];
    return (throng_progress){mix(from->vx, to->vx, frame->share),
                             mix(from->vy, to->vy, frame->share),
                             span > 0 ? (float)((to->z - from->z) / span) : 0, to->storey};
}

void throng_frame_pose_on(const throng_frame *frame, uint32_t figure,
                          const throng_skeleton *skeleton, throng_pose *out) {
    throng_cue cue;
    float *joints = &out->joints[0][0][0];
    const throng_track *track = &frame->tracks[frame->figure_tracks[figure]];
    throng_tracks_cue(frame, &track, 1, skeleton, &cue, out, &joints);
    throng_solve_plain(&cue, 1, &joints);
}

void throng_frame_pose(const throng_frame *frame, uint32_t figure, throng_pose *out) {
    throng_frame_pose_on(frame, figure, NULL, out);
}

void throng_frame_pose_many(const throng_frame *frame, const uint32_t *figures, uint32_t count,
                            throng_pose *out) {
    throng_solve_fn *solve = throng_solver(THRONG_SIMD_AUTO);
    throng_cue cues[THRONG_CUE_BATCH];
    const throng_track *tracks[THRONG_CUE_BATCH];
    float *joints[THRONG_CUE_BATCH];
    for (uint32_t i = 0, held = 0; i < count; i++) {
        tracks[held] = &frame->tracks[frame->figure_tracks[figures[i]]];
        joints[held++] = &out[i].joints[0][0][0];
        if (held < THRONG_CUE_BATCH && i + 1 < count) continue;
        throng_tracks_cue(frame, tracks, held, NULL, cues, out + i + 1 - held, joints);
        solve(cues, held, joints);
        held = 0;
    }
}

const char *throng_action_name(float speed) {
    return speed < IDLE_BELOW ? "idle" : speed < RUN_FROM ? "walk" : "run";
}
