#include "formats/doors.h"

#include <math.h>

#include "base/try.h"

// In metres.
#define LEAD 0.7      // From a door to its exit. The rest of the passage has room for a body.
#define OVERLAP 0.001 // With the ground, so that rounding leaves no crack.
#define JAMB 0.3      // How far from an exit the sides of a door are looked for.
enum { MOST_EXAMINED = 200, MOST_RECESSES = 16 };

static throng_geometry largest_part(throng_planar *p, throng_geometry region) {
    throng_geometry largest = NULL;
    for (uint32_t i = 0; i < throng_planar_count(p, region); i++) {
        throng_geometry part = throng_planar_part(p, region, i);
        if (throng_planar_area(p, part) > throng_planar_area(p, largest)) largest = part;
    }
    return largest;
}

throng_passage_way throng_door_passage(const throng_door_site *site, throng_geometry door) {
    throng_planar *p = site->planar;
    throng_geometry strip = throng_planar_strip(p, door, THRONG_PASSAGE);
    throng_passage_way way = {.outside =
                                  largest_part(p, throng_planar_minus(p, strip, site->building))};
    double share = throng_planar_area(p, way.outside) / throng_planar_area(p, strip);
    way.exit =
        largest_part(p, throng_planar_minus(p, way.outside, throng_planar_grown(p, door, LEAD)));
    if (!way.exit || share < 0.15 || share > 0.85) return (throng_passage_way){0};
    way.ground = throng_planar_minus(p, throng_planar_grown(p, way.outside, OVERLAP), site->walls);
    way.cuts_wall = throng_planar_area(p, throng_planar_shared(p, way.ground, site->ground)) <=
                    THRONG_NARROWEST_DOOR * OVERLAP / 2;
    if (way.cuts_wall) way.ground = throng_planar_minus(p, strip, site->obstacles);
    return way;
}

throng_status throng_door_keep(throng_planar *p, throng_passage_way way, throng_zone *zone,
                               throng_error *err) {
    throng_shape_clear(&zone->shape);
    RETURN_IF_FAILED(throng_planar_take(p, throng_planar_grown(p, way.outside, 2 * OVERLAP),
                                        &zone->passage, err));
    return throng_planar_take(p, way.exit, &zone->shape, err);
}

throng_status throng_door_note_cut(throng_planar *p, throng_geometry door, throng_note note,
                                   throng_floor_plan *plan, throng_error *err) {
    note.kind = THRONG_NOTE_REPAIR;
    note.has_place = true;
    note.at = throng_planar_along(p, door, 0.5);
    return throng_floor_plan_note(plan, note, err,
                                  "cut a doorway %.2f m wide through the wall at (%.2f, %.2f), "
                                  "where an exit is drawn",
                                  throng_planar_length(p, door), note.at.x, note.at.y);
}

// ---- Exits that are drawn as areas ----

// A door's jambs make two recesses in the ground round it. Infinite if there is no door.
static double door_width_in(throng_planar *p, throng_geometry ground) {
    throng_geometry recesses = throng_planar_minus(p, throng_planar_hull(p, ground), ground);
    throng_geometry found[MOST_RECESSES];
    uint32_t count = 0;
    double width = INFINITY;
    for (uint32_t i = 0; i < throng_planar_count(p, recesses) && count < MOST_RECESSES; i++) {
        found[count] = throng_planar_part(p, recesses, i);
        if (throng_planar_area(p, found[count]) < 0.001) continue;
        for (uint32_t k = 0; k < count; k++) {
            double gap = throng_planar_distance(p, found[k], found[count]);
            if (gap >= THRONG_NARROWEST_DOOR) width = fmin(width, gap);
        }
        count++;
    }
    return width;
}

static throng_status examine(throng_planar *p, throng_geometry ground, const throng_zone *zone,
                             throng_floor_plan *plan, throng_error *err) {
    throng_geometry exit = throng_planar_shape(p, &zone->shape);
    throng_geometry near = throng_planar_shared(p, ground, throng_planar_grown(p, exit, JAMB));
    double door = door_width_in(p, near);
    double front =
        throng_planar_length(p, throng_planar_shared(p, throng_planar_border(p, exit),
                                                     throng_planar_grown(p, near, -JAMB / 6)));
    if (front <= 1.25 * door) return THRONG_OK;
    throng_note note = {THRONG_NOTE_WARNING, .storey = zone->storey, .has_place = true,
                        .at = throng_planar_inside(p, exit)};
    return throng_floor_plan_note(plan, note, err,
                                  "the exit '%s' at (%.2f, %.2f) reaches into the room, so people "
                                  "leave without passing its door of %.2f m, and too soon; draw it "
                                  "beyond the door",
                                  zone->name, note.at.x, note.at.y, door);
}

throng_status throng_warn_of_exits_before_doors(throng_floor_plan *plan, throng_error *err) {
    if (!plan->zone_count || plan->setting.scenery) return THRONG_OK; // A town has no doors.
    throng_planar *p = NULL;
    throng_geometry grounds[THRONG_MAX_STOREYS] = {0};
    throng_status status = throng_planar_create(&p, err);
    for (uint32_t i = 0, examined = 0; i < plan->zone_count && status == THRONG_OK; i++) {
        const throng_zone *zone = &plan->zones[i];
        if (zone->kind != THRONG_ZONE_EXIT || zone->passage.ring_count) continue;
        if (examined++ == MOST_EXAMINED) break;
        throng_geometry *ground = &grounds[zone->storey];
        if (!*ground) *ground = throng_planar_shape(p, &plan->storeys[zone->storey].ground);
        status = examine(p, *ground, zone, plan, err);
    }
    throng_planar_destroy(p);
    return status;
}
