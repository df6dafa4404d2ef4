#include "puppet.h"

#include <stdio.h>
#include <string.h>

#include "formats/humanoid.h"

enum { JOINTS = THRONG_JOINT_COUNT, MOST_FRAMES = 200 };
#define BEND 4.0F // The radius of PUPPET_ROUND.

static vec bone_to(int joint) {
    const figurine_style hanging = {0};
    return subtract(figurine_node(joint, hanging).at,
                    figurine_node(figurine_parents[joint], hanging).at);
}

static void attach(puppet *p, int joint, rotation turn) {
    p->joints[joint] =
        (affine){turn, affine_point(p->joints[figurine_parents[joint]], bone_to(joint))};
}

// The floor's axes at a distance along the way.
static affine way_at(puppet_act act, float along) {
    if (act != PUPPET_ROUND) return (affine){yaw(0), {along, 0, 0}};
    return affine_turn(yaw(along / BEND), (vec){0, BEND, 0}, (vec){0, BEND, 0});
}

// It rolls from its heel to its ball, and then swings high.
static affine marching_foot(puppet_act act, float strides, float side) {
    float phase = fraction(strides), swing = ramp(PUPPET_DUTY, 1, phase);
    float tip = phase < PUPPET_DUTY ? -0.2F * square(ramp(0.1F, 0, phase)) +
                                          0.55F * square(ramp(0.33F, PUPPET_DUTY, phase))
                                    : mix(0.55F, -0.2F, ease(0.2F, 1, swing));
    float along =
        PUPPET_STRIDE * (floorf(strides) + (side < 0 ? 0.5F : 0) + ease(0, 1, swing)) + 0.27F;
    vec pivot = tip > 0 ? (vec){0.13F, 0, -0.07F} : (vec){-0.065F, 0, -0.1F};
    vec ankle =
        add(subtract(pivot, rotate(pitch(tip), pivot)),
            (vec){0, side * 0.08F, 0.1F + 0.24F * sinf(TURN / 2 * swing) * (1 - 0.5F * swing)});
    return affine_compose(way_at(act, along), (affine){pitch(tip), ankle});
}

static void join_leg(puppet *p, int hip, affine foot) {
    attach(p, hip, yaw(0));
    float upper = length(bone_to(hip + 1)), lower = length(bone_to(hip + 2));
    vec span = subtract(foot.at, p->joints[hip].at);
    float reach = length(span);
    assert_true(reach < upper + lower);
    rotation leg = rotation_along(scale(span, -1), foot.axes.y);
    float thigh = acosf((square(reach) + square(upper) - square(lower)) / (2 * reach * upper));
    p->joints[hip].axes = compose(leg, pitch(-thigh));
    attach(p, hip + 1, compose(leg, pitch(asinf(upper / lower * sinf(thigh)))));
    attach(p, hip + 2, foot.axes);
    attach(p, hip + 3, foot.axes);
}

static void bend_arm(puppet *p, int shoulder, rotation turn, float elbow) {
    attach(p, shoulder, compose(p->joints[THRONG_CHEST].axes, turn));
    attach(p, shoulder + 1, compose(p->joints[shoulder].axes, pitch(-elbow)));
    attach(p, shoulder + 2, p->joints[shoulder + 1].axes);
}

puppet puppet_at(puppet_act act, float time) {
    float strides = time / PUPPET_PERIOD, marching = act == PUPPET_WAVE ? 0 : 1;
    float swing = marching * wave(strides, 0), along = marching * PUPPET_STRIDE * strides;
    affine way = way_at(act, along);
    vec hips = {0, 0.02F * wave(strides, 0.3F),
                0.962F - 0.014F * marching * wave(2 * strides, 0.1F)};
    puppet p = {{affine_compose(way, (affine){yaw(-0.06F * swing), hips})}};
    attach(&p, THRONG_SPINE, way.axes);
    attach(&p, THRONG_CHEST, compose(way.axes, yaw(0.1F * swing)));
    attach(&p, THRONG_NECK, way.axes);
    attach(&p, THRONG_HEAD, way.axes);
    for (int k = 0; k < 2; k++) {
        float side = k ? -1 : 1, forwards = -side * swing;
        bend_arm(&p, THRONG_LEFT_SHOULDER + k * THRONG_OTHER_ARM,
                 compose(pitch(-0.2F * marching - 0.8F * forwards), roll(side * 0.12F)),
                 0.55F + 0.35F * forwards);
        join_leg(&p, THRONG_LEFT_HIP + k * THRONG_OTHER_LEG,
                 act == PUPPET_WAVE ? (affine){yaw(0), {0, side * 0.12F, 0.1F}}
                                    : marching_foot(act, strides - 0.5F * (float)k, side));
    }
    if (act == PUPPET_WAVE)
        bend_arm(&p, THRONG_RIGHT_SHOULDER, compose(roll(-1.6F), yaw(-1.4F)),
                 1.3F + 0.4F * wave(2 * strides, 0));
    for (int j = 0; j < JOINTS && act == PUPPET_ON_THE_SPOT; j++) p.joints[j].at.x -= along;
    return p;
}

