// MakeHuman's rigs, as MPFB writes them: rig.NAME.json and weights.NAME.json.
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/makehuman_files.h"
#include "formats/text.h"

// In the order of throng_joint, after any prefix that ends in a colon.
static const struct {
    const char *name, *bones[THRONG_JOINT_COUNT];
} known_rigs[] = {{"game_engine",
                   {"pelvis", "spine_01", "spine_03", "neck_01", "head", "upperarm_l", "lowerarm_l",
                    "hand_l", "upperarm_r", "lowerarm_r", "hand_r", "thigh_l", "calf_l", "foot_l",
                    "ball_l", "thigh_r", "calf_r", "foot_r", "ball_r"}},
                  {"mixamo",
                   {"Hips", "Spine", "Spine2", "Neck", "Head", "LeftArm", "LeftForeArm", "LeftHand",
                    "RightArm", "RightForeArm", "RightHand", "LeftUpLeg", "LeftLeg", "LeftFoot",
                    "LeftToeBase", "RightUpLeg", "RightLeg", "RightFoot", "RightToeBase"}}};

typedef struct rig_reader {
    const char *path;
    const char *const *joints;
    const throng_obj *base;
    mh_rig *rig;
    const char *names[MH_MOST_BONES];
    throng_error *err;
} rig_reader;

static throng_status load_json(const char *path, json_t **out, throng_error *err) {
    char *text;
    RETURN_IF_FAILED(mh_text_load(path, &text, err));
    json_error_t fault;
    *out = json_loads(text, 0, &fault);
    throng_release(NULL, text);
    return *out ? THRONG_OK
                : throng_fail_at(err, THRONG_BAD_INPUT, path, (uint32_t)fault.line,
                                 "%s; expected JSON", fault.text);
}

static throng_status refuse_bone(const rig_reader *r, const char *name, const char *fault) {
    return throng_fail_at(r->err, THRONG_BAD_INPUT, r->path, 0, "the bone '%s' %s",
                          throng_excerpt_of(name, strlen(name)).text, fault);
}

static int bone_named(const rig_reader *r, const char *name) {
    for (uint32_t i = 0; i < r->rig->count; i++)
        if (strcmp(r->names[i], name) == 0) return (int)i;
    return -1;
}

static bool is_vertex(const rig_reader *r, const json_t *value) {
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           json_integer_value(value) < r->base->mesh.vertex_count;
}

static void add_anchor(mh_bone *bone, uint32_t vertex) {
    for (uint32_t i = 0; i < bone->anchor_count; i++)
        if (bone->anchors[i] == vertex) return;
    if (bone->anchor_count < MH_MOST_ANCHORS) bone->anchors[bone->anchor_count++] = vertex;
}

static void find_anchors(const rig_reader *r, const json_t *head, mh_bone *bone) {
    const char *cube = json_string_value(json_object_get(head, "cube_name"));
    const json_t *list = json_object_get(head, "vertex_indices"),
                 *one = json_object_get(head, "vertex_index");
    for (const throng_obj_group *g = r->base->groups;
         cube && g < r->base->groups + r->base->group_count; g++)
        for (uint32_t c = 0; strcmp(g->name, cube) == 0 && c < 3 * g->triangle_count; c++)
            add_anchor(bone, r->base->mesh.corners[3 * g->first_triangle + c]);
    if (bone->anchor_count) return;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (is_vertex(r, json_array_get(list, i)))
            add_anchor(bone, (uint32_t)json_integer_value(json_array_get(list, i)));
    if (is_vertex(r, one)) add_anchor(bone, (uint32_t)json_integer_value(one));
}

