// A frame keeps a track for each person, in order of serial, over the last two records.
#include "motion/frame.h"

#include <string.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/sort.h"
#include "motion/pose.h"
#include "motion/space.h"
#include "people/cast.h"
#include "people/cloth.h"

#define FARTHEST 1e12     // Metres from the origin, and seconds from zero.
#define LEAP_SPEED 25.0   // Anybody who moves faster was put there, and did not walk.
#define LEAP_DISTANCE 0.5 // Unless it was no farther than this: a push in a very short tick.
#define SAME_MOMENT 1e-6  // Of the time between two records. It absorbs rounding in video times.
#define IDLE_BELOW 0.15F  // Metres a second.
#define RUN_FROM 2.2F

typedef struct sighting {
    double x, y, z;
    float heading, speed;
    bool carried;
    uint32_t link, storey;
    float aim_x, aim_y;
} sighting;

enum { EARLIER, LATER };

typedef struct track {
    uint32_t serial;
    bool seen[2]; // In the earlier record and the later.
    bool leapt;   // Between the two.
    sighting at[2];
    throng_look look;
    throng_traits traits;
    throng_tread tread;
    throng_gait gait; // At the earlier record, if they were in it.
} track;

struct throng_frame {
    throng_allocator allocator;
    uint64_t seed;
    const throng_place *place;
    throng_cast *cast, *own_cast; // Its own is made when it is first needed.
    uint64_t revision;            // Of the cast, at the last record.
    bool recast;                  // Whether it has been given another since.
    bool recorded;
    double times[2];
    double time;
    float share; // Of the way from the earlier time to the later.
    track *tracks;
    uint32_t track_count;
    throng_figure *figures;
    uint32_t *figure_tracks;
    uint32_t figure_count;
    uint64_t *order; // Serial above index, for the people being recorded.
};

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
    return THRONG_OK;
}

void throng_frame_destroy(throng_frame *frame) {
    if (!frame) return;
    throng_allocator allocator = frame->allocator;
    throng_cast_destroy(frame->own_cast);
    throng_release(&allocator, frame->tracks);
    throng_release(&allocator, frame->figures);
    throng_release(&allocator, frame->figure_tracks);
    throng_release(&allocator, frame->order);
    throng_release(&allocator, frame);
}

// ---- Checking and ordering a record ----

static bool is_finite(const throng_person *person) {
    return fabs(person->x) <= FARTHEST && fabs(person->y) <= FARTHEST &&
           fabs(person->z) <= FARTHEST && fabsf(person->vx) <= FARTHEST &&
           fabsf(person->vy) <= FARTHEST && isfinite(person->heading);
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
        const track *old = &frame->tracks[i];
        while (next < count && serial_of(frame->order[next]) < old->serial) next++;
        bool stays = next < count && serial_of(frame->order[next]) == old->serial;
        total += old->seen[LATER] && !stays;
    }
    return total;
}

// ---- Tracks ----

static throng_travel travel_of(const throng_frame *frame, const track *person) {
    const sighting *from = &person->at[EARLIER], *to = &person->at[LATER];
    double seconds = frame->times[LATER] - frame->times[EARLIER];
    // The ground moves with somebody who is carried, so their feet cover none of it.
    if (to->carried) return (throng_travel){.heading = to->heading, .seconds = (float)seconds};
    return (throng_travel){.vx = (float)((to->x - from->x) / seconds),
                           .vy = (float)((to->y - from->y) / seconds),
                           .vz = (float)((to->z - from->z) / seconds),
                           .heading = to->heading,
                           .seconds = (float)seconds,
                           .aim_x = to->aim_x,
                           .aim_y = to->aim_y,
                           .place = frame->place,
                           .x = from->x,
                           .y = from->y,
                           .z = from->z,
                           .storey = to->storey,
                           .link = to->link};
}

static throng_gait gait_of(const throng_frame *frame, const track *person, float share) {
    throng_gait gait = person->gait;
    if (person->seen[EARLIER] && person->seen[LATER] && !person->leapt)
        throng_gait_advance(&gait, &person->tread, travel_of(frame, person), share);
    return gait;
}

static sighting sighting_of(const throng_person *person) {
    float heading = person->heading;
    if (fabsf(heading) > TURN / 2) heading = remainderf(heading, TURN);
    float speed = person->carried ? 0 : length2d(person->vx, person->vy);
    return (sighting){
        person->x,    person->y,      person->z,     heading,      speed, person->carried != 0,
        person->link, person->storey, person->aim_x, person->aim_y};
}

static void dress(const throng_frame *frame, track *person) {
    (void)throng_cast_look(frame->cast, person->serial, &person->look, NULL); // It has the memory.
    person->traits = throng_traits_of(person->look.body);
    person->tread = throng_tread_of(person->traits, frame->seed, person->serial);
    person->tread.stride *= throng_stride_allowed(&person->look);
}

