// Where spectators sit in relation to one another.
//
// People judge a wave by its bearing across the pitch. So a seat's place round the bowl is the
// length of the middle row up to its bearing, and a wave stays one line from the front row to the
// back.
#include <stdlib.h>

#include "base/angle.h"
#include "base/bearing.h"
#include "base/codec.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "mind/stands.h"

// Each watches those who are between these many metres anticlockwise of them.
#define NEAREST_WATCHED 2.85
#define FURTHEST_WATCHED 7.82
#define HALF_WEIGHT 6      // Half metres up or down the stand at which somebody counts for half.
#define FULL_WEIGHT 256    // Of somebody in the same row.
#define FEWEST_IN_SIGHT 50 // Among fewer, a handful would pass for a wave.
#define NEIGHBOURLY 1.3    // Metres.
#define TURN (360 * THRONG_DEGREE)

enum { SECTORS = 64, MOST_WATCHERS = 16384, BEARINGS = 1 << 24 };

typedef struct bowl {
    uint32_t count;
    uint64_t *keys; // A bearing, and below it the spectator's number.
    double *along;  // Metres clockwise round the middle row.
    double radii[SECTORS], starts[SECTORS + 1];
} bowl;

static throng_spectator_seat seat_at(const throng_spectators_def *def, uint32_t number) {
    throng_spectator_seat seat;
    throng_copy_sized(&seat, sizeof seat, (const char *)def->seats + number * def->seat_size,
                      def->seat_size);
    return seat;
}

static double radius_of(throng_point p) { return sqrt(p.x * p.x + p.y * p.y); }
static double sector_of(uint64_t key) { return (double)(key >> 32) * SECTORS / BEARINGS; }

static throng_status sort_by_bearing(throng_spectators *s, const throng_spectators_def *def,
                                     bowl *b, throng_error *err) {
    for (uint32_t i = 0; i < b->count; i++) {
        throng_spectator_seat seat = seat_at(def, i);
        if (!(radius_of((throng_point){seat.x, seat.y}) <= STANDS_FURTHEST) ||
            (uint32_t)seat.team > THRONG_AWAY || !(fabsf(seat.personality) <= 100))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "seat %u is at (%g, %g), with team %d and personality %g; expected "
                               "it within %g m of the middle of the pitch, home or away, and -100 "
                               "to 100",
                               i, seat.x, seat.y, (int)seat.team, seat.personality,
                               STANDS_FURTHEST);
        double turns = 0.5 - throng_angle_of(seat.x, seat.y) / TURN;
        b->keys[i] = (uint64_t)fmin(fmax(turns * BEARINGS, 0), BEARINGS - 1) << 32 | i;
        s->digest = THRONG_DIGEST(s->digest, seat.x, seat.y, seat.team, seat.personality);
    }
    throng_sort_keys(b->keys, b->count);
    for (uint32_t row = 0; row < b->count; row++) {
        throng_spectator_seat seat = seat_at(def, (uint32_t)b->keys[row]);
        s->spots[row] = (throng_point){seat.x, seat.y};
    }
    return THRONG_OK;
}

// The middle row goes through the mean radius of each sector's people.
static void trace_middle_row(const throng_point *spots, bowl *b) {
    double people[SECTORS] = {0}, mean = 0;
    for (uint32_t row = 0; row < b->count; row++) {
        int sector = (int)sector_of(b->keys[row]);
        people[sector]++;
        b->radii[sector] += radius_of(spots[row]);
        mean += radius_of(spots[row]) / b->count;
    }
    for (int i = 0; i < SECTORS; i++) b->radii[i] = people[i] ? b->radii[i] / people[i] : mean;
    for (int i = 0; i < SECTORS; i++) {
        int before = (i + SECTORS - 1) % SECTORS, after = (i + 1) % SECTORS;
        if (!people[before]) before = i;
        if (!people[after]) after = i;
        double sectors = fmax((before != i) + (after != i), 1),
               across = b->radii[i] * TURN / SECTORS;
        // Any steeper, and it is a step from one stand to a deeper one.
        double outwards = fmin(fabs(b->radii[after] - b->radii[before]) / sectors, across);
        b->starts[i + 1] = b->starts[i] + radius_of((throng_point){across, outwards});
    }
    for (uint32_t row = 0; row < b->count; row++) {
        double at = sector_of(b->keys[row]);
        int i = (int)at;
        b->along[row] = b->starts[i] + (at - i) * (b->starts[i + 1] - b->starts[i]);
    }
}

// How far out the middle row is at a bearing.
static double middle_at(const bowl *b, uint64_t key) {
    double at = sector_of(key) + SECTORS - 0.5;
    int i = (int)at;
    return b->radii[i % SECTORS] + (at - i) * (b->radii[(i + 1) % SECTORS] - b->radii[i % SECTORS]);
}

// `other` may be a lap further on.
static double ahead_of(const bowl *b, uint32_t row, uint32_t other) {
    return other < b->count ? b->along[other] - b->along[row]
                            : b->along[other - b->count] + b->starts[SECTORS] - b->along[row];
}

