#include "render/framing.h"

#include <math.h>
#include <string.h>

#include "render/guild.h"
#include "render/scenery.h"

#define RADIANS (3.14159265358979323846 / 180)
#define HEAD_HEIGHT 2.0
#define ELBOW_ROOM 1.6  // Metres shown round every person.
#define LOOK_AHEAD 1.6  // Seconds of their walk that are shown too, which makes up for our lag.
#define SLACK 0.09      // Of the picture's width: how far a side may be left behind.
#define STIFFNESS 1.3   // Of the spring that pulls each side, in radians a second.
#define LONGEST_GLIDE 2 // Seconds between pictures, beyond which the camera cuts.
#define SMALL_PLACE 22  // Metres of picture. A place that fits is always shown whole.
#define FILL 0.97       // Of the picture's width and height: the rest is margin.
#define OVERHUNG 0.15   // Of a storey. With more under others, the camera sees through them,
#define STACKED 0.6     // and with more than this it also looks in from the side.
#define NARROW 2.6      // Metres: the mean breadth of corridors,
#define LONG 8          // and how many times that they must be in length.

static const struct {
    double pitch, lowest_eye;
} stances[] = {[THRONG_PLAN] = {42, 3},    [THRONG_CORRIDORS] = {62, 3}, [THRONG_STACK] = {18, 3},
               [THRONG_SQUARE] = {21, 14}, [THRONG_STREETS] = {76, 45},  [THRONG_MAP] = {90, 3},
               [THRONG_DISTRICT] = {0, 14}};

// The frustum's sides for one field of view.
typedef struct lens {
    double slope[2];      // Tangents of the half angles, across and up.
    double normals[4][3]; // Outward, and not of unit length.
} lens;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Taken for one strip, with the same area and half the walls on each side.
static bool is_narrow(const throng_place *place) {
    if (throng_place_ground(place, 1)) return false;
    const throng_area *ground = throng_place_ground(place, 0);
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(ground, &count);
    double length = 0;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++)
            length += hypot(ring->points[i].x - ring->points[last].x,
                            ring->points[i].y - ring->points[last].y) /
                      2;
    double breadth = throng_area_size(ground) / length;
    return breadth < NARROW && length > LONG * breadth;
}

void throng_framing_init(throng_framing *framing, const throng_place *place,
                         const throng_scenery *scenery, double aspect) {
    *framing =
        (throng_framing){.place = place,
                         .bounds = throng_place_bounds_of(place),
                         .covered = throng_place_covered_share(place),
                         .is_narrow = !scenery && is_narrow(place),
                         .scenery = scenery && scenery->landscape == THRONG_TOWN ? scenery : NULL,
                         .aspect = aspect};
}

// A picture that is only scaled, and so has its sides rounded, keeps its view exactly.
void throng_framing_reshape(throng_framing *framing, double aspect) {
    if (fabs(aspect / framing->aspect - 1) < 0.02) return;
    framing->aspect = aspect;
    framing->started = false;
}

bool throng_framing_sees_through(const throng_framing *framing) {
    return framing->covered > OVERHUNG;
}

static bool in_square(const throng_framing *framing, const throng_figure *figure) {
    throng_box box = framing->scenery->square;
    return figure->x >= box.x0 && figure->x <= box.x1 && figure->y >= box.y0 && figure->y <= box.y1;
}

static bool hides_more_than(const throng_framing *framing, throng_outlook outlook, double share,
                            const throng_figure *figures, uint32_t count, uint32_t whole) {
    enum { SAMPLES = 100 };
    uint32_t tally[2] = {0, 0}; // Those who were looked for, and those who were hidden.
    for (uint32_t i = 0; i < count; i++) {
        if (figures[i].serial % (whole / SAMPLES + 1)) continue;
        tally[0]++;
        tally[1] += throng_skyline_hides(framing->scenery->mapped, outlook,
                                         (throng_point){figures[i].x, figures[i].y});
    }
    throng_guild_sum(framing->guild, tally, 2);
    return tally[1] > share * tally[0];
}

