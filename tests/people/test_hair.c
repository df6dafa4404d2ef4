// Hair, beards and head cloths: their meshes on every kind of body, and how they are chosen.
#include "check.h"
#include "people/choice.h"
#include "people/family.h"
#include "people/hairstyle.h"
#include "people/hat_line.h"
#include "people/model.h"

enum { SEED = 5, FIRST = THRONG_HAIR_CROP, LAST = THRONG_PART_HANDLEBAR };

static const throng_traits wearers[] = {
    {.female = false, .age = 30, .height = 1.8F},
    {.female = true, .age = 30, .height = 1.6F, .build = -1},
    {.female = true, .age = 5, .height = 1.1F},
    {.female = false, .age = 80, .height = 1.7F, .build = 1},
    {.female = true, .age = 50, .height = 1.6F, .build = 1},
};

// With a face and hair, before any dress code.
static throng_look look_of(uint32_t serial, throng_traits traits) {
    chooser c;
    return throng_look_bare(SEED, serial, traits, 0, &c);
}

typedef struct salon {
    throng_family *family;
    throng_modeller model; // For its bodies, and a draft that holds the mesh being checked.
} salon;

static int open_salon(void **state) {
    salon *s = *state = calloc(1, sizeof *s);
    if (!s) return 1;
    throng_model_start(&s->model, 0);
    return throng_family_create(NULL, &s->family, NULL);
}

static int close_salon(void **state) {
    salon *s = *state;
    if (s) throng_family_destroy(s->family);
    free(s);
    return 0;
}

static vec3 millimetres(const float *metres) {
    return vec3_scale((vec3){metres[0], metres[1], metres[2]}, 1000);
}

// The mesh that is drawn, whether it was modelled or thinned, with its place in every shape.
static const throng_draft *hair_of(salon *s, int part, uint32_t level) {
    const throng_part_mesh *mesh = &s->family->meshes[level][part];
    throng_draft *draft = &s->model.draft;
    throng_draft_clear(draft);
    s->model.level = level;
    for (size_t v = mesh->first_vertex; v < mesh->first_vertex + mesh->vertex_count; v++) {
        const throng_offset *offsets = &s->family->offsets[v * THRONG_OFFSET_COUNT];
        vec3 *at = draft->vertices[draft->vertex_count++].at;
        at[THRONG_SHAPE_BASE] = millimetres(s->family->vertices[v].position);
        for (int shape = 1; shape < THRONG_SHAPE_COUNT; shape++) {
            int from = shape == THRONG_SHAPE_HEAVY_WOMAN ? THRONG_SHAPE_WOMAN : THRONG_SHAPE_BASE;
            at[shape] = vec3_add(at[from], millimetres(offsets[shape - 1].position));
        }
    }
    const uint16_t *indices = s->family->indices + mesh->first_index;
    for (uint32_t i = 0; i < mesh->index_count; i += 3)
        throng_draft_triangle(draft, indices[i], indices[i + 1], indices[i + 2]);
    return draft;
}

typedef struct blend {
    float weights[THRONG_SHAPE_COUNT];
} blend;

// Each wearer has a face of their own, and the flattest and longest hair.
static blend blend_of(size_t wearer, bool hat) {
    throng_look look = look_of((uint32_t)wearer + 1, wearers[wearer]);
    look.hair = (throng_coiffure){.style = THRONG_HAIR_LONG, .length = 15};
    look.outfit.top = THRONG_TOP_TEE;
    look.gear = (throng_gear){.hat = hat ? THRONG_HAT_CAP : THRONG_HAT_NONE};
    blend b;
    throng_look_shapes(&look, b.weights);
    return b;
}

static vec3 blended(const blend *b, const vec3 *at) {
    vec3 point = at[THRONG_SHAPE_BASE];
    for (int s = 1; s < THRONG_SHAPE_COUNT; s++) {
        int from = s == THRONG_SHAPE_HEAVY_WOMAN ? THRONG_SHAPE_WOMAN : THRONG_SHAPE_BASE;
        point = vec3_step(point, vec3_sub(at[s], at[from]), b->weights[s]);
    }
    return point;
}

static draft_vertex on_head(const throng_modeller *model, vec3 point) {
    draft_vertex vertex = {0};
    throng_place_on_head(model->bodies, &vertex, point);
    return vertex;
}

// How many times `way` it is from `from` to the last face that lies that way, or 0.
static double furthest_hit(const throng_draft *draft, const vec3 *points, vec3 from, vec3 way) {
    double furthest = 0;
    for (const draft_face *f = draft->faces; f < draft->faces + draft->face_count; f++)
        for (uint32_t c = 2; c < f->count; c++) {
            vec3 corner = points[f->corners[0]], start = vec3_sub(from, corner);
            vec3 first = vec3_sub(points[f->corners[c - 1]], corner);
            vec3 second = vec3_sub(points[f->corners[c]], corner), p = vec3_cross(way, second);
            double size = vec3_dot(first, p), u = vec3_dot(start, p) / size;
            if (!(u >= 0 && u <= 1)) continue;
            vec3 q = vec3_cross(start, first);
            double v = vec3_dot(way, q) / size;
            if (v >= 0 && u + v <= 1) furthest = fmax(furthest, vec3_dot(second, q) / size);
        }
    return furthest;
}

