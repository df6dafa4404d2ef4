// Bodies against surveys, their proportions, and the anatomy image.

#include "check.h"
#include "people/anatomy_image.h"
#include "people/chart.h"
#include "people/model.h"
#include "people/placement.h"

enum { SEED = 5, SIDE = 256 };

static int make_body(void **state) {
    throng_modeller *model = *state = malloc(sizeof *model);
    if (!model) return 1;
    throng_model_start(model, 0);
    throng_model_body(model);
    throng_model_limb_relief(model);
    return 0;
}

static int free_body(void **state) {
    free(*state);
    return 0;
}

// Somebody in the rest pose.
typedef struct figure {
    throng_traits traits;
    throng_skeleton own, standard;
    float shapes[THRONG_BODY_SHAPE_COUNT];
    throng_bones bones;
} figure;

static figure figure_of(throng_traits traits) {
    throng_look look = {.body = throng_physique_of(traits)};
    figure f = {.traits = throng_traits_of(look.body)};
    throng_skeleton_of(f.traits, &f.own);
    throng_standard_skeleton(f.traits, throng_fat_of(f.traits), &f.standard);
    throng_pose pose = {0};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        for (int r = 0; r < 3; r++) {
            pose.joints[j][r][r] = 1;
            pose.joints[j][r][3] = f.own.rest[j][r];
        }
    throng_body_shapes(&look, f.shapes);
    throng_bones_of(&look, &pose, (float[3]){0}, &f.bones);
    return f;
}

static vec3 carry(const figure *f, int bone, vec3 point) {
    placement rows = f->bones.rows[bone];
    vec3 moved = vec3_step(column(rows, 3), column(rows, 0), point.x);
    return vec3_step(vec3_step(moved, column(rows, 1), point.y), column(rows, 2), point.z);
}

// In metres at the base height, from the point's place in each shape in millimetres.
static vec3 shape(const figure *f, const vec3 *at) {
    vec3 sum = at[THRONG_SHAPE_BASE];
    for (int s = 1; s < THRONG_BODY_SHAPE_COUNT; s++) {
        int base = s == THRONG_SHAPE_HEAVY_WOMAN ? THRONG_SHAPE_WOMAN : THRONG_SHAPE_BASE;
        sum = vec3_step(sum, vec3_sub(at[s], at[base]), f->shapes[s]);
    }
    return vec3_scale(sum, 0.001);
}

// A litre of a person weighs about 1.03 kg. The body ends in its shoes, and lacks two litres of
// feet at the base height.
static double mass_index(const throng_draft *draft, throng_traits traits) {
    static vec3 points[DRAFT_CAPACITY];
    figure f = figure_of(traits);
    for (uint32_t v = 0; v < draft->vertex_count; v++) {
        const draft_vertex *vertex = &draft->vertices[v];
        vec3 shaped = shape(&f, vertex->at);
        points[v] = (vec3){0};
        for (int b = 0; b < THRONG_BONE_COUNT; b++)
            if (vertex->weights[b] != 0)
                points[v] = vec3_step(points[v], carry(&f, b, shaped), vertex->weights[b]);
    }
    double litres = 2 * pow(f.traits.height / THRONG_BASE_HEIGHT, 3);
    for (const draft_face *face = draft->faces; face < draft->faces + draft->face_count; face++)
        for (uint32_t c = 2; c < face->count; c++)
            litres += vec3_dot(points[face->corners[0]],
                               vec3_cross(points[face->corners[c - 1]], points[face->corners[c]])) *
                      1000 / 6;
    return 1.03 * litres / square(f.traits.height);
}

// The WHO's 2007 reference for boys.
static void test_the_median_boy_has_the_mass_of_a_real_one(void **state) {
    const throng_modeller *model = *state;
    static const float medians[][3] = {{5, 1.097F, 15.3F},
                                       {8, 1.273F, 15.7F},
                                       {12, 1.491F, 17.5F},
                                       {16, 1.729F, 20.5F},
                                       {19, 1.765F, 22.2F}};
    for (size_t i = 0; i < COUNT_OF(medians); i++) {
        throng_traits boy = {.age = medians[i][0], .height = medians[i][1]};
        assert_between(mass_index(&model->draft, boy), medians[i][2] - 1, medians[i][2] + 1);
    }
}

