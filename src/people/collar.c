// Collars and hoods: a profile swept round the base of the neck.
#include "people/tailor.h"

enum { PROFILE_POINTS = 5 };

typedef struct profile_point {
    double out, up;
} profile_point;

// The profile runs from the inside, over the fold and down to the shoulders.
typedef struct collar_form {
    double gap; // Degrees either side of the front that it leaves open.
    profile_point front[PROFILE_POINTS], side[PROFILE_POINTS], back[PROFILE_POINTS];
    uint32_t last_level;
} collar_form;

// clang-format off
static const collar_form forms[] = {
    [THRONG_COLLAR_SHIRT] = {15, {{0, -16}, {4, -6}, {9, -7}, {24, -26}, {44, -56}},
                                 {{0, -4}, {1, 21}, {6, 23}, {16, 7}, {29, -14}},
                                 {{0, -4}, {0, 22}, {5, 24}, {12, 8}, {18, -14}}, 2},
    [THRONG_COLLAR_INNER] = {14, {{0, -16}, {3, -4}, {8, -5}, {22, -24}, {42, -52}},
                                 {{0, -4}, {0, 26}, {4, 28}, {7, 12}, {12, -8}},
                                 {{0, -4}, {0, 30}, {3, 32}, {5, 14}, {6, -8}}, 0},
    [THRONG_COLLAR_JACKET] = {44, {{18, -40}, {27, -31}, {32, -31}, {44, -38}, {62, -50}},
                                  {{3, -4}, {9, 16}, {15, 19}, {29, 6}, {48, -19}},
                                  {{2, -4}, {7, 19}, {13, 22}, {22, 5}, {30, -20}}, 2},
    [THRONG_COLLAR_COAT] = {44, {{20, -40}, {31, -28}, {38, -28}, {54, -35}, {76, -48}},
                                {{3, -4}, {10, 25}, {19, 29}, {38, 10}, {60, -22}},
                                {{2, -4}, {8, 30}, {17, 34}, {29, 10}, {40, -30}}, 2},
    [THRONG_COLLAR_STANDING] = {12, {{4, -22}, {14, 12}, {22, 15}, {29, -4}, {30, -36}},
                                    {{2, -4}, {9, 34}, {18, 37}, {27, 16}, {36, -16}},
                                    {{0, -4}, {7, 36}, {16, 39}, {25, 16}, {28, -22}}, 2},
    [THRONG_COLLAR_BAND] = {3, {{0, -10}, {2, 9}, {5, 10}, {6, -2}, {8, -17}},
                               {{0, -4}, {0, 19}, {3, 20}, {4, 8}, {7, -7}},
                               {{0, -4}, {0, 20}, {3, 21}, {4, 8}, {5, -8}}, 1},
    [THRONG_COLLAR_HOOD] = {4, {{0, -26}, {10, -10}, {20, -12}, {30, -28}, {30, -48}},
                               {{2, -6}, {14, 26}, {36, 30}, {58, 10}, {62, -22}},
                               {{0, -6}, {24, 24}, {72, 12}, {98, -66}, {62, -185}}, 3},
};
// clang-format on

static profile_point profile_at(const collar_form *form, uint32_t row, double degrees) {
    double from_front = 180 - fabs(180 - degrees);
    bool ahead = from_front < 90;
    profile_point a = form->side[row], b = ahead ? form->front[row] : form->back[row];
    double t = ahead ? square(ramp(90, form->gap, from_front)) : smooth_ramp(90, 180, from_front);
    return (profile_point){mix(a.out, b.out, t), mix(a.up, b.up, t)};
}

// The height of the top under `point`, which is `angle` round the neck.
static double shoulder_under(const throng_cut *cut, const throng_anatomy *body, vec3 point,
                             double angle) {
    double reach = hypot(point.x, point.y), low = AT_MID_SHOULDER, high = AT_NECK_BASE;
    vec3 on_top = point;
    for (int i = 0; i < 6; i++) {
        double middle = (low + high) / 2;
        on_top = throng_top_point(cut, body, middle, angle);
        *(hypot(on_top.x, on_top.y) > reach ? &low : &high) = middle;
    }
    return on_top.z;
}

