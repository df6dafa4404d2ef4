// What lies on the mass of the hair and breaks its outline: locks, curls, locs and cornrows.
// Only level 0 is modelled with them.
#include "people/face.h"
#include "people/tress.h"

#define GOLDEN_FRACTION 0.6180339887498949

// Evenly spread, however many there are.
static double scattered(uint32_t i) { return fmod(0.31 + i * GOLDEN_FRACTION, 1); }

// The same share of the way along a strand as `along` is on `like`.
static double matching(const strand *s, const strand *like, double along) {
    return along <= like->length || like->fall == 0
               ? along * s->length / like->length
               : s->length + (along - like->length) * s->fall / like->fall;
}

// Wavy locks move together from side to side, and curly ones each wind their own way.
static vec3 waving(const hairstyle *style, uint32_t i, double fallen, vec3 out) {
    if (style->waves == 0) return (vec3){0};
    bool curly = style->texture == HAIR_CURLY;
    double phase = 2 * HALF_TURN * fallen / style->wavelength + (curly ? 3 : 1) * wobble(i, 6);
    vec3 swing = vec3_scale(vec3_cross(out, (vec3){0, 0, 1}), cos(phase));
    if (curly) swing = vec3_step(swing, out, 0.4 * (0.6 + sin(phase)));
    return vec3_scale(swing,
                      style->waves * (curly ? ramp(-110, -10, fallen) : ramp(0, 60, fallen)));
}

static void model_lock(throng_modeller *model, const hairstyle *style, uint32_t i, uint32_t count,
                       uint32_t steps) {
    // Locks crowd towards the face, where they are looked at.
    double round = 360 * (i + 0.5) / count - 180, azimuth = round - 14 * sin(round * DEGREE);
    strand own = throng_strand_of(style, azimuth);
    double whole = own.length + own.fall, length = style->lock_length * (1 + 0.25 * wobble(i, 0));
    double beyond = style->gathered ? -2
                    : own.fall > 0  ? 3 + 30 * style->tousle
                                    : 2 + 7 * style->tousle;
    // Some lie at the edge and some at the root, since both show.
    double where = saturate(1.5 * scattered(i) - 0.15), spare = fmax(whole + beyond - length, 0);
    if (style->top < 2) where = mix(0.75, 1, where);
    double from = 2 + where * spare,
           to = fmin(from + length, whole + beyond * (0.6 + 0.4 * wobble(i, 1)));
    if (to < from + 28 || (style->top < 2 && fabs(azimuth) < 62)) return;
    double drift = (2 + 13 * style->tousle) * wobble(i, 2), height = 1 + 0.45 * wobble(i, 3);
    double width = style->lock_width * (0.5 + 0.13 * wobble(i, 4));
    tress path = {0};
    for (uint32_t step = 0; step <= steps; step++) {
        double t = (double)step / steps, along = mix(from, to, style->gathered ? 1 - t : t);
        strand s = throng_strand_of(style, azimuth + drift * t * t);
        if ((s.fall > 0) != (own.fall > 0)) s = own;
        hair_spot spot = throng_strand_spot(model, &s, matching(&s, &own, along));
        vec3 out = throng_hair_outwards(&spot);
        // A lock grows out of the mass, and its tip lifts if it is untidy.
        double tip = mix(0.55, 1.25 + 0.7 * wobble(i, 5), style->tousle);
        double lift =
            style->lock_lift * height * mix(smooth_ramp(-0.1, 0.4, t), tip, smooth_ramp(0.5, 1, t));
        if (own.fall == 0) lift *= mix(0.45, 1, smooth_ramp(10, 110, spot.point.z));
        lift *= ramp(-10, 40, along);
        spot.lift = vec3_step(spot.lift, out, lift + 0.6);
        spot.lift = vec3_add(spot.lift, waving(style, i, along - own.length, out));
        double radius =
            width * mix(0.65, 1, smooth_ramp(0, 0.3, t)) * (1 - 0.72 * square(ramp(0.45, 1, t)));
        radius = fmin(radius, 3 + 0.3 * along);
        spot.edge = fmin(fmin(7 * ramp(1, 0.55, t), 1 + 30 * t),
                         fmax(spot.edge, 0) + (own.fall > 0 ? 5 : 3) * !style->gathered + 0.5);
        spot.across = 400 + 61.0 * i;
        spot.hidden = 0.4 * spot.hidden + 0.25 * ramp(0.4, 0, t);
        throng_tress_add(&path, spot, out, radius);
    }
    throng_tress_ribbon(model, &path, (0.85 * style->lock_lift * height + 1.2) / width);
}

