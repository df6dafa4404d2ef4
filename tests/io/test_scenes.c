// What the keys of a scene mean.
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "scene/scene.h"
#include "trial.h"

// ---- The file ----

static void test_a_version_1_scene_keeps_its_meaning(void **state) {
    (void)state;
    trial t;
    begin(&t, load_file(SAMPLES "version1.yaml", NULL));
    throng_scene_info info = info_of(t.scene);
    assert_true(info.seed == 7 && info.time_step == 0.05 && info.steps == 1800);
    assert_true(info.people == 20 && info.crowds == 5 && info.video_start == 2);
    assert_null(info.warnings[0]);
    assert_string_equal(info.files[1], SAMPLES "version1.wkt");
    assert_between(throng_area_size(throng_place_ground(info.place, 0)), 234.995, 235.005);
    assert_true(!info.camera->automatic && info.camera->fov == 40);
    assert_true(info.camera->from[1] == -20 && info.camera->to[2] == 1);
    const throng_world_def *world = &t.scene->world;
    assert_true(world->model == THRONG_ORCA && world->neighbours == 8 && world->range == 2.5);
    assert_true(world->horizon == 1.5 && world->max_speed == 2.2);

    assert_int_equal(t.state.not_entered, 11);
    assert_between(t.people[1].x, 0, 8);
    assert_between(t.people[1].radius, 0.199, 0.201);
    assert_between(distance(t.people[13], 10, 7), 0, 0.001);
    assert_between(t.people[13].heading, 1.57, 1.572);
    assert_between(t.people[15].x, 16, 20);
    assert_between(t.people[15].radius, 0.21, 0.29);
    assert_between(t.people[18].heading, -1.572, -1.57);
    advance(&t, UINT64_MAX);
    assert_true(t.world.ticks == 1800 && t.world.left == 12 && t.world.count == 8);
    assert_int_equal(t.people[13].status, THRONG_ARRIVED);
    end(&t);
}

static void test_only_the_place_must_be_given(void **state) {
    (void)state;
    throng_scene *scene = load_text(ROOM "seed:\nbarriers: {}\nevents: []\n", NULL);
    throng_scene_info info = info_of(scene);
    assert_true(info.seed == 1 && info.time_step == 0.1 && info.steps == 600 && !info.people);
    assert_true(info.camera->automatic && !info.scenery);
    assert_int_equal(scene->world.model, THRONG_WALK);
    throng_scene_destroy(scene);
}

static void test_the_examples_load_with_no_warning(void **state) {
    (void)state;
    static const char *const examples[] = {EXAMPLES "city.yaml",
                                           EXAMPLES "corridor.yaml",
                                           EXAMPLES "gallery.yaml",
                                           EXAMPLES "gallery.wkt",
                                           EXAMPLES "station.yaml",
                                           EXAMPLES "closing_door.yaml",
                                           EXAMPLES "exit_choice.yaml",
                                           EXAMPLES "families.yaml",
                                           EXAMPLES "match_day.yaml",
                                           EXAMPLES "robots.yaml",
                                           EXAMPLES "styles.yaml",
                                           EXAMPLES "spectators.yaml",
                                           EXAMPLES "wave.yaml",
                                           EXAMPLES "match.yaml",
                                           EXAMPLES "terrace.yaml",
                                           EXAMPLES "focus.yaml",
                                           EXAMPLES "old_town.yaml",
                                           EXAMPLES "yard.yaml",
                                           EXAMPLES "steering/elastic.yaml",
                                           EXAMPLES "steering/social_force.yaml",
                                           EXAMPLES "steering/boids.yaml",
                                           EXAMPLES "steering/vision.yaml",
                                           EXAMPLES "steering/mixed.yaml",
                                           EXAMPLES "flow_street.yaml",
                                           EXAMPLES "policy.yaml"};
    for (size_t i = 0; i < LENGTH(examples); i++) {
        throng_scene *scene = load_file(examples[i], NULL);
        assert_true(info_of(scene).people > 0);
        assert_null(info_of(scene).warnings[0]);
        throng_scene_destroy(scene);
    }
}

static void test_every_spelling_of_a_scene_gives_the_same_run(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "{\"place\": {\"walkable\": \"POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))\"},\n\t\"crowds\": ["
        "{\"count\": 10, \"route\": [[9, 9]]}, {\"count\": 5, \"route\": [[9, 9]]}]}",
        "\xef\xbb\xbf---\r\n" ROOM "crowds:\r\n- count: '10'\r\n  route: [9, 9.0]\r\n"
        "- count: 5.0\r\n  route:\r\n  - - 9\r\n    - +9\r\n...\r\n",
        ROOM "crowds: [&first {count: 1e1, route: [[9, 9]]}, {<<: *first, count: 5}]",
    };
    uint64_t hash =
        hash_of(ROOM "crowds: [{count: 10, route: [[9, 9]]}, {count: 5, route: [[9, 9]]}]", NULL);
    for (size_t i = 0; i < LENGTH(spellings); i++)
        assert_int_equal(hash_of(spellings[i], NULL), hash);
}

