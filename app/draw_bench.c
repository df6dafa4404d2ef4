#include "draw_bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "draw_thesis.h"
#include "formats/json.h"
#include "formats/png.h"
#include "render/ssim.h"
#include "run_request.h"

#define CAMERA_STEP 0.02 // Metres, in each picture.
enum { MOST_IN_STREET = 10000, MOST_IN_FULL = 20000 };
enum { WARM_UP_PEOPLE = 300 };

typedef struct cost {
    double wall, cpu; // Seconds a picture.
} cost;

// One crowd, at one quality.
typedef struct trial {
    const draw_settings *settings;
    draw_stage *stage;
    throng_renderer_def def;
    throng_renderer *renderer;
    uint8_t *pixels, *full_pixels;
    bool *holds_people; // For each pixel.
    throng_head_counts counts;
    cost *costs; // Of each picture.
    cost automatic, full;
    // NAN unless it has been compared with full detail. The first is over every window that holds
    // some of a person, and the second over those whose middle is on one.
    double ssim, ssim_within;
} trial;

void draw_settings_init(draw_settings *settings) {
    *settings = (draw_settings){.view = -1};
    ladder_options_init(&settings->ladder);
}

bool draw_settings_are_changed(const draw_settings *s) {
    return s->frames || s->view >= 0 || s->size || s->image || s->moving || s->no_full ||
           s->thesis || s->ladder.quality >= 0 || s->ladder.rung >= 0 || s->ladder.occlusion >= 0 ||
           s->ladder.show_rungs;
}

// ---- Timing ----

static cost clocks(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (cost){bench_now(), (double)used.tv_sec + 1e-9 * (double)used.tv_nsec};
}

static cost since(cost start) {
    cost now = clocks();
    return (cost){now.wall - start.wall, now.cpu - start.cpu};
}

static int by_wall_time(const void *left, const void *right) {
    const cost *a = left, *b = right;
    return (a->wall > b->wall) - (a->wall < b->wall);
}

static throng_status draw(trial *t, uint8_t *pixels, throng_error *err) {
    return throng_renderer_draw(t->renderer, t->stage->frame, &t->stage->camera, pixels, err);
}

static throng_status renew(trial *t, throng_detail detail, throng_error *err) {
    throng_renderer_destroy(t->renderer);
    t->def.detail = detail;
    return throng_renderer_create(&t->def, &t->renderer, err);
}

// The first pictures compile the driver's shaders and draw the scenery's shadows. A later one
// may be the first to need some shader, so it is the median that counts.
static throng_status time_automatic(trial *t, throng_error *err) {
    RETURN_IF_FAILED(renew(t, THRONG_DETAIL_AUTO, err));
    throng_ladder_def ladder = ladder_options_def(&t->settings->ladder);
    RETURN_IF_FAILED(throng_renderer_set_ladder(t->renderer, &ladder, err));
    uint32_t frames = t->settings->frames ? t->settings->frames : DRAW_DEFAULT_FRAMES;
    if (!throng_reserve(NULL, t->costs, frames)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < DRAW_WARM_UP_FRAMES + frames; i++) {
        double time;
        RETURN_IF_FAILED(draw_stage_advance(t->stage, &time, err));
        if (t->settings->moving) t->stage->camera.from[0] += CAMERA_STEP;
        cost start = clocks();
        throng_frame_seek(t->stage->frame, time);
        RETURN_IF_FAILED(draw(t, t->pixels, err));
        if (i >= DRAW_WARM_UP_FRAMES) t->costs[i - DRAW_WARM_UP_FRAMES] = since(start);
    }
    qsort(t->costs, frames, sizeof *t->costs, by_wall_time);
    t->automatic = t->costs[frames / 2];
    throng_renderer_head_counts(t->renderer, &t->counts, sizeof t->counts);
    return THRONG_OK;
}