static throng_status find_watchers(const bowl *b, stands_seat *seats, throng_error *err) {
    for (uint32_t row = 0, first = 0, end = 0; row < b->count; row++) {
        while (first < row + b->count && ahead_of(b, row, first) < NEAREST_WATCHED) first++;
        while (end < row + b->count && ahead_of(b, row, end) < FURTHEST_WATCHED) end++;
        if (end - row > MOST_WATCHERS)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "%u spectators sit in the %g m of stand that begin with seat %u; "
                               "expected at most %d, in seats round the middle of the pitch",
                               end - row, FURTHEST_WATCHED, seats[row].number, MOST_WATCHERS);
        seats[row].first_watcher = first % b->count;
        seats[row].watchers = end - first;
    }
    return THRONG_OK;
}

static void weigh_sight(const stands_board *board, const stands_senses *senses,
                        stands_seat *seats) {
    for (uint32_t row = 0; row < board->count; row++) {
        uint32_t watcher = seats[row].first_watcher;
        for (uint32_t left = seats[row].watchers; left > 0; left--) {
            int gap = abs(senses[watcher].level - senses[row].level);
            if (gap < STANDS_SIGHT) seats[watcher].in_sight += board->weights[gap];
            if (++watcher == board->count) watcher = 0;
        }
    }
    for (uint32_t row = 0; row < board->count; row++)
        if (seats[row].in_sight < FEWEST_IN_SIGHT * FULL_WEIGHT)
            seats[row].in_sight = FEWEST_IN_SIGHT * FULL_WEIGHT;
}

static double squared_gap(throng_point a, throng_point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

// Keeps the nearest, in order.
static void offer_neighbour(const throng_point *spots, uint32_t row, uint32_t other,
                            uint32_t *kept) {
    for (int i = 0; i < STANDS_NEIGHBOURS && other != row; i++) {
        if (kept[i] != row &&
            squared_gap(spots[row], spots[kept[i]]) <= squared_gap(spots[row], spots[other]))
            continue;
        uint32_t displaced = kept[i];
        kept[i] = other;
        other = displaced;
    }
}

static void find_neighbours(const bowl *b, const throng_point *spots, stands_seat *seats) {
    for (uint32_t row = 0; row < b->count; row++)
        for (uint32_t next = row + 1; next < row + b->count && ahead_of(b, row, next) < NEIGHBOURLY;
             next++) {
            uint32_t other = next < b->count ? next : next - b->count;
            if (squared_gap(spots[row], spots[other]) > NEIGHBOURLY * NEIGHBOURLY) continue;
            offer_neighbour(spots, row, other, seats[row].neighbours);
            offer_neighbour(spots, other, row, seats[other].neighbours);
        }
}

static void draw_character(const throng_spectators_def *def, stands_seat *seat,
                           stands_senses *senses) {
    double luck[4];
    for (uint32_t i = 0; i < 4; i++)
        luck[i] =
            throng_uniform(throng_random(def->seed, THRONG_STREAM_SPECTATOR, seat->number, i));
    throng_spectator_seat given = seat_at(def, seat->number);
    seat->team = given.team;
    seat->bents[STANDS_MOOD] = (float)(24 * luck[0] - 12);
    seat->bents[STANDS_TEMPER] = (float)(30 * luck[1] - 15);
    seat->bents[STANDS_PERSONALITY] = (float)(100 * luck[2] - 50) + given.personality;
    senses->delay = (uint8_t)(1 + 5 * luck[3] + 8 * luck[3] * luck[3] * luck[3]); // Most are quick.
}

static throng_status arrange(throng_spectators *s, const throng_spectators_def *def, bowl *b,
                             stands_seat *seats, stands_senses *senses, throng_error *err) {
    throng_status status = sort_by_bearing(s, def, b, err);
    if (status != THRONG_OK) return status;
    trace_middle_row(s->spots, b);
    for (uint32_t row = 0; row < b->count; row++) {
        seats[row].number = (uint32_t)b->keys[row];
        for (int i = 0; i < STANDS_NEIGHBOURS; i++) seats[row].neighbours[i] = row;
        draw_character(def, &seats[row], &senses[row]);
        // Rows that are together in memory take their turn together. Their seats are far apart.
        senses[row].turn = (uint8_t)(throng_mix(s->board.seed + row / 16) % STANDS_TURN_TICKS);
        double behind = radius_of(s->spots[row]) - middle_at(b, b->keys[row]);
        senses[row].level = (uint16_t)(2 * (behind + STANDS_FURTHEST + 1));
    }
    for (uint32_t gap = 0; gap < STANDS_SIGHT; gap++)
        s->board.weights[gap] =
            FULL_WEIGHT * HALF_WEIGHT * HALF_WEIGHT / (HALF_WEIGHT * HALF_WEIGHT + gap * gap);
    status = find_watchers(b, seats, err);
    if (status != THRONG_OK) return status;
    weigh_sight(&s->board, senses, seats);
    find_neighbours(b, s->spots, seats);
    return THRONG_OK;
}

throng_status throng_stands_seat(throng_spectators *s, const throng_spectators_def *def,
                                 stands_seat *seats, stands_senses *senses, throng_error *err) {
    bowl b = {.count = def->count,
              .keys = throng_allocate(&s->allocator, def->count, sizeof *b.keys),
              .along = throng_allocate(&s->allocator, def->count, sizeof *b.along)};
    throng_status status =
        b.keys && b.along ? arrange(s, def, &b, seats, senses, err) : throng_fail_memory(err);
    throng_release(&s->allocator, b.keys);
    throng_release(&s->allocator, b.along);
    return status;
}