static void test_paths_are_relative_to_the_scene(void **state) {
    (void)state;
    assert_false(mkdir("venue", 0777) || mkdir("venue/plans", 0777));
    write_text("venue/plans/hall one.wkt", "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))");
    write_text("venue/scene.yaml", "place: {walkable: 'plans\\hall one.wkt'}");
    assert_between(area_of("venue/scene.yaml", NULL), 15.99, 16.01);
    write_text("typed.wkt", "POLYGON ((0 0, 3 0, 3 3, 0 3, 0 0))");
    assert_between(area_of("venue/scene.yaml", LIST("place.walkable=typed.wkt")), 8.99, 9.01);
}

static void test_a_duration_is_rounded_up_to_whole_steps(void **state) {
    (void)state;
    static const struct {
        const char *setting;
        uint64_t steps;
    } durations[] = {{"duration=0", 0}, {"duration=0.7", 7}, {"duration=0.71", 8}};
    for (size_t i = 0; i < LENGTH(durations); i++) {
        throng_scene *scene = load_text(ROOM, LIST(durations[i].setting));
        assert_int_equal(info_of(scene).steps, durations[i].steps);
        throng_scene_destroy(scene);
    }
}

// ---- Settings ----

static void test_a_setting_is_the_same_as_editing_the_file(void **state) {
    (void)state;
    uint64_t edited =
        hash_of(ROOM "seed: 4\nsteering: {model: orca}\n"
                     "crowds: [{count: 7, speed: {mean: 1, sd: 0.1}, route: [[9, 2]]},"
                     "         {at: [[1, 1]]}]",
                NULL);
    const char *file = ROOM "crowds: [{count: 3, speed: 2, radius: 0.3, route: [[9, 9]]}]";
    assert_int_not_equal(hash_of(file, NULL), edited);
    assert_int_equal(
        hash_of(file, LIST("seed=3", "seed=4", "steering.model=orca", "crowds.0.count=7",
                           "crowds.0.speed.mean=1", "crowds.0.speed.sd=0.1", "crowds.0.radius=null",
                           "crowds.0.route.0.1=2", "crowds.1={at: [[1, 1]]}")),
        edited);
}

static void test_a_setting_changes_one_use_of_an_alias(void **state) {
    (void)state;
    throng_scene *scene = load_text(ROOM "crowds: [&a {count: 2}, *a]", LIST("crowds.1.count=5"));
    assert_int_equal(info_of(scene).people, 7);
    throng_scene_destroy(scene);
}

static void test_every_bit_of_the_seed_counts(void **state) {
    (void)state;
    const char *file = ROOM "crowds: [{count: 9, route: wander}]";
    assert_int_not_equal(hash_of(file, LIST("seed=18446744073709551615")),
                         hash_of(file, LIST("seed=18446744073709551614")));
}

// ---- Crowds ----

static void test_people_start_apart_and_clear_of_walls_at_any_density(void **state) {
    (void)state;
    static const char *const sizes[][2] = {{"crowds.0.count=40", "crowds.0.radius=null"},
                                           {"crowds.0.count=200", "crowds.0.radius=null"},
                                           {"crowds.0.count=300", "crowds.0.radius=0.2"}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        trial t;
        begin(&t, load_text("place: {walkable: [0, 0, 10, 10], obstacles: [[2, 2, 4, 4]]}\n"
                            "crowds: [{start: [-5, -5, 7, 20]}, {at: [[5, 5]]}, {count: 10}]",
                            LIST(sizes[i][0], sizes[i][1])));
        assert_int_equal(t.state.not_entered, 0);
        assert_everybody_has_room(&t);
        uint32_t count = t.scene->crowds[0].count;
        for (uint32_t id = 1; id <= count; id++) assert_between(t.people[id].x, 0, 7.001);
        assert_between(distance(t.people[count + 1], 5, 5), 0, 0.001);
        end(&t);
    }
}

static void test_a_rate_lets_people_in_on_time_and_in_order(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "crowds: [{count: 20, rate: 2.5}]", NULL));
    assert_int_equal(t.world.added, 1);
    advance(&t, 39);
    assert_int_equal(t.world.added, 10);
    advance(&t, 1);
    assert_true(t.people[11].serial && !t.people[12].serial);
    end(&t);
}

static void test_people_wait_their_turn_where_there_is_no_room(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "steering: {model: orca}\ncrowds: [{count: 30, rate: 1000,"
                             " start: [0, 4, 1, 5], route: [[9, 0, 10, 10]]}]",
                        NULL));
    advance(&t, 1);
    assert_in_range(t.world.added, 2, 9);
    assert_everybody_has_room(&t);
    advance(&t, UINT64_MAX);
    assert_int_equal(t.world.left, 30);
    assert_true(t.world.ticks < 600); // It ends once everybody has left.
    end(&t);
}

