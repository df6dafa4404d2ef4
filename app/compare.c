// throng compare: runs one scene in several ways, and sets the results beside each other.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "compare_film.h"
#include "interrupt.h"
#include "outputs.h"
#include "run_request.h"

#define MODEL_KEY "steering.model"
#define ALL_MODELS "walk,orca,elastic,social-force,boids,vision"
enum { MOST_SEEDS = 1000 };

typedef enum compare_file { TABLE_FILE, VIDEO_FILE, IMAGE_FILE, FILE_COUNT } compare_file;
static const char *const file_options[FILE_COUNT] = {"--table", "--video", "--image"};

typedef struct comparison {
    command_line line;
    option_texts varied;
    const char *files[FILE_COUNT];
    char overlay_setting[OVERLAY_SETTING_ROOM];
    throng_world_def host;
    film_settings pictures;
    ladder_options ladder;
    double still_time; // NAN to choose one.
    variants variants;
    results results;
    throng_scene *scenes[MOST_VARIANTS]; // With the first seed.
    throng_scene_info about;             // The first of them.
    throng_output *outputs[FILE_COUNT];
    compare_film *film;
} comparison;

static void comparison_destroy(comparison *c) {
    compare_film_destroy(c->film);
    for (int i = 0; i < FILE_COUNT; i++) throng_output_close(c->outputs[i]);
    for (int i = 0; i < MOST_VARIANTS; i++) throng_scene_destroy(c->scenes[i]);
    throng_release(NULL, c->results.scores);
    variants_clear(&c->variants);
    throng_release(NULL, c->varied.items);
}

static throng_status list_variants(comparison *c, const char *models, throng_error *err) {
    variants *all = &c->variants;
    all->command = "compare";
    all->path = c->line.operand;
    if (strcmp(all->path, "-") == 0)
        return options_refuse("compare", "SCENE", "-", "a file, since it is read many times", err);
    if (models || !c->varied.count)
        RETURN_IF_FAILED(variants_vary(all, "--models", MODEL_KEY, strlen(MODEL_KEY),
                                       models ? models : ALL_MODELS, err));
    return variants_vary_each(all, &c->varied, err);
}

static throng_status check_files(const comparison *c, throng_error *err) {
    static const char *const extensions[FILE_COUNT] = {".csv", ".mp4", ".png"};
    for (int i = 0; i < FILE_COUNT; i++)
        RETURN_IF_FAILED(
            outputs_check_name("compare", file_options[i], c->files[i], extensions[i], "", err));
    if (!c->files[VIDEO_FILE] && !(isnan(c->pictures.start) && isnan(c->pictures.end)))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng compare: --video-start and --video-end have no video to cut; "
                           "expected --video F.mp4 too");
    if (!c->files[IMAGE_FILE] && !isnan(c->still_time))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng compare: --at has no still to take; expected --image F.png too");
    return THRONG_OK;
}

