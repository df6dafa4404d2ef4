// The walkable ground of a drawing: its outline or what its walls enclose, less what is in the way.
#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/cad.h"

// All in metres.
#define HALF_A_LINE 0.002  // A wall that is drawn as one line is twice this thick.
#define WIDEST_DOORWAY 4.0 // In an outer wall.
#define THICKEST_WALL 1.5
#define HALF_A_ROOM 0.6 // What is closed and narrower than twice this is a wall or a column.

typedef struct floor_draft {
    throng_cad *cad;
    throng_planar *p;
    throng_cad_zones zones;
    throng_geometry wall_lines, walls, obstacles;
    throng_geometry footprint; // The outline, or else the envelope of the walls.
    throng_geometry ground;
    bool has_outline;
} floor_draft;

static bool has_role(const throng_cad *cad, throng_layer_role role) {
    for (uint32_t i = 0; i < cad->stroke_count; i++)
        if (cad->strokes[i].role == role) return true;
    return false;
}

// ---- The three kinds of layer ----

// Lists the shapes of a role, with all that its lines enclose.
static throng_status enclose(floor_draft *f, throng_layer_role role, throng_linework *work,
                             throng_geometry *strays) {
    RETURN_IF_FAILED(throng_cad_linework(f->cad, role, work));
    throng_geometry faces = throng_planar_faces(f->p, work->lines, strays);
    for (uint32_t i = 0; i < throng_planar_count(f->p, faces); i++)
        throng_planar_list(f->p, &work->shapes,
                           throng_planar_filled(f->p, throng_planar_part(f->p, faces, i)));
    return THRONG_OK;
}

static throng_status read_outline(floor_draft *f) {
    throng_linework work = {0};
    throng_geometry strays = NULL;
    throng_status status = enclose(f, THRONG_LAYER_WALKABLE, &work, &strays);
    if (status == THRONG_OK) status = throng_cad_nest(f->cad, &work.shapes, &f->footprint);
    throng_release(NULL, work.shapes.items);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(throng_cad_check_outline(f->cad, THRONG_LAYER_WALKABLE, strays,
                                              throng_planar_area(f->p, f->footprint)));
    return throng_cad_drop(f->cad, THRONG_LAYER_WALKABLE, strays, "encloses nothing");
}

static throng_status read_obstacles(floor_draft *f) {
    throng_linework work = {0};
    throng_geometry strays = NULL;
    throng_status status = enclose(f, THRONG_LAYER_OBSTACLES, &work, &strays);
    f->obstacles = throng_planar_join_regions(f->p, &work.shapes);
    RETURN_IF_FAILED(status);
    // Those inside an obstacle are only its details.
    strays =
        throng_planar_minus(f->p, strays, throng_planar_grown(f->p, f->obstacles, HALF_A_LINE));
    return throng_cad_drop(f->cad, THRONG_LAYER_OBSTACLES, strays,
                           "encloses nothing; a fence belongs on a layer of walls");
}

static throng_status read_walls(floor_draft *f) {
    throng_linework work = {0};
    throng_status status = throng_cad_linework(f->cad, THRONG_LAYER_WALLS, &work);
    throng_geometry shapes = throng_planar_join_regions(f->p, &work.shapes);
    throng_geometry lines = throng_planar_merged(f->p, work.lines);
    // Shapes are grown too, so that rounding leaves no crack between two that touch.
    f->walls = throng_planar_plus(f->p, throng_planar_grown(f->p, shapes, HALF_A_LINE),
                                  throng_planar_grown(f->p, lines, HALF_A_LINE));
    f->wall_lines = throng_planar_plus(f->p, lines, throng_planar_border(f->p, shapes));
    return status;
}

// ---- Rooms ----

static double overlap(throng_planar *p, throng_geometry a, throng_geometry b) {
    throng_box one = throng_planar_box(p, a), other = throng_planar_box(p, b);
    if (one.x1 < other.x0 || other.x1 < one.x0 || one.y1 < other.y0 || other.y1 < one.y0) return 0;
    return throng_planar_area(p, throng_planar_shared(p, a, b));
}

