#include "vision/tracker.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "vision/echoes.h"
#include "vision/lucas_kanade.h"
#include "vision/pan.h"

enum { SWATCHES = 3, COLOURS = 3 * SWATCHES, PROVEN = 3 };
// Distances are in sizes of the head, and times in seconds.
#define REACH 0.8F         // From where a head should be to a find that may be it,
#define REACH_GROWTH 1.5F  // and how fast that grows while it is hidden,
#define FASTEST 8.0F       // or while its pace is unknown.
#define MOMENT 0.35F       // A gap that is more likely a miss than an occlusion.
#define PACE_MEMORY 0.3F   // Over which velocity is averaged.
#define SHORTEST 0.4F      // Track.
#define POOR_FOLLOW 22.0F  // A residual at which Lucas-Kanade has lost its patch.
#define OTHER_COLOUR 35.0F // Levels of 255: a difference that costs as much as the whole reach.

// Scores, against the threshold.
#define DOUBT 0.2F // Under it, for a find that ends an occlusion, and for the mean of a long track.
#define EVIDENCE 0.15F // Score-seconds above that mean, which a track must gather.

typedef struct track {
    uint32_t id, finds, missed;
    throng_find last;     // Where it was last found.
    float vx, vy;         // Pixels a frame.
    float x, y;           // Where Lucas-Kanade has taken it,
    bool followed, taken; // if that has held since.
    float colours[COLOURS];
} track;

typedef struct candidate {
    float colours[COLOURS];
    bool taken;
} candidate;

typedef struct pairing {
    float cost;
    uint32_t track, head;
} pairing;

struct throng_tracker {
    throng_tracker_def def;
    throng_pyramid frames[2];
    uint32_t frame, last_id;
    track *tracks;
    candidate *candidates;
    pairing *pairings;
    throng_track_point *points;
    size_t track_count, point_count;
};

throng_status throng_tracker_create(const throng_tracker_def *def, throng_tracker **out,
                                    throng_error *err) {
    throng_tracker *t = throng_allocate(NULL, 1, sizeof *t);
    if (!t || !throng_pyramid_init(&t->frames[0], def->width, def->height) ||
        !throng_pyramid_init(&t->frames[1], def->width, def->height)) {
        throng_tracker_destroy(t);
        return throng_fail_memory(err);
    }
    t->def = *def;
    *out = t;
    return THRONG_OK;
}

void throng_tracker_destroy(throng_tracker *tracker) {
    if (!tracker) return;
    throng_pyramid_release(&tracker->frames[0]);
    throng_pyramid_release(&tracker->frames[1]);
    throng_release(NULL, tracker->tracks);
    throng_release(NULL, tracker->candidates);
    throng_release(NULL, tracker->pairings);
    throng_release(NULL, tracker->points);
    throng_release(NULL, tracker);
}

// ---- One frame ----

// The mean colours of the head, the chest and the waist.
static candidate describe(const throng_tracker_def *def, const uint8_t *pixels, throng_find f) {
    static const float below[SWATCHES] = {0, 1.3F, 2.3F};
    candidate c = {0};
    for (int swatch = 0; swatch < SWATCHES; swatch++)
        for (int row = -2; row <= 2; row++)
            for (int column = -2; column <= 2; column++) {
                int x = (int)(f.x + f.size * 0.14F * (float)column);
                int y = (int)(f.y + f.size * (below[swatch] + 0.17F * (float)row));
                size_t at = (size_t)throng_between(y, 0, def->height - 1) * def->width +
                            throng_between(x, 0, def->width - 1);
                for (int i = 0; i < 3; i++) c.colours[3 * swatch + i] += pixels[4 * at + i] / 25.0F;
            }
    return c;
}

// The patch is on the neck, where more of it is person and less is background.
static void follow(const throng_tracker *t, track *k) {
    throng_shift shift = {k->vx, k->vy, 0};
    int radius = throng_between((int)(0.6F * k->last.size), 4, 10);
    k->taken = false;
    k->followed = k->followed && (float)k->missed <= MOMENT * t->def.fps &&
                  throng_lucas_kanade(&t->frames[(t->frame + 1) % 2], &t->frames[t->frame % 2],
                                      k->x, k->y + 0.6F * k->last.size, radius,
                                      k->last.size > 24 ? 3 : 2, &shift) &&
                  shift.residual < POOR_FOLLOW;
    k->x += shift.x;
    k->y += shift.y;
}

