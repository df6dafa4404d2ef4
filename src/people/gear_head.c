// Hats, glasses and earrings. They are modelled on the base head, in face.h's terms, and each shape
// only moves and stretches them: a brim must not follow the nose that it shades.
#include <assert.h>

#include "people/gear_bench.h"
#include "people/hat_line.h"

// The skull is slow to find and the same in every run, so the first keeps its answers.
static vec3 skull(gear_bench *b, double azimuth, double elevation) {
    assert(b->next_memo < MOST_MEMOS);
    vec3 *memo = &b->memos[b->next_memo++];
    if (b->shape == THRONG_SHAPE_BASE)
        *memo = throng_skull_point(throng_head_direction(azimuth, elevation));
    return *memo;
}

// Sets the frame that stretches as this shape's head does, and keeps `anchor` in its place on it.
static void mount_on_head(gear_bench *b, vec3 anchor) {
    enum { FRONT, BACK, SIDE, CROWN, ANCHOR };
    const vec3 points[] = {skull(b, 0, 42), skull(b, 180, 25), skull(b, 90, 35), skull(b, 0, 90),
                           anchor};
    vec3 at[COUNT_OF(points)];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (b->shape == THRONG_SHAPE_BASE)
            throng_place_on_head(b->model->bodies, &b->landmarks[i], points[i]);
        at[i] = b->landmarks[i].at[b->shape];
    }
    b->frame =
        (gear_frame){.x = {(at[FRONT].x - at[BACK].x) / (points[FRONT].x - points[BACK].x), 0, 0},
                     .y = {0, at[SIDE].y / points[SIDE].y, 0},
                     .z = {0, 0, (at[CROWN].z - at[SIDE].z) / (points[CROWN].z - points[SIDE].z)}};
    b->frame.origin = vec3_sub(at[ANCHOR], frame_point(&b->frame, anchor));
    b->bone = THRONG_HEAD;
}

// ---- Hats ----

// A ring of a hat. It starts from the skull, `climb` of the way from the hat's edge to the crown.
typedef struct hat_row {
    gear_stuff stuff; // Of what leads up to it.
    uint32_t last_level;
    double climb;
    double out, up;
    double brim;  // How much of the brim's width it takes,
    double crown; // and of the crown's height.
} hat_row;

enum { MOST_HAT_ROWS = 14 };

typedef struct hat_form {
    double front, side, back; // The elevations of its edge.
    double brim, more_brim;   // Its width, and what the wide shape adds.
    double crown, more_crown;
    double peak; // For a hat with a peak and no brim, how far that juts out.
    hat_row rows[MOST_HAT_ROWS];
} hat_form;