static draft_loop sweep_row(throng_modeller *model, const throng_cut *cut, uint32_t row) {
    throng_collar collar = cut->collar;
    const collar_form *form = &forms[collar];
    static const uint32_t columns_by_level[] = {26, 14, 8, 4};
    uint32_t columns = columns_by_level[model->level];
    draft_loop line = {0};
    for (uint32_t k = 0; k <= columns; k++) {
        // The outer edge opens wider than the fold, which gives a collar its points.
        double gap = form->gap + (form->gap > 12 && row > 2 ? 5.0 * (row - 2) : 0);
        double degrees = mix(gap, 360 - gap, (double)k / columns);
        profile_point p = profile_at(form, row, degrees);
        draft_vertex *vertex = throng_draft_vertex(&model->draft, &line);
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &model->bodies[s];
            cross_section neck = throng_torso_section(body, AT_NECK_BASE);
            double out = p.out + 2 + (model->level > LAST_SUBDIVIDED_LEVEL ? 4 : 0);
            neck = (cross_section){neck.side + out, neck.front + out, neck.back + out};
            vertex->at[s] = throng_torso_point(body, neck, AT_NECK_BASE, degrees * DEGREE);
            vertex->at[s].z += p.up;
            // The outer edge comes down to the cloth, whatever the slope of the shoulders.
            if (row == PROFILE_POINTS - 1 && collar != THRONG_COLLAR_INNER)
                vertex->at[s].z =
                    fmin(vertex->at[s].z,
                         shoulder_under(cut, body, vertex->at[s], degrees * DEGREE) - 3);
        }
        throng_share_base(vertex);
        throng_weigh_torso(vertex, false);
        vertex->marks[1] = collar == THRONG_COLLAR_INNER ? THRONG_PIECE_INNER : THRONG_PIECE_SELF;
        vertex->hidden = row == 0 ? 0.7 : 0;
    }
    return line;
}

// A dark edge that runs in under the free edges, which sets a collar off from cloth of its colour.
static void add_edge(throng_draft *draft, const draft_loop *edge) {
    draft_loop rows[2] = {0};
    for (int row = 0; row < 2; row++)
        for (uint32_t k = 0; k < edge->count; k++) {
            draft_vertex *vertex = throng_draft_vertex(draft, &rows[row]);
            *vertex = draft->vertices[edge->vertices[k]];
            vertex->hidden = row == 0 ? 0.5 : 1;
            vec3 place = vertex->at[THRONG_SHAPE_BASE];
            vec3 step = {-0.02 * place.x, -0.02 * place.y - copysign(1.5, place.y), -4};
            for (int s = 0; s < THRONG_SHAPE_COUNT && row == 1; s++)
                vertex->at[s] = vec3_add(vertex->at[s], step);
        }
    throng_draft_strip(draft, &rows[1], &rows[0]);
}

void throng_model_collar(throng_modeller *model, const throng_cut *cut) {
    throng_collar collar = cut->collar;
    const collar_form *form = &forms[collar];
    if (collar == THRONG_COLLAR_NONE || model->level > form->last_level) return;
    draft_loop rows[PROFILE_POINTS] = {sweep_row(model, cut, 0)};
    uint32_t step = model->level > LAST_SUBDIVIDED_LEVEL ? 2 : 1;
    for (uint32_t row = step; row < PROFILE_POINTS; row += step) {
        rows[row] = sweep_row(model, cut, row);
        throng_draft_strip(&model->draft, &rows[row], &rows[row - step]);
    }
    // A collar that opens wide runs on into lapels.
    if (model->level > 0 || form->gap > 40) return;
    draft_loop edge = {0};
    uint32_t last = rows[0].count - 1;
    for (uint32_t row = 2; row < PROFILE_POINTS - 1; row++)
        edge.vertices[edge.count++] = rows[row].vertices[0];
    for (uint32_t k = 0; k <= last; k++)
        edge.vertices[edge.count++] = rows[PROFILE_POINTS - 1].vertices[k];
    for (uint32_t row = PROFILE_POINTS - 2; row >= 2; row--)
        edge.vertices[edge.count++] = rows[row].vertices[last];
    add_edge(&model->draft, &edge);
}