// The first few of the crowd, at another time. Then cloth settles afresh in the next picture, so
// that it hangs alike at both details.
static throng_status draw_somebody_else(trial *t, uint32_t count, throng_error *err) {
    const draw_stage *stage = t->stage;
    throng_frame *few = NULL;
    throng_status status = throng_frame_create(0, NULL, &few, err);
    if (status == THRONG_OK)
        status =
            throng_frame_record(few, -1, stage->people, count < stage->count ? count : stage->count,
                                sizeof *stage->people, err);
    if (status == THRONG_OK)
        status = throng_renderer_draw(t->renderer, few, &stage->camera, t->full_pixels, err);
    throng_frame_destroy(few);
    return status;
}

// People are where the picture changes when they take the colours of their rungs.
static throng_status find_people(trial *t, throng_error *err) {
    RETURN_IF_FAILED(draw_somebody_else(t, 0, err));
    RETURN_IF_FAILED(draw(t, t->pixels, err));
    throng_ladder_def ladder = ladder_options_def(&t->settings->ladder);
    ladder.coloured = !ladder.coloured;
    RETURN_IF_FAILED(throng_renderer_set_ladder(t->renderer, &ladder, err));
    RETURN_IF_FAILED(draw(t, t->full_pixels, err));
    for (size_t i = 0; i < (size_t)t->def.width * t->def.height; i++)
        t->holds_people[i] = memcmp(t->pixels + 4 * i, t->full_pixels + 4 * i, 4) != 0;
    return THRONG_OK;
}

// One picture takes long enough to time. Some of the crowd is drawn first, to warm the driver up.
static throng_status time_full(trial *t, throng_error *err) {
    RETURN_IF_FAILED(renew(t, THRONG_DETAIL_FULL, err));
    RETURN_IF_FAILED(draw_somebody_else(t, WARM_UP_PEOPLE, err));
    cost start = clocks();
    RETURN_IF_FAILED(draw(t, t->full_pixels, err));
    t->full = since(start);
    return THRONG_OK;
}

static throng_status measure(trial *t, throng_error *err) {
    size_t pixels = (size_t)t->def.width * t->def.height;
    t->pixels = throng_allocate(NULL, pixels, 4);
    t->full_pixels = throng_allocate(NULL, pixels, 4);
    t->holds_people = throng_allocate(NULL, pixels, sizeof *t->holds_people);
    if (!t->pixels || !t->full_pixels || !t->holds_people) return throng_fail_memory(err);
    RETURN_IF_FAILED(time_automatic(t, err));
    if (t->settings->no_full || t->settings->moving || t->stage->count > MOST_IN_FULL)
        return THRONG_OK;
    RETURN_IF_FAILED(find_people(t, err));
    RETURN_IF_FAILED(time_full(t, err));
    throng_likeness likeness = throng_ssim(t->pixels, t->full_pixels, t->holds_people,
                                           (int)t->def.width, (int)t->def.height);
    t->ssim = likeness.touching;
    t->ssim_within = likeness.centred;
    return THRONG_OK;
}

// ---- Reporting ----

static const char *view_of(const trial *t) { return draw_view_words[t->stage->view]; }

static void print_as_json(const trial *t) {
    printf("{\"people\": %u, \"view\": \"%s\", \"quality\": \"%s\", \"width\": %u, \"height\": %u, "
           "\"moving\": %s, \"seconds\": %.6f, \"cpu_seconds\": %.6f, ",
           t->counts.people, view_of(t), quality_words[t->def.quality], t->def.width, t->def.height,
           t->settings->moving ? "true" : "false", t->automatic.wall, t->automatic.cpu);
    json_t *driver = throng_json_text(throng_renderer_driver(t->renderer));
    printf("\"renderer\": ");
    if (json_dumpf(driver, stdout, JSON_ENCODE_ANY)) printf("null");
    json_decref(driver);
    printf(", ");
    if (t->full.wall > 0)
        printf("\"full_seconds\": %.6f, \"full_cpu_seconds\": %.6f, ", t->full.wall, t->full.cpu);
    if (!isnan(t->ssim)) printf("\"ssim\": %.4f, \"ssim_within\": %.4f, ", t->ssim, t->ssim_within);
    printf("\"outside\": %u, \"hidden\": %u, \"posed\": %u, \"rungs\": {", t->counts.outside,
           t->counts.hidden, t->counts.posed);
    for (uint32_t rung = 0; throng_rung_name(rung); rung++)
        printf("%s\"%s\": %u", rung ? ", " : "", throng_rung_name(rung), t->counts.rungs[rung]);
    printf("}}\n");
}