// A turn of a helix, standing on the mass of the hair.
static void model_curl(throng_modeller *model, const hairstyle *style, uint32_t i, uint32_t count) {
    strand s = throng_strand_of(style, 360 * scattered(i));
    double along = s.length * pow((i + 0.5) / count, 0.6);
    hair_spot middle = throng_strand_spot(model, &s, along);
    if (middle.edge < 6) return;
    vec3 out = throng_hair_outwards(&middle),
         first = vec3_unit(vec3_cross(out, (vec3){0.3, 0.1, 1}));
    vec3 second = vec3_cross(out, first);
    double size = style->lock_width * (1 + 0.2 * wobble(i, 0));
    size *= mix(0.6, 1, ramp(5, 25, middle.edge));
    const uint32_t steps = 5;
    tress path = {0};
    for (uint32_t step = 0; step <= steps; step++) {
        double t = (double)step / steps,
               angle = HALF_TURN * (wobble(i, 1) + copysign(1.35, wobble(i, 2)) * t);
        vec3 round = vec3_step(vec3_scale(first, cos(angle)), second, sin(angle));
        hair_spot spot = middle;
        spot.lift = vec3_step(vec3_scale(round, size * mix(1, 0.65, t)), out,
                              style->lock_lift * (1 + 0.3 * wobble(i, 3)) * sin(2.7 * t) *
                                      square(size / style->lock_width) -
                                  0.5);
        spot.edge = 6 * fmin(ramp(1.05, 0.7, t), ramp(-0.1, 0.2, t));
        spot.across = 400 + 61.0 * i;
        spot.hidden = 0.3 * ramp(0.5, 0, t);
        throng_tress_add(&path, spot, vec3_step(out, round, 0.5), 0.6 * size * (1 - 0.5 * t * t));
    }
    throng_tress_ribbon(model, &path, 0.4);
}

static void model_loc(throng_modeller *model, const hairstyle *style, uint32_t i, uint32_t count) {
    double round = (i + 0.5) / count * 2 - 1,
           azimuth = copysign(mix(60.5, 180, 1 - fabs(round)), round);
    strand s = throng_strand_of(style, azimuth);
    const uint32_t steps = 9;
    double to = s.length + s.fall * (1.04 + 0.12 * wobble(i, 0)), radius = style->lock_width / 2;
    tress path = {0};
    for (uint32_t step = 0; step <= steps; step++) {
        double t = (double)step / steps, along = to * t * mix(0.7, 1, t);
        hair_spot spot = throng_strand_spot(model, &s, along);
        vec3 out = throng_hair_outwards(&spot);
        spot.lift = vec3_scale(out, (step > 0) * radius * (0.5 + (i % 2) * (0.5 + t)) +
                                        wobble(i, 10 + step));
        spot.lift = vec3_step(spot.lift, vec3_cross(out, (vec3){0, 0, 1}),
                              5 * t * sin(5 * t + 3 * wobble(i, 1)));
        spot.edge = 20;
        spot.across = 61.0 * i;
        spot.hidden = i % 2 ? 0 : 0.15;
        throng_tress_add(&path, spot, out,
                         radius * (step == steps ? 0.7 : 1 + 0.12 * wobble(i, 30 + step)));
    }
    throng_tress_tube(model, &path, 4);
}

static void model_row(throng_modeller *model, const hairstyle *style, uint32_t i) {
    static const double azimuths[] = {5, 15, 25, 36, 47, 58, 70, 120};
    strand s = throng_strand_of(style, azimuths[i / 2] * (i % 2 ? 1 : -1));
    const uint32_t steps = 15;
    tress path = {0};
    for (uint32_t step = 0; step <= steps; step++) {
        double t = (double)step / steps, along = s.length * mix(0.99, 0.03, t);
        hair_spot spot = throng_strand_spot(model, &s, along);
        spot.edge = 20;
        spot.across = along + 4.0 * i;
        throng_tress_add(&path, spot, vec3_unit(vec3_sub(spot.point, HEAD_CENTRE)),
                         step == 0 ? 3 : mix(6.4, 3.8, t * t));
    }
    throng_tress_tube(model, &path, 5);
}

void throng_model_locks(throng_modeller *model, const hairstyle *style) {
    bool hangs = style->back_fall > 0;
    uint32_t steps = style->lock_length > 100 ? (hangs ? 11 : 7) : 4;
    uint32_t triangles = hangs ? 1740 : style->tie != TIE_NONE ? 1000 : 1750;
    const uint32_t counts[] = {[LAYER_LOCKS] = triangles / (4 * steps),
                               [LAYER_CURLS] = triangles / 19,
                               [LAYER_LOCS] = 32,
                               [LAYER_ROWS] = 16};
    for (uint32_t i = 0, count = counts[style->layer]; i < count; i++) switch (style->layer) {
        case LAYER_LOCKS: model_lock(model, style, i, count, steps); break;
        case LAYER_CURLS: model_curl(model, style, i, count); break;
        case LAYER_LOCS: model_loc(model, style, i, count); break;
        default: model_row(model, style, i); break;
        }
}
