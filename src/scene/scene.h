// What a loaded scene holds.
#ifndef THRONG_SCENE_SCENE_H
#define THRONG_SCENE_SCENE_H

#include <throng/flow.h>
#include <throng/scene.h>

#include "formats/fabric_files.h"
#include "formats/plan.h"
#include "formats/yaml.h"
#include "people/cast.h"
#include "people/texture.h"
#include "scene/area_set.h"
#include "scene/crowd.h"
#include "scene/gauges.h"
#include "scene/match.h"
#include "scene/preset.h"
#include "scene/replay.h"
#include "scene/script.h"

// Ends with NULL. The texts live in the scene's arena.
typedef struct throng_texts {
    const char **items;
    uint32_t count;
} throng_texts;

#define THRONG_NO_BARRIER UINT32_MAX

// What an event does to one barrier.
typedef struct throng_change {
    uint64_t tick;  // It is made once this many have run.
    uint32_t order; // In the file.
    uint32_t barrier;
    bool closes;
} throng_change;

// What an event does to one feature of some people.
typedef struct throng_makeover {
    uint64_t tick;
    uint32_t order;
    uint32_t first, count; // Serials.
    throng_setting change;
} throng_makeover;

typedef struct throng_named_area {
    const char *name;
    const throng_area *area;
    uint32_t storey;
} throng_named_area;

typedef struct throng_scene_focus {
    throng_point point;
    double range;    // 0 if the scene has none.
    uint32_t person; // The serial of whoever it goes with, or 0.
} throng_scene_focus;

typedef struct throng_shown_policy {
    uint32_t crowd, stop; // There may be no such crowd.
    bool costs;           // Or else its values.
} throng_shown_policy;

struct throng_scene {
    throng_arena arena;
    throng_origin origin;
    bool is_plan;      // A bare plan, whose crowd we made up.
    bool is_recording; // A bare trajectory file, which is its one crowd.
    throng_texts files, warnings;

    throng_preset *preset;
    // All that its plan files hold, storey for storey. The grounds have gone into `place`.
    throng_floor_plan plan;
    throng_place *place;
    const char **storey_names, **link_names; // Each ends with NULL.
    uint32_t storey_count, link_count;
    throng_area_set areas;          // Those that starts, stops and barriers point to.
    throng_named_area *named_areas; // Those under `areas`, for pictures.
    uint32_t named_area_count;

    throng_barrier *barriers; // As they are at time 0.
    throng_change *changes;   // After time 0, in order.
    uint32_t barrier_count, change_count;
    // For each link that ever closes, the barrier at its `from` end, which that at `to` follows.
    uint32_t *link_barriers;

    throng_world_def world; // Its seed, step, place and steering.
    throng_scene_focus focus;
    uint64_t steps;
    bool has_duration; // Or else `steps` is the default.
    throng_crowd *crowds;
    uint32_t crowd_count, people;
    double *cuts; // The southern edge of each strip, and then the northern one of the last.
    uint32_t strip_count;
    bool defers_strips; // Whoever runs it fills the strips that they need.
    throng_replay replay;
    throng_flow_def flow;
    const throng_crowd *first_carried; // By that flow. NULL if there is none.

    throng_cast *cast; // Before any event. It is asked only for bodies; each run has a copy.
    throng_dress_code **dress_codes;
    throng_makeover *makeovers; // In order.
    uint32_t dress_code_count, makeover_count;

    throng_script script;
    throng_gauges gauges;

    throng_controller *controller; // NULL if the scene names no motion.
    throng_scene_cue *cues;        // In order.
    uint32_t cue_count;
    bool has_deeds, has_stop_deeds;
    throng_match match;

    throng_camera_def camera; // The first of these.
    const throng_camera_def **cameras;
    const char **camera_names;
    uint32_t camera_count;
    throng_light_def light;
    throng_overlay_def overlays;
    throng_shown_policy shown_policy;
    uint32_t cut_above;
    throng_shown_fixture *fixtures;
    throng_fixture **fixture_files; // Each once.
    uint32_t fixture_count, fixture_file_count;
    throng_fabric_files fabrics;
    throng_character **families;
    uint32_t family_count;
    throng_texture anatomy, garment; // Zeroed if the scene names none.
    const char *footage;             // That pictures are drawn over, or NULL.
    double video_start, video_end;
    int quality;         // A throng_quality.
    bool hides_recorded; // The footage shows them already.
};

// As throng_scene_load, with a whole def. Unless `text` is NULL, it stands in for the file.
throng_status throng_scene_load_text(const throng_scene_def *def, const char *text,
                                     throng_scene **out, throng_error *err);

// As throng_scene_load, for one part of a shared run: it finds no spots in strips.
throng_status throng_scene_load_part(const throng_scene_def *def, throng_scene **out,
                                     throng_error *err);

// How many ticks must run to reach `seconds`.
uint64_t throng_scene_ticks(const throng_scene *scene, double seconds);
// NULL for a serial that is not the scene's.
const throng_crowd *throng_scene_crowd_of(const throng_scene *scene, uint32_t serial);
// Those who stand, wander or repeat their route would never finish, however long the run.
static inline bool throng_crowd_has_end(const throng_crowd *crowd) {
    return crowd && (crowd->goals || crowd->stop_count) && crowd->then != THRONG_REPEAT;
}
// Of the walkable ground on all storeys.
double throng_scene_ground_size(const throng_scene *scene);
throng_box throng_scene_bounds(const throng_scene *scene);

throng_status throng_scene_add_file(throng_scene *scene, const char *path, throng_error *err);
// `text` says where it comes from.
throng_status throng_scene_add_warning(throng_scene *scene, const char *text, throng_error *err);
throng_status throng_scene_warn(throng_scene *scene, throng_origin origin, throng_error *err,
                                const char *format, ...) THRONG_PRINTF(4, 5);

// Says that a failure in the core came from a thing in the scene, and returns the new status.
throng_status throng_blame(throng_origin origin, const char *thing, throng_status status,
                           throng_error *err);

#endif
