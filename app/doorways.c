// The narrowest place between walls has a corner at one end, so each gap from a corner to another
// wall is tried against the tracks of those who took the exit.
#include "doorways.h"

#include <math.h>

#include "base/memory.h"
#include "scene/scene.h"

#define REACH 15.0    // Metres from an exit within which walls are looked at.
#define BESIDE 1.5    // A gap this near an exit is its own door.
#define NARROWEST 0.4 // Nobody passes less.
enum { MOST_WALLS = 3000, MOST_TRACKS = 40, MOST_SAMPLES = 4000 };

typedef struct wall {
    throng_point before, from, to; // The floor is on its left.
} wall;

typedef struct gap {
    throng_point a, b;
} gap;

typedef struct survey {
    const throng_scene *scene;
    const throng_exit_result *exit;
    const throng_area *ground, *shape;
    wall walls[MOST_WALLS];
    throng_point tracks[MOST_TRACKS][PLAYBACK_MOST_FRAMES + 1]; // From the exit backwards.
    uint32_t wall_count, track_count, lengths[MOST_TRACKS];
} survey;

static throng_point minus(throng_point a, throng_point b) {
    return (throng_point){a.x - b.x, a.y - b.y};
}
static double dot(throng_point a, throng_point b) { return a.x * b.x + a.y * b.y; }
static double cross(throng_point a, throng_point b) { return a.x * b.y - a.y * b.x; }
static double apart(throng_point a, throng_point b) { return sqrt(dot(minus(a, b), minus(a, b))); }
static throng_point along(throng_point a, throng_point b, double share) {
    return (throng_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

static double from_exit(const survey *s, throng_point a, throng_point b) {
    throng_box box = s->exit->bounds;
    return fmax(fmax(box.x0 - fmax(a.x, b.x), fmin(a.x, b.x) - box.x1),
                fmax(box.y0 - fmax(a.y, b.y), fmin(a.y, b.y) - box.y1));
}

static bool is_open_floor(const survey *s, throng_point at) {
    return throng_place_clearance(s->scene->place, s->exit->storey, at) > 0.004;
}

// Where the step from p to q crosses the gap's line, as a share of the gap, or NAN.
static double crossing(gap g, throng_point p, throng_point q) {
    throng_point across = minus(g.b, g.a);
    double before = cross(across, minus(p, g.a)), after = cross(across, minus(q, g.a));
    if ((before > 0) == (after > 0)) return NAN;
    return dot(minus(along(p, q, before / (before - after)), g.a), across) / dot(across, across);
}

// ---- The exit ----

static const throng_stop *stop_at(const throng_crowd *crowd, const throng_exit_result *exit) {
    for (uint32_t i = 0; i < crowd->stop_count; i++) {
        const throng_stop *s = &crowd->stops[i];
        throng_box a = s->area ? throng_area_bounds(s->area)
                               : (throng_box){s->point.x, s->point.y, s->point.x, s->point.y};
        throng_box b = exit->bounds;
        if (s->storey == exit->storey && a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 &&
            a.y1 == b.y1)
            return s;
    }
    return NULL;
}

const throng_area *shape_of_exit(const throng_scene *scene, const throng_exit_result *exit) {
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const throng_stop *stop = stop_at(&scene->crowds[i], exit);
        if (stop && stop->kind == THRONG_STOP_AREA) return stop->area;
    }
    return NULL;
}

static bool is_way_out(const throng_scene *scene, const throng_exit_result *exit) {
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        if (scene->crowds[i].then == THRONG_LEAVE && stop_at(&scene->crowds[i], exit)) return true;
    return false;
}

// The length of the exit's border that lies on open floor, if that is one straight line from wall
// to wall, as at the end of a corridor. Otherwise INFINITY.
static double straight_front(const survey *s) {
    uint32_t count = 0;
    const throng_ring *ring = s->shape ? throng_area_rings(s->shape, &count) : NULL;
    if (count != 1 || ring->count > MOST_WALLS) return INFINITY;
    double front = 0, longest = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        throng_point a = ring->points[i], b = ring->points[(i + 1) % ring->count];
        uint32_t steps = (uint32_t)fmin(ceil(apart(a, b) / 0.01), MOST_SAMPLES), open = 0;
        for (uint32_t j = 0; j < steps; j++)
            open += is_open_floor(s, along(a, b, (j + 0.5) / steps));
        double length = open ? apart(a, b) * open / steps : 0;
        front += length;
        longest = fmax(longest, length);
    }
    return longest >= NARROWEST && front < 1.1 * longest ? longest : INFINITY;
}

