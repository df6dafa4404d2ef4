// Cloth that is worn over the hair: a headscarf, a kerchief and a turban. The first mark is the
// distance from the hem, and the second a distance across the folds.
#include "people/curve.h"
#include "people/face.h"
#include "people/tress.h"

typedef struct bearing {
    double azimuth, elevation;
} bearing;

// The way between two directions on a map of the head from above, so that it can cross the crown.
static bearing bearing_between(bearing a, bearing b, double t) {
    vec3 from = vec3_scale(throng_head_direction(a.azimuth, 0), 90 - a.elevation);
    vec3 at = vec3_mix(from, vec3_scale(throng_head_direction(b.azimuth, 0), 90 - b.elevation), t);
    return (bearing){atan2(at.y, at.x) / DEGREE, 90 - vec3_length(at)};
}

// A headscarf is columns that run from the edge of the face, over the head and down to a hem.
// `round` is 0 for the one under the chin and 180 for the one over the forehead.
static void place_over_head(const throng_modeller *model, draft_vertex *vertex, double round,
                            double t) {
    static const knot face_azimuth[] = {{0, 0},    {25, 22},  {50, 44},  {80, 56},
                                        {115, 55}, {145, 40}, {165, 19}, {180, 0}};
    static const knot face_elevation[] = {{0, -53},  {25, -50}, {50, -39}, {80, -16},
                                          {115, 12}, {145, 31}, {165, 39}, {180, 41}};
    static const knot leaves[] = {{0, -59}, {40, -52}, {75, -30}, {110, -10}, {180, 2}};
    double off = fabs(round), smoothing = fmin(12, fmin(off, 180 - off));
    bearing from = {copysign(FOLLOW_ROUNDED(face_azimuth, off, smoothing), round),
                    FOLLOW_ROUNDED(face_elevation, off, 12)};
    bearing at = bearing_between(from, (bearing){round, FOLLOW_ROUNDED(leaves, off, 15)}, t);
    vec3 direction = throng_head_direction(at.azimuth, at.elevation),
         skin = throng_skull_point(direction);
    double ear = bell(fabs(at.azimuth) - 97, 24) * bell(at.elevation - 5, 30);
    double bun = bell(fabs(at.azimuth) - 180, 45) * bell(at.elevation - 28, 26);
    double fold =
        model->level == 0 ? 1.6 * sin(17 * t + 2 * sin(round * DEGREE)) * ramp(0.7, 0.2, t) : 0;
    double depth = BY_LEVEL(model->level, 1.5, 8, 11) + smooth_ramp(0, 0.06, t) * (6 + fold) +
                   15 * ear * smooth_ramp(0, 0.4, t) + 16 * bun;
    // Few faces span the crown, and cut its corners.
    depth += BY_LEVEL(model->level, 0, 18, 30) * smooth_ramp(0, 50, at.elevation) * (t > 0);
    throng_place_on_head(model->bodies, vertex, t == 0 ? throng_face_relief(skin) : skin);
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
        vertex->at[s] = vec3_step(vertex->at[s], direction, depth * model->scalp.scale[s]);
    vertex->marks[0] = 40 + 100 * t;
    vertex->marks[1] = 110 * t + 0.1 * off;
    vertex->hidden = t == 0 ? 0.45 : 0;
}

static void place_on_shoulders(const throng_modeller *model, draft_vertex *vertex, double round,
                               double at) {
    double behind = smooth_ramp(60, 160, fabs(round));
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        const throng_anatomy *body = &model->bodies[s];
        double hood = s == THRONG_SHAPE_HAIR_OVER_HOOD,
               ease = 25 + 2.0 * model->level +
                      hood * mix(24, 48, behind) * mix(0.7, 1, ramp(1330, 1450, at));
        cross_section section = throng_torso_section(body, at);
        section =
            (cross_section){section.side + 0.4 * ease, section.front + ease, section.back + ease};
        vertex->at[s] = throng_torso_point(body, section, at, round * DEGREE);
        vertex->at[s].z += (15 + 22 * hood * ramp(1450, 1484, at)) * ramp(1380, 1460, at);
    }
    throng_weigh_torso(vertex, false);
}

// `t` runs from where the cloth leaves the head to the hem.
static void place_drape(const throng_modeller *model, draft_vertex *vertex, const draft_vertex *top,
                        double round, double t) {
    static const knot hem[] = {{0, 1335},   {30, 1365},  {60, 1432}, {90, 1458},
                               {120, 1430}, {150, 1370}, {180, 1335}};
    const double collar = 1484, neck = 0.45;
    double lowest = FOLLOW_ROUNDED(hem, fabs(round), 14), fallen = ramp(0, neck, t);
    draft_vertex below = {0};
    place_on_shoulders(model, &below, round, mix(collar, lowest, ramp(neck, 1, t)));
    throng_draft_accumulate(vertex, top, 1 - fallen);
    throng_draft_accumulate(vertex, &below, fallen);
    // It is wrapped from one side to the other, so its folds hang in slanting loops.
    double phase = 17 * t + 2.2 * sin(round * DEGREE) + 0.8 * sin(3 * round * DEGREE);
    double fold = model->level > 0 ? 0
                                   : (1 + sin(phase)) * bell(round, 110) +
                                         0.5 * t * (1 + sin(9 * round * DEGREE));
    double out = 3.6 * fold * smooth_ramp(0, 0.15, t) -
                 4 * sin(HALF_TURN * fallen) * smooth_ramp(30, 90, fabs(round));
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
        vertex->at[s] = vec3_step(vertex->at[s], throng_head_direction(round, 20), out);
    vertex->marks[0] = (1 - t) * 140;
    vertex->marks[1] = 110 + 8 * (phase - 2.2 * (1 - fallen) * sin(round * DEGREE)) +
                       0.1 * fabs(round) * (1 - fallen);
    vertex->hidden = model->level > 0 ? 0 : 0.11 * (1 - sin(phase)) * bell(round, 110);
}

