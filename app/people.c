// throng people: generates people, and shows them.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "anatomy.h"
#include "base/memory.h"
#include "base/try.h"
#include "catalogue.h"
#include "commands.h"
#include "families.h"
#include "formats/dress_file.h"
#include "formats/look_table.h"
#include "formats/text.h"
#include "garment.h"
#include "motion/names.h"
#include "people/cast.h"
#include "people/character.h"
#include "pins.h"
#include "sheet.h"

enum { MOST_ON_A_SHEET = 120 };
enum { TABLE, SHEET, DRESS_CODE, OUTPUT_COUNT };

typedef struct job {
    uint32_t seed, first, count;
    const char *dress_code, *colours;
    option_texts fabrics, settings;
    const char *paths[OUTPUT_COUNT];
    const char *anatomy, *anatomy_output;
    const char *garment, *template_output;
    bool lists_features, is_timed;
    sheet_request sheet;
    throng_renderer_def renderer;

    throng_dress_code *code;
    throng_cast *cast;
    family_list families;
    uint8_t *anatomy_pixels, *garment_pixels;
    throng_output *outputs[OUTPUT_COUNT];
    FILE *report; // Standard output, unless a file is going there.
} job;

// ---- The cast ----

static throng_status blame(const char *name, const char *value, throng_status status,
                           throng_error *err) {
    if (status != THRONG_BAD_INPUT) return status;
    throng_excerpt shown = throng_excerpt_of(value, strlen(value));
    return throng_fail(err, status, "throng people: %s %s: %s", name, shown.text, err->message);
}

static throng_status find_built_in(const job *j, const throng_dress_source **out,
                                   throng_error *err) {
    const throng_node name = throng_text_node(j->dress_code);
    return blame("--dress-code", j->dress_code, throng_dress_source_find(&name, out, err), err);
}

static throng_status make_dress_code(job *j, throng_error *err) {
    if (throng_names_a_dress_file(j->dress_code)) {
        if (!j->colours && !j->paths[DRESS_CODE])
            return throng_dress_code_load(j->dress_code, &j->code, err);
        return options_refuse("people", "--dress-code", j->dress_code,
                              "a built-in one with --colours or --write-dress-code", err);
    }
    if (j->colours && j->paths[DRESS_CODE])
        return options_refuse("people", "--colours", j->colours,
                              "none with --write-dress-code; change them in the file", err);
    if (j->colours && strchr(j->colours, '='))
        return options_refuse("people", "--colours", j->colours,
                              "colons, as in team:navy,trim:gold", err);
    const throng_dress_source *source;
    RETURN_IF_FAILED(find_built_in(j, &source, err));
    return blame("--colours", j->colours ? j->colours : "",
                 throng_dress_code_create(j->dress_code, j->colours, NULL, &j->code, err), err);
}

static throng_status make_cast(job *j, throng_error *err) {
    RETURN_IF_FAILED(make_dress_code(j, err));
    RETURN_IF_FAILED(throng_cast_create(j->seed, NULL, &j->cast, err));
    RETURN_IF_FAILED(throng_cast_dress(j->cast, 0, THRONG_EVERYBODY, j->code, err));
    RETURN_IF_FAILED(families_load(&j->families, j->cast, j->first, &j->renderer, err));
    if (j->garment) RETURN_IF_FAILED(pins_apply("people", j->cast, j->first, "top=custom", err));
    for (uint32_t i = 0; i < j->settings.count; i++)
        RETURN_IF_FAILED(pins_apply("people", j->cast, j->first, j->settings.items[i], err));
    const throng_stretch *everybody = throng_cast_stretch(j->cast, j->first);
    for (uint32_t i = 0; i < everybody->setting_count; i++)
        if (throng_setting_family(j->cast, &everybody->settings[i]) > j->families.count)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "throng people: --set names a family that is not loaded; expected 0 "
                               "to %u, which count the files of --family",
                               j->families.count);
    return THRONG_OK;
}

// ---- Outputs ----

static throng_status open_outputs(job *j, throng_error *err) {
    const char *sheet = j->paths[SHEET];
    if (sheet && strchr(throng_file_name(sheet), '.') && !throng_has_extension(sheet, ".png"))
        return options_refuse("people", "--sheet", sheet, "a name that ends in .png", err);
    j->report = stdout;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!j->paths[i]) continue;
        for (int earlier = 0; earlier < i; earlier++)
            if (j->outputs[earlier] && throng_output_is(j->outputs[earlier], j->paths[i]))
                return options_refuse("people", "the file", j->paths[i], "one for each output",
                                      err);
        RETURN_IF_FAILED((i == DRESS_CODE ? throng_output_open_new
                                          : throng_output_open)(j->paths[i], &j->outputs[i], err));
        if (throng_names_a_dress_file(j->dress_code) &&
            throng_output_is(j->outputs[i], j->dress_code))
            return options_refuse("people", "the file", j->paths[i], "one that is no input", err);
        if (throng_output_is(j->outputs[i], "-")) j->report = stderr;
    }
    return THRONG_OK;
}

