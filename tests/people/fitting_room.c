#include "fitting_room.h"

#include "check.h"
#include "people/cloth_fit.h"
#include "people/placement.h"

#define TICK 0.05

const struct outfit outfits[OUTFIT_COUNT] = {
    {"blouse", "pencil_skirt"}, {"jumper", "full_skirt"}, {"tee", "long_skirt"},
    {"coat", "trousers"},       {"tunic", "jeans"},       {"robe", "none"},
    {"ihram", "none"},          {"dress", "none"},        {"sundress", "none"}};

int make_family(void **state) { return throng_family_create(NULL, (throng_family **)state, NULL); }

int free_family(void **state) {
    throng_family_destroy(*state);
    return 0;
}

throng_body_part hanging_part(const mannequin *m) {
    bool skirted = throng_part_hangs(m->family, m->look.outfit.bottom);
    return skirted ? m->look.outfit.bottom : m->look.outfit.top;
}

static void pin(const mannequin *m, const char *feature, const char *value) {
    assert_ok(throng_cast_pin(m->cast, 1, 1, feature, value, &err));
}

static void dress(mannequin *m, int wearer, const char *top, const char *bottom) {
    static const char *const features[] = {"sex", "age", "height", "build"};
    static const char *const wearers[WEARER_COUNT][4] = {{"female", "30", "1.64", "0"},
                                                         {"female", "6", "1.15", "0"},
                                                         {"male", "50", "1.72", "1"},
                                                         {"male", "25", "2.0", "-0.6"}};
    assert_ok(throng_cast_create(1, NULL, &m->cast, &err));
    for (int f = 0; f < 4; f++) pin(m, features[f], wearers[wearer][f]);
    pin(m, "top", top);
    pin(m, "bottom", bottom);
    assert_ok(throng_cast_look(m->cast, 1, &m->look, &err));
}

static void seek(mannequin *m, double time) {
    for (; (m->ticks - 1) * TICK < time - 1e-9; m->ticks++) {
        throng_person person = {
            .serial = 1, .x = m->ticks * TICK * m->speed, .vx = (float)m->speed};
        assert_ok(throng_frame_record(m->frame, m->ticks * TICK, &person, 1, sizeof person, &err));
    }
    throng_frame_seek(m->frame, m->time = time);
    throng_frame_pose(m->frame, 0, &m->pose);
    uint32_t count;
    const throng_figure *figure = throng_frame_figures(m->frame, &count);
    m->seat = throng_seat_of(figure, &m->pose);
    throng_cloth_set_seat(m->cloth, figure->has_seat || figure->wheelchair ? &m->seat : NULL);
}

void mannequin_start(mannequin *m, const throng_family *family, int wearer, const char *top,
                     const char *bottom, double speed) {
    *m = (mannequin){.family = family, .cloth = throng_cloth_create(family), .speed = speed};
    assert_non_null(m->cloth);
    dress(m, wearer, top, bottom);
    assert_ok(throng_frame_create(1, NULL, &m->frame, &err));
    throng_frame_set_cast(m->frame, m->cast);
    seek(m, 1);
    throng_cloth_begin(m->cloth, &m->look, &m->pose, (const double[3]){speed, 0, 0});
}

void mannequin_advance(mannequin *m, double seconds) {
    seek(m, m->time + seconds);
    throng_cloth_advance(m->cloth, &m->pose, (const double[3]){m->speed * seconds, 0, 0}, seconds);
}

void mannequin_finish(mannequin *m) {
    throng_cloth_destroy(m->cloth);
    throng_frame_destroy(m->frame);
    throng_cast_destroy(m->cast);
}

static throng_pose rest_pose(const throng_look *look) {
    throng_skeleton skeleton;
    throng_skeleton_of(throng_traits_of(look->body), &skeleton);
    throng_pose pose = {0};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        for (int c = 0; c < 3; c++) {
            pose.joints[j][c][c] = 1;
            pose.joints[j][c][3] = skeleton.rest[j][c];
        }
    return pose;
}

static vec3 skinned(const throng_fitting *skinning, throng_body_part part, uint32_t index) {
    double covered =
        (skinning->family->vertices[index].position[2] - skinning->bones.covered_from) / 0.06;
    if (throng_part_kind_of(part) != THRONG_KIND_BOTTOM || covered <= 0)
        return throng_fit_vertex(skinning, index).position;
    throng_fitting drawn_in = *skinning;
    for (int bone = 0; bone < THRONG_BONE_COUNT; bone++)
        for (int i = 0; i < 6; i++)
            drawn_in.bones.rows[bone][i / 2][i % 2] *= (float)(1 - 0.85 * saturate(covered));
    return throng_fit_vertex(&drawn_in, index).position;
}