// The skin in a direction must be under the mesh.
static void check_covers(const throng_modeller *model, int part, size_t wearer,
                         const double (*directions)[2], size_t count) {
    static vec3 points[DRAFT_CAPACITY];
    const throng_draft *draft = &model->draft;
    blend b = blend_of(wearer, false);
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        points[v] = blended(&b, draft->vertices[v].at);
    draft_vertex middle = on_head(model, HEAD_CENTRE);
    vec3 centre = blended(&b, middle.at);
    for (size_t d = 0; d < count; d++) {
        draft_vertex skin =
            on_head(model, throng_face_relief(throng_skull_point(
                               throng_head_direction(directions[d][0], directions[d][1]))));
        double hit = furthest_hit(draft, points, centre, vec3_sub(blended(&b, skin.at), centre));
        if (hit <= 1)
            fail_now("part %d at level %u reaches %.3f of the way to wearer %zu's skin at %g, %g\n",
                     part - FIRST, model->level, hit, wearer, directions[d][0], directions[d][1]);
    }
}

static void check_covers_skin(const throng_modeller *model, int part) {
    static const double scalp[][2] = {{3, 62},   {50, 55},   {-75, 48},   {20, 84},
                                      {115, 45}, {-140, 30}, {170.3, 55}, {-177, 12}};
    static const double chin[][2] = {{2, -42}, {-12, -46}}, lip[][2] = {{7, -19}, {-8, -20}};
    const hairstyle *style = throng_hairstyle_of(part);
    bool moustache = part == THRONG_PART_MOUSTACHE || part >= THRONG_PART_WALRUS;
    // The coarsest heads lie well inside the skull that this measures.
    if (model->level > 2) return;
    // Between cornrows the scalp is meant to show, and on a bald crown.
    if (style->layer == LAYER_ROWS || part == THRONG_PART_BALD_FRINGE) return;
    for (size_t w = 0; w < COUNT_OF(wearers); w++) {
        if (style->texture != HAIR_WHISKERS) check_covers(model, part, w, scalp, COUNT_OF(scalp));
        else if (model->level == 0) check_covers(model, part, w, moustache ? lip : chin, 2);
    }
}

static void check_fits_under_a_hat(const throng_modeller *model, int part) {
    const throng_draft *draft = &model->draft;
    draft_vertex middle = on_head(model, HEAD_CENTRE), above = on_head(model, (vec3){0, 0, 160});
    blend blends[COUNT_OF(wearers)];
    for (size_t w = 0; w < COUNT_OF(wearers); w++) blends[w] = blend_of(w, true);
    for (uint32_t v = 0; v < draft->vertex_count; v += model->level == 0 ? 7 : 2) {
        const vec3 *at = draft->vertices[v].at;
        vec3 way =
            vec3_unit(vec3_sub(at[THRONG_SHAPE_HAIR_UNDER_HAT], middle.at[THRONG_SHAPE_BASE]));
        if (asin(way.z) / DEGREE < throng_hat_line(atan2(way.y, way.x) / DEGREE)) continue;
        draft_vertex skull = on_head(model, throng_skull_point(way));
        for (const blend *b = blends; b < blends + COUNT_OF(blends); b++) {
            double size = (blended(b, above.at).z - blended(b, middle.at).z) / 140;
            double depth = vec3_dot(vec3_sub(blended(b, at), blended(b, skull.at)), way) / size;
            if (depth > THRONG_HAT_GAP)
                fail_now("part %d at level %u is %.1f mm deep under wearer %d's hat\n",
                         part - FIRST, model->level, depth, (int)(b - blends));
        }
    }
}

// Below the shoulders, it must be before the chest or behind the back, with room for clothes.
static void check_clears_the_trunk(const throng_modeller *model, int part) {
    const throng_draft *draft = &model->draft;
    for (const draft_vertex *v = draft->vertices; v < draft->vertices + draft->vertex_count; v++) {
        double at = v->at[THRONG_SHAPE_BASE].z;
        for (int s = 0; at < AT_SHOULDER_TOP - 20 && s < THRONG_BODY_SHAPE_COUNT; s++) {
            cross_section trunk = throng_torso_section(&model->bodies[s], at);
            double x = (v->at[s].x - (trunk.front - trunk.back) / 2) /
                       ((trunk.front + trunk.back) / 2 + 8);
            if (hypot(x, v->at[s].y / (trunk.side + 8)) < 1)
                fail_now("part %d at level %u is inside shape %d at %.0f\n", part - FIRST,
                         model->level, s, at);
        }
    }
}

