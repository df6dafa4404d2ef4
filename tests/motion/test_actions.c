// Styles and actions of the built-in controller, measured from the joints.
#include <math.h>
#include <string.h>

#include <throng/pose.h>

#include "check.h"
#include "film.h"

enum { CAST = 5 };

static int create_controller(void **state) {
    return throng_controller_create(NULL, NULL, (throng_controller **)state, NULL) != THRONG_OK;
}

static int destroy_controller(void **state) {
    throng_controller_destroy(*state);
    return 0;
}

static uint32_t cast_member(int index) {
    return index == 0 ? film_shortest() : index == 1 ? film_tallest() : (uint32_t)(23 + index);
}

static uint32_t unladen_adult(void) {
    for (uint32_t serial = 1;; serial++) {
        film take = film_shoot((film_def){.serial = serial, .script = steady, .seconds = 0.01});
        free(take.shots);
        if (take.unladen && take.traits.age > 20 && take.traits.age < 50) return serial;
    }
}

static const shot *shot_at(const film *take, double time) {
    return &take->shots[(int)(time * FILM_RATE)];
}

static cue stop_and_go(double time, double speed) {
    double turn = fmin(fmax(time - 3, 0), 1.57);
    return (cue){time < 1 ? 0 : time < 3 ? speed : time < 5 ? 0.5 : 0, turn, turn};
}

static cue walk_off_at_four(double time, double speed) {
    return (cue){.speed = time < 4 ? 0 : speed};
}

// A joint that jumped by 7 cm between two shots would be a jolt of 8.4 m/s, and one that turned by
// 20 degrees a spin of 42 radians a second.
static void check_smooth_and_planted(const char *name, film_def def, direction how) {
    for (int i = 0; i < CAST; i++) {
        def.serial = cast_member(i);
        film take = film_direct(def, how);
        footwork feet = film_footwork(&take);
        free(take.shots);
        if (!(feet.slip <= 0.02 && feet.lowest >= -0.002 && feet.jolt <= 8 && feet.spin <= 40))
            fail_now("%s, by %u: slip %.3f, lowest %.3f, jolt %.1f, spin %.0f\n", name,
                     (unsigned)def.serial, feet.slip, feet.lowest, feet.jolt, feet.spin);
    }
}

static void test_every_style_starts_turns_and_stops_without_a_slide_or_a_pop(void **state) {
    const char *name;
    for (uint32_t i = 0; (name = throng_controller_style_name(*state, i)); i++)
        check_smooth_and_planted(name, (film_def){0, stop_and_go, 1.2, 7, 0.1},
                                 (direction){.controller = *state, .styles = name});
}

static void test_every_action_begins_and_ends_without_a_slide_or_a_pop(void **state) {
    const char *name;
    for (uint32_t i = 1; (name = throng_controller_action_name(*state, i)); i++) {
        direction how = {*state, NULL, {{0.5, name, 5}, {6, "stand_up", 0}}};
        check_smooth_and_planted(name, (film_def){0, steady, 0, 8.5, 0.1}, how);
        check_smooth_and_planted(name, (film_def){0, walk_off_at_four, 1.2, 6, 0.1}, how);
    }
}

// The highest that both feet get, and the seconds for which neither touches the ground.
static void measure_jump(const char *changes, double *height, double *seconds) {
    throng_controller *controller = NULL;
    assert_ok(throng_controller_create(changes, NULL, &controller, &err));
    film take = film_direct((film_def){unladen_adult(), steady, 0, 8, 0.1},
                            (direction){controller, NULL, {{0.5, "jump", 0}}});
    throng_controller_destroy(controller);
    double takeoff = NAN;
    *height = *seconds = 0;
    for (const shot *moment = take.shots; moment < take.shots + take.count; moment++) {
        if (fmin(moment->at[LEFT_TOE][2], moment->at[RIGHT_TOE][2]) < 1e-3) continue;
        if (isnan(takeoff)) takeoff = moment[-1].at[THRONG_HIPS][2];
        *height = fmax(*height, moment->at[THRONG_HIPS][2] - takeoff);
        *seconds += 1.0 / FILM_RATE;
    }
    free(take.shots);
}

