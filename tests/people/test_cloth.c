// Skirts, robes and coats as they move, measured on the vertices that are drawn.
#include <string.h>

#include "check.h"
#include "fitting_room.h"

// Follows one step, at the two levels that move in turn.
static void check_step(mannequin *m, const struct outfit *outfit, int wearer) {
    throng_body_part garment = hanging_part(m), bottom = m->look.outfit.bottom;
    bool bare = garment == bottom || bottom == THRONG_BOTTOM_NONE;
    vec3 *rest[] = {drawn_vertices(m, garment, 0, true), drawn_vertices(m, garment, 1, true)};
    for (uint32_t moment = 0; moment < 4; moment++) {
        uint32_t level = moment % 2;
        vec3 *drawn = drawn_vertices(m, garment, level, false);
        double stretch = greatest_stretch(m, garment, level, rest[level], drawn);
        int piercings =
            count_piercings(m, garment, level, drawn, bare ? THRONG_PART_WHOLE_LEGS : bottom);
        if (!(stretch > -0.1 && stretch < 0.1) || piercings > 0)
            fail_now("%s and %s on wearer %d at %g m/s, moment %u: stretch %g, %d piercings\n",
                     outfit->top, outfit->bottom, wearer, m->speed, moment, stretch, piercings);
        free(drawn);
        mannequin_advance(m, 0.12);
    }
    free(rest[0]);
    free(rest[1]);
}

static void test_cloth_stays_outside_the_legs_and_stretches_under_a_tenth(void **state) {
    bool tried[THRONG_PART_COUNT] = {0};
    for (const struct outfit *outfit = outfits; outfit < outfits + COUNT_OF(outfits); outfit++)
        for (int wearer = CHILD; wearer < WEARER_COUNT; wearer++)
            for (int running = 0; running < 2; running++) {
                mannequin m;
                mannequin_start(&m, *state, wearer, outfit->top, outfit->bottom,
                                (running ? 3.2 : 1.35) * (wearer == CHILD ? 0.8 : 1));
                tried[hanging_part(&m)] = true;
                check_step(&m, outfit, wearer);
                mannequin_finish(&m);
            }
    for (int part = 0; part < THRONG_PART_COUNT; part++)
        assert_int_equal(tried[part], throng_part_hangs(*state, part));
}

// The checks above must be able to fail.
static void test_a_skirt_that_stayed_still_would_be_pierced(void **state) {
    mannequin m;
    mannequin_start(&m, *state, WOMAN, "tee", "long_skirt", 3.2);
    vec3 *rest = drawn_vertices(&m, THRONG_BOTTOM_LONG_SKIRT, 1, true);
    assert_true(count_piercings(&m, THRONG_BOTTOM_LONG_SKIRT, 1, rest, THRONG_PART_WHOLE_LEGS) >
                10);
    free(rest);
    mannequin_finish(&m);
}

// The skirt after a second's walk, filmed at `rate`.
static vec3 *skirt_after_a_walk(const throng_family *family, int rate, bool settled_afresh) {
    mannequin m;
    mannequin_start(&m, family, WOMAN, "tee", "long_skirt", 1.35);
    for (int picture = 0; picture < rate; picture++) mannequin_advance(&m, 1.0 / rate);
    if (settled_afresh) throng_cloth_begin(m.cloth, &m.look, &m.pose, (const double[3]){m.speed});
    vec3 *drawn = drawn_vertices(&m, THRONG_BOTTOM_LONG_SKIRT, 1, false);
    mannequin_finish(&m);
    return drawn;
}

static double mean_distance(const throng_family *family, const vec3 *a, vec3 *b) {
    uint32_t count = family->meshes[1][THRONG_BOTTOM_LONG_SKIRT].vertex_count;
    double sum = 0;
    for (uint32_t v = 0; v < count; v++) sum += vec3_length(vec3_sub(a[v], b[v]));
    free(b);
    return sum / count;
}

static void test_cloth_repeats_and_hardly_depends_on_the_frame_rate(void **state) {
    const throng_family *family = *state;
    vec3 *usual = skirt_after_a_walk(family, 30, false);
    assert_true(mean_distance(family, usual, skirt_after_a_walk(family, 30, false)) == 0);
    assert_between(mean_distance(family, usual, skirt_after_a_walk(family, 24, false)), 0, 0.003);
    assert_between(mean_distance(family, usual, skirt_after_a_walk(family, 60, false)), 0, 0.003);
    // It has momentum, yet a still is close to the same moment of a film.
    assert_between(mean_distance(family, usual, skirt_after_a_walk(family, 30, true)), 0.003, 0.03);
    free(usual);
}

static void test_a_skirt_lies_on_raised_thighs(void **state) {
    mannequin m;
    mannequin_start(&m, *state, WOMAN, "tee", "full_skirt", 0);
    for (int hip = THRONG_LEFT_HIP; hip <= THRONG_RIGHT_HIP; hip += 4) {
        float(*leg)[3][4] = &m.pose.joints[hip];
        float thigh = leg[0][2][3] - leg[1][2][3];
        const float seated[3][4] = {
            {0, 0, -1, leg[0][0][3]}, {0, 1, 0, leg[0][1][3]}, {1, 0, 0, leg[0][2][3]}};
        for (int below = 3; below > 0; below--) {
            leg[below][0][3] += seated[0][3] + thigh - leg[1][0][3];
            leg[below][1][3] += seated[1][3] - leg[1][1][3];
            leg[below][2][3] += thigh;
        }
        memcpy(leg[0], seated, sizeof seated);
    }
    throng_cloth_begin(m.cloth, &m.look, &m.pose, (const double[3]){0});
    vec3 *drawn = drawn_vertices(&m, THRONG_BOTTOM_FULL_SKIRT, 0, false);
    assert_int_equal(
        count_piercings(&m, THRONG_BOTTOM_FULL_SKIRT, 0, drawn, THRONG_PART_WHOLE_LEGS), 0);
    free(drawn);
    mannequin_finish(&m);
}

// Subdivision gives a plain skirt whole rings of quads, and thinning would not leave them.
static void test_cloth_that_hangs_is_not_thinned(void **state) {
    const throng_family *family = *state;
    for (int part = THRONG_BOTTOM_PENCIL_SKIRT; part <= THRONG_BOTTOM_LONG_SKIRT; part++) {
        const throng_part_mesh *mesh = &family->meshes[THRONG_LAST_CLOTH_LEVEL][part];
        // By Euler's formula, a tube has this many vertices on its two borders.
        uint32_t borders = 2 * mesh->vertex_count - mesh->index_count / 3;
        assert_true(throng_part_hangs(family, part));
        assert_int_equal(2 * mesh->vertex_count % borders, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cloth_that_hangs_is_not_thinned),
        cmocka_unit_test(test_cloth_stays_outside_the_legs_and_stretches_under_a_tenth),
        cmocka_unit_test(test_a_skirt_that_stayed_still_would_be_pierced),
        cmocka_unit_test(test_cloth_repeats_and_hardly_depends_on_the_frame_rate),
        cmocka_unit_test(test_a_skirt_lies_on_raised_thighs),
    };
    return cmocka_run_group_tests(tests, make_family, free_family);
}
