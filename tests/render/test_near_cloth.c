// Whose cloth moves in a picture, and what is kept for the next.
#include <string.h>

#include "sifter.h"

enum { PEOPLE = THRONG_MOST_CLOTHS + 8 };

typedef struct set {
    throng_cast *cast;
    throng_frame *frame;
    sifter *sifter;
    throng_crowd_list list;
    double time;
} set;

static int open_set(void **state) {
    set *s = *state = calloc(1, sizeof *s);
    if (!s) return 1;
    s->sifter = sifter_open();
    throng_family *family = NULL;
    assert_ok(throng_family_create(NULL, &family, &err));
    s->list.cloth = throng_near_cloth_create(family);
    assert_ok(throng_cast_create(1, NULL, &s->cast, &err));
    assert_ok(throng_cast_pin(s->cast, 1, PEOPLE, "top", "dress", &err));
    assert_ok(throng_frame_create(1, NULL, &s->frame, &err));
    throng_frame_set_cast(s->frame, s->cast);
    return 0;
}

static int close_set(void **state) {
    set *s = *state;
    sifter_close(s->sifter);
    throng_crowd_list_release(&s->list);
    throng_frame_destroy(s->frame);
    throng_cast_destroy(s->cast);
    free(s);
    return 0;
}

static void list_people(set *s) {
    throng_view view = sifter_view((double[]){0, 0, 1}, (double[]){0, 20, 1});
    assert_ok(sifter_fill(s->sifter, &s->list, s->frame, &view, 10000, &err));
}

// A file of people, the first of them `distance` from the camera, `seconds` after the last.
static void show(set *s, uint32_t count, double distance, double seconds) {
    throng_person people[PEOPLE];
    for (uint32_t i = 0; i < count; i++)
        people[i] = (throng_person){
            .serial = i + 1, .y = distance + 0.06 * i, .vy = 1.3F, .heading = 1.57F};
    assert_ok(
        throng_frame_record(s->frame, s->time += seconds, people, count, sizeof *people, &err));
    list_people(s);
}

// The vertex that has gone furthest from its skinned place, or a zeroed one.
static throng_cloth_vertex freest_vertex(const set *s, uint32_t record) {
    throng_cloth_spans spans = s->list.records[record].cloth[THRONG_PASS_COLOUR];
    const throng_cloth_vertex *vertices = (const void *)s->list.records;
    throng_cloth_vertex freest = {0};
    for (uint32_t v = spans.first_texel; v < spans.first_texel + spans.counts[0]; v++)
        if (vertices[v].share > freest.share) freest = vertices[v];
    return freest;
}

static void test_only_the_nearest_move_and_the_last_of_them_fade_out(void **state) {
    set *s = *state;
    show(s, PEOPLE, 2.5, 1);
    assert_int_equal(s->list.record_count, PEOPLE);
    assert_int_equal(freest_vertex(s, 0).share, 127);
    for (uint32_t i = 1; i < PEOPLE; i++)
        assert_between(freest_vertex(s, i - 1).share - freest_vertex(s, i).share, 0, 20);
    assert_int_equal(s->list.records[THRONG_MOST_CLOTHS].cloth[THRONG_PASS_COLOUR].counts[0], 0);
}

static void test_cloth_fades_into_the_baked_drape_as_somebody_walks_off(void **state) {
    set *s = *state;
    show(s, 1, 6.25, 1);
    for (int picture = 1; picture <= 25; picture++) {
        throng_cloth_vertex before = freest_vertex(s, 0);
        if (picture == 1) assert_int_equal(before.share, 127);
        show(s, 1, 6.25 + 0.2 * picture, 0.1);
        assert_between(before.share - freest_vertex(s, 0).share, 0, 25);
    }
    assert_int_equal(s->list.cloth_records, 0);
}

static void test_cloth_is_carried_on_and_a_moment_drawn_twice_is_the_same(void **state) {
    set *s = *state;
    for (int picture = 0; picture < 8; picture++)
        show(s, 1, 3 + 0.065 * picture, picture ? 0.05 : 1);
    throng_cloth_vertex filmed = freest_vertex(s, 0);
    list_people(s);
    throng_cloth_vertex again = freest_vertex(s, 0);
    assert_memory_equal(&filmed, &again, sizeof filmed);
    // Going back in time is a cut, after which cloth is settled afresh.
    throng_frame_seek(s->frame, s->time - 0.001);
    list_people(s);
    throng_frame_seek(s->frame, s->time);
    list_people(s);
    again = freest_vertex(s, 0);
    assert_memory_not_equal(&filmed, &again, sizeof filmed);
    for (int c = 0; c < 3; c++) assert_between(again.position[c] - filmed.position[c], -0.08, 0.08);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_the_nearest_move_and_the_last_of_them_fade_out),
        cmocka_unit_test(test_cloth_fades_into_the_baked_drape_as_somebody_walks_off),
        cmocka_unit_test(test_cloth_is_carried_on_and_a_moment_drawn_twice_is_the_same),
    };
    return cmocka_run_group_tests(tests, open_set, close_set);
}