// Rows run from the inside of the band, out along the underside of the brim, and up to the top.
// clang-format off
static const hat_form hats[] = {
    [THRONG_HAT_CAP] = {36, 29, 12, .crown = 9, .more_crown = 6, .peak = 70, .rows = {
        {STUFF_PANELS, 0, 0, -14, 3, 0, 0}, {STUFF_PANELS, 4, 0, 0, 0, 0, 0},
        {STUFF_PANELS, 0, 0.14, 1, 0, 0, 0.3}, {STUFF_PANELS, 3, 0.32, 3, 0, 0, 0.9},
        {STUFF_PANELS, 0, 0.52, 2, 0, 0, 0.9}, {STUFF_PANELS, 0, 0.76, 0, 2, 0, 0.5}}},
    [THRONG_HAT_BEANIE] = {33, 17, -6, 5, 2, .crown = 17, .more_crown = 13, .rows = {
        {STUFF_KNIT, 0, 0, -14, 2, 0, 0}, {STUFF_KNIT, 4, 0, -3, 0, 0.6, 0},
        {STUFF_KNIT, 0, 0.04, 0, 0, 1, 0}, {STUFF_KNIT, 0, 0.25, 1, 0, 1.1, 0},
        {STUFF_KNIT, 0, 0.29, 1, 0, 0.9, 0}, {STUFF_KNIT, 0, 0.295, 0, 0, 0, 0},
        {STUFF_KNIT, 3, 0.48, 0, 0, 0, 0.35}, {STUFF_KNIT, 0, 0.66, 0, 0, 0, 0.75},
        {STUFF_KNIT, 0, 0.82, 0, 0, 0, 0.95}}},
    [THRONG_HAT_FEDORA] = {37, 33, 22, 44, 10, 102, 5, .rows = {
        {STUFF_FELT, 4, 0, -12, -1, 0, 0}, {STUFF_FELT, 0, 0, 0, -4, 0.55, 0},
        {STUFF_FELT, 0, 0, -1, -4, 1, 0}, {STUFF_FELT, 4, 0, 0, -1, 1, 0},
        {STUFF_FELT, 0, 0, 0, 0, 0.55, 0}, {STUFF_FELT, 4, 0, 1, 2, 0, 0},
        {STUFF_RIBBON, 0, 0, -1, 30, 0, 0}, {STUFF_FELT, 0, 0, -6, 0, 0, 0.58},
        {STUFF_FELT, 4, 0, -16, 0, 0, 0.86}, {STUFF_FELT, 0, 0, -28, 0, 0, 1.05},
        {STUFF_FELT, 3, 0, -42, 0, 0, 1.13}, {STUFF_FELT, 0, 0, -60, 0, 0, 1.04}}},
    [THRONG_HAT_SUN_HAT] = {37, 32, 18, 88, 20, 6, 5, .rows = {
        {STUFF_STRAW, 4, 0, -12, -1, 0, 0}, {STUFF_STRAW, 0, 0, 0, -10, 0.5, 0},
        {STUFF_STRAW, 0, 0, -1, -25, 1, 0}, {STUFF_STRAW, 4, 0, 0, -22, 1, 0},
        {STUFF_STRAW, 0, 0, 0, -7, 0.5, 0}, {STUFF_STRAW, 4, 0, 2, 2, 0, 0},
        {STUFF_RIBBON, 0, 0.2, 5, 4, 0, 0}, {STUFF_STRAW, 3, 0.38, 7, 3, 0, 1},
        {STUFF_STRAW, 0, 0.54, 7, 2, 0, 1}, {STUFF_STRAW, 0, 0.75, 3, 2, 0, 0.8}}},
    [THRONG_HAT_FLAT_CAP] = {36, 31, 15, 7, 4, 3, 3, .peak = 40, .rows = {
        {STUFF_TWEED, 0, 0, -14, 3, 0, 0}, {STUFF_TWEED, 4, 0, -1, 0, 0, 0},
        {STUFF_TWEED, 0, 0.12, 1, 0, 0.6, 0}, {STUFF_TWEED, 3, 0.24, 3, 0, 1, 0},
        {STUFF_TWEED, 0, 0.34, 4, 0, 1, 1}, {STUFF_TWEED, 0, 0.54, 2, 3, 0.5, 1},
        {STUFF_TWEED, 0, 0.78, 0, 4, 0, 0.5}}},
    [THRONG_HAT_BUCKET_HAT] = {39, 33, 19, 42, 8, 100, 5, .rows = {
        {STUFF_CANVAS, 4, 0, -12, 0, 0, 0}, {STUFF_CANVAS, 0, 0, -2, -28, 1, 0},
        {STUFF_CANVAS, 4, 0, 0, -25, 1, 0}, {STUFF_CANVAS, 0, 0, 0, -11, 0.5, 0},
        {STUFF_CANVAS, 4, 0, 1, 3, 0, 0}, {STUFF_CANVAS, 0, 0, 1, 22, 0, 0}, {STUFF_CANVAS, 0, 0, -2, 0, 0, 0.55},
        {STUFF_CANVAS, 4, 0, -12, 0, 0, 0.84}, {STUFF_CANVAS, 0, 0, -21, 0, 0, 0.93},
        {STUFF_CANVAS, 0, 0, -44, 0, 0, 1.03}}},
    [THRONG_HAT_PRAYER_CAP] = {44, 40, 26, 4, 4, 5, 5, .rows = {
        {STUFF_LACE, 0, 0, -14, 0, 0, 0}, {STUFF_LACE, 4, 0, -1, 0, 0, 0},
        {STUFF_LACE, 0, 0.18, 0, 0, 0.6, 0.3}, {STUFF_LACE, 3, 0.36, 1, 0, 1.6, 1},
        {STUFF_LACE, 0, 0.5, 1, 0, 1.4, 1}, {STUFF_LACE, 0, 0.75, 0, 3, 0.5, 0.5}}},
};
// clang-format on

typedef struct hat {
    int kind;
    const hat_form *form;
    uint32_t columns;
    double gap, brim, crown;
} hat;

