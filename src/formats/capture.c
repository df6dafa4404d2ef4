#include "formats/capture.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/rest_pose.h"
#include "motion/motion.h"

#define USUAL_LEG 0.835F  // Metres.
#define LONGEST_EASE 2.5F // Seconds, out of a T pose.
#define FURTHEST 1e5F     // Legs. Beyond this a float no longer places a foot.
enum { KNUCKLES = 4 };

typedef struct sampler {
    throng_take *take;
    throng_capture *capture;
    affine *pose;
    bool *needed;
    throng_node_fate *fates;
    // A joint lies at one node, and turns half way between two, which are usually that same one.
    uint32_t places[THRONG_JOINT_COUNT], turners[THRONG_JOINT_COUNT][2];
    rotation offsets[THRONG_JOINT_COUNT][2]; // From the joint's axes to those nodes'.
    uint32_t fingers[2][KNUCKLES];           // From the tip of a long finger back.
} sampler;

float throng_samples_apart(const throng_sample *a, const throng_sample *b, float turn) {
    vec from = hips_of(a->at), to = hips_of(b->at);
    rotation turned = yaw(turn);
    float sum = 0;
    for (int j = THRONG_HEAD; j < THRONG_JOINT_COUNT; j++) {
        vec gap = subtract(subtract(a->at[j], from), rotate(turned, subtract(b->at[j], to)));
        sum += dot(gap, gap);
    }
    return sqrtf(sum / (THRONG_JOINT_COUNT - THRONG_HEAD));
}

// ---- Sampling ----

// Less its scale, and less any reflection.
static rotation turn_of(affine node) { return rotation_along(node.axes.z, node.axes.y); }

static uint32_t either(uint32_t node, uint32_t otherwise) {
    return node != THRONG_NO_NODE ? node : otherwise;
}

static void choose_nodes(sampler *s) {
    const throng_rigged *rig = &s->take->rig;
    const uint32_t *own = s->capture->performer.body.nodes;
    uint32_t *places = s->places;
    uint32_t arms =
        throng_node_fork(rig->nodes, own[THRONG_LEFT_SHOULDER], own[THRONG_RIGHT_SHOULDER]);
    memcpy(places, own, sizeof s->places);
    places[THRONG_CHEST] = either(own[THRONG_CHEST], either(arms, own[THRONG_HEAD]));
    places[THRONG_HIPS] = either(own[THRONG_HIPS], either(own[THRONG_SPINE], places[THRONG_CHEST]));
    places[THRONG_SPINE] = either(own[THRONG_SPINE], places[THRONG_HIPS]);
    places[THRONG_NECK] = either(own[THRONG_NECK], own[THRONG_HEAD]);
    for (int ball = THRONG_LEFT_BALL; ball <= THRONG_RIGHT_BALL; ball += THRONG_OTHER_LEG) {
        for (uint32_t n = 0; n < rig->node_count; n++)
            if (rig->nodes[n].parent == own[ball - 1]) places[ball] = either(places[ball], n);
        places[ball] = either(places[ball], own[ball - 1]);
    }
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) s->turners[j][0] = s->turners[j][1] = places[j];
    // A longer back may go on bending above the joint that is taken for the chest.
    if (arms != THRONG_NO_NODE && throng_node_is_under(rig->nodes, arms, places[THRONG_CHEST]))
        s->turners[THRONG_CHEST][1] = arms;
    if (own[THRONG_SPINE] == THRONG_NO_NODE) s->turners[THRONG_SPINE][1] = places[THRONG_CHEST];
    if (own[THRONG_NECK] == THRONG_NO_NODE) s->turners[THRONG_NECK][1] = places[THRONG_CHEST];
}

static void choose_finger(sampler *s, int side) {
    const throng_rig_node *nodes = s->take->rig.nodes;
    uint32_t hand = s->places[THRONG_LEFT_HAND + side * THRONG_OTHER_ARM], tip = hand;
    for (uint32_t n = hand; n < s->take->rig.node_count; n++)
        if (throng_node_is_under(nodes, n, hand) &&
            length(subtract(nodes[n].at, nodes[hand].at)) >
                length(subtract(nodes[tip].at, nodes[hand].at)))
            tip = n;
    for (int k = 0; k < KNUCKLES; k++) {
        s->fingers[side][k] = tip;
        if (tip != hand) tip = nodes[tip].parent;
    }
}

