// Hair: a shell that stands off the scalp from the crown down to an edge, and for long styles
// hangs on below it. A bun or a tail is a tube behind.
#include "base/random.h"
#include "people/curve.h"
#include "people/face.h"
#include "people/model.h"

enum { HANGS_FROM = 22 };      // The elevation below which long hair leaves the skull.
enum { PARTING_AZIMUTH = 14 }; // To the right of the nose, where the shader draws it.
#define FALL_PER_DEGREE 1.6    // Below that, an "elevation" stands for a drop in millimetres.

typedef enum hair_tie { TIE_NONE, TIE_BUN, TIE_TAIL } hair_tie;

typedef struct hair_form {
    double top, front, sides; // Its depth there.
    double fringe;            // Degrees of forehead that it covers.
    double sweep;             // How much lower the fringe, and deeper the hair, is on the left.
    double fall;              // How far it hangs at the back; 0 if it stops at the hairline.
    double flare;             // How much it spreads as it falls.
    double waves, lumps;      // The heights of each.
    hair_tie tie;
} hair_form;

static const hair_form forms[THRONG_PART_COUNT] = {
    [THRONG_HAIR_CROP] = {.top = 11, .front = 10, .sides = 4, .fringe = 2, .lumps = 1.5},
    [THRONG_HAIR_PARTED] =
        {.top = 16, .front = 19, .sides = 9, .fringe = 1, .sweep = 5, .lumps = 1.5},
    [THRONG_HAIR_QUIFF] = {.top = 17, .front = 28, .sides = 4, .sweep = -2, .lumps = 2.5},
    [THRONG_HAIR_MOP] =
        {.top = 18, .front = 14, .sides = 13, .fringe = 14, .sweep = -5, .lumps = 3},
    [THRONG_HAIR_CURLS] = {.top = 24, .front = 20, .sides = 17, .fringe = 3, .lumps = 4},
    [THRONG_HAIR_AFRO] = {.top = 44, .front = 38, .sides = 40, .fringe = 1, .lumps = 3},
    [THRONG_HAIR_BOB] =
        {.top = 14, .front = 12, .sides = 17, .fringe = 18, .fall = 105, .flare = 0.02, .lumps = 1},
    [THRONG_HAIR_WAVES] = {.top = 15,
                           .front = 14,
                           .sides = 18,
                           .fringe = 0,
                           .sweep = 5,
                           .fall = 175,
                           .flare = 0.09,
                           .waves = 4,
                           .lumps = 2},
    [THRONG_HAIR_LONG] = {.top = 12,
                          .front = 12,
                          .sides = 17,
                          .fringe = 0,
                          .fall = 290,
                          .flare = 0.03,
                          .waves = 1.5,
                          .lumps = 1},
    [THRONG_HAIR_BUN] = {.top = 9, .front = 9, .sides = 7, .fringe = 0, .tie = TIE_BUN},
    [THRONG_HAIR_PONYTAIL] =
        {.top = 9, .front = 10, .sides = 7, .fringe = 1, .sweep = 3, .tie = TIE_TAIL},
};

static double from_front(double azimuth) { return 180 - fabs(180 - azimuth); }

// The elevation at which the hair ends.
static double edge_of(const hair_form *form, double azimuth) {
    double off = from_front(azimuth);
    double fringe = form->fringe + form->sweep * sin(2 * azimuth * DEGREE);
    double edge = throng_hairline(azimuth) - fringe * smooth_ramp(72, 45, off);
    if (form->fall == 0) return edge;
    // At the sides it stops at the shoulders.
    double fall = mix(fmin(form->fall, 165), form->fall, sqrt(ramp(102, 180, off)));
    double off_parting = fabs(remainder(azimuth + PARTING_AZIMUTH, 360));
    return mix(fmin(edge, mix(48, 20, ramp(0, azimuth < 180 ? 66 : 46, off_parting))),
               HANGS_FROM - fall / FALL_PER_DEGREE, smooth_ramp(54, 72, off));
}

// Smooth and irregular over the sphere of directions, from about -1 to 1.
static double lumpiness(vec3 direction) {
    double sum = 0;
    for (uint64_t i = 0; i < 9; i++) {
        vec3 axis = throng_head_direction(360 * throng_uniform(throng_mix(2 * i)),
                                          90 * throng_uniform(throng_mix(2 * i + 1)));
        sum += sin((8.0 + (double)i) * vec3_dot(axis, direction) + (double)i);
    }
    return sum / 4;
}

// `to_edge` is the degrees left to the edge, where short hair thins to nothing.
static vec3 hair_point(const throng_modeller *model, const hair_form *form, double azimuth,
                       double elevation, double to_edge) {
    bool fine = model->level <= LAST_SUBDIVIDED_LEVEL;
    double fallen = form->fall > 0 ? fmax(HANGS_FROM - elevation, 0) * FALL_PER_DEGREE : 0;
    vec3 direction = throng_head_direction(azimuth, fallen > 0 ? HANGS_FROM : elevation);
    double depth = mix(form->sides, form->top, smooth_ramp(25, 65, elevation));
    depth = mix(depth, form->front, smooth_ramp(0.25, 0.6, direction.x));
    if (form->fall == 0) depth *= mix(0.45, 1, smooth_ramp(-10, 35, elevation));
    depth += 0.8 * form->sweep * direction.y * direction.z;
    if (fine) depth += form->lumps * lumpiness(direction);
    double thinned = 1 - square(1 - ramp(1, 9 + 0.2 * depth, to_edge));
    if (form->fall > 0) thinned = fmax(thinned, smooth_ramp(35, 75, from_front(azimuth)));
    depth = mix(fine ? 1 + 2.5 * ramp(44, 34, elevation) * ramp(0.5, 0.7, direction.x) : 4,
                depth + (fine ? 0 : 3), thinned);

    vec3 point = vec3_step(throng_skull_point(direction), direction, depth);
    if (fallen == 0) return point;
    double wave = fine ? form->waves * sin(fallen / 17 + 1.5 * sin(5 * azimuth * DEGREE)) : 0;
    double spread = form->flare * fallen + 5 * bell(fallen - 45, 30) + wave * ramp(0, 60, fallen) -
                    10 * smooth_ramp(16, 0, to_edge) * ramp(40, 100, fallen);
    point = vec3_step(point, throng_head_direction(azimuth, 0), spread);
    // It is drawn in behind the neck, and then lies on the back.
    double behind = smooth_ramp(85, 122, from_front(azimuth));
    point.x = mix(point.x, fmin(point.x, -130), behind * smooth_ramp(110, 250, fallen));
    point.x -= 14 * (1 - behind) * smooth_ramp(30, 170, fallen);
    point.y *= 1 + 0.3 * behind * smooth_ramp(90, 220, fallen);
    point.z -= fallen;
    return point;
}

