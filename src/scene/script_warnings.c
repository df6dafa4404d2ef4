// Warns where a scene's maps and its machines do not fit together as their author meant.
#include <strings.h>

#include "base/try.h"
#include "mind/troupe.h"
#include "scene/scene.h"

static bool mentions(const throng_machine *machine, const char *map, bool as_paint) {
    for (const throng_mention *m = machine->mentions;
         m < machine->mentions + machine->mention_count; m++)
        if (m->use <= THRONG_USE_PAINT && m->use != THRONG_USE_LABEL &&
            (m->use == THRONG_USE_PAINT) == as_paint && strcmp(m->name.text, map) == 0)
            return true;
    return false;
}

static throng_status check_name(throng_scene *scene, uint32_t index, throng_error *err) {
    const throng_script *script = &scene->script;
    const char *name = script->maps[index].name;
    if (!strcasecmp(name, "speed") || !strcasecmp(name, "arrived") || !strcasecmp(name, "stuck"))
        return throng_scene_warn(scene, script->map_origins[index], err,
                                 "to machines and rules, '%s' is each person's own, so they "
                                 "cannot read this one; give it another name",
                                 name);
    for (uint32_t i = 0; i < script->machine_count; i++)
        if (throng_machine_find_value(script->machines[i], name) >= 0)
            return throng_scene_warn(scene, script->map_origins[index], err,
                                     "'%s' is also a value in %.200s, which reads that and not "
                                     "this; give one of them another name",
                                     name, script->machines[i]->file);
    return THRONG_OK;
}

static throng_status check_paint(throng_scene *scene, uint32_t index, throng_error *err) {
    const throng_script *script = &scene->script;
    const throng_map *map = &script->maps[index];
    bool is_painted = false, is_sensed = false;
    double finest = INFINITY;
    for (uint32_t i = 0; i < script->machine_count; i++) {
        const throng_machine *machine = script->machines[i];
        is_painted |= mentions(machine, map->name, true);
        is_sensed |= mentions(machine, map->name, false);
        for (const throng_brush *brush = machine->table.brushes;
             brush < machine->table.brushes + machine->table.brush_count; brush++)
            if (strcmp(machine->mentions[brush->map].name.text, map->name) == 0)
                finest = fmin(finest, brush->radius / 64.0);
    }
    if (is_sensed && !is_painted)
        return throng_scene_warn(scene, script->map_origins[index], err,
                                 "no crowd's machine paints '%s', so it is always 0", map->name);
    // From a corner, the middle of a cell is 0.71 of its side away.
    if (finest > 0.71 * map->cell) return THRONG_OK;
    return throng_scene_warn(scene, script->map_origins[index], err,
                             "paint of radius %.2g m can fall between the %g m cells of '%s'; "
                             "give it a smaller cell",
                             finest, map->cell, map->name);
}

throng_status throng_script_warn(throng_scene *scene, throng_error *err) {
    const throng_script *script = &scene->script;
    for (uint32_t i = 0; script->machine_count && i < script->map_count; i++) {
        RETURN_IF_FAILED(check_name(scene, i, err));
        if (script->maps[i].kind == THRONG_MAP_PAINT) RETURN_IF_FAILED(check_paint(scene, i, err));
    }
    return THRONG_OK;
}