static void model_headscarf(throng_modeller *model) {
    uint32_t columns = model->level == 0 ? 42 : 8, on_head = BY_LEVEL(model->level, 16, 4, 3);
    uint32_t below = BY_LEVEL(model->level, 18, 2, 1);
    draft_loop last = {0}, leaving = {0};
    for (uint32_t r = 0; r <= on_head + below; r++) {
        draft_loop ring = {0};
        for (uint32_t k = 0; k < columns; k++) {
            double round = remainder(360.0 * k / columns, 360), t = (double)r / on_head;
            draft_vertex *vertex = throng_draft_vertex(&model->draft, &ring);
            if (r <= on_head)
                place_over_head(model, vertex, round, t * (model->level == 0 ? mix(0.4, 1, t) : 1));
            else
                place_drape(model, vertex, &model->draft.vertices[leaving.vertices[k]], round,
                            (double)(r - on_head) / below);
        }
        if (r > 0) throng_draft_bridge(&model->draft, &ring, &last);
        if (r == on_head) leaving = ring;
        last = ring;
    }
}

// A cap of cloth, in rings from its edge to the crown.
static void model_cap(throng_modeller *model, bool turban) {
    static const knot kerchief_edge[] = {{0, 43},   {35, 40},  {60, 26},  {85, 22},
                                         {105, 20}, {125, -6}, {180, -22}};
    static const knot turban_edge[] = {{0, 45},  {20, 35},  {45, 24},  {75, 10},
                                       {100, 5}, {130, -6}, {180, -14}};
    static const knot bulk[] = {{0, 3},     {0.05, 13}, {0.25, 25}, {0.5, 37},
                                {0.66, 41}, {0.8, 34},  {1, 27}};
    uint32_t columns = BY_LEVEL(model->level, 40, 8, 5), rows = BY_LEVEL(model->level, 24, 3, 2);
    double gain = throng_ring_gain(columns);
    draft_loop last = {0};
    for (uint32_t r = 0; r < rows; r++) {
        draft_loop ring = {0};
        for (uint32_t k = 0; k < columns; k++) {
            double azimuth = remainder(360.0 * k / columns, 360), off = fabs(azimuth),
                   up = (double)r / rows;
            double edge =
                turban ? FOLLOW(turban_edge, off) : FOLLOW_ROUNDED(kerchief_edge, off, 10);
            double elevation = mix(edge, 90, up), depth = 2.0 + 2 * model->level;
            // Each turn of a turban overlaps the one before, and left and right cross in front.
            double fold = model->level > 0 ? 0.5
                          : turban         ? fmod(r + (azimuth < 0 ? 1.0 : 0), 3) / 2
                                   : 0.5 + 0.5 * sin(19 * up + 2 * sin(3 * azimuth * DEGREE));
            if (turban)
                depth += FOLLOW(bulk, up) * (1 + 0.25 * bell(off, 30)) +
                         (r > 0) * 3.5 * (1 - fold) + 9 * bell(off - 97, 22) * ramp(0.3, 0, up);
            else
                depth += smooth_ramp(0, 0.08, up) * (8 + 3 * (1 - fold) * ramp(0.8, 0.3, up)) +
                         12 * bell(off - 180, 50) * bell(up - 0.35, 0.2);
            vec3 point = throng_scalp_point(&model->scalp, azimuth, elevation, depth);
            throng_hair_vertex(model, &ring,
                               (hair_spot){.point = {point.x * gain, point.y * gain, point.z},
                                           .edge = 150 * up,
                                           .across = (turban ? 260 : 120) * up,
                                           .hidden = r == 0 ? 0.4 : 0.3 * fold * fold});
        }
        if (r > 0) throng_draft_bridge(&model->draft, &last, &ring);
        last = ring;
    }
    throng_draft_cap(&model->draft, &last, (vec3){0, 0, 12.0 / rows});
}

// The knot at the nape of a kerchief, and its two ends.
static void model_knot(throng_modeller *model) {
    static const knot radii[] = {{0, 6}, {0.12, 15}, {0.25, 7}, {0.6, 17}, {1, 2}};
    vec3 nape = throng_scalp_point(&model->scalp, 180, -14, 10);
    const uint32_t steps = 8;
    for (int side = -1; side <= 1; side += 2) {
        tress end = {0};
        for (uint32_t step = 0; step <= steps; step++) {
            double t = (double)step / steps;
            vec3 point = vec3_add(
                nape, (vec3){-22 * sqrt(t), side * (34 * t * t + 4), 10 - (95 + 12 * side) * t});
            throng_tress_add(&end, (hair_spot){.point = point, .lies = 1, .edge = 150 * (1 - t)},
                             (vec3){-1, 0, 0}, FOLLOW(radii, t));
        }
        throng_tress_tube(model, &end, 6);
    }
}

void throng_model_head_cloth(throng_modeller *model, throng_body_part part) {
    if (part == THRONG_HAIR_HEADSCARF) model_headscarf(model);
    else model_cap(model, part == THRONG_HAIR_TURBAN);
    if (part == THRONG_HAIR_KERCHIEF && model->level == 0) model_knot(model);
}