static void prepare(sampler *s) {
    const throng_rigged *rig = &s->take->rig;
    const throng_humanoid *body = &s->capture->performer.body;
    vec resting[THRONG_JOINT_COUNT];
    choose_nodes(s);
    throng_rest_pose(rig->nodes, rig->node_count, body, s->fates, resting);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        rotation standing = body->axes;
        if (j >= THRONG_LEFT_SHOULDER) standing = inverse(s->fates[s->places[j]].move.axes);
        if (j >= THRONG_LEFT_SHOULDER && j < THRONG_LEFT_HIP)
            standing = compose(standing, roll(j < THRONG_RIGHT_SHOULDER ? THRONG_REST_ARM_ANGLE
                                                                        : -THRONG_REST_ARM_ANGLE));
        for (int k = 0; k < 2; k++) {
            s->offsets[j][k] = compose(inverse(turn_of(s->pose[s->turners[j][k]])), standing);
            s->needed[s->turners[j][k]] = true;
        }
    }
    for (int side = 0; side < 2; side++) {
        choose_finger(s, side);
        s->needed[s->fingers[side][0]] = true;
    }
    for (uint32_t n = rig->node_count; n-- > 0;)
        if (s->needed[n] && rig->nodes[n].parent != THRONG_NO_NODE)
            s->needed[rig->nodes[n].parent] = true;
}

// A finger's ends draw together as it curls.
static float fist_of(const sampler *s, const uint32_t *finger) {
    float along = 0;
    for (int k = 1; k < KNUCKLES; k++)
        along += length(subtract(s->pose[finger[k]].at, s->pose[finger[k - 1]].at));
    float span = length(subtract(s->pose[finger[0]].at, s->pose[finger[KNUCKLES - 1]].at));
    return along > 0 ? ramp(0.92F, 0.55F, span / along) : 0;
}

static void take_sample(const sampler *s, float time, throng_sample *out) {
    throng_take_pose(s->take, time, s->needed, s->pose);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        rotation a = compose(turn_of(s->pose[s->turners[j][0]]), s->offsets[j][0]);
        rotation b = compose(turn_of(s->pose[s->turners[j][1]]), s->offsets[j][1]);
        out->at[j] = s->pose[s->places[j]].at;
        out->turns[j] = rotation_along(add(a.z, b.z), add(a.y, b.y));
    }
    for (int side = 0; side < 2; side++) out->fists[side] = fist_of(s, s->fingers[side]);
}

// ---- Units and axes ----

// The usual unit that gives the body a person's size, if there is one. Old captures have units of
// their own, so one that is rare must give an adult's.
static float guess_unit(float leg) {
    static const float units[] = {1, 0.01F, 0.001F, 0.1F, 0.0254F, 0.3048F};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (leg * units[i] > (i < 3 ? 0.35F : 0.65F) && leg * units[i] < 1.15F) return units[i];
    return USUAL_LEG / leg;
}

static throng_status measure_in_legs(throng_capture *c, const throng_rigged *rig) {
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++)
        sum += limb_length(c->samples[i].at, THRONG_LEFT_HIP) +
               limb_length(c->samples[i].at, THRONG_RIGHT_HIP);
    c->leg = (float)(sum / 2 / c->count);
    for (uint32_t i = 0; i < c->count; i++)
        for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
            throng_sample *sample = &c->samples[i];
            sample->at[j] = scale(sample->at[j], 1 / c->leg);
            if (length(sample->at[j]) < FURTHEST && isfinite(length(sample->turns[j].x))) continue;
            return throng_rigged_fail(rig,
                                      "at %.2f s its %s is nowhere, or too far away; expected it "
                                      "within %.0f leg lengths of the origin",
                                      c->start + (float)i / c->rate, throng_joint_name(j),
                                      FURTHEST);
        }
    return THRONG_OK;
}

