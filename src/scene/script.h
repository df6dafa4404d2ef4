// A scene's maps, signals and state machines, and the troupe that plays them in a run.
#ifndef THRONG_SCENE_SCRIPT_H
#define THRONG_SCENE_SCRIPT_H

#include <throng/fixture.h>

#include "base/codec.h"
#include "base/tree.h"
#include "mind/machine.h"
#include "scene/cues.h"

typedef struct throng_signal_change {
    uint64_t tick;
    uint32_t order, map;
    float value;
} throng_signal_change;

// A signal that goes through its labels, again and again. Times are milliseconds.
typedef struct throng_cycle {
    uint64_t *ends; // Of each label's turn; NULL for a signal that does not cycle.
    uint32_t count;
    uint64_t offset;
} throng_cycle;

// Scenery that shows only while a signal has one of some labels.
typedef struct throng_lamp {
    throng_shown_fixture shown;
    uint32_t map;
    uint64_t labels; // A bit for each.
} throng_lamp;

#define THRONG_MAX_LABELS 64

// It starts zeroed, and is in the scene's arena but for `machines` and `changes`.
typedef struct throng_script {
    throng_map *maps; // Signals too.
    throng_origin *map_origins;
    throng_cycle *cycles; // One for each map.
    throng_signal_change *changes;
    throng_destination *destinations;
    throng_lamp *lamps;
    uint32_t map_count, change_count, destination_count, lamp_count, machine_count;
    uint32_t shown_map; // For the overlay: one more than its index, or 0 if there are no maps.
    throng_machine *machines[THRONG_MAX_MACHINES];
    throng_deed *deeds[THRONG_MAX_MACHINES]; // For each of a machine's mentions.
} throng_script;

void throng_script_clear(throng_script *script);
// All but the world.
throng_troupe_def throng_script_troupe(const throng_script *script);
// Of the signals' changes and cycles, and of who has which machine. 0 for a scene with none.
struct throng_scene;
uint64_t throng_script_digest(const struct throng_scene *scene);
// Of maps that machines cannot read as they are meant to.
throng_status throng_script_warn(struct throng_scene *scene, throng_error *err);

// ---- In a run. With no maps, signals or machines, these do nothing. ----

struct throng_run;
throng_status throng_run_start_troupe(struct throng_run *run, throng_error *err);
// With the age and height that the scene starts them at, if the machine asks for those.
throng_status throng_run_give_machine(struct throng_run *run, throng_person_id id, uint32_t serial,
                                      uint32_t index, throng_error *err);
// Sets the signals, and steps the troupe.
throng_status throng_run_direct(struct throng_run *run, throng_error *err);
void throng_run_save_troupe(const struct throng_run *run, throng_codec *c);
throng_status throng_run_load_troupe(struct throng_run *run, throng_codec *c, throng_error *err);
// What somebody's states ask of them. False if they ask nothing.
bool throng_run_find_deed(const struct throng_run *run, throng_person_id id, throng_deed *out);
bool throng_lamp_is_lit(const struct throng_run *run, const throng_lamp *lamp);

#endif
