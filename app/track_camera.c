// The camera of throng track, and what to say when the ground points give a poor one or none.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "track_files.h"
#include "track_points.h"

#define FURTHEST 1e9          // Metres, as for a recorded crowd.
#define POOR_FIT 3.0          // Pixels.
#define UNSEEN_HEAD 2.5       // Pixels: half of the least that can be looked for.
#define LOWEST 0.05           // Metres, for a camera.
enum { MOST_SUSPECTS = 100 }; // Among more points, fitting without each would take too long.

typedef struct survey {
    const track_ground *ground;
    given_points given;
} survey;

typedef struct variant {
    uint32_t left_out; // Counts from 1.
    bool swapped;      // The columns are taken as x,y,u,v.
} variant;

static throng_ground_point point_of(const survey *s, uint32_t index, bool swapped) {
    throng_ground_point p = s->given.items[index].at;
    if (swapped) p = (throng_ground_point){p.x, p.y, p.u, p.v};
    return (throng_ground_point){(p.u + 0.5) * s->ground->stretch, p.v + 0.5, p.x, p.y};
}

static throng_status fit(const survey *s, variant v, throng_ground_camera *out, throng_error *err) {
    const track_ground *g = s->ground;
    const double width = g->width, height = g->height;
    throng_ground_point points[THRONG_MAX_GROUND_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->given.count; i++) {
        if (i + 1 == v.left_out) continue;
        const given_point *given = &s->given.items[i];
        const throng_ground_point p = point_of(s, i, v.swapped);
        if (!(fabs(p.u - width / 2) <= width && fabs(p.v - height / 2) <= height &&
              fabs(p.x) <= FURTHEST && fabs(p.y) <= FURTHEST))
            return throng_fail_at(err, THRONG_BAD_INPUT, given->file, given->line,
                                  "a ground point is %.10g,%.10g,%.10g,%.10g; expected --ground to "
                                  "give u,v in or near the %g x %g picture, then x,y within %g m "
                                  "of 0",
                                  given->at.u, given->at.v, p.x, p.y, width / g->stretch, height,
                                  FURTHEST);
        if (count < THRONG_MAX_GROUND_POINTS) points[count] = p; // More are refused unread.
        count++;
    }
    return throng_ground_fit(points, count, g->width, g->height, g->fov, s->given.name, out, err);
}

static double height_of(const throng_ground_camera *camera) {
    double eye[3];
    throng_ground_eye(camera, eye);
    return eye[2];
}

// In pixels, at the nearest of the ground points and the corners of the picture.
static double largest_head(const survey *s, bool swapped, const throng_ground_camera *c) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < s->given.count + 4; i++) {
        const throng_ground_point p =
            i < 4 ? (throng_ground_point){i & 1 ? c->width : 0, i & 2 ? c->height : 0, 0, 0}
                  : point_of(s, i - 4, swapped);
        throng_point at;
        if (throng_ground_locate(c, p.u, p.v, 0, &at))
            nearest = fmin(nearest, throng_ground_depth(c, at, 0));
    }
    return TRACK_HEAD_SIZE * c->focal / nearest;
}

// ---- Causes ----

static bool blame_order(const survey *s, throng_error *why) {
    throng_ground_camera c;
    if (fit(s, (variant){.swapped = true}, &c, NULL) != THRONG_OK || c.misfit > POOR_FIT ||
        largest_head(s, true, &c) < UNSEEN_HEAD || height_of(&c) < 1)
        return false;
    throng_report(why, THRONG_BAD_INPUT, NULL, 0,
                  "the ground points fit a camera %.2f m up only if their columns are x,y,u,v; "
                  "expected the pixel first, or a header that names them in that order",
                  height_of(&c));
    return true;
}