static throng_status parse(comparison *c, char **arguments, throng_error *err) {
    const char *models = NULL, *size = "1280x720", *overlays = NULL;
    device_texts device = {NULL, NULL};
    film_settings *pictures = &c->pictures;
    *pictures = (film_settings){.fps = 30, .start = NAN, .end = NAN};
    c->still_time = NAN;
    c->results = (results){.variants = &c->variants, .seeds = 1};
    throng_world_def_init(&c->host);
    ladder_options_init(&c->ladder);
    const option options[] = {
        {"--models", "A,B", "The steering models. Default all six, unless --vary is given",
         .text = &models},
        {"--vary", "KEY=A,B", "Try each value of a key of the scene; may be repeated",
         .texts = &c->varied},
        {"--seeds", "N", "Run each with this many seeds, from the scene's up. Default 1",
         .whole = &c->results.seeds, .low = 1, .high = MOST_SEEDS},
        {"--set", "KEY.PATH=VALUE", "Change or add a key for all of them; may be repeated",
         .texts = &c->variants.common},
        {"--table", "F.csv", "Write a row for each run", .text = &c->files[TABLE_FILE]},
        {"--image", "F.png", "Draw them side by side", .text = &c->files[IMAGE_FILE]},
        {"--at", "SECONDS", "The still's time. Default: midway to when half have arrived",
         .number = &c->still_time, .high = 1e7},
        {"--video", "F.mp4", "Film them side by side; needs ffmpeg", .text = &c->files[VIDEO_FILE]},
        {"--video-start", "SECONDS", "Film from this time on", .number = &pictures->start,
         .high = 1e7},
        {"--video-end", "SECONDS", "Film up to this time", .number = &pictures->end, .high = 1e7},
        {"--size", "WxH", "Of the whole picture. Default 1280x720", .text = &size},
        {"--fps", "N", "Frames a second. Default 30", .number = &pictures->fps, .low = 0.01,
         .high = 1000},
        quality_option(&c->ladder),
        {"--overlay", "A,B", "As for throng run, such as trails", .text = &overlays},
        {"--threads", "N", "Default 1, so that costs are those of a core; 0 is one a core",
         .whole = &c->host.threads, .high = THRONG_MAX_THREADS},
        device_option(&device),
        device_memory_option(&device),
        {0},
    };
    const command_syntax syntax = {
        .name = "compare",
        .operand = "SCENE",
        .about = "Runs a scene with each steering model, or each value of other keys, and prints\n"
                 "the time to clear, smoothness, overlap and cost of each.",
        .examples = "  throng compare examples/compare.yaml --image models.png\n"
                    "  throng compare hall.yaml --models walk,social-force --video both.mp4\n"
                    "  throng compare hall.yaml --vary steering.search=bands,voronoi --seeds 10\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &c->line, err));
    if (c->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(read_picture_size("compare", size, &pictures->width, &pictures->height, err));
    if (overlays)
        RETURN_IF_FAILED(
            read_overlays("compare", overlays, c->overlay_setting, &c->variants.common, err));
    device_choice choice;
    RETURN_IF_FAILED(device_options_read("compare", device, &choice, err));
    device_choice_apply(choice, &c->host);
    RETURN_IF_FAILED(check_files(c, err));
    return list_variants(c, models, err);
}

// All are loaded before any runs, so that a bad value shows at once.
static throng_status load(comparison *c, throng_error *err) {
    for (int i = 0; i < FILE_COUNT; i++)
        if (c->files[i]) RETURN_IF_FAILED(throng_output_open(c->files[i], &c->outputs[i], err));
    for (uint32_t i = 0; i < c->variants.count; i++) {
        RETURN_IF_FAILED(variants_load(&c->variants, i, NULL, &c->scenes[i], err));
        throng_scene_info about;
        throng_scene_describe(c->scenes[i], &about, sizeof about);
        variants_warn(c->scenes, i);
        for (int file = 0; file < FILE_COUNT; file++)
            RETURN_IF_FAILED(
                outputs_refuse_clash(c->outputs, file_options, file, about.files, err));
        if (i == 0) c->about = about;
    }
    return THRONG_OK;
}

static throng_status start_film(comparison *c, throng_error *err) {
    film_settings *s = &c->pictures;
    s->video = c->outputs[VIDEO_FILE];
    s->image = c->outputs[IMAGE_FILE];
    if (!s->video && !s->image) return THRONG_OK;
    s->quality = ladder_options_quality(&c->ladder, c->about.quality);
    s->ladder = ladder_options_def(&c->ladder);
    RETURN_IF_FAILED(film_choose_range(s, "compare", &c->about, err));
    double duration = (double)c->about.steps * c->about.time_step;
    if (c->still_time > duration + 1e-7)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng compare: --at is %g; expected seconds from 0 to the scene's "
                           "duration, %g",
                           c->still_time, duration);
    return compare_film_create(s, c->scenes, c->variants.count, &c->film, err);
}

static throng_status score_variant(comparison *c, uint32_t index, throng_error *err) {
    score *scores = &c->results.scores[index * c->results.seeds];
    throng_status status = score_run(c->scenes[index], &c->host, scores, err);
    for (uint32_t i = 1; i < c->results.seeds && status == THRONG_OK && !interrupt_noted(); i++) {
        throng_scene *scene = NULL;
        status = variants_load(&c->variants, index, &(uint64_t){scores->seed + i}, &scene, err);
        if (status == THRONG_OK) status = score_run(scene, &c->host, &scores[i], err);
        throng_scene_destroy(scene);
    }
    if (status != THRONG_OK || !interrupt_noted()) return status;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng compare: interrupted before the runs ended, so nothing is written");
}

// Crowds differ most while they are under way: here, some time before the quickest is half done.
static double telling_time(const results *r) {
    double half = NAN, end = INFINITY;
    for (uint32_t i = 0; i < r->variants->count; i++) {
        half = fmin(half, r->scores[i * r->seeds].measures[MEASURE_HALF]);
        end = fmin(end, r->scores[i * r->seeds].seconds);
    }
    return isnan(half) ? end : round(10 * half / 2) / 10;
}

static throng_status work(comparison *c, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(parse(c, arguments, err));
    if (c->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(load(c, err));
    RETURN_IF_FAILED(start_film(c, err));
    results *r = &c->results;
    r->scores = throng_allocate(NULL, (size_t)c->variants.count * r->seeds, sizeof *r->scores);
    if (!r->scores) return throng_fail_memory(err);
    for (uint32_t i = 0; i < c->variants.count; i++) RETURN_IF_FAILED(score_variant(c, i, err));

    bool speaks = !outputs_use_standard(c->outputs, FILE_COUNT);
    if (speaks) results_print(r);
    (void)fflush(stdout);
    if (c->outputs[TABLE_FILE]) RETURN_IF_FAILED(results_write(r, c->outputs[TABLE_FILE], err));
    double still_time = isnan(c->still_time) ? telling_time(r) : c->still_time;
    if (c->film) RETURN_IF_FAILED(compare_film_shoot(c->film, &c->host, r, still_time, err));
    RETURN_IF_FAILED(outputs_publish(c->outputs, FILE_COUNT, err));
    for (int i = 0; i < FILE_COUNT && speaks; i++)
        if (c->outputs[i]) printf("Wrote %s\n", c->files[i]);
    if (!interrupt_noted()) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng compare: interrupted while drawing; the pictures stop there");
}

throng_status command_compare(char **arguments, throng_error *err) {
    comparison c = {0};
    throng_status status = work(&c, arguments, err);
    comparison_destroy(&c);
    return status;
}
