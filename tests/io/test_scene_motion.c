// What scenes ask people to do, and how they walk.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <throng/pose.h>

#include "trial.h"

#define HALL "duration: 100\nplace: {walkable: [0, 0, 20, 10]}\n"

static const char *asked_of(const trial *t, uint32_t serial) {
    uint32_t action = t->people[serial].action;
    return action ? throng_controller_action_name(info_of(t->scene).controller, action) : "-";
}

// What one person is asked for in turn, until they leave or `seconds` are over.
typedef struct story {
    char text[256];
    double starts[16];
    double set_off;       // When they last began to walk.
    double fastest_asked; // Their highest speed while anything was asked.
} story;

static story follow(const char *scene, uint32_t serial, double seconds) {
    story s = {.text = ""};
    trial t;
    begin(&t, load_text(scene, NULL));
    const char *last = "";
    bool walked = false;
    for (size_t turns = 0; t.world.time < seconds && !t.state.finished; advance(&t, 1)) {
        const throng_person *p = &t.people[serial];
        if (p->status == THRONG_WALKING && !walked) s.set_off = t.world.time;
        walked = p->status == THRONG_WALKING;
        if (p->action) s.fastest_asked = fmax(s.fastest_asked, hypotf(p->vx, p->vy));
        if (strcmp(last, asked_of(&t, serial)) == 0) continue;
        last = asked_of(&t, serial);
        assert_true(turns < LENGTH(s.starts));
        size_t used = strlen(s.text);
        (void)snprintf(s.text + used, sizeof s.text - used, "%s%s", used ? " " : "", last);
        s.starts[turns++] = t.world.time;
    }
    end(&t);
    return s;
}

#define VIA(stop) HALL "crowds: [{at: [[1, 5]], speed: 1.3, route: [" stop ", [19, 5]]}]"

static void test_an_action_at_a_stop_ends_before_they_walk_on(void **state) {
    (void)state;
    story s = follow(VIA("{point: [6, 5], do: wave, wait: 5}"), 1, 100);
    assert_string_equal(s.text, "- wave -");
    assert_between(s.starts[2] - s.starts[1], 3.5, 4.4);
    assert_between(s.set_off - s.starts[2], 0.55, 0.65);
    assert_between(s.fastest_asked, 0, 0.25);

    s = follow(VIA("{point: [6, 5], do: sit, wait: 8}"), 1, 100);
    assert_string_equal(s.text, "- sit stand_up -");
    assert_between(s.set_off - s.starts[2], 1.55, 1.65);
    assert_between(s.starts[3], s.set_off, s.set_off);
}

static void test_a_stop_with_no_wait_gets_one_that_is_long_enough(void **state) {
    (void)state;
    story s = follow(VIA("{area: [6, 3, 10, 7], do: sit}"), 1, 100);
    assert_string_equal(s.text, "- sit stand_up -");
    assert_between(s.starts[2] - s.starts[1], 4, 12);
    s = follow(VIA("{any: [[6, 5], {point: [18, 9], do: wave}], do: jump}"), 1, 100);
    assert_string_equal(s.text, "- jump -");
    assert_between(s.set_off - s.starts[1], 1, 3);
}

static void test_an_action_at_the_last_stop_goes_on_for_those_who_stay(void **state) {
    (void)state;
    story s = follow(HALL "crowds: [{at: [[1, 5]], do: wave, then: stay, route: [{point: [3, 5], "
                          "wait: 3}, {point: [6, 5], do: sit, wait: 2}]}]",
                     1, 30);
    assert_string_equal(s.text, "- wave - sit");
}

static void test_a_seated_crowd_stands_up_before_its_delay_ends(void **state) {
    (void)state;
    story s = follow(HALL "crowds: [{at: [[1, 5]], do: sit, delay: 6, route: [[9, 5]]}]", 1, 100);
    assert_string_equal(s.text, "sit stand_up -");
    assert_between(s.starts[1], 4.35, 4.45);
}

#define FANS                                                                                       \
    HALL "crowds: [{name: home, at: [[1, 1]], do: sit}, {at: [[3, 1]]}, {name: home, at: [[5, "    \
         "1]]}]\n"