static void test_spacing_keeps_starts_apart(void **state) {
    (void)state;
    static const char *const ways[][2] = {{"crowds.0.count=12", "crowds.0.rate=null"},
                                          {"crowds.0.count=40", "crowds.0.rate=null"},
                                          {"crowds.0.count=12", "crowds.0.rate=1000"}};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        trial t;
        begin(&t, load_text(ROOM "crowds: [{spacing: 1.5}]", LIST(ways[i][0], ways[i][1])));
        assert_ok(throng_run_step(t.run, &err));
        throng_person people[40];
        uint32_t count = throng_world_read(throng_run_world(t.run), people, 40, sizeof *people);
        assert_int_equal(count, t.scene->crowds[0].count);
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = 0; b < a; b++)
                assert_between(distance(people[a], people[b].x, people[b].y), 1.499, 15);
        end(&t);
    }
}

static void test_a_crowd_has_its_model_and_its_masses(void **state) {
    (void)state;
    throng_scene *scene =
        load_text(ROOM "steering: {model: vision, field_of_view: 90}\ncrowds:\n"
                       "- {count: 500, rate: 1, look: {age: adult}}\n"
                       "- {count: 500, rate: 1, look: {age: 6}}\n"
                       "- {count: 500, rate: 1, model: elastic, mass: {min: 90, max: 110}}",
                  NULL);
    assert_between(scene->world.field_of_view, 1.5707, 1.5709);
    const double means[] = {72, 22, 100};
    for (uint32_t c = 0; c < LENGTH(means); c++) {
        double sum = 0;
        for (uint32_t i = 0; i < 500; i++) {
            throng_person_def person =
                throng_crowd_person(&scene->crowds[c], &scene->world, i, (throng_point){0});
            assert_int_equal(person.model, c == 2 ? THRONG_ELASTIC : THRONG_VISION);
            sum += person.mass;
        }
        assert_between(sum / 500, means[c] - 4, means[c] + 4);
    }
    throng_scene_destroy(scene);
}

static void test_a_spread_has_its_mean_and_stops_at_two_sd(void **state) {
    (void)state;
    throng_scene *scene = load_text(ROOM "crowds: [{count: 4000, rate: 1,"
                                         " speed: {mean: 1.34, sd: 0.26}}]",
                                    NULL);
    double sum = 0, least = 9, most = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        double speed =
            throng_crowd_person(scene->crowds, &scene->world, i, (throng_point){0}).speed;
        sum += speed;
        least = fmin(least, speed);
        most = fmax(most, speed);
    }
    assert_between(sum / 4000, 1.325, 1.355);
    assert_between(least, 0.82, 0.85);
    assert_between(most, 1.83, 1.86);
    throng_scene_destroy(scene);
}

static void test_then_says_what_follows_the_last_stop(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text("place: {walkable: [0, 0, 10, 40]}\nduration: 30\ncrowds:\n"
                        "- {at: [[1, 5]], route: [[5, 5]]}\n"
                        "- {at: [[1, 15]], to: [[5, 15]], then: stay}\n"
                        "- {at: [[1, 25]], route: [[5, 25], [1, 25]], then: repeat}\n"
                        "- {at: [[1, 35]]}\n",
                        NULL));
    advance(&t, UINT64_MAX);
    assert_true(t.world.left == 1 && !t.people[1].serial);
    assert_int_equal(t.people[2].status, THRONG_ARRIVED);
    assert_between(distance(t.people[2], 5, 15), 0, 0.5);
    assert_int_equal(t.people[3].status, THRONG_WALKING);
    assert_between(distance(t.people[4], 1, 35), 0, 0.001);
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_version_1_scene_keeps_its_meaning),
        sandbox_test(test_only_the_place_must_be_given),
        sandbox_test(test_the_examples_load_with_no_warning),
        sandbox_test(test_every_spelling_of_a_scene_gives_the_same_run),
        sandbox_test(test_paths_are_relative_to_the_scene),
        sandbox_test(test_a_duration_is_rounded_up_to_whole_steps),
        sandbox_test(test_a_setting_is_the_same_as_editing_the_file),
        sandbox_test(test_a_setting_changes_one_use_of_an_alias),
        sandbox_test(test_every_bit_of_the_seed_counts),
        sandbox_test(test_people_start_apart_and_clear_of_walls_at_any_density),
        sandbox_test(test_a_rate_lets_people_in_on_time_and_in_order),
        sandbox_test(test_people_wait_their_turn_where_there_is_no_room),
        sandbox_test(test_spacing_keeps_starts_apart),
        sandbox_test(test_a_crowd_has_its_model_and_its_masses),
        sandbox_test(test_a_spread_has_its_mean_and_stops_at_two_sd),
        sandbox_test(test_then_says_what_follows_the_last_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
