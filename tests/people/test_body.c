// The generated meshes: the naked body, and people dressed, shaped and posed as the shaders do it.
#include "check.h"
#include "city_look.h"
#include "motion/frame.h"
#include "people/family.h"
#include "people/model.h"

enum { SEED = 3 };

static int make_family(void **state) {
    return throng_family_create(NULL, (throng_family **)state, NULL);
}

static int free_family(void **state) {
    throng_family_destroy(*state);
    return 0;
}

// ---- The naked body ----

typedef struct half_edge {
    uint32_t from, to, face;
} half_edge;

static int by_ends(const void *a, const void *b) {
    const half_edge *x = a, *y = b;
    return x->from != y->from ? (int)x->from - (int)y->from : (int)x->to - (int)y->to;
}

static vec3 area_of(const throng_draft *draft, uint32_t face, throng_body_shape shape) {
    const draft_face *f = &draft->faces[face];
    vec3 at[4];
    for (uint32_t c = 0; c < 4; c++) at[c] = draft->vertices[f->corners[c % f->count]].at[shape];
    return vec3_scale(vec3_cross(vec3_sub(at[2], at[0]), vec3_sub(at[3], at[1])), 0.5);
}

static throng_modeller *naked_body(uint32_t level) {
    throng_modeller *model = malloc(sizeof *model);
    if (!model) fail_now("no memory\n");
    throng_model_start(model, level);
    throng_model_body(model);
    return model;
}

static void test_the_body_is_one_closed_smooth_surface(void **state) {
    (void)state;
    static half_edge edges[4 * DRAFT_CAPACITY];
    for (uint32_t level = 0; level <= LAST_SUBDIVIDED_LEVEL; level++) {
        throng_modeller *model = naked_body(level);
        const throng_draft *draft = &model->draft;
        uint32_t count = 0, sharp = 0, corners = 0, open = 0;
        for (uint32_t f = 0; f < draft->face_count; f++)
            for (uint32_t c = 0, n = draft->faces[f].count; c < n; c++)
                edges[count++] = (half_edge){draft->faces[f].corners[c],
                                             draft->faces[f].corners[(c + 1) % n], f};
        qsort(edges, count, sizeof *edges, by_ends);
        for (uint32_t e = 0; e < count; e++) {
            corners += e == 0 || edges[e - 1].from != edges[e].from;
            assert_true(e == 0 || by_ends(&edges[e - 1], &edges[e]) != 0);
            const half_edge *twin = bsearch(&(half_edge){edges[e].to, edges[e].from, 0}, edges,
                                            count, sizeof *edges, by_ends);
            // Level 1 is modelled only up to the neck, since its head is thinned from level 0.
            if (!twin && level == 1 && draft->faces[edges[e].face].zone == ZONE_HEAD) {
                open++;
                continue;
            }
            if (!twin) fail_now("level %u has a hole beside face %u\n", level, edges[e].face);
            // Ears are folded, and the rim of an eyeball is hidden.
            if (draft->faces[twin->face].zone == ZONE_HEAD &&
                draft->vertices[twin->from].marks[1] != 0)
                continue;
            sharp += vec3_dot(vec3_unit(area_of(draft, edges[e].face, 0)),
                              vec3_unit(area_of(draft, twin->face, 0))) < 0.5;
        }
        // Euler's formula gives 2 for each closed shell: the body, ten fingers, two ears and two
        // eyeballs. It gives 1 for a shell with one opening.
        assert_int_equal(corners + draft->face_count - (count + open) / 2, level == 0 ? 2 * 15 : 1);
        if (level == 0) assert_between((double)sharp / count, 0, 0.025);
        free(model);
    }
}

static double litres(const throng_draft *draft, throng_body_shape shape) {
    double volume = 0;
    for (uint32_t f = 0; f < draft->face_count; f++)
        volume += vec3_dot(draft->vertices[draft->faces[f].corners[0]].at[shape],
                           area_of(draft, f, shape)) /
                  3;
    return volume * 1e-6;
}