vec3 *drawn_vertices(const mannequin *m, throng_body_part part, uint32_t level, bool at_rest) {
    const throng_part_mesh *mesh = &m->family->meshes[level][part];
    vec3 *drawn = calloc(mesh->vertex_count + 1, sizeof *drawn);
    throng_cloth_vertex *moved = calloc(mesh->vertex_count + 1, sizeof *moved);
    if (!drawn || !moved) fail_now("no memory\n");
    const float feet[3] = {0};
    bool moves = !at_rest && level <= THRONG_LAST_CLOTH_LEVEL;
    for (int layer = 0; layer < THRONG_LAYER_COUNT && moves; layer++)
        if (throng_cloth_mesh(m->cloth, layer, level) == mesh)
            assert_true(throng_cloth_place(m->cloth, layer, level, feet, 1, moved));
    throng_fitting skinning = {.family = m->family};
    throng_pose pose = at_rest ? rest_pose(&m->look) : m->pose;
    throng_look_shapes(&m->look, skinning.shapes);
    throng_bones_of(&m->look, &pose, feet, &skinning.bones);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *to = moved[v].position;
        if (moved[v].share < 127) drawn[v] = skinned(&skinning, part, mesh->first_vertex + v);
        drawn[v] = vec3_mix(drawn[v], (vec3){to[0], to[1], to[2]}, moved[v].share / 127.0);
    }
    free(moved);
    return drawn;
}

// Below the pins, and not the dark inside that closes a garment from below.
static bool is_hanging_cloth(const throng_body_vertex *vertices, const uint16_t *corners) {
    for (int c = 0; c < 3; c++) {
        const throng_body_vertex *v = &vertices[corners[c]];
        vec3 out = vec3_unit((vec3){v->position[0], v->position[1], 0});
        if (!throng_vertex_hangs(v) || v->position[2] > CLOTH_FREE ||
            v->normal[0] * out.x + v->normal[1] * out.y < 0.4)
            return false;
    }
    return true;
}

double greatest_stretch(const mannequin *m, throng_body_part garment, uint32_t level,
                        const vec3 *rest, const vec3 *drawn) {
    const throng_part_mesh *mesh = &m->family->meshes[level][garment];
    const uint16_t *first = m->family->indices + mesh->first_index;
    double most = -1;
    for (const uint16_t *t = first; t < first + mesh->index_count; t += 3) {
        if (!is_hanging_cloth(m->family->vertices + mesh->first_vertex, t)) continue;
        double lengths[3];
        for (int c = 0; c < 3; c++)
            lengths[c] = vec3_length(vec3_sub(rest[t[c]], rest[t[(c + 1) % 3]]));
        for (int c = 0; c < 3; c++) {
            // The longest side is a diagonal of the weave, which shears without stretching.
            if (lengths[c] >= fmax(lengths[(c + 1) % 3], lengths[(c + 2) % 3])) continue;
            most = fmax(most,
                        vec3_length(vec3_sub(drawn[t[c]], drawn[t[(c + 1) % 3]])) / lengths[c] - 1);
        }
    }
    return most;
}

typedef struct segment {
    vec3 from, to;
} segment;

static double volume(vec3 a, vec3 b, vec3 c, vec3 d) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), vec3_sub(d, a));
}

static bool crosses(segment s, vec3 a, vec3 b, vec3 c) {
    if (volume(a, b, c, s.from) * volume(a, b, c, s.to) >= 0) return false;
    bool side = volume(s.from, s.to, a, b) > 0;
    return (volume(s.from, s.to, b, c) > 0) == side && (volume(s.from, s.to, c, a) > 0) == side;
}

int count_piercings(const mannequin *m, throng_body_part garment, uint32_t level, const vec3 *drawn,
                    throng_body_part limb) {
    const throng_part_mesh *inner = &m->family->meshes[level][limb];
    const throng_part_mesh *outer = &m->family->meshes[level][garment];
    vec3 *skin = drawn_vertices(m, limb, level, false);
    segment *segments = calloc(inner->index_count + 4, sizeof *segments);
    if (!segments) fail_now("no memory\n");
    uint32_t count = 0;
    for (int bone = 0; bone < 4; bone++) {
        int joint = (bone < 2 ? THRONG_LEFT_HIP : THRONG_RIGHT_HIP) + bone % 2;
        segments[count++] =
            (segment){column(m->pose.joints[joint], 3), column(m->pose.joints[joint + 1], 3)};
    }
    const uint16_t *corners = m->family->indices + inner->first_index;
    for (uint32_t i = 0; i < inner->index_count; i += 3)
        segments[count++] = (segment){skin[corners[i]], skin[corners[i + 1]]};
    int piercings = 0;
    corners = m->family->indices + outer->first_index;
    for (const uint16_t *t = corners; t < corners + outer->index_count; t += 3) {
        if (!is_hanging_cloth(m->family->vertices + outer->first_vertex, t)) continue;
        vec3 a = drawn[t[0]], b = drawn[t[1]], c = drawn[t[2]];
        double low = fmin(a.z, fmin(b.z, c.z)), high = fmax(a.z, fmax(b.z, c.z));
        for (const segment *s = segments; s < segments + count; s++)
            if ((s->from.z > low || s->to.z > low) && (s->from.z < high || s->to.z < high))
                piercings += crosses(*s, a, b, c);
    }
    free(segments);
    free(skin);
    return piercings;
}
