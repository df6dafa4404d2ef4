// A survey of a start answers exactly as the world would.
#include "base/random.h"
#include "scene/survey.h"
#include "trial.h"

static void test_a_survey_agrees_with_the_world_however_many_are_near(void **state) {
    (void)state;
    static trial t;
    static throng_start_survey survey;
    begin(&t, load_text("place: {walkable: [0, 0, 20, 20]}\ncrowds: [{count: 600, route: wander}]",
                        NULL));
    advance(&t, 5);
    const throng_world *world = throng_run_world(t.run);
    const throng_box starts[] = {{4, 4, 9, 7}, {3, 3, 17, 17}, {0, 0, 20, 20}};
    for (size_t k = 0; k < LENGTH(starts); k++) {
        throng_start_survey_begin(&survey, world, &starts[k]);
        uint32_t found = 0;
        for (uint64_t i = 0; i < 4000; i++) {
            throng_point spot = {2 + 9 * throng_uniform(throng_mix(2 * i)),
                                 2 + 7 * throng_uniform(throng_mix(2 * i + 1))};
            double reach = 0.1 + 0.1 * (double)(i % 4);
            if (i % 5 == 0) { // Just touching somebody, where only rounding decides.
                const throng_person *p = &t.people[1 + i / 5 % 600];
                spot = (throng_point){p->x + 0.6 * (p->radius + reach),
                                      p->y + 0.8 * (p->radius + reach)};
            }
            bool taken = throng_world_read_near(world, 0, spot, reach, NULL, 0, 0) > 0;
            assert_int_equal(throng_start_survey_finds(&survey, 0, spot, reach), taken);
            found += taken;
        }
        assert_in_range(found, 1000, 3500);
        assert_int_equal(survey.range > 0, k == 0); // The others are too full and too wide.
    }
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_survey_agrees_with_the_world_however_many_are_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
