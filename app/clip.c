// throng clip: retargets a user's clip onto a built-in body, describes it and previews it.
#include <string.h>

#include "base/try.h"
#include "clip_preview.h"
#include "clip_report.h"
#include "commands.h"
#include "formats/text.h"
#include "people/cast.h"

enum { POSES, SHEET, WRITTEN_MAP, OUTPUT_COUNT };
enum { CLIP, MAP, ANIMATION, FROM, TO, UP, AS, KEY_COUNT }; // Options that are keys of an entry.

typedef struct job {
    const char *paths[OUTPUT_COUNT], *values[KEY_COUNT];
    throng_output *outputs[OUTPUT_COUNT];
    throng_node nodes[KEY_COUNT][2];
    throng_entry entries[KEY_COUNT];
    int female;
    double age, height, build;
    bool as_json;
    throng_clip *clip;
    clip_preview preview;
} job;

static throng_status load_clip(job *j, throng_error *err) {
    static const char *const keys[KEY_COUNT] = {"clip", "map", "animation", "from",
                                                "to",   "up",  "as"};
    throng_node entry = {.kind = THRONG_NODE_MAP, .entries = j->entries};
    if (strcmp(j->values[CLIP], "-") == 0) j->values[CLIP] = "/dev/stdin";
    for (int k = 0; k < KEY_COUNT; k++) {
        if (!j->values[k]) continue;
        j->nodes[k][0] = throng_text_node(keys[k]);
        j->nodes[k][1] = throng_text_node(j->values[k]);
        if (k > MAP) j->nodes[k][1].origin.file = "throng clip";
        j->entries[entry.count++] = (throng_entry){&j->nodes[k][0], &j->nodes[k][1]};
    }
    return throng_clip_load(&entry, &j->clip, err);
}

static throng_status pin_number(throng_cast *cast, const char *feature, double value,
                                throng_error *err) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.4f", value);
    return throng_cast_pin(cast, 0, THRONG_EVERYBODY, feature, text, err);
}

// Plainly dressed and empty-handed, so that nothing hides or changes what the clip does.
static throng_status make_cast(job *j, throng_error *err) {
    static const char *const plain[][2] = {
        {"left_hand", "none"},    {"right_hand", "none"}, {"bag", "none"},
        {"hat", "none"},          {"scarf", "none"},      {"top", "tee"},
        {"top_colour", "orange"}, {"bottom", "jeans"},    {"shoes", "trainers"}};
    RETURN_IF_FAILED(throng_cast_create(1, NULL, &j->preview.cast, err));
    throng_cast *cast = j->preview.cast;
    if (isnan(j->height)) j->height = throng_median_height(j->female, j->age);
    RETURN_IF_FAILED(
        throng_cast_pin(cast, 0, THRONG_EVERYBODY, "sex", j->female ? "female" : "male", err));
    RETURN_IF_FAILED(pin_number(cast, "age", j->age, err));
    RETURN_IF_FAILED(pin_number(cast, "height", j->height, err));
    RETURN_IF_FAILED(pin_number(cast, "build", j->build, err));
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        RETURN_IF_FAILED(throng_cast_pin(cast, 0, THRONG_EVERYBODY, plain[i][0], plain[i][1], err));
    return THRONG_OK;
}

static throng_status open_outputs(job *j, throng_error *err) {
    const char *sheet = j->paths[SHEET];
    if (sheet && strchr(throng_file_name(sheet), '.') && !throng_has_extension(sheet, ".png"))
        return options_refuse("clip", "--sheet", sheet, "a name that ends in .png", err);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!j->paths[i]) continue;
        for (int earlier = 0; earlier < i; earlier++)
            if (j->outputs[earlier] && throng_output_is(j->outputs[earlier], j->paths[i]))
                return options_refuse("clip", "the file", j->paths[i], "one for each output", err);
        RETURN_IF_FAILED((i == WRITTEN_MAP ? throng_output_open_new
                                           : throng_output_open)(j->paths[i], &j->outputs[i], err));
        for (int input = CLIP; input <= MAP; input++)
            if (j->values[input] && strcmp(j->values[input], "-") != 0 &&
                throng_output_is(j->outputs[i], j->values[input]))
                return options_refuse("clip", "the file", j->paths[i], "one that is no input", err);
        if (j->as_json && throng_output_is(j->outputs[i], "-"))
            return options_refuse("clip", "the file", j->paths[i], "another with --json", err);
    }
    return THRONG_OK;
}