// ---- Walls and tracks ----

static bool add_walls(survey *s, const throng_area *area, bool is_solid, double reach) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    for (const throng_ring *r = rings; r < rings + count; r++)
        for (uint32_t i = 0, step = is_solid ? r->count - 1 : 1; i < r->count; i++) {
            wall w = {r->points[(i + r->count - step) % r->count], r->points[i],
                      r->points[(i + step) % r->count]};
            if (from_exit(s, w.from, w.to) > reach) continue;
            if (s->wall_count == MOST_WALLS) return false;
            s->walls[s->wall_count++] = w;
        }
    return true;
}

// False if there are too many. A barrier that never opens is a wall too.
static bool gather_walls(survey *s, double reach) {
    const throng_scene *scene = s->scene;
    s->wall_count = 0;
    bool fits = add_walls(s, s->ground, false, reach);
    for (uint32_t i = 0; i < scene->barrier_count && fits; i++) {
        bool is_wall = scene->barriers[i].closed && scene->barriers[i].storey == s->exit->storey;
        for (uint32_t j = 0; j < scene->change_count; j++)
            is_wall &= scene->changes[j].barrier != i;
        if (is_wall) fits = add_walls(s, scene->barriers[i].area, true, reach);
    }
    return fits;
}

// People vanish between two frames, so a track is carried on until it is just inside the exit.
static throng_point end_of_track(const survey *s, throng_point last) {
    throng_box b = s->exit->bounds;
    throng_point middle = {(b.x0 + b.x1) / 2, (b.y0 + b.y1) / 2};
    uint32_t steps = (uint32_t)fmin(ceil(apart(last, middle) / 0.05), MOST_SAMPLES);
    for (uint32_t i = 0; s->shape && i < steps; i++)
        if (throng_area_contains(s->shape, along(last, middle, (double)i / steps)))
            return along(last, middle, (i + 1.0) / steps);
    return middle;
}

static void add_track(survey *s, const playback *b, uint32_t person) {
    throng_point *track = s->tracks[s->track_count];
    uint32_t length = 1;
    for (size_t frame = b->frames; frame--;) {
        playback_spot spot = b->spots[frame * b->people + person];
        if (spot.storey == s->exit->storey + 1)
            track[length++] = (throng_point){b->origin.x + spot.x * PLAYBACK_UNIT,
                                             b->origin.y + spot.y * PLAYBACK_UNIT};
        else if (length > 1) break;
    }
    if (length == 1 || (s->shape && throng_area_contains(s->shape, track[length - 1]))) return;
    track[0] = end_of_track(s, track[1]);
    s->lengths[s->track_count++] = length;
}

// Spread evenly from the first to leave to the last.
static void gather_tracks(survey *s, const playback *b) {
    const throng_passage *passage = &s->exit->passage;
    s->track_count = 0;
    for (uint32_t i = 0; i < passage->count; i++) {
        uint32_t index = passage->ids[i] - 1;
        bool is_due = (uint64_t)s->track_count * passage->count <= (uint64_t)i * MOST_TRACKS;
        if (is_due && index % b->stride == 0) add_track(s, b, index / b->stride);
    }
}

// ---- Gaps ----

// Frames are joined by straight lines, which may cut through the wall beside a door.
static bool track_passes(const survey *s, uint32_t track, gap g) {
    const throng_point *points = s->tracks[track];
    double slack = 1 / apart(g.a, g.b);
    for (uint32_t i = 1; i < s->lengths[track]; i++) {
        double share = crossing(g, points[i - 1], points[i]);
        if (share >= 0 && share <= 1) return true;
        if (share > -slack && share < 1 + slack && !is_open_floor(s, along(g.a, g.b, share)))
            return true;
    }
    return false;
}

