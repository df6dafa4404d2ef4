// Shapes MakeHuman's bodies, dresses them, and stands them in throng's rest pose at its base
// height.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/makehuman_kit.h"
#include "formats/rest_bones.h"
#include "people/repose.h"

static const char *const ages[MH_AGES] = {"baby", "child", "young", "old"};
static const char *const weights[MH_WEIGHTS] = {"min", "average", "max"};
static const char *const face_targets[MH_FACES] = {
    "nose/nose-scale-vert-incr", "nose/nose-scale-horiz-incr", "mouth/mouth-scale-horiz-incr",
    "chin/chin-width-incr",      "chin/chin-prominent-incr",   "head/head-scale-horiz-incr",
    "nose/nose-scale-depth-incr"};
enum { YOUNG = 2, AVERAGE = 1 };

typedef struct recipe {
    const char *ancestry, *muscle, *face;
    bool female;
    int age, weight;
} recipe;

typedef struct body {
    vec3 *points, *normals;
    throng_skeleton skeleton;
} body;

static throng_status add_target(const mh_kit *kit, const char *name, bool needed, vec3 *points) {
    char relative[160];
    (void)snprintf(relative, sizeof relative, "targets/%s.target", name);
    throng_path path = throng_path_join(kit->folder, relative);
    if (mh_has_target(path.text))
        return mh_add_target(path.text, 1, points, kit->base.mesh.vertex_count, kit->err);
    return needed ? throng_fail_at(kit->err, THRONG_BAD_INPUT, kit->folder, 0,
                                   "%s is missing; expected MakeHuman's targets for sex and age",
                                   relative)
                  : THRONG_OK;
}

static throng_status apply_targets(const mh_kit *kit, recipe r, vec3 *points) {
    const char *sex = r.female ? "female" : "male";
    char name[128];
    memcpy(points, kit->base.mesh.positions, kit->base.mesh.vertex_count * sizeof *points);
    (void)snprintf(name, sizeof name, "macrodetails/%s-%s-%s", r.ancestry, sex, ages[r.age]);
    RETURN_IF_FAILED(add_target(kit, name, true, points));
    (void)snprintf(name, sizeof name, "macrodetails/universal-%s-%s-%smuscle-%sweight", sex,
                   ages[r.age], r.muscle, weights[r.weight]);
    RETURN_IF_FAILED(add_target(kit, name, false, points));
    return r.face ? add_target(kit, r.face, false, points) : THRONG_OK;
}

static void repose(const mh_kit *kit, vec3 *points, vec3 joints[THRONG_JOINT_COUNT]) {
    const mh_rig *rig = &kit->rig;
    throng_source_bone bones[MH_MOST_BONES];
    float moves[MH_MOST_BONES][3][4];
    _Static_assert((int)MH_MOST_BONES <= THRONG_MOST_SOURCE_BONES, "the rig must fit");
    for (uint32_t b = 0; b < rig->count; b++) {
        const mh_bone *given = &rig->bones[b];
        vec3 head = {0, 0, 0};
        for (uint32_t i = 0; i < given->anchor_count; i++)
            head = vec3_step(head, points[given->anchors[i]], 1.0 / given->anchor_count);
        bones[b] = (throng_source_bone){given->parent, given->joint, {head.x, head.y, head.z}};
        if (given->joint >= 0) joints[given->joint] = head;
    }
    throng_rest_bones(bones, rig->count, moves);
    for (uint32_t b = 0; b < rig->count; b++)
        if (bones[b].joint >= 0)
            joints[bones[b].joint] = throng_move_by(moves[b], joints[bones[b].joint]);
    for (uint32_t p = 0; p < kit->point_count; p++) {
        const float *own = kit->weights + (size_t)p * rig->count;
        vec3 moved = points[p];
        for (uint32_t b = 0; b < rig->count; b++)
            if (own[b] > 0)
                moved = vec3_step(moved, vec3_sub(throng_move_by(moves[b], points[p]), points[p]),
                                  own[b]);
        points[p] = moved;
    }
}