// Processor time, which other programs on the machine hardly change.
static throng_status time_looks(const job *j, throng_error *err) {
    clock_t start = clock();
    throng_look look;
    for (uint32_t i = 0; i < j->count; i++)
        RETURN_IF_FAILED(throng_cast_look(j->cast, j->first + i, &look, err));
    (void)fprintf(j->report,
                  "{\"looks\": %u, \"bytes_per_look\": %zu, \"processor_seconds\": %.3f}\n",
                  j->count, sizeof look, (double)(clock() - start) / CLOCKS_PER_SEC);
    return THRONG_OK;
}

static throng_status write_table(const job *j, throng_error *err) {
    throng_look_table table = {.output = j->outputs[TABLE]};
    throng_look_table_begin(&table);
    for (uint32_t serial = j->first; serial < j->first + j->count; serial++) {
        throng_look look;
        RETURN_IF_FAILED(throng_cast_look(j->cast, serial, &look, err));
        RETURN_IF_FAILED(throng_look_table_add(&table, serial, &look, err));
    }
    return throng_look_table_flush(&table, err);
}

static throng_status write_sheet(job *j, throng_error *err) {
    j->sheet.first = j->first;
    j->sheet.count = j->count < MOST_ON_A_SHEET ? j->count : MOST_ON_A_SHEET;
    for (uint32_t i = 0; i < j->sheet.count; i++) {
        char held[THRONG_VALUE_ROOM];
        RETURN_IF_FAILED(
            throng_cast_read(j->cast, j->first + i, "right_hand", held, sizeof held, err));
        j->sheet.has_flags |= strcmp(held, "flag") == 0;
    }
    throng_frame *frame;
    RETURN_IF_FAILED(throng_frame_create(j->seed, NULL, &frame, err));
    throng_frame_set_cast(frame, j->cast);
    throng_status status = sheet_write(&j->sheet, frame, j->renderer, j->outputs[SHEET], err);
    throng_frame_destroy(frame);
    if (status == THRONG_OK && j->sheet.count < j->count)
        (void)fprintf(j->report,
                      "The sheet shows the first %u of %u people; --first shows others.\n",
                      j->sheet.count, j->count);
    return status;
}

static throng_status write_dress_code(const job *j, throng_error *err) {
    const throng_dress_source *source;
    RETURN_IF_FAILED(find_built_in(j, &source, err));
    return throng_dress_file_write(source, j->outputs[DRESS_CODE], err);
}

static throng_status print_counts(const job *j, throng_error *err) {
    throng_controller *controller;
    RETURN_IF_FAILED(throng_controller_create(NULL, NULL, &controller, err));
    uint32_t motions = throng_style_count(controller) + throng_action_count(controller);
    throng_controller_destroy(controller);
    const option_texts *paths = &j->families.paths;
    if (!paths->count)
        catalogue_print_counts(j->report, THRONG_BUILT_IN_FAMILY, throng_built_in_stock(motions));
    for (uint32_t i = 0, loaded = 0; i < paths->count; i++)
        catalogue_print_counts(
            j->report, paths->items[i],
            strcmp(paths->items[i], THRONG_BUILT_IN_FAMILY) == 0
                ? throng_built_in_stock(motions)
                : throng_character_stock(j->families.characters[loaded++], motions));
    return THRONG_OK;
}

static throng_status work(job *j, throng_error *err) {
    RETURN_IF_FAILED(make_cast(j, err));
    if (j->anatomy_output) RETURN_IF_FAILED(anatomy_write(j->anatomy_output, err));
    RETURN_IF_FAILED(anatomy_load(j->anatomy, &j->renderer, &j->anatomy_pixels, err));
    for (uint32_t i = 0; i < j->fabrics.count; i++)
        RETURN_IF_FAILED(throng_fabric_files_add(&j->sheet.fabrics, j->fabrics.items[i], err));
    if (j->template_output) RETURN_IF_FAILED(garment_write_template(j->template_output, err));
    RETURN_IF_FAILED(garment_load(j->garment, &j->renderer, &j->garment_pixels, err));
    RETURN_IF_FAILED(open_outputs(j, err));
    if (j->is_timed) RETURN_IF_FAILED(time_looks(j, err));
    if (j->outputs[SHEET]) RETURN_IF_FAILED(write_sheet(j, err));
    if (j->outputs[TABLE]) RETURN_IF_FAILED(write_table(j, err));
    if (j->outputs[DRESS_CODE]) RETURN_IF_FAILED(write_dress_code(j, err));
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (j->outputs[i]) RETURN_IF_FAILED(throng_output_finish(j->outputs[i], err));
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (j->outputs[i]) RETURN_IF_FAILED(throng_output_publish(j->outputs[i], err));
    if (j->lists_features) catalogue_print_features(j->report);
    else if (!j->outputs[DRESS_CODE] && !j->is_timed && !j->anatomy_output && !j->template_output)
        return print_counts(j, err);
    return THRONG_OK;
}

