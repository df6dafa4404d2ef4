// Every choice here is a maximum, with ties broken by serial, or a sum of integers, so the order of
// the people never matters.
#include "motion/company.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "motion/plane.h"
#include "place/place.h"

#define UNITS 1024      // In a metre. Positions wrap round, so a crowd's extent costs nothing.
#define CELL_SHIFT 11   // Cells are 2 m square.
#define STANDING 0.15F  // Metres a second.
#define ELBOW_ROOM 0.9F // Metres, between centres.
#define CRUSH 0.8F      // The crowding in which nobody talks.
#define TALK_RANGE 2.2F
#define TURN_SECONDS 3.6 // Of talk, on average. Somebody may take several turns in a row.
#define WALL_RANGE 0.85F

enum { BATCH = 256 };

typedef struct throng_bucket {
    uint32_t first, end;
} bucket;

typedef struct throng_marker {
    uint32_t x, y, person;
} marker;

typedef struct survey {
    const throng_survey_room *room;
    const throng_place *place;
    const throng_presence *people;
    uint64_t key;
    double time;
    uint32_t period; // Its number.
    bool everybody;  // Is answered this time.
} survey;

// ---- Finding neighbours ----

static uint32_t buckets_for(uint32_t count) {
    uint32_t buckets = 64;
    while (buckets < count) buckets *= 2;
    return buckets;
}

bool throng_company_reserve(throng_survey_room *room, const throng_allocator *allocator,
                            uint32_t count) {
    return throng_reserve(allocator, room->buckets, buckets_for(count)) &&
           throng_reserve(allocator, room->markers, count);
}

void throng_company_release(throng_survey_room *room, const throng_allocator *allocator) {
    throng_release(allocator, room->buckets);
    throng_release(allocator, room->markers);
    *room = (throng_survey_room){0};
}

static uint32_t units_of(double metres) { return (uint32_t)(int64_t)(metres * UNITS); }

static uint32_t hash_of(uint32_t x, uint32_t y, uint32_t storey) {
    uint32_t row = ((y >> CELL_SHIFT) + storey * 7919U) * 0x9e3779b1U;
    return (x >> CELL_SHIFT) + (row >> 8);
}

static bucket *bucket_at(const throng_survey_room *room, uint32_t x, uint32_t y, uint32_t storey) {
    return &room->buckets[hash_of(x, y, storey) & room->mask];
}

uint32_t throng_company_heap(const throng_presence *person, uint32_t count) {
    return hash_of(units_of(person->x), units_of(person->y), person->storey) &
           (buckets_for(count) - 1);
}

bool throng_company_overlooks(uint32_t serial, uint32_t in_heap) {
    return (throng_mix(serial) >> 32) * in_heap >> 32 >= THRONG_MOST_IN_HEAP;
}

static void thin_out(const throng_survey_room *room, bucket *heap, const throng_presence *people) {
    uint32_t count = heap->end - heap->first, kept = heap->first;
    for (uint32_t i = heap->first; i < heap->end; i++) {
        const throng_presence *person = &people[room->markers[i].person];
        if (room->is_part ? !person->overlooked : !throng_company_overlooks(person->serial, count))
            room->markers[kept++] = room->markers[i];
    }
    heap->end = kept;
}

static void sort_into_buckets(throng_survey_room *room, const throng_presence *people,
                              uint32_t count) {
    uint32_t buckets = buckets_for(count), total = 0, fullest = 0;
    room->mask = buckets - 1;
    memset(room->buckets, 0, buckets * sizeof(bucket));
    for (const throng_presence *p = people; p < people + count; p++)
        bucket_at(room, units_of(p->x), units_of(p->y), p->storey)->end++;
    for (bucket *b = room->buckets; b < room->buckets + buckets; b++) {
        uint32_t held = b->end;
        *b = (bucket){total, total};
        total += held;
        fullest = held > fullest ? held : fullest;
    }
    for (uint32_t i = 0; i < count; i++) {
        marker at = {units_of(people[i].x), units_of(people[i].y), i};
        room->markers[bucket_at(room, at.x, at.y, people[i].storey)->end++] = at;
    }
    uint32_t spared = room->is_part ? 0 : THRONG_MOST_IN_HEAP;
    for (uint32_t i = 0; fullest > spared && i < buckets; i++)
        if (room->buckets[i].end - room->buckets[i].first > spared)
            thin_out(room, &room->buckets[i], people);
}

// More than nine buckets hold, once heaps are thinned out.
enum { MOST_NEAR = 512 };