static throng_status work(job *j, throng_error *err) {
    throng_output **outputs = j->outputs;
    RETURN_IF_FAILED(make_cast(j, err));
    RETURN_IF_FAILED(open_outputs(j, err));
    RETURN_IF_FAILED(load_clip(j, err));
    j->preview.clip = j->clip;
    if (outputs[POSES]) RETURN_IF_FAILED(clip_write_poses(&j->preview, outputs[POSES], err));
    if (outputs[SHEET]) RETURN_IF_FAILED(clip_write_sheet(&j->preview, outputs[SHEET], err));
    if (outputs[WRITTEN_MAP])
        RETURN_IF_FAILED(throng_clip_write_map(j->clip, outputs[WRITTEN_MAP], err));
    FILE *report = stdout;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (outputs[i] && throng_output_is(outputs[i], "-")) report = stderr;
        if (outputs[i]) RETURN_IF_FAILED(throng_output_finish(outputs[i], err));
    }
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (outputs[i]) RETURN_IF_FAILED(throng_output_publish(outputs[i], err));
    if (j->as_json) return print_json(clip_as_json(j->clip), err);
    clip_describe(j->clip, report);
    return THRONG_OK;
}

throng_status command_clip(char **arguments, throng_error *err) {
    static const char *const sexes[] = {"male", "female", NULL};
    job j = {
        .age = 25, .height = NAN, .preview = {.fps = 30, .pictures = 16, .cell = 360, .turn = 60}};
    const char *video = NULL;
    const option options[] = {
        {"--poses", "F.csv", "Write the joints, heels and toes", .text = &j.paths[POSES]},
        {"--fps", "N", "Of those poses. Default 30", .number = &j.preview.fps, .low = 0.1,
         .high = 1000},
        {"--sheet", "F.png", "Draw moments from its start to its end", .text = &j.paths[SHEET]},
        {"--pictures", "N", "On the sheet. Default 16", .whole = &j.preview.pictures, .low = 1,
         .high = 256},
        {"--cell", "PIXELS", "The height of each. Default 360", .whole = &j.preview.cell, .low = 32,
         .high = 2048},
        {"--turn", "DEGREES", "From facing the camera, to the left. Default 60",
         .number = &j.preview.turn, .low = -360, .high = 360},
        {"--video", "F.mp4", "Not here: 'throng motion' films a clip in a controller",
         .text = &video},
        {"--json", NULL, "Print the description as JSON", .flag = &j.as_json},
        {"--animation", "NAME", "Or its number, from 0. Default the first that is no stub",
         .text = &j.values[ANIMATION]},
        {"--from", "TIME", "Seconds, or such as 'frame 12'. Default after any T pose",
         .text = &j.values[FROM]},
        {"--to", "TIME", "Likewise", .text = &j.values[TO]},
        {"--up", "AXIS", "Such as y or -z. Default a guess", .text = &j.values[UP]},
        {"--as", "USE", "stride, loop or once, in a controller. Default a guess",
         .text = &j.values[AS]},
        {"--map", "F.yaml", "A mapping file, which overrides the guesses", .text = &j.values[MAP]},
        {"--write-map", "F.yaml", "Write the guesses as one, to edit",
         .text = &j.paths[WRITTEN_MAP]},
        {"--sex", NULL, "Of the body. Default male", .word = &j.female, .words = sexes},
        {"--age", "YEARS", "Default 25", .number = &j.age, .low = 5, .high = 90},
        {"--height", "METRES", "Default: the median for the sex and age", .number = &j.height,
         .low = 0.9, .high = 2.12},
        {"--build", "N", "From -1, thin, to 1, obese. Default 0", .number = &j.build, .low = -1,
         .high = 1},
        {0}};
    const command_syntax syntax = {
        .name = "clip",
        .operand = "FILE",
        .about =
            "Retargets a BVH, glTF or FBX clip onto a built-in body, and says what it found:\n"
            "joints, unit, up axis, contacts, stride and loop. The preview is the whole clip,\n"
            "with its root motion, from the origin and facing +x.",
        .examples = "  throng clip walk.bvh --sheet walk.png\n"
                    "  throng clip hero.fbx --animation Run --age 6 --poses run.csv\n"
                    "  throng clip odd.glb --write-map odd.yaml\n",
        .options = options};
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    if (video)
        return options_refuse("clip", "--video", video,
                              "none; name the clip as a style or an action in a controller, and "
                              "run 'throng motion NAME --controller F.yaml --video F.mp4'",
                              err);
    j.values[CLIP] = line.operand;
    throng_status status = work(&j, err);
    for (int i = 0; i < OUTPUT_COUNT; i++) throng_output_close(j.outputs[i]);
    throng_cast_destroy(j.preview.cast);
    throng_clip_destroy(j.clip);
    return status;
}
