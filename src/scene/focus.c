// The key `steering.focus`, and a run's keeping of it on a person.
#include "scene/focus.h"

#include "base/memory.h"
#include "base/try.h"

#define DEFAULT_RANGE 40

throng_status throng_read_focus(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *map;
    RETURN_IF_FAILED(throng_key_map(throng_key_value(root, KEY_STEERING), KEY_FOCUS, &map, r->err));
    if (!map) return THRONG_OK;
    scene->focus.range = DEFAULT_RANGE;
    RETURN_IF_FAILED(throng_key_number(map, KEY_FOCUS_RANGE, &scene->focus.range, r->err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_FOCUS_AT, KEY_FOCUS_PERSON, r->err));
    const throng_node *at = throng_key_value(map, KEY_FOCUS_AT),
                      *who = throng_key_value(map, KEY_FOCUS_PERSON);
    uint32_t storey = 0;
    if (at) return throng_read_point(r, at, KEY_FOCUS_AT, &scene->focus.point, &storey);
    if (!who)
        return throng_fail_on(r->err, map,
                              "the focus is nowhere; expected at: [x, y] or person: ID");
    uint64_t person = 0;
    RETURN_IF_FAILED(throng_key_whole(map, KEY_FOCUS_PERSON, &person, r->err));
    if (person > scene->people)
        return throng_fail_on(r->err, who,
                              "person is %u; expected the id of one of the scene's %u people",
                              (uint32_t)person, scene->people);
    scene->focus.person = (uint32_t)person;
    return THRONG_OK;
}

// Only a run that has just begun, or been loaded, or taken that person in, has to look for them.
static throng_status find_person(throng_run *run, throng_error *err) {
    uint32_t serial = run->scene->focus.person;
    const throng_crowd *crowd = throng_scene_crowd_of(run->scene, serial);
    if (run->has_sought_focus ||
        serial - crowd->first_serial >= run->lines[crowd - run->scene->crowds].entered)
        return THRONG_OK;
    uint32_t count = throng_run_world_info(run).count;
    throng_person *people = throng_allocate(NULL, count, sizeof *people);
    if (!people) return throng_fail_memory(err);
    count = throng_world_read(run->world, people, count, sizeof *people);
    for (uint32_t i = 0; i < count; i++)
        if (people[i].serial == serial) run->focus_person = people[i].id;
    throng_release(NULL, people);
    run->has_sought_focus = true;
    return THRONG_OK;
}

throng_status throng_run_focus(throng_run *run, throng_error *err) {
    const throng_scene_focus *focus = &run->scene->focus;
    if (!focus->range) return THRONG_OK;
    if (!focus->person) return throng_world_set_focus(run->world, focus->point, focus->range, err);
    RETURN_IF_FAILED(find_person(run, err));
    throng_person own;
    throng_items found = {&own, throng_person_read(run->world, run->focus_person, &own, sizeof own,
                                                   NULL) == THRONG_OK};
    if (run->sharing)
        RETURN_IF_FAILED(
            run->sharing->pool(run->sharing, &own, found.count, sizeof own, &found, err));
    if (!found.count) return THRONG_OK;
    const throng_person *person = found.at;
    return throng_world_set_focus(run->world, (throng_point){person->x, person->y}, focus->range,
                                  err);
}