// The lowest view that shows nearly everybody. It is kept until the buildings hide many.
static void look_on_district(throng_framing *framing, const throng_figure *figures, uint32_t count,
                             uint32_t whole) {
    static const double pitches[] = {22, 30, 40, 52, 64, 78};
    // With the afternoon sun behind the camera first, and a little askew, so that walls have depth.
    static const double bearings[] = {82, 8, 172, 262};
    enum { BEARINGS = 4, OUTLOOKS = BEARINGS * sizeof pitches / sizeof *pitches };
    if (framing->started && framing->subject == THRONG_DISTRICT &&
        !hides_more_than(framing, framing->outlook, 0.3, figures, count, whole))
        return;
    throng_box box = framing->bounds.plan;
    int sideways = (box.y1 - box.y0 > 1.25 * (box.x1 - box.x0)) == (framing->aspect >= 1);
    throng_outlook outlook = {0, 0};
    for (int i = 0; i <= OUTLOOKS - BEARINGS; i++) {
        outlook = (throng_outlook){bearings[(i % BEARINGS) ^ sideways], pitches[i / BEARINGS]};
        if (!hides_more_than(framing, outlook, 0.1, figures, count, whole)) break;
    }
    if (outlook.pitch != framing->outlook.pitch || outlook.bearing != framing->outlook.bearing)
        framing->started = false;
    framing->outlook = outlook;
}

// This and the choice to show everything each have two thresholds, so that a crowd which hovers
// about one does not rock the camera.
static throng_subject choose_subject(const throng_framing *framing, const throng_figure *figures,
                                     uint32_t count, uint32_t whole) {
    if (framing->is_narrow) return THRONG_CORRIDORS;
    if (!framing->scenery) return framing->covered > STACKED ? THRONG_STACK : THRONG_PLAN;
    if (framing->scenery->mapped) return THRONG_DISTRICT;
    if (whole == 0 && framing->started) return framing->subject;
    uint32_t inside = 0;
    for (uint32_t i = 0; i < count; i++) inside += in_square(framing, &figures[i]);
    throng_guild_sum(framing->guild, &inside, 1);
    double share = framing->started && framing->subject == THRONG_SQUARE ? 0.2 : 0.4;
    return inside >= share * whole ? THRONG_SQUARE : THRONG_STREETS;
}

// A plan is seen from a corner, with its longer side across the picture and the sun behind us. A
// square is seen through its open side, and streets from above the roofs.
static void face_subject(throng_framing *framing) {
    throng_box box = framing->bounds.plan;
    bool sideways = (box.y1 - box.y0 > 1.25 * (box.x1 - box.x0)) == (framing->aspect >= 1);
    bool north_up = framing->scenery || framing->subject == THRONG_MAP;
    throng_outlook usual = {north_up ? 90 : sideways ? -13 : 103, stances[framing->subject].pitch};
    throng_outlook outlook = framing->subject == THRONG_DISTRICT ? framing->outlook : usual;
    double bearing = outlook.bearing * RADIANS;
    double pitch = outlook.pitch * RADIANS, x = cos(bearing), y = sin(bearing);
    const double right[] = {y, -x, 0}, up[] = {x * sin(pitch), y * sin(pitch), cos(pitch)};
    const double forward[] = {x * cos(pitch), y * cos(pitch), -sin(pitch)};
    memcpy(framing->right, right, sizeof right);
    memcpy(framing->up, up, sizeof up);
    memcpy(framing->forward, forward, sizeof forward);
}

static lens lens_for(const throng_framing *framing, double fov) {
    double up = FILL * tan(fov * RADIANS / 2);
    lens result = {.slope = {up * framing->aspect, up}};
    for (int side = 0; side < 4; side++) {
        const double *axis = side < 2 ? framing->right : framing->up;
        for (int i = 0; i < 3; i++)
            result.normals[side][i] =
                (side % 2 ? axis[i] : -axis[i]) - result.slope[side / 2] * framing->forward[i];
    }
    return result;
}