static track begin_track(const throng_frame *frame, const throng_person *person) {
    track new = {.serial = person->serial, .seen[LATER] = true, .at[LATER] = sighting_of(person)};
    dress(frame, &new);
    float speed = new.at[LATER].speed, heading = new.at[LATER].heading;
    float slowing = speed > THRONG_MAX_SPEED ? (float)THRONG_MAX_SPEED / speed : 1;
    if (person->carried) slowing = 0;
    throng_travel travel = {.vx = person->vx * slowing,
                            .vy = person->vy * slowing,
                            .vz = person->vz * slowing,
                            .heading = heading,
                            .place = frame->place,
                            .x = person->x,
                            .y = person->y,
                            .z = person->z,
                            .storey = person->storey,
                            .link = person->link};
    // A world starts everybody from rest. Were they all to set off from a stand, they would march
    // in step, so those with somewhere to go are caught in the middle of a stroll.
    if (person->status == THRONG_WALKING && speed == 0 && !person->carried) {
        travel.vx = 0.8F * cosf(heading);
        travel.vy = 0.8F * sinf(heading);
    }
    new.gait = throng_gait_begin(&new.tread, travel, throng_first_phase(frame->seed, new.serial));
    return new;
}

static void continue_track(const throng_frame *frame, track *old, const throng_person *person) {
    old->seen[LATER] = true;
    old->at[LATER] = sighting_of(person);
    double dx = person->x - old->at[EARLIER].x, dy = person->y - old->at[EARLIER].y;
    double furthest = LEAP_SPEED * (frame->times[LATER] - frame->times[EARLIER]);
    if (furthest < LEAP_DISTANCE) furthest = LEAP_DISTANCE;
    old->leapt = dx * dx + dy * dy > furthest * furthest;
}

// Makes the later record the earlier, and forgets those who were not in it.
static void age_tracks(throng_frame *frame) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->track_count; i++) {
        track *person = &frame->tracks[i];
        if (!person->seen[LATER]) continue;
        person->gait = gait_of(frame, person, 1);
        person->at[EARLIER] = person->at[LATER];
        person->seen[EARLIER] = true;
        person->seen[LATER] = false;
        if (kept != i) frame->tracks[kept] = *person;
        kept++;
    }
    frame->track_count = kept;
}

// Merges from the back, so that no track is overwritten before it has moved.
static void merge_people(throng_frame *frame, roll_call call, uint32_t total) {
    track *tracks = frame->tracks;
    uint32_t old = frame->track_count, to = total, newcomers = 0;
    for (uint32_t next = call.count; next-- > 0;) {
        throng_person person = person_at(call, (uint32_t)frame->order[next]);
        bool known = false;
        while (old > 0 && tracks[old - 1].serial >= person.serial) {
            known = tracks[--old].serial == person.serial;
            if (--to != old) tracks[to] = tracks[old];
        }
        if (known) continue_track(frame, &tracks[to], &person);
        else tracks[--to] = (track){.serial = (uint32_t)frame->order[next]};
        newcomers += !known;
    }
    frame->track_count = total;
    // A cast is quickest in order of serial. Until now, a newcomer's track holds only their index.
    for (track *t = tracks; newcomers; t++) {
        if (t->seen[EARLIER]) continue;
        throng_person person = person_at(call, t->serial);
        *t = begin_track(frame, &person);
        newcomers--;
    }
}

// ---- Looks ----

static bool is_out_of_date(const throng_frame *frame) {
    return frame->recast || frame->revision != frame->cast->revision;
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

static void follow_cast(throng_frame *frame) {
    for (uint32_t i = 0; is_out_of_date(frame) && i < frame->track_count; i++) {
        track *person = &frame->tracks[i];
        if (frame->recast || throng_cast_differs(frame->cast, person->serial, frame->revision))
            dress(frame, person);
    }
    frame->revision = frame->cast->revision;
    frame->recast = false;
}

// ---- Recording ----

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
    if (frame->recorded && !(time - frame->times[LATER] >= 1e-9))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "time is %g; expected one after the last record, at %g", time,
                           frame->times[LATER]);
    return THRONG_OK;
}

throng_status throng_frame_record(throng_frame *frame, double time, const throng_person *people,
                                  uint32_t count, size_t size, throng_error *err) {
    roll_call call = {(const char *)people, size, count};
    throng_status status = check_record(frame, time, call, err);
    if (status == THRONG_OK) status = order_people(frame, call, err);
    if (status == THRONG_OK) status = prepare_cast(frame, count, err);
    if (status != THRONG_OK) return status;
    uint32_t total = count_tracks(frame, count);
    if (!throng_reserve(&frame->allocator, frame->tracks, total) ||
        !throng_reserve(&frame->allocator, frame->figures, total) ||
        !throng_reserve(&frame->allocator, frame->figure_tracks, total))
        return throng_fail_memory(err);

    age_tracks(frame);
    follow_cast(frame);
    frame->times[EARLIER] = frame->recorded ? frame->times[LATER] : time;
    frame->times[LATER] = time;
    frame->recorded = true;
    merge_people(frame, call, total);
    throng_frame_seek(frame, time);
    return THRONG_OK;
}