// Negative if the find cannot be this track's.
static float cost_of(const throng_tracker *t, const track *k, throng_find f, const candidate *c) {
    const float frames = (float)k->missed + 1, hidden = (float)k->missed / t->def.fps;
    float reach = REACH + REACH_GROWTH * hidden + (k->finds < 2 ? FASTEST / t->def.fps : 0);
    float dx = k->last.x + frames * k->vx - f.x, dy = k->last.y + frames * k->vy - f.y;
    float apart = sqrtf(dx * dx + dy * dy);
    if (k->followed) {
        dx = k->x - f.x;
        dy = k->y - f.y;
        float from_followed = sqrtf(dx * dx + dy * dy);
        apart = 0.75F * fminf(apart, from_followed) + 0.25F * fmaxf(apart, from_followed);
    }
    apart /= reach * k->last.size;
    if (apart > 1 || (hidden > MOMENT && f.score < t->def.threshold - DOUBT)) return -1;
    float colour = 0, growth = fabsf(log2f(f.size / k->last.size));
    for (int i = 0; i < COLOURS; i++) colour += fabsf(c->colours[i] - k->colours[i]) / COLOURS;
    float cost = apart + colour / OTHER_COLOUR + 0.6F * growth;
    if (growth > 0.8F || cost > (hidden > MOMENT ? 1.3F : 2)) return -1;
    // Those who are in view and proven choose first, and clear finds go before weak ones.
    return cost + fminf(hidden, 0.5F) + (k->finds < PROVEN ? 0.4F : 0) +
           0.5F * fmaxf(t->def.threshold - f.score, 0);
}

static int cheapest_first(const void *a, const void *b) {
    const pairing *p = a, *q = b;
    if (p->cost != q->cost) return p->cost < q->cost ? -1 : 1;
    return p->track != q->track ? (p->track < q->track ? -1 : 1) : (p->head < q->head ? -1 : 1);
}

static bool take(throng_tracker *t, track *k, throng_find f, candidate *c) {
    if (!throng_reserve(NULL, t->points, t->point_count + 1)) return false;
    t->points[t->point_count++] =
        (throng_track_point){t->frame, k->id, f.x, f.y, f.size, f.score, false};
    const float frames = (float)k->missed + 1, fresh = 1 / ((float)k->finds + 1);
    if (k->finds) {
        float blend = fmaxf(frames / (frames + PACE_MEMORY * t->def.fps), 1 / (float)k->finds);
        k->vx += blend * ((f.x - k->last.x) / frames - k->vx);
        k->vy += blend * ((f.y - k->last.y) / frames - k->vy);
        f.size += 0.7F * (k->last.size - f.size);
    }
    for (int i = 0; i < COLOURS; i++)
        k->colours[i] += fmaxf(fresh, 0.2F) * (c->colours[i] - k->colours[i]);
    k->last = f;
    k->x = f.x;
    k->y = f.y;
    k->finds++;
    k->missed = 0;
    return k->followed = k->taken = c->taken = true;
}

static bool pair_up(throng_tracker *t, const throng_peak *heads, size_t count) {
    size_t pairs = 0;
    for (uint32_t i = 0; i < t->track_count; i++)
        for (uint32_t j = 0; j < count; j++) {
            float cost = cost_of(t, &t->tracks[i], heads[j].find, &t->candidates[j]);
            if (cost < 0) continue;
            if (!throng_reserve(NULL, t->pairings, pairs + 1)) return false;
            t->pairings[pairs++] = (pairing){cost, i, j};
        }
    if (pairs) qsort(t->pairings, pairs, sizeof *t->pairings, cheapest_first);
    for (size_t i = 0; i < pairs; i++) {
        pairing p = t->pairings[i];
        track *k = &t->tracks[p.track];
        candidate *c = &t->candidates[p.head];
        if (!k->taken && !c->taken && !take(t, k, heads[p.head].find, c)) return false;
    }
    return true;
}

static void end_lost_tracks(throng_tracker *t) {
    size_t kept = 0;
    for (size_t i = 0; i < t->track_count; i++) {
        track k = t->tracks[i];
        k.missed += !k.taken;
        float patience = k.finds < PROVEN ? fminf(MOMENT, t->def.patience) : t->def.patience;
        if ((float)k.missed <= patience * t->def.fps) t->tracks[kept++] = k;
    }
    t->track_count = kept;
}

