// Mends what trackers leave: gaps, stray points, leaps and jitter. Then finds which way people
// face.
#include <math.h>
#include <throng/world.h>

#include "base/bearing.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/recording.h"

#define TURN 6.283185307179586
#define USUAL_BRIDGE 2.0 // Seconds.
#define SLACK 0.3        // Metres that jitter may add to a step.
#define USUAL_WINDOW 0.5 // Seconds to each side.
#define CLEAN 0.002      // Metres of jitter, below which a file is played as it is,
#define NOISY 0.015      // and above which the user is told.
#define HEADWAY 0.35     // Metres that somebody must cover to show which way they face.
#define TURNING 4.0      // Radians a second, at most.

static double share_between(const throng_fix *a, const throng_fix *b, double time) {
    return b->time > a->time ? fmin(fmax((time - a->time) / (b->time - a->time), 0), 1) : 0;
}

static throng_fix between(const throng_fix *a, const throng_fix *b, double time) {
    double share = share_between(a, b, time),
           turn = remainder((double)b->heading - a->heading, TURN);
    return (throng_fix){a->id,
                        time,
                        a->x + share * (b->x - a->x),
                        a->y + share * (b->y - a->y),
                        (float)(a->heading + share * turn),
                        a->line};
}

throng_fix throng_recording_at(const throng_recording *recording, throng_stint spell, double time) {
    const throng_fix *low = recording->fixes + spell.first, *high = low + spell.count - 1;
    while (high - low > 1) {
        const throng_fix *middle = low + (high - low) / 2;
        if (middle->time <= time) low = middle;
        else high = middle;
    }
    return between(low, high, time);
}

// ---- Spells ----

static bool leaps(const throng_fix *a, const throng_fix *b) {
    return a->id == b->id &&
           throng_fix_distance(a, b) > THRONG_MAX_SPEED * (b->time - a->time) + SLACK;
}

static double leap_from(const throng_fix *fix, uint32_t later) {
    return later ? (double)leaps(fix, fix + 1) : NAN;
}

static void drop_strays(throng_recording *r) {
    uint32_t kept = 1, strays = 0, line = 0;
    for (uint32_t i = 1; i < r->fix_count; i++) {
        const throng_fix *before = &r->fixes[kept - 1], *fix = &r->fixes[i];
        bool is_stray = i + 1 < r->fix_count && leaps(before, fix) && leaps(fix, fix + 1) &&
                        !leaps(before, fix + 1);
        if (!is_stray) r->fixes[kept++] = *fix;
        else if (!strays++) line = fix->line;
    }
    r->fix_count = kept;
    if (strays)
        throng_recording_note(
            r, line, "this point is far off its track, and is left out (%u in all)", strays);
}

static throng_status find_spells(throng_recording *r, double bridge, throng_error *err) {
    if (isnan(bridge))
        bridge = fmax(USUAL_BRIDGE, 2.5 * throng_recording_quantile(r, throng_fix_interval, 0.5));
    uint32_t breaks = 0, line = 0;
    for (uint32_t i = 0; i < r->fix_count; i++) {
        const throng_fix *fix = &r->fixes[i];
        bool is_new = !i || fix[-1].id != fix->id;
        bool breaks_off =
            !is_new && (fix->time - fix[-1].time > bridge + 1e-6 || leaps(fix - 1, fix));
        if (breaks_off && !breaks++) line = fix->line;
        r->people += is_new;
        if (is_new || breaks_off) {
            if (!throng_reserve(NULL, r->spells, r->spell_count + 1))
                return throng_fail_memory(err);
            r->spells[r->spell_count++] = (throng_stint){i, 0, r->people - 1};
        }
        r->spells[r->spell_count - 1].count++;
    }
    if (breaks)
        throng_recording_note(r, line,
                              "this comes after a leap, or a gap of over %g s (the crowd's key "
                              "bridge), so the person vanishes and comes back (%u in all)",
                              bridge, breaks);
    return THRONG_OK;
}

// ---- Jitter ----

// How far a fix is off the line between its neighbours. Over longer times, that is how people walk.
static double jitter_after(const throng_fix *fix, uint32_t later) {
    if (later < 2 || fix[2].time - fix->time > USUAL_WINDOW) return NAN;
    throng_fix expected = between(fix, fix + 2, fix[1].time);
    return throng_fix_distance(&expected, fix + 1);
}

// The way from a fix to a straight line through those round it, the nearer weighing more. Unlike a
// mean, that does not pull the ends of a track inwards.
static throng_point offset_to_trend(const throng_fix *fixes, uint32_t count, uint32_t at,
                                    double window) {
    const throng_fix *own = &fixes[at];
    uint32_t first = at;
    while (first && own->time - fixes[first - 1].time < window) first--;
    double s = 0, st = 0, stt = 0;
    throng_point sum = {0, 0}, moment = {0, 0};
    for (uint32_t i = first; i < count && fixes[i].time - own->time < window; i++) {
        double t = fixes[i].time - own->time, weight = 1 - fabs(t) / window;
        double x = weight * (fixes[i].x - own->x), y = weight * (fixes[i].y - own->y);
        s += weight;
        st += weight * t;
        stt += weight * t * t;
        sum = (throng_point){sum.x + x, sum.y + y};
        moment = (throng_point){moment.x + x * t, moment.y + y * t};
    }
    double spread = s * stt - st * st;
    if (!(spread > 1e-12)) return (throng_point){0, 0};
    return (throng_point){(stt * sum.x - st * moment.x) / spread,
                          (stt * sum.y - st * moment.y) / spread};
}

