// Collars and hoods: a profile swept round the base of the neck.
#include "people/model.h"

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
    [THRONG_COLLAR_SHIRT] = {27, {{0, -22}, {4, -14}, {8, -14}, {20, -30}, {36, -58}},
                                 {{0, -4}, {1, 19}, {6, 21}, {15, 6}, {27, -14}},
                                 {{0, -4}, {0, 20}, {5, 22}, {11, 6}, {16, -16}}, 2},
    [THRONG_COLLAR_JACKET] = {42, {{8, -34}, {14, -26}, {19, -26}, {32, -38}, {52, -58}},
                                  {{2, -4}, {5, 18}, {12, 21}, {26, 7}, {46, -15}},
                                  {{0, -4}, {3, 21}, {10, 24}, {19, 5}, {27, -22}}, 2},
    [THRONG_COLLAR_STANDING] = {20, {{4, -22}, {12, 6}, {20, 10}, {27, -6}, {26, -36}},
                                    {{2, -4}, {8, 28}, {18, 32}, {29, 14}, {36, -18}},
                                    {{0, -4}, {6, 30}, {16, 34}, {27, 14}, {28, -22}}, 2},
    [THRONG_COLLAR_HOOD] = {6, {{0, -26}, {8, -16}, {16, -18}, {22, -30}, {22, -44}},
                               {{2, -6}, {12, 18}, {32, 22}, {50, 4}, {54, -26}},
                               {{0, -6}, {22, 16}, {66, 6}, {88, -62}, {56, -165}}, 3},
};
// clang-format on

static profile_point profile_at(const collar_form *form, uint32_t row, double degrees) {
    double from_front = 180 - fabs(180 - degrees);
    bool ahead = from_front < 90;
    profile_point a = form->side[row], b = ahead ? form->front[row] : form->back[row];
    double t = ahead ? square(ramp(90, form->gap, from_front)) : smooth_ramp(90, 180, from_front);
    return (profile_point){mix(a.out, b.out, t), mix(a.up, b.up, t)};
}

static draft_loop sweep_row(throng_modeller *model, const collar_form *form, uint32_t row) {
    static const uint32_t columns_by_level[] = {32, 16, 8, 4};
    uint32_t columns = columns_by_level[model->level];
    draft_loop line = {0};
    for (uint32_t k = 0; k <= columns; k++) {
        // The outer edge opens wider than the fold, which gives a collar its points.
        double gap = form->gap + (row == PROFILE_POINTS - 1 ? 7 : 0);
        double degrees = mix(gap, 360 - gap, (double)k / columns);
        profile_point p = profile_at(form, row, degrees);
        draft_vertex *vertex = throng_draft_vertex(&model->draft, &line);
        for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &model->bodies[s];
            cross_section neck = throng_torso_section(body, AT_NECK_BASE);
            double out = p.out + 2 + (model->level > LAST_SUBDIVIDED_LEVEL ? 4 : 0);
            neck = (cross_section){neck.side + out, neck.front + out, neck.back + out};
            vertex->at[s] = throng_torso_point(body, neck, AT_NECK_BASE, degrees * DEGREE);
            vertex->at[s].z += p.up;
        }
        throng_weigh_torso(vertex, false);
        vertex->marks[1] = 1;
        vertex->hidden = row == 0 ? 0.7 : 0;
    }
    return line;
}

void throng_model_collar(throng_modeller *model, const throng_cut *cut) {
    const collar_form *form = &forms[cut->collar];
    if (cut->collar == THRONG_COLLAR_NONE || model->level > form->last_level) return;
    draft_loop last = sweep_row(model, form, 0);
    for (uint32_t row = 1; row < PROFILE_POINTS; row++) {
        if (model->level > LAST_SUBDIVIDED_LEVEL && row % 2 == 1) continue;
        draft_loop line = sweep_row(model, form, row);
        throng_draft_strip(&model->draft, &line, &last);
        last = line;
    }
}