static throng_status make_body(const mh_kit *kit, recipe r, body *out) {
    RETURN_IF_FAILED(apply_targets(kit, r, out->points));
    for (uint32_t a = 0; a < kit->asset_count; a++)
        mh_asset_fit(&kit->assets[a], out->points, out->points + kit->first_points[a]);
    for (vec3 *p = out->points; p < out->points + kit->point_count; p++)
        *p = (vec3){p->z, p->x, p->y};
    vec3 joints[THRONG_JOINT_COUNT] = {{0, 0, 0}};
    repose(kit, out->points, joints);
    if (!throng_stand_figure(out->points, kit->point_count, kit->triangles, 3 * kit->triangle_count,
                             3 * kit->skin_triangles, joints, &out->skeleton))
        return throng_fail_at(kit->err, THRONG_BAD_INPUT, kit->folder, 0,
                              "base.obj, its targets and the rig make no standing person; expected "
                              "MakeHuman's own, with y up");
    throng_find_normals(out->points, kit->point_count, kit->triangles, kit->triangle_count,
                        out->normals);
    return THRONG_OK;
}

static void store_morph(const mh_kit *kit, uint32_t morph, const body *to, const body *from) {
    throng_character *c = kit->character;
    for (uint32_t v = 0; v < c->vertex_count; v++) {
        uint32_t p = kit->sources[v];
        vec3 by = vec3_sub(to->points[p], from->points[p]),
             turn = vec3_sub(to->normals[p], from->normals[p]);
        const float both[6] = {(float)by.x,   (float)by.y,   (float)by.z,
                               (float)turn.x, (float)turn.y, (float)turn.z};
        memcpy(c->morphs[(size_t)morph * c->vertex_count + v], both, sizeof both);
    }
    kit->choices->skeletons[morph] = to->skeleton;
    mh_add_skeleton(&kit->choices->skeletons[morph], &from->skeleton, -1);
}

static void store_base(const mh_kit *kit, const body *base) {
    throng_character *c = kit->character;
    for (uint32_t v = 0; v < c->vertex_count; v++) {
        throng_put_vec3(c->vertices[v].position, base->points[kit->sources[v]]);
        throng_put_vec3(c->vertices[v].normal, base->normals[kit->sources[v]]);
    }
    c->skeleton = base->skeleton;
}

static throng_status add_morph(const mh_kit *kit, uint32_t morph, recipe r, const body *from,
                               body *spare) {
    RETURN_IF_FAILED(make_body(kit, r, spare));
    store_morph(kit, morph, spare, from);
    return THRONG_OK;
}

static throng_status make_morphs(const mh_kit *kit, body *base, body *usual, body *spare) {
    const recipe man = {"caucasian", "average", NULL, false, YOUNG, AVERAGE};
    RETURN_IF_FAILED(make_body(kit, man, base));
    store_base(kit, base);
    for (uint32_t i = 0; i < MH_FACES; i++) {
        recipe r = man;
        r.face = face_targets[i];
        RETURN_IF_FAILED(add_morph(kit, MH_MORPH_FACE + i, r, base, spare));
    }
    for (uint32_t i = 0; i < MH_CORNERS; i++) {
        recipe r = {"caucasian",
                    "average",
                    NULL,
                    i >= MH_CORNERS / 2,
                    (int)(i / MH_WEIGHTS % MH_AGES),
                    (int)(i % MH_WEIGHTS)};
        // Weight on little muscle is fat.
        if (r.weight > AVERAGE) r.muscle = "min";
        RETURN_IF_FAILED(add_morph(kit, i, r, base, spare));
    }
    for (uint32_t female = 0; female < 2; female++) {
        recipe r = man;
        r.female = female;
        RETURN_IF_FAILED(make_body(kit, r, usual));
        for (uint32_t i = 0; i < 3; i++) {
            r.ancestry = i == 0 ? "african" : i == 1 ? "asian" : "caucasian";
            r.muscle = i == 2 ? "max" : "average";
            RETURN_IF_FAILED(add_morph(kit, MH_MORPH_AFRICAN + 2 * i + female, r, usual, spare));
        }
    }
    return THRONG_OK;
}

throng_status mh_shape(mh_kit *kit) {
    throng_character *c = kit->character;
    size_t count = kit->point_count;
    vec3 *room = throng_allocate(NULL, 6 * count, sizeof *room);
    c->morphs = throng_allocate(NULL, (size_t)MH_MORPHS * c->vertex_count, sizeof *c->morphs);
    c->morph_count = MH_MORPHS;
    body bodies[3];
    for (size_t i = 0; room && i < 3; i++)
        bodies[i] = (body){.points = room + 2 * i * count, .normals = room + (2 * i + 1) * count};
    throng_status status = room && c->morphs ? make_morphs(kit, &bodies[0], &bodies[1], &bodies[2])
                                             : throng_fail_memory(kit->err);
    throng_release(NULL, room);
    return status;
}
