// Cuts a clip's best stride, and fits it to the footsteps that motion/gait.h plans.
#include "formats/clip_rows.h"
#include "motion/gait.h"

enum { HALF = THRONG_STRIDE_ROWS / 2 };
#define NONE UINT32_MAX
#define PIGEON                                                                                     \
    0.08F // Toes that turn in by more radians than this show a marker in the wrong place.

// ---- Finding it ----

static uint32_t next_landing(const throng_clip *clip, int side, uint32_t after) {
    for (uint32_t i = after + 1; i < clip->capture.count; i++)
        if (clip->rows[i].down[side] && !clip->rows[i - 1].down[side]) return i;
    return NONE;
}

static uint32_t last_down(const throng_clip *clip, int side, uint32_t before) {
    while (before-- > 0)
        if (clip->rows[before].down[side]) return before;
    return NONE;
}

// The way from the first print to the next, at the first.
static throng_station course_of(const throng_clip *clip, const throng_clip_stride *stride) {
    throng_row_span rows = throng_stride_rows(stride);
    throng_station from = station_of_foot(&clip->rows[rows.first], stride->side);
    throng_station to = station_of_foot(&clip->rows[rows.last], stride->side);
    float facing = clip->rows[rows.first].heading;
    from.heading = facing + wrap(atan2f(to.y - from.y, to.x - from.x) - facing);
    return from;
}

// Whether a stride starts at `landing`: forwards, with one whole step of the other foot in it.
static bool cut_stride(const throng_clip *clip, int side, uint32_t landing,
                       throng_clip_stride *out) {
    uint32_t count = clip->capture.count, end = next_landing(clip, side, landing);
    uint32_t other = next_landing(clip, !side, landing);
    if (end == NONE || other >= end) return false;
    uint32_t again = next_landing(clip, !side, other), before = last_down(clip, !side, other);
    *out = (throng_clip_stride){.found = true, .side = side};
    out->stance[side] = throng_rows_run(clip->rows, count, side, landing);
    out->stance[!side] = throng_rows_run(clip->rows, count, !side, other);
    out->swing[side] = (throng_row_span){out->stance[side].last, end};
    out->swing[!side] = before != NONE ? (throng_row_span){before, other}
                                       : (throng_row_span){out->stance[!side].last, again};
    if (again <= end || out->swing[!side].last == NONE || out->stance[!side].last + 1 == count)
        return false;
    throng_station course = course_of(clip, out), to = station_of_foot(&clip->rows[end], side);
    float rows = (float)(end - landing), half = (float)(other - landing) / rows;
    out->length = length2d(to.x - course.x, to.y - course.y);
    for (int k = 0; k < 2; k++)
        out->duty += (float)(out->stance[k].last - out->stance[k].first) / rows / 2;
    return out->length > 0.3F && rows < 3 * clip->capture.rate && fabsf(half - 0.5F) < 0.2F &&
           out->duty > 0.12F && out->duty < 0.9F &&
           fabsf(course.heading - clip->rows[landing].heading) < 0.8F;
}

void throng_clip_find_stride(throng_clip *clip) {
    float best = INFINITY, asked = (float)clip->loop.first;
    for (int side = 0; side < 2; side++)
        for (uint32_t at = next_landing(clip, side, 0); at != NONE;
             at = next_landing(clip, side, at)) {
            throng_clip_stride stride;
            if (!cut_stride(clip, side, at, &stride)) continue;
            throng_row_span rows = throng_stride_rows(&stride);
            float turn = fabsf(clip->rows[rows.last].heading - clip->rows[rows.first].heading);
            float fault = throng_rows_unlike(clip, rows.first, rows.last) + 0.25F * turn;
            stride.steady = fault < 0.12F;
            // Those of a start or a stop are short, and may be as even as any.
            float cost = fault - 0.04F * least(stride.length, 2);
            if (clip->options.loop) cost = fabsf((float)at - asked);
            if (!(cost < best)) continue;
            best = cost;
            clip->stride = stride;
        }
}

// ---- Baking it ----

// The planner's steps for a typical adult, in legs.
typedef struct steps {
    float length, duty;
    float lead; // Of a foot as it lands.
    float track, toe_out;
} steps;

// `speed` is in legs a second, of a leg that is `leg` metres long.
static steps plan(float leg, float speed, float stride, float duty) {
    const throng_tread tread = {.leg = leg,
                                .stride = stride,
                                .track = 0.068F * leg,
                                .stand = THRONG_NEAT_STAND * leg,
                                .toe_out = 7 * DEGREE,
                                .duty = duty};
    throng_travel travel = {.vx = most(speed * leg, 0.2F)};
    throng_gait landing = throng_gait_begin(&tread, travel, 0);
    const throng_footprint *print = &landing.feet[THRONG_LEFT].to;
    throng_gait late = throng_gait_begin(&tread, travel, 0.99F);
    const throng_foot *swinging = &late.feet[THRONG_LEFT];
    return (steps){(swinging->to.x - swinging->from.x) / leg, landing.duty, print->x / leg,
                   print->y / leg, print->twist};
}

