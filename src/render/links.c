// Stairs, ramps, escalators, lifts, turnstiles and ladders.
#include "place/flight.h"
#include "place/treads.h"
#include "render/models.h"
#include "render/openings.h"

#define MOST_PIECES 400 // Posts or rungs in one link.
#define WAIST 0.35F     // From the line of a flight's steps down to its underside.
#define LANDING 0.1F    // How far a floor may stop short of a flight.
#define CAR_HEIGHT 2.4F
#define FILM 0.012F // The thickness of what is laid on a floor.

#define STONE_COLOUR 0xc9c2b6
#define STEEL_COLOUR 0xaeb4ba
#define DARK_COLOUR 0x3c3f44
#define RUBBER_COLOUR 0x202124
#define GLASS_COLOUR 0x9cc4cc
#define WARNING_COLOUR 0xf0c020
#define GO_COLOUR 0x2fb457
#define LIFT_COLOUR 0x2d6a9f

// A link in its own axes, which start at its lower end: x leads to the other, and y is to the left.
typedef struct span {
    throng_pen pen;
    const throng_link_def *link;
    float length, rise, half;
    bool upwards; // Whether the lower end is `from`.
} span;

static throng_pen painted(const span *s, uint32_t colour) {
    return throng_pen_with(s->pen, colour, THRONG_PAINT);
}

static int pieces(float length, float each) {
    return (int)glm_clamp(roundf(length / each), 1, MOST_PIECES);
}

// A point `share` of the way along, and `up` from the line that feet follow.
static vec3s along(const span *s, float share, float y, float up) {
    return throng_xyz(share * s->length, y, share * s->rise + up);
}

// The rectangle that the line from (x0, z0) to (x1, z1) sweeps across the link.
static void add_across(throng_pen pen, float half, float x0, float z0, float x1, float z1) {
    throng_add_quad(pen, throng_xyz(x0, -half, z0), throng_xyz(x1, -half, z1),
                    throng_xyz(x1, half, z1), throng_xyz(x0, half, z0));
}

static void add_bar(throng_pen pen, vec3s from, vec3s to, float radius) {
    throng_add_rod(pen, from, to, radius, radius);
}

// ---- Flights ----

static void add_steps(const span *s, uint32_t colour, uint32_t nosing_colour) {
    throng_treads treads = throng_treads_of(s->link->kind, s->length, s->rise);
    float going = treads.going, nosing = fminf(0.05F, going / 4);
    throng_pen pen = painted(s, colour), edge = painted(s, nosing_colour);
    add_across(pen, s->half, 0, 0, throng_tread_start(treads, 1), 0);
    for (int i = 1; i <= treads.risers; i++) {
        float x = throng_tread_start(treads, i);
        float low = treads.riser * (float)(i - 1), z = treads.riser * (float)i;
        add_across(throng_pen_dimmed(pen, 0.6F), s->half, x, low, x, z);
        add_across(edge, s->half, x, z, x + nosing, z);
        add_across(pen, s->half, x + nosing, z, fminf(x + going, s->length), z);
    }
}

// The sides, which stand `kerb` above the steps, and the underside. A flight that starts on or near
// the ground is solid; a higher one may have another beneath it.
static void add_body(const span *s, uint32_t colour, float kerb) {
    throng_pen pen = painted(s, colour);
    bool solid = throng_is_grounded(pen.origin.z);
    float foot = solid ? -pen.origin.z : -WAIST, head = solid ? foot : s->rise - WAIST;
    float outer = s->half + THRONG_FLIGHT_SIDE;
    for (int side = -1; side <= 1; side += 2) {
        vec3s faces[2][4];
        for (int i = 0; i < 2; i++) {
            float y = (float)side * (i ? outer : s->half);
            faces[i][0] = throng_xyz(0, y, foot);
            faces[i][1] = throng_xyz(s->length, y, head);
            faces[i][2] = along(s, 1, y, kerb);
            faces[i][3] = along(s, 0, y, kerb);
            throng_add_graded_quad(pen, faces[i], 0.72F, 1);
        }
        for (int i = 1; i < 4; i++)
            throng_add_quad(pen, faces[0][i], faces[1][i], faces[1][(i + 1) % 4],
                            faces[0][(i + 1) % 4]);
    }
    add_across(pen, s->half, 0, foot, 0, 0);
    add_across(pen, s->half, s->length, head, s->length, s->rise);
    if (!solid) add_across(throng_pen_dimmed(pen, 0.8F), outer, 0, foot, s->length, head);
}

