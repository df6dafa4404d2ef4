// From the tree of a scene file to a scene.
#ifndef THRONG_SCENE_READ_H
#define THRONG_SCENE_READ_H

#include "formats/shape.h"
#include "scene/keys.h"
#include "scene/scene.h"

// `text` is that of the file, which matters if it is a bare plan or recording.
throng_status throng_scene_read(throng_scene *scene, const throng_node *root, const char *text,
                                throng_error *err);

// ---- Between the readers of the parts ----

#define THRONG_NO_STOREY UINT32_MAX

enum { THRONG_SEAT_FREE, THRONG_SEAT_OFFERED, THRONG_SEAT_TAKEN };

typedef struct throng_scene_reader {
    throng_scene *scene;
    const char *plan, *recording; // The text of the file, if it is one of these and has been read.
    const char *found_plan;       // That goes with a recording, in a scene with no place.
    throng_origin found_origin;
    throng_error *err;
    double *heights; // Of the storeys.
    // The scene's named areas and then the preset's or the plan's, ending with NULL. Each is made
    // on first use.
    const throng_node *area_map;
    const char **names;
    const throng_area **named_areas;
    const throng_node **dress_nodes; // What gave each of the scene's dress codes.
    const char **family_names;       // The built-in one's first, and NULL last.
    bool names_a_family;             // Whether any look does.
    uint8_t *seat_states;            // For each of the preset's seats, once any is asked for.
    throng_arena scratch;
} throng_scene_reader;

