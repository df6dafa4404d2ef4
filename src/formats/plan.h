// A floor plan, whatever file it came from: what every reader of plans fills, and the way in.
#ifndef THRONG_FORMATS_PLAN_H
#define THRONG_FORMATS_PLAN_H

#include "formats/arena.h"
#include "formats/plan_kinds.h"
#include "formats/shape.h"
#include "formats/text.h"

#define THRONG_MAX_PLAN_ZONES 10000
#define THRONG_MAX_PLAN_NOTES 10000     // Of each kind. Further ones are only counted.
#define THRONG_MAX_SKETCH_POINTS 500000 // Further lines are left out of the sketch.

// ---- The model. Lengths are in metres, and texts live in the plan's arena. ----

typedef struct throng_plan_storey {
    const char *name;
    double z;
    throng_shape ground;
    throng_shape solids;  // Walls and obstacles as they were drawn, for pictures. May be empty.
    throng_shape sketch;  // Open lines that were ignored, for pictures. Their kinds mean nothing.
    throng_shape cut_off; // Floor that was left out as no door leads there, for pictures.
} throng_plan_storey;

typedef enum throng_zone_kind {
    THRONG_ZONE_EXIT,
    THRONG_ZONE_START,
    THRONG_ZONE_WAYPOINT,
} throng_zone_kind;

// A named area, which a scene may use as one of its own.
typedef struct throng_zone {
    throng_zone_kind kind;
    const char *name; // No two in a plan are the same.
    uint32_t storey;
    throng_shape shape;
    throng_shape passage; // The ground that was added beyond an exit's door. May be empty.
    bool is_off_ground;
    // What the file says of the people in a start area, or else 0.
    uint32_t people;
    double radius, speed;
    const uint32_t *route; // Zones, in order.
    uint32_t route_count;
} throng_zone;

typedef struct throng_plan_link {
    const char *name;
    throng_link_def def;
} throng_plan_link;

// For pictures only: its reader also takes it from the ground, if it is in the way.
typedef struct throng_plan_building {
    const char *name; // May be NULL.
    throng_shape footprint;
    double base, top; // Heights.
} throng_plan_building;

typedef enum throng_note_kind {
    THRONG_NOTE_REPAIR,  // The ground is not quite what was drawn. A scene warns of it.
    THRONG_NOTE_WARNING, // Something that was probably meant to count does not. Likewise.
    THRONG_NOTE_IGNORED, // As expected of such a file. Only `throng check` lists it.
    THRONG_NOTE_READING, // What a part of the file was taken for. Likewise.
    THRONG_NOTE_KINDS
} throng_note_kind;

typedef struct throng_note {
    throng_note_kind kind;
    uint32_t line; // 0 if there is none.
    uint32_t storey;
    bool has_place;
    throng_point at;
    bool is_minor;
    double lost_floor;       // Square metres that it says were left out.
    const char *file, *text; // throng_floor_plan_note sets these.
} throng_note;

// Starts zeroed. Adding to one of its lists may move that list.
typedef struct throng_floor_plan {
    throng_arena arena;
    const char *file, *format;
    double unit; // Metres to a unit of the file, or 0 if it has no such thing.
    throng_plan_setting setting;
    throng_plan_storey *storeys;
    throng_zone *zones;
    throng_plan_link *links;
    throng_plan_building *buildings;
    throng_note *notes;
    uint32_t storey_count, zone_count, link_count, building_count, note_count;
    uint32_t noted[THRONG_NOTE_KINDS]; // With those that were only counted.
} throng_floor_plan;

void throng_floor_plan_clear(throng_floor_plan *plan);

// ---- Reading ----

// What the things on a layer are. In the order of the keys under `layers`.
typedef enum throng_layer_role {
    THRONG_LAYER_WALKABLE,
    THRONG_LAYER_WALLS,
    THRONG_LAYER_OBSTACLES,
    THRONG_LAYER_EXITS,
    THRONG_LAYER_STARTS,
    THRONG_LAYER_WAYPOINTS,
    THRONG_LAYER_JOURNEYS,
    THRONG_LAYER_LABELS,
    THRONG_LAYER_ROLES
} throng_layer_role;

// Zeroed for the defaults. A format heeds those that mean something to it.
typedef struct throng_plan_options {
    double unit; // Metres to a unit of the file, whatever the file says.
    bool has_gap;
    double gap; // The widest that is closed.
    // Patterns such as "A-WALL*". Each list ends with NULL, or is NULL for the usual names.
    const char *const *layers[THRONG_LAYER_ROLES];
    double islands; // Square metres of cut-off ground that are enough for it to stay.
    throng_map_options map;
    throng_image_options image;
    throng_level_options level;
    const char *const *only; // No other layer is read.
} throng_plan_options;

typedef struct throng_plan_source {
    throng_origin origin; // Its file is the path.
    const char *text;     // NULL if it has yet to be read.
    throng_plan_options options;
} throng_plan_source;

// Adds at least one storey to `plan`, in metres.
typedef throng_status throng_plan_reader(const throng_plan_source *source, throng_floor_plan *plan,
                                         throng_error *err);

// A row of the table in plan_formats.c.
typedef struct throng_plan_format {
    const char *name;
    const char *extensions[4];           // With their dots.
    bool (*recognise)(const char *text); // For a file of any other name. May be NULL.
    throng_plan_reader *read;            // NULL for a format that is refused,
    const char *remedy;                  // with this after "expected".
    bool opens_file;                     // Its reader may be given no text.
} throng_plan_format;

// By the path's extension or else by the text, either of which may be NULL. NULL if it is no plan.
const throng_plan_format *throng_plan_format_of(const char *path, const char *text);

// What is in no known format is read as WKT. Clear `plan`, which starts zeroed, even on failure.
throng_status throng_floor_plan_read(const throng_plan_source *source, throng_floor_plan *plan,
                                     throng_error *err);

// ---- For readers. Each copies the texts that it is given. ----

throng_status throng_floor_plan_add_storey(throng_floor_plan *plan, const char *name, double z,
                                           throng_plan_storey **out, throng_error *err);
// With no name it is exit_1, start_1, waypoint_1 and so on. A name that is taken gets a number.
throng_status throng_floor_plan_add_zone(throng_floor_plan *plan, throng_zone_kind kind,
                                         const char *name, uint32_t storey, throng_zone **out,
                                         throng_error *err);
throng_status throng_floor_plan_add_link(throng_floor_plan *plan, const char *name,
                                         const throng_link_def *def, throng_error *err);
throng_status throng_floor_plan_add_building(throng_floor_plan *plan, const char *name, double base,
                                             double top, throng_plan_building **out,
                                             throng_error *err);
// The text should give the place in words too, if there is one.
throng_status throng_floor_plan_note(throng_floor_plan *plan, throng_note note, throng_error *err,
                                     const char *format, ...) THRONG_PRINTF(4, 5);
throng_status throng_floor_plan_sketch(throng_floor_plan *plan, uint32_t storey,
                                       const throng_point *points, uint32_t count,
                                       throng_error *err);

// Moves everything from `part` to the end of `plan`. Clear `part` afterwards.
throng_status throng_floor_plan_absorb(throng_floor_plan *plan, throng_floor_plan *part,
                                       throng_error *err);

// "exit", "start" or "waypoint".
const char *throng_zone_kind_name(throng_zone_kind kind);

// ---- Units ----

// Metres in "mm", "cm", "dm", "m", "km", "in", "ft" or "yd", or else 0.
double throng_unit_named(const char *name);
// The inverse. NULL if it has no name.
const char *throng_unit_name(double metres);

#endif