// No fix moves by more than `most`.
static throng_status smooth(throng_recording *r, double window, double most, throng_error *err) {
    throng_point *offsets = throng_allocate(NULL, r->fix_count, sizeof *offsets);
    if (!offsets) return throng_fail_memory(err);
    for (const throng_stint *s = r->spells; s < r->spells + r->spell_count; s++)
        for (uint32_t i = 0; i < s->count; i++)
            offsets[s->first + i] = offset_to_trend(r->fixes + s->first, s->count, i, window);
    for (uint32_t i = 0; i < r->fix_count; i++) {
        double length = sqrt(offsets[i].x * offsets[i].x + offsets[i].y * offsets[i].y);
        double part = length > most ? most / length : 1;
        r->fixes[i].x += part * offsets[i].x;
        r->fixes[i].y += part * offsets[i].y;
    }
    throng_release(NULL, offsets);
    return THRONG_OK;
}

// Left to the file, no fix moves further than the jitter can explain, so corners stay sharp.
static throng_status steady(throng_recording *r, double window, throng_error *err) {
    if (r->is_exact && !(window > 0)) return THRONG_OK;
    double jitter = throng_recording_quantile(r, jitter_after, 0.5);
    if (jitter > NOISY) r->has_headings = false; // They would be as noisy.
    if (!isnan(window)) return window > 0 ? smooth(r, window, INFINITY, err) : THRONG_OK;
    if (!(jitter > CLEAN)) return THRONG_OK;
    if (jitter > NOISY)
        throng_recording_note(r, 0,
                              "positions jitter by about %.0f cm, so they are smoothed; to play "
                              "them as they are, give the crowd smooth: 0",
                              100 * jitter);
    return smooth(r, USUAL_WINDOW, 2.5 * jitter, err);
}

// ---- Headings ----

// A head sways as far as somebody in a queue shuffles, so the slower they go, the longer they are
// watched. NAN if they get nowhere.
static float course_at(const throng_recording *r, throng_stint spell, double time) {
    for (int doubling = 0; doubling < 4; doubling++) {
        double span = 0.5 * (1 << doubling);
        throng_fix from = throng_recording_at(r, spell, time - span);
        throng_fix to = throng_recording_at(r, spell, time + span);
        if (throng_fix_distance(&from, &to) >= HEADWAY)
            return throng_angle_of((float)(to.x - from.x), (float)(to.y - from.y));
    }
    return NAN;
}

// Those who stand face as they last went, or else as they will first go.
static void find_headings(throng_recording *r, throng_stint spell) {
    throng_fix *fixes = r->fixes + spell.first, *last = fixes + spell.count - 1;
    float heading = NAN;
    for (throng_fix *fix = fixes; fix <= last; fix++) {
        fix->heading = course_at(r, spell, fix->time);
        if (isnan(heading)) heading = fix->heading;
    }
    if (isnan(heading))
        heading = throng_angle_of((float)(last->x - fixes->x), (float)(last->y - fixes->y));
    for (throng_fix *fix = fixes; fix <= last; fix++) {
        double most = fix > fixes ? TURNING * (fix->time - fix[-1].time) : 0;
        double turn = isnan(fix->heading) ? 0 : remainder((double)fix->heading - heading, TURN);
        fix->heading = heading = (float)remainder(heading + fmin(fmax(turn, -most), most), TURN);
    }
}

static void measure(throng_recording *r) {
    throng_box *box = &r->bounds;
    *box = (throng_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    r->start = r->end = r->fixes->time;
    for (const throng_fix *fix = r->fixes; fix < r->fixes + r->fix_count; fix++) {
        *box = (throng_box){fmin(box->x0, fix->x), fmin(box->y0, fix->y), fmax(box->x1, fix->x),
                            fmax(box->y1, fix->y)};
        r->start = fmin(r->start, fix->time);
        r->end = fmax(r->end, fix->time);
    }
}

throng_status throng_recording_tidy(throng_recording *r, const throng_recording_def *def,
                                    throng_error *err) {
    drop_strays(r);
    if (throng_recording_quantile(r, leap_from, 0.6) > 0)
        return throng_recording_refuse(
            r, err, 0,
            "with units of %g m and %g frames a second, people go faster than %g m/s; expected "
            "another --unit or --frame-rate, or in a scene the crowd's unit, frame_rate or columns",
            r->unit, r->frame_rate, THRONG_MAX_SPEED);
    RETURN_IF_FAILED(find_spells(r, def->bridge, err));
    RETURN_IF_FAILED(steady(r, def->smooth, err));
    for (uint32_t i = 0; i < r->spell_count && !r->has_headings; i++)
        find_headings(r, r->spells[i]);
    measure(r);
    return THRONG_OK;
}
