// Where the people of a rehearsal are. Each is worked out as if they faced +x, and then turned.
#include "rehearsal.h"

#include <math.h>
#include <string.h>

#include "studio.h"

#define SETTLING 3.0     // Seconds, for strides, cloth and bags, or for an action to be done.
#define STAIR_SLOPE 0.58 // Rise over run.
#define STAIR_MARGIN 2.0 // Metres of it that are never walked, at each end.
#define QUEUE_GAP 0.62
#define QUEUE_MOVE 0.5   // Metres, which a queue gains
#define QUEUE_PERIOD 4.0 // in this many seconds.

static double heading_of(const rehearsal *r) { return CAMERA_BEARING + r->turn * RADIANS; }

static throng_point turned(const rehearsal *r, double x, double y) {
    double c = cos(heading_of(r)), s = sin(heading_of(r));
    return (throng_point){c * x - s * y, s * x + c * y};
}

// From 0 to 1 as `part` does, starting and ending at rest.
static double ease(double part) {
    part = fmin(fmax(part, 0), 1);
    return part * part * (3 - 2 * part);
}

double rehearsal_run_up(const rehearsal *r) { return SETTLING * (r->action_count + 1); }

double rehearsal_cue(const rehearsal *r, uint32_t action) {
    return r->action_time - SETTLING * (r->action_count - 1 - action);
}

// ---- The stair ----

bool rehearsal_has_stair(const rehearsal *r) {
    return r->exercise == EXERCISE_STAIRS_UP || r->exercise == EXERCISE_STAIRS_DOWN;
}

typedef struct flight {
    double first, last; // Along the way that it is walked.
    double rise;
} flight;

static flight flight_of(const rehearsal *r) {
    double first = -r->speed * rehearsal_run_up(r) - STAIR_MARGIN;
    double last = r->speed * r->seconds + STAIR_MARGIN;
    return (flight){first, last, STAIR_SLOPE * (last - first)};
}

static double height_at(const rehearsal *r, double x) {
    if (!rehearsal_has_stair(r)) return 0;
    flight f = flight_of(r);
    return STAIR_SLOPE * (r->exercise == EXERCISE_STAIRS_UP ? x - f.first : f.last - x);
}

static throng_status make_stair(const rehearsal *r, throng_place **out, throng_error *err) {
    flight f = flight_of(r);
    bool up = r->exercise == EXERCISE_STAIRS_UP;
    double foot = up ? f.first : f.last, head = up ? f.last : f.first, onward = up ? 2 : -2;
    double far = f.last - f.first + 60;
    const throng_point ground[] = {{-far, -far}, {far, -far}, {far, far}, {-far, far}};
    const throng_point landing[] = {turned(r, head, -1), turned(r, head + onward, -1),
                                    turned(r, head + onward, 1), turned(r, head, 1)};
    const throng_ring rings[] = {{ground, 4, THRONG_OUTLINE}, {landing, 4, THRONG_OUTLINE}};
    throng_storey_def storeys[2];
    for (int i = 0; i < 2; i++) {
        throng_storey_def_init(&storeys[i]);
        storeys[i].rings = &rings[i];
        storeys[i].ring_count = 1;
        storeys[i].z = i * f.rise;
    }
    throng_link_def link;
    throng_link_def_init(&link);
    link.to_storey = 1;
    link.from = turned(r, foot, 0);
    link.to = turned(r, head, 0);
    throng_place_def def;
    throng_place_def_init(&def);
    def.storeys = storeys;
    def.storey_count = 2;
    def.links = &link;
    def.link_count = 1;
    return throng_place_build(&def, out, err);
}

throng_status rehearsal_make_place(const rehearsal *r, throng_place **out, throng_error *err) {
    if (rehearsal_has_stair(r)) return make_stair(r, out, err);
    return studio_floor(r->speed * (rehearsal_run_up(r) + r->seconds) + 8, out, err);
}

