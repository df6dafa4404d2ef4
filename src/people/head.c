// The head: rows of points from the neck to the crown, crowded on the face, and two ears.
#include "people/curve.h"
#include "people/face.h"
#include "people/model.h"

enum { JAW_ELEVATION = -36, AT_FIRST_ROW = 1522 };

typedef struct head_grid {
    uint32_t columns, rows;
    double crowding; // From 0, for even columns, towards 1, for all of them on the nose.
} head_grid;

static const head_grid grids[] = {
    {64, 56, 0.70}, {28, 22, 0.58}, {12, 8, 0.35}, {8, 4, 0}, {5, 3, 0}};

// Rows start from the neck and reach JAW_ELEVATION a fifth of the way up.
static double row_elevation(double up, double neck_elevation) {
    const knot rows[] = {
        {0, neck_elevation}, {0.2, JAW_ELEVATION}, {0.58, -4}, {0.84, 30}, {1, 90}};
    return FOLLOW(rows, up);
}

static void place_on_neck(const throng_modeller *model, draft_vertex *vertex, double azimuth) {
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        const throng_anatomy *body = &model->bodies[s];
        vertex->at[s] = throng_torso_point(body, throng_torso_section(body, AT_FIRST_ROW),
                                           AT_FIRST_ROW, azimuth * DEGREE);
    }
    throng_weigh_torso(vertex, false);
}

static void place_head_vertex(const throng_modeller *model, draft_vertex *vertex, double around,
                              double up) {
    double crowding = grids[model->level].crowding * smooth_ramp(-0.02, 0.1, up) *
                      (1 - 0.7 * smooth_ramp(0.84, 1, up));
    double azimuth = (around - crowding * sin(around)) / DEGREE;
    draft_vertex neck = {0}, under_neck = {0};
    place_on_neck(model, &neck, azimuth);
    vec3 joint = model->bodies[THRONG_SHAPE_BASE].joints[THRONG_HEAD];
    vec3 to_neck = vec3_unit(vec3_sub(vec3_sub(neck.at[THRONG_SHAPE_BASE], joint), HEAD_CENTRE));
    double neck_elevation = asin(to_neck.z) / DEGREE, elevation = row_elevation(up, neck_elevation);

    vec3 point = throng_skull_point(throng_head_direction(azimuth, elevation));
    double gain = throng_ring_gain(grids[model->level].columns);
    point = (vec3){point.x * gain, point.y * gain, point.z};
    throng_place_on_head(model->bodies, vertex,
                         model->level <= 2 ? throng_face_relief(point) : point);

    // The lowest rows make up the difference between this neck and the body's, in every shape.
    double on_neck =
        smooth_ramp(mix(0.3, 0.09, smooth_ramp(120, 30, 180 - fabs(180 - azimuth))), 0, up);
    if (on_neck > 0) {
        throng_place_on_head(model->bodies, &under_neck,
                             throng_skull_point(throng_head_direction(azimuth, neck_elevation)));
        throng_draft_accumulate(vertex, &neck, on_neck);
        throng_draft_accumulate(vertex, &under_neck, -on_neck);
    }
    vertex->marks[0] = elevation - throng_hairline(azimuth);
}

// An ear is rings within its outline: behind it, round the rim, and down into the hollow.
static void model_ear(throng_modeller *model, double side) {
    static const struct {
        double size, out, hidden;
    } rings[] = {{0.5, -12, 0.4},    {0.86, -3, 0.1}, {1, 1, 0},      {0.9, 3.5, 0},
                 {0.74, -0.5, 0.55}, {0.56, 2, 0.05}, {0.36, -3, 0.6}};
    static const uint32_t sides_by_level[] = {20, 8, 5};
    uint32_t sides = sides_by_level[model->level];
    throng_draft *draft = &model->draft;
    draft_loop last = {0};
    for (size_t r = 0; r < COUNT_OF(rings); r++) {
        if (model->level == 1 ? r % 2 == 1 : model->level == 2 && r != 0 && r != 2) continue;
        draft_loop ring = {0};
        for (uint32_t k = 0; k < sides; k++) {
            double angle = 2 * HALF_TURN * k / sides, size = rings[r].size;
            double up = 27 * size * sin(angle) - 5 * (1 - size);
            double back = size * (13.5 + 4 * sin(angle)) * cos(angle) + 0.2 * up - 6 * (1 - size);
            double out = 74 + rings[r].out + 0.34 * back + 0.13 * up;
            draft_vertex *vertex = throng_draft_vertex(draft, &ring);
            throng_place_on_head(model->bodies, vertex, (vec3){-6 - back, side * out, 30 + up});
            vertex->marks[0] = -90;
            vertex->marks[1] = 1;
            vertex->hidden = rings[r].hidden;
        }
        draft->flipped = (side < 0) != (r == 0);
        if (r == 0) throng_draft_cap(draft, &ring, (vec3){0});
        else throng_draft_bridge(draft, &last, &ring);
        last = ring;
    }
    throng_draft_cap(draft, &last, (vec3){0})->hidden = model->level < 2 ? 1 : 0.5;
    draft->flipped = false;
}

void throng_model_head(throng_modeller *model, const draft_loop *neck) {
    const head_grid *grid = &grids[model->level];
    // With few rows, each has to fall on a landmark: chin, nose, eyes, brow.
    static const double sparse_rows[][8] = {
        {0.09, 0.2, 0.42, 0.555, 0.71, 0.8, 0.88, 0.94}, {0.1, 0.5, 0.84, 0.93}, {0.12, 0.7, 0.9}};
    model->draft.zone = ZONE_HEAD;
    draft_loop last = *neck;
    for (uint32_t row = 0; row < grid->rows; row++) {
        double up =
            model->level >= 2 ? sparse_rows[model->level - 2][row] : (double)row / grid->rows;
        draft_loop ring = {0};
        for (uint32_t k = 0; k < grid->columns; k++)
            place_head_vertex(model, throng_draft_vertex(&model->draft, &ring),
                              2 * HALF_TURN * k / grid->columns, up);
        throng_draft_bridge(&model->draft, &last, &ring);
        last = ring;
    }
    draft_vertex *crown = throng_draft_cap(&model->draft, &last, (vec3){0});
    place_head_vertex(model, crown, 0, 1);
    if (model->level > 2) return;
    model_ear(model, 1);
    model_ear(model, -1);
}
