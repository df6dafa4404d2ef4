// Hair that has been gathered: buns, tails and braids.
#include "people/curve.h"
#include "people/face.h"
#include "people/tress.h"

enum { SOLID = 20 }; // Far from any edge.

// Where the hair leaves the head, and the way that it sets off.
typedef struct gathering {
    vec3 point, out;
} gathering;

static gathering gathering_at(const throng_modeller *model, double azimuth, double elevation) {
    return (gathering){throng_scalp_point(&model->scalp, azimuth, elevation, 4),
                       throng_head_direction(azimuth, 1.15 * fmax(elevation, 0) - 12)};
}

// A ball, with a rope of hair wound round it.
static void model_bun(throng_modeller *model, gathering from) {
    bool wound = model->level == 0;
    uint32_t rings = wound ? 5 : 2;
    vec3 left = {0, 1, 0}, up = vec3_cross(from.out, left);
    tress ball = {0}, rope = {0};
    for (uint32_t r = 0; r <= rings; r++) {
        double angle = mix(0.7, 2.8, (double)r / rings);
        hair_spot spot = {
            .point = from.point, .lift = vec3_scale(from.out, 21 - 29 * cos(angle)), .edge = SOLID};
        throng_tress_add(&ball, spot, up, (wound ? 33 : 42) * sin(angle));
    }
    throng_tress_tube(model, &ball, BY_LEVEL(model->level, 10, 4, 3));
    if (!wound) return;
    const uint32_t steps = 24;
    for (uint32_t step = 0; step <= steps; step++) {
        double t = (double)step / steps, angle = 3.9 * HALF_TURN * t;
        vec3 round = vec3_step(vec3_scale(left, cos(angle)), up, sin(angle));
        vec3 lift = vec3_step(vec3_scale(round, 32 - 22 * t * t), from.out,
                              6 + 36 * t + 4 * sin(angle + 1));
        hair_spot spot = {.point = from.point, .lift = lift, .edge = SOLID, .across = 45 * t};
        throng_tress_add(&rope, spot, vec3_step(round, from.out, 0.3 + t),
                         15 * fmin(1, 0.5 + 4 * fmin(t, 1 - t)));
    }
    throng_tress_tube(model, &rope, 7);
}

// The middle of a tail, which springs out from the head and then falls.
static hair_spot tail_spot(gathering from, double spring, double fall, double t) {
    vec3 turn = vec3_step(from.point, from.out, 1.5 * spring),
         end = vec3_step(from.point, from.out, 0.8 * spring);
    end.z = from.point.z - fall;
    hair_spot spot = {.point = vec3_mix(vec3_mix(from.point, turn, t), vec3_mix(turn, end, t), t),
                      .lies = fabs(from.point.y) < 1,
                      .edge = SOLID};
    spot.longer.z = 0.3 * fmin(spot.point.z - from.point.z, 0);
    // Its near side lies on the back, not its middle.
    spot.lift.x = -10 * spot.lies * smooth_ramp(-20, -100, spot.point.z);
    return spot;
}

static vec3 tail_outwards(gathering from, double t) {
    return vec3_mix((vec3){0, 0, 1}, vec3_unit((vec3){from.out.x, from.out.y, 0}),
                    smooth_ramp(0, 0.5, t));
}

static void model_tail(throng_modeller *model, gathering from, double fall, double girth,
                       uint32_t locks) {
    static const knot radii[] = {{0, 0.9},  {0.1, 0.48}, {0.2, 0.62},
                                 {0.45, 1}, {0.7, 0.95}, {1, 0.35}};
    bool fine = model->level == 0;
    uint32_t rings = BY_LEVEL(model->level, 10, 3, 2);
    double spring = from.point.z > 40 ? 52 : 34;
    tress core = {0};
    for (uint32_t r = 0; r <= rings; r++) {
        double t = (double)r / rings;
        hair_spot spot = tail_spot(from, spring, fall, t);
        spot.edge = fine ? 25 * (1 - t) : SOLID;
        spot.hidden = bell(t - 0.1, 0.05); // The band that ties it.
        throng_tress_add(&core, spot, tail_outwards(from, t), girth * FOLLOW(radii, t));
    }
    throng_tress_tube(model, &core, fine ? 8 : 3);
    for (uint32_t i = 0; fine && i < locks; i++) {
        tress lock = {0};
        for (uint32_t step = 0; step <= 6; step++) {
            double share = step / 6.0, t = mix(0.16, 0.98 + 0.07 * wobble(i, 0), share);
            double angle = 2 * HALF_TURN * i / locks + 0.7 * wobble(i, 1) * share;
            hair_spot spot = tail_spot(from, spring, fall, t);
            vec3 heading =
                vec3_unit(vec3_sub(tail_spot(from, spring, fall, t + 0.01).point, spot.point));
            vec3 left = vec3_unit(vec3_cross(tail_outwards(from, t), heading));
            vec3 out =
                vec3_step(vec3_scale(left, cos(angle)), vec3_cross(heading, left), sin(angle));
            spot.lift = vec3_step(spot.lift, out,
                                  girth * FOLLOW(radii, t) + share * (5 + 3 * wobble(i, 2)));
            spot.edge = 7 * ramp(1, 0.7, share);
            spot.across = 400 + 61.0 * i;
            throng_tress_add(&lock, spot, out, 0.5 * girth * FOLLOW(radii, t));
        }
        throng_tress_ribbon(model, &lock, 0.3);
    }
}

// Three strands, each going round a figure of eight a third of a turn behind the last.
static void model_braid(throng_modeller *model, gathering from) {
    enum { FALL = 290, SPRING = 30 };
    if (model->level > 0) {
        model_tail(model, from, FALL, 17, 0);
        return;
    }
    for (uint32_t i = 0; i < 3; i++) {
        tress rope = {0};
        for (uint32_t step = 0; step <= 30; step++) {
            double share = step / 30.0, t = sqrt(share), plaited = smooth_ramp(0.88, 0.8, share);
            double angle = 2 * HALF_TURN * (4 * share + i / 3.0), size = mix(1.1, 0.7, share);
            hair_spot spot = tail_spot(from, SPRING, FALL, t);
            vec3 weave = {-6 * sin(2 * angle), 12 * sin(angle), 0};
            spot.lift = vec3_step(spot.lift, weave, size * mix(0.25, 1, plaited));
            spot.edge = 50 * (1 - share);
            spot.across = 61.0 * i;
            spot.hidden = 0.2 - 0.2 * sin(2 * angle) * plaited + bell(share - 0.875, 0.02);
            throng_tress_add(&rope, spot, tail_outwards(from, t),
                             size * (10 - 4 * bell(share - 0.875, 0.04)));
        }
        throng_tress_tube(model, &rope, 5);
    }
}

void throng_model_tie(throng_modeller *model, const hairstyle *style) {
    gathering behind = gathering_at(model, 180, 90 - style->pole);
    if (style->tie == TIE_BUN) model_bun(model, behind);
    if (style->tie == TIE_TAIL) model_tail(model, behind, 215, 26, 10);
    if (style->tie == TIE_BRAID) model_braid(model, behind);
    for (int side = -1; style->tie == TIE_PIGTAILS && model->level < 4 && side <= 1; side += 2)
        model_tail(model, gathering_at(model, 122 * side, 4), 105, 18, 6);
}
