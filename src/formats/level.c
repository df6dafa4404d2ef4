// A plan from a 3-D level.
#include "formats/level.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/outlines.h"
#include "place/flight.h"
#include "render/fixture_mesh.h"
#include "render/scenery.h"

#define MOST_COVERED 0.4 // Of the ground. With more, the level's own mesh would hide the people.

// The readers take y for up, as glTF says, so this turns their work back.
static void stand_on_z(throng_fixture *mesh) {
    mesh->radius = mesh->bottom = mesh->top = 0;
    for (throng_fixture_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        float *vectors[] = {v->position, v->normal};
        for (int i = 0; i < 2; i++) {
            float y = vectors[i][1];
            vectors[i][1] = vectors[i][2];
            vectors[i][2] = -y;
        }
        throng_fixture_take_in(mesh, v->position);
    }
}

// ---- Storeys ----

// The grid may stop a floor a cell short of a flight, so each end gets a sill.
static throng_status add_sills(const throng_level *level, uint32_t storey, throng_shape *ground) {
    for (uint32_t i = 0; i < 2 * level->plan->link_count; i++) {
        throng_mouth mouth = throng_mouth_of(&level->plan->links[i / 2].def, i % 2);
        if (mouth.storey != storey) continue;
        throng_point *corners;
        RETURN_IF_FAILED(throng_shape_add_ring(ground, THRONG_OUTLINE, 4, &corners, level->err));
        throng_mouth_strip(&mouth, -2.5 * level->options.cell, 0.05, 0, corners);
    }
    return THRONG_OK;
}

static throng_status add_storey(const throng_level *level, uint32_t index, throng_mask *mask) {
    memset(mask->cells, 0, (size_t)mask->columns * mask->rows);
    for (const throng_foothold *h = level->holds; h < level->holds + level->hold_count; h++)
        if (h->storey == index) mask->cells[h->column] = 1;
    char name[32] = "ground";
    if (index) (void)snprintf(name, sizeof name, "level_%u", index);
    const throng_level_storey *from = &level->storeys[index];
    throng_plan_storey *storey;
    RETURN_IF_FAILED(throng_floor_plan_add_storey(level->plan, name, from->z, &storey, level->err));
    throng_status status = throng_trace_outlines(mask, &storey->ground, level->err);
    if (status == THRONG_OK) status = add_sills(level, index, &storey->ground);
    if (status != THRONG_OK && status != THRONG_NO_MEMORY)
        return throng_level_refuse(level,
                                   "the floor at z = %g is too intricate; expected a larger "
                                   "place.level.cell",
                                   from->z);
    if (status != THRONG_OK || from->highest - from->lowest < 0.05) return status;
    return throng_floor_plan_note(level->plan, (throng_note){THRONG_NOTE_IGNORED, .storey = index},
                                  level->err, "the steps between z = %.2f and %.2f on '%s'",
                                  from->lowest, from->highest, name);
}

static throng_status add_storeys(const throng_level *level) {
    throng_mask mask = {throng_allocate(NULL, level->columns, level->rows), level->columns,
                        level->rows, level->corner, level->options.cell};
    throng_status status = mask.cells ? THRONG_OK : throng_fail_memory(level->err);
    for (uint32_t i = 0; i < level->storey_count && status == THRONG_OK; i++)
        status = add_storey(level, i, &mask);
    throng_release(NULL, mask.cells);
    return status;
}

// ---- Links that the engine cannot take ----

// Sets `*faulty` to the first that it refuses, and says why. Other faults are the scene's to tell.
static throng_status try_links(const throng_level *level, uint32_t *faulty, throng_error *why) {
    const throng_floor_plan *plan = level->plan;
    throng_storey_def storeys[THRONG_MAX_STOREYS];
    for (uint32_t i = 0; i < plan->storey_count; i++) {
        throng_storey_def_init(&storeys[i]);
        storeys[i].rings = plan->storeys[i].ground.rings;
        storeys[i].ring_count = plan->storeys[i].ground.ring_count;
        storeys[i].z = plan->storeys[i].z;
    }
    throng_link_def *links = throng_allocate(NULL, plan->link_count, sizeof *links);
    if (!links) return throng_fail_memory(level->err);
    for (uint32_t i = 0; i < plan->link_count; i++) links[i] = plan->links[i].def;
    throng_place_def def;
    throng_place_def_init(&def);
    def.storeys = storeys;
    def.storey_count = plan->storey_count;
    def.links = links;
    def.link_count = plan->link_count;
    def.faulty_link = faulty;
    throng_place *place = NULL;
    if (throng_place_build(&def, &place, why) == THRONG_OK) throng_place_destroy(place);
    throng_release(NULL, links);
    return THRONG_OK;
}

