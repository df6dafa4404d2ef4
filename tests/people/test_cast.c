// Casts, as a host uses them: pins, shares, changes and frames.
#include <math.h>
#include <string.h>

#include "check.h"
#include "motion/frame.h"
#include "people/cast.h"

enum { SEED = 5 };

static int create_cast(void **state) {
    return throng_cast_create(SEED, NULL, (throng_cast **)state, NULL) != THRONG_OK;
}

static int destroy_cast(void **state) {
    throng_cast_destroy(*state);
    return 0;
}

typedef struct value {
    char text[THRONG_VALUE_ROOM];
} value;

static value value_of(throng_cast *cast, uint32_t serial, const char *feature) {
    value v;
    assert_ok(throng_cast_read(cast, serial, feature, v.text, sizeof v.text, &err));
    return v;
}

static bool has(throng_cast *cast, uint32_t serial, const char *feature, const char *text) {
    value v = value_of(cast, serial, feature);
    return strcmp(v.text, text) == 0;
}

typedef struct features {
    int32_t of[THRONG_FEATURE_COUNT];
    int32_t variant;
} features;

static features features_of(throng_cast *cast, uint32_t serial) {
    throng_look look;
    assert_ok(throng_cast_look(cast, serial, &look, &err));
    features all = {.variant = look.variant};
    throng_look_get(&look, all.of);
    return all;
}

static int compare_features(const void *a, const void *b) { return memcmp(a, b, sizeof(features)); }

static void pin_all(throng_cast *cast, const char *feature, const char *text) {
    assert_ok(throng_cast_pin(cast, 0, THRONG_EVERYBODY, feature, text, &err));
}

static void test_a_look_is_the_same_whatever_was_asked_before(void **state) {
    enum { COUNT = 1500 };
    static features forwards[COUNT + 1];
    throng_dress_code *code; // One in which many are drawn again.
    throng_cast *other, *reseeded;
    assert_ok(throng_dress_code_create("pilgrims", NULL, NULL, &code, &err));
    assert_ok(throng_cast_dress(*state, 0, THRONG_EVERYBODY, code, &err));
    for (uint32_t serial = 0; serial <= COUNT; serial++)
        forwards[serial] = features_of(*state, serial);
    assert_true(((throng_cast *)*state)->blocks[0].spent > 10);
    assert_ok(throng_cast_copy(*state, &other, &err));
    for (uint32_t serial = COUNT + 1; serial-- > 0;) {
        features backwards = features_of(other, serial);
        assert_memory_equal(&backwards, &forwards[serial], sizeof backwards);
    }
    assert_ok(throng_cast_create(SEED + 1, NULL, &reseeded, &err));
    assert_ok(throng_cast_dress(reseeded, 0, THRONG_EVERYBODY, code, &err));
    features stranger = features_of(reseeded, 5);
    assert_memory_not_equal(&stranger, &forwards[5], sizeof stranger);
    throng_cast_destroy(reseeded);
    throng_cast_destroy(other);
    throng_dress_code_destroy(code);
}

static void test_nobody_shares_a_look_even_with_all_but_their_colouring_pinned(void **state) {
    enum { COUNT = 600 };
    static features all[COUNT];
    value pins[THRONG_FEATURE_COUNT];
    for (int i = 0; i < THRONG_FEATURE_COUNT; i++)
        pins[i] = value_of(*state, 2, throng_feature_name(i));
    for (int i = 0; i < THRONG_FEATURE_COUNT; i++)
        if (i >= THRONG_FIRST_OF_OUTFIT || throng_features[i].kind != THRONG_FEATURE_COLOUR)
            pin_all(*state, throng_feature_name(i), pins[i].text);
    // These have one variant between them, and lie beyond the blocks.
    for (uint32_t i = 0; i < COUNT; i++) all[i] = features_of(*state, (i + 2) << 20 | 7);
    qsort(all, COUNT, sizeof *all, compare_features);
    for (int i = 1; i < COUNT; i++) assert_memory_not_equal(&all[i], &all[i - 1], sizeof *all);
    assert_true(has(*state, 300, "top", pins[FEATURE_top].text));
}