static void test_a_jump_has_its_height_and_falls_by_its_gravity(void **state) {
    (void)state;
    double height, seconds;
    measure_jump(NULL, &height, &seconds);
    assert_between(height, 0.3, 0.36);
    assert_between(seconds, 0.49, 0.53); // And so it was done only once.
    measure_jump("motions: {jump: {like: jump, height: 1, gravity: 1.62}}", &height, &seconds);
    assert_between(height, 0.98, 1.04);
    assert_between(seconds, 2.19, 2.25);
}

static void test_somebody_who_sits_stays_seated_through_other_actions(void **state) {
    for (int i = 0; i < CAST; i++) {
        direction how = {*state, NULL, {{0.5, "sit", 0}, {3, "cheer", 2}, {6, "stand_up", 0}}};
        film take = film_direct((film_def){cast_member(i), steady, 0, 9, 0.1}, how);
        for (int second = 3; second <= 6; second++) {
            const shot *moment = shot_at(&take, second);
            assert_between(moment->at[THRONG_LEFT_HIP][2] - THRONG_SEAT_HEIGHT, 0.03, 0.13);
            assert_between(film_swing(moment, THRONG_LEFT_HIP, THRONG_LEFT_KNEE), 65, 105);
        }
        assert_between(shot_at(&take, 8.9)->at[THRONG_HIPS][2] / take.skeleton.rest[THRONG_HIPS][2],
                       0.94, 1);
        free(take.shots);
    }
}

static void test_a_brief_call_to_stand_is_heard_by_somebody_who_is_settling(void **state) {
    direction how = {*state, NULL, {{0.1, "sit", 0}, {2.1, "stand_up", 0.3}}};
    film take = film_direct((film_def){unladen_adult(), steady, 0, 5.5, 0.1}, how);
    assert_true(shot_at(&take, 2.1)->pose.seated == 1 && shot_at(&take, 5.4)->pose.seated == 0);
    free(take.shots);
}

static void test_a_mexican_wave_lifts_somebody_from_their_seat_and_puts_them_back(void **state) {
    direction how = {*state, NULL, {{0.1, "sit", 0}, {3.5, "mexican_wave", 0.6}}};
    check_smooth_and_planted("mexican_wave", (film_def){0, steady, 0, 6.5, 0.1}, how);
    film take = film_direct((film_def){unladen_adult(), steady, 0, 6.5, 0.1}, how);
    const shot *top = shot_at(&take, 4.4);
    assert_true(top->pose.seated == 0 && shot_at(&take, 6.1)->pose.seated == 1);
    assert_true(top->at[THRONG_LEFT_HAND][2] > top->at[THRONG_HEAD][2]);
    free(take.shots);
}

static void test_a_seated_person_stands_up_to_jump(void **state) {
    direction how = {*state, NULL, {{0.1, "sit", 0}, {3, "jump", 0}}};
    film take = film_direct((film_def){unladen_adult(), steady, 0, 8, 0.1}, how);
    int flying = 0;
    while (flying < take.count && take.shots[flying].at[LEFT_TOE][2] < 0.2) flying++;
    assert_between((double)flying / FILM_RATE, 4.5, 6.5);
    assert_true(shot_at(&take, 7.9)->pose.seated == 0);
    free(take.shots);
}

static void test_a_wave_leaves_the_walk_under_it_alone(void **state) {
    film_def def = {unladen_adult(), steady, 1.3, 5, 0.1};
    film plain = film_direct(def, (direction){.controller = *state});
    film waving = film_direct(def, (direction){*state, NULL, {{0.5, "wave", 2.5}}});
    for (int i = 0; i < plain.count; i++)
        assert_memory_equal(plain.shots[i].at[THRONG_LEFT_HIP], waving.shots[i].at[THRONG_LEFT_HIP],
                            sizeof(double[8][3]));
    const shot *during = shot_at(&waving, 2), *after = shot_at(&waving, 4.5);
    assert_true(during->at[THRONG_RIGHT_HAND][2] > during->at[THRONG_NECK][2]);
    assert_true(after->at[THRONG_RIGHT_HAND][2] < after->at[THRONG_CHEST][2]);
    free(plain.shots);
    free(waving.shots);
}