static throng_status drop_faulty_links(const throng_level *level) {
    throng_floor_plan *plan = level->plan;
    while (plan->link_count) {
        uint32_t faulty = UINT32_MAX;
        throng_error why;
        RETURN_IF_FAILED(try_links(level, &faulty, &why));
        if (faulty >= plan->link_count) break;
        throng_plan_link *link = &plan->links[faulty];
        throng_note note = {THRONG_NOTE_WARNING, .storey = link->def.from_storey, .has_place = true,
                            .at = link->def.from};
        RETURN_IF_FAILED(throng_floor_plan_note(plan, note, level->err,
                                                "left out %s, at (%.1f, %.1f): %.250s", link->name,
                                                note.at.x, note.at.y, why.message));
        memmove(link, link + 1, (--plan->link_count - faulty) * sizeof *link);
    }
    return THRONG_OK;
}

// ---- The whole ----

static throng_status note_refusals(const throng_level *level) {
    throng_note note = {.kind = THRONG_NOTE_IGNORED};
    if (level->steep >= 1)
        RETURN_IF_FAILED(throng_floor_plan_note(level->plan, note, level->err,
                                                "%.0f m² that slopes by more than %g degrees",
                                                level->steep, level->options.slope));
    if (level->cramped < 1) return THRONG_OK;
    return throng_floor_plan_note(level->plan, note, level->err,
                                  "%.0f m² with less than %g m of headroom", level->cramped,
                                  level->options.headroom);
}

static bool is_worth_drawing(const throng_level *level) {
    if (level->options.draw != THRONG_NOT_SAID) return level->options.draw == THRONG_SAID_YES;
    uint32_t used = 0, covered = 0;
    for (const throng_foothold *h = level->holds; h < level->holds + level->hold_count; h++) {
        used += h->storey != LEVEL_NONE;
        covered += h->storey != LEVEL_NONE && h->is_covered;
    }
    return covered < MOST_COVERED * used;
}

static throng_status read_level(throng_level *level) {
    static const throng_scenery bare = {THRONG_OPEN_GROUND, .plain = true, .unmodelled = true};
    throng_plan_setting *setting = &level->plan->setting;
    RETURN_IF_FAILED(throng_fixture_load(level->plan->file, &setting->mesh, level->err));
    if (level->options.z_up) stand_on_z(setting->mesh);
    level->mesh = setting->mesh;
    RETURN_IF_FAILED(throng_level_find_footholds(level));
    RETURN_IF_FAILED(throng_level_drop_islands(level));
    RETURN_IF_FAILED(throng_level_find_storeys(level));
    RETURN_IF_FAILED(throng_level_find_flights(level));
    RETURN_IF_FAILED(add_storeys(level));
    RETURN_IF_FAILED(drop_faulty_links(level));
    (void)snprintf(setting->coordinates, sizeof setting->coordinates, "%s, in cells of %g m",
                   level->options.z_up ? "the file's x, y and z" : "the file's x, -z and y",
                   level->options.cell);
    setting->mesh_scale = level->unit;
    if (is_worth_drawing(level)) {
        setting->scenery = &bare;
    } else {
        throng_fixture_destroy(setting->mesh);
        setting->mesh = NULL;
    }
    return note_refusals(level);
}

throng_status throng_level_read_plan(const throng_plan_source *source, throng_floor_plan *plan,
                                     throng_error *err) {
    throng_level level = {.options = source->options.level,
                          .islands = source->options.islands,
                          .plan = plan,
                          .err = err};
    plan->unit = level.unit = source->options.unit > 0 ? source->options.unit : 1;
    if (level.options.slope == 0) level.options.slope = 45;
    if (level.options.step == 0) level.options.step = 0.3;
    if (level.options.headroom == 0) level.options.headroom = 1.9;
    if (level.options.headroom <= 2 * level.options.step) // Or one storey could lie over itself.
        return throng_level_refuse(&level,
                                   "a step of %g m is too high for %g m of headroom; "
                                   "expected less than half of it",
                                   level.options.step, level.options.headroom);
    throng_status status = read_level(&level);
    throng_release(NULL, level.holds);
    throng_release(NULL, level.queue);
    return status;
}