static void test_every_value_of_every_feature_reads_back(void **state) {
    (void)state;
    for (throng_feature feature = 0; feature < THRONG_FEATURE_COUNT; feature++) {
        const throng_feature_info *info = &throng_features[feature];
        int32_t low = (int32_t)lround(info->low * info->units), read, high;
        int32_t count =
            (int32_t)(info->words ? info->count : lround(info->high * info->units) - low + 1);
        assert_in_range(count, 1, 256); // Conditions tell no more apart.
        for (int32_t i = 0; i < count; i++) {
            throng_look look = {.variant = 0};
            int32_t wanted = info->words ? info->values[i] : low + i, all[THRONG_FEATURE_COUNT];
            char text[THRONG_VALUE_ROOM];
            *throng_feature_put(text, feature, wanted) = '\0';
            if (!throng_feature_parse(feature, text, &read, &high) || read != wanted)
                fail_now("%s does not read back from %s\n", throng_feature_name(feature), text);
            assert_true(throng_look_set(&look, throng_feature_name(feature), text));
            throng_look_get(&look, all);
            assert_int_equal(all[feature], wanted); // So its field is wide enough.
        }
    }
    assert_null(throng_feature_name(THRONG_FEATURE_COUNT));
}

static void test_even_a_small_crowd_gets_its_shares(void **state) {
    pin_all(*state, "sex", "female: 7, male: 3");
    pin_all(*state, "age", "{child: 1, 30..40: 2, older: 1}");
    pin_all(*state, "build", "thin, obese");
    pin_all(*state, "family", "0: 1, 2: 3");
    int women = 0, children = 0, old = 0, thin = 0, imported = 0;
    for (uint32_t serial = 1; serial <= 100; serial++) {
        features f = features_of(*state, serial);
        int age = f.of[FEATURE_age];
        assert_true(age <= 12 || (age >= 30 && age <= 40) || age >= 65);
        assert_true(f.of[FEATURE_build] < -45 || f.of[FEATURE_build] > 70);
        women += has(*state, serial, "sex", "female");
        children += age <= 12;
        old += age >= 65;
        thin += f.of[FEATURE_build] < 0;
        imported += f.of[FEATURE_family] == 2;
    }
    assert_in_range(women, 67, 73);
    assert_in_range(children, 22, 28);
    assert_in_range(old, 22, 28);
    assert_in_range(thin, 47, 53);
    assert_in_range(imported, 72, 78);
}

static void test_the_rest_of_a_person_follows_a_pin(void **state) {
    throng_cast *cast = *state;
    double speed = throng_cast_speed(cast, 201), radius = throng_cast_radius(cast, 201);
    assert_true(radius == throng_traits_radius(throng_traits_draw(SEED, 201)));
    assert_ok(throng_cast_pin(cast, 1, 100, "age", "6", &err));
    assert_ok(throng_cast_pin(cast, 101, 100, "bottom", "pencil_skirt", &err));
    assert_ok(throng_cast_pin(cast, 101, 101, "hat", "fedora", &err));
    for (uint32_t serial = 1; serial <= 100; serial++) {
        assert_between(strtod(value_of(cast, serial, "height").text, NULL), 0.95, 1.4);
        assert_between(throng_cast_radius(cast, serial), 0.09, 0.17);
        assert_false(has(cast, serial, "top", "blazer"));
        // A dress or a headscarf would have left no room for these.
        assert_true(has(cast, 100 + serial, "bottom", "pencil_skirt"));
        assert_true(has(cast, 100 + serial, "hat", "fedora"));
    }
    assert_true(throng_cast_speed(cast, 201) == speed && throng_cast_radius(cast, 201) == radius);
    assert_ok(throng_cast_pin(cast, 50, 1, "age", "70", &err));
    assert_true(has(cast, 49, "age", "6") && has(cast, 50, "age", "70") &&
                has(cast, 51, "age", "6"));
    assert_ok(throng_cast_pin(cast, UINT32_MAX - 1, 5, "age", "33", &err));
    assert_true(has(cast, UINT32_MAX, "age", "33"));
}

static void test_a_change_alters_one_feature_of_those_named(void **state) {
    throng_cast *cast = *state;
    features before[4];
    for (uint32_t serial = 1; serial <= 3; serial++) before[serial] = features_of(cast, serial);
    for (int i = 0; i < 50; i++)
        assert_ok(throng_cast_change(cast, 2, 1, "shoe_colour", i % 2 ? "#123456" : "red", &err));
    assert_true(has(cast, 2, "shoe_colour", "#123456"));
    assert_int_equal(cast->terms.count + throng_cast_stretch(cast, 2)->setting_count, 1);
    before[2].of[FEATURE_shoe_colour] = 0x123456;
    for (uint32_t serial = 1; serial <= 3; serial++) {
        features after = features_of(cast, serial);
        assert_memory_equal(&after, &before[serial], sizeof after);
    }
}

