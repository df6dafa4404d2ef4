#include "people/bones.h"

#include "people/placement.h"

// The joint at the far end of the bone that starts at `joint`, or `joint` itself if there is none.
static throng_joint far_end(throng_joint joint) {
    bool last = joint == THRONG_HEAD || joint == THRONG_LEFT_HAND || joint == THRONG_RIGHT_HAND ||
                joint == THRONG_LEFT_BALL || joint == THRONG_RIGHT_BALL;
    return last ? joint : joint + 1;
}

static vec3 scales_of(const throng_proportions *p, throng_joint joint) {
    switch (joint) {
    case THRONG_HIPS: return (vec3){p->hips.depth, p->hips.width, 1};
    case THRONG_SPINE: return (vec3){p->belly.depth, p->belly.width, 1};
    case THRONG_CHEST: return (vec3){p->chest.depth, p->chest.width, 1};
    case THRONG_NECK: return (vec3){p->neck, p->neck, 1};
    case THRONG_HEAD: return (vec3){p->head.depth, p->head.width, p->head_height};
    case THRONG_LEFT_SHOULDER:
    case THRONG_RIGHT_SHOULDER: return (vec3){p->upper_arm, p->upper_arm, p->upper_arm};
    case THRONG_LEFT_ELBOW:
    case THRONG_RIGHT_ELBOW: return (vec3){p->forearm, p->forearm, p->forearm};
    case THRONG_LEFT_HAND:
    case THRONG_RIGHT_HAND: return (vec3){p->hand, p->hand, p->hand};
    case THRONG_LEFT_HIP:
    case THRONG_RIGHT_HIP: return (vec3){p->thigh, p->thigh, 1};
    case THRONG_LEFT_KNEE:
    case THRONG_RIGHT_KNEE: return (vec3){p->calf, p->calf, 1};
    default: return (vec3){1, 1, 1};
    }
}

// From the standard body at rest to a person's own. A point p from `from` goes to
// scales * p + miss * (bone . p) from `to`.
typedef struct stretch {
    vec3 scales, from, to;
    vec3 bone, miss;
} stretch;

static inline vec3 times(vec3 a, vec3 b) { return (vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }

// Scales across the bone, and along it takes both its ends to the person's own joints.
static inline stretch stretch_of(const throng_posed *person, throng_joint joint) {
    stretch s = {.scales = scales_of(&person->proportions, joint),
                 .from = rest_of(person->standard, joint),
                 .to = rest_of(person->skeleton, joint)};
    if (far_end(joint) == joint) return s;
    s.bone = vec3_sub(rest_of(person->standard, far_end(joint)), s.from);
    vec3 own = vec3_sub(rest_of(person->skeleton, far_end(joint)), s.to);
    s.miss = vec3_scale(vec3_sub(own, times(s.scales, s.bone)), 1 / vec3_dot(s.bone, s.bone));
    return s;
}

static inline void apply_stretch(const stretch *s, double scale, float rows[3][4]) {
    double shrink = 1 / scale;
    for (int r = 0; r < 3; r++) {
        vec3 row = {rows[r][0], rows[r][1], rows[r][2]};
        vec3 stretched = vec3_step(times(row, s->scales), s->bone, vec3_dot(row, s->miss));
        rows[r][0] = (float)stretched.x;
        rows[r][1] = (float)stretched.y;
        rows[r][2] = (float)stretched.z;
        rows[r][3] += (float)(shrink * (vec3_dot(row, s->to) - vec3_dot(stretched, s->from)));
    }
}

void throng_stretch_bone(const throng_posed *person, throng_joint like, float rows[3][4]) {
    stretch s = stretch_of(person, like);
    apply_stretch(&s, person->scale, rows);
}

void throng_stretch_hem(const throng_posed *person, float rows[3][4]) {
    const throng_proportions *p = &person->proportions;
    // It has to clear both the seat and the thighs.
    stretch s = {.scales = {fmaxf(p->hips.depth, p->thigh),
                            fmaxf(p->hips.width, (p->hips.width + p->thigh) / 2), p->leg_length},
                 .from.z = person->standard->rest[THRONG_LEFT_HIP][2],
                 .to.z = person->skeleton->rest[THRONG_LEFT_HIP][2]};
    apply_stretch(&s, person->scale, rows);
}

void throng_bones_of(const throng_look *look, const throng_pose *pose, const float feet[3],
                     throng_bones *out) {
    throng_traits traits = throng_traits_of(look->body);
    throng_skeleton skeleton, standard;
    throng_standard_skeleton(traits, throng_fat_of(traits), &standard);
    throng_skeleton_of(traits, &skeleton);
    vec3 origin = {feet[0], feet[1], feet[2]};
    double scale = traits.height / THRONG_BASE_HEIGHT;
    const throng_posed person = {
        look, &skeleton, pose, origin, scale, &standard, throng_proportions_of(traits)};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        placement joint = pose->joints[j];
        const vec3 axes[3] = {column(joint, 0), column(joint, 1), column(joint, 2)};
        set_bone(out->rows[j], axes, rest_of(&skeleton, j), vec3_add(origin, column(joint, 3)),
                 scale);
        throng_stretch_bone(&person, j, out->rows[j]);
    }
    throng_fold_bones(&person, out);
    throng_hem_bones(&person, out);
    throng_gear_bones(&person, out);
}