static void test_every_mesh_is_its_own_and_fits_every_body_and_hat(void **state) {
    salon *s = *state;
    const throng_modeller *model = &s->model;
    double prints[LAST + 1] = {0};
    uint32_t most_hair = 0, most_beard = 0, styles = 0;
    for (uint32_t level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (int part = FIRST; part <= LAST; part++) {
            const hairstyle *style = throng_hairstyle_of(part);
            const throng_draft *draft = hair_of(s, part, level);
            if (part == THRONG_HAIR_SHAVED) continue;
            check_covers_skin(model, part);
            check_clears_the_trunk(model, part);
            if (style->top > 0 && !style->under_hat) check_fits_under_a_hat(model, part);
            if (level > 0) continue;

            uint32_t triangles = 0,
                     *most = style->texture == HAIR_WHISKERS ? &most_beard : &most_hair;
            for (uint32_t f = 0; f < draft->face_count; f++) triangles += draft->faces[f].count - 2;
            if (triangles > *most) *most = triangles;
            for (uint32_t v = 0; v < draft->vertex_count; v++)
                prints[part] += vec3_length(draft->vertices[v].at[THRONG_SHAPE_BASE]);
            for (int other = FIRST; other < part; other++)
                assert_true(fabs(prints[other] - prints[part]) > 1);
            styles += style->top > 0;
        }
    assert_true(styles >= 26);
    assert_between(most_hair + most_beard, 2000, 3500);
}

static void test_volume_and_length_change_the_mesh(void **state) {
    const throng_draft *draft = hair_of(*state, THRONG_HAIR_WAVES, 1);
    double top[2] = {0, 0}, bottom[2] = {2000, 2000};
    for (int most = 0; most < 2; most++) {
        throng_look look = look_of(1, wearers[1]);
        look.gear = (throng_gear){0};
        look.hair =
            (throng_coiffure){.style = THRONG_HAIR_WAVES, .volume = 15 * most, .length = 15 * most};
        blend b;
        throng_look_shapes(&look, b.weights);
        for (uint32_t v = 0; v < draft->vertex_count; v++) {
            double z = blended(&b, draft->vertices[v].at).z;
            top[most] = fmax(top[most], z);
            bottom[most] = fmin(bottom[most], z);
        }
    }
    assert_between(top[1] - top[0], 4, 15);
    assert_between(bottom[0] - bottom[1], 60, 140);
}

static void test_what_a_hat_cannot_hold_is_restyled(void **state) {
    (void)state;
    for (int style = FIRST; style <= THRONG_HAIR_TURBAN; style++) {
        throng_look look = {.hair.style = (uint8_t)style, .gear.hat = THRONG_HAT_BEANIE};
        throng_fit_hair(&look);
        bool cloth = style >= THRONG_HAIR_HEADSCARF;
        assert_int_equal(look.gear.hat, cloth ? THRONG_HAT_NONE : THRONG_HAT_BEANIE);
        assert_false(throng_hairstyle_of(look.hair.style)->under_hat);
    }
    throng_look look = {.hair.style = THRONG_HAIR_PONYTAIL};
    throng_fit_hair(&look);
    assert_int_equal(look.hair.style, THRONG_HAIR_PONYTAIL);
    assert_false(throng_hair_covers_ears(&look));
    look.hair.style = THRONG_HAIR_BOB;
    assert_true(throng_hair_covers_ears(&look));
}

static void test_the_bald_keep_a_fringe_and_beards_are_meshes(void **state) {
    (void)state;
    throng_body_part parts[THRONG_MOST_PARTS];
    throng_look look = {
        .hair = {.style = THRONG_HAIR_CROP, .balding = 60, .beard = THRONG_BEARD_STUBBLE}};
    assert_int_equal(throng_hair_parts(&look, parts), 1);
    assert_int_equal(parts[0], THRONG_HAIR_CROP);
    look.hair.balding = 220;
    look.hair.beard = THRONG_BEARD_HANDLEBAR;
    assert_int_equal(throng_hair_parts(&look, parts), 2);
    assert_int_equal(parts[0], THRONG_PART_BALD_FRINGE);
    assert_int_equal(parts[1], THRONG_PART_HANDLEBAR);
}

static void test_styles_suit_age_and_sex(void **state) {
    (void)state;
    int worn[LAST + 1] = {0};
    for (uint32_t serial = 1; serial <= 4000; serial++) {
        throng_traits traits = throng_traits_draw(SEED, serial);
        int style = look_of(serial, traits).hair.style;
        worn[style]++;
        if (style == THRONG_HAIR_PIGTAILS) assert_true(traits.female && traits.age < 15);
        if (style == THRONG_HAIR_SET) assert_true(traits.female && traits.age > 55);
        if (style == THRONG_HAIR_SHAVED) assert_true(!traits.female && traits.age > 14);
    }
    for (int style = FIRST; style <= THRONG_HAIR_SHAVED; style++)
        assert_between(worn[style], 10, 700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_mesh_is_its_own_and_fits_every_body_and_hat),
        cmocka_unit_test(test_volume_and_length_change_the_mesh),
        cmocka_unit_test(test_what_a_hat_cannot_hold_is_restyled),
        cmocka_unit_test(test_the_bald_keep_a_fringe_and_beards_are_meshes),
        cmocka_unit_test(test_styles_suit_age_and_sex),
    };
    return cmocka_run_group_tests(tests, open_salon, close_salon);
}