static void test_a_frame_follows_its_cast(void **state) {
    const throng_person people[] = {{.serial = 9}, {.serial = 4, .x = 1}};
    throng_frame *frame;
    uint32_t count;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    assert_ok(throng_frame_record(frame, 1, people, 2, sizeof *people, &err));
    const throng_figure *figures = throng_frame_figures(frame, &count);
    throng_look own = *figures[1].look;
    assert_int_equal(own.outfit.top, features_of(*state, 9).of[FEATURE_top]);

    assert_ok(throng_cast_pin(*state, 4, 1, "height", "2", &err));
    throng_frame_set_cast(frame, *state);
    assert_ok(throng_frame_record(frame, 2, people, 2, sizeof *people, &err));
    assert_true(throng_frame_figures(frame, &count)[0].traits.height == 2);
    assert_ok(throng_cast_change(*state, 9, 1, "right_hand", "flag", &err));
    assert_ok(throng_frame_record(frame, 3, people, 2, sizeof *people, &err));
    assert_int_equal(throng_frame_figures(frame, &count)[1].look->gear.right_hand,
                     THRONG_RIGHT_HAND_FLAG);

    throng_frame_set_cast(frame, NULL);
    assert_ok(throng_frame_record(frame, 4, people, 2, sizeof *people, &err));
    assert_int_equal(throng_frame_figures(frame, &count)[1].look->gear.right_hand,
                     own.gear.right_hand);
    throng_frame_destroy(frame);
}

static void test_bad_names_and_values_are_refused_with_a_hint(void **state) {
    static const char *const faults[][3] = {
        {"hta", "cap", "did you mean 'hat'?"},
        {"hat", "fedorra", "did you mean 'fedora'?"},
        {"age", "4", "from 5 to 90"},
        {"age", "40..30", "LOW..HIGH"},
        {"age", "nan", "from 5 to 90"},
        {"top_colour", "#12345", "'#rrggbb'"},
        {"top_colour", "nayv", "did you mean 'navy'?"},
        {"sex", "male: -1", "the share of 'male' is -1"},
        {"sex", "male: 0", "a share above 0"},
        {"sex", "male: 1, female", "cannot read"},
        {"sex", "[[male]]", "sex is a list of 1"},
        {"sex", "[[[[[[[[[[[[[[male]]]]]]]]]]]]]]", "cannot read"},
        {"sex", "{male", "cannot read"},
        {"sex", "", "cannot read"}};
    throng_error err;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_int_equal(throng_cast_pin(*state, 1, 1, faults[i][0], faults[i][1], &err),
                         THRONG_BAD_INPUT);
        if (!strstr(err.message, faults[i][2])) fail_now("%s\n", err.message);
    }
    char small[4];
    throng_dress_code *code;
    assert_int_equal(throng_cast_read(*state, 1, "sex", small, sizeof small, &err),
                     THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_cast_change(*state, 1, 1, "hat", NULL, &err), THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_dress_code_create("fans", "taem: navy", NULL, &code, &err),
                     THRONG_BAD_INPUT);
    assert_non_null(strstr(err.message, "did you mean 'team'?"));
    assert_int_equal(throng_dress_code_create("hikers", NULL, NULL, &code, NULL), THRONG_BAD_INPUT);
}

static void *allocate_ration(void *context, size_t size) {
    return (*(int *)context)-- > 0 ? malloc(size) : NULL;
}

static void release_ration(void *context, void *block) {
    (void)context;
    free(block);
}

static void test_a_shortage_of_memory_is_an_error_at_every_point(void **state) {
    (void)state;
    throng_status status = THRONG_NO_MEMORY;
    for (int ration = 0; status != THRONG_OK; ration++) {
        assert_int_equal(status, THRONG_NO_MEMORY);
        int left = ration;
        throng_cast *cast;
        value v;
        status = throng_cast_create(1, &(throng_allocator){allocate_ration, release_ration, &left},
                                    &cast, NULL);
        if (status == THRONG_OK) status = throng_cast_pin(cast, 1, 9, "hat", "cap, beanie", NULL);
        if (status == THRONG_OK) status = throng_cast_change(cast, 3, 1, "ring", "yes", NULL);
        if (status == THRONG_OK) status = throng_cast_read(cast, 3, "ring", v.text, sizeof v, NULL);
        throng_cast_destroy(cast);
    }
}

#define cast_test(test) cmocka_unit_test_setup_teardown(test, create_cast, destroy_cast)

int main(void) {
    const struct CMUnitTest tests[] = {
        cast_test(test_a_look_is_the_same_whatever_was_asked_before),
        cast_test(test_nobody_shares_a_look_even_with_all_but_their_colouring_pinned),
        cast_test(test_every_value_of_every_feature_reads_back),
        cast_test(test_even_a_small_crowd_gets_its_shares),
        cast_test(test_the_rest_of_a_person_follows_a_pin),
        cast_test(test_a_change_alters_one_feature_of_those_named),
        cast_test(test_a_frame_follows_its_cast),
        cast_test(test_bad_names_and_values_are_refused_with_a_hint),
        cast_test(test_a_shortage_of_memory_is_an_error_at_every_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