// A circle that holds those who matter, and a square whose cells are searched for them.
typedef struct search {
    vec offset; // Of their centre, from the person.
    float radius;
    uint32_t cells; // Along each side. A point is at least `cells` - 1 metres from the edge.
} search;

static inline uint32_t find_near(const survey *s, const throng_presence *me, search area,
                                 uint32_t near[MOST_NEAR]) {
    uint32_t x = units_of(me->x + area.offset.x), y = units_of(me->y + area.offset.y), count = 0;
    uint32_t back = (area.cells - 1) * UNITS;
    const int64_t limit = (int64_t)square(area.radius * UNITS);
    const marker *markers = s->room->markers;
    const bucket *last = &s->room->buckets[s->room->mask];
    for (uint32_t row = 0; row < area.cells; row++) {
        uint32_t row_y = y - back + (row << CELL_SHIFT);
        const bucket *b = bucket_at(s->room, x - back, row_y, me->storey);
        for (uint32_t left = area.cells; left; b = b == last ? s->room->buckets : b + 1) {
            uint32_t first = b->first;
            // The cells of a row are usually one run of markers.
            while (--left && b != last && b->end == b[1].first) b++;
            uint32_t end = b->end - first < MOST_NEAR - count ? b->end : first + MOST_NEAR - count;
            for (const marker *m = markers + first; m < markers + end; m++) {
                int64_t dx = (int32_t)(m->x - x), dy = (int32_t)(m->y - y);
                near[count] = m->person;
                // Two rows may share a bucket, and nobody is to be listed twice.
                count += (dx * dx < limit - dy * dy) & ((m->y ^ row_y) >> CELL_SHIFT == 0);
            }
        }
    }
    return count;
}

static vec offset_to(const throng_presence *me, const throng_presence *other) {
    return (vec){(float)(other->x - me->x), (float)(other->y - me->y), (float)(other->z - me->z)};
}

static bool is_beside(const throng_presence *me, const throng_presence *other) {
    return other != me && other->storey == me->storey && fabs(other->z - me->z) < 1;
}

static bool is_standing(const throng_presence *person) {
    return square(person->vx) + square(person->vy) < square(STANDING);
}

// ---- Making way ----

// From 0 to 1: how far the shoulders must turn to pass somebody at `at` who is nearing at
// `closing`. It leads by half a period, since that is the mean age of an answer.
static float need_to_pass(vec at, vec closing, float widths) {
    float speed = closing.x, wait = at.x / closing.x,
          miss = fabsf(at.y - closing.y * clamp(wait, 0, 0.6F));
    // Somebody who is dead ahead will be followed or walked round.
    if ((miss < 0.5F * widths) | (miss > widths + 0.12F)) return 0;
    float distance = at.x - speed * (float)(THRONG_SURVEY_PERIOD / 2);
    return fade(0.12F, -0.12F, miss - widths) * fade(0.25F, 0.5F, speed) *
           fade(0.5F, 0, distance - 0.2F - 0.25F * speed) * fade(-0.45F, -0.15F, distance);
}

// The nearest point of a wall on one side.
typedef struct jamb {
    vec at;
    float distance2;
    bool is_corner;
} jamb;

static void find_jambs(const survey *s, const throng_presence *me, vec way, jamb jambs[2]) {
    const throng_wall_grid *grid = &s->place->walls;
    throng_spot p = throng_place_to_spot(s->place, me->storey,
                                         (throng_point){me->x + 0.2 * way.x, me->y + 0.2 * way.y});
    const int32_t *entry = grid->entries + grid->cells[throng_wall_cell(grid, p.x, p.y)];
    for (; *entry >> THRONG_WALL_BITS < WALL_RANGE * THRONG_WALL_STEPS; entry++) {
        const throng_wall *wall = &grid->walls[*entry & THRONG_WALL_MASK];
        throng_point off = throng_off_wall(wall, p.x, p.y);
        vec to = {(float)-off.x / THRONG_METRE, (float)-off.y / THRONG_METRE, 0};
        vec at = seen_along(way, to);
        jamb *side = &jambs[at.y < 0];
        if (dot(at, at) < side->distance2)
            *side = (jamb){at, dot(at, at), fabsf(to.x * wall->dx + to.y * wall->dy) > 1e-3F};
    }
}

