// The spectator engine as a game uses it, in a small round bowl.
#include <math.h>
#include <string.h>
#include <throng/spectators.h>

#include "check.h"

#define TURN 6.283185307179586
#define MIDDLE 22.0 // The radius of the middle row.

enum { ROWS = 9, IN_A_BLOCK = 17, BLOCKS = 13, COUNT = ROWS * IN_A_BLOCK * BLOCKS };
enum { ACTIONS = THRONG_SPECTATOR_WAVE + 1 };

typedef struct bowl {
    throng_spectator_seat seats[COUNT];
    throng_spectator now[COUNT];
    throng_spectators_def def;
    throng_spectators *fans;
} bowl;

// Each aisle is three seats wide. The last three blocks are the visitors'.
static bowl *open_bowl(uint64_t seed, double mood) {
    bowl *b = test_calloc(1, sizeof *b);
    for (int i = 0; i < COUNT; i++) {
        int row = i % ROWS - ROWS / 2, number = i / ROWS % IN_A_BLOCK,
            block = i / ROWS / IN_A_BLOCK;
        double radius = MIDDLE + 0.8 * row;
        double angle = TURN * (block + number / (IN_A_BLOCK + 3.0)) / BLOCKS;
        b->seats[i] = (throng_spectator_seat){(float)(radius * cos(angle)),
                                              (float)(radius * sin(angle)), block >= 10, 0};
    }
    throng_spectators_def_init(&b->def);
    b->def.seats = b->seats;
    b->def.count = COUNT;
    b->def.seed = seed;
    assert_ok(throng_spectators_create(&b->def, &b->fans, &err));
    assert_ok(throng_spectators_set(b->fans, THRONG_BOTH_TEAMS, "Mood", mood, &err));
    return b;
}

static void close_bowl(bowl *b) {
    throng_spectators_destroy(b->fans);
    test_free(b);
}

static void pass(bowl *b, double seconds) {
    assert_ok(throng_spectators_advance(b->fans, seconds, &err));
    assert_ok(throng_spectators_read(b->fans, b->now, COUNT, sizeof *b->now, &err));
}

// ---- The wave ----

typedef struct wave {
    double laps;         // Clockwise.
    double speed, width; // From 4 s to 14 s.
    double ends;
    int joiners;
} wave;

static wave watch_wave(uint64_t seed, double mood, uint32_t starters) {
    bowl *b = open_bowl(seed, mood);
    assert_ok(throng_spectators_start_wave(b->fans, (throng_point){MIDDLE, 5}, starters, &err));
    wave w = {0};
    bool joined[COUNT] = {false};
    for (int tick = 2; tick < 2000 && 0.1 * tick < w.ends + 2; tick += 2) {
        pass(b, 0.2);
        double x = 0, y = 0, waving = 0;
        for (int i = 0; i < COUNT; i++) {
            if (b->now[i].action != THRONG_SPECTATOR_WAVE) continue;
            w.joiners += !joined[i];
            joined[i] = true;
            x += b->seats[i].x;
            y += b->seats[i].y;
            waving++;
        }
        if (waving == 0) continue;
        w.ends = 0.1 * tick;
        w.laps += remainder(-atan2(y, x) / TURN - w.laps, 1);
        if (tick == 40 || tick == 140) w.speed = w.laps * TURN * MIDDLE / 10 - w.speed;
        if (tick > 40 && tick <= 140) w.width += waving / COUNT * TURN * MIDDLE / 50;
    }
    close_bowl(b);
    return w;
}

static void test_a_wave_crosses_aisles_laps_an_excited_bowl_and_stops_by_itself(void **state) {
    (void)state;
    wave w = watch_wave(1, 76, 30);
    assert_between(w.speed, 0.85 * 12, 1.15 * 12);
    assert_between(w.width, 6, 12);
    assert_true(w.laps > 3);
    assert_between(w.ends, 60, 130);
    assert_between(w.joiners, 0.7 * COUNT, 0.97 * COUNT);
}

static void test_five_cannot_start_a_wave_and_the_bored_let_one_die(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_int_equal(watch_wave(seed, 85, 5).joiners, 5);
        wave bored = watch_wave(seed, 30, 48);
        assert_true(bored.joiners >= 48 && bored.ends < 4);
    }
}

// ---- The match ----

// The shares of each team's supporters who do each thing within five seconds.
typedef struct reaction {
    double did[2][ACTIONS];
    int delays, strengths; // How many different ones there were.
} reaction;