// The parts of a scene, in the order in which they must be read.
throng_status throng_read_recordings(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_video(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_place(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_search(throng_scene_reader *r, const throng_node *root);
// The files that `people` names, which go to the renderer.
throng_status throng_read_assets(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_scenery(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_light(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_controller(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_barriers(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_flow(throng_scene_reader *r, const throng_node *root); // After crowds.
throng_status throng_read_crowds(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_shut(throng_scene_reader *r, const throng_node *root); // After crowds.
throng_status throng_read_camera(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_looks(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_recorded_pictures(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_overlays(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_gauges(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_match(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_cues(throng_scene_reader *r, const throng_node *root);
// These two come after the place and after the crowds.
throng_status throng_read_signals(throng_scene_reader *r, const throng_node *root);
throng_status throng_read_machines(throng_scene_reader *r, const throng_node *root);
// The machine that stands for the `rules` of the crowd with that index.
throng_status throng_read_crowd_rules(throng_scene_reader *r, const throng_node *node,
                                      uint32_t crowd, throng_machine **out);

// `grounds` has each storey's, which obstacle maps are cut from.
throng_status throng_read_maps(throng_scene_reader *r, const throng_node *root,
                               throng_shape *const *grounds);
// A zeroed map or signal with this name.
throng_status throng_add_map(throng_scene_reader *r, const throng_node *name, throng_map **out);
// `node` is the value of `while`.
throng_status throng_read_lamp(throng_scene_reader *r, const throng_node *node, throng_lamp *lamp);

// The parts of those. `*links` has the scene's `link_count`, and lives as long as the reader.
throng_status throng_read_links(throng_scene_reader *r, const throng_node *root,
                                throng_link_def **links);
throng_status throng_read_route(throng_scene_reader *r, const throng_node *route,
                                throng_crowd *crowd);
// Refuses one with too many corners, and warns of one that stops nobody.
throng_status throng_check_barrier(throng_scene_reader *r, const throng_node *name,
                                   const throng_barrier *barrier);
// The scene must have room for two more.
throng_status throng_add_link_barriers(throng_scene *scene, uint32_t index, bool closed,
                                       throng_error *err);
throng_status throng_read_families(throng_scene_reader *r, const throng_node *map);
// If `entry` is a look's family, gives it numbers in place of names.
throng_status throng_read_family_names(throng_scene_reader *r, throng_entry *entry);
// After the looks. If none gave a family, the scene's share everybody evenly.
throng_status throng_share_out_families(throng_scene_reader *r);
// Speed, radius, delay and mobility.
throng_status throng_read_models(const throng_node *steering, throng_world_def *world,
                                 throng_error *err);
throng_status throng_read_crowd_model(throng_scene *scene, const throng_node *map,
                                      throng_crowd *crowd, throng_error *err);
// Once all the crowds have their models.
void throng_weigh_crowds(throng_scene *scene);
throng_status throng_read_bodies(const throng_node *map, double time_step, throng_crowd *crowd,
                                 throng_error *err);
throng_status throng_read_inflow(throng_scene_reader *r, const throng_node *map,
                                 throng_inflow *inflow);
// Sets `from` and `to` too, along its axis.
throng_status throng_read_calibration(throng_scene_reader *r, const throng_node *map,
                                      throng_camera_def *camera);
// A crowd's `styles` and `do`.
throng_status throng_read_crowd_motion(throng_scene_reader *r, const throng_node *map,
                                       throng_crowd *crowd);
// The key `do` of any mapping.
throng_status throng_read_deed(throng_scene_reader *r, const throng_node *map, throng_deed *out);

// Makes `sit` what the crowd does, unless its `do` is read later.
throng_status throng_ask_to_sit(throng_scene_reader *r, throng_crowd *crowd);
// Gives a crowd that has `seats` its count, spots and rank.
throng_status throng_read_seats(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd);
// `map` is a route with the key `circle`.
throng_status throng_read_circle(throng_scene_reader *r, const throng_node *map,
                                 throng_crowd *crowd);

// A whole number, or two with ".." between them.
bool throng_parse_range(const throng_node *node, double *first, double *last);

typedef struct throng_who {
    uint32_t first, count; // Serials.
} throng_who;
// Those whom `map` picks out with `ids` or `crowd`, or else everybody. `*out` lives as long as the
// reader.
throng_status throng_read_who(throng_scene_reader *r, const throng_node *map,
                              const throng_who **out, uint32_t *count);

// ---- Recorded crowds ----

// Sets `found_plan`, or else gives the scene open ground.
throng_status throng_find_ground_for_recordings(throng_scene_reader *r);
throng_status throng_read_recorded(throng_scene_reader *r, const throng_node *map,
                                   throng_crowd *crowd);
// For any other crowd.
throng_status throng_refuse_recording_keys(const throng_node *map, throng_error *err);

// ---- Presets ----

throng_status throng_read_preset(throng_scene_reader *r, const throng_node *place);
throng_status throng_add_preset_area(const throng_named_box *area, throng_shape *shape,
                                     throng_error *err);
// Aims the camera of a scene that says nothing of one.
void throng_take_preset_view(throng_scene *scene, const throng_node *root);
// Refuses the name of a style or an action that does not suit the place.
throng_status throng_check_solemn(throng_scene_reader *r, const throng_node *name);

// ---- Areas and points ----

// An area or a point as written, once names and mappings have been followed.
typedef struct throng_site {
    const throng_node *node; // NULL for an area of the preset or the plan.
    throng_key key;          // What it stands under, for messages.
    int name;                // The last that was followed, or -1.
    uint32_t storey;         // THRONG_NO_STOREY if none is named.
    bool is_point;
} throng_site;

// `node` is in the value of `key`. If it is a mapping, it may have the keys under `mapping`.
throng_status throng_find_site(throng_scene_reader *r, const throng_node *node, throng_key key,
                               throng_key mapping, throng_site *out);
// These two leave `*storey` as it was unless the site gives one. The scene owns the area.
throng_status throng_site_area(throng_scene_reader *r, throng_site site, const throng_area **out,
                               uint32_t *storey);
throng_status throng_site_point(throng_scene_reader *r, throng_site site, throng_point *out,
                                uint32_t *storey);
// `shape` starts empty.
throng_status throng_site_shape(throng_scene_reader *r, throng_site site, throng_shape *shape);

// Each finds the site and reads it.
throng_status throng_read_area(throng_scene_reader *r, const throng_node *node, throng_key key,
                               const throng_area **out, uint32_t *storey);
throng_status throng_read_point(throng_scene_reader *r, const throng_node *node, throng_key key,
                                throng_point *out, uint32_t *storey);

// The key `storey` of any mapping.
throng_status throng_read_storey(throng_scene_reader *r, const throng_node *map, uint32_t *storey);

// ---- Plans ----

// Changes the options that `map`, the place or a storey, has keys for.
throng_status throng_read_plan_options(throng_scene_reader *r, const throng_node *map,
                                       throng_plan_options *options);
// The same for the keys of maps, images and levels.
throng_status throng_read_plan_kinds(const throng_node *place, throng_plan_options *options,
                                     throng_error *err);
// As throng_floor_plan_read, and the scene warns of any repairs.
throng_status throng_read_plan(throng_scene_reader *r, const throng_plan_source *source,
                               throng_floor_plan *plan);
// Only the first storey's ground. With no `text`, the origin's file is read.
throng_status throng_read_plan_shape(throng_scene_reader *r, const char *text, throng_origin origin,
                                     throng_shape *shape);
// Whether a site is the name of a plan file.
bool throng_site_is_file(throng_site site);
throng_status throng_find_plan_file(throng_scene_reader *r, const throng_node *node,
                                    throng_origin *out);
// After the scene's own, which amend any of the same name.
throng_status throng_add_plan_links(throng_scene_reader *r, throng_link_def **links);
// A storey's ground, less the plan's exits and the passages to them.
throng_status throng_ground_within_exits(throng_scene_reader *r, uint32_t storey,
                                         const throng_area **out);

// ---- Files ----

// Free it with throng_release. NULL if there is no memory.
char *throng_resolve_path(const throng_scene *scene, const throng_node *node);
// The path of the readable file that `node` names, relative to the scene. It is noted among the
// scene's files, and lives as long as the scene. `noun` is what messages call it.
throng_status throng_read_path(throng_scene_reader *r, const throng_node *node, const char *noun,
                               const char **path);

// ---- Lists and names ----

// The keys of `map`, which is the value of `key` or NULL, copied into the scene. They end with
// NULL.
throng_status throng_read_names(throng_scene_reader *r, const throng_node *map, throng_key key,
                                uint32_t most, const char ***names, uint32_t *count);
// Finds `node` among `names`. `noun` says what they name.
throng_status throng_find_name(const char *const *names, const throng_node *node, const char *noun,
                               uint32_t *index, throng_error *err);

// Where a list of one thing is wanted, the thing may stand alone. Points and boxes are lists of
// numbers, and so count as one thing.
const throng_node *const *throng_items_of(const throng_node *const *node, uint32_t *count);

#endif