// ---- What must be seen ----

static const throng_sides nothing = {{-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

static void take_in(throng_sides *sides, const lens *optics, double x, double y, double z) {
    for (int side = 0; side < 4; side++) {
        double at = dot(optics->normals[side], (double[]){x, y, z});
        if (at > sides->at[side]) sides->at[side] = at;
    }
}

// Grows the sides from holding points on the ground to holding a cylinder on each.
static throng_sides padded(throng_sides sides, const lens *optics, double radius) {
    for (int side = 0; side < 4; side++) {
        const double *normal = optics->normals[side];
        sides.at[side] += radius * hypot(normal[0], normal[1]) + fmax(HEAD_HEIGHT * normal[2], 0);
    }
    return sides;
}

static throng_sides fit_place(const throng_framing *framing, const lens *optics) {
    throng_sides sides = nothing;
    if (framing->subject == THRONG_SQUARE) {
        throng_box box = framing->scenery->square;
        for (int i = 0; i < 4; i++)
            take_in(&sides, optics, i % 2 ? box.x1 : box.x0, i < 2 ? box.y0 : box.y1, 0);
        return padded(sides, optics, ELBOW_ROOM / 2);
    }
    for (uint32_t storey = 0; throng_place_ground(framing->place, storey); storey++) {
        uint32_t count = 0;
        const throng_ring *rings =
            throng_area_rings(throng_place_ground(framing->place, storey), &count);
        double z = throng_place_height(framing->place, storey);
        for (uint32_t i = 0; i < count && rings[i].kind == THRONG_OUTLINE; i++)
            for (uint32_t j = 0; j < rings[i].count; j++)
                take_in(&sides, optics, rings[i].points[j].x, rings[i].points[j].y, z);
    }
    return padded(sides, optics, ELBOW_ROOM / 2);
}

// Looking ahead stops at the edge of the place, but somebody who is outside it is still shown.
static throng_sides fit_crowd(const throng_framing *framing, const lens *optics, throng_sides place,
                              const throng_figure *figures, uint32_t count) {
    throng_sides here = nothing, soon = nothing;
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *figure = &figures[i];
        if (framing->subject == THRONG_SQUARE && !in_square(framing, figure)) continue;
        double reach = LOOK_AHEAD * fminf(figure->speed, THRONG_MAX_SPEED);
        take_in(&here, optics, figure->x, figure->y, figure->z);
        take_in(&soon, optics, figure->x + reach * cosf(figure->heading),
                figure->y + reach * sinf(figure->heading), figure->z);
    }
    throng_guild_most(framing->guild, here.at, 4);
    throng_guild_most(framing->guild, soon.at, 4);
    throng_sides least = padded(here, optics, ELBOW_ROOM / 2);
    here = padded(here, optics, ELBOW_ROOM);
    soon = padded(soon, optics, ELBOW_ROOM);
    for (int side = 0; side < 4; side++)
        here.at[side] =
            fmax(least.at[side], fmin(place.at[side], fmax(here.at[side], soon.at[side])));
    return here;
}

// ---- Moving ----

static double middle_height(const throng_framing *framing) {
    return (framing->bounds.lowest + framing->bounds.highest) / 2;
}

// The nearest eye that has all four sides in view. Returns the picture's width at the middle
// height.
static double place_eye(const throng_framing *framing, const lens *optics, throng_sides sides,
                        double eye[3]) {
    const double *at = sides.at, *forward = framing->forward;
    double depth =
        -fmax((at[0] + at[1]) / optics->slope[0], (at[2] + at[3]) / optics->slope[1]) / 2;
    // Any height to spare is shared above and below, except that a square's goes to its skyline.
    bool has_skyline = framing->subject == THRONG_SQUARE ||
                       (framing->subject == THRONG_DISTRICT && framing->outlook.pitch < 45);
    double rise = has_skyline ? -at[2] - optics->slope[1] * depth : (at[3] - at[2]) / 2;
    for (int i = 0; i < 3; i++)
        eye[i] =
            framing->right[i] * (at[1] - at[0]) / 2 + framing->up[i] * rise + forward[i] * depth;
    // Staying above the top floor keeps the camera out of the building.
    double lowest_eye = framing->bounds.highest + stances[framing->subject].lowest_eye;
    double back = fmax(lowest_eye - eye[2], 0) / -forward[2];
    for (int i = 0; i < 3; i++) eye[i] -= back * forward[i];
    return 2 * optics->slope[0] * (eye[2] - middle_height(framing)) / -forward[2];
}

static double width_of(const throng_framing *framing, const lens *optics, throng_sides sides) {
    double eye[3];
    return place_eye(framing, optics, sides, eye);
}

static throng_sides choose_view(throng_framing *framing, const lens *optics,
                                const throng_figure *figures, uint32_t count, uint32_t whole) {
    if (whole == 0 && framing->started) return framing->goal;
    throng_sides place = fit_place(framing, optics);
    framing->shows_everything |= whole == 0;
    if (whole == 0) return place;
    throng_sides crowd = fit_crowd(framing, optics, place, figures, count);
    double width = width_of(framing, optics, place);
    double ratio = framing->started && framing->shows_everything ? 2 : 1.4;
    framing->shows_everything =
        width < SMALL_PLACE || width < ratio * width_of(framing, optics, crowd);
    for (int side = 0; side < 4 && framing->shows_everything; side++)
        crowd.at[side] = fmax(crowd.at[side], place.at[side]);
    return crowd;
}

// Each side's goal is pushed out by the crowd at once, but drawn in only when there is slack. A
// critically damped spring follows it, and comes to a dead stop so that the backdrop can be reused.
static void glide(throng_framing *framing, throng_sides wanted, double width, double seconds) {
    double decay = exp(-STIFFNESS * seconds), unseen = 1e-4 * width;
    for (int side = 0; side < 4; side++) {
        double *goal = &framing->goal.at[side], *speed = &framing->speed.at[side];
        *goal = fmin(fmax(*goal, wanted.at[side]), wanted.at[side] + SLACK * width);
        double gap = framing->now.at[side] - *goal, drift = (*speed + STIFFNESS * gap) * seconds;
        if (seconds == 0 || (fabs(gap) < 4 * unseen && fabs(*speed) < 4 * unseen)) continue;
        framing->now.at[side] = *goal + (gap + drift) * decay;
        *speed = (*speed - STIFFNESS * drift) * decay;
    }
}

void throng_framing_aim(throng_framing *framing, const throng_figure *figures, uint32_t count,
                        double time, throng_camera_def *camera) {
    double seconds = time - framing->time;
    if (!(seconds >= 0 && seconds <= LONGEST_GLIDE) || camera->fov != framing->fov)
        framing->started = false;
    uint32_t whole = count;
    throng_guild_sum(framing->guild, &whole, 1);
    throng_subject subject = camera->kind == THRONG_CAMERA_OVERHEAD
                                 ? THRONG_MAP
                                 : choose_subject(framing, figures, count, whole);
    if (subject == THRONG_DISTRICT) look_on_district(framing, figures, count, whole);
    if (subject != framing->subject) framing->started = false;
    framing->subject = subject;
    face_subject(framing);
    lens optics = lens_for(framing, camera->fov);
    throng_sides wanted = choose_view(framing, &optics, figures, count, whole);
    if (framing->started) {
        glide(framing, wanted, width_of(framing, &optics, wanted), seconds);
    } else {
        framing->goal = framing->now = wanted;
        framing->speed = (throng_sides){{0}};
    }
    framing->started = true;
    framing->time = time;
    framing->fov = camera->fov;

    place_eye(framing, &optics, framing->now, camera->from);
    double distance = (middle_height(framing) - camera->from[2]) / framing->forward[2];
    for (int i = 0; i < 3; i++) camera->to[i] = camera->from[i] + distance * framing->forward[i];
}