static void test_hands_meet_in_applause_on_any_body(void **state) {
    for (uint32_t serial = 1, clappers = 0; clappers < 12; serial++) {
        film take = film_direct((film_def){serial, steady, 0, 3, 0.1},
                                (direction){*state, NULL, {{0.1, "applaud", 0}}});
        double nearest = INFINITY, widest = 0;
        for (int i = 2 * FILM_RATE; i < take.count; i++) {
            double gap = film_distance(&take.shots[i], THRONG_LEFT_HAND, THRONG_RIGHT_HAND) /
                         take.traits.height;
            nearest = fmin(nearest, gap);
            widest = fmax(widest, gap);
        }
        free(take.shots);
        if (!take.unladen) continue;
        assert_between(nearest, 0.02, 0.05);
        assert_between(widest, 0.12, 0.25);
        clappers++;
    }
}

// ---- Crowds ----

enum { CROWD = 200 };

typedef struct parade {
    throng_frame *frame;
    int ticks;
    double speed;
    uint32_t action;
} parade;

static void march(parade *p, int ticks) {
    static throng_person people[CROWD];
    for (int end = p->ticks + ticks; p->ticks < end; p->ticks++) {
        for (uint32_t i = 0; i < CROWD; i++)
            people[i] = (throng_person){.serial = i + 1,
                                        .status = p->speed > 0 ? THRONG_WALKING : THRONG_WAITING,
                                        .x = 0.05 * p->speed * p->ticks,
                                        .y = 3.0 * i,
                                        .vx = (float)p->speed,
                                        .action = p->action};
        assert_ok(
            throng_frame_record(p->frame, 0.05 * p->ticks, people, CROWD, sizeof *people, &err));
    }
}

static parade begin_parade(const throng_controller *controller, const char *styles, double speed) {
    parade p = {.speed = speed};
    assert_ok(throng_frame_create(FILM_SEED, NULL, &p.frame, &err));
    throng_frame_set_controller(p.frame, controller);
    if (styles) assert_ok(throng_frame_set_styles(p.frame, 1, THRONG_EVERYBODY, styles, &err));
    return p;
}

typedef struct gait_print {
    double landings[2]; // Of the left heel, in seconds.
    double ranges[3];   // Of the hand, the hips' height and their sway, in heights.
} gait_print;