// In the NHANES survey of 1976-80, adults of 20 to 74 had a mean index of 25.3; 54% were below 25,
// and 15% at 30 or more. The margins are about two and a half standard errors of this sample.
static void test_adults_have_the_masses_of_a_real_population(void **state) {
    const throng_modeller *model = *state;
    double count = 0, sum = 0, slim = 0, obese = 0, least = 99, most = 0;
    for (uint32_t serial = 1; count < 500; serial++) {
        throng_traits traits = throng_traits_draw(SEED, serial);
        if (traits.age < 20 || traits.age >= 75) continue;
        double index = mass_index(&model->draft, traits);
        count++;
        sum += index;
        slim += index < 25;
        obese += index >= 30;
        least = fmin(least, index);
        most = fmax(most, index);
    }
    assert_between(sum / count, 24.6, 26);
    assert_between(slim / count, 0.485, 0.595);
    assert_between(obese / count, 0.11, 0.19);
    assert_between(least, 14, 18.5);
    assert_between(most, 42, 56);
}

// Both bones at a joint must put it in the same place, or the skin would tear there.
static void test_any_templates_meet_at_the_persons_own_joints(void **state) {
    const throng_modeller *model = *state;
    for (uint32_t serial = 1; serial <= 400; serial++) {
        figure f = figure_of(throng_traits_draw(SEED, serial));
        for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
            vec3 at[THRONG_BODY_SHAPE_COUNT];
            for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) at[s] = model->bodies[s].joints[j];
            vec3 joint = shape(&f, at), own = rest_of(&f.own, j);
            assert_between(vec3_length(vec3_sub(carry(&f, j, joint), own)), 0, 1e-4);
            bool arm = j == THRONG_LEFT_SHOULDER || j == THRONG_RIGHT_SHOULDER;
            bool leg = j == THRONG_LEFT_HIP || j == THRONG_RIGHT_HIP;
            int parent = arm ? THRONG_CHEST : leg || j == THRONG_HIPS ? THRONG_HIPS : j - 1;
            // Shoulders slope and round against the chest, over a wide blend of skin.
            assert_between(vec3_length(vec3_sub(carry(&f, parent, joint), own)), 0,
                           arm   ? 0.035
                           : leg ? 0.005
                                 : 1e-4);
        }
        vec3 crown = carry(&f, THRONG_HEAD, (vec3){0, 0, THRONG_BASE_HEIGHT});
        assert_between(crown.z - f.traits.height, -1e-4, 1e-4);
        assert_between(carry(&f, THRONG_LEFT_ANKLE, (vec3){0, 0.09, 0}).z, -1e-4, 1e-4);
    }
}

static figure man_with(throng_form form) {
    return figure_of((throng_traits){.age = 25, .height = 1.8F, .form = form});
}

static double reach_of(const figure *f) {
    return vec3_length(
        vec3_sub(rest_of(&f->own, THRONG_LEFT_HAND), rest_of(&f->own, THRONG_LEFT_SHOULDER)));
}