// People start to turn for a gap of about 1.3 times their shoulders.
static float need_for_gap(const survey *s, const throng_presence *me, vec way) {
    if (!s->place || me->storey >= s->place->storey_count ||
        fabs(me->z - s->place->sheets[me->storey].z) > 0.3)
        return 0;
    const float range2 = square(WALL_RANGE);
    jamb jambs[2] = {{.distance2 = range2}, {.distance2 = range2}};
    find_jambs(s, me, way, jambs);
    if (most(jambs[0].distance2, jambs[1].distance2) >= range2) return 0;
    // The two walls of a room's corner are no gap.
    if (!jambs[0].is_corner && !jambs[1].is_corner &&
        dot(jambs[0].at, jambs[1].at) > -0.7F * sqrtf(jambs[0].distance2 * jambs[1].distance2))
        return 0;
    float shoulders = length(subtract(jambs[0].at, jambs[1].at)) / (2 * me->half_width);
    float ahead = (jambs[0].at.x + jambs[1].at.x) / 2;
    return ease(1.55F, 0.95F, shoulders) * ease(-0.6F, -0.3F, ahead);
}

static bool holds_up(const throng_presence *other, vec at) {
    return (at.x > 0.15F) & (fabsf(at.y) < 0.25F + 0.3F * at.x) &
           (square(other->vx) + square(other->vy) < square(0.6F));
}

static void make_way(const survey *s, const throng_presence *me, vec way, throng_company *out) {
    float speed = length2d(me->vx, me->vy), needs[2] = {0, 0};
    float lead = least(0.2F + 0.3F * speed, 0.6F);
    uint32_t near[MOST_NEAR], pressure = 0;
    uint32_t count = find_near(s, me, (search){scale(way, lead), 0.75F + lead, 2}, near);
    bool held = false;
    for (uint32_t i = 0; i < count; i++) {
        const throng_presence *other = &s->people[near[i]];
        if (!is_beside(me, other)) continue;
        vec at = seen_along(way, offset_to(me, other));
        float room = (square(at.x) + square(at.y)) * (1 / square(ELBOW_ROOM));
        pressure += (uint32_t)(1024 - 1024 * least(room, 1));
        held |= holds_up(other, at);
        vec closing = seen_along(way, (vec){me->vx - other->vx, me->vy - other->vy, 0});
        // Nobody makes way for those who keep pace with them or come from behind.
        if ((closing.x < 0.25F) | (fabsf(at.y) > 1) | (at.x < -0.3F)) continue;
        float need = need_to_pass(at, closing, me->half_width + other->half_width);
        needs[at.y < 0] = most(needs[at.y < 0], need);
    }
    out->crowding = slide(0.6F, 3.8F, (float)pressure / 1024);
    out->queueing = me->on_the_way && held ? ease(0.65F, 0.35F, speed) : 0;

    // The shoulder nearer to the other person is drawn back. With somebody on each side, or in a
    // door, a turn that has begun goes on, and otherwise each person has a favourite.
    float gap = speed < STANDING ? 0 : need_for_gap(s, me, way);
    bool left = needs[0] > needs[1];
    if (most(gap, least(needs[0], needs[1])) > 0.5F * most(needs[0], needs[1]))
        left = out->squeeze != 0 ? out->squeeze > 0 : throng_mix(s->key + me->serial) & 1;
    float need = least(0.7F * most(needs[0], needs[1]) + 0.3F * least(needs[0], needs[1]), 1);
    need = most(speed < STANDING ? 0.6F * need : need, gap);
    out->squeeze = left ? need : -need;
}

// ---- Talking ----

// The same for both of a pair, so that partners agree on who they are.
static bool share_a_middle(vec apart, vec mine, vec theirs) {
    float distance = length2d(apart.x, apart.y);
    return distance > 0.3F && distance < TALK_RANGE && dot(mine, theirs) < 0.8F &&
           dot(apart, mine) > 0.25F * distance && -dot(apart, theirs) > 0.25F * distance &&
           length(add(apart, scale(subtract(theirs, mine), 0.7F))) < 0.85F;
}

typedef struct turn_to_talk {
    uint64_t key;
    double age; // Seconds.
} turn_to_talk;

static turn_to_talk turn_at(uint64_t group, double time) {
    double turns = time / TURN_SECONDS + throng_uniform(group), whole = floor(turns);
    uint64_t key = throng_mix(group + (uint64_t)(int64_t)whole);
    if (turns - whole < 0.7 * throng_uniform(key)) {
        whole--;
        key = throng_mix(group + (uint64_t)(int64_t)whole);
    }
    return (turn_to_talk){key, (turns - whole - 0.7 * throng_uniform(key)) * TURN_SECONDS};
}