// A litre of a person weighs about 1.03 kg. The body ends in its shoes, less two litres of feet.
static void test_bodies_have_a_human_mass_for_their_height(void **state) {
    (void)state;
    throng_modeller *model = naked_body(0);
    const struct {
        throng_body_shape shape;
        double height, least_index, most_index;
    } cases[] = {{THRONG_SHAPE_BASE, 1.76, 21, 26},
                 {THRONG_SHAPE_WOMAN, 1.64, 19, 25},
                 {THRONG_SHAPE_CHILD, 1.11, 13.5, 18},
                 {THRONG_SHAPE_HEAVY_MAN, 1.76, 44, 52},
                 {THRONG_SHAPE_HEAVY_WOMAN, 1.64, 44, 52}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double mass = 1.03 * (litres(&model->draft, cases[i].shape) + 2) *
                      pow(cases[i].height / THRONG_BASE_HEIGHT, 3);
        assert_between(mass / square(cases[i].height), cases[i].least_index, cases[i].most_index);
    }
    free(model);
}

// ---- The family ----

static void test_every_vertex_is_fully_weighted_and_every_index_in_range(void **state) {
    const throng_family *family = *state;
    for (const throng_body_vertex *v = family->vertices;
         v < family->vertices + family->vertex_count; v++) {
        assert_int_equal(v->weights[0] + v->weights[1] + v->weights[2] + v->weights[3], 255);
        for (int i = 0; i < 4; i++) assert_true(v->bones[i] < THRONG_BONE_COUNT);
        assert_between(vec3_length((vec3){v->normal[0], v->normal[1], v->normal[2]}), 0.999, 1.001);
        assert_between(v->openness, 0.01, 1);
    }
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (int part = 0; part < THRONG_PART_COUNT; part++) {
            const throng_part_mesh *mesh = &family->meshes[level][part];
            // A shaved head is only painted, and so are beards from afar.
            bool beard = part >= THRONG_PART_MOUSTACHE && part <= THRONG_PART_HANDLEBAR;
            if (part == THRONG_HAIR_SHAVED || (beard && level > 2)) continue;
            // An outfit's extras vanish at coarse levels.
            bool extra = (part >= THRONG_EXTRA_COLLAR && part < THRONG_BOTTOM_TROUSERS) ||
                         part == THRONG_EXTRA_BELT;
            // So do small accessories, of which a ring is the first to go.
            bool gear = throng_part_kind_of(part) == THRONG_KIND_GEAR;
            assert_true(mesh->index_count > 0 || part == THRONG_BOTTOM_NONE ||
                        (extra && level > 1) || (gear && level > 0));
            for (uint32_t i = 0; i < mesh->index_count; i++)
                assert_true(family->indices[mesh->first_index + i] < mesh->vertex_count);
        }
}

static void test_each_level_keeps_to_its_budget_of_triangles(void **state) {
    const throng_family *family = *state;
    static const double least[THRONG_LEVEL_COUNT] = {10000, 3500, 970, 370, 170};
    static const double most[THRONG_LEVEL_COUNT] = {20000, 8600, 3000, 740, 340};
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (uint32_t serial = 1; serial <= 3000; serial++) {
            throng_look look = city_look(SEED, serial, throng_traits_draw(SEED, serial));
            throng_body_part parts[THRONG_MOST_PARTS];
            uint32_t triangles = 0;
            for (uint32_t i = 0, count = throng_look_parts(&look, parts); i < count; i++)
                triangles += family->meshes[level][parts[i]].index_count / 3;
            assert_between(triangles, least[level], most[level]);
        }
}

// By the divergence theorem, from the middle of the head.
static double volume_of(const throng_family *family, const throng_part_mesh *mesh) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        vec3 at[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t index = mesh->first_vertex + family->indices[mesh->first_index + i + k];
            const float *place = family->vertices[index].position;
            at[k] = (vec3){place[0], place[1], place[2] - 1.64};
        }
        volume += vec3_dot(at[0], vec3_cross(at[1], at[2])) / 6;
    }
    return volume;
}