static void place_hair(const throng_modeller *model, draft_vertex *vertex, vec3 point,
                       double gain) {
    throng_place_on_head(model->bodies, vertex, (vec3){point.x * gain, point.y * gain, point.z});
    double on_shoulders = smooth_ramp(-20, -150, point.z);
    vertex->weights[THRONG_HEAD] = 1 - on_shoulders;
    vertex->weights[THRONG_CHEST] = on_shoulders;
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        const throng_anatomy *body = &model->bodies[s];
        vertex->at[s].x -= on_shoulders * (26 * body->heavy + 22 * body->old - 35 * body->child);
    }
}

static void model_shell(throng_modeller *model, const hair_form *form) {
    static const uint32_t columns_by_level[] = {64, 32, 16, 10, 5};
    static const uint32_t rows_by_level[] = {19, 9, 5, 3, 2};
    uint32_t columns = columns_by_level[model->level], rows = rows_by_level[model->level];
    if (form->fall > 0 && model->level < 4) rows += (rows + 1) / 3;
    double gain = throng_ring_gain(columns) * (model->level > 3 ? 1.04 : 1);
    draft_loop last = {0};
    for (uint32_t row = 0; row < rows; row++) {
        draft_loop ring = {0};
        for (uint32_t k = 0; k < columns; k++) {
            double azimuth = 360.0 * k / columns, edge = edge_of(form, azimuth);
            // Rows crowd at the edge of short hair, where its depth changes fastest.
            double up = (double)row / rows;
            double elevation =
                mix(edge, 90, edge > -40 ? mix(up, up * up, model->level < 3 ? 0.35 : -0.2) : up);
            draft_vertex *vertex = throng_draft_vertex(&model->draft, &ring);
            place_hair(model, vertex, hair_point(model, form, azimuth, elevation, elevation - edge),
                       gain);
            vertex->marks[0] = elevation - edge;
        }
        if (row > 0) throng_draft_bridge(&model->draft, &last, &ring);
        last = ring;
    }
    draft_vertex *crown = throng_draft_cap(&model->draft, &last, (vec3){0});
    place_hair(model, crown, hair_point(model, form, 0, 90, 90), 1);
}

typedef struct tie_ring {
    double x, z, radius;
} tie_ring;

enum { TIE_RINGS = 7 };

static void model_tie(throng_modeller *model, const tie_ring *path) {
    static const uint32_t sides_by_level[] = {16, 8, 6, 4, 3}, strides[] = {1, 1, 2, 3, 3};
    uint32_t sides = sides_by_level[model->level];
    draft_loop last = {0};
    for (uint32_t r = 0; r < TIE_RINGS; r += strides[model->level]) {
        const tie_ring *before = &path[r > 0 ? r - 1 : r],
                       *after = &path[r + 1 < TIE_RINGS ? r + 1 : r];
        vec3 heading = vec3_unit((vec3){after->x - before->x, 0, after->z - before->z});
        vec3 across = {0, 1, 0}, over = vec3_cross(heading, across);
        draft_loop ring = {0};
        for (uint32_t k = 0; k < sides; k++) {
            double angle = 2 * HALF_TURN * k / sides,
                   radius = path[r].radius * throng_ring_gain(sides);
            vec3 point = vec3_step((vec3){path[r].x, 0, path[r].z}, across, radius * cos(angle));
            draft_vertex *vertex = throng_draft_vertex(&model->draft, &ring);
            place_hair(model, vertex, vec3_step(point, over, radius * sin(angle)), 1);
            vertex->marks[0] = 90;
            vertex->marks[1] = 1 + fabs(angle - HALF_TURN);
            vertex->hidden = r < 2 ? 0.5 : 0;
        }
        if (r > 0) throng_draft_bridge(&model->draft, &last, &ring);
        last = ring;
    }
    throng_draft_cap(&model->draft, &last, (vec3){0});
}

void throng_model_hair(throng_modeller *model, throng_body_part style) {
    static const tie_ring bun[TIE_RINGS] = {{-78, 104, 26},  {-88, 109, 31},  {-97, 114, 39},
                                            {-109, 120, 41}, {-121, 126, 35}, {-129, 130, 23},
                                            {-133, 132, 9}};
    static const tie_ring tail[TIE_RINGS] = {{-88, 88, 24},  {-113, 88, 14},  {-130, 68, 21},
                                             {-135, 28, 27}, {-129, -20, 26}, {-124, -68, 18},
                                             {-128, -112, 4}};
    const hair_form *form = &forms[style];
    model_shell(model, form);
    if (form->tie != TIE_NONE) model_tie(model, form->tie == TIE_BUN ? bun : tail);
}