// The foot in a row of `span`, from the path of its print.
static throng_foot_posture foot_along(const throng_clip *clip, int side, throng_row_span span,
                                      float share, float heading) {
    throng_clip_row row = throng_rows_between(clip->rows, clip->capture.count,
                                              mix((float)span.first, (float)span.last, share));
    throng_station print =
        station_mix(station_of_foot(&clip->rows[span.first], side),
                    station_of_foot(&clip->rows[span.last], side), ease(0, 1, share));
    throng_foot_posture foot = row.posture.legs.feet[side];
    throng_foot_from(&foot, (throng_station){print.x, print.y, heading});
    foot.twist += heading - print.heading;
    return foot;
}

static void bake_foot(const throng_clip *clip, int side, float heading, throng_posture *rows) {
    const throng_clip_stride *stride = &clip->stride;
    for (int i = 0; i <= HALF; i++) {
        throng_foot_posture foot =
            foot_along(clip, side, stride->stance[side], (float)i / HALF, heading);
        rows[i].legs.feet[side] = (throng_foot_posture){
            .tip = foot.tip, .toe_tip = least(foot.tip, 0), .knee = foot.knee};
    }
    // The swing may be the one before this stance, and ends in a landing that is a little unlike
    // it.
    const throng_foot_posture *wanted[2] = {&rows[HALF].legs.feet[side], &rows[0].legs.feet[side]};
    const throng_foot_posture own[2] = {foot_along(clip, side, stride->swing[side], 0, heading),
                                        foot_along(clip, side, stride->swing[side], 1, heading)};
    for (int i = 1; i < HALF; i++) {
        float share = (float)i / HALF;
        throng_foot_posture foot = foot_along(clip, side, stride->swing[side], share, heading);
        foot.tip += mix(wanted[0]->tip - own[0].tip, wanted[1]->tip - own[1].tip, share);
        foot.knee += mix(wanted[0]->knee - own[0].knee, wanted[1]->knee - own[1].knee, share);
        foot.toe_tip = foot.tip < 0 ? foot.tip : clamp(foot.toe_tip, 0, foot.tip);
        rows[HALF + i].legs.feet[side] = foot;
    }
    rows[2 * HALF].legs.feet[side] = *wanted[1];
}

// The planner lands the second foot half way through, whenever the clip does.
static float row_at(const throng_clip_stride *stride, float phase) {
    throng_row_span rows = throng_stride_rows(stride);
    float other = (float)stride->stance[!stride->side].first;
    return phase < 0.5F ? mix((float)rows.first, other, 2 * phase)
                        : mix(other, (float)rows.last, 2 * phase - 1);
}

void throng_clip_bake_stride(const throng_clip *clip, throng_posture rows[THRONG_STRIDE_ROWS]) {
    const throng_clip_stride *stride = &clip->stride;
    const throng_capture *c = &clip->capture;
    throng_row_span span = throng_stride_rows(stride);
    float duration = (float)(span.last - span.first), leg = clamp(c->leg * c->unit, 0.3F, 1.5F);
    float speed = stride->length * c->rate / duration;
    steps usual = plan(leg, speed, 1, 0);
    float factor = stride->length / usual.length, duty = stride->duty - usual.duty;
    // A run in slow motion is planned as a walk, whose feet stay down for longer. Its strides are
    // shortened until a planted foot covers no more ground than the clip's.
    factor *= least(stride->duty / plan(leg, speed, factor, duty).duty, 1);
    steps own = plan(leg, speed, factor, duty);

    throng_station course = course_of(clip, stride);
    throng_foot_posture prints[2];
    for (int side = 0; side < 2; side++) {
        prints[side] = clip->rows[stride->stance[side].first].posture.legs.feet[side];
        throng_foot_from(&prints[side], course);
    }
    // The planner's body passes between the prints, and its steps are of one length.
    float late = (row_at(stride, 0.5F) - (float)span.first) / duration;
    vec start = {(prints[!stride->side].ahead - late * stride->length) / 2 - own.lead,
                 (prints[0].left + prints[1].left) / 2, 0};
    throng_posture cycle[THRONG_STRIDE_ROWS];
    for (int i = 0; i < THRONG_STRIDE_ROWS; i++) {
        float at = row_at(stride, (float)i / (2 * HALF));
        cycle[i] = throng_rows_between(clip->rows, c->count, at).posture;
        throng_body_from(&cycle[i], course);
        cycle[i].legs.shift[0] -= start.x + stride->length * (at - (float)span.first) / duration;
        cycle[i].legs.shift[1] -= start.y;
    }
    throng_postures_close(cycle, THRONG_STRIDE_ROWS);
    for (int i = 0; i < THRONG_STRIDE_ROWS; i++) {
        rows[i] = cycle[(i + stride->side * HALF) % (2 * HALF)];
        throng_posture_follow(&rows[i], i ? &rows[i - 1] : NULL);
        throng_legs_posture *legs = &rows[i].legs;
        legs->stride = factor - 1;
        legs->duty = duty;
        legs->width = most((prints[0].left - prints[1].left) / 2, 0.02F) - usual.track;
        legs->toe_out = most(wrap(prints[0].twist - prints[1].twist) / 2, -PIGEON) - usual.toe_out;
    }
    // The solver turns a foot's offsets with its print, as far as that is from the neat stance's.
    float splay = rows->legs.toe_out + usual.toe_out - THRONG_NEAT_SPLAY;
    for (int side = 0; side < 2; side++)
        bake_foot(clip, side, course.heading + (side == THRONG_LEFT ? splay : -splay), rows);
}
