#include "scene/cues.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "motion/controller.h"
#include "motion/names.h"
#include "scene/run.h"

#define STANDING 0.25F // Metres a second.
// Seconds:
#define STOPPING 0.7 // From arriving to standing.
#define FADING 0.6   // For an action that has no end of its own to die away.
#define SHOWING 3.0  // Of such an action, if the scene gives no time.

throng_deed throng_deed_of(const throng_controller *controller, uint32_t action) {
    const char *name = throng_controller_action_name(controller, action);
    bool sits = name && (strcmp(name, "sit") == 0 || strcmp(name, "sit_down") == 0);
    return (throng_deed){
        action, name && !sits ? throng_controller_action_seconds(controller, action) : 0, sits};
}

// How long before somebody goes on they are no longer asked for it.
static double notice_for(throng_deed deed) {
    return deed.sits ? THRONG_RISING_SECONDS : fmax(FADING, deed.seconds);
}

double throng_deed_least_wait(throng_deed deed) {
    return STOPPING + (deed.sits ? THRONG_RISING_SECONDS : 0.2) + notice_for(deed);
}

double throng_deed_usual_wait(throng_deed deed) {
    return throng_deed_least_wait(deed) + (deed.seconds > 0 ? 0.2 : SHOWING);
}

typedef struct moment {
    const throng_run *run;
    uint64_t tick;
    uint32_t cues_due;
    uint32_t stand_up;
} moment;

// What somebody is to do, and for how many seconds more.
typedef struct part {
    throng_deed deed;
    double left;
} part;

static double luck(const moment *m, const throng_scene_cue *cue, uint32_t serial, uint32_t which) {
    return throng_uniform(throng_random(m->run->scene->world.seed, THRONG_STREAM_CUE, serial,
                                        2 * cue->event + which));
}

// The latest event that holds for them wins. False if none does.
static bool find_cued_part(const moment *m, uint32_t serial, part *out) {
    const throng_scene *scene = m->run->scene;
    for (uint32_t i = m->cues_due; i--;) {
        const throng_scene_cue *cue = &scene->cues[i];
        double since = (double)(m->tick - cue->tick) * scene->world.time_step + 1e-7;
        if (serial - cue->first >= cue->count || since >= cue->seconds + cue->spread ||
            luck(m, cue, serial, 0) >= cue->share)
            continue;
        since -= cue->spread * luck(m, cue, serial, 1);
        if (since < 0 || since >= cue->seconds) continue;
        // Once begun it plays to its end, and would begin again if it were still being asked then.
        double once = 0.6 * cue->deed.seconds;
        bool is_done = isinf(cue->seconds) && once > 0 && since >= once;
        *out = (part){is_done ? (throng_deed){0} : cue->deed, cue->seconds - since};
        return true;
    }
    return false;
}

static bool is_last(const throng_crowd *crowd, uint32_t stop) {
    while (++stop < crowd->stop_count)
        if (!crowd->stops[stop].alternative) return false;
    return true;
}

// `*notice` is cut short at a stop whose wait would otherwise leave no time for its action, and at
// one that they never leave.
static throng_deed standing_deed(const moment *m, const throng_person *person, throng_pause pause,
                                 double *notice) {
    const throng_scene *scene = m->run->scene;
    const throng_crowd *crowd = throng_scene_crowd_of(scene, person->serial);
    if (!crowd) return (throng_deed){0}; // The host has added them.
    bool at_stop = pause.stop < crowd->stop_count &&
                   pause.route == m->run->lines[crowd - scene->crowds].route.slot + 1 &&
                   crowd->stop_deeds[pause.stop].action;
    throng_deed deed = at_stop ? crowd->stop_deeds[pause.stop] : crowd->deed;
    *notice = notice_for(deed);
    if (at_stop && crowd->then == THRONG_STAY && is_last(crowd, pause.stop)) *notice = 0;
    else if (at_stop) *notice = fmin(*notice, (crowd->stops[pause.stop].wait - STOPPING) / 2);
    return deed;
}

static uint32_t ask(const void *context, const throng_person *person, throng_pause pause) {
    const moment *m = context;
    bool stands = pause.stands && !person->link &&
                  person->vx * person->vx + person->vy * person->vy < STANDING * STANDING;
    double waits = pause.ticks_left == UINT32_MAX
                       ? INFINITY
                       : pause.ticks_left * m->run->scene->world.time_step - 1e-7;
    part cued;
    bool is_cued = find_cued_part(m, person->serial, &cued);
    if (!is_cued) {
        cued.left = INFINITY;
        is_cued = throng_run_find_deed(m->run, person->id, &cued.deed);
    }
    if (is_cued) {
        if (!cued.deed.sits) return cued.deed.action;
        if (!stands) return 0;
        return fmin(cued.left, waits) < THRONG_RISING_SECONDS ? m->stand_up : cued.deed.action;
    }
    if (!stands) return 0;
    uint32_t chosen;
    if (throng_match_action(m->run, person->serial, &chosen)) return chosen;
    double notice = 0;
    throng_deed deed = standing_deed(m, person, pause, &notice);
    return waits >= notice ? deed.action : deed.sits ? m->stand_up : 0;
}

uint32_t throng_cues_read(const throng_run *run, throng_person *people, uint32_t capacity,
                          size_t size) {
    const throng_scene *scene = run->scene;
    if (!scene->has_deeds) return throng_world_read(run->world, people, capacity, size);
    if (!throng_match_look(run)) return 0;
    moment m = {.run = run,
                .tick = throng_run_world_info(run).ticks,
                .stand_up = throng_controller_action(scene->controller, "stand_up")};
    while (m.cues_due < scene->cue_count && scene->cues[m.cues_due].tick <= m.tick) m.cues_due++;
    const throng_prompter prompter = {ask, &m, scene->has_stop_deeds};
    return throng_world_read_prompted(run->world, &prompter, people, capacity, size);
}
