#include "draw_thesis.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"

enum { OFF, ON, QUALITIES = 2 };

typedef struct row {
    const char *source; // NULL for table 4.1, which alone is measured with culling off too.
    draw_view view;
    uint32_t people;
    double theirs[2]; // Frames a second, with occlusion culling off and on.
} row;

static const row rows[] = {
    {NULL, DRAW_LANE, 11, {92, 124}},
    {NULL, DRAW_LANE, 55, {58, 81.2}},
    {NULL, DRAW_LANE, 220, {13.2, 24.6}},
    {NULL, DRAW_LANE, 1000, {3, 4.2}},
    {"Figure 4.3", DRAW_FIELD, 20, {59}},
    {"Figure 4.3", DRAW_FIELD, 70, {43}},
    {"Figure 4.3", DRAW_FIELD, 150, {22.9}},
    {"Figure 4.3", DRAW_FIELD, 310, {12}},
    {"Figure 4.3", DRAW_FIELD, 800, {10}},
    {"Figure 4.4", DRAW_FIELD, 20, {60}},
    {"Figure 4.4", DRAW_FIELD, 40, {58}},
    {"Figure 4.4", DRAW_FIELD, 80, {63}},
    {"Figure 4.4", DRAW_FIELD, 160, {62}},
    {"Figure 4.6", DRAW_FIELD, 30, {23}},
    {"Figure 4.6", DRAW_FIELD, 60, {14.6}},
    {"Figure 4.6", DRAW_FIELD, 120, {10}},
    {"Figure 4.6", DRAW_FIELD, 240, {10}},
    {"Figure 4.8", DRAW_FIELD, 7, {60}},
    {"Figure 4.8", DRAW_FIELD, 14, {59.1}},
    {"Figure 4.8", DRAW_FIELD, 21, {58.7}},
    {"Figure 4.8", DRAW_FIELD, 63, {55}},
    {"Table 4.5 (a)", DRAW_FOREST, 10, {61.2}},
    {"Table 4.5 (b)", DRAW_STREET, 400, {58.7}},
    {"Table 4.5 (c)", DRAW_STREET, 800, {57.3}},
    {"Table 4.5 (d)", DRAW_MOSQUE, 1000, {10.1}},
};
enum { ROW_COUNT = sizeof rows / sizeof *rows };

// A renderer with occlusion culling off, or on.
typedef struct painter {
    throng_renderer *renderer;
    uint8_t *pixels;
    double *seconds; // For each picture.
} painter;

typedef struct study {
    const draw_settings *settings;
    throng_renderer_def def;
    uint32_t frames;
    painter painters[2];
    char driver[200];
    // Of the latest row. A rate is 0 where it has not been measured.
    double rates[QUALITIES][2];
    throng_head_counts heads;
} study;

// ---- Measuring ----

static int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static throng_status hire(study *s, const draw_stage *stage, int occlusion, throng_error *err) {
    painter *p = &s->painters[occlusion];
    throng_renderer_def def = draw_stage_dress(stage, s->def);
    RETURN_IF_FAILED(throng_renderer_create(&def, &p->renderer, err));
    (void)snprintf(s->driver, sizeof s->driver, "%s", throng_renderer_driver(p->renderer));
    throng_ladder_def ladder = ladder_options_def(&s->settings->ladder);
    ladder.occlusion = (uint32_t)occlusion;
    RETURN_IF_FAILED(throng_renderer_set_ladder(p->renderer, &ladder, err));
    return throng_reserve(NULL, p->pixels, (size_t)def.width * def.height * 4) &&
                   throng_reserve(NULL, p->seconds, DRAW_WARM_UP_FRAMES + s->frames)
               ? THRONG_OK
               : throng_fail_memory(err);
}

// The painters from `first` on take turns at each frame, so that the machine's moods fall on both.
static throng_status paint_frame(study *s, draw_stage *stage, int first, uint32_t frame,
                                 throng_error *err) {
    double time;
    RETURN_IF_FAILED(draw_stage_advance(stage, &time, err));
    double start = bench_now();
    throng_frame_seek(stage->frame, time);
    double seeking = bench_now() - start;
    for (painter *p = s->painters + first; p <= s->painters + ON; p++) {
        start = bench_now();
        RETURN_IF_FAILED(
            throng_renderer_draw(p->renderer, stage->frame, &stage->camera, p->pixels, err));
        p->seconds[frame] = seeking + bench_now() - start;
    }
    if (first == ON || memcmp(s->painters[OFF].pixels, s->painters[ON].pixels,
                              (size_t)s->def.width * s->def.height * 4) == 0)
        return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng bench: occlusion culling changed picture %u of %u people, at the %s "
                       "quality; expected the same pixels with it off and on",
                       frame + 1, stage->count, quality_words[s->def.quality]);
}

