// Chairs and wheelchairs in pictures, and the room that people need when they are not walking.
#include "sifter.h"

typedef struct troupe {
    throng_cast *cast;
    throng_frame *frame;
    double time;
} troupe;

// One person of the base height, who faces +x.
static troupe gather(const char *feature, const char *value) {
    troupe t = {0};
    assert_ok(throng_cast_create(1, NULL, &t.cast, &err));
    const char *const pins[][2] = {{"age", "30"},         {"height", "1.76"},
                                   {"left_hand", "none"}, {"right_hand", "none"},
                                   {"bag", "none"},       {feature, value}};
    for (int i = 0; i < 6; i++)
        assert_ok(throng_cast_pin(t.cast, 1, 1, pins[i][0], pins[i][1], &err));
    assert_ok(throng_frame_create(1, NULL, &t.frame, &err));
    throng_frame_set_cast(t.frame, t.cast);
    return t;
}

static void disperse(const troupe *t) {
    throng_frame_destroy(t->frame);
    throng_cast_destroy(t->cast);
}

static void pass_time(troupe *t, int ticks, float speed) {
    for (int tick = 0; tick < ticks; tick++) {
        const throng_person person = {.serial = 1, .x = 0.1 * tick * speed, .vx = speed};
        assert_ok(throng_frame_record(t->frame, t->time += 0.1, &person, 1, sizeof person, &err));
    }
}

static void act(troupe *t, const char *action) {
    pass_time(t, 1, 0);
    assert_ok(throng_frame_act(t->frame, 1, action, 0, &err));
    pass_time(t, 30, 0);
}

static int open_sifter(void **state) {
    *state = sifter_open();
    return 0;
}

static int close_sifter(void **state) {
    sifter_close(*state);
    return 0;
}

static void fill(sifter *s, throng_crowd_list *list, const troupe *t, const double from[3],
                 const double to[3]) {
    throng_view view = sifter_view(from, to);
    assert_ok(sifter_fill(s, list, t->frame, &view, 1, &err));
}

static void test_every_seat_stands_on_the_ground_and_coarsens_with_distance(void **state) {
    (void)state;
    throng_seat_meshes made;
    assert_true(throng_seat_meshes_make(&made));
    for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
        for (int level = 0; level < THRONG_SEAT_LEVELS; level++) {
            const struct throng_seat_mesh *mesh = &made.meshes[kind][level];
            double lowest = 1;
            for (uint32_t i = 0; i < mesh->index_count; i++) {
                uint32_t index = made.indices[mesh->first_index + i];
                assert_true(index < made.vertex_count);
                lowest =
                    fmin(lowest, made.vertices[index].position[2] + made.vertices[index].axle[2]);
            }
            if (level < THRONG_LEVEL_COUNT) assert_between(lowest, -0.01, 0.01);
            else assert_between(mesh->index_count, 3 * 12, 3 * 100);
            if (level > 0) assert_true(mesh->index_count < mesh[-1].index_count);
        }
    throng_seat_meshes_release(&made);
}

static void test_a_seat_goes_with_its_sitter_at_every_level(void **state) {
    static const double distances[THRONG_SEAT_LEVELS] = {2, 4, 20, 45, 70, 350};
    for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++) {
        troupe t = gather("bag", kind == THRONG_CHAIR ? "none" : "rucksack");
        if (kind == THRONG_WHEELCHAIR)
            assert_ok(throng_frame_set_styles(t.frame, 1, 1, "wheelchair", &err));
        act(&t, "sit");
        throng_crowd_list list = {0};
        for (int level = 0; level < THRONG_SEAT_LEVELS; level++) {
            fill(*state, &list, &t, (double[]){distances[level], 0, 1}, (double[]){0, 0, 1});
            assert_int_equal(list.seats[THRONG_PASS_COLOUR][kind][level].count, 1);
            assert_int_equal(list.seat_count, 1);
        }
        assert_int_equal(list.counts.rungs[THRONG_LEVEL_LIMBS], 1);
        assert_int_equal(list.counts.posed, 0);
        throng_crowd_list_release(&list);
        disperse(&t);
    }
}

static void test_a_chair_stays_until_its_owner_walks_off(void **state) {
    troupe t = gather("bag", "none");
    throng_crowd_list list = {0};
    const char *const actions[] = {"wave", "sit", "stand_up", "cheer", "sit", NULL};
    for (int i = 0; i < 6; i++) {
        act(&t, actions[i]);
        if (!actions[i]) pass_time(&t, 30, 1);
        fill(*state, &list, &t, (double[]){10, 0, 1}, (double[]){0, 0, 1});
        assert_int_equal(list.record_count, 1);
        assert_int_equal(list.seat_count, i > 0 && actions[i]);
    }
    throng_crowd_list_release(&list);
    disperse(&t);
}