throng_status throng_tracker_add(throng_tracker *tracker, const uint8_t *pixels,
                                 const throng_peak *heads, size_t count, throng_error *err) {
    throng_tracker *t = tracker;
    throng_pyramid_of_grey(&t->frames[++t->frame % 2], pixels);
    if (!throng_reserve(NULL, t->candidates, count + 1) ||
        !throng_reserve(NULL, t->tracks, t->track_count + count + 1))
        return throng_fail_memory(err);
    for (size_t i = 0; i < count; i++) t->candidates[i] = describe(&t->def, pixels, heads[i].find);
    for (size_t i = 0; i < t->track_count; i++) follow(t, &t->tracks[i]);
    if (!pair_up(t, heads, count)) return throng_fail_memory(err);
    end_lost_tracks(t);
    for (size_t i = 0; i < count; i++) {
        if (t->candidates[i].taken || heads[i].find.score < t->def.threshold) continue;
        track *k = &t->tracks[t->track_count++];
        *k = (track){.id = ++t->last_id};
        if (!take(t, k, heads[i].find, &t->candidates[i])) return throng_fail_memory(err);
    }
    return THRONG_OK;
}

bool throng_tracker_has_panned(const throng_tracker *tracker) {
    const throng_tracker *t = tracker;
    return t->frame > 1 &&
           throng_has_panned(&t->frames[(t->frame + 1) % 2], &t->frames[t->frame % 2]);
}

// ---- Whole tracks ----

static int by_id(const void *a, const void *b) {
    const throng_track_point *p = a, *q = b;
    if (p->id != q->id) return p->id < q->id ? -1 : 1;
    return (p->frame > q->frame) - (p->frame < q->frame);
}

// How many of a track's finds to keep: none, or all but the weak ones that it ends with.
static size_t believe(const throng_tracker *t, const throng_track_point *finds, size_t count) {
    while (count > 1 && finds[count - 1].score < t->def.threshold - THRONG_WEAK_FINDS / 2) count--;
    float needed = fminf(fmaxf(SHORTEST * t->def.fps, 2), ceilf((float)t->frame / 2)), sum = 0;
    for (size_t i = 0; i < count; i++) sum += finds[i].score - t->def.threshold + DOUBT;
    float evidence = EVIDENCE * fminf(t->def.fps, (float)t->frame / 2);
    return (float)count >= needed && sum >= evidence ? count : 0;
}

static void fill(const throng_tracker *t, const throng_track_point *finds, size_t count,
                 uint32_t id, throng_track_point *out) {
    for (size_t i = 0; i < count; i++) {
        const throng_track_point a = finds[i], b = finds[i + 1 < count ? i + 1 : i];
        const uint32_t gap = i + 1 < count ? b.frame - a.frame : 1;
        for (uint32_t step = 0; step < gap; step++) {
            float share = (float)step / (float)gap;
            *out++ = (throng_track_point){a.frame + step,
                                          id,
                                          a.x + share * (b.x - a.x),
                                          a.y + share * (b.y - a.y),
                                          a.size + share * (b.size - a.size),
                                          fminf(a.score, step ? b.score : a.score),
                                          step && (float)(gap - 1) > MOMENT * t->def.fps};
        }
    }
}

throng_status throng_tracker_finish(throng_tracker *tracker, throng_track_point **points,
                                    size_t *count, throng_error *err) {
    throng_tracker *t = tracker;
    if (t->point_count) qsort(t->points, t->point_count, sizeof *t->points, by_id);
    *points = NULL;
    *count = 0;
    uint32_t id = 0;
    for (size_t first = 0, end = 0; first < t->point_count; first = end) {
        const throng_track_point *finds = t->points + first;
        while (end < t->point_count && t->points[end].id == finds->id) end++;
        size_t kept = believe(t, finds, end - first);
        if (!kept) continue;
        size_t span = finds[kept - 1].frame - finds->frame + 1;
        if (!throng_reserve(NULL, *points, *count + span)) return throng_fail_memory(err);
        fill(t, finds, kept, ++id, *points + *count);
        *count += span;
    }
    return throng_drop_echoes(*points, count, err);
}
