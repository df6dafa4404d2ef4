#include "vision/trainer.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "vision/critic.h"
#include "vision/detector.h"

// New examples in a round. They bound its time and memory, however many frames there are.
enum { ROUND_HEADS = 3500, ROUND_OTHERS = 5000, FEWEST_HEADS = 10 };
enum { EARLY_PASSES = 12, LAST_PASSES = 25 }; // Of a critic over the examples.
#define SMALLEST 8.0F                         // Pixels.
#define CLEAR 0.6F                            // The visible share of a head that is learnt from.
#define HARD (-0.85F)   // A window with no head that scores more is learnt from.
#define NEAR_MISS 0.55F // Sizes from a head, within which a window is neither right nor wrong.

typedef struct trainer {
    const throng_training *def;
    throng_head_model *model;
    throng_examples examples[THRONG_VIEW_KINDS];
    size_t heads, frames, frames_done;
    uint64_t random;
    uint32_t passes;
    throng_error *err;
    // Of the lesson under way.
    const throng_lesson *lesson;
    throng_detector *detector;
    throng_wear wear;
    uint8_t *pixels, *background;
    const throng_label *labels; // Those of the frame.
    size_t label_count;
} trainer;

static float uniform(trainer *t, float low, float high) {
    return low + (high - low) * (float)throng_uniform(throng_mix(t->random++));
}

static bool is_clear(const throng_lesson *lesson, const throng_label *l) {
    return l->visible >= CLEAR && l->size >= SMALLEST && l->x > 0 && l->y > 0 &&
           l->x < (float)lesson->info.width && l->y < (float)lesson->info.height;
}

static throng_find head_of(const trainer *t, size_t index) {
    const throng_label *l = &t->labels[index];
    return (throng_find){t->wear.mirrored ? (float)t->lesson->info.width - l->x : l->x, l->y,
                         l->size, 0};
}

static bool is_on_a_head(const trainer *t, throng_find f) {
    for (size_t i = 0; i < t->label_count; i++) {
        throng_find head = head_of(t, i);
        float dx = head.x - f.x, dy = head.y - f.y, reach = NEAR_MISS * fmaxf(head.size, f.size);
        if (t->labels[i].visible > 0.1F && dx * dx + dy * dy < reach * reach &&
            f.size < 1.8F * head.size && head.size < 1.8F * f.size)
            return true;
    }
    return false;
}

static throng_status learn(trainer *t, throng_view_kind kind, throng_window window, bool head) {
    throng_cell_bins cells[THRONG_WINDOW_CELLS];
    throng_detector_features(t->detector, window, cells);
    return throng_examples_add(&t->examples[kind], cells, head) ? THRONG_OK
                                                                : throng_fail_memory(t->err);
}

// Most are on or beside somebody, since bare ground teaches little.
static throng_status learn_at_random(trainer *t, throng_view_kind kind, size_t wanted) {
    for (size_t tries = 8 * wanted; tries && wanted; tries--) {
        throng_find f = head_of(t, throng_mix(t->random++) % t->label_count);
        f.x += f.size * uniform(t, -2, 2);
        f.y += f.size * uniform(t, -1, 7);
        f.size *= uniform(t, 0.5F, 2);
        if (tries % 3 == 0) {
            f.x = uniform(t, 0, (float)t->lesson->info.width);
            f.y = uniform(t, 0, (float)t->lesson->info.height);
        }
        throng_window window;
        if (f.size < 1 || !throng_detector_nearest(t->detector, f, &window) || is_on_a_head(t, f))
            continue;
        RETURN_IF_FAILED(learn(t, kind, window, false));
        wanted--;
    }
    return THRONG_OK;
}

static throng_status learn_from_view(trainer *t, throng_view_kind kind) {
    throng_window window;
    for (size_t i = 0; i < t->label_count; i++)
        if (is_clear(t->lesson, &t->labels[i]) && uniform(t, 0, (float)t->heads) < ROUND_HEADS &&
            throng_detector_nearest(t->detector, head_of(t, i), &window))
            RETURN_IF_FAILED(learn(t, kind, window, true));
    size_t wanted = (size_t)fminf((float)ROUND_OTHERS / (float)t->frames + uniform(t, 0, 1),
                                  (float)(20 + 3 * t->label_count));
    if (!t->model->views[kind].trained) return learn_at_random(t, kind, wanted);
    throng_peak *peaks;
    size_t count;
    RETURN_IF_FAILED(
        throng_detector_scan(t->detector, &t->model->views[kind], HARD, &peaks, &count, t->err));
    for (size_t i = 0; i < count && wanted; i++) {
        if (is_on_a_head(t, peaks[i].find)) continue;
        RETURN_IF_FAILED(learn(t, kind, peaks[i].window, false));
        wanted--;
    }
    return THRONG_OK;
}

static throng_status learn_from_frame(trainer *t) {
    const throng_footage_info info = t->lesson->info;
    throng_wear_apply(t->wear, throng_mix(t->random++), (int)info.width, (int)info.height,
                      t->pixels);
    // Shifting the scales shows each head at another place in its window in every round.
    throng_frame_view view = {.pixels = t->pixels,
                              .background = t->background,
                              .smallest = SMALLEST * uniform(t, 1, 1.26F),
                              .largest = (float)info.height / 5};
    throng_view_kind kind;
    do {
        RETURN_IF_FAILED(throng_detector_look(t->detector, &view, &kind, t->err));
        RETURN_IF_FAILED(learn_from_view(t, kind));
        view.background = NULL;
    } while (kind != THRONG_WHOLE_VIEW);
    if (t->def->report)
        t->def->report(t->def->context, (double)++t->frames_done / t->frames / t->def->rounds);
    return THRONG_OK;
}