static vec axis_of(int index) {
    float xyz[3] = {0};
    xyz[index / 2] = index % 2 ? -1 : 1;
    return vec_of(xyz);
}

// The axis along which the body most often stands. One that lies down for most of the clip has
// still stood along the axis of its neutral pose, or at its start. A mesh may have axes of its own.
static int guess_up(const throng_capture *c) {
    float votes[6] = {0};
    int best = 0;
    for (int axis = 0; axis < 6; axis++) {
        bool neutral = c->performer.neutral && c->performer.standing != THRONG_AS_BOUND &&
                       dot(c->performer.body.axes.z, axis_of(axis)) > 0.9F;
        for (const throng_sample *s = c->samples; s < c->samples + c->count; s++) {
            vec ankles = middle_of(s->at, THRONG_LEFT_ANKLE, THRONG_OTHER_LEG);
            float along = dot(unit(subtract(s->at[THRONG_HEAD], ankles)), axis_of(axis));
            votes[axis] += ramp(0.6F, 1, along) * (neutral                          ? 100.0F
                                                   : s < c->samples + c->count / 10 ? 10.0F
                                                                                    : 1) +
                           1e-3F * along;
        }
        if (votes[axis] > votes[best]) best = axis;
    }
    return best;
}

static void stand_up(throng_capture *c) {
    rotation upright = inverse(rotation_along(axis_of(c->up), axis_of((c->up + 4) % 6)));
    for (throng_sample *s = c->samples; s < c->samples + c->count; s++)
        for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
            s->at[j] = rotate(upright, s->at[j]);
            s->turns[j] = compose(upright, s->turns[j]);
        }
}

static void reflect(throng_sample *s) {
    const throng_sample own = *s;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        int other = j >= THRONG_LEFT_HIP        ? THRONG_OTHER_LEG
                    : j >= THRONG_LEFT_SHOULDER ? THRONG_OTHER_ARM
                                                : 0;
        bool right = j >= (j >= THRONG_LEFT_HIP ? THRONG_RIGHT_HIP : THRONG_RIGHT_SHOULDER);
        int twin = right ? j - other : j + other;
        rotation r = own.turns[twin];
        s->at[j] = (vec){own.at[twin].x, -own.at[twin].y, own.at[twin].z};
        s->turns[j] =
            (rotation){{r.x.x, -r.x.y, r.x.z}, {-r.y.x, r.y.y, -r.y.z}, {r.z.x, -r.z.y, r.z.z}};
    }
    for (int side = 0; side < 2; side++) s->fists[side] = own.fists[!side];
}

// ---- T poses at the ends ----

// `end` is the first sample or the last, and `way` leads from it into the clip.
static uint32_t count_t_pose(const throng_capture *c, const throng_sample *end, ptrdiff_t way) {
    if (!throng_is_t_pose(end->at)) return 0;
    ptrdiff_t count = c->count, i = 1;
    while (i < count && throng_samples_apart(end, end + way * i, 0) < 0.05F) i++;
    // The ease is over once the body has all but stopped drawing away from the pose.
    float fastest = 0, apart = 0;
    for (ptrdiff_t held = --i; i + 1 < count && (float)(i - held) < LONGEST_EASE * c->rate; i++) {
        apart = throng_samples_apart(end, end + way * i, 0);
        float step = throng_samples_apart(end, end + way * (i + 1), 0) - apart;
        if (apart > 0.1F && step < 0.2F * fastest) break;
        fastest = most(fastest, step);
    }
    // Somebody who keeps the pose or comes back to it, as in star jumps, means it.
    for (ptrdiff_t later = i; later < count - count / 5; later++)
        if (throng_samples_apart(end, end + way * later, 0) < 0.35F * apart) return 0;
    return apart > 0.1F && i + 2 < count ? (uint32_t)i : 0;
}