// ---- The people ----

typedef struct spot {
    double x, y, heading;
} spot;

static uint32_t count_of(const rehearsal *r) {
    return r->exercise == EXERCISE_QUEUE  ? REHEARSAL_MOST_PEOPLE
           : r->exercise == EXERCISE_TALK ? 3
                                          : 1;
}

// Each moves up a little after the one ahead.
static double place_in_queue(double time, uint32_t index) {
    double moves = (time - 0.6 * index) / QUEUE_PERIOD;
    return QUEUE_MOVE * (floor(moves) + ease((moves - floor(moves)) / 0.4)) +
           QUEUE_GAP * (1.5 - index);
}

static spot spot_of(const rehearsal *r, double time, uint32_t index) {
    double far = r->speed * time, round = (180 + 105.0 * ((int)index - 1)) * RADIANS;
    switch (r->exercise) {
    case EXERCISE_IDLE: return (spot){0, 0, 0};
    case EXERCISE_TALK: return (spot){0.6 * cos(round), 0.6 * sin(round), round - 180 * RADIANS};
    case EXERCISE_TURN: return (spot){0, 0, -180 * RADIANS * ease(time / 1.3)};
    case EXERCISE_SIDE_STEP: return (spot){0, far, 0};
    case EXERCISE_BACK_STEP: return (spot){-far, 0, 0};
    case EXERCISE_QUEUE: return (spot){place_in_queue(time, index), 0, 0};
    default: return (spot){far, 0, 0};
    }
}

static throng_person person_of(const rehearsal *r, double time, uint32_t index) {
    const double moment = 0.05;
    spot now = spot_of(r, time, index), then = spot_of(r, time - moment, index);
    throng_point at = turned(r, now.x, now.y), ahead = turned(r, 5, 0);
    throng_point velocity = turned(r, (now.x - then.x) / moment, (now.y - then.y) / moment);
    bool on_the_way = r->exercise == EXERCISE_WALK || r->exercise == EXERCISE_RUN ||
                      r->exercise == EXERCISE_QUEUE || rehearsal_has_stair(r);
    double z = height_at(r, now.x);
    return (throng_person){
        .serial = r->serial + index,
        .status = on_the_way ? THRONG_WALKING : THRONG_WAITING,
        .x = at.x,
        .y = at.y,
        .z = z,
        .vx = (float)velocity.x,
        .vy = (float)velocity.y,
        .vz = (float)((z - height_at(r, then.x)) / moment),
        .heading = (float)remainder(heading_of(r) + now.heading, 360 * RADIANS),
        .radius = 0.2F,
        .storey = rehearsal_has_stair(r) && z > flight_of(r).rise / 2,
        .link = rehearsal_has_stair(r),
        .aim_x = on_the_way ? (float)ahead.x : 0,
        .aim_y = on_the_way ? (float)ahead.y : 0,
        .wheelchair = strcmp(r->style, "wheelchair") == 0,
    };
}

uint32_t rehearsal_people(const rehearsal *r, double time, throng_person *people) {
    for (uint32_t i = 0; i < count_of(r); i++) people[i] = person_of(r, time, i);
    return count_of(r);
}

void rehearsal_focus(const rehearsal *r, double time, double point[3]) {
    spot at = spot_of(r, time, 0);
    if (r->exercise == EXERCISE_TALK) at = (spot){0, 0, 0};
    if (r->exercise == EXERCISE_QUEUE) at.x = QUEUE_MOVE * (time / QUEUE_PERIOD + 0.1);
    // Whoever sits is behind where they stood.
    if (r->action_count && strncmp(r->actions[0], "sit", 3) == 0) at.x -= 0.18;
    throng_point on_the_ground = turned(r, at.x, at.y);
    point[0] = on_the_ground.x;
    point[1] = on_the_ground.y;
    point[2] = height_at(r, at.x);
}