// Floor for the cracks at each end, and for the rest of the well of a very short flight.
static void add_landings(const span *s) {
    throng_pen pen = painted(s, STONE_COLOUR);
    float outer = s->half + THRONG_FLIGHT_SIDE, well = (float)THRONG_STUB + THRONG_FLIGHT_SIDE;
    add_across(pen, outer, -LANDING, FILM / 2, 0, FILM / 2);
    add_across(pen, outer, s->length, s->rise + FILM / 2, s->length + LANDING, s->rise + FILM / 2);
    if (s->length < well) add_across(pen, outer, s->length, 0, well, 0);
}

static void add_railings(const span *s) {
    throng_pen pen = painted(s, DARK_COLOUR);
    int bays = pieces(s->length, 1.2F);
    for (int side = -1; side <= 1; side += 2) {
        float y = (float)side * (s->half + THRONG_FLIGHT_SIDE / 2);
        add_bar(pen, along(s, 0, y, THRONG_RAIL_HEIGHT), along(s, 1, y, THRONG_RAIL_HEIGHT), 0.03F);
        add_bar(pen, along(s, 0, y, 0.58F), along(s, 1, y, 0.58F), 0.014F);
        for (int i = 0; i <= bays; i++) {
            float share = (float)i / (float)bays;
            add_bar(pen, along(s, share, y, 0), along(s, share, y, THRONG_RAIL_HEIGHT), 0.022F);
        }
    }
}

// A glass panel under a handrail, which turns back on itself past each end.
static void add_balustrade(const span *s, float y) {
    const float radius = 0.36F, middle = THRONG_RAIL_HEIGHT - radius;
    throng_pen glass = painted(s, GLASS_COLOUR), rubber = painted(s, RUBBER_COLOUR);
    throng_add_quad(glass, along(s, 0, y, 0), along(s, 1, y, 0), along(s, 1, y, THRONG_RAIL_HEIGHT),
                    along(s, 0, y, THRONG_RAIL_HEIGHT));
    add_bar(rubber, along(s, 0, y, THRONG_RAIL_HEIGHT), along(s, 1, y, THRONG_RAIL_HEIGHT), 0.045F);
    for (int end = 0; end < 2; end++) {
        vec3s centre = along(s, (float)end, y, middle),
              last = along(s, (float)end, y, THRONG_RAIL_HEIGHT);
        for (int i = 1; i <= 6; i++) {
            float angle = GLM_PIf * (float)i / 6, out = (end ? radius : -radius) * sinf(angle);
            vec3s next = throng_xyz(centre.x + out, y, centre.z + radius * cosf(angle));
            throng_add_triangle(glass, centre, last, next);
            add_bar(rubber, last, next, 0.045F);
            last = next;
        }
    }
}

// On the floor at `at`, pointing the way from `from` to `to`.
static void add_arrow(const span *s, vec3s at) {
    float size = fminf(0.2F, s->half / 2), ahead = s->upwards ? size : -size;
    throng_add_triangle(throng_pen_moved(painted(s, GO_COLOUR), at.x, 0, at.z + 2 * FILM),
                        throng_xyz(-ahead, -1.2F * size, 0), throng_xyz(ahead, 0, 0),
                        throng_xyz(-ahead, 1.2F * size, 0));
}

static void add_escalator(const span *s) {
    add_steps(s, 0x62666c, WARNING_COLOUR);
    add_body(s, STEEL_COLOUR, 0.24F);
    add_balustrade(s, s->half + THRONG_FLIGHT_SIDE / 2);
    add_balustrade(s, -s->half - THRONG_FLIGHT_SIDE / 2);
    throng_pen plate = painted(s, DARK_COLOUR);
    add_across(plate, s->half, -0.6F, FILM, 0, FILM);
    add_across(plate, s->half, s->length, s->rise + FILM, s->length + 0.6F, s->rise + FILM);
    add_arrow(s, throng_xyz(-0.3F, 0, 0));
    add_arrow(s, throng_xyz(s->length + 0.3F, 0, s->rise));
}

static void add_flight(const span *s) {
    add_landings(s);
    if (s->link->kind == THRONG_ESCALATOR) {
        add_escalator(s);
        return;
    }
    if (s->link->kind == THRONG_STAIR) add_steps(s, STONE_COLOUR, 0x77726b);
    else add_across(painted(s, 0x8f9a9c), s->half, 0, 0, s->length, s->rise);
    add_body(s, THRONG_WALL_COLOUR, 0.2F);
    add_railings(s);
}

// ---- Services ----

static vec3s shaft_corner(const span *s, float half, int corner, float share, float up) {
    vec3s at = along(s, share, corner % 4 < 2 ? -half : half, up);
    at.x += (corner + 1) % 4 < 2 ? -half : half;
    return at;
}

