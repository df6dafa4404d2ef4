// Pinning moves a foot, and a body's feet are not the take's, so a leg may have to reach further
// than it did. Near full stretch that snaps the knee straight and jerks the hips down. Here the
// hips sink in good time instead, and a foot in the air is drawn in. Lengths are in legs.
#include "base/memory.h"
#include "formats/clip_rows.h"

#define NOTICE 0.15F // Seconds, in which the hips sink.
#define GIVE 0.4F    // The share of what a leg had to spare that it may lose.

// The built-in adult's.
typedef struct build {
    vec hips;       // The joint, at rest.
    vec sockets[2]; // From there.
    vec ball;
    float heel;
} build;

static build usual_build(void) {
    throng_skeleton body;
    throng_standard_skeleton((throng_traits){.age = 30, .height = THRONG_BASE_HEIGHT}, 0, &body);
    vec hips = vec_of(body.rest[THRONG_HIPS]), ankle = vec_of(body.rest[THRONG_LEFT_ANKLE]);
    float by = 1 / (body.rest[THRONG_LEFT_HIP][2] - ankle.z);
    return (build){scale(hips, by),
                   {scale(subtract(vec_of(body.rest[THRONG_LEFT_HIP]), hips), by),
                    scale(subtract(vec_of(body.rest[THRONG_RIGHT_HIP]), hips), by)},
                   scale(subtract(vec_of(body.rest[THRONG_LEFT_BALL]), ankle), by),
                   body.heel * by};
}

// From the ankle to the hip.
static vec span_of(const throng_clip_row *row, const build *b, int side) {
    const throng_legs_posture *legs = &row->posture.legs;
    const throng_foot_posture *foot = &legs->feet[side];
    vec hip = add(add(b->hips, vec_of(legs->shift)),
                  rotate(rotation_of_quaternion(legs->hips), b->sockets[side]));
    return subtract(
        hip, add((vec){foot->ahead, foot->left, foot->lift}, ankle_over(foot, b->ball, b->heel)));
}

static float longest_span(const throng_sample *s, int side) {
    int hip = THRONG_LEFT_HIP + side * THRONG_OTHER_LEG;
    float own = length(subtract(s->at[hip], s->at[hip + 2])) / most(limb_length(s->at, hip), 0.1F);
    return mix(own, 1, GIVE);
}

static float aloft(const throng_clip_row *row, int side) {
    return ease(0.03F, 0.15F, row->posture.legs.feet[side].lift);
}

static float sink_wanted(const throng_clip_row *row, const throng_sample *s, const build *b) {
    float sink = 0;
    for (int side = 0; side < 2; side++) {
        vec span = span_of(row, b, side);
        float highest =
            sqrtf(most(square(longest_span(s, side)) - square(span.x) - square(span.y), 0.25F));
        sink = most(sink, (span.z - highest) * (1 - aloft(row, side)));
    }
    return sink;
}

static void draw_in(throng_clip_row *row, const throng_sample *s, const build *b, int side) {
    vec span = span_of(row, b, side);
    vec pull = scale(unit(span), most(length(span) - longest_span(s, side), 0) * aloft(row, side));
    throng_foot_posture *foot = &row->posture.legs.feet[side];
    foot_move(foot, (throng_station){pull.x, pull.y, 0}, 1);
    foot->lift += pull.z;
}

bool throng_rows_spare_knees(const throng_capture *c, throng_row_span span, throng_clip_row *rows) {
    const build b = usual_build();
    const throng_sample *samples = c->samples + span.first;
    int count = (int)(span.last - span.first + 1), reach = (int)(NOTICE / 2 * c->rate);
    float *sinks = throng_allocate(NULL, (size_t)count, sizeof *sinks);
    if (!sinks) return false;
    // The most that is wanted nearby, and then the mean of that, is smooth and never too little.
    for (int i = 0; i < count; i++) {
        float wanted = sink_wanted(&rows[i], &samples[i], &b);
        for (int k = i > reach ? i - reach : 0; k <= i + reach && k < count; k++)
            sinks[k] = most(sinks[k], wanted);
    }
    for (int i = 0; i < count; i++) {
        float sum = 0, weights = 0;
        for (int k = i > reach ? i - reach : 0; k <= i + reach && k < count; k++) {
            float weight = 1 - square((float)(k - i) / (float)(reach + 1));
            sum += weight * sinks[k];
            weights += weight;
        }
        rows[i].posture.legs.shift[2] -= sum / weights;
        for (int side = 0; side < 2; side++) draw_in(&rows[i], &samples[i], &b, side);
    }
    throng_release(NULL, sinks);
    return true;
}