// ---- Saving ----

static rotation raised(int joint, float arm_angle) {
    if (joint < THRONG_LEFT_SHOULDER || joint >= THRONG_LEFT_HIP) return yaw(0);
    return roll(joint < THRONG_RIGHT_SHOULDER ? arm_angle : -arm_angle);
}

static rotation mixed(rotation a, rotation b, float share) {
    return rotation_along(add(scale(a.z, 1 - share), scale(b.z, share)),
                          add(scale(a.y, 1 - share), scale(b.y, share)));
}

// From the joint's axes, with the arms hanging, to its node's.
static rotation node_axes(puppet_clip clip, int joint) {
    if (clip.scrambled) return compose(yaw(1.1F * (float)joint), roll(0.9F * (float)joint + 1));
    return compose(inverse(raised(joint, clip.style.arm_angle)),
                   figurine_node(joint, clip.style).axes);
}

// Each node in its parent's space, and the hips in throng's.
static puppet locals_at(puppet_clip clip, float frame) {
    float lead = (float)(clip.t_frames + clip.easing);
    puppet p = puppet_at(clip.act, most(frame - lead, 0) / PUPPET_RATE), locals;
    float t_pose = clip.t_frames ? ease(lead, (float)clip.t_frames - 1, frame) : 0;
    for (int j = 0; j < JOINTS; j++) {
        rotation turn = mixed(p.joints[j].axes, raised(j, TURN / 4), t_pose);
        if (j > 0) attach(&p, j, turn);
        else p.joints[j].axes = turn;
    }
    for (int j = 0; j < JOINTS; j++) {
        p.joints[j].axes = compose(p.joints[j].axes, node_axes(clip, j));
        locals.joints[j] =
            j ? affine_compose(affine_inverse(p.joints[figurine_parents[j]]), p.joints[j])
              : p.joints[j];
    }
    return locals;
}

