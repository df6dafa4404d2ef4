// Variety and good sense in looks.
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "people/cast.h"
#include "people/combinations.h"

enum { SEED = 11, PEOPLE = 10000 };
enum { CITY, BUSINESS, HIKING, FANS, PILGRIMS, CODES };

static void dress(const char *name, uint64_t seed, throng_look *looks) {
    throng_dress_code *code;
    throng_cast *cast;
    assert_ok(throng_dress_code_create(name, NULL, NULL, &code, &err));
    assert_ok(throng_cast_create(seed, NULL, &cast, &err));
    assert_ok(throng_cast_dress(cast, 0, THRONG_EVERYBODY, code, &err));
    for (uint32_t i = 0; i < PEOPLE; i++) assert_ok(throng_cast_look(cast, i + 1, &looks[i], &err));
    throng_cast_destroy(cast);
    throng_dress_code_destroy(code);
}

// The state is a crowd for each dress code, and room for one more.
static throng_look *crowd_of(void **state, int code) {
    return (throng_look *)*state + code * PEOPLE;
}

static int dress_crowds(void **state) {
    *state = calloc((size_t)(CODES + 1) * PEOPLE, sizeof(throng_look));
    for (int code = 0; *state && code < CODES; code++)
        dress(throng_dress_code_names[code], SEED, crowd_of(state, code));
    return !*state;
}

static int release_crowds(void **state) {
    free(*state);
    return 0;
}

static uint8_t family_of(throng_colour c) { return throng_hue_of(c.r << 16 | c.g << 8 | c.b); }

