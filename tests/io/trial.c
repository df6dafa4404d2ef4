#include "trial.h"

#include <math.h>
#include <string.h>

static void look(trial *t) {
    throng_person found[MOST_PEOPLE];
    uint32_t count = throng_run_read(t->run, found, MOST_PEOPLE, sizeof *found);
    memset(t->people, 0, sizeof t->people);
    for (uint32_t i = 0; i < count; i++) t->people[found[i].serial] = found[i];
    throng_run_describe(t->run, &t->state, sizeof t->state);
    throng_world_describe(throng_run_world(t->run), &t->world, sizeof t->world);
    assert_int_equal(t->world.added + t->state.not_entered, info_of(t->scene).people);
    assert_int_equal(t->world.added, t->world.left + t->world.count);
}

void begin(trial *t, throng_scene *scene) {
    t->scene = scene;
    assert_in_range(info_of(scene).people, 0, MOST_PEOPLE);
    assert_ok(throng_run_create(scene, NULL, &t->run, &err));
    look(t);
}

void advance(trial *t, uint64_t ticks) {
    for (; ticks > 0 && !t->state.finished; ticks--) {
        assert_ok(throng_run_step(t->run, &err));
        look(t);
    }
}

void end(trial *t) {
    throng_run_destroy(t->run);
    throng_scene_destroy(t->scene);
}

uint64_t hash_of(const char *text, const char *const *settings) {
    trial t;
    begin(&t, load_text(text, settings));
    advance(&t, 5);
    uint64_t hash = throng_world_hash(throng_run_world(t.run));
    end(&t);
    return hash;
}

double distance(throng_person person, double x, double y) {
    return hypot(person.x - x, person.y - y);
}

void assert_everybody_has_room(const trial *t) {
    const throng_person *last = t->people + MOST_PEOPLE;
    for (const throng_person *a = t->people; a <= last; a++) {
        if (!a->serial) continue;
        double clearance =
            throng_place_clearance(info_of(t->scene).place, a->storey, (throng_point){a->x, a->y});
        assert_between(clearance, a->radius - 0.002, 4);
        for (const throng_person *b = a + 1; b <= last; b++)
            if (b->serial && b->storey == a->storey)
                assert_between(distance(*a, b->x, b->y), a->radius + b->radius, 1e9);
    }
}