static void test_a_thinned_head_keeps_its_volume_with_far_fewer_triangles(void **state) {
    const throng_family *family = *state;
    const throng_part_mesh *fine = &family->meshes[0][THRONG_PART_HEAD];
    const throng_part_mesh *thinned = &family->meshes[1][THRONG_PART_HEAD];
    assert_between((double)thinned->index_count / fine->index_count, 0.1, 0.25);
    assert_between(volume_of(family, thinned) / volume_of(family, fine), 0.99, 1.01);
}

static bool has_vertex_at(const throng_family *family, const throng_part_mesh *mesh,
                          const float *place) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *own = family->vertices[mesh->first_vertex + v].position;
        if (vec3_length((vec3){own[0] - place[0], own[1] - place[1], own[2] - place[2]}) < 1e-4)
            return true;
    }
    return false;
}

static void test_thinned_hands_meet_modelled_arms_all_round(void **state) {
    const throng_family *family = *state;
    uint32_t shared[2] = {0, 0};
    for (int level = 0; level < 2; level++) {
        const throng_part_mesh *arms = &family->meshes[level][THRONG_PART_ARMS];
        for (uint32_t v = 0; v < arms->vertex_count; v++)
            shared[level] += has_vertex_at(family, &family->meshes[level][THRONG_PART_HANDS],
                                           family->vertices[arms->first_vertex + v].position);
    }
    assert_true(shared[0] > 0);
    assert_int_equal(shared[1], shared[0]);
}

typedef struct posed {
    throng_traits traits;
    throng_look look;
    float shapes[THRONG_SHAPE_COUNT];
    throng_bones bones;
} posed;

// Somebody who has been moving along +x for a while, relative to their feet.
static posed pose_person(uint32_t serial, float speed) {
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    for (int tick = 0; tick <= 20; tick++) {
        throng_person person = {.serial = serial, .x = 0.1 * tick * speed, .vx = speed};
        assert_ok(throng_frame_record(frame, 0.1 * tick, &person, 1, sizeof person, &err));
    }
    throng_frame_seek(frame, 2);
    throng_pose pose;
    throng_frame_pose(frame, 0, &pose);
    throng_frame_destroy(frame);
    posed p = {.look = city_look(SEED, serial, throng_traits_draw(SEED, serial))};
    p.traits = throng_traits_of(p.look.body);
    throng_look_shapes(&p.look, p.shapes);
    throng_bones_of(&p.look, &pose, (float[3]){0}, &p.bones);
    return p;
}

static vec3 skin(const throng_family *family, const posed *p, uint32_t index) {
    const throng_body_vertex *v = &family->vertices[index];
    double shaped[4] = {v->position[0], v->position[1], v->position[2], 1}, out[3] = {0};
    for (int s = 1; s < THRONG_SHAPE_COUNT; s++)
        for (int c = 0; c < 3; c++)
            shaped[c] +=
                p->shapes[s] * family->offsets[index * THRONG_OFFSET_COUNT + s - 1].position[c];
    for (int i = 0; i < 4; i++)
        for (int row = 0; row < 3; row++)
            for (int c = 0; c < 4; c++)
                out[row] += v->weights[i] / 255.0 * p->bones.rows[v->bones[i]][row][c] * shaped[c];
    return (vec3){out[0], out[1], out[2]};
}

typedef struct bounds {
    vec3 least, most;
    double reach; // From half way up.
} bounds;

// Of the vertices of a part that are, on the base man, between two heights.
static bounds bounds_of(const throng_family *family, const posed *p, int level,
                        throng_body_part part, double low, double high) {
    const throng_part_mesh *mesh = &family->meshes[level][part];
    bounds b = {{9, 9, 9}, {-9, -9, -9}, 0};
    for (uint32_t i = mesh->first_vertex; i < mesh->first_vertex + mesh->vertex_count; i++) {
        if (family->vertices[i].position[2] < low || family->vertices[i].position[2] > high)
            continue;
        vec3 v = skin(family, p, i);
        b.least = (vec3){fmin(b.least.x, v.x), fmin(b.least.y, v.y), fmin(b.least.z, v.z)};
        b.most = (vec3){fmax(b.most.x, v.x), fmax(b.most.y, v.y), fmax(b.most.z, v.z)};
        b.reach = fmax(b.reach, vec3_length(vec3_sub(v, (vec3){0, 0, p->traits.height / 2})));
    }
    return b;
}