static vec3 over_skull(gear_bench *b, const hat *h, double azimuth, double climb) {
    double ahead = cos(azimuth * DEGREE);
    const hat_form *form = h->form;
    double edge = form->side + ahead * (form->front - form->back) / 2 +
                  square(ahead) * ((form->front + form->back) / 2 - form->side);
    double elevation = mix(edge, 90, climb), gain = throng_ring_gain(h->columns);
    vec3 point =
        vec3_step(skull(b, azimuth, elevation), throng_head_direction(azimuth, elevation), h->gap);
    return (vec3){point.x * gain, point.y * gain, point.z};
}

// What makes each hat more than a turned form.
static vec3 block_hat(const hat *h, const hat_row *row, double azimuth, vec3 p) {
    double ahead = cos(azimuth * DEGREE), aside = sin(azimuth * DEGREE);
    double front = smooth_ramp(0.1, 0.95, ahead);
    switch (h->kind) {
    case THRONG_HAT_CAP: // The front panels stand up.
        p.x += 9 * front * row->crown * (1 - row->climb);
        break;
    case THRONG_HAT_BEANIE: p.x -= 0.6 * h->crown * row->crown; break;
    case THRONG_HAT_FEDORA: // The brim is snapped down in front, and the crown is pinched.
        p.z += square(row->brim) * (12 * square(aside) + 16 * square(fmin(ahead, 0)) - 11 * front);
        p.y *= 1 - 0.34 * bell(ahead - 0.8, 0.3) * smooth_ramp(0.3, 0.9, row->crown);
        p.x += 12 * ahead * smooth_ramp(0.8, 1.1, row->crown);
        p.z -= 12 * square(fmin(ahead, 0)) * smooth_ramp(0.8, 1.1, row->crown);
        break;
    case THRONG_HAT_SUN_HAT:
        p.z += square(row->brim) * (5 * sin(3 * azimuth * DEGREE + 1) + 12 * front);
        break;
    case THRONG_HAT_FLAT_CAP: { // The top is drawn forwards and down onto the peak.
        double drawn = smooth_ramp(-0.3, 1, ahead) * ramp(0, 0.2, row->climb);
        p.x += 44 * drawn * ramp(0.85, 0.2, row->climb);
        p.z -= drawn * (19 * bell(row->climb - 0.28, 0.2) + 8 * bell(row->climb - 0.12, 0.08));
        break;
    }
    default: break;
    }
    return p;
}

static vec3 hat_point(gear_bench *b, const hat *h, const hat_row *row, double azimuth) {
    vec3 p = over_skull(b, h, azimuth, row->climb);
    p = vec3_step(p, throng_head_direction(azimuth, 0), row->out + row->brim * h->brim);
    // A crown that is raised from the band is more level at its top.
    if (row->climb == 0) p.z = mix(p.z, 76, 0.75 * row->crown);
    p.z += row->up + row->crown * h->crown;
    return block_hat(h, row, azimuth, p);
}

enum { MOST_COLUMNS = 28 };

// The last ring of a hat that is being made.
typedef struct hat_edge {
    hat_row row;
    vec3 points[MOST_COLUMNS];
    draft_loop ring;
    double along;
    bool started;
} hat_edge;

static draft_loop put_hat_ring(gear_bench *b, const hat *h, const hat_edge *edge) {
    draft_loop ring = {0};
    for (uint32_t k = 0; k < h->columns; k++)
        throng_gear_put(b, &ring, edge->points[k], edge->along,
                        fabs(remainder(360.0 * k / h->columns, 360)));
    return ring;
}

static void extend_hat(gear_bench *b, const hat *h, hat_edge *edge, hat_row row) {
    b->stuff = row.stuff;
    // Where the stuff changes, the last ring is made again in the new.
    if (edge->started && edge->row.stuff != row.stuff) edge->ring = put_hat_ring(b, h, edge);
    vec3 side = edge->points[h->columns / 4];
    for (uint32_t k = 0; k < h->columns; k++)
        edge->points[k] = hat_point(b, h, &row, 360.0 * k / h->columns);
    if (edge->started) edge->along += vec3_length(vec3_sub(edge->points[h->columns / 4], side));
    draft_loop ring = put_hat_ring(b, h, edge);
    if (edge->started) throng_gear_join(b, &edge->ring, &ring, true);
    edge->ring = ring;
    edge->row = row;
    edge->started = true;
}

// The rows that a form leaves unused are zeroed.
static bool ends_hat(const hat_row *row) {
    return row->climb == 0 && row->out == 0 && row->up == 0 && row->last_level == 0 &&
           row->brim == 0;
}