// Marks the piece that has most of `region`. If that is a zone, a piece that it all but covers is
// only the part of it that sticks out through a wall.
static void keep_piece_under(floor_draft *f, throng_geometry region, bool is_zone, bool *kept) {
    double most = 0;
    bool *best = NULL;
    for (uint32_t i = 0; i < throng_planar_count(f->p, f->ground); i++) {
        throng_geometry piece = throng_planar_part(f->p, f->ground, i);
        double shared = overlap(f->p, piece, region);
        if (shared <= most || (is_zone && shared > 0.5 * throng_planar_area(f->p, piece) &&
                               shared < 2 * WIDEST_DOORWAY * THRONG_PASSAGE))
            continue;
        most = shared;
        best = &kept[i];
    }
    if (best) *best = true;
}

static bool is_roomy(floor_draft *f, throng_geometry piece) {
    return throng_planar_area(f->p, piece) > 4 * HALF_A_ROOM * HALF_A_ROOM &&
           throng_planar_count(f->p, throng_planar_grown(f->p, piece, -HALF_A_ROOM));
}

static throng_status note_closed_room(floor_draft *f, throng_geometry piece, double floor_size) {
    throng_point at = throng_planar_inside(f->p, piece);
    double size = throng_planar_area(f->p, piece);
    RETURN_IF_FAILED(
        throng_planar_take(f->p, piece, &f->cad->plan->storeys[0].cut_off, f->cad->err));
    const throng_note note = {THRONG_NOTE_WARNING,
                              throng_cad_line_near(f->cad, THRONG_LAYER_WALLS, at),
                              .has_place = true, .at = at, .lost_floor = size};
    return throng_floor_plan_note(
        f->cad->plan, note, f->cad->err,
        "left out %.1f m² at (%.2f, %.2f), %.0f%% of the floor, as no door "
        "leads there; to keep it, give it a doorway, an exit or a start",
        size, at.x, at.y, 100 * size / floor_size);
}

// Lines cut the footprint into rooms, but also into the insides of walls and columns.
static throng_status keep_rooms(floor_draft *f) {
    throng_planar *p = f->p;
    uint32_t count = throng_planar_count(p, f->ground);
    bool *kept = throng_arena_take(&f->cad->arena, count, sizeof *kept);
    bool *is_room = throng_arena_take(&f->cad->arena, count, sizeof *is_room);
    if (!kept || !is_room) return throng_fail_memory(f->cad->err);
    for (uint32_t i = 0; i < throng_planar_count(p, f->footprint); i++) {
        throng_geometry part = throng_planar_part(p, f->footprint, i);
        if (f->has_outline || is_roomy(f, part)) keep_piece_under(f, part, false, kept);
    }
    for (uint32_t i = 0; i < f->zones.count; i++) {
        const throng_cad_zone *zone = &f->zones.items[i];
        throng_geometry region =
            zone->door ? throng_planar_strip(p, zone->door, THRONG_PASSAGE) : zone->region;
        keep_piece_under(f, region, zone->kind == THRONG_ZONE_EXIT, kept);
    }
    double floor_size = 0;
    for (uint32_t i = 0; i < count; i++) {
        throng_geometry piece = throng_planar_part(p, f->ground, i);
        is_room[i] = kept[i] || is_roomy(f, piece);
        if (is_room[i]) floor_size += throng_planar_area(p, piece);
    }
    throng_geometries rooms = {0};
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        throng_geometry piece = throng_planar_part(p, f->ground, i);
        if (kept[i]) throng_planar_list(p, &rooms, piece);
        else if (is_room[i]) status = note_closed_room(f, piece, floor_size);
    }
    f->ground = throng_planar_join_regions(p, &rooms);
    return status;
}

// ---- Walls with no outline round them ----

static throng_geometry walls_and_exits(floor_draft *f) {
    throng_geometries all = {0};
    throng_planar_list(f->p, &all, f->walls);
    for (const throng_cad_zone *z = f->zones.items; z < f->zones.items + f->zones.count; z++)
        if (z->kind == THRONG_ZONE_EXIT)
            throng_planar_list(
                f->p, &all, z->door ? throng_planar_grown(f->p, z->door, HALF_A_LINE) : z->region);
    return throng_planar_join_regions(f->p, &all);
}

