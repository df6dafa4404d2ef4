// Beards and moustaches. Each vertex stands off a point of the face, and so follows all its shapes.
#include "people/curve.h"
#include "people/face.h"
#include "people/tress.h"

typedef struct beard_form {
    double reach;          // The azimuth at which the beard ends; 0 if there is none.
    double cheek, chin;    // Its depth there.
    double hang;           // How far it falls below the chin.
    double shaved;         // Degrees of cheek that are shaved above it.
    double width, droop;   // Of a moustache: half its width, and how far down its ends are.
    double bush, flourish; // Its depth, and how far its ends are twirled up.
} beard_form;

// clang-format off
static const beard_form forms[THRONG_PART_COUNT - THRONG_PART_MOUSTACHE] = {
#define OF(part) [THRONG_PART_##part - THRONG_PART_MOUSTACHE]
    OF(MOUSTACHE) =   {.width = 29, .droop = 11, .bush = 4},
    OF(GOATEE) =      {.reach = 29, .cheek = 3, .chin = 6, .hang = 7, .width = 31, .droop = 18, .bush = 3.5},
    OF(FULL_BEARD) =  {.reach = 82, .cheek = 8, .chin = 11, .hang = 16, .width = 33, .droop = 17, .bush = 5.5},
    OF(SHORT_BEARD) = {.reach = 82, .cheek = 3, .chin = 4.5, .shaved = 3, .width = 32, .droop = 16, .bush = 3},
    OF(LONG_BEARD) =  {.reach = 82, .cheek = 11, .chin = 14, .hang = 58, .width = 35, .droop = 20, .bush = 7},
    OF(CHIN_BEARD) =  {.reach = 82, .cheek = 6, .chin = 10, .hang = 26, .shaved = 8},
    OF(WALRUS) =      {.width = 35, .droop = 21, .bush = 9},
    OF(HANDLEBAR) =   {.width = 44, .droop = 13, .bush = 5.5, .flourish = 15},
#undef OF
};
// clang-format on

static void add_whisker(throng_modeller *model, draft_loop *row, vec3 skin, hair_spot spot) {
    draft_vertex *vertex = throng_draft_vertex(&model->draft, row);
    throng_place_on_head(model->bodies, vertex, skin);
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        vec3 lift = s == THRONG_SHAPE_LONGER_HAIR ? vec3_add(spot.lift, spot.longer) : spot.lift;
        vertex->at[s] = vec3_step(vertex->at[s], lift, model->scalp.scale[s]);
    }
    vertex->marks[0] = spot.edge;
    vertex->marks[1] = spot.across;
    vertex->hidden = spot.hidden;
}

static vec3 skin_at(double azimuth, double elevation) {
    return throng_face_relief(throng_skull_point(throng_head_direction(azimuth, elevation)));
}

static void model_jaw(throng_modeller *model, const beard_form *form) {
    static const knot upper[] = {{0, -32},  {11, -32}, {19, -29}, {25, -21}, {42, -19},
                                 {58, -11}, {68, 0},   {73, 12},  {82, 12}};
    static const knot lower[] = {{0, -63}, {30, -61}, {55, -53}, {72, -42}, {82, -24}};
    bool fine = model->level == 0;
    uint32_t columns = fine ? 26 : 4, rows = fine ? 9 : 2;
    if (form->reach < 40) columns = (columns + 2) / 4 * 2;
    draft_loop last = {0};
    for (uint32_t r = 0; r <= rows; r++) {
        draft_loop row = {0};
        for (uint32_t k = 0; k <= columns; k++) {
            double side = 2.0 * k / columns - 1, azimuth = form->reach * side, off = fabs(azimuth);
            double top = FOLLOW(upper, off) -
                         form->shaved * smooth_ramp(5, 28, off) * smooth_ramp(76, 60, off);
            if (form->reach < 40) top = fmin(top, -26);
            double bottom = FOLLOW(lower, off) + (form->reach < 40 ? 4 + 8 * side * side : 0);
            double up = (double)r / rows, elevation = mix(bottom, top, up);
            double edge = fmin(fmin(1.2 * (top - elevation), 2 * (elevation - bottom)),
                               1.3 * (form->reach - off));
            double chin = bell(off, 34), kept = 1 - square(ramp(14, 0, edge));
            double depth =
                mix(form->cheek, form->chin, chin) * kept * smooth_ramp(12, -30, elevation);
            depth *= 1 + 0.14 * wobble(k, r);
            double hang = form->hang * bell(square(off / 48), 1) * bell(up - 0.36, 0.22) * kept *
                          (1 + 0.06 * wobble(k, 20));
            vec3 skin = skin_at(azimuth, elevation),
                 drop = {0.2 * hang, -0.002 * hang * skin.y, -hang};
            vec3 out = throng_head_direction(azimuth, mix(-65, -5, smooth_ramp(0.1, 0.7, up)));
            double least = fine ? 1.2 : 7;
            add_whisker(
                model, &row, skin,
                (hair_spot){.lift = vec3_step(drop, out, least + depth),
                            .longer = vec3_scale(vec3_step(drop, out, depth), 0.35),
                            .edge = fine
                                        ? mix(0.6, 0.35, up * smooth_ramp(20, 35, off)) * edge + 0.4
                                        : edge + 3,
                            .across = 1.25 * azimuth,
                            .hidden = 0.3 * ramp(0.35, 0, up)});
        }
        if (r > 0) throng_draft_strip(&model->draft, &last, &row);
        last = row;
    }
}

static void model_moustache(throng_modeller *model, const beard_form *form) {
    const uint32_t columns = 14, rows = 4;
    draft_loop last = {0};
    for (uint32_t r = 0; r <= rows; r++) {
        draft_loop row = {0};
        for (uint32_t k = 0; k <= columns; k++) {
            double side = 2.0 * k / columns - 1, off = fabs(side), up = (double)r / rows;
            double twirl = form->flourish * square(ramp(0.6, 1, off));
            double top = -3.5 - (form->droop + 6) * off * off * mix(1.5, 1, off);
            double bottom = -18.5 - 0.45 * form->bush - (form->droop - 4) * off * off;
            double y = form->width * side, z = mix(bottom, top, up) + twirl;

            vec3 skin = throng_face_relief(throng_skull_front(y, z));
            double depth = form->bush * sin(HALF_TURN * mix(0.25, 1, up)) * (1 - 0.6 * off * off);
            double middle = 1 - fabs(2 * up - 1);
            add_whisker(model, &row, skin,
                        (hair_spot){.lift = {1.2 + depth + 0.7 * twirl, 0, 0},
                                    .longer = {0.3 * depth, 0, -1.2 * (1 - up)},
                                    .edge = 0.8 + 8 * middle * ramp(1.05, 0.8, off),
                                    .across = y * mix(0.8, 1.25, up),
                                    .hidden = 0.2 * up});
        }
        if (r > 0) throng_draft_strip(&model->draft, &last, &row);
        last = row;
    }
}

void throng_model_beard(throng_modeller *model, throng_body_part part) {
    const beard_form *form = &forms[part - THRONG_PART_MOUSTACHE];
    // From afar, the stubble that is painted under a beard does as well.
    if (model->level > (form->hang > 20 ? 3U : 0U)) return;
    if (form->reach > 0) model_jaw(model, form);
    if (form->width > 0 && model->level == 0) model_moustache(model, form);
}
