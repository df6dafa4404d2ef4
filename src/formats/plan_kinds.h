// What maps, images and 3-D levels add to formats/plan.h: their options and their scenery.
#ifndef THRONG_FORMATS_PLAN_KINDS_H
#define THRONG_FORMATS_PLAN_KINDS_H

#include <throng/fixture.h>
#include <throng/place.h>
#include <throng/render.h>

// In all of these options, 0 asks for the default.

typedef enum throng_said { THRONG_NOT_SAID, THRONG_SAID_NO, THRONG_SAID_YES } throng_said;

// After the first, in the order of the words of the key `walk`. Each has all before it.
typedef enum throng_map_walk {
    THRONG_WALK_UNSAID,
    THRONG_WALK_SQUARES,
    THRONG_WALK_PATHS,
    THRONG_WALK_STREETS,
    THRONG_WALK_OPEN,
} throng_map_walk;

typedef struct throng_map_options {
    throng_map_walk walk;
    throng_said swap;
    bool has_origin, has_bounds;
    throng_point origin; // Longitude and latitude.
    throng_box bounds;   // In the file's coordinates, once they are swapped.
    double path_width, building_height, level_height;
} throng_map_options;

// After the first, in the order of the words of the keys `exits` and `starts`.
typedef enum throng_mark_hue {
    THRONG_MARK_UNSAID,
    THRONG_MARK_RED,
    THRONG_MARK_YELLOW,
    THRONG_MARK_GREEN,
    THRONG_MARK_CYAN,
    THRONG_MARK_BLUE,
    THRONG_MARK_MAGENTA,
    THRONG_MARK_NONE,
} throng_mark_hue;

typedef struct throng_image_options {
    double width, dark, thinnest, widest_door;
    bool has_lettering, invert;
    double lettering;
    throng_mark_hue exits, starts;
} throng_image_options;

typedef struct throng_level_options {
    double slope, step, headroom, cell; // The first is in degrees.
    bool z_up;
    throng_said draw;
} throng_level_options;

// Where a plan is in the world, and what stands round its ground. Starts zeroed.
typedef struct throng_plan_setting {
    char coordinates[200];         // How the file's became metres, or empty.
    const char *credit, *walkable; // Constants, or NULL. The second says what was taken as ground.
    bool has_origin;
    throng_point origin; // Longitude and latitude.
    struct throng_district *district;
    throng_fixture *mesh;          // A level's own, if it is to be drawn,
    double mesh_scale;             // and the metres in its unit.
    const throng_scenery *scenery; // NULL for the usual model of walls.
} throng_plan_setting;

void throng_plan_setting_clear(throng_plan_setting *setting);

// Each is a throng_plan_reader.
struct throng_plan_source;
struct throng_floor_plan;
throng_status throng_geojson_read_plan(const struct throng_plan_source *source,
                                       struct throng_floor_plan *plan, throng_error *err);
throng_status throng_osm_read_plan(const struct throng_plan_source *source,
                                   struct throng_floor_plan *plan, throng_error *err);
throng_status throng_image_read_plan(const struct throng_plan_source *source,
                                     struct throng_floor_plan *plan, throng_error *err);
throng_status throng_level_read_plan(const struct throng_plan_source *source,
                                     struct throng_floor_plan *plan, throng_error *err);
bool throng_geojson_recognise(const char *text);
bool throng_osm_recognise(const char *text);

#endif