static throng_status drop_outlying_walls(floor_draft *f) {
    throng_planar *p = f->p;
    // The footprint has every wall in it, so its thin parts are shrunk away first.
    throng_geometry core = throng_planar_grown(p, f->footprint, -HALF_A_ROOM);
    throng_geometry building = throng_planar_grown(
        p, throng_planar_plus(p, core, throng_planar_filled(p, f->ground)), THICKEST_WALL);
    throng_geometry outside =
        throng_planar_merged(p, throng_planar_minus(p, f->wall_lines, building));
    // With the walls that were used, since the missing room may be closed by one of them.
    if (throng_planar_length(p, outside) > throng_planar_length(p, f->wall_lines) / 10 ||
        !throng_planar_count(p, f->ground))
        RETURN_IF_FAILED(throng_cad_check_outline(f->cad, THRONG_LAYER_WALLS, f->wall_lines,
                                                  2.5 * throng_planar_area(p, f->footprint) *
                                                      (throng_planar_count(p, f->ground) > 0)));
    return throng_cad_drop(f->cad, THRONG_LAYER_WALLS, outside, "is outside the building");
}

// Its line may be anywhere in the thickness of the wall.
static bool has_door(floor_draft *f, throng_point opening) {
    throng_geometry at = throng_planar_point(f->p, opening);
    for (uint32_t i = 0; i < f->zones.count; i++) {
        throng_geometry door = f->zones.items[i].door;
        if (throng_planar_distance(f->p, door, at) < THRONG_PASSAGE &&
            throng_planar_distance(f->p, throng_planar_strip(f->p, door, THRONG_PASSAGE), at) == 0)
            return true;
    }
    return false;
}

static throng_status take_opening(floor_draft *f, throng_geometry opening, bool has_exits) {
    throng_point at = throng_planar_along(f->p, opening, 0.5);
    if (has_exits && has_door(f, at)) return THRONG_OK;
    throng_point ends[] = {throng_planar_along(f->p, opening, 0),
                           throng_planar_along(f->p, opening, 1)};
    double chord = hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y);
    double width = chord + 2 * (THRONG_OPENING_MARGIN + HALF_A_LINE);
    uint32_t line = throng_cad_line_near(f->cad, THRONG_LAYER_WALLS, at);
    if (has_exits || width < THRONG_NARROWEST_DOOR)
        return throng_cad_mark(f->cad, THRONG_NOTE_REPAIR, line, at,
                               "closed an opening %.2f m wide in the outer wall at (%.2f, %.2f)%s",
                               width, at.x, at.y, has_exits ? ", as no exit is drawn there" : "");
    for (int i = 0; i < 2; i++) // Out to the jambs.
        ends[i] = (throng_point){at.x + (ends[i].x - at.x) * width / chord,
                                 at.y + (ends[i].y - at.y) * width / chord};
    throng_cad_zone door = {THRONG_ZONE_EXIT, .door = throng_planar_line(f->p, ends, 2)};
    RETURN_IF_FAILED(throng_cad_add_zone(f->cad, &f->zones, door));
    if (throng_cad_is_spanned(f->cad, ends))
        return throng_cad_mark(
            f->cad, THRONG_NOTE_WARNING, line, at,
            "took an opening %.2f m wide at (%.2f, %.2f) for an exit, but ignored lines cross it; "
            "if it is a window, add their layer to place.layers.walls",
            width, at.x, at.y);
    return throng_cad_mark(f->cad, THRONG_NOTE_REPAIR, line, at,
                           "took an opening %.2f m wide in the outer wall at (%.2f, %.2f) for an "
                           "exit, as the drawing marks none",
                           width, at.x, at.y);
}

static throng_status take_openings(floor_draft *f, throng_geometry solid) {
    bool has_exits = false;
    for (uint32_t i = 0; i < f->zones.count; i++)
        has_exits |= f->zones.items[i].kind == THRONG_ZONE_EXIT;
    throng_geometry openings = throng_cad_openings(f->cad, f->footprint, solid);
    for (uint32_t i = 0; i < throng_planar_count(f->p, openings); i++) {
        throng_geometry opening = throng_planar_part(f->p, openings, i);
        if (throng_planar_distance(f->p, opening, f->ground) < HALF_A_LINE)
            RETURN_IF_FAILED(take_opening(f, opening, has_exits));
    }
    return THRONG_OK;
}

// ---- Doors ----

static throng_status open_door(floor_draft *f, throng_cad_zone *zone, throng_geometries *more) {
    throng_planar *p = f->p;
    throng_door_site site = {p, f->footprint, f->ground, f->walls, f->obstacles};
    zone->way = throng_door_passage(&site, zone->door);
    zone->region = zone->way.exit ? zone->way.outside
                                  : throng_planar_strip(p, zone->door, THRONG_NARROWEST_DOOR / 2);
    throng_planar_list(p, more, zone->way.ground);
    if (!zone->way.cuts_wall) return THRONG_OK;
    throng_note note = {.line = throng_cad_line_near(f->cad, THRONG_LAYER_EXITS,
                                                     throng_planar_along(p, zone->door, 0.5))};
    return throng_door_note_cut(p, zone->door, note, f->cad->plan, f->cad->err);
}