static void test_an_event_holds_for_a_time_or_for_good(void **state) {
    (void)state;
    static const char scene[] = FANS "events:\n"
                                     "- {at: 2, crowd: home, do: applaud, for: 2}\n"
                                     "- {at: 6, crowd: [0, 1], do: stand_up}\n"
                                     "- {at: 10, do: cheer}\n"
                                     "- {at: 11, ids: 2..3, do: sit, for: 5}\n"
                                     "- {at: 20, ids: 1, do: none}\n";
    story s = follow(scene, 1, 25);
    assert_string_equal(s.text, "sit applaud sit stand_up - cheer -");
    assert_between(s.starts[1], 1.99, 2.01);
    assert_between(s.starts[2], 3.99, 4.01);
    assert_string_equal(follow(scene, 2, 25).text, "- stand_up - cheer sit stand_up cheer");
    assert_string_equal(follow(scene, 3, 25).text, "- applaud - cheer sit stand_up cheer");
}

static uint32_t count_asked(const trial *t) {
    uint32_t count = 0;
    for (uint32_t i = 1; i <= MOST_PEOPLE; i++) count += t->people[i].action != 0;
    return count;
}

static void test_a_share_joins_in_over_the_spread(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(HALL "crowds: [{count: 400}]\n"
                             "events: [{at: 0, do: cheer, share: 0.5, spread: 2, for: 3}]",
                        NULL));
    const uint32_t expected[] = {100, 200, 200, 100, 0};
    for (size_t second = 0; second < LENGTH(expected); second++) {
        advance(&t, 10);
        assert_between(count_asked(&t), 0.75 * expected[second], 1.25 * expected[second]);
    }
    end(&t);
}

#define WALKERS HALL "crowds: [{count: 30, route: {wander: [0, 0, 5, 5], wait: 5}}]\n"
#define MOTION_KEYS                                                                                \
    LIST("crowds.0.styles=[limp, happy]", "crowds.0.do=wave", "crowds.0.route.do=sit",             \
         "events=[{at: 1, do: cheer, for: 9, share: 0.3}]", "motion={version: 1}")

static void test_motion_changes_no_hash_and_needs_nothing_of_a_snapshot(void **state) {
    (void)state;
    static trial plain, acted;
    begin(&plain, load_text(WALKERS, NULL));
    begin(&acted, load_text(WALKERS, MOTION_KEYS));
    advance(&plain, 80);
    advance(&acted, 80);
    assert_int_equal(throng_world_hash(throng_run_world(plain.run)),
                     throng_world_hash(throng_run_world(acted.run)));
    assert_null(info_of(plain.scene).controller);
    assert_int_equal(count_asked(&plain), 0);
    assert_in_range(count_asked(&acted), 10, 29);

    static char bytes[1 << 16];
    size_t size = throng_run_save(plain.run, bytes, sizeof bytes);
    assert_in_range(size, 1, sizeof bytes);
    throng_run *resumed;
    assert_ok(throng_run_load(acted.scene, NULL, bytes, size, &resumed, &err));
    throng_person people[30];
    assert_int_equal(throng_run_read(resumed, people, 30, sizeof *people), 30);
    for (int i = 0; i < 30; i++)
        assert_int_equal(people[i].action, acted.people[people[i].serial].action);
    throng_run_destroy(resumed);
    end(&plain);
    end(&acted);
}