// The one point without which the others agree, or NULL.
static const given_point *blame_point(const survey *s, throng_error *why) {
    if (s->given.count < 5 || s->given.count > MOST_SUSPECTS) return NULL;
    throng_ground_camera best = {.misfit = INFINITY}, c;
    double second = INFINITY;
    uint32_t index = 0;
    for (uint32_t i = 0; i < s->given.count; i++) {
        if (fit(s, (variant){.left_out = i + 1}, &c, NULL) != THRONG_OK) continue;
        second = fmin(second, fmax(c.misfit, best.misfit));
        if (c.misfit < best.misfit) best = c, index = i;
    }
    if (best.misfit > POOR_FIT || second < 2 * best.misfit + 0.5) return NULL;
    const given_point *given = &s->given.items[index];
    const throng_ground_point p = point_of(s, index, false);
    const double unit = given->unit ? given->unit : 1;
    char place[96] = "above the horizon";
    throng_point at;
    if (throng_ground_locate(&best, p.u, p.v, 0, &at))
        (void)snprintf(place, sizeof place, "at %.1f,%.1f", at.x / unit, at.y / unit);
    throng_report(why, THRONG_BAD_INPUT, NULL, 0,
                  "the ground point %.10g,%.10g,%.10g,%.10g disagrees with the other %u, which fit "
                  "to %.1f pixels and put its pixel %s; expected it to be corrected or left out",
                  given->at.u, given->at.v, p.x / unit, p.y / unit, s->given.count - 1, best.misfit,
                  place);
    return given;
}

static bool blame_scale(const survey *s, const throng_ground_camera *c, throng_error *why) {
    const double height = height_of(c), head = largest_head(s, false, c);
    if (height < LOWEST) {
        throng_report(why, THRONG_BAD_INPUT, NULL, 0,
                      "the ground points put the camera %.2g m up; expected x,y in metres, so "
                      "project degrees of longitude and latitude first, as to UTM",
                      height);
        return true;
    }
    if (head >= UNSEEN_HEAD) return false;
    const char *unit = height > 2100 ? "mm" : "cm";
    char cure[128] = "x,y in the unit that is stated, and u,v in this video's pixels";
    if (!s->given.items[0].unit)
        (void)snprintf(
            cure, sizeof cure,
            "x,y in metres, or a header that gives their unit, as u,v,x [%s],y [%s] does", unit,
            unit);
    throng_report(why, THRONG_BAD_INPUT, NULL, 0,
                  "the ground points put the camera %.0f m up, from where no head is over %.2g "
                  "pixels; expected %s",
                  height, head, cure);
    return true;
}

static throng_status judge(const survey *s, throng_ground_camera *out, throng_error *err) {
    const throng_status status = fit(s, (variant){0}, out, err);
    throng_error why;
    const bool absurd = status == THRONG_OK && blame_scale(s, out, &why);
    const bool poor = status != THRONG_OK || out->misfit > POOR_FIT;
    const char *name = s->given.name;
    if ((absurd || poor) && blame_order(s, &why))
        return throng_fail_at(err, THRONG_BAD_INPUT, name, 0, "%s", why.message);
    // A camera by itself may well be too far off to see a head.
    if (absurd && s->ground->places_people)
        return throng_fail_at(err, THRONG_BAD_INPUT, name, 0, "%s", why.message);
    if (absurd) warn(name, "%s", why.message);
    const given_point *odd = poor ? blame_point(s, &why) : NULL;
    if (status != THRONG_OK)
        return odd ? throng_fail_at(err, status, odd->file, odd->line, "%s", why.message) : status;
    if (odd) {
        throng_error warning;
        throng_report(&warning, THRONG_OK, odd->file, odd->line, "warning: %s", why.message);
        print_message(warning.message);
    } else if (poor)
        warn(name, "the best camera misses the ground points by %.1f pixels; check them",
             out->misfit);
    if (out->fov_guessed && !absurd)
        warn(name, "%s", "the ground points hardly tell the field of view; --fov settles it");
    return THRONG_OK;
}

throng_status track_fit_camera(const track_ground *ground, throng_ground_camera *out,
                               throng_error *err) {
    survey s = {.ground = ground};
    throng_status status = track_read_points(ground->given, &s.given, err);
    if (status == THRONG_OK) status = judge(&s, out, err);
    throng_release(NULL, s.given.items);
    return status;
}