static reaction react_to(const char *event, const char *setting, double value) {
    bowl *b = open_bowl(2, 55);
    if (setting) assert_ok(throng_spectators_set(b->fans, THRONG_BOTH_TEAMS, setting, value, &err));
    assert_ok(throng_spectators_tell(b->fans, THRONG_HOME, event, 1, &err));
    reaction r = {0};
    uint32_t done[COUNT] = {0};
    bool strengths[256] = {false};
    for (int tick = 0; tick < 50; tick++) {
        pass(b, 0.1);
        int starters = 0;
        for (int i = 0; i < COUNT; i++) {
            throng_spectator now = b->now[i];
            throng_team team = b->seats[i].team;
            if (now.action == THRONG_SPECTATOR_SIT || done[i] >> now.action & 1) continue;
            starters += !done[i];
            done[i] |= 1U << now.action;
            r.did[team][now.action] += (double)BLOCKS / COUNT / (team ? 3 : 10);
            r.strengths += !strengths[now.strength];
            strengths[now.strength] = true;
        }
        r.delays += starters > 10;
    }
    close_bowl(b);
    return r;
}

#define HOME(r, action) (r).did[THRONG_HOME][THRONG_SPECTATOR_##action]
#define AWAY(r, action) (r).did[THRONG_AWAY][THRONG_SPECTATOR_##action]

static void test_the_two_sides_take_each_event_differently(void **state) {
    (void)state;
    reaction goal = react_to("Goal", NULL, 0);
    assert_true(HOME(goal, STAND_UP) > 0.9 && HOME(goal, CHEER) > 0.3 && HOME(goal, JUMP) > 0.1);
    assert_true(HOME(goal, APPLAUD) > 0.1 && HOME(goal, PROTEST) == 0);
    assert_true(AWAY(goal, CHEER) == 0 && AWAY(goal, JUMP) == 0 && AWAY(goal, STAND_UP) < 0.2);
    assert_true(goal.delays >= 8 && goal.strengths >= 20);

    reaction miss = react_to("Miss", NULL, 0), move = react_to("Spectacular_Move", NULL, 0);
    assert_true(HOME(miss, STAND_UP) > 0.25 && HOME(miss, SIT_DOWN) > 0.05);
    assert_true(AWAY(miss, STAND_UP) < 0.05);
    assert_true(HOME(move, APPLAUD) > 0.6 && AWAY(move, APPLAUD) > 0.15);
    assert_true(AWAY(move, APPLAUD) < HOME(move, APPLAUD) - 0.1);

    reaction foul = react_to("Foul", NULL, 0), decision = react_to("Decision", NULL, 0);
    assert_true(AWAY(foul, PROTEST) > 0.5 && HOME(foul, PROTEST) == 0);
    assert_true(AWAY(decision, PROTEST) > 0.5 && HOME(decision, APPLAUD) > 0.3);
}