static void turn_hat(gear_bench *b, const hat *h) {
    hat_edge edge = {.started = false};
    for (const hat_row *row = h->form->rows; !ends_hat(row); row++) {
        if (b->level > row->last_level) continue;
        hat_row last = edge.row;
        if (b->level == 0 && row->climb > last.climb + 0.15 && row->stuff != STUFF_RIBBON)
            extend_hat(b, h, &edge,
                       (hat_row){row->stuff, 0, (last.climb + row->climb) / 2,
                                 (last.out + row->out) / 2, (last.up + row->up) / 2,
                                 (last.brim + row->brim) / 2, (last.crown + row->crown) / 2});
        extend_hat(b, h, &edge, *row);
    }
    vec3 top = {0};
    for (uint32_t k = 0; k < h->columns; k++)
        top = vec3_step(top, edge.points[k], 1.0 / h->columns);
    top.z = fmax(top.z + (h->kind == THRONG_HAT_FEDORA ? -4 : 3), skull(b, 0, 90).z + h->gap + 3);
    throng_gear_close(b, &edge.ring, false, top, edge.along + 35, 90);
}

static void model_peak(gear_bench *b, const hat *h) {
    // Out along the top and back along the underside.
    static const struct {
        double reach, down;
        uint32_t last_level;
    } rows[] = {{0, -2, 3}, {0.55, -1.5, 0}, {0.98, 0, 0}, {1, 2, 3}, {0.96, 4, 0}, {0, 4, 0}};
    uint32_t columns = b->level == 0 ? 12 : 2;
    vec3 roots[13];
    for (uint32_t k = 0; k <= columns; k++)
        roots[k] = over_skull(b, h, mix(62, -62, (double)k / columns), 0);
    b->stuff = h->kind == THRONG_HAT_CAP ? STUFF_CANVAS : STUFF_TWEED;
    draft_loop last = {0};
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        if (b->level > rows[r].last_level) continue;
        draft_loop line = {0};
        for (uint32_t k = 0; k <= columns; k++) {
            double aside = 1 - 2.0 * k / columns, reach = rows[r].reach;
            double length = h->form->peak * (1 + 0.12 * b->wide + 0.35 * square(aside));
            vec3 p = roots[k];
            length *= reach * sqrt(1 - 0.97 * pow(aside, 4));
            p.x += length - 3;
            p.z += 3 - rows[r].down -
                   length * (0.12 + h->form->peak / 350 * square(aside) * (1 - 0.6 * b->tall));
            throng_gear_put(b, &line, p, 0, (1 - reach) * 30);
        }
        if (r > 0) throng_gear_join(b, &last, &line, false);
        last = line;
    }
}

void throng_model_hat(gear_bench *b) {
    hat h = {.kind = THRONG_HAT_CAP + (int)(b->part - THRONG_GEAR_CAP),
             .columns = BY_LEVEL(b->level, 28, 6, 4),
             // Flat faces cut the corners of the curve that they stand for.
             .gap = THRONG_HAT_GAP + BY_LEVEL(b->level, 2, 11, 14)};
    h.form = &hats[h.kind];
    h.brim = h.form->brim + h.form->more_brim * b->wide;
    h.crown = h.form->crown + h.form->more_crown * b->tall;
    mount_on_head(b, skull(b, 0, 42));
    turn_hat(b, &h);
    if (h.form->peak > 0 && b->level < 4) model_peak(b, &h);
}

// ---- Glasses ----

enum { EYE_OUT = 33, EYE_HEIGHT = 45 };

typedef struct lens_form {
    double width, height;
    double squareness; // The power of the outline's sines: 1 is an ellipse.
    double rim;
} lens_form;

// Seen from in front, `angle` is from the outer side towards the top.
static vec3 lens_point(const lens_form *lens, double front, double angle) {
    double across = copysign(pow(fabs(cos(angle)), lens->squareness), cos(angle));
    double up = copysign(pow(fabs(sin(angle)), lens->squareness), sin(angle));
    // An angular lens is cut away beside the nose.
    double cut = (1 - lens->squareness) * fmin(up, 0) * (across < 0 ? 0.42 : 0.2);
    double y = 8 + lens->width * (1 + across * (1 + cut));
    double z = EYE_HEIGHT + 13 + lens->height * (up - 1);
    return (vec3){front - 0.0028 * y * y + 0.1 * (z - EYE_HEIGHT), y, z};
}