static void watch_gaits(parade *p, gait_print *prints) {
    static double low[CROWD][3], high[CROWD][3], lead[CROWD];
    static int landed[CROWD];
    uint32_t count;
    for (int tick = 0; tick < 60; tick++) {
        march(p, 1);
        for (uint32_t i = 0; i < CROWD; i++) {
            throng_pose pose;
            throng_frame_pose(p->frame, i, &pose);
            double now =
                pose.joints[THRONG_LEFT_ANKLE][0][3] - pose.joints[THRONG_RIGHT_ANKLE][0][3];
            if (tick && lead[i] < 0 && now >= 0 && landed[i] < 2)
                prints[i].landings[landed[i]++] = 0.05 * (tick - now / (now - lead[i]));
            lead[i] = now;
            const double values[3] = {pose.joints[THRONG_RIGHT_HAND][0][3],
                                      pose.joints[THRONG_HIPS][2][3],
                                      pose.joints[THRONG_HEAD][1][3]};
            for (int v = 0; v < 3; v++) {
                low[i][v] = tick ? fmin(low[i][v], values[v]) : values[v];
                high[i][v] = tick ? fmax(high[i][v], values[v]) : values[v];
                prints[i].ranges[v] = (high[i][v] - low[i][v]) /
                                      throng_frame_figures(p->frame, &count)[i].traits.height;
            }
        }
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void test_walkers_at_one_speed_are_spread_in_phase_and_no_two_are_alike(void **state) {
    parade p = begin_parade(*state, "walk", 1.3);
    static gait_print prints[CROWD];
    double phases[CROWD];
    march(&p, 20);
    watch_gaits(&p, prints);
    throng_frame_destroy(p.frame);
    for (int i = 0; i < CROWD; i++) {
        double period = prints[i].landings[1] - prints[i].landings[0];
        phases[i] = prints[i].landings[0] / period;
        for (int j = 0; j < i; j++) {
            double most = fabs(period / (prints[j].landings[1] - prints[j].landings[0]) - 1);
            for (int v = 0; v < 3; v++)
                most = fmax(most, fabs(prints[i].ranges[v] / prints[j].ranges[v] - 1));
            assert_between(most, 0.01, INFINITY);
        }
    }
    // The Kolmogorov-Smirnov bound at 5%, for 200 draws from an even spread.
    qsort(phases, CROWD, sizeof *phases, by_size);
    for (int i = 0; i < CROWD; i++) assert_between(phases[i] - (i + 0.5) / CROWD, -0.096, 0.096);
}

static void test_a_crowd_does_not_jump_as_one(void **state) {
    parade p = begin_parade(*state, NULL, 0);
    march(&p, 2);
    p.action = throng_controller_action(*state, "jump");
    int most_aloft = 0, ticks_with_some = 0;
    for (int tick = 0; tick < 40; tick++) {
        march(&p, 1);
        int aloft = 0;
        for (uint32_t i = 0; i < CROWD; i++) {
            throng_pose pose;
            throng_frame_pose(p.frame, i, &pose);
            aloft += pose.joints[THRONG_LEFT_BALL][2][3] > 0.38F;
        }
        most_aloft = aloft > most_aloft ? aloft : most_aloft;
        ticks_with_some += aloft > 0;
    }
    throng_frame_destroy(p.frame);
    assert_between(most_aloft, 20, 0.7 * CROWD);
    assert_between(ticks_with_some, 8, 14);
}

static const char *style_of(const throng_controller *controller, const throng_figure *figure) {
    return throng_controller_style_name(controller, figure->style);
}

static void test_styles_suit_people_and_what_they_carry(void **state) {
    parade p = begin_parade(*state, NULL, 1);
    march(&p, 1);
    uint32_t count, seen = 0;
    const throng_figure *figures = throng_frame_figures(p.frame, &count);
    for (const throng_figure *f = figures; f < figures + count; f++) {
        const char *style = style_of(*state, f);
        assert_int_equal(strcmp(style, "texting") == 0,
                         f->look->gear.right_hand == THRONG_RIGHT_HAND_PHONE);
        assert_int_equal(strcmp(style, "cane") == 0,
                         f->look->gear.right_hand == THRONG_RIGHT_HAND_CANE);
        if (strcmp(style, "child") == 0) assert_true(f->traits.age <= 11);
        if (strcmp(style, "older") == 0) assert_true(f->traits.age >= 74);
        seen |= 1U << f->style;
    }
    throng_frame_destroy(p.frame);
    assert_true(__builtin_popcount(seen) >= 6);
}

static void test_a_mix_gives_its_shares_and_fills_hands(void **state) {
    parade p = begin_parade(*state, "briefcase: 3, limp: 1", 1);
    march(&p, 1);
    assert_ok(throng_frame_set_styles(p.frame, 151, 50, "wheelchair", &err));
    march(&p, 1);
    uint32_t count, briefcases = 0;
    const throng_figure *figures = throng_frame_figures(p.frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        bool has_one = strcmp(style_of(*state, &figures[i]), "briefcase") == 0;
        assert_int_equal(has_one, figures[i].look->gear.left_hand == THRONG_LEFT_HAND_BRIEFCASE);
        assert_int_equal(figures[i].wheelchair, i >= 150);
        briefcases += has_one;
    }
    assert_between(briefcases, 90, 125);
    throng_error err;
    assert_int_equal(throng_frame_set_styles(p.frame, 1, 1, "hapy", &err), THRONG_BAD_INPUT);
    assert_string_equal(err.message, "unknown style 'hapy'; did you mean 'happy'?");
    assert_int_equal(throng_frame_act(p.frame, 1, "wav", 0, &err), THRONG_BAD_INPUT);
    assert_string_equal(err.message, "unknown action 'wav'; did you mean 'wave'?");
    assert_int_equal(throng_frame_act(p.frame, 999, "wave", 0, &err), THRONG_BAD_ARGUMENT);
    throng_frame_destroy(p.frame);
}

static void test_hands_do_not_jump_when_a_style_fills_or_empties_them(void **state) {
    static const char *const styles[] = {"walk", "texting", "cane", "briefcase", "walk"};
    static throng_pose last[CROWD];
    parade p = begin_parade(*state, NULL, 1);
    for (int tick = 0; tick < 5 * 25; tick++) {
        if (tick % 25 == 0)
            assert_ok(throng_frame_set_styles(p.frame, 1, CROWD, styles[tick / 25], &err));
        march(&p, 1);
        for (uint32_t i = 0; i < CROWD; i += 5) {
            throng_pose pose;
            throng_frame_pose(p.frame, i, &pose);
            for (int axis = 0; tick && axis < 3; axis++)
                assert_between(pose.joints[THRONG_RIGHT_HAND][axis][3] -
                                   last[i].joints[THRONG_RIGHT_HAND][axis][3],
                               -0.2, 0.2);
            last[i] = pose;
        }
    }
    throng_frame_destroy(p.frame);
}

static void test_shoulders_turn_as_people_squeeze_past(void **state) {
    double turns[2] = {0};
    for (int wide = 0; wide < 2; wide++) {
        parade p = begin_parade(*state, "walk", 1);
        for (int tick = 0; tick < 50; tick++) {
            const throng_person people[] = {
                {.serial = 24, .status = THRONG_WALKING, .x = 0.1 * tick, .vx = 1},
                {.serial = 25,
                 .status = THRONG_WALKING,
                 .x = 6 - 0.1 * tick,
                 .y = wide ? 1.2 : 0.41,
                 .vx = -1,
                 .heading = 3.1415F}};
            assert_ok(throng_frame_record(p.frame, 0.1 * tick, people, 2, sizeof *people, &err));
            throng_pose pose;
            throng_frame_pose(p.frame, 0, &pose);
            turns[wide] = fmax(turns[wide], fabsf(asinf(pose.joints[THRONG_CHEST][1][0])));
        }
        throng_frame_destroy(p.frame);
    }
    assert_between(turns[0], 0.35, 1.2);
    assert_between(turns[1], 0, 0.22);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_style_starts_turns_and_stops_without_a_slide_or_a_pop),
        cmocka_unit_test(test_every_action_begins_and_ends_without_a_slide_or_a_pop),
        cmocka_unit_test(test_a_jump_has_its_height_and_falls_by_its_gravity),
        cmocka_unit_test(test_somebody_who_sits_stays_seated_through_other_actions),
        cmocka_unit_test(test_a_brief_call_to_stand_is_heard_by_somebody_who_is_settling),
        cmocka_unit_test(test_a_mexican_wave_lifts_somebody_from_their_seat_and_puts_them_back),
        cmocka_unit_test(test_a_seated_person_stands_up_to_jump),
        cmocka_unit_test(test_a_wave_leaves_the_walk_under_it_alone),
        cmocka_unit_test(test_hands_meet_in_applause_on_any_body),
        cmocka_unit_test(test_walkers_at_one_speed_are_spread_in_phase_and_no_two_are_alike),
        cmocka_unit_test(test_a_crowd_does_not_jump_as_one),
        cmocka_unit_test(test_styles_suit_people_and_what_they_carry),
        cmocka_unit_test(test_a_mix_gives_its_shares_and_fills_hands),
        cmocka_unit_test(test_hands_do_not_jump_when_a_style_fills_or_empties_them),
        cmocka_unit_test(test_shoulders_turn_as_people_squeeze_past),
    };
    return cmocka_run_group_tests(tests, create_controller, destroy_controller);
}