static bool nearly_all_pass(const survey *s, gap g) {
    for (uint32_t i = 0, missed = 0; i < s->track_count; i++)
        if (!track_passes(s, i, g) && ++missed > s->track_count / 10) return false;
    return true;
}

static bool is_clear(const survey *s, gap g) {
    for (const wall *w = s->walls; w < s->walls + s->wall_count; w++) {
        double share = crossing(g, w->from, w->to);
        if (share > 0.01 && share < 0.99) return false;
    }
    return is_open_floor(s, along(g.a, g.b, 0.5));
}

// From a corner that juts into the floor, and leads away from both its sides, to another wall.
static bool find_gap(const wall *corner, const wall *other, gap *out) {
    throng_point at = corner->from, run = minus(other->to, other->from);
    if (cross(minus(at, corner->before), minus(corner->to, at)) >= 0) return false;
    double share = fmin(fmax(dot(minus(at, other->from), run) / dot(run, run), 0), 1);
    *out = (gap){at, along(other->from, other->to, share)};
    throng_point across = minus(out->b, at);
    double width = apart(at, out->b), slack = 0.05 * width;
    return width >= NARROWEST && width <= REACH &&
           dot(across, minus(corner->before, at)) <= slack * apart(corner->before, at) &&
           dot(across, minus(corner->to, at)) <= slack * apart(corner->to, at);
}

static doorway measure(const survey *s) {
    double passed = INFINITY, skipped = INFINITY;
    bool has_own_door = false;
    for (const wall *corner = s->walls; corner < s->walls + s->wall_count; corner++)
        for (const wall *other = s->walls; other < s->walls + s->wall_count; other++) {
            gap g;
            if (!find_gap(corner, other, &g)) continue;
            throng_point middle = along(g.a, g.b, 0.5);
            double width = apart(g.a, g.b);
            bool is_beside = from_exit(s, middle, middle) <= BESIDE;
            if (width >= passed && !is_beside) continue;
            bool is_inside = is_beside && s->shape && throng_area_contains(s->shape, middle);
            bool is_passed = nearly_all_pass(s, g);
            if ((!is_passed && !is_inside) || !is_clear(s, g)) continue;
            if (is_passed) passed = fmin(passed, width);
            else skipped = fmin(skipped, width);
            has_own_door |= is_passed && is_beside;
        }
    // An exit is often drawn a little narrower than its door, which holds nobody back.
    double front = straight_front(s);
    if (!has_own_door || front < 0.9 * passed) passed = fmin(passed, front);
    bool skips_door = !has_own_door && skipped < 0.9 * passed;
    double width = round(100 * (skips_door ? skipped : passed)) / 100; // As it is printed.
    bool vanish = is_way_out(s->scene, s->exit);
    return (doorway){isinf(width) ? NAN : width, vanish && skips_door, vanish && isinf(width)};
}

bool doorways_measure(const throng_scene *scene, const witness *seen, doorway out[MOST_DOORWAYS]) {
    for (uint32_t i = 0; i < MOST_DOORWAYS; i++) out[i] = (doorway){.width = NAN};
    survey *s = throng_allocate(NULL, 1, sizeof *s);
    if (!s) return false;
    s->scene = scene;
    for (uint32_t i = 0; i < seen->results->exit_count && i < MOST_DOORWAYS; i++) {
        s->exit = &seen->results->exits[i];
        if (isnan(s->exit->bounds.x0)) continue;
        s->ground = throng_place_ground(scene->place, s->exit->storey);
        s->shape = shape_of_exit(scene, s->exit);
        gather_tracks(s, &seen->playback);
        if (s->track_count && (gather_walls(s, REACH) || gather_walls(s, 2 * BESIDE)))
            out[i] = measure(s);
    }
    throng_release(NULL, s);
    return true;
}