// ---- Reading ----

static sighting between(const track *person, double share) {
    const sighting *from = &person->at[EARLIER], *to = &person->at[LATER];
    if (share == 1) return *to;
    if (share == 0 || person->leapt) return *from;
    return (sighting){from->x + (to->x - from->x) * share,
                      from->y + (to->y - from->y) * share,
                      from->z + (to->z - from->z) * share,
                      wrap(from->heading + wrap(to->heading - from->heading) * (float)share),
                      mix(from->speed, to->speed, (float)share),
                      to->carried,
                      to->link,
                      to->storey,
                      to->aim_x,
                      to->aim_y};
}

void throng_frame_seek(throng_frame *frame, double time) {
    if (!frame) return;
    double span = frame->times[LATER] - frame->times[EARLIER];
    double share = span > 0 ? (time - frame->times[EARLIER]) / span : 1;
    frame->time = time;
    if (!(share < 1 - SAME_MOMENT)) { // Negated so that NaN means the latest.
        share = 1;
        frame->time = frame->times[LATER];
    } else if (share < SAME_MOMENT) {
        share = 0;
        frame->time = frame->times[EARLIER];
    }
    frame->share = (float)share;
    frame->figure_count = 0;
    for (uint32_t i = 0; i < frame->track_count; i++) {
        const track *person = &frame->tracks[i];
        if ((share < 1 && !person->seen[EARLIER]) || (share > 0 && !person->seen[LATER])) continue;
        sighting at = between(person, share);
        frame->figure_tracks[frame->figure_count] = i;
        frame->figures[frame->figure_count++] =
            (throng_figure){.x = at.x,
                            .y = at.y,
                            .z = at.z,
                            .look = &person->look,
                            .heading = at.heading,
                            .speed = at.speed,
                            .serial = person->serial,
                            .traits = person->traits,
                            .carrier = at.carried ? at.link : 0};
    }
}

void throng_frame_set_cast(throng_frame *frame, throng_cast *cast) {
    if (!frame || frame->cast == cast) return;
    frame->cast = cast;
    frame->recast = true;
}

void throng_frame_set_place(throng_frame *frame, const throng_place *place) {
    if (frame) frame->place = place;
}

uint64_t throng_frame_seed(const throng_frame *frame) { return frame->seed; }

double throng_frame_time(const throng_frame *frame) { return frame->time; }

const throng_figure *throng_frame_figures(const throng_frame *frame, uint32_t *count) {
    *count = frame->figure_count;
    return frame->figures;
}

void throng_frame_pose(const throng_frame *frame, uint32_t figure, throng_pose *out) {
    const track *person = &frame->tracks[frame->figure_tracks[figure]];
    throng_skeleton skeleton;
    throng_skeleton_of(person->traits, &skeleton);
    throng_manner manner = throng_manner_of(person->traits, frame->seed, person->serial);
    throng_manner_carry(&manner, &person->look);
    throng_gait gait = gait_of(frame, person, frame->share);
    throng_pose_make(&skeleton, &person->tread, &manner, &gait, frame->time, out);
}

void throng_frame_pose_on(const throng_frame *frame, uint32_t figure,
                          const throng_skeleton *skeleton, throng_pose *out) {
    const track *person = &frame->tracks[frame->figure_tracks[figure]];
    throng_manner manner = throng_manner_of(person->traits, frame->seed, person->serial);
    manner.arm_rest = THRONG_ARMS_HANGING; // The others were solved for the built-in arms.
    throng_gait gait = gait_of(frame, person, frame->share);
    throng_tread tread = person->tread;
    // Legs too short for the footprints take shorter steps, and so slide.
    float leg = skeleton->rest[THRONG_LEFT_HIP][2] - skeleton->rest[THRONG_LEFT_ANKLE][2];
    float reach = least(leg / (0.88F * tread.leg), 1);
    tread.leg *= reach;
    for (int print = 0; print < 4; print++) {
        throng_footprint *at = print % 2 ? &gait.feet[print / 2].to : &gait.feet[print / 2].from;
        *at = (throng_footprint){at->x * reach, at->y * reach, at->z * reach, at->twist, at->tilt};
    }
    throng_pose_make(skeleton, &tread, &manner, &gait, frame->time, out);
}

const char *throng_action_name(float speed) {
    return speed < IDLE_BELOW ? "idle" : speed < RUN_FROM ? "walk" : "run";
}