// Each pass takes the bones whose parents are known.
static throng_status read_bones(rig_reader *r, json_t *bones) {
    if (json_object_size(bones) > MH_MOST_BONES)
        return throng_fail_at(r->err, THRONG_BAD_INPUT, r->path, 0,
                              "the rig has %zu bones; expected at most %d", json_object_size(bones),
                              MH_MOST_BONES);
    uint32_t found = 0;
    r->rig->count = 0;
    for (uint32_t before = UINT32_MAX; before != r->rig->count;) {
        before = r->rig->count;
        const char *name;
        json_t *given;
        json_object_foreach(bones, name, given) {
            const char *parent = json_string_value(json_object_get(given, "parent")),
                       *colon = strrchr(name, ':');
            if (bone_named(r, name) >= 0 || (parent && *parent && bone_named(r, parent) < 0))
                continue;
            mh_bone *bone = &r->rig->bones[r->rig->count];
            *bone =
                (mh_bone){.parent = parent && *parent ? bone_named(r, parent) : -1, .joint = -1};
            find_anchors(r, json_object_get(given, "head"), bone);
            if (!bone->anchor_count)
                return refuse_bone(r, name, "has a head that is not in base.obj");
            for (int j = 0; j < THRONG_JOINT_COUNT; j++)
                if (!(found >> j & 1) && strcmp(colon ? colon + 1 : name, r->joints[j]) == 0)
                    bone->joint = j;
            if (bone->joint >= 0) found |= 1U << bone->joint;
            r->names[r->rig->count++] = name;
        }
    }
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        if (!(found >> j & 1))
            return refuse_bone(r, r->joints[j], "is missing, or does not hang from the root");
    return THRONG_OK;
}

static throng_status read_weights(const rig_reader *r, json_t *all) {
    mh_rig *rig = r->rig;
    rig->weights =
        throng_allocate(NULL, (size_t)r->base->mesh.vertex_count * rig->count, sizeof(float));
    if (!rig->weights) return throng_fail_memory(r->err);
    bool any = false;
    for (uint32_t bone = 0; bone < rig->count; bone++) {
        const json_t *list = json_object_get(all, r->names[bone]);
        for (size_t i = 0; i < json_array_size(list); i++, any = true) {
            const json_t *vertex = json_array_get(json_array_get(list, i), 0),
                         *weight = json_array_get(json_array_get(list, i), 1);
            if (!is_vertex(r, vertex) || !json_is_number(weight))
                return refuse_bone(r, r->names[bone],
                                   "has a weight that is not [a vertex of base.obj, a number]");
            rig->weights[json_integer_value(vertex) * rig->count + bone] =
                (float)saturate(json_number_value(weight));
        }
    }
    return any ? THRONG_OK
               : throng_fail_at(r->err, THRONG_BAD_INPUT, r->path, 0,
                                "there are no weights for the rig's bones");
}

static bool find_file(const char *folder, const char *kind, const char *rig, throng_path *out) {
    for (int i = 0; i < 4; i++) {
        char name[96];
        (void)snprintf(name, sizeof name, "rigs/%s%s.%s.json%s", i / 2 ? "standard/" : "", kind,
                       rig, i % 2 ? ".gz" : "");
        *out = throng_path_join(folder, name);
        if (throng_is_file(out->text)) return true;
    }
    return false;
}

throng_status mh_rig_load(const char *folder, const throng_obj *base, mh_rig *out,
                          throng_error *err) {
    for (size_t i = 0; i < COUNT_OF(known_rigs); i++) {
        throng_path rig_path, weights_path;
        if (!find_file(folder, "rig", known_rigs[i].name, &rig_path) ||
            !find_file(folder, "weights", known_rigs[i].name, &weights_path))
            continue;
        rig_reader r = {.path = rig_path.text,
                        .joints = known_rigs[i].bones,
                        .base = base,
                        .rig = out,
                        .err = err};
        json_t *rig = NULL, *weights = NULL;
        throng_status status = load_json(rig_path.text, &rig, err);
        json_t *nested = json_object_get(rig, "bones");
        if (status == THRONG_OK) status = read_bones(&r, nested ? nested : rig);
        r.path = weights_path.text;
        if (status == THRONG_OK) status = load_json(weights_path.text, &weights, err);
        if (status == THRONG_OK) status = read_weights(&r, json_object_get(weights, "weights"));
        json_decref(rig);
        json_decref(weights);
        return status;
    }
    return throng_fail_at(err, THRONG_BAD_INPUT, folder, 0,
                          "there is no rig; expected rigs/rig.game_engine.json or "
                          "rigs/rig.mixamo.json, with its weights");
}
