// What people make of those around them.
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "motion/company.h"

#define PI 3.14159265F

enum { MOST = 3000 };

typedef struct party {
    throng_survey_room room;
    const throng_place *place;
    throng_presence people[MOST];
    throng_company out[MOST];
    uint32_t count, ticks;
} party;

static party *new_party(void) {
    party *p = calloc(1, sizeof *p);
    if (!p) fail_now("out of memory\n");
    assert_true(throng_company_reserve(&p->room, NULL, MOST));
    return p;
}

static void end_party(party *p) {
    throng_company_release(&p->room, NULL);
    free(p);
}

static throng_presence *invite(party *p, double x, double y, float heading, float speed) {
    throng_presence *person = &p->people[p->count++];
    *person = (throng_presence){.x = x,
                                .y = y,
                                .vx = speed * cosf(heading),
                                .vy = speed * sinf(heading),
                                .heading = heading,
                                .half_width = 0.23F,
                                .serial = p->count,
                                .on_the_way = speed > 0,
                                .sociable = true};
    return person;
}

static void tick(party *p) {
    for (uint32_t i = 0; p->ticks && i < p->count; i++) {
        p->people[i].x += 0.1 * p->people[i].vx;
        p->people[i].y += 0.1 * p->people[i].vy;
    }
    throng_company_survey(&p->room, p->place, 7, 0.1 * p->ticks++, p->people, p->count, p->out);
}

typedef struct passage {
    double hardest;     // The first person's squeeze at its greatest, with its sign.
    double first, last; // Where they were when it was over 0.1.
} passage;

static passage watch_first(party *p, int ticks) {
    passage seen = {0, INFINITY, -INFINITY};
    for (int i = 0; i < ticks; i++) {
        tick(p);
        double squeeze = p->out[0].squeeze;
        assert_true(squeeze * seen.hardest >= 0);
        if (fabs(squeeze) > fabs(seen.hardest)) seen.hardest = squeeze;
        if (fabs(squeeze) < 0.1) continue;
        seen.first = fmin(seen.first, p->people[0].x);
        seen.last = p->people[0].x;
    }
    end_party(p);
    return seen;
}

static passage meet(double aside, float heading, uint32_t storey) {
    party *p = new_party();
    invite(p, -4, 0, 0, 1.2F);
    invite(p, -4 * cosf(heading), aside, heading, 1.2F)->storey = storey;
    return watch_first(p, 70);
}

static void test_the_shoulder_nearer_a_passer_by_is_drawn_back_in_good_time(void **state) {
    (void)state;
    passage left = meet(0.4, PI, 0), right = meet(-0.4, PI, 0);
    assert_between(left.hardest, 0.4, 1);
    assert_between(right.hardest, -1, -0.4);
    assert_between(left.first, -1.2, -0.2);
    assert_between(left.last, -0.2, 0.7);
    assert_true(meet(0.8, PI, 0).hardest == 0);
    assert_true(meet(0.4, 0, 0).hardest == 0); // Side by side.
    assert_true(meet(0.4, PI, 1).hardest == 0);
}

static passage go_through_door(double width) {
    const throng_point room[] = {{-9, -5}, {9, -5}, {9, 5}, {-9, 5}};
    const throng_point south[] = {{0, -6}, {0.2, -6}, {0.2, -width / 2}, {0, -width / 2}};
    const throng_point north[] = {{0, 6}, {0.2, 6}, {0.2, width / 2}, {0, width / 2}};
    const throng_ring rings[] = {
        {room, 4, THRONG_OUTLINE}, {south, 4, THRONG_OBSTACLE}, {north, 4, THRONG_OBSTACLE}};
    throng_place *place = NULL;
    assert_ok(throng_place_create(rings, 3, NULL, &place, &err));
    party *p = new_party();
    p->place = place;
    invite(p, -4, 0, 0, 1);
    passage seen = watch_first(p, 80);
    throng_place_destroy(place);
    return seen;
}

static void test_people_turn_for_a_door_little_wider_than_their_shoulders(void **state) {
    (void)state;
    passage tight = go_through_door(0.48);
    assert_between(fabs(tight.hardest), 0.85, 1);
    assert_between(tight.first, -1.1, -0.5);
    assert_between(tight.last, 0.1, 1);
    assert_between(fabs(go_through_door(0.6).hardest), 0.2, 0.6);
    assert_true(go_through_door(0.9).hardest == 0);
}

static void test_only_those_held_up_behind_somebody_are_queueing(void **state) {
    (void)state;
    party *p = new_party();
    for (int i = 0; i < 4; i++) invite(p, -0.6 * i, 0, 0, 0.1F);
    for (int i = 0; i < 2; i++) invite(p, -0.9 * i, 10, 0, 1.3F);
    for (int i = 0; i < 2; i++) invite(p, -0.6 * i, 20, 0, 0);
    tick(p);
    for (uint32_t i = 0; i < p->count; i++) assert_true(p->out[i].queueing == (i >= 1 && i < 4));
    end_party(p);
}