static int difference_at(const stage_picture *picture, const stage_picture *other, stage_pixel at) {
    int most = 0;
    for (int c = 0; c < 3; c++) {
        int difference = abs(picture->pixels[at.y][at.x][c] - other->pixels[at.y][at.x][c]);
        if (difference > most) most = difference;
    }
    return most;
}

static void test_a_robot_has_a_wheelchair_too(void **state) {
    (void)state;
    throng_character *robot = NULL;
    assert_ok(throng_character_load(THRONG_SOURCE_DIR "/examples/robot.gltf", &robot, &err));
    throng_place *place = stage_hall((throng_point){0, 0});
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = STAGE_WIDTH;
    def.height = STAGE_HEIGHT;
    def.place = place;
    def.studio = 1;
    def.families = (const throng_character *const *)&robot;
    def.family_count = 1;
    throng_renderer *renderer = NULL;
    assert_ok(throng_renderer_create(&def, &renderer, &err));
    throng_camera_def camera = stage_camera((double[]){0, -1.5, 0.3}, (double[]){0, 0, 0.3});
    stage_picture *empty = stage_draw(renderer, &camera, NULL, 0, 0);
    stage_picture *picture = stage_draw(renderer, &camera, NULL, 0, 0);
    troupe t = gather("family", "1");
    assert_ok(throng_frame_set_styles(t.frame, 1, 1, "wheelchair", &err));
    pass_time(&t, 2, 0);
    assert_ok(throng_renderer_draw(renderer, t.frame, &camera, (uint8_t *)picture, &err));
    // The back of the tyre, and just behind it.
    double x = 0.013 - THRONG_WHEEL_RADIUS, y = -THRONG_WHEEL_OUT, z = THRONG_WHEEL_RADIUS;
    assert_true(difference_at(picture, empty, stage_pixel_of(&camera, x, y, z)) > 60);
    assert_true(difference_at(picture, empty, stage_pixel_of(&camera, x - 0.1, y, z)) < 20);
    free(picture);
    free(empty);
    disperse(&t);
    throng_renderer_destroy(renderer);
    throng_place_destroy(place);
    throng_character_destroy(robot);
}

static void test_a_speck_sinks_by_about_the_length_of_a_thigh_when_it_sits(void **state) {
    (void)state;
    throng_place *place = stage_hall((throng_point){0, 0});
    throng_renderer *renderer = stage_renderer(place, NULL);
    throng_ladder_def ladder;
    throng_ladder_def_init(&ladder);
    ladder.rung = THRONG_LEVEL_POINT;
    assert_ok(throng_renderer_set_ladder(renderer, &ladder, &err));
    throng_camera_def camera = stage_camera((double[]){-4, 0, 1.35}, (double[]){0, 0, 1.35});
    stage_picture *empty = stage_draw(renderer, &camera, NULL, 0, 0);
    stage_picture *picture = stage_draw(renderer, &camera, NULL, 0, 0);
    troupe t = gather("bag", "none");
    act(&t, "sit");
    assert_ok(throng_renderer_draw(renderer, t.frame, &camera, (uint8_t *)picture, &err));
    assert_true(difference_at(picture, empty, stage_pixel_of(&camera, -0.35, 0, 1.76 - 0.44)) > 10);
    assert_int_equal(difference_at(picture, empty, stage_pixel_of(&camera, -0.35, 0, 1.76 - 0.26)),
                     0);
    free(picture);
    free(empty);
    disperse(&t);
    throng_renderer_destroy(renderer);
    throng_place_destroy(place);
}

static void test_a_jumper_is_drawn_when_only_the_air_above_them_is_in_view(void **state) {
    troupe t = gather("bag", "none");
    throng_crowd_list list = {0};
    const double from[3] = {2, 0, 3.4}, to[3] = {0, 0, 3.4};
    pass_time(&t, 2, 0);
    fill(*state, &list, &t, from, to);
    assert_int_equal(
        list.batches[THRONG_PASS_COLOUR][1][THRONG_PART_HEAD][THRONG_PRINT_COUNT].count, 0);
    assert_ok(throng_frame_act(t.frame, 1, "jump", 0, &err));
    pass_time(&t, 10, 0);
    fill(*state, &list, &t, from, to);
    assert_int_equal(
        list.batches[THRONG_PASS_COLOUR][1][THRONG_PART_HEAD][THRONG_PRINT_COUNT].count, 1);
    throng_crowd_list_release(&list);
    disperse(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_seat_stands_on_the_ground_and_coarsens_with_distance),
        cmocka_unit_test(test_a_seat_goes_with_its_sitter_at_every_level),
        cmocka_unit_test(test_a_chair_stays_until_its_owner_walks_off),
        cmocka_unit_test(test_a_robot_has_a_wheelchair_too),
        cmocka_unit_test(test_a_speck_sinks_by_about_the_length_of_a_thigh_when_it_sits),
        cmocka_unit_test(test_a_jumper_is_drawn_when_only_the_air_above_them_is_in_view),
    };
    return cmocka_run_group_tests(tests, open_sifter, close_sifter);
}