// Some exporters start with a frame of zeros, which need not be a body, nor in the same place.
static uint32_t count_stray(const throng_capture *c, const throng_sample *end, ptrdiff_t way,
                            float frame_rate) {
    ptrdiff_t frame = (ptrdiff_t)ceilf(c->rate / frame_rate - 0.01F);
    if (c->count <= 3 * frame) return 0;
    float jumps[2];
    for (int k = 0; k < 2; k++) {
        const throng_sample *a = end + way * frame * k, *b = a + way * frame;
        jumps[k] = throng_samples_apart(a, b, 0) + length(subtract(hips_of(a->at), hips_of(b->at)));
    }
    return jumps[0] > 0.2F + 5 * jumps[1] ? (uint32_t)frame : 0;
}

static void drop_t_poses(throng_capture *c, const throng_clip_options *options, float frame_rate) {
    for (int last = 0; last < 2; last++) {
        if (last ? options->to : options->from) continue;
        const throng_sample *end = c->samples + (last ? c->count - 1 : 0);
        uint32_t stray = count_stray(c, end, last ? -1 : 1, frame_rate);
        uint32_t count = stray ? stray : count_t_pose(c, end, last ? -1 : 1);
        c->count -= count;
        c->dropped[last] = (float)count / c->rate;
        if (!last) memmove(c->samples, c->samples + count, c->count * sizeof *c->samples);
    }
    c->start += c->dropped[0];
}

// ---- The whole ----

// Near 60 a second, and in step with the take's own frames.
static float sampling_rate(float own) {
    return own > 62 ? own / ceilf(own / 62) : own * floorf(62 / own);
}

static throng_status capture(sampler *s, const throng_clip_options *options) {
    throng_take *take = s->take;
    throng_capture *c = s->capture;
    throng_error *err = take->rig.err;
    float to = take->seconds;
    RETURN_IF_FAILED(
        throng_clip_time(options->from, "from", take->rate, take->seconds, &c->start, err));
    RETURN_IF_FAILED(throng_clip_time(options->to, "to", take->rate, take->seconds, &to, err));
    if (to < c->start)
        return throng_fail_on(err, options->to, "to is %.2f s; expected a time after from, %.2f s",
                              to, c->start);
    c->rate = sampling_rate(take->rate);
    float count = floorf((to - c->start) * c->rate + 0.05F) + 1;
    if (count > THRONG_MOST_ROWS)
        return throng_rigged_fail(&take->rig,
                                  "it lasts %.0f s; expected at most %.0f s, which `from` and `to` "
                                  "can cut from it",
                                  to - c->start, floorf((THRONG_MOST_ROWS - 1) / c->rate));
    RETURN_IF_FAILED(throng_performer_find(take, options, c->start, to, s->pose, &c->performer));
    prepare(s);
    c->count = (uint32_t)count;
    c->samples = throng_allocate(NULL, c->count, sizeof *c->samples);
    if (!c->samples) return throng_fail_memory(err);
    for (uint32_t i = 0; i < c->count; i++)
        take_sample(s, c->start + (float)i / c->rate, &c->samples[i]);
    RETURN_IF_FAILED(measure_in_legs(c, &take->rig));
    c->unit = options->unit > 0 ? options->unit : guess_unit(c->leg);
    drop_t_poses(c, options, take->rate);
    c->up = options->up >= 0 ? options->up : guess_up(c);
    stand_up(c);
    for (uint32_t i = 0; options->mirror != c->performer.mirrored && i < c->count; i++)
        reflect(&c->samples[i]);
    throng_capture_calibrate(c);
    return THRONG_OK;
}

throng_status throng_capture_make(throng_take *take, const throng_clip_options *options,
                                  throng_capture *out) {
    *out = (throng_capture){0};
    uint32_t nodes = take->rig.node_count;
    sampler s = {.take = take,
                 .capture = out,
                 .pose = throng_allocate(NULL, nodes, sizeof *s.pose),
                 .needed = throng_allocate(NULL, nodes, sizeof *s.needed),
                 .fates = throng_allocate(NULL, nodes, sizeof *s.fates)};
    throng_status status =
        s.pose && s.needed && s.fates ? capture(&s, options) : throng_fail_memory(take->rig.err);
    throng_release(NULL, s.pose);
    throng_release(NULL, s.needed);
    throng_release(NULL, s.fates);
    return status;
}
