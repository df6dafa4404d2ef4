// A drawing as lines and words on layers, and how it becomes a floor plan.
#ifndef THRONG_FORMATS_CAD_H
#define THRONG_FORMATS_CAD_H

#include "formats/doors.h"
#include "formats/plan.h"
#include "formats/planar.h"

#define THRONG_MAX_CAD_LAYERS 10000
#define THRONG_MAX_CAD_POINTS 400000 // On the layers that are used, once curves are straightened.
#define THRONG_MAX_CAD_LABELS 20000  // Likewise.
#define THRONG_USUAL_GAP 0.1         // Metres.
#define THRONG_NO_ROLE THRONG_LAYER_ROLES

typedef struct throng_cad_layer {
    const char *name;
    throng_layer_role role;
    bool is_hidden;  // Frozen or off, and not asked for by name.
    bool is_frozen;  // Likewise. It also hides the blocks that are inserted on it.
    uint32_t shapes; // How many were found on it,
    uint32_t line;   // and where the first thing was.
    uint32_t others; // Words, and things that have no outline.
} throng_cad_layer;

typedef struct throng_stroke {
    uint32_t first, count; // Points. Those of a closed one end with its first.
    throng_layer_role role;
    uint32_t line;
    uint32_t fill; // The loops of one filled shape are together, and share this. Otherwise 0.
    double width;
    bool is_closed;
    const char *layer;
} throng_stroke;

typedef struct throng_cad_label {
    throng_point at;
    const char *text; // May have several lines.
    throng_layer_role role;
    uint32_t line;
} throng_cad_label;

// In metres. Only what is on the layers that have roles is here.
typedef struct throng_cad {
    throng_floor_plan *plan; // With one storey.
    const throng_plan_options *options;
    throng_error *err;
    throng_planar *planar;
    throng_arena arena;
    throng_cad_layer *layers;
    throng_stroke *strokes;
    throng_point *points;
    throng_cad_label *labels;
    uint32_t layer_count, stroke_count, point_count, label_count;
    uint32_t searches; // By throng_cad_line_near, which gives 0 after a few hundred.
} throng_cad;

#define throng_cad_fail(cad, line, ...)                                                            \
    throng_fail_at((cad)->err, THRONG_BAD_INPUT, (cad)->plan->file, (line), __VA_ARGS__)
#define throng_cad_note(cad, what, where, ...)                                                     \
    throng_floor_plan_note((cad)->plan, (throng_note){.kind = (what), .line = (where)},            \
                           (cad)->err, __VA_ARGS__)
#define throng_cad_mark(cad, what, where, point, ...)                                              \
    throng_floor_plan_note(                                                                        \
        (cad)->plan,                                                                               \
        (throng_note){.kind = (what), .line = (where), .has_place = true, .at = (point)},          \
        (cad)->err, __VA_ARGS__)

// ---- Layers (cad_layers.c) ----

throng_status throng_cad_assign_roles(throng_cad *cad);
// With no ground among the strokes: makes walls of the only other layer that has lines, or fails.
throng_status throng_cad_guess_walls(throng_cad *cad);
throng_status throng_cad_note_layers(throng_cad *cad);

// ---- Doubts (cad_doubts.c) ----

// Fails if the layers' names say that they are of several storeys.
throng_status throng_cad_check_storeys(throng_cad *cad);
// Warns of each layer that was guessed to hold exits, and seems to hold signs.
throng_status throng_cad_doubt_exits(throng_cad *cad, throng_geometry footprint);
// Whether a line that was ignored runs from one end of an opening to the other.
bool throng_cad_is_spanned(const throng_cad *cad, const throng_point ends[2]);

// ---- Lines (cad_lines.c, cad_mend.c) ----

// The strokes of one role.
typedef struct throng_linework {
    throng_geometries shapes; // The inside of each closed stroke and filled shape.
    throng_geometry lines;    // The others, joined across small gaps.
} throng_linework;

// For walls, closed strokes are lines too, and wide ones are shapes. Free `out->shapes.items`.
throng_status throng_cad_linework(throng_cad *cad, throng_layer_role role, throng_linework *out);
// Adds the role's lines to `lines`, and a bridge across each small gap between them.
throng_status throng_cad_mend(throng_cad *cad, throng_layer_role role, throng_geometries *lines);
bool throng_stroke_is_line(const throng_stroke *stroke);
// Joins regions, of which one inside another is a hole in it. Empties the list.
throng_status throng_cad_nest(throng_cad *cad, throng_geometries *regions, throng_geometry *out);
// Reports each line as dropped, and sketches it. `why` follows "as it".
throng_status throng_cad_drop(throng_cad *cad, throng_layer_role role, throng_geometry lines,
                              const char *why);
// Of the role's stroke that passes nearest.
uint32_t throng_cad_line_near(throng_cad *cad, throng_layer_role role, throng_point at);
throng_point throng_nearest_on_segment(throng_point at, throng_point a, throng_point b);

// ---- Outlines with gaps (cad_gaps.c) ----

// What `solid` encloses once its openings up to `span` wide are shut, with `solid` itself.
throng_geometry throng_cad_envelope(throng_cad *cad, throng_geometry solid, double span);
// The stretches of an envelope's border that are not along `solid`, each less this at both ends.
#define THRONG_OPENING_MARGIN 0.04
throng_geometry throng_cad_openings(throng_cad *cad, throng_geometry envelope,
                                    throng_geometry solid);
// Fails, saying where the gaps are, if `lines` that were left over look like the main outline.
throng_status throng_cad_check_outline(throng_cad *cad, throng_layer_role role,
                                       throng_geometry lines, double ground_area);

// ---- Zones (cad_zones.c) ----

typedef struct throng_cad_zone {
    throng_zone_kind kind;
    throng_geometry region; // NULL for a door, until the ground is known.
    throng_geometry door;   // A straight line, or NULL.
    throng_passage_way way; // Beyond that door, if it is in the outer wall.
} throng_cad_zone;

typedef struct throng_cad_zones {
    throng_cad_zone *items;
    uint32_t count;
} throng_cad_zones;

throng_status throng_cad_add_zone(throng_cad *cad, throng_cad_zones *zones, throng_cad_zone zone);
throng_status throng_cad_find_zones(throng_cad *cad, throng_cad_zones *zones);
// Puts them in the plan, with their names, numbers and routes.
throng_status throng_cad_name_zones(throng_cad *cad, const throng_cad_zones *zones,
                                    throng_geometry ground);

// ---- The whole (cad_ground.c) ----

throng_status throng_cad_make_plan(throng_cad *cad);

#endif
