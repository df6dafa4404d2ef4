#include "scene/navigation.h"

#include <math.h>

#include "base/try.h"
#include "scene/clock.h"
#include "world/navigator_calls.h"

// Unless the scene gives a clearance, it is enough for the crowd's widest body.
static throng_navigator_def def_for(const throng_run *run, uint32_t index) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_navigator_def def = *crowd->navigation;
    def.world = run->world;
    def.route = run->lines[index].route;
    for (uint32_t i = 0; !crowd->has_clearance && i < crowd->count; i++)
        def.clearance = fmax(def.clearance, throng_crowd_radius(crowd, run->scene->world.seed, i));
    return def;
}

throng_status throng_run_start_navigators(throng_run *run, throng_error *err) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        const throng_crowd *crowd = &run->scene->crowds[i];
        if (!crowd->navigation) continue;
        double start = throng_wall_clock();
        throng_navigator_def def = def_for(run, i);
        RETURN_IF_FAILED(throng_blame(crowd->goal_origin, "the navigation",
                                      throng_navigator_create(&def, &run->lines[i].navigator, err),
                                      err));
        run->step_seconds += throng_wall_clock() - start;
    }
    return THRONG_OK;
}

throng_status throng_run_step_navigators(throng_run *run, throng_error *err) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        if (!run->lines[i].navigator) continue;
        double start = throng_wall_clock();
        RETURN_IF_FAILED(throng_navigator_step(run->lines[i].navigator, err));
        run->step_seconds += throng_wall_clock() - start;
    }
    return THRONG_OK;
}

void throng_run_end_navigators(throng_run *run) {
    for (uint32_t i = 0; run->lines && i < run->scene->crowd_count; i++)
        throng_navigator_destroy(run->lines[i].navigator);
}

uint64_t throng_run_hash_navigators(const throng_run *run) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < run->scene->crowd_count; i++)
        hash += (2 * i + 1) * throng_navigator_hash(run->lines[i].navigator);
    return hash;
}

void throng_run_save_navigators(const throng_run *run, throng_codec *c) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        if (!run->lines[i].navigator) continue;
        size_t start = c->at + sizeof(uint64_t), room = c->size > start ? c->size - start : 0;
        uint64_t size =
            throng_navigator_save(run->lines[i].navigator, room ? c->out + start : NULL, room);
        throng_code_u64(c, &size);
        c->at += (size_t)size;
    }
}

throng_status throng_run_load_navigators(throng_run *run, throng_codec *c, throng_error *err) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        if (!run->scene->crowds[i].navigation) continue;
        uint64_t size = 0;
        throng_code_u64(c, &size);
        if (c->at > c->size || size > c->size - c->at)
            return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its navigation");
        throng_navigator_def def = def_for(run, i);
        RETURN_IF_FAILED(throng_navigator_load(&def, c->in + c->at, (size_t)size,
                                               &run->lines[i].navigator, err));
        c->at += (size_t)size;
    }
    return THRONG_OK;
}