// An open frame, in which the riders can be seen. It holds as many as the car does.
static void add_lift(const span *s) {
    float half = throng_lift_half_width(s->link);
    throng_pen frame = painted(s, LIFT_COLOUR);
    int bands = pieces(s->rise, 3.5F);
    for (int i = 0; i < 4; i++) {
        vec3s head = shaft_corner(s, half, i, 1, 0), top = shaft_corner(s, half, i, 1, CAR_HEIGHT);
        add_bar(frame, shaft_corner(s, half, i, 0, 0), head, 0.055F);
        add_bar(frame, head, top, 0.055F);
        add_bar(frame, top, shaft_corner(s, half, i + 1, 1, CAR_HEIGHT), 0.055F);
        add_bar(frame, top, along(s, 1, 0, CAR_HEIGHT + 0.2F), 0.035F);
        for (int band = 0; band < bands; band++) {
            float share = (float)band / (float)bands;
            add_bar(frame, shaft_corner(s, half, i, share, CAR_HEIGHT),
                    shaft_corner(s, half, i + 1, share, CAR_HEIGHT), 0.04F);
        }
    }
    for (int end = 0; end < 2; end++) {
        vec3s at = along(s, (float)end, 0, FILM);
        add_across(frame, half, at.x - half, at.z, at.x + half, at.z);
        add_across(painted(s, DARK_COLOUR), half - 0.1F, at.x - half + 0.1F, at.z + FILM,
                   at.x + half - 0.1F, at.z + FILM);
    }
}

// Two cabinets, with flaps that stand ajar.
static void add_turnstile(const span *s) {
    vec3s middle = along(s, 0.5F, 0, 0);
    float reach = glm_clamp(s->length / 2, 0.3F, 0.65F), outer = s->half + THRONG_TURNSTILE_SIDE;
    for (int side = 0; side < 2; side++) {
        throng_pen pen =
            throng_pen_turned(throng_pen_moved(s->pen, middle.x, 0, middle.z), 180 * (float)side);
        throng_pen dark = throng_pen_with(pen, DARK_COLOUR, THRONG_PAINT);
        throng_add_box(throng_pen_with(pen, STEEL_COLOUR, THRONG_PAINT), -reach, reach, s->half,
                       outer - FILM, -middle.z, 0.95F);
        throng_add_box(dark, -reach - 0.02F, reach + 0.02F, s->half - 0.01F, outer, 0.95F, 1.0F);
        throng_add_box(throng_pen_with(pen, GO_COLOUR, THRONG_PAINT), -reach + 0.05F,
                       -reach + 0.25F, s->half + 0.02F, outer - 0.03F, 1.0F, 1.02F);
        throng_add_box(throng_pen_with(pen, WARNING_COLOUR, THRONG_PAINT), -0.02F, 0.02F,
                       0.55F * s->half, s->half, 0.5F, 0.9F);
    }
}

// It stands a little ahead of its climbers, and its rails go on past the top.
static void add_ladder(const span *s) {
    throng_pen pen = throng_pen_moved(painted(s, WARNING_COLOUR), 0.22F, 0, 0);
    float half = fminf(s->half, 0.3F);
    for (int side = -1; side <= 1; side += 2) {
        float y = (float)side * half;
        add_bar(pen, along(s, 0, y, 0), along(s, 1, y, 0), 0.035F);
        add_bar(pen, along(s, 1, y, 0), along(s, 1, y, THRONG_RAIL_HEIGHT), 0.035F);
    }
    int rungs = pieces(hypotf(s->length, s->rise), 0.28F);
    for (int i = 1; i <= rungs; i++) {
        float share = (float)i / (float)rungs;
        add_bar(pen, along(s, share, -half, 0), along(s, share, half, 0), 0.022F);
    }
    add_across(painted(s, DARK_COLOUR), half, s->length - 0.4F, s->rise + FILM, s->length + 0.25F,
               s->rise + FILM);
}

void throng_model_link(throng_geometry *mesh, const throng_place *place,
                       const throng_link_def *link) {
    double from = throng_place_height(place, link->from_storey);
    double to = throng_place_height(place, link->to_storey);
    throng_strip strip = throng_strip_of(link, to < from);
    throng_pen pen = throng_pen_moved(throng_pen_for(mesh), (float)(strip.at.x - mesh->origin.x),
                                      (float)(strip.at.y - mesh->origin.y),
                                      (float)(fmin(from, to) - mesh->base));
    span s = {throng_pen_turned(pen, glm_deg((float)atan2(strip.way.y, strip.way.x))),
              link,
              (float)strip.far,
              (float)fabs(to - from),
              (float)strip.half,
              from <= to};
    if (link->kind == THRONG_LIFT) add_lift(&s);
    else if (link->kind == THRONG_TURNSTILE) add_turnstile(&s);
    else if (link->kind == THRONG_LADDER) add_ladder(&s);
    else add_flight(&s);
}
