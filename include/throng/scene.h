// Scenes: a YAML file, or a bare WKT plan, turned into a running world. Link with libthrong-io.
//
// docs/scenes.md describes the files. A scene and its seed give the same bits on every machine.
#ifndef THRONG_SCENE_H
#define THRONG_SCENE_H

// Only for their types: scenes need no renderer.
#include <throng/fixture.h>
#include <throng/light.h>
#include <throng/machine.h>
#include <throng/overlay.h>
#include <throng/render.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- A scene: constant once loaded, so any number of runs may share it ----

typedef struct throng_scene throng_scene;

typedef struct throng_scene_def {
    uint32_t size;
    uint32_t setting_count;
    const char *const *settings; // Each is "key.path=value", laid over the file in order.
    const char *path;            // A scene; a plan, which gets a wandering crowd; or trajectories.
} throng_scene_def;

// Its pointers live as long as the scene.
typedef struct throng_scene_info {
    const throng_place *place;
    const throng_scenery *scenery; // NULL unless the place is a preset.
    const throng_camera_def *camera;
    const char *const *files;    // Those that were read, ending with NULL.
    const char *const *warnings; // "file:line: warning: ...", ending with NULL.
    uint64_t seed;
    uint64_t steps; // The most that a run takes.
    double time_step;
    double video_start; // Seconds.
    uint32_t people;    // In all crowds. Serials count from 1 to this; a recording may skip some.
    uint32_t crowds;
    const char *const *storey_names; // In the place's order, ending with NULL.
    const char *const *link_names;   // Likewise.
    const uint8_t *anatomy;          // These three are for throng_renderer_def.
    uint32_t anatomy_width, anatomy_height;
    const uint8_t *garment; // And these.
    uint32_t garment_width, garment_height;
    const throng_fabric *fabrics; // For throng_renderer_set_fabrics.
    uint32_t fabric_count, family_count;
    const throng_character *const *families; // With their count, for throng_renderer_def.
    // It numbers people's actions. NULL if the scene names no controller, style or action.
    const throng_controller *controller;
    double video_end;                     // Seconds, or INFINITY for the end of the run.
    const throng_light_def *light;        // For throng_renderer_set_light.
    throng_quality quality;               // For throng_renderer_def.
    uint32_t cut_above;                   // For throng_renderer_cut_above.
    const throng_overlay_def *overlays;   // For throng_renderer_set_overlays.
    const throng_shown_fixture *fixtures; // With their count, for throng_renderer_set_fixtures.
    uint32_t fixture_count, camera_count;
    const throng_camera_def *const *cameras; // At least one. The first is `camera`.
    const char *const *camera_names;         // Ending with NULL. Empty without the key `cameras`.
} throng_scene_info;

#define throng_scene_def_init(def) throng_scene_def_init_sized((def), sizeof *(def))
THRONG_API void throng_scene_def_init_sized(throng_scene_def *def, size_t size);

// Reads the files, and finds a spot for everybody who is there from the start.
THRONG_API throng_status throng_scene_load(const throng_scene_def *def, throng_scene **out,
                                           throng_error *err);
THRONG_API void throng_scene_destroy(throng_scene *scene);
THRONG_API void throng_scene_describe(const throng_scene *scene, throng_scene_info *info,
                                      size_t size);

// Reads a dress code from a file such as `throng people --write-dress-code` writes.
THRONG_API throng_status throng_dress_code_load(const char *path, throng_dress_code **out,
                                                throng_error *err);

// Reads a controller from a file such as `throng motion --write-controller` writes, with its clips.
THRONG_API throng_status throng_controller_load(const char *path, throng_controller **out,
                                                throng_error *err);

// ---- A run: a world, and the people who have yet to enter it ----

typedef struct throng_run throng_run;

// A part of the ground that the scene's events open and close. A link that ever closes has
// two, which bear its name and follow the scene's own.
typedef struct throng_barrier {
    const char *name;
    const throng_area *area; // Like the name, it lives as long as the scene.
    uint32_t storey;
    uint32_t closed; // 1 or 0.
} throng_barrier;

typedef struct throng_run_info {
    double step_seconds;  // Wall time spent in ticks and in finding routes.
    uint32_t present;     // How many people throng_run_read has.
    uint32_t not_entered; // Not yet due, or waiting for room.
    bool finished;        // The duration is over, or everybody has come and gone.
} throng_run_info;

// Leaves the run at time 0, with its first routes found. `scene` must outlive it. `host` may be
// NULL; otherwise it gives the world its device, threads, instruction set, scheduler, event
// callback and allocator, and the scene gives the rest.
THRONG_API throng_status throng_run_create(const throng_scene *scene, const throng_world_def *host,
                                           throng_run **out, throng_error *err);
THRONG_API void throng_run_destroy(throng_run *run);

// Runs one tick, makes the events happen, then lets in those who are due and have room.
THRONG_API throng_status throng_run_step(throng_run *run, throng_error *err);
// As throng_world_read, followed by the last state of those who left on the latest tick. Each
// person's `action` is what the scene asks of them now.
THRONG_API uint32_t throng_run_read(const throng_run *run, throng_person *people, uint32_t capacity,
                                    size_t size);
THRONG_API void throng_run_describe(const throng_run *run, throng_run_info *info, size_t size);
// Fills `barrier`, which is `size` bytes, with its present state. False past the last barrier.
THRONG_API bool throng_run_barrier(const throng_run *run, uint32_t index, throng_barrier *barrier,
                                   size_t size);
// For reading, and for giving people other goals. Only the run may step it.
THRONG_API throng_world *throng_run_world(throng_run *run);
// For reading people's states, and setting signals. NULL if the scene has no maps, signals or
// machines. Only the run may step it.
THRONG_API throng_troupe *throng_run_troupe(throng_run *run);
// The summary's `state_hash`: the world's, plus the troupe's and the spectators'.
THRONG_API uint64_t throng_run_hash(const throng_run *run);
// The scene's looks, as its events have changed them so far. Give it to a frame. The run owns it.
// The host may edit it too, but that changes no speed or radius, and is in no snapshot.
THRONG_API throng_cast *throng_run_cast(throng_run *run);
// A frame with the run's seed, cast, controller, place and styles, to record throng_run_read into
// after every tick. Destroy it before the run. `allocator` may be NULL.
THRONG_API throng_status throng_run_make_frame(throng_run *run, const throng_allocator *allocator,
                                               throng_frame **out, throng_error *err);

// ---- Snapshots ----

// Writes the world, the barriers and those yet to enter, if they fit in `capacity` bytes, and
// returns how many bytes they take. `data` may be NULL. It returns 0 inside an event handler.
THRONG_API size_t throng_run_save(const throng_run *run, void *data, size_t capacity);
// As throng_run_create, but the run goes on exactly as the saved one would have. Until its next
// tick, throng_run_read lacks those who had just left. The scene may differ only in its duration,
// keys for pictures, clothes and motion, if that changes no wait; another scene, or damaged data,
// is THRONG_BAD_INPUT.
THRONG_API throng_status throng_run_load(const throng_scene *scene, const throng_world_def *host,
                                         const void *data, size_t size, throng_run **out,
                                         throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
