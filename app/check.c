// throng check: validates and describes a scene or a plan.
#include <stdio.h>

#include "base/memory.h"
#include "commands.h"
#include "formats/json.h"
#include "formats/try.h"
#include "scene/reach.h"

typedef struct ground_facts {
    double size;
    throng_box bounds;
    uint32_t parts, holes, corners;
} ground_facts;

static ground_facts describe_ground(const throng_place *place) {
    const throng_area *ground = throng_place_ground(place, 0);
    ground_facts facts = {.size = throng_area_size(ground), .bounds = throng_area_bounds(ground)};
    uint32_t count;
    const throng_ring *rings = throng_area_rings(ground, &count);
    for (uint32_t i = 0; i < count; i++) {
        ++*(rings[i].kind == THRONG_OUTLINE ? &facts.parts : &facts.holes);
        facts.corners += rings[i].count;
    }
    return facts;
}

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void print_text(const throng_scene *scene) {
    ground_facts ground = describe_ground(scene->place);
    throng_box box = ground.bounds;
    printf("%s is a valid %s.\n", scene->origin.file, scene->is_plan ? "plan" : "scene");
    printf("  walkable area  %.2f square metres, in %u part%s with %u hole%s and %u corners\n",
           ground.size, ground.parts, plural(ground.parts), ground.holes, plural(ground.holes),
           ground.corners);
    printf("  extent         %.2f x %.2f m, within [%.2f, %.2f, %.2f, %.2f]\n", box.x1 - box.x0,
           box.y1 - box.y0, box.x0, box.y0, box.x1, box.y1);
    if (scene->is_plan) return;
    printf("  people         %u, in %u crowd%s\n", scene->people, scene->crowd_count,
           plural(scene->crowd_count));
    printf("  duration       up to %.10g s, in steps of %g s\n",
           (double)scene->steps * scene->world.time_step, scene->world.time_step);
}

// NULL if there is no memory.
static json_t *describe_as_json(const throng_scene *scene) {
    ground_facts ground = describe_ground(scene->place);
    throng_box box = ground.bounds;
    json_t *warnings = json_array();
    bool whole = true;
    for (uint32_t i = 0; i < scene->warnings.count; i++)
        whole &= json_array_append_new(warnings, throng_json_text(scene->warnings.items[i])) == 0;
    json_t *report =
        json_pack("{s:s, s:f, s:[ffff], s:i, s:i, s:i, s:o}", "kind",
                  scene->is_plan ? "plan" : "scene", "walkable_area", ground.size, "bounds", box.x0,
                  box.y0, box.x1, box.y1, "parts", (int)ground.parts, "holes", (int)ground.holes,
                  "corners", (int)ground.corners, "warnings", warnings);
    if (!scene->is_plan) {
        double step = scene->world.time_step;
        json_t *more =
            json_pack("{s:i, s:i, s:f, s:f}", "people", (int)scene->people, "crowds",
                      (int)scene->crowd_count, "duration", (double)scene->steps * step, "dt", step);
        whole &= json_object_update_new(report, more) == 0;
    }
    if (!whole) json_decref(report);
    return whole ? report : NULL;
}

static throng_status report(throng_scene *scene, bool as_json, throng_error *err) {
    if (!scene->is_plan) RETURN_IF_FAILED(throng_scene_warn_of_unreachable(scene, err));
    for (uint32_t i = 0; i < scene->warnings.count; i++) print_message(scene->warnings.items[i]);
    if (!as_json) {
        print_text(scene);
        return THRONG_OK;
    }
    throng_output *output;
    RETURN_IF_FAILED(throng_output_open("/dev/stdout", &output, err));
    throng_status status = throng_json_write(describe_as_json(scene), output, err);
    throng_output_close(output);
    return status;
}

// A plan is valid whether or not the crowd that `throng run` would make up has room in it.
static throng_status load(const char *path, option_texts *settings, throng_scene **out,
                          throng_error *err) {
    if (throng_has_extension(path, ".wkt")) {
        if (!throng_reserve(NULL, settings->items, settings->count + 1))
            return throng_fail_memory(err);
        settings->items[settings->count++] = "crowds=[]";
    }
    return load_scene(path, settings, out, err);
}

throng_status command_check(char **arguments, throng_error *err) {
    bool as_json = false;
    option_texts settings = {0};
    const option options[] = {
        {"--json", NULL, "Print the description as JSON", .flag = &as_json},
        {"--set", "KEY.PATH=VALUE", "Change or add a key of the scene", .texts = &settings},
        {0},
    };
    const command_syntax syntax = {
        .name = "check",
        .operand = "FILE",
        .about = "Validates and describes a YAML scene or a WKT plan. For a scene it also finds\n"
                 "room for the people, and warns of goals that they cannot reach.",
        .examples = "  throng check hall.yaml\n"
                    "  throng check my_plan.wkt --json\n",
        .options = options,
    };
    command_line line;
    throng_scene *scene = NULL;
    throng_status status = options_parse(&syntax, arguments, &line, err);
    if (status == THRONG_OK && !line.helped) status = load(line.operand, &settings, &scene, err);
    if (scene) status = report(scene, as_json, err);
    throng_scene_destroy(scene);
    throng_release(NULL, settings.items);
    return status;
}