static throng_status open_doors(floor_draft *f) {
    throng_geometries more = {0};
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < f->zones.count && status == THRONG_OK; i++)
        if (f->zones.items[i].door) status = open_door(f, &f->zones.items[i], &more);
    f->ground = throng_planar_plus(f->p, f->ground, throng_planar_join_regions(f->p, &more));
    return status;
}

// ---- The whole ----

// A picture paints the ground over them.
static throng_status keep_solids(floor_draft *f) {
    throng_geometries all = {0};
    throng_planar_list(f->p, &all, throng_planar_filled(f->p, f->walls));
    throng_planar_list(f->p, &all, f->obstacles);
    throng_geometry solids =
        throng_planar_shared(f->p, throng_planar_join_regions(f->p, &all),
                             throng_planar_grown(f->p, f->footprint, HALF_A_ROOM));
    return throng_planar_take(f->p, solids, &f->cad->plan->storeys[0].solids, f->cad->err);
}

static throng_status make_ground(floor_draft *f) {
    throng_planar *p = f->p;
    RETURN_IF_FAILED(read_walls(f));
    RETURN_IF_FAILED(read_obstacles(f));
    RETURN_IF_FAILED(throng_cad_find_zones(f->cad, &f->zones));
    throng_geometry solid = f->has_outline ? NULL : walls_and_exits(f);
    if (f->has_outline) RETURN_IF_FAILED(read_outline(f));
    else f->footprint = throng_cad_envelope(f->cad, solid, WIDEST_DOORWAY);
    f->ground = throng_planar_minus(p, f->footprint, f->walls);
    if (throng_planar_count(p, f->walls)) RETURN_IF_FAILED(keep_rooms(f));
    if (!f->has_outline) {
        RETURN_IF_FAILED(drop_outlying_walls(f));
        RETURN_IF_FAILED(take_openings(f, throng_planar_plus(p, solid, f->obstacles)));
    }
    f->ground = throng_planar_minus(p, f->ground, f->obstacles);
    RETURN_IF_FAILED(throng_cad_doubt_exits(f->cad, f->footprint));
    RETURN_IF_FAILED(open_doors(f));
    if (!throng_planar_count(p, f->ground))
        return throng_cad_fail(f->cad, 0,
                               "walls and obstacles cover all of the floor; expected the outline "
                               "on a layer of its own, or place.layers to say which is which");
    RETURN_IF_FAILED(
        throng_planar_take(p, f->ground, &f->cad->plan->storeys[0].ground, f->cad->err));
    RETURN_IF_FAILED(keep_solids(f));
    return throng_cad_name_zones(f->cad, &f->zones, f->ground);
}

// Only the first few are shown, and a drawing may have hundreds of hairline gaps.
static throng_status put_minor_notes_last(throng_cad *cad) {
    throng_floor_plan *plan = cad->plan;
    throng_note *minor = throng_arena_take(&cad->arena, plan->note_count, sizeof *minor);
    if (!minor) return throng_fail_memory(cad->err);
    uint32_t majors = 0, minors = 0;
    for (uint32_t i = 0; i < plan->note_count; i++)
        if (plan->notes[i].is_minor) minor[minors++] = plan->notes[i];
        else plan->notes[majors++] = plan->notes[i];
    for (uint32_t i = 0; i < minors; i++) plan->notes[majors + i] = minor[i];
    return THRONG_OK;
}

throng_status throng_cad_make_plan(throng_cad *cad) {
    throng_status status = throng_planar_create(&cad->planar, cad->err);
    floor_draft f = {
        .cad = cad, .p = cad->planar, .has_outline = has_role(cad, THRONG_LAYER_WALKABLE)};
    if (status == THRONG_OK) {
        status = make_ground(&f);
        // A failure in GEOS is the cause of any other.
        throng_status first = throng_planar_check(cad->planar, cad->plan->file, cad->err);
        if (first != THRONG_OK) status = first;
    }
    throng_release(NULL, f.zones.items);
    throng_planar_destroy(cad->planar);
    cad->planar = NULL;
    return status == THRONG_OK ? put_minor_notes_last(cad) : status;
}