// BVH has no scale, so the placing goes into every node.
static affine placed(puppet_clip clip, affine local) {
    affine placing = clip.style.placing;
    if (affine_volume(placing) == 0) placing.axes = (rotation){{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    return affine_compose(placing, affine_compose(local, affine_inverse(placing)));
}

static void write_joint(FILE *file, puppet_clip clip, const puppet *rest, int joint, int depth) {
    vec at = joint ? placed(clip, rest->joints[joint]).at : (vec){0};
    const char *name = clip.style.names ? clip.style.names[joint] : NULL;
    (void)fprintf(file, "%*s%s ", depth, "", depth ? "JOINT" : "ROOT");
    if (name) (void)fprintf(file, "%s\n", strchr(name, ':') ? strchr(name, ':') + 1 : name);
    else (void)fprintf(file, "bone %d\n", joint * 7 % JOINTS);
    (void)fprintf(
        file, "%*s{\n%*s OFFSET %.4f %.4f %.4f\n%*s CHANNELS %s Zrotation Xrotation Yrotation\n",
        depth, "", depth, "", at.x, at.y, at.z, depth, "",
        joint == 0 || clip.six_channels ? "6 Xposition Yposition Zposition" : "3");
    for (int child = joint + 1; child < JOINTS; child++)
        if (figurine_parents[child] == joint) write_joint(file, clip, rest, child, depth + 1);
    if (joint + 1 == JOINTS || figurine_parents[joint + 1] != joint) {
        vec beyond = joint > THRONG_LEFT_HIP ? (vec){0.07F, 0, 0} : scale(bone_to(joint), 0.5F);
        at = placed(clip, (affine){yaw(0), unrotate(node_axes(clip, joint), beyond)}).at;
        (void)fprintf(file, "%*s End Site\n%*s {\n%*s  OFFSET %.4f %.4f %.4f\n%*s }\n", depth, "",
                      depth, "", depth, "", at.x, at.y, at.z, depth, "");
    }
    (void)fprintf(file, "%*s}\n", depth, "");
}

void puppet_save_bvh(puppet_clip clip, const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    const puppet rest = locals_at(clip, 0);
    int frames = clip.t_frames + clip.easing + clip.frames;
    (void)fputs("HIERARCHY\n", file);
    if (clip.static_root)
        (void)fputs("ROOT World\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n",
                    file);
    write_joint(file, clip, &rest, THRONG_HIPS, clip.static_root);
    (void)fprintf(file, "%sMOTION\nFrames: %d\nFrame Time: 0.0333333\n",
                  clip.static_root ? "}\n" : "", frames);
    for (int f = 0; f < frames; f++) {
        const puppet locals = locals_at(clip, (float)f);
        if (clip.static_root) (void)fputs("0 0 0 ", file);
        for (int j = 0; j < JOINTS; j++) {
            affine a = placed(clip, locals.joints[j]);
            rotation r = a.axes;
            if (j == 0 || clip.six_channels)
                (void)fprintf(file, "%.4f %.4f %.4f ", a.at.x, a.at.y, a.at.z);
            (void)fprintf(file, "%.2f %.2f %.2f%c", atan2f(-r.y.x, r.y.y) / DEGREE,
                          asinf(clamp(r.y.z, -1, 1)) / DEGREE, atan2f(-r.x.z, r.z.z) / DEGREE,
                          j + 1 < JOINTS ? ' ' : '\n');
        }
    }
    assert_int_equal(fclose(file), 0);
}

// A joint's rotation, or with -1 the position of the hips.
static void key_at(puppet_clip clip, int joint, float frame, float out[4]) {
    const puppet locals = locals_at(clip, frame);
    if (joint < 0) vec_put(out, locals.joints[0].at);
    else quaternion_of_rotation(locals.joints[joint].axes, out);
}

static int add_keys(figurine *f, puppet_clip clip, int joint, int frames, bool cubic) {
    static float values[MOST_FRAMES * 12];
    int width = joint < 0 ? 3 : 4, used = 0;
    for (int frame = 0; frame < frames; frame++) {
        float own[4], next[4];
        key_at(clip, joint, (float)frame, own);
        key_at(clip, joint, (float)frame + 0.1F, next);
        for (int part = 0; part < (cubic ? 3 : 1); part++)
            for (int c = 0; c < width; c++)
                values[used++] =
                    cubic && part != 1 ? (next[c] - own[c]) * 10 * PUPPET_RATE : own[c];
    }
    return figurine_add_accessor(f, values, (size_t)used * sizeof(float), used / width, 5126,
                                 joint < 0 ? "VEC3" : "VEC4");
}

void puppet_animate(figurine *f, puppet_clip clip, const char *name, const char *interpolation) {
    int frames = clip.t_frames + clip.easing + clip.frames;
    float times[MOST_FRAMES];
    assert_true(frames <= MOST_FRAMES);
    for (int frame = 0; frame < frames; frame++) times[frame] = (float)frame / PUPPET_RATE;
    int input =
        figurine_add_accessor(f, times, (size_t)frames * sizeof *times, frames, 5126, "SCALAR");
    json_t *samplers = json_array(), *channels = json_array();
    for (int joint = -1; joint < JOINTS; joint++) {
        int output = add_keys(f, clip, joint, frames, interpolation[0] == 'C');
        json_array_append_new(samplers, json_pack("{sisiss}", "input", input, "output", output,
                                                  "interpolation", interpolation));
        json_array_append_new(channels, json_pack("{si s{siss}}", "sampler", joint + 1, "target",
                                                  "node", joint < 0 ? 0 : joint, "path",
                                                  joint < 0 ? "translation" : "rotation"));
    }
    if (!json_object_get(f->document, "animations")) figurine_set(f, "animations", "[]");
    json_array_append_new(
        json_object_get(f->document, "animations"),
        json_pack("{sssoso}", "name", name, "samplers", samplers, "channels", channels));
}