// Whoever draws the highest number, which no two serials share.
static const throng_presence *draw_lots(const throng_presence *const *group, uint32_t count,
                                        uint64_t key) {
    const throng_presence *winner = group[0];
    for (uint32_t i = 1; i < count; i++)
        if (throng_mix(key + group[i]->serial) > throng_mix(key + winner->serial))
            winner = group[i];
    return winner;
}

static void talk(const survey *s, const throng_presence *me, vec facing, throng_company *out) {
    uint32_t near[MOST_NEAR], partners = 0, lowest = me->serial;
    uint32_t count = find_near(s, me, (search){scale(facing, 0.7F), 1.6F, 3}, near);
    const throng_presence *group[MOST_NEAR + 1];
    for (uint32_t i = 0; i < count; i++) {
        const throng_presence *other = &s->people[near[i]];
        // Most of an audience is ruled out by facing the same way.
        if (fabsf(other->heading - me->heading) < 0.6F || !other->sociable ||
            !is_beside(me, other) || !is_standing(other))
            continue;
        vec apart = offset_to(me, other);
        apart.z = 0;
        if (!share_a_middle(apart, facing, direction(other->heading))) continue;
        group[partners++] = other;
        if (other->serial < lowest) lowest = other->serial;
    }
    if (!partners) return;
    group[partners] = me;
    turn_to_talk turn = turn_at(throng_mix(s->key ^ (uint64_t)lowest << 32), s->time);
    const throng_presence *watched = draw_lots(group, partners + 1, turn.key);
    if (watched == me) {
        // The pause outlasts the last speaker's answer, so that two never speak at once.
        out->speaking = turn.age >= THRONG_SURVEY_PERIOD;
        watched = draw_lots(group, partners, throng_mix(turn.key + (uint64_t)(turn.age / 1.7)));
    }
    vec to = offset_to(me, watched);
    out->partners = (float)partners;
    out->bearing = atan2f(to.y, to.x);
}

// ---- Surveying ----

static void answer(const survey *s, const throng_presence *me, throng_company *out) {
    // Little changes round somebody who hardly moves, and the more crowded they are the more an
    // answer costs. So some of it is renewed only in every second period, or fourth.
    uint32_t beat = s->everybody ? 0 : s->period + me->serial;
    bool slow = square(me->vx) + square(me->vy) < square(0.3F + 0.4F * out->crowding);
    bool standing = is_standing(me), talking = out->partners > 0;
    bool looks = !slow || beat % (out->crowding > 0.5F ? 4 : 2) == 0;
    if (!looks && !talking) return;
    vec facing = standing ? direction(me->heading) : unit((vec){me->vx, me->vy, 0});
    if (looks) make_way(s, me, facing, out);
    out->partners = out->speaking = out->bearing = 0;
    if (standing && me->sociable && out->crowding < CRUSH && (talking || beat % 4 == 0))
        talk(s, me, facing, out);
}

// The share of a period that has gone by, in 32 bits.
static uint32_t clock_at(double time) {
    double periods = time / THRONG_SURVEY_PERIOD;
    return (uint32_t)(uint64_t)((periods - floor(periods)) * 0x1p32);
}

void throng_company_survey(throng_survey_room *room, const throng_place *place, uint64_t seed,
                           double time, const throng_presence *people, uint32_t count,
                           throng_company *out) {
    double elapsed = time - room->time;
    bool everybody = !room->surveyed || !(elapsed >= 0 && elapsed < 0.99 * THRONG_SURVEY_PERIOD);
    uint32_t then = clock_at(room->time), passed = clock_at(time) - then;
    room->surveyed = true;
    room->time = time;
    if (!count) return;
    sort_into_buckets(room, people, count);
    survey s = {.room = room,
                .place = place,
                .people = people,
                .key = throng_mix(throng_mix(seed) + THRONG_STREAM_COMPANY),
                .time = time,
                .period = (uint32_t)(int64_t)floor(time / THRONG_SURVEY_PERIOD),
                .everybody = everybody};
    for (uint32_t first = 0; first < count; first += BATCH) {
        // Listing them first saves a branch for each person that cannot be predicted.
        uint32_t due[BATCH], listed = 0;
        for (uint32_t i = first; i < count && i < first + BATCH; i++) {
            due[listed] = i;
            // Multiples of the golden ratio spread any run of serials evenly over the period.
            listed += everybody | (people[i].serial * 0x9e3779b9U - then < passed);
        }
        for (uint32_t i = 0; i < listed; i++) answer(&s, &people[due[i]], &out[due[i]]);
    }
}
