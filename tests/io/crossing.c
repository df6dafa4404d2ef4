#include "crossing.h"

#include <math.h>
#include <string.h>

#include "scene/scene.h"
#include "trial.h"

double assert_everybody_crosses(throng_scene *scene) {
    static trial t;
    throng_scene_info info = info_of(scene);
    double highest = 0;
    begin(&t, scene);
    for (uint64_t step = 0; step < info.steps; step += 20) {
        advance(&t, 20);
        for (uint32_t i = 1; i <= info.people; i++)
            if (t.people[i].serial) highest = fmax(highest, t.people[i].z);
    }
    assert_true(info.people > 0);
    assert_int_equal(t.world.left, info.people);
    end(&t);
    return highest;
}

void assert_noted(const throng_scene *scene, const char *part) {
    for (uint32_t i = 0; i < scene->plan.note_count; i++)
        if (strstr(scene->plan.notes[i].text, part)) return;
    for (uint32_t i = 0; i < scene->plan.note_count; i++)
        print_error("%s\n", scene->plan.notes[i].text);
    fail_msg("no note has '%s'", part);
}

bool is_walkable(const throng_scene *scene, double x, double y) {
    return throng_area_contains(throng_place_ground(scene->place, 0), (throng_point){x, y});
}