static float crowding_at(double spacing) {
    party *p = new_party();
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) invite(p, spacing * column, spacing * row, 0, 0);
    tick(p);
    for (uint32_t i = 0; i < p->count; i++) assert_true(p->out[i].partners == 0); // An audience.
    float middle = p->out[40].crowding;
    end_party(p);
    return middle;
}

static void test_crowding_rises_with_density_and_rows_do_not_talk(void **state) {
    (void)state;
    assert_true(crowding_at(1) == 0);
    assert_between(crowding_at(0.65), 0.2, 0.7);
    assert_true(crowding_at(0.42) == 1);
}

static void check_circle(uint32_t size, double radius) {
    party *p = new_party();
    for (uint32_t i = 0; i < size; i++) {
        float angle = 2 * PI * (float)i / (float)size;
        invite(p, 1e6 - radius * cosf(angle), -radius * sinf(angle), angle + (i % 2 ? 0.1F : 0), 0);
    }
    int spoken[6] = {0}, shortest = 9999, longest = 0, turn = 0;
    for (int t = 0; t < 3000; t++) {
        tick(p);
        int speakers = 0;
        for (uint32_t i = 0; i < size; i++) {
            assert_true(p->out[i].partners == (float)size - 1);
            if (p->out[i].speaking == 0) continue;
            speakers++;
            spoken[i]++;
            const throng_presence *a = &p->people[(i + 1) % size], *b = &p->people[i];
            double off = p->out[(i + 1) % size].bearing - atan2(b->y - a->y, b->x - a->x);
            if (turn == 1) assert_between(cos(off), 0.999, 1);
        }
        assert_between(speakers, 0, 1);
        if (!speakers && turn && turn < shortest) shortest = turn;
        turn = speakers ? turn + 1 : 0;
        if (turn > longest) longest = turn;
    }
    for (uint32_t i = 0; i < size; i++) assert_between(spoken[i] * size, 1000, 5000);
    assert_true(longest > 2 * shortest);
    end_party(p);
}

static void test_people_in_a_circle_take_uneven_turns_and_watch_the_speaker(void **state) {
    (void)state;
    check_circle(2, 0.45);
    check_circle(3, 0.6);
    check_circle(6, 0.9);
}

static void test_nobody_talks_to_a_back_or_to_somebody_busy_or_on_another_storey(void **state) {
    (void)state;
    party *p = new_party();
    for (int pair = 0; pair < 4; pair++) {
        invite(p, 0, 10 * pair, pair == 0 ? PI : 0, 0);
        throng_presence *other = invite(p, 1, 10 * pair, pair == 0 ? 0 : PI, 0);
        other->sociable = pair != 1;
        other->storey = pair == 2;
        other->z = pair == 3 ? 3 : 0;
    }
    tick(p);
    for (uint32_t i = 0; i < p->count; i++) assert_true(p->out[i].partners == 0);
    end_party(p);
}

// A third mill about, a third are heaped on one spot, and a third are kilometres apart.
static void test_order_never_matters_even_with_a_heap_and_a_wide_crowd(void **state) {
    (void)state;
    party *p = new_party(), *reversed = new_party();
    for (uint32_t i = 0; i < MOST; i++) {
        double side = (const double[]){25, 0, 1e5}[i % 3], draws[4];
        for (uint32_t k = 0; k < 4; k++) draws[k] = throng_uniform(throng_mix(4 * i + k));
        invite(p, side * draws[0] - 5 * (i % 3), side * draws[1], 2 * PI * (float)draws[2],
               draws[3] < 0.5 ? 0 : (float)draws[3]);
    }
    reversed->count = MOST;
    for (uint32_t i = 0; i < MOST; i++) reversed->people[i] = p->people[MOST - 1 - i];
    tick(p);
    for (uint32_t i = 0; i < MOST; i++)
        if (i % 3) assert_true(p->out[i].crowding == (i % 3 == 1));
    for (int t = 0; t < 7; t++) tick(p);
    for (int t = 0; t < 8; t++) tick(reversed);
    int talking = 0, squeezing = 0;
    for (uint32_t i = 0; i < MOST; i++) {
        assert_memory_equal(&p->out[i], &reversed->out[MOST - 1 - i], sizeof p->out[i]);
        talking += p->out[i].partners > 0;
        squeezing += p->out[i].squeeze != 0;
    }
    assert_true(talking > 50 && squeezing > 50);
    end_party(p);
    end_party(reversed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_shoulder_nearer_a_passer_by_is_drawn_back_in_good_time),
        cmocka_unit_test(test_people_turn_for_a_door_little_wider_than_their_shoulders),
        cmocka_unit_test(test_only_those_held_up_behind_somebody_are_queueing),
        cmocka_unit_test(test_crowding_rises_with_density_and_rows_do_not_talk),
        cmocka_unit_test(test_people_in_a_circle_take_uneven_turns_and_watch_the_speaker),
        cmocka_unit_test(test_nobody_talks_to_a_back_or_to_somebody_busy_or_on_another_storey),
        cmocka_unit_test(test_order_never_matters_even_with_a_heap_and_a_wide_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