static void test_each_proportion_scales_its_own_axis(void **state) {
    (void)state;
    enum { MOST = THRONG_PROPORTION_STEPS };
    figure plain = man_with((throng_form){0}), f = man_with((throng_form){.leg_length = MOST});
    assert_between(f.own.rest[THRONG_LEFT_HIP][2] - plain.own.rest[THRONG_LEFT_HIP][2], 0.03, 0.05);
    assert_true(f.own.rest[THRONG_NECK][2] == plain.own.rest[THRONG_NECK][2]);
    f = man_with((throng_form){.arm_length = MOST});
    assert_between(reach_of(&f) / reach_of(&plain), 1.025, 1.035);
    const struct {
        throng_form form;
        int bone, axis;
    } cases[] = {{{.shoulders = MOST}, THRONG_CHEST, 1},
                 {{.hips = MOST}, THRONG_HIPS, 1},
                 {{.hips = MOST}, THRONG_HEM_FRONT, 1},
                 {{.depth = MOST}, THRONG_SPINE, 0},
                 {{.head_size = MOST}, THRONG_HEAD, 2},
                 {{.head = THRONG_SKULL_ROUND}, THRONG_HEAD, 1},
                 {{.torso = THRONG_TORSO_BARREL}, THRONG_CHEST, 0},
                 {{.arms = THRONG_ARM_STURDY}, THRONG_RIGHT_ELBOW, 0},
                 {{.legs = THRONG_LEG_STURDY}, THRONG_RIGHT_KNEE, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        f = man_with(cases[i].form);
        int bone = cases[i].bone, axis = cases[i].axis;
        assert_between(f.bones.rows[bone][axis][axis] / plain.bones.rows[bone][axis][axis], 1.035,
                       1.1);
    }
}

static void test_the_built_in_image_gives_back_the_built_in_flesh(void **state) {
    const throng_modeller *model = *state;
    static uint8_t pixels[SIDE * SIDE * 4];
    static throng_flesh read;
    throng_texture image = {SIDE, SIDE, pixels};
    throng_anatomy_paint(&image);
    throng_anatomy_read(&image, &read);
    for (int layer = 0; layer < FLESH_CHANNELS; layer++)
        for (int region = 0; region < FLESH_REGION_COUNT; region++)
            for (int row = 0; row < FLESH_ROWS; row++) {
                const flesh_ring *a = &read.rings[layer][region][row];
                const flesh_ring *b = &model->flesh.rings[layer][region][row];
                assert_between(a->section.side - b->section.side, -2, 2);
                assert_between(a->section.front - b->section.front, -2, 2);
                assert_between(a->section.back - b->section.back, -2, 2);
                for (int k = 0; k < 2 * FLESH_COLUMNS; k++)
                    assert_between(a->relief[k % 2][k / 2] - b->relief[k % 2][k / 2], -2, 2);
            }
}

// How far a shape stands out from the base man, at most, on one side of a chart.
static double swelling(const throng_draft *draft, throng_body_shape s, throng_chart chart,
                       double side) {
    double most = 0;
    for (const draft_vertex *v = draft->vertices; v < draft->vertices + draft->vertex_count; v++)
        if (throng_chart_at(v->at[0]) == chart && v->at[0].y * side > 40 && v->at[0].z < AT_BUST)
            most = fmax(most, v->at[s].x - v->at[0].x);
    return most;
}

static void test_an_image_puts_fat_where_it_is_painted_on_skin_and_clothes(void **state) {
    (void)state;
    static uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            throng_chart_spot spot;
            if (throng_chart_find((throng_uv){(x + 0.5) / SIDE, (y + 0.5) / SIDE}, &spot) &&
                spot.chart == THRONG_CHART_TORSO && spot.at > 1000 && spot.at < 1250 &&
                spot.angle > 0.2 && spot.angle < 1.3)
                pixels[y][x][FLESH_APPLE] = 128;
        }
    throng_modeller *model = malloc(sizeof *model);
    if (!model) fail_now("no memory\n");
    throng_model_start(model, 0);
    throng_anatomy_read(&(throng_texture){SIDE, SIDE, &pixels[0][0][0]}, &model->flesh);
    for (int dressed = 0; dressed < 2; dressed++) {
        throng_draft *draft = &model->draft;
        throng_draft_clear(draft);
        if (dressed) throng_model_garment(model, THRONG_TOP_TEE);
        else throng_model_body(model);
        assert_between(swelling(draft, THRONG_SHAPE_HEAVY_MAN, THRONG_CHART_TORSO, 1), 50, 100);
        assert_between(swelling(draft, THRONG_SHAPE_HEAVY_MAN, THRONG_CHART_TORSO, -1), 0, 8);
        assert_between(swelling(draft, THRONG_SHAPE_MUSCLE, THRONG_CHART_TORSO, 1), 0, 1);
    }
    free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_median_boy_has_the_mass_of_a_real_one),
        cmocka_unit_test(test_adults_have_the_masses_of_a_real_population),
        cmocka_unit_test(test_any_templates_meet_at_the_persons_own_joints),
        cmocka_unit_test(test_each_proportion_scales_its_own_axis),
        cmocka_unit_test(test_the_built_in_image_gives_back_the_built_in_flesh),
        cmocka_unit_test(test_an_image_puts_fat_where_it_is_painted_on_skin_and_clothes),
    };
    return cmocka_run_group_tests(tests, make_body, free_body);
}
