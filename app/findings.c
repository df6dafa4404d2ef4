#include "findings.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "scene/scene.h"

#define LONGEST_SCENE_TEXT 200000 // Bytes.

// ---- What goes in ----

static throng_status note_file(findings *f, const char *path, digest *out, throng_error *err) {
    uint32_t index = 0;
    while (index < f->file_count && strcmp(f->files[index].path, path) != 0) index++;
    if (!throng_reserve(NULL, f->files, index + 1)) return throng_fail_memory(err);
    if (index == f->file_count)
        f->files[f->file_count++] = (source_file){path, digest_of_file(path)};
    *out = f->files[index].digest;
    return THRONG_OK;
}

static void add_text(sha256 *s, const char *text) { sha256_add(s, text, strlen(text) + 1); }

// Names and paths are left out, so that a variant may be renamed and a folder moved.
static throng_status make_key(findings *f, finding *one, throng_error *err) {
    sha256 s = sha256_begin();
    add_text(&s, throng_version());
    for (const char *const *path = one->scene->files.items; *path; path++) {
        digest file;
        RETURN_IF_FAILED(note_file(f, *path, &file, err));
        add_text(&s, file.hex);
    }
    for (uint32_t i = 0; i < f->common->count; i++)
        if (strncmp(f->common->items[i], "seed=", 5) != 0) add_text(&s, f->common->items[i]);
    for (uint32_t i = 0; i < one->variant->setting_count; i++)
        add_text(&s, one->variant->settings[i]);
    one->key = sha256_end(&s);
    return THRONG_OK;
}

static void keep_scene_text(findings *f, const throng_scene *scene) {
    const char *path = scene->files.items[0];
    if (scene->is_plan || scene->is_recording || !f->files[0].digest.hex[0]) return;
    if (throng_text_load(path, &f->scene_text, NULL) != THRONG_OK) f->scene_text = NULL;
    if (!f->scene_text || strlen(f->scene_text) <= LONGEST_SCENE_TEXT) return;
    throng_release(NULL, f->scene_text);
    f->scene_text = NULL;
}

throng_status findings_add(findings *f, const variant *v, const throng_scene *scene,
                           throng_error *err) {
    finding *one = &f->items[f->count++];
    *one = (finding){.variant = v, .scene = scene};
    one->trials = throng_allocate(NULL, f->seeds, sizeof *one->trials);
    if (!one->trials) return throng_fail_memory(err);
    RETURN_IF_FAILED(make_key(f, one, err));
    if (f->count > 1) return THRONG_OK;
    f->first_seed = scene->world.seed;
    keep_scene_text(f, scene);
    return THRONG_OK;
}

void findings_clear(findings *f) {
    for (finding *one = f->items; one < f->items + f->count; one++) {
        for (uint32_t i = 0; one->trials && i < f->seeds; i++) trial_clear(&one->trials[i]);
        throng_release(NULL, one->trials);
        throng_release(NULL, one->statistics);
        witness_clear(&one->detail);
    }
    throng_release(NULL, f->files);
    throng_release(NULL, f->scene_text);
}

// ---- What comes out ----

static const statistic *find(const finding *one, const throng_figure *figure, uint32_t hint) {
    for (uint32_t i = 0; i < one->statistic_count; i++) {
        const statistic *s = &one->statistics[(hint + i) % one->statistic_count];
        if (figures_match(&s->figure, figure)) return s;
    }
    return NULL;
}

const statistic *finding_statistic(const finding *one, const char *kind, const char *name,
                                   const char *quantity) {
    return find(one, &(throng_figure){kind, name, quantity, "", 0}, 0);
}

estimate finding_estimate(const finding *one, const char *kind, const char *name,
                          const char *quantity) {
    const statistic *s = finding_statistic(one, kind, name, quantity);
    return s ? s->runs : estimate_of(NULL, 0);
}

static throng_status list_statistics(finding *one, uint32_t seeds, throng_error *err) {
    for (const trial *t = one->trials; t < one->trials + seeds; t++)
        for (uint32_t i = 0; i < t->figure_count; i++) {
            if (find(one, &t->figures[i], i)) continue;
            if (!throng_reserve(NULL, one->statistics, one->statistic_count + 1))
                return throng_fail_memory(err);
            one->statistics[one->statistic_count++].figure = t->figures[i];
        }
    return THRONG_OK;
}

// `values` is room for a number a seed.
static void estimate_figure(const findings *f, finding *one, uint32_t index, double *values) {
    statistic *s = &one->statistics[index];
    for (uint32_t i = 0; i < f->seeds; i++)
        values[i] = trial_figure(&one->trials[i], &s->figure, index);
    s->runs = estimate_of(values, f->seeds);
    const statistic *base = one == f->items ? NULL : find(f->items, &s->figure, index);
    uint32_t pairs = base && !base->runs.unfinished && !s->runs.unfinished ? f->seeds : 0;
    for (uint32_t i = 0; i < pairs; i++)
        values[i] = trial_figure(&one->trials[i], &s->figure, index) -
                    trial_figure(&f->items[0].trials[i], &s->figure, index);
    s->change = estimate_of(values, pairs);
}

static void choose_shown(finding *one, uint32_t seeds, double *values) {
    for (uint32_t i = 0; i < seeds; i++) {
        values[i] = one->trials[i].curve[CURVE_STEPS];
        one->uncleared += one->trials[i].overdue > 0;
        if (one->trials[i].overdue > one->trials[one->shown].overdue) one->shown = i;
    }
    if (one->uncleared || estimate_of(values, seeds).count < seeds) return;
    double median = values[seeds / 2];
    while (one->trials[one->shown].curve[CURVE_STEPS] != median) one->shown++;
}

throng_status findings_analyse(findings *f, throng_error *err) {
    for (finding *one = f->items; one < f->items + f->count; one++) {
        RETURN_IF_FAILED(list_statistics(one, f->seeds, err));
        double *values = throng_allocate(NULL, f->seeds, sizeof *values);
        if (!values) return throng_fail_memory(err);
        for (uint32_t i = 0; i < one->statistic_count; i++) estimate_figure(f, one, i, values);
        choose_shown(one, f->seeds, values);
        throng_release(NULL, values);
    }
    return THRONG_OK;
}

double finding_least_mean(const finding *one, uint32_t seeds) {
    double sum = 0;
    for (const trial *t = one->trials; t < one->trials + seeds; t++)
        sum += fmin(t->curve[CURVE_STEPS], t->seconds);
    return sum / seeds;
}