static void clean_up(job *j) {
    for (int i = 0; i < OUTPUT_COUNT; i++) throng_output_close(j->outputs[i]);
    throng_cast_destroy(j->cast);
    families_release(&j->families);
    throng_dress_code_destroy(j->code);
    throng_release(NULL, j->anatomy_pixels);
    throng_release(NULL, j->garment_pixels);
    throng_fabric_files_release(&j->sheet.fabrics);
    throng_release(NULL, j->fabrics.items);
    throng_release(NULL, j->settings.items);
}

throng_status command_people(char **arguments, throng_error *err) {
    static const char *const poses[] = {"mixed", "stand", "walk", "run", NULL};
    static const char *const crops[] = {"whole", "half", "face", NULL};
    static const char *const details[] = {"auto", "full", NULL};
    job j = {.first = 1,
             .count = 48,
             .dress_code = "city",
             .sheet = {.views = 1, .moments = 1, .turn = NAN}};
    throng_renderer_def_init(&j.renderer);
    int pose = SHEET_MIXED, crop = SHEET_WHOLE, detail = THRONG_DETAIL_FULL;
    const option options[] = {
        {"--count", "N", "How many. Default 48", .whole = &j.count, .low = 1,
         .high = THRONG_MAX_PEOPLE},
        {"--seed", "N", "Default 0", .whole = &j.seed, .high = UINT32_MAX},
        {"--first", "ID", "The id of the first. Default 1", .whole = &j.first, .low = 1,
         .high = THRONG_MAX_PEOPLE},
        {"--dress-code", "NAME|FILE", "city (the default), business, hiking, fans or pilgrims",
         .text = &j.dress_code},
        {"--colours", "NAME:COLOUR,...", "Replace its palettes, as in team:navy,trim:gold",
         .text = &j.colours},
        {"--set", "FEATURE=A,B", "Pin a feature; people take the values in turn, or by A:1,B:3",
         .texts = &j.settings},
        {"--family", "PATH", "A character, MakeHuman data or built-in; people take them in turn",
         .texts = &j.families.paths},
        {"--features", NULL, "List the features and their values", .flag = &j.lists_features},
        {"--write-dress-code", "F.yaml", "Write the dress code out, to be edited",
         .text = &j.paths[DRESS_CODE]},
        {"--time", NULL, "Print how long the looks take, as JSON", .flag = &j.is_timed},
        {"--table", "F.csv", "Write everybody's features", .text = &j.paths[TABLE]},
        {"--sheet", "F.png", "Draw a contact sheet of up to 120", .text = &j.paths[SHEET]},
        {"--crop", NULL, "How much of each to show. Default whole", .word = &crop, .words = crops},
        {"--pose", NULL, "Default mixed", .word = &pose, .words = poses},
        {"--turn", "DEGREES", "To their left, from facing the camera", .number = &j.sheet.turn,
         .low = -360, .high = 360},
        {"--views", "N", "Pictures of each, all the way round", .whole = &j.sheet.views, .low = 1,
         .high = 36},
        {"--moments", "N", "Pictures of each, through a stride", .whole = &j.sheet.moments,
         .low = 1, .high = 36},
        {"--columns", "N", "Of the sheet", .whole = &j.sheet.columns, .low = 1,
         .high = SHEET_MOST_PEOPLE},
        {"--cell", "PIXELS", "The height of one picture", .whole = &j.sheet.cell, .low = 16,
         .high = 4096},
        {"--detail", NULL, "Default full; auto uses the meshes that a crowd would", .word = &detail,
         .words = details},
        {"--fabric", "F.png", "An image for the patterns image and print; up to 15",
         .texts = &j.fabrics},
        {"--garment", "F.png", "Dress them in this drawing, as top=custom", .text = &j.garment},
        {"--write-template", "F.png", "Write the layout on which to draw a garment",
         .text = &j.template_output},
        {"--anatomy", "F.png", "Take fat and muscle from this image", .text = &j.anatomy},
        {"--write-anatomy", "F.png", "Write the built-in anatomy image, to edit",
         .text = &j.anatomy_output},
        {0}};
    const command_syntax syntax = {
        .name = "people",
        .about = "Generates people, shows them, and counts the combinations of their looks.",
        .examples = "  throng people --count 48 --sheet people.png\n"
                    "  throng people --count 24 --crop face --sheet faces.png\n"
                    "  throng people --count 10000 --dress-code hiking --table people.csv\n"
                    "  throng people --dress-code business --write-dress-code mine.yaml\n",
        .options = options};
    command_line line;
    throng_status status = options_parse(&syntax, arguments, &line, err);
    j.sheet.pose = pose;
    j.sheet.crop = crop;
    j.sheet.detail = detail;
    if (status == THRONG_OK && !line.helped) status = work(&j, err);
    clean_up(&j);
    return status;
}