static int distance_between(throng_colour a, throng_colour b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

// Only what can be seen, and no height, build, face, shade or pattern. A beard and the colour of a
// headscarf count only with a robe.
typedef struct impression {
    uint8_t parts[20];
} impression;

static impression impression_of(const throng_look *l) {
    const throng_outfit *o = &l->outfit;
    const throng_gear *g = &l->gear;
    bool covered = throng_hair_is_covered(l);
    bool robed = o->top == THRONG_TOP_ROBE || o->top == THRONG_TOP_IHRAM;
    return (impression){{o->top,
                         o->bottom,
                         o->shoes,
                         family_of(o->top_colour),
                         o->bottom == THRONG_BOTTOM_NONE ? 0 : family_of(o->bottom_colour),
                         family_of(o->shoe_colour),
                         l->hair.style,
                         robed ? l->hair.beard : 0,
                         covered ? 0 : family_of(l->hair.colour),
                         g->hat,
                         g->glasses,
                         g->scarf,
                         g->bag,
                         g->left_hand,
                         g->right_hand,
                         g->watch,
                         g->ring,
                         g->bracelet,
                         g->earrings,
                         robed && covered ? family_of(g->colour) : 0}};
}

static int compare_impressions(const void *a, const void *b) {
    return memcmp(a, b, sizeof(impression));
}

static int count_clones(const throng_look *looks) {
    static impression all[PEOPLE];
    for (int i = 0; i < PEOPLE; i++) all[i] = impression_of(&looks[i]);
    qsort(all, PEOPLE, sizeof *all, compare_impressions);
    int clones = 0;
    for (int i = 1; i < PEOPLE; i++) clones += compare_impressions(&all[i], &all[i - 1]) == 0;
    return clones;
}

static void test_no_two_in_ten_thousand_share_garments_colours_hair_and_accessories(void **state) {
    throng_look *other = crowd_of(state, CODES);
    for (int code = 0; code < CODES; code++) {
        assert_int_equal(count_clones(crowd_of(state, code)), 0);
        dress(throng_dress_code_names[code], 100 + code, other);
        assert_int_equal(count_clones(other), 0);
    }
    dress("city", UINT64_MAX, other);
    assert_int_equal(count_clones(other), 0);
}

static void test_neighbours_are_less_alike_than_strangers(void **state) {
    const throng_look *looks = crowd_of(state, CITY);
    int alike[2] = {0}, same_skin[2] = {0};
    for (uint32_t at = 0; at + 1 < PEOPLE; at++) {
        const throng_look *a = &looks[at], *others[] = {a + 1, &looks[throng_mix(at) % PEOPLE]};
        for (int i = 0; i < 2; i++) {
            const throng_look *b = others[i];
            same_skin[i] += distance_between(a->face.skin_colour, b->face.skin_colour) < 20;
            alike[i] += a->outfit.top == b->outfit.top &&
                        distance_between(a->outfit.top_colour, b->outfit.top_colour) < 60;
        }
    }
    assert_true(same_skin[0] < same_skin[1] / 4);
    assert_true(alike[1] > 50);
    assert_true(alike[0] < alike[1] / 5);
}

static void test_every_part_is_worn_and_none_by_everybody(void **state) {
    int worn[THRONG_PART_COUNT] = {0}, palest = 0, darkest = 255;
    const throng_look *looks = crowd_of(state, 0);
    for (const throng_look *look = looks; look < looks + CODES * PEOPLE; look++) {
        throng_body_part parts[THRONG_MOST_PARTS];
        for (uint32_t i = 0, count = throng_look_parts(look, parts); i < count; i++)
            worn[parts[i]]++;
        worn[THRONG_HAIR_SHAVED] += look->hair.style == THRONG_HAIR_SHAVED; // It has no mesh.
        if (look->face.skin_colour.g > palest) palest = look->face.skin_colour.g;
        if (look->face.skin_colour.g < darkest) darkest = look->face.skin_colour.g;
    }
    assert_int_equal(worn[THRONG_PART_HEAD], CODES * PEOPLE);
    for (int part = THRONG_TOP_TEE; part < THRONG_PART_COUNT; part++)
        if (part == THRONG_TOP_CUSTOM) assert_int_equal(worn[part], 0); // Only users draw one.
        else if (worn[part] < 10 || worn[part] > 0.55 * CODES * PEOPLE)
            fail_now("part %d is worn by %d people\n", part, worn[part]);
    assert_true(palest > 170 && darkest < 60);
}

static void test_looks_suit_age_and_sex(void **state) {
    int old = 0, grey = 0, bald = 0, bearded = 0, canes = 0;
    const throng_look *looks = crowd_of(state, CITY);
    for (const throng_look *l = looks; l < looks + PEOPLE; l++) {
        int age = l->body.age;
        bool is_grey = l->hair.colour.b > 110 && l->hair.colour.r - l->hair.colour.b < 25;
        if (l->body.female || age < 18)
            assert_true(l->hair.beard == THRONG_BEARD_NONE && l->hair.balding == 0);
        if (!l->body.female && l->outfit.top != THRONG_TOP_ROBE)
            assert_true(throng_cut_of(l->outfit.bottom)->legs);
        if (age < 15)
            assert_true(l->outfit.top != THRONG_TOP_BLAZER && !l->gear.left_hand &&
                        l->outfit.neckline != THRONG_NECKLINE_TIE);
        if (age < 35) assert_false(is_grey);
        if (age < 65) assert_int_not_equal(l->gear.right_hand, THRONG_RIGHT_HAND_CANE);
        old += age > 75;
        grey += age > 75 && is_grey;
        bald += age > 75 && l->hair.balding > 0;
        canes += age > 75 && l->gear.right_hand == THRONG_RIGHT_HAND_CANE;
        bearded += l->hair.beard == THRONG_BEARD_FULL;
    }
    assert_between((double)grey / old, 0.7, 1);
    assert_between((double)bald / old, 0.15, 0.35);
    assert_between((double)canes / old, 0.4, 0.6);
    assert_between(bearded, 0.04 * PEOPLE, 0.12 * PEOPLE);
}

static void test_each_code_dresses_for_its_occasion(void **state) {
    int blazers = 0, suits = 0, packs = 0, in_red = 0;
    for (int i = 0; i < PEOPLE; i++) {
        const throng_outfit *office = &crowd_of(state, BUSINESS)[i].outfit;
        bool blazer = office->top == THRONG_TOP_BLAZER;
        blazers += blazer;
        suits += blazer && !distance_between(office->top_colour, office->bottom_colour);
        assert_true(office->shoes != THRONG_SHOES_TRAINERS &&
                    office->bottom != THRONG_BOTTOM_JEANS);

        const throng_look *hiker = &crowd_of(state, HIKING)[i], *fan = &crowd_of(state, FANS)[i];
        packs += hiker->gear.bag != THRONG_BAG_NONE;
        if (hiker->body.age > 30) assert_int_equal(hiker->outfit.shoes, THRONG_SHOES_HIKING_BOOTS);
        in_red += family_of(fan->outfit.top_colour) == THRONG_HUE_RED ||
                  family_of(fan->outfit.accent_colour) == THRONG_HUE_RED ||
                  (fan->gear.scarf && family_of(fan->gear.colour) == THRONG_HUE_RED);

        const throng_look *pilgrim = &crowd_of(state, PILGRIMS)[i];
        bool woman = pilgrim->body.female;
        assert_int_equal(pilgrim->outfit.top, woman ? THRONG_TOP_ROBE : THRONG_TOP_IHRAM);
        assert_int_equal(throng_hair_is_covered(pilgrim), woman);
        assert_true(!pilgrim->gear.hat && pilgrim->gear.right_hand != THRONG_RIGHT_HAND_PHONE);
        if (!woman)
            assert_true(pilgrim->outfit.shoes == THRONG_SHOES_SANDALS &&
                        family_of(pilgrim->outfit.top_colour) == THRONG_HUE_WHITE);
    }
    assert_between(blazers, 0.35 * PEOPLE, 0.6 * PEOPLE);
    assert_between((double)suits / blazers, 0.75, 0.9);
    assert_between(packs, 0.85 * PEOPLE, PEOPLE);
    assert_int_equal(in_red, PEOPLE);
}

static void test_colours_fall_in_the_family_that_their_name_suggests(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"cream", "beige"},   {"khaki", "beige"}, {"tan", "brown"},    {"charcoal", "grey"},
        {"sky", "blue"},      {"denim", "blue"},  {"olive", "green"},  {"gold", "yellow"},
        {"rust", "orange"},   {"crimson", "red"}, {"burgundy", "red"}, {"plum", "purple"},
        {"#00ff00", "green"}, {"ffffff", "white"}};
    uint32_t colour;
    for (int hue = 0; hue < THRONG_HUE_COUNT; hue++) {
        assert_true(throng_colour_parse(throng_hue_names[hue], &colour));
        assert_int_equal(throng_hue_of(colour), hue);
    }
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_true(throng_colour_parse(pairs[i][0], &colour));
        assert_string_equal(throng_hue_names[throng_hue_of(colour)], pairs[i][1]);
    }
}