static void print_text(const trial *t) {
    printf("%u people, %s view, %s quality, %u x %u\n", t->counts.people, view_of(t),
           quality_words[t->def.quality], t->def.width, t->def.height);
    printf("  Renderer     %s\n", throng_renderer_driver(t->renderer));
    printf("  Automatic    %.1f frames a second (%.1f ms, and %.1f ms of CPU)\n",
           1 / t->automatic.wall, 1e3 * t->automatic.wall, 1e3 * t->automatic.cpu);
    if (t->full.wall > 0)
        printf("  Full detail  %.2f s, and %.2f s of CPU: %.1f times as long\n", t->full.wall,
               t->full.cpu, t->full.wall / t->automatic.wall);
    if (!isnan(t->ssim))
        printf("  SSIM         %.3f where there are people, and %.3f within their outlines\n",
               t->ssim, t->ssim_within);
    printf("  Heads        %u outside, %u hidden", t->counts.outside, t->counts.hidden);
    for (uint32_t rung = 0; throng_rung_name(rung); rung++)
        if (t->counts.rungs[rung]) printf(", %u %s", t->counts.rungs[rung], throng_rung_name(rung));
    printf("; %u posed\n", t->counts.posed);
}

static throng_status write_image(const trial *t, throng_error *err) {
    throng_output *output = NULL;
    throng_status status = throng_output_open(t->settings->image, &output, err);
    if (status == THRONG_OK)
        status = throng_png_write(t->pixels, t->def.width, t->def.height, output, err);
    if (status == THRONG_OK) status = throng_output_finish(output, err);
    if (status == THRONG_OK) status = throng_output_publish(output, err);
    throng_output_close(output);
    return status;
}

static throng_status run_trial(trial *t, bool json, throng_error *err) {
    throng_status status = measure(t, err);
    if (status == THRONG_OK) {
        (json ? print_as_json : print_text)(t);
        (void)fflush(stdout);
        if (t->settings->image) status = write_image(t, err);
    }
    throng_renderer_destroy(t->renderer);
    throng_release(NULL, t->costs);
    throng_release(NULL, t->pixels);
    throng_release(NULL, t->full_pixels);
    throng_release(NULL, t->holds_people);
    return status;
}

static throng_status run_crowd(const draw_settings *settings, throng_renderer_def def,
                               uint32_t people, bool json, throng_error *err) {
    draw_view view = people <= MOST_IN_STREET ? DRAW_STREET : DRAW_WIDE;
    if (settings->view >= 0) view = (draw_view)settings->view;
    draw_stage stage = {0};
    throng_status status = draw_stage_set(&stage, people, view, err);
    def = draw_stage_dress(&stage, def);
    for (int quality = 0; quality_words[quality] && status == THRONG_OK; quality++) {
        if (settings->ladder.quality >= 0 && settings->ladder.quality != quality) continue;
        def.quality = (throng_quality)quality;
        trial t = {
            .settings = settings, .stage = &stage, .def = def, .ssim = NAN, .ssim_within = NAN};
        status = run_trial(&t, json, err);
    }
    draw_stage_release(&stage);
    return status;
}

throng_status draw_bench_run(const draw_settings *settings, bool json, throng_error *err) {
    static const uint32_t standard[] = {1000, MOST_IN_STREET, 1000000};
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    if (settings->size)
        RETURN_IF_FAILED(read_picture_size("bench", settings->size, &def.width, &def.height, err));
    if (settings->thesis && (json || settings->view >= 0 || settings->image || settings->moving ||
                             settings->ladder.occlusion >= 0))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --thesis has its own views and tables; expected no "
                           "--view, --moving, --occlusion, --image or --json");
    if (settings->thesis) return draw_thesis_run(settings, def, err);
    if (settings->people) return run_crowd(settings, def, settings->people, json, err);
    if (settings->view >= 0)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng bench: --view needs --people");
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        RETURN_IF_FAILED(run_crowd(settings, def, standard[i], json, err));
    return THRONG_OK;
}
