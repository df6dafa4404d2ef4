// What a run holds, for the files that step it, let people into it and save it.
#ifndef THRONG_SCENE_RUN_H
#define THRONG_SCENE_RUN_H

#include "scene/discs.h"
#include "scene/scene.h"
#include "scene/survey.h"

typedef struct throng_quest throng_quest;

// A crowd's people who have yet to enter.
typedef struct throng_line {
    throng_route_id route;
    throng_navigator *navigator; // Or NULL.
    throng_quest *quest;         // Or NULL.
    uint32_t entered;            // Always whole groups.
    uint32_t found;              // How many more have a spot on this tick.
} throng_line;

struct throng_run {
    const throng_scene *scene;
    throng_world *world;
    throng_troupe *troupe;     // NULL if the scene has no maps, signals or machines.
    throng_event_fn *on_event; // The host's.
    void *event_context;
    throng_sharing *sharing; // NULL unless this is one part of a shared run.
    uint32_t capacity;       // Of the whole crowd.
    uint32_t room;           // For this part of it.

    throng_line *lines; // One for each crowd.
    uint32_t not_entered;

    throng_discs taken;         // By those who left on this tick, and those who are about to enter.
    throng_start_survey survey; // Of the start in which room is being sought.
    uint32_t most_newcomers;
    throng_person *leavers;
    uint32_t leaver_count;

    throng_person *everybody;      // Room to look for those on a flight that is closing.
    throng_barrier *barriers;      // As they are now.
    throng_obstacle_id *obstacles; // For each that is closed.
    uint32_t changes_made;
    throng_cast *cast;
    uint32_t makeovers_made;
    throng_person_id focus_person;
    bool has_sought_focus;
    throng_replay_run replay;
    throng_match_run match;
    double step_seconds, machine_seconds; // The first includes the second.
};

// A run with no world yet, and the def for one. It has room for at least `capacity` people.
// Destroy `*out` even if this fails.
throng_status throng_run_prepare(const throng_scene *scene, const throng_world_def *host,
                                 throng_sharing *sharing, uint32_t capacity, throng_run **out,
                                 throng_world_def *world, throng_error *err);

// As throng_run_create and throng_run_load, for one part of a shared run. `sharing` may be NULL.
throng_status throng_run_create_part(const throng_scene *scene, const throng_world_def *host,
                                     throng_sharing *sharing, throng_run **out, throng_error *err);
throng_status throng_run_load_part(const throng_scene *scene, const throng_world_def *host,
                                   throng_sharing *sharing, const void *data, size_t size,
                                   throng_run **out, throng_error *err);

// Makes counts those of the whole crowd.
static inline throng_status throng_run_sum(const throng_run *run, uint32_t *words, size_t count,
                                           throng_error *err) {
    return run->sharing ? run->sharing->sum(run->sharing, words, count, err) : THRONG_OK;
}

// Adds each crowd's route, and those who are there from the start.
throng_status throng_run_populate(throng_run *run, throng_error *err);
// Lets in those who are due and have room.
throng_status throng_run_admit(throng_run *run, throng_error *err);

// Opens or closes a barrier now, as an event would. A flight is shut once it has emptied.
throng_status throng_run_set_barrier(throng_run *run, uint32_t index, bool closed,
                                     throng_error *err);

// Makes every change of look that is due and has not been made.
throng_status throng_run_change_looks(throng_run *run, throng_error *err);

// The clock and the counts of people, with the rest zeroed. Counting the unreachable takes a pass
// over everybody, and on a GPU a round trip, so it asks for no more than the fields before that.
static inline throng_world_info throng_run_world_info(const throng_run *run) {
    throng_world_info info = {.ticks = 0};
    throng_world_describe(run->world, &info, offsetof(throng_world_info, unreachable));
    return info;
}

#endif