// The figures are recomputed from section 4.5 of the thesis.
static void test_the_formulas_give_the_counts_of_the_thesis(void **state) {
    (void)state;
    static const throng_stock stocks[] = {
        {5, 5, 4, 5, 4, 4, 7, 8, 8, 10, 50},  // Men,
        {10, 7, 4, 5, 4, 4, 7, 8, 8, 10, 50}, // women,
        {2, 5, 4, 5, 4, 4, 7, 8, 8, 10, 50},  // children
        {1, 5, 4, 5, 4, 1, 1, 8, 8, 10, 50}}; // and an older adult.
    static const uint64_t possible[] = {111104000, 1820672000, 17776640, 158720};
    double looks = 0, motions = 0, both = 0;
    for (int i = 0; i < 4; i++) {
        looks += throng_most_looks(stocks[i]);
        motions += throng_most_motions(stocks[i]);
        both += throng_most_of_both(stocks[i]);
        assert_true(throng_possible_looks(stocks[i], stocks[i].templates) == possible[i]);
    }
    assert_true(looks == 15078400 && motions == 9000 && both == 7539200000);
    assert_true(throng_possible_motions(stocks[1], 4, 18) == 1980000);
    assert_true(throng_most_looks(throng_built_in_stock(10)) > looks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_two_in_ten_thousand_share_garments_colours_hair_and_accessories),
        cmocka_unit_test(test_neighbours_are_less_alike_than_strangers),
        cmocka_unit_test(test_every_part_is_worn_and_none_by_everybody),
        cmocka_unit_test(test_looks_suit_age_and_sex),
        cmocka_unit_test(test_each_code_dresses_for_its_occasion),
        cmocka_unit_test(test_colours_fall_in_the_family_that_their_name_suggests),
        cmocka_unit_test(test_the_formulas_give_the_counts_of_the_thesis),
    };
    return cmocka_run_group_tests(tests, dress_crowds, release_crowds);
}