static void test_each_of_the_papers_variables_changes_a_reaction(void **state) {
    (void)state;
    static const struct {
        const char *event, *setting;
        throng_team team;
        throng_spectator_action action;
        double more, less;
    } cases[] = {
        {"Goal", "Game_Importance", THRONG_HOME, THRONG_SPECTATOR_JUMP, 100, 0},
        {"Spectacular_Move", "Attitude_Against_Opponent", THRONG_AWAY, THRONG_SPECTATOR_APPLAUD, 0,
         100},
        {"Goal", "Current_Attitude", THRONG_AWAY, THRONG_SPECTATOR_PROTEST, 0, 100},
        {"Decision", "Attitude_Against_Referee", THRONG_AWAY, THRONG_SPECTATOR_STAND_UP, 100, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        reaction more = react_to(cases[i].event, cases[i].setting, cases[i].more);
        reaction less = react_to(cases[i].event, cases[i].setting, cases[i].less);
        assert_between(more.did[cases[i].team][cases[i].action] -
                           less.did[cases[i].team][cases[i].action],
                       0.15, 1);
    }
}

static void test_a_goal_excites_and_then_everybody_settles(void **state) {
    (void)state;
    bowl *b = open_bowl(3, 50);
    assert_ok(throng_spectators_tell(b->fans, THRONG_HOME, "goal", 1, &err));
    pass(b, 2);
    assert_true(b->now[0].mood > 90 && b->now[COUNT - 1].mood < 50);
    pass(b, 100);
    int restless = 0;
    for (int i = 0; i < COUNT; i++) restless += b->now[i].standing || b->now[i].mood > 65;
    assert_int_equal(restless, 0);
    close_bowl(b);
}

// ---- The calls ----

static void stir(const bowl *b) {
    assert_ok(throng_spectators_start_wave(b->fans, (throng_point){0, MIDDLE}, 40, &err));
    assert_ok(throng_spectators_advance(b->fans, 2, &err));
    assert_ok(throng_spectators_set(b->fans, THRONG_AWAY, "Attitude_Against_Opponent", 90, &err));
    assert_ok(throng_spectators_tell(b->fans, THRONG_HOME, "Foul", 0.8, &err));
    assert_ok(throng_spectators_advance(b->fans, 0.35, &err));
    assert_ok(throng_spectators_start_wave(b->fans, (throng_point){0, -MIDDLE}, 40, &err));
}

static void test_a_snapshot_goes_on_the_same_however_time_is_sliced(void **state) {
    (void)state;
    bowl *a = open_bowl(4, 70), *b = open_bowl(4, 10), *other = open_bowl(5, 70);
    throng_spectators_destroy(b->fans);
    b->def.simd = THRONG_SIMD_PLAIN;
    assert_ok(throng_spectators_create(&b->def, &b->fans, &err));
    stir(a);
    size_t size = throng_spectators_save(a->fans, NULL, 0);
    char *data = test_malloc(size);
    assert_int_equal(throng_spectators_save(a->fans, data, size), size);
    assert_ok(throng_spectators_restore(b->fans, data, size, &err));

    throng_error why;
    assert_int_equal(throng_spectators_restore(other->fans, data, size, &why), THRONG_BAD_INPUT);
    assert_non_null(strstr(why.message, "other spectators"));
    assert_int_equal(throng_spectators_restore(b->fans, data, size - 1, NULL), THRONG_BAD_INPUT);
    test_free(data);

    pass(a, 2.05);
    for (int frame = 0; frame < 123; frame++) pass(b, 1.0 / 60);
    assert_memory_equal(a->now, b->now, sizeof a->now);
    int doing[ACTIONS] = {0};
    for (int i = 0; i < COUNT; i++) doing[a->now[i].action]++;
    assert_true(doing[THRONG_SPECTATOR_WAVE] > 50 && doing[THRONG_SPECTATOR_PROTEST] > 50);
    close_bowl(a);
    close_bowl(b);
    close_bowl(other);
}

#define assert_refuses(call, part)                                                                 \
    (assert_int_equal(call, THRONG_BAD_ARGUMENT), assert_non_null(strstr(why.message, part)))

static void test_bad_calls_say_what_was_expected(void **state) {
    (void)state;
    bowl *b = open_bowl(1, 50);
    throng_spectators *fans = b->fans, *none;
    throng_error why;
    assert_refuses(throng_spectators_tell(fans, THRONG_HOME, "Gaol", 1, &why), "Goal, Miss");
    assert_refuses(throng_spectators_tell(fans, THRONG_BOTH_TEAMS, "Goal", 1, &why), "team");
    assert_refuses(throng_spectators_tell(fans, THRONG_HOME, "Goal", NAN, &why), "strength");
    assert_refuses(throng_spectators_set(fans, THRONG_HOME, "Wave", 1, &why), "Game_Importance");
    assert_refuses(throng_spectators_set(fans, THRONG_HOME, "Mood", 101, &why), "0 to 100");
    assert_refuses(throng_spectators_start_wave(fans, (throng_point){0, 0}, 0, &why), "1 to 1000");
    assert_refuses(throng_spectators_advance(fans, -1, &why), "advance");
    assert_refuses(throng_spectators_read(fans, b->now, COUNT + 1, sizeof *b->now, &why), "count");
    assert_refuses(throng_spectators_read(fans, b->now, COUNT, COUNT * sizeof *b->now, &why),
                   "size of one");
    b->seats[9].x = 5500; // Centimetres.
    assert_refuses(throng_spectators_create(&b->def, &none, &why), "seat 9");
    b->seats[7].y = NAN;
    assert_refuses(throng_spectators_create(&b->def, &none, &why), "seat 7");
    close_bowl(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_wave_crosses_aisles_laps_an_excited_bowl_and_stops_by_itself),
        cmocka_unit_test(test_five_cannot_start_a_wave_and_the_bored_let_one_die),
        cmocka_unit_test(test_the_two_sides_take_each_event_differently),
        cmocka_unit_test(test_each_of_the_papers_variables_changes_a_reaction),
        cmocka_unit_test(test_a_goal_excites_and_then_everybody_settles),
        cmocka_unit_test(test_a_snapshot_goes_on_the_same_however_time_is_sliced),
        cmocka_unit_test(test_bad_calls_say_what_was_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