static void model_half_of_glasses(gear_bench *b, const lens_form *lens, double front, vec3 ear) {
    const vec3 forwards = {1, 0, 0}, left = {0, 1, 0};
    const uint32_t points = b->level == 0 ? 20 : 4, sides = 4;
    double rim = lens->rim;
    gear_node outline[20];
    for (uint32_t k = 0; k < points; k++) {
        double angle = 2 * HALF_TURN * (k + 0.5) / points;
        outline[k] = (gear_node){lens_point(lens, front, angle), forwards,
                                 rim * (1 + 0.35 * sin(angle)), rim};
    }
    if (b->part == THRONG_GEAR_SUNGLASSES) {
        b->stuff = STUFF_LENS;
        draft_loop ring = {0};
        for (uint32_t k = 0; k < points; k++)
            throng_gear_put(b, &ring, outline[k].at, outline[k].at.z - EYE_HEIGHT, 0);
        vec3 middle = vec3_mix(outline[0].at, outline[points / 2].at, 0.5);
        middle.x += 3.5;
        throng_gear_close(b, &ring, false, middle, middle.z - EYE_HEIGHT, 0);
    }
    if (b->level > 0) return;
    b->stuff = b->part == THRONG_GEAR_ROUND_GLASSES ? STUFF_METAL : STUFF_ENAMEL;
    throng_gear_tube(b, outline, points, sides, true);
    vec3 inner = lens_point(lens, front, 155 * DEGREE),
         hinge = lens_point(lens, front, 25 * DEGREE);
    throng_gear_tube(b,
                     (gear_node[]){{{front + 2, 0, inner.z + 1.5}, forwards, rim, rim},
                                   {inner, forwards, rim, rim}},
                     2, sides, false);
    const gear_node temple[] = {{hinge, forwards, 1.3 * rim, rim},
                                {{hinge.x - 5, 69, hinge.z}, {1, 1, 0}, 1.5 * rim, 0.8 * rim},
                                {{45, ear.y - 1, hinge.z + 1}, left, 1.4 * rim, 0.7 * rim},
                                {{-4, ear.y + 2, ear.z}, left, rim, 0.7 * rim},
                                {{-26, ear.y - 4, ear.z - 16}, left, rim, 0.7 * rim}};
    throng_gear_tube(b, temple, COUNT_OF(temple), sides, false);
}

static void mirror(gear_frame *frame) {
    frame->origin.y *= -1;
    frame->y.y *= -1;
}

void throng_model_glasses(gear_bench *b) {
    static const lens_form lenses[] = {
        {26, 16, 0.5, 1.9}, {23.5, 21, 0.95, 1.0}, {27.5, 20, 0.62, 2.2}};
    if (b->level > (b->part == THRONG_GEAR_SUNGLASSES ? 3U : 0U)) return;
    lens_form lens = lenses[b->part - THRONG_GEAR_SQUARE_GLASSES];
    lens.height += 2.6 * b->tall;
    lens.width += 1.2 * b->wide;
    lens.rim *= 1 + 0.35 * b->wide;
    vec3 bridge = throng_face_relief(skull(b, 0, 18)), brow = throng_face_relief(skull(b, 14, 25));
    vec3 ear = skull(b, 90, 26);
    mount_on_head(b, bridge);
    for (int half = 0; half < 2; half++) {
        model_half_of_glasses(b, &lens, fmax(bridge.x, brow.x + 2) + 5, ear);
        mirror(&b->frame);
    }
}

void throng_model_earrings(gear_bench *b) {
    if (b->level > 0) return;
    const vec3 lobe = {-1, 73, 7};
    mount_on_head(b, lobe);
    b->stuff = STUFF_METAL;
    const uint32_t points = 12;
    double radius = 9.5 + 5 * b->tall, wire = 1.1 + 0.4 * b->wide;
    for (int half = 0; half < 2; half++) {
        gear_node hoop[12];
        for (uint32_t k = 0; k < points; k++) {
            double angle = 2 * HALF_TURN * k / points;
            vec3 out = {0.75 * sin(angle), 0.66 * sin(angle), cos(angle)};
            vec3 at = vec3_step(vec3_add(lobe, (vec3){0, 2, 1 - radius}), out, radius);
            hoop[k] = (gear_node){at, out, wire * (1.3 - 0.4 * cos(angle)), wire};
        }
        throng_gear_tube(b, hoop, points, 4, true);
        mirror(&b->frame);
    }
}
