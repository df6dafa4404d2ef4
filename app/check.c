// throng check: validates and describes any file that throng reads.
#include "base/memory.h"
#include "base/try.h"
#include "catalogue.h"
#include "check_character.h"
#include "clip_report.h"
#include "commands.h"
#include "describe.h"
#include "formats/algorithm_file.h"
#include "formats/character_file.h"
#include "formats/controller_file.h"
#include "formats/dress_file.h"
#include "formats/json.h"
#include "formats/machine_file.h"
#include "formats/rule_file.h"
#include "fuzzy.h"
#include "machine.h"
#include "motion/names.h"
#include "plan_picture.h"
#include "recording_options.h"
#include "scene/reach.h"
#include "snapshot_file.h"
#include "study_variants.h"
#include "swarm.h"

static throng_status report(throng_scene *scene, const char *image, bool as_json,
                            throng_error *err) {
    if (image) RETURN_IF_FAILED(plan_picture_write(scene, image, err));
    if (!scene->is_plan) RETURN_IF_FAILED(throng_scene_warn_of_unreachable(scene, err));
    for (uint32_t i = 0; i < scene->warnings.count; i++) print_message(scene->warnings.items[i]);
    if (as_json) return print_json(describe_scene_as_json(scene), err);
    describe_scene(scene);
    return THRONG_OK;
}

static throng_status check_snapshot(const char *path, bool as_json, throng_error *err) {
    throng_snapshot_facts facts;
    RETURN_IF_FAILED(snapshot_file_describe(path, &facts, err));
    if (as_json) return print_json(describe_snapshot_as_json(&facts), err);
    describe_snapshot(path, &facts);
    return THRONG_OK;
}

static throng_status check_dress_code(const char *path, bool as_json, throng_error *err) {
    throng_dress_code *code;
    RETURN_IF_FAILED(throng_dress_code_load(path, &code, err));
    int rules = (int)code->rule_count;
    throng_dress_code_destroy(code);
    if (as_json) return print_json(json_pack("{sssi}", "kind", "dress_code", "rules", rules), err);
    printf("%s: a dress code of %d rules\n", path, rules);
    return THRONG_OK;
}

static json_t *describe_controller_as_json(const throng_controller *controller, json_t *clips) {
    json_t *styles = json_array(), *actions = json_array();
    for (uint32_t i = 0; i < throng_style_count(controller); i++)
        json_array_append_new(styles,
                              throng_json_text(throng_controller_style_name(controller, i)));
    for (uint32_t i = 1; i <= throng_action_count(controller); i++)
        json_array_append_new(actions,
                              throng_json_text(throng_controller_action_name(controller, i)));
    return json_pack("{sssososO}", "kind", "controller", "styles", styles, "actions", actions,
                     "clips", clips);
}

static throng_status check_controller(const char *path, bool as_json, throng_error *err) {
    throng_controller *controller = NULL;
    json_t *clips = json_array();
    throng_clip_listener listener = {.context = clips, .has_made = clip_list};
    throng_status status = throng_controller_file_read(path, &listener, &controller, err);
    if (status == THRONG_OK && as_json) {
        status = print_json(describe_controller_as_json(controller, clips), err);
    } else if (status == THRONG_OK) {
        printf("%s: a controller of %u styles and %u actions\n", path,
               throng_style_count(controller), throng_action_count(controller));
        clip_print_list(clips, stdout);
        catalogue_print_motions(stdout, controller);
    }
    json_decref(clips);
    throng_controller_destroy(controller);
    return status;
}

// A plan is valid whether or not the crowd that `throng run` would make up has room in it.
static throng_status load(const char *path, option_texts *settings, throng_scene **out,
                          throng_error *err) {
    if (throng_plan_format_of(path, NULL)) {
        if (!throng_reserve(NULL, settings->items, settings->count + 1))
            return throng_fail_memory(err);
        settings->items[settings->count++] = "crowds=[]";
    }
    return load_scene(path, settings, out, err);
}

static throng_status load_to_draw(const char *path, const char *image, option_texts *settings,
                                  throng_scene **out, throng_error *err) {
    if (!throng_has_extension(image, ".png") && !throng_has_extension(image, ".svg"))
        return options_refuse("check", "--image", image, "a name that ends in .png or .svg", err);
    RETURN_IF_FAILED(load(path, settings, out, err));
    throng_output *output = NULL;
    throng_status status = throng_output_open(image, &output, err);
    for (uint32_t i = 0; status == THRONG_OK && i < (*out)->files.count; i++)
        if (throng_output_is(output, (*out)->files.items[i]))
            status =
                options_refuse("check", "--image", image, "a file that is not being read", err);
    throng_output_close(output);
    return status;
}

throng_status command_check(char **arguments, throng_error *err) {
    bool as_json = false;
    const char *image = NULL;
    option_texts settings = {0};
    recording_options recording = {0};
    const option options[] = {
        {"--json", NULL, "Print the description as JSON", .flag = &as_json},
        {"--image", "F.png|.svg", "Draw a plan or a scene as it was understood", .text = &image},
        {"--set", "KEY.PATH=VALUE", "Change or add a key of the scene", .texts = &settings},
        RECORDING_OPTIONS(&recording),
        {0},
    };
    const command_syntax syntax = {
        .name = "check",
        .operand = "FILE",
        .about = "Validates and describes a scene, a plan such as DXF or WKT, a snapshot, a dress\n"
                 "code, a controller, a character, a clip, fuzzy rules, a state machine, a\n"
                 "swarm algorithm or a trajectory file.\n"
                 "For a scene it also finds room for the people, and warns of goals that they\n"
                 "cannot reach. For a character or a clip it lists the joints that it found.\n"
                 "For rules it warns of inputs that no rule covers.",
        .examples = "  throng check hall.yaml\n"
                    "  throng check my_plan.wkt --json\n"
                    "  throng check venue.dxf --image venue.png\n",
        .options = options,
    };
    command_line line;
    throng_scene *scene = NULL;
    throng_status status = options_parse(&syntax, arguments, &line, err);
    if (status == THRONG_OK)
        status = recording_options_apply(&recording, "check", line.operand, &settings, err);
    if (status == THRONG_OK && !line.helped) {
        const char *path = line.operand;
        if (image) status = load_to_draw(path, image, &settings, &scene, err);
        else if (snapshot_file_recognise(path)) status = check_snapshot(path, as_json, err);
        else if (throng_machine_file_recognise(path)) status = check_machine(path, as_json, err);
        else if (throng_rule_file_recognise(path)) status = check_rules(path, as_json, err);
        else if (throng_bvh_recognise(path)) status = check_clip(path, as_json, err);
        else if (is_character(path, settings.count > 0))
            status = check_character(path, as_json, err);
        else if (throng_dress_file_recognise(path)) status = check_dress_code(path, as_json, err);
        else if (throng_controller_file_recognise(path))
            status = check_controller(path, as_json, err);
        else if (throng_algorithm_file_recognise(path))
            status = check_algorithm(path, as_json, err);
        else if (variant_file_recognise(path)) status = check_variant_file(path, as_json, err);
        else status = load(path, &settings, &scene, err);
    }
    if (scene && status == THRONG_OK) status = report(scene, image, as_json, err);
    throng_scene_destroy(scene);
    throng_release(NULL, settings.items);
    return status;
}