static void test_a_frame_for_a_run_has_its_styles(void **state) {
    (void)state;
    enum { COUNT = 302 };
    trial t;
    begin(&t, load_text(HALL "crowds:\n- {count: 1, styles: catwalk}\n"
                             "- {count: 1, mobility: wheelchair}\n"
                             "- {count: 300, styles: {limp: 3, happy: 1, cane: 0}}",
                        NULL));
    throng_frame *frame;
    throng_poser *poser;
    static throng_person_pose poses[COUNT];
    assert_ok(throng_run_make_frame(t.run, NULL, &frame, &err));
    assert_ok(throng_frame_record(frame, 0, t.people + 1, COUNT, sizeof *t.people, &err));
    assert_ok(throng_poser_create(NULL, &poser, &err));
    assert_ok(throng_poser_read(poser, frame, NULL, poses, COUNT, sizeof *poses, &err));
    const throng_controller *controller = info_of(t.scene).controller;
    assert_string_equal(throng_controller_style_name(controller, poses[0].style), "catwalk");
    assert_string_equal(throng_controller_style_name(controller, poses[1].style), "wheelchair");
    uint32_t limping = 0, happy = 0;
    for (int i = 2; i < COUNT; i++) {
        limping += strcmp(throng_controller_style_name(controller, poses[i].style), "limp") == 0;
        happy += strcmp(throng_controller_style_name(controller, poses[i].style), "happy") == 0;
    }
    assert_in_range(limping, 200, 250);
    assert_int_equal(limping + happy, 300);
    throng_poser_destroy(poser);
    throng_frame_destroy(frame);
    end(&t);
}

#define CROWD(keys) HALL "crowds: [{name: fans, count: 2, " keys "}]"
#define EVENT(keys) CROWD("") "\nevents: [{at: 1, " keys "}]"

static void test_mistakes_are_located(void **state) {
    (void)state;
    static const struct {
        const char *text, *place, *part;
    } cases[] = {
        {CROWD("do: wav"), "scene.yaml:3: ", "unknown action 'wav'; did you mean 'wave'?"},
        {CROWD("do: limp"), "scene.yaml:3: ", "'limp' is a style"},
        {CROWD("do: [wave]"), "scene.yaml:3: ", "expected the name of an action"},
        {CROWD("route: [{point: [1, 1], do: jmup}]"), "scene.yaml:3: ", "did you mean 'jump'?"},
        {CROWD("styles: [own, catwlak]"), "scene.yaml:3: ", "did you mean 'catwalk'?"},
        {CROWD("styles: dance"), "scene.yaml:3: ", "'dance' is an action"},
        {CROWD("styles: {happy: -1}"), "scene.yaml:3: ", "the share of 'happy' is -1"},
        {CROWD("styles: {happy: 0}"), "scene.yaml:3: ", "a share above 0"},
        {CROWD("styles: [[happy]]"), "scene.yaml:3: ", "expected a style, a list"},
        {HALL "crowds: [{name: 3, count: 1}]", "scene.yaml:3: ", "expected a word"},
        {EVENT("do: cheer, crowd: fan"), "scene.yaml:4: ", "did you mean 'fans'?"},
        {EVENT("do: cheer, for: 0"), "scene.yaml:4: ", "for is 0"},
        {EVENT("look: {hat: cap}, for: 3"), "scene.yaml:4: ", "'for' but no action"},
        {HALL "motion: none.yaml", "scene.yaml:3: ", "cannot open the controller"},
        {HALL "motion: {actions: {bow: {clip: none.bvh}}}", "scene.yaml:3: ", "none.bvh"},
        {HALL "motion: [a]", "scene.yaml:3: ", "expected a controller file"},
        {HALL "motion:\n  stiles: {}", "scene.yaml:4: ", "styles"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("scene.yaml", cases[i].text);
        assert_refused("scene.yaml", NULL, cases[i].place, cases[i].part);
    }
    throng_scene *scene = load_text(VIA("{point: [6, 5], do: sit, wait: 2}"), NULL);
    assert_located(info_of(scene).warnings[0], "scene.yaml:3: ", "too short to sit");
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_an_action_at_a_stop_ends_before_they_walk_on),
        sandbox_test(test_a_stop_with_no_wait_gets_one_that_is_long_enough),
        sandbox_test(test_an_action_at_the_last_stop_goes_on_for_those_who_stay),
        sandbox_test(test_a_seated_crowd_stands_up_before_its_delay_ends),
        sandbox_test(test_an_event_holds_for_a_time_or_for_good),
        sandbox_test(test_a_share_joins_in_over_the_spread),
        sandbox_test(test_motion_changes_no_hash_and_needs_nothing_of_a_snapshot),
        sandbox_test(test_a_frame_for_a_run_has_its_styles),
        sandbox_test(test_mistakes_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
