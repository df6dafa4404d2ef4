// Finds a clip's loop, and keeps a clip on the spot. The drift is taken out of each foot only while
// that foot is in the air, so nothing slides, and the body goes with the mean of the two.
#include <string.h>

#include "base/memory.h"
#include "formats/clip_rows.h"

#define ROOM 0.8F          // Legs that the body may stray from the spot.
enum { MOST_TRIED = 320 }; // Rows, for each end of a loop.

static float seam_of(const throng_clip *clip, throng_row_span span) {
    const bool *a = clip->rows[span.first].down, *b = clip->rows[span.last].down;
    return throng_rows_unlike(clip, span.first, span.last) +
           (a[0] != b[0] || a[1] != b[1] ? 0.1F : 0);
}

// The longest that closes well. It keeps at least half of the clip, or the best loop would be a
// moment of standing still.
void throng_clip_find_loop(throng_clip *clip) {
    throng_row_span whole = clip->whole;
    uint32_t rows = whole.last - whole.first, step = rows / 2 / MOST_TRIED + 1;
    if (!clip->options.loop) clip->loop = whole;
    clip->seam = seam_of(clip, clip->loop);
    float best = clip->seam;
    for (uint32_t cut = 0; !clip->options.loop && cut < rows / 2; cut += step)
        for (uint32_t more = 0; cut + more < rows / 2; more += step) {
            throng_row_span span = {whole.first + cut, whole.last - more};
            float seam = seam_of(clip, span),
                  cost = seam + 0.12F * (float)(cut + more) / (float)rows;
            if (!(cost < best)) continue;
            best = cost;
            clip->loop = span;
            clip->seam = seam;
        }
}

// ---- On the spot ----

typedef struct mark {
    float progress[2];          // For each foot, from 0 to 1. It rises only while the foot is up.
    throng_station stations[2]; // From which each foot is seen.
} mark;

typedef struct keeper {
    throng_clip_row *rows;
    mark *marks;
    uint32_t count;
    throng_station start, end;
} keeper;

// False if the foot never leaves the floor.
static bool measure_progress(const keeper *k, int side) {
    float sum = 0;
    for (uint32_t i = 1; i < k->count; i++) {
        const throng_clip_row *a = &k->rows[i - 1], *b = &k->rows[i];
        float lift = least(a->posture.legs.feet[side].lift, b->posture.legs.feet[side].lift);
        if (!a->down[side] || !b->down[side])
            sum += (stations_apart(station_of_foot(a, side), station_of_foot(b, side)) + 0.003F) *
                   (0.02F + ease(0.01F, 0.03F, lift));
        k->marks[i].progress[side] = sum;
    }
    for (uint32_t i = 1; i < k->count && sum > 0; i++) k->marks[i].progress[side] /= sum;
    return sum > 0;
}

static throng_station between_feet(const throng_clip_row *row) {
    if (!row->down[0] || !row->down[1]) return station_of_body(row);
    return station_mix(station_of_foot(row, 0), station_of_foot(row, 1), 0.5F);
}

static float progress_at(const keeper *k, uint32_t row) {
    return (k->marks[row].progress[0] + k->marks[row].progress[1]) / 2;
}

// How far the spot must leave the line of the net drift, to keep up with a body that strays.
static throng_station detour_at(const keeper *k, uint32_t row) {
    throng_station spot = station_mix(k->start, k->end, progress_at(k, row));
    throng_station stray = station_step(station_of_body(&k->rows[row]), spot, -1);
    float share = 1 - ROOM / most(length2d(stray.x, stray.y), ROOM);
    return (throng_station){share * stray.x, share * stray.y, 0};
}

// From a row in which the foot is down, or an end, to the next.
static void swing_detour(const keeper *k, int side, uint32_t from, uint32_t to) {
    float before = k->marks[from].progress[side], after = k->marks[to].progress[side];
    for (uint32_t i = from + 1; i < to; i++)
        k->marks[i].stations[side] =
            station_mix(k->marks[from].stations[side], k->marks[to].stations[side],
                        ramp(before, most(after, before + 1e-6F), k->marks[i].progress[side]));
}

static void place_spots(const keeper *k, int side) {
    uint32_t last = k->count - 1, lifted = 0;
    for (throng_row_span run = {0, 0}; run.first <= last; run.first = run.last + 1) {
        run = throng_rows_run(k->rows, k->count, side, run.first);
        if (!k->rows[run.first].down[side]) continue;
        for (uint32_t i = run.first; i <= run.last && run.first > 0 && run.last < last; i++)
            k->marks[i].stations[side] =
                station_mix(detour_at(k, run.first), detour_at(k, run.last), 0.5F);
        swing_detour(k, side, lifted, run.first);
        lifted = run.last;
    }
    swing_detour(k, side, lifted, last);
    // A clip that starts in mid-stride has one foot a step ahead, which it must not stay.
    float behind = 0;
    for (uint32_t i = 0; i <= last; i++)
        behind += (progress_at(k, i) - k->marks[i].progress[side]) / (float)k->count;
    for (mark *m = k->marks; m <= k->marks + last; m++)
        m->stations[side] = station_step(
            m->stations[side], station_mix(k->start, k->end, m->progress[side] + behind), 1);
}