static throng_status learn_from_frames(trainer *t, throng_footage *footage) {
    const throng_label *end = t->lesson->labels + t->lesson->label_count;
    t->labels = t->lesson->labels;
    bool got = true;
    for (uint32_t frame = 1; got && t->labels < end; frame++, t->labels += t->label_count) {
        t->label_count = 0;
        while (t->labels + t->label_count < end && t->labels[t->label_count].frame == frame)
            t->label_count++;
        RETURN_IF_FAILED(
            throng_footage_read(footage, t->label_count ? t->pixels : NULL, &got, t->err));
        if (got && t->label_count) RETURN_IF_FAILED(learn_from_frame(t));
    }
    return THRONG_OK;
}

static throng_status learn_from_lesson(trainer *t, const throng_lesson *lesson, uint32_t round) {
    const int width = (int)lesson->info.width, height = (int)lesson->info.height;
    const size_t size = (size_t)width * height * 4;
    t->lesson = lesson;
    t->detector = NULL;
    t->pixels = throng_allocate(NULL, 2, size);
    if (!t->pixels) return throng_fail_memory(t->err);
    t->wear = (throng_wear){.mirrored = round % 2};
    t->wear.blurs = uniform(t, 0, 1) < 0.5F;
    t->wear.contrast = uniform(t, 0.7F, 1.25F);
    t->background = lesson->background ? memcpy(t->pixels + size, lesson->background, size) : NULL;
    if (t->background) throng_wear_apply(t->wear, 0, width, height, t->background);
    t->wear.noise = uniform(t, 0, 6);

    throng_footage *footage = NULL;
    const throng_footage_def source = {
        .path = lesson->folder, .width = lesson->info.width, .height = lesson->info.height};
    throng_status status = throng_footage_open(&source, &footage, t->err);
    if (status == THRONG_OK)
        status = throng_detector_create(width, height, t->def->tasks, &t->detector, t->err);
    if (status == THRONG_OK) status = learn_from_frames(t, footage);
    throng_footage_close(footage);
    throng_detector_destroy(t->detector);
    throng_release(NULL, t->pixels);
    return status;
}

static void fit_critic(void *context, uint32_t kind, uint32_t worker) {
    (void)worker;
    const trainer *t = context;
    throng_judge *view = &t->model->views[kind];
    view->has_critic = view->trained && throng_critic_fit(&t->examples[kind], t->random + kind,
                                                          t->passes, &view->critic);
}

// A critic needs the SVM's mistakes to begin with, and then a round of its own.
static throng_status fit_critics(trainer *t, uint32_t round) {
    if (!round || t->def->rounds < 3) return THRONG_OK;
    t->passes = round + 1 < t->def->rounds ? EARLY_PASSES : LAST_PASSES;
    throng_tasks_run(t->def->tasks, fit_critic, t, THRONG_VIEW_KINDS);
    for (int kind = 0; kind < THRONG_VIEW_KINDS; kind++)
        if (t->model->views[kind].trained && !t->model->views[kind].has_critic)
            return throng_fail_memory(t->err);
    return THRONG_OK;
}

static throng_status run_rounds(trainer *t) {
    for (uint32_t round = 0; round < t->def->rounds; round++) {
        for (uint32_t i = 0; i < t->def->lesson_count; i++)
            RETURN_IF_FAILED(learn_from_lesson(t, &t->def->lessons[i], round));
        for (int kind = 0; kind < THRONG_VIEW_KINDS; kind++)
            RETURN_IF_FAILED(
                throng_svm_fit(&t->examples[kind], t->def->cost, &t->model->views[kind], t->err));
        RETURN_IF_FAILED(fit_critics(t, round));
    }
    return THRONG_OK;
}

throng_status throng_train(const throng_training *training, throng_head_model *out, size_t *heads,
                           throng_error *err) {
    trainer t = {.def = training, .model = out, .random = throng_mix(training->seed), .err = err};
    memset(out, 0, sizeof *out);
    for (uint32_t i = 0; i < training->lesson_count; i++) {
        const throng_lesson *lesson = &training->lessons[i];
        t.frames += lesson->frame_count;
        for (size_t j = 0; j < lesson->label_count; j++)
            t.heads += is_clear(lesson, &lesson->labels[j]);
    }
    *heads = t.heads;
    throng_status status = t.heads < FEWEST_HEADS ? THRONG_OK : run_rounds(&t);
    for (int kind = 0; kind < THRONG_VIEW_KINDS; kind++)
        throng_release(NULL, t.examples[kind].items);
    if (status != THRONG_OK || out->views[THRONG_WHOLE_VIEW].trained) return status;
    return throng_fail(err, THRONG_BAD_INPUT,
                       "throng train: there are too few heads to learn from; expected at least %d "
                       "that are mostly visible, from %g pixels to a fifth of the picture's height",
                       FEWEST_HEADS, SMALLEST);
}