static throng_status time_quality(study *s, draw_stage *stage, int first, throng_error *err) {
    for (int i = first; i <= ON; i++) RETURN_IF_FAILED(hire(s, stage, i, err));
    for (uint32_t frame = 0; frame < DRAW_WARM_UP_FRAMES + s->frames; frame++)
        RETURN_IF_FAILED(paint_frame(s, stage, first, frame, err));
    for (int i = first; i <= ON; i++) {
        double *timed = s->painters[i].seconds + DRAW_WARM_UP_FRAMES;
        qsort(timed, s->frames, sizeof *timed, compare_seconds);
        s->rates[s->def.quality][i] = 1 / timed[s->frames / 2];
    }
    throng_renderer_head_counts(s->painters[ON].renderer, &s->heads, sizeof s->heads);
    return THRONG_OK;
}

// Each quality starts afresh, and so draws the same moments.
static throng_status measure(study *s, const row *r, throng_error *err) {
    throng_status status = THRONG_OK;
    for (int quality = 0; quality < QUALITIES && status == THRONG_OK; quality++) {
        if (s->settings->ladder.quality >= 0 && s->settings->ladder.quality != quality) continue;
        s->def.quality = (throng_quality)quality;
        draw_stage stage = {0};
        status = draw_stage_set(&stage, r->people, r->view, err);
        if (status == THRONG_OK) status = time_quality(s, &stage, r->source ? ON : OFF, err);
        for (int i = OFF; i <= ON; i++) {
            throng_renderer_destroy(s->painters[i].renderer);
            s->painters[i].renderer = NULL;
        }
        draw_stage_release(&stage);
    }
    return status;
}

// ---- Reporting ----

static void print_heading(const row *r) {
    if (r->source)
        printf("\n| Source | View | People | Drawn | Thesis | `best` | `fast` |\n"
               "|---|---|--:|--:|--:|--:|--:|\n");
    else
        printf("\n| People | Drawn | Hidden | Thesis, off | Thesis, on | `best`, off | `best`, on "
               "| `fast`, off | `fast`, on | Pictures |\n"
               "|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|\n");
}

static void print_row(const study *s, const row *r) {
    uint32_t drawn = s->heads.people - s->heads.outside - s->heads.hidden;
    if (r->source)
        printf("| %s | `%s` | %u | %u | %g |", r->source, draw_view_words[r->view], r->people,
               drawn, r->theirs[OFF]);
    else
        printf("| %u | %u | %u | %g | %g |", r->people, drawn, s->heads.hidden, r->theirs[OFF],
               r->theirs[ON]);
    for (int quality = 0; quality < QUALITIES; quality++)
        for (int i = r->source ? ON : OFF; i <= ON; i++) {
            if (s->rates[quality][i] > 0) printf(" %.1f", s->rates[quality][i]);
            printf(" |");
        }
    printf(r->source ? "\n" : " Identical |\n");
    (void)fflush(stdout);
}

static throng_status run_rows(study *s, throng_error *err) {
    const row *last = NULL;
    for (const row *r = rows; r < rows + ROW_COUNT; r++) {
        if (s->settings->people && s->settings->people != r->people) continue;
        RETURN_IF_FAILED(measure(s, r, err));
        if (!last)
            printf("Frames a second at %u x %u, drawn by %s.\n", s->def.width, s->def.height,
                   s->driver);
        if (!last || !last->source != !r->source) print_heading(r);
        print_row(s, r);
        last = r;
    }
    if (last) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "throng bench: the thesis has no crowd of %u; expected one of its own, such "
                       "as 11, 55, 220 or 1000",
                       s->settings->people);
}

throng_status draw_thesis_run(const draw_settings *settings, throng_renderer_def def,
                              throng_error *err) {
    study s = {.settings = settings,
               .def = def,
               .frames = settings->frames ? settings->frames : DRAW_DEFAULT_FRAMES};
    throng_status status = run_rows(&s, err);
    for (int i = OFF; i <= ON; i++) {
        throng_release(NULL, s.painters[i].pixels);
        throng_release(NULL, s.painters[i].seconds);
    }
    return status;
}