static throng_station toe_of(const throng_clip_row *row, int side) {
    throng_station foot = station_of_foot(row, side);
    float way = foot.heading + (side ? -THRONG_NEAT_SPLAY : THRONG_NEAT_SPLAY);
    return station_step(foot, (throng_station){cosf(way), sinf(way), 0}, CLIP_SHOE);
}

// Brings a foot back to where it started, by its toe, since that is what stays put in a pivot.
static void close_foot(const keeper *k, int side) {
    uint32_t last = k->count - 1;
    throng_station gap = station_step(toe_of(k->rows, side), toe_of(k->rows + last, side), -1);
    gap.heading = wrap(gap.heading);
    bool lifts = k->marks[last].progress[side] > 0;
    for (uint32_t i = 1; i <= last; i++) {
        float share = lifts ? k->marks[i].progress[side] : (float)i / (float)last;
        throng_station toe = station_step(toe_of(&k->rows[i], side), gap, share);
        throng_foot_posture *foot = &k->rows[i].posture.legs.feet[side];
        foot->twist = toe.heading;
        foot_move(foot, station_step(toe, toe_of(&k->rows[i], side), -1), 1);
    }
}

static void close_loop(const keeper *k, throng_posture *scratch) {
    throng_clip_row *last = k->rows + k->count - 1;
    for (int side = 0; side < 2; side++) close_foot(k, side);
    for (uint32_t i = 0; i < k->count; i++) scratch[i] = k->rows[i].posture;
    throng_postures_close(scratch, k->count);
    for (uint32_t i = 0; i < k->count; i++) k->rows[i].posture = scratch[i];
    // A loop that the user chose may end on a foot that it starts without.
    for (int side = 0; side < 2; side++) {
        uint32_t rows = last->down[side] && !k->rows->down[side] ? k->count / 2 : 0;
        for (uint32_t i = 0; i < rows && i < 8; i++) {
            (last - i)->down[side] = false;
            (last - i)->posture.legs.feet[side].lift =
                k->rows->posture.legs.feet[side].lift * (1 - (float)i / 8);
        }
    }
}

bool throng_clip_bake_on_the_spot(const throng_clip *clip, throng_row_span span, bool looped,
                                  throng_posture *rows) {
    uint32_t count = span.last - span.first + 1;
    keeper k = {.rows = throng_allocate(NULL, count, sizeof *k.rows),
                .marks = throng_allocate(NULL, count, sizeof *k.marks),
                .count = count};
    bool ready = k.rows && k.marks;
    if (ready) {
        memcpy(k.rows, clip->rows + span.first, count * sizeof *k.rows);
        const bool lifts[2] = {measure_progress(&k, 0), measure_progress(&k, 1)};
        k.start = between_feet(k.rows);
        k.end = lifts[0] && lifts[1] ? between_feet(k.rows + count - 1) : k.start;
        // A pirouette is kept: it ends facing the way that it began.
        k.end.heading = k.start.heading + wrap(k.end.heading - k.start.heading);
        for (int side = 0; side < 2; side++) place_spots(&k, side);
        for (uint32_t i = 0; i < count; i++) {
            const throng_station *stations = k.marks[i].stations;
            throng_posture *p = &k.rows[i].posture;
            throng_body_from(p, station_mix(stations[0], stations[1], 0.5F));
            throng_posture_follow(p, i ? &k.rows[i - 1].posture : NULL);
            p->legs.neat = 1;
            for (int side = 0; side < 2; side++)
                throng_foot_from(&p->legs.feet[side], stations[side]);
        }
        // The body has been moved from each foot, by half of what lies between their stations.
        ready = throng_rows_spare_knees(&clip->capture, span, k.rows);
        for (uint32_t i = 0; i < count; i++)
            for (int side = 0; side < 2; side++)
                throng_foot_add_neat(&k.rows[i].posture.legs.feet[side], side, -1);
        if (looped) close_loop(&k, rows);
        throng_rows_settle(k.rows, count);
        for (uint32_t i = 0; i < count; i++) rows[i] = k.rows[i].posture;
        if (looped) throng_postures_meet(rows, count);
    }
    throng_release(NULL, k.rows);
    throng_release(NULL, k.marks);
    return ready;
}