static void test_at_every_level_people_stand_on_the_ground_at_their_own_height(void **state) {
    const throng_family *family = *state;
    for (uint32_t serial = 1; serial <= 60; serial++) {
        posed p = pose_person(serial, 0);
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++) {
            assert_between(bounds_of(family, &p, level, p.look.outfit.shoes, -1, 2).least.z, -0.01,
                           0.01);
            double crown = bounds_of(family, &p, level, THRONG_PART_HEAD, -1, 2).most.z;
            assert_between(crown / p.traits.height, 0.95, 1.01); // The old stoop.
        }
    }
}

static void test_nobody_reaches_outside_the_sphere_that_culling_trusts(void **state) {
    const throng_family *family = *state;
    for (uint32_t serial = 1; serial <= 300; serial++) {
        posed p = pose_person(serial, (float)(serial % 7));
        throng_body_part parts[THRONG_MOST_PARTS];
        for (uint32_t i = 0, count = throng_look_parts(&p.look, parts); i < count; i++)
            assert_between(bounds_of(family, &p, 2, parts[i], -1, 2).reach / p.traits.height, 0,
                           THRONG_REACH);
    }
}

static void test_knees_stay_between_the_front_and_back_of_a_skirt(void **state) {
    const throng_family *family = *state;
    int skirts = 0;
    for (uint32_t serial = 1; serial <= 600; serial++) {
        posed p = pose_person(serial, 1.4F);
        if (throng_cut_of(p.look.outfit.bottom)->legs) continue;
        bounds cloth = bounds_of(family, &p, 1, p.look.outfit.bottom, 0.48, 0.65);
        bounds legs = bounds_of(family, &p, 1, THRONG_PART_LEGS, 0.55, 0.65);
        assert_true(cloth.least.x < legs.least.x && legs.least.x < legs.most.x &&
                    legs.most.x < cloth.most.x);
        skirts++;
    }
    assert_true(skirts > 50);
}

typedef struct ration {
    int left, held;
} ration;

static void *allocate_rationed(void *context, size_t size) {
    ration *r = context;
    if (r->left-- <= 0) return NULL;
    r->held++;
    return malloc(size);
}

static void release_rationed(void *context, void *block) {
    ((ration *)context)->held--;
    free(block);
}

static void test_running_out_of_memory_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    for (int allowed = 0; allowed < 7; allowed++) {
        ration r = {allowed, 0};
        throng_family *family = NULL;
        throng_allocator allocator = {allocate_rationed, release_rationed, &r};
        assert_int_equal(
            throng_family_create(&(throng_family_def){.allocator = &allocator}, &family, NULL),
            THRONG_NO_MEMORY);
        assert_null(family);
        assert_int_equal(r.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_body_is_one_closed_smooth_surface),
        cmocka_unit_test(test_bodies_have_a_human_mass_for_their_height),
        cmocka_unit_test(test_every_vertex_is_fully_weighted_and_every_index_in_range),
        cmocka_unit_test(test_each_level_keeps_to_its_budget_of_triangles),
        cmocka_unit_test(test_a_thinned_head_keeps_its_volume_with_far_fewer_triangles),
        cmocka_unit_test(test_thinned_hands_meet_modelled_arms_all_round),
        cmocka_unit_test(test_at_every_level_people_stand_on_the_ground_at_their_own_height),
        cmocka_unit_test(test_nobody_reaches_outside_the_sphere_that_culling_trusts),
        cmocka_unit_test(test_knees_stay_between_the_front_and_back_of_a_skirt),
        cmocka_unit_test(test_running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, make_family, free_family);
}
