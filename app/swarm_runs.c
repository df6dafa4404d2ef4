// The lab's runs, and what it notes while they go.
#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/csv_cells.h"
#include "interrupt.h"
#include "scene/clock.h"
#include "swarm_lab.h"

typedef struct runner {
    lab *lab;
    uint32_t index, seed; // Among the entries, and among the seeds.
    lab_entry *entry;
    lab_run *run;
    throng_swarm_def def;
    throng_swarm *swarm;
    throng_swarm_info info;
    bool is_filmed;
    uint32_t stride; // Iterations from one mark to the next.
} runner;

static bool is_alone(const lab_results *r) { return lab_entry_count(r) * r->seeds == 1; }

static throng_status define(runner *r, throng_error *err) {
    static const char *const names[] = {"ackley",     "sphere",   "rastrigin",
                                        "rosenbrock", "griewank", NULL};
    static const double reaches[] = {32.768, 5.12, 5.12, 30, 600};
    const lab *l = r->lab;
    r->def = l->options.def;
    r->def.algorithm = l->algorithms[r->index % l->results.algorithms];
    r->def.function = r->entry->function;
    r->def.seed += r->seed;
    int named = throng_word_index(names, r->def.function);
    if (!l->has_usual_bounds || (named < 0 && l->options.bounds)) return THRONG_OK;
    if (named < 0)
        return options_refuse(l->command, "--function", r->def.function,
                              "a named function with --usual-bounds, or --bounds too", err);
    r->def.lows = r->def.highs = NULL;
    r->def.low = -reaches[named];
    r->def.high = reaches[named];
    return THRONG_OK;
}

static throng_status add_to_history(const runner *r, throng_error *err) {
    throng_typist w = {.output = r->lab->outputs[LAB_HISTORY], .err = err};
    bool is_named = !is_alone(&r->lab->results);
    if (!r->index && !r->seed && !r->info.iterations) {
        throng_type(&w, "iteration,evaluations,best_cost,average_cost");
        throng_type(&w, is_named ? ",seed,algorithm,function\n" : "\n");
    }
    char cells[160];
    (void)snprintf(cells, sizeof cells, "%u,%" PRIu64 ",%.9g,%.9g", r->info.iterations,
                   r->info.evaluations, r->info.best_cost, r->info.average_cost);
    throng_type(&w, cells);
    if (is_named) {
        (void)snprintf(cells, sizeof cells, ",%" PRIu64 ",", r->def.seed);
        throng_type(&w, cells);
        csv_type_text(&w, r->entry->algorithm);
        throng_type(&w, ",");
        csv_type_text(&w, r->entry->function);
    }
    throng_type(&w, "\n");
    return w.status;
}

// ---- Marks ----

static throng_status note_spots(runner *r, throng_error *err) {
    lab *l = r->lab;
    lab_entry *e = r->entry;
    size_t each = r->def.dimensions, first = (size_t)r->run->mark_count * (e->shown + 1);
    if (!throng_reserve(NULL, l->positions, each * r->def.population) ||
        !throng_reserve(NULL, e->spots, first + e->shown + 1))
        return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_swarm_read(r->swarm, l->positions, NULL, err));
    for (size_t i = 0; i <= e->shown; i++) {
        const double *at = i < e->shown ? l->positions + i * each : r->info.best;
        e->spots[first + i] = (throng_point){at[l->axes[0]], at[l->axes[1]]};
    }
    return THRONG_OK;
}

// The length of a run is not known beforehand, so a full list drops every second mark.
static void thin_marks(runner *r) {
    lab_run *run = r->run;
    size_t each = r->entry->shown + 1;
    run->mark_count /= 2;
    r->stride *= 2;
    for (size_t i = 1; i < run->mark_count; i++) {
        run->marks[i] = run->marks[2 * i];
        if (r->is_filmed)
            memcpy(r->entry->spots + i * each, r->entry->spots + 2 * i * each,
                   each * sizeof(throng_point));
    }
}

static throng_status note_iteration(runner *r, bool *is_last, throng_error *err) {
    lab_run *run = r->run;
    const throng_swarm_info *info = &r->info;
    throng_swarm_describe(r->swarm, &r->info);
    *is_last = info->stop || interrupt_noted();
    if (r->lab->outputs[LAB_HISTORY]) RETURN_IF_FAILED(add_to_history(r, err));
    if (info->best_cost <= r->lab->results.goal)
        run->evaluations_to_goal = fmin(run->evaluations_to_goal, (double)info->evaluations);
    if (info->iterations % r->stride && !*is_last) return THRONG_OK;
    if (run->mark_count == LAB_MOST_MARKS) thin_marks(r);
    if (!throng_reserve(NULL, run->marks, run->mark_count + 1)) return throng_fail_memory(err);
    if (r->is_filmed) RETURN_IF_FAILED(note_spots(r, err));
    run->marks[run->mark_count++] = (lab_mark){info->iterations, (double)info->evaluations,
                                               info->best_cost, info->average_cost};
    return THRONG_OK;
}

// ---- Landscapes ----

static throng_status sample_rows(runner *r, landscape *land, double *points, throng_error *err) {
    size_t each = r->def.dimensions;
    for (size_t i = 0; i < LANDSCAPE_SIDE; i++)
        memcpy(points + i * each, r->info.best, each * sizeof *points);
    throng_box b = land->bounds;
    for (size_t row = 0; row < LANDSCAPE_SIDE; row++) {
        for (size_t i = 0; i < LANDSCAPE_SIDE; i++) {
            points[i * each + land->axes[0]] = b.x0 + (b.x1 - b.x0) * (double)i / LANDSCAPE_CELLS;
            points[i * each + land->axes[1]] = b.y0 + (b.y1 - b.y0) * (double)row / LANDSCAPE_CELLS;
        }
        RETURN_IF_FAILED(throng_swarm_evaluate(r->swarm, points, LANDSCAPE_SIDE,
                                               land->heights + row * LANDSCAPE_SIDE, err));
    }
    return THRONG_OK;
}

// With more than two dimensions, it is the slice through the best point of the runs that are shown.
static throng_status sample_landscape(runner *r, throng_error *err) {
    lab *l = r->lab;
    const throng_swarm_def *def = &r->def;
    for (const lab_entry *e = r->entry - r->index % l->results.algorithms; e < r->entry; e++)
        if (def->dimensions == 2 || e->runs->best <= r->run->best) return THRONG_OK;
    landscape *land = &l->lands[r->index / l->results.algorithms];
    uint32_t x = land->axes[0] = l->axes[0], y = land->axes[1] = l->axes[1];
    land->bounds = def->lows
                       ? (throng_box){def->lows[x], def->lows[y], def->highs[x], def->highs[y]}
                       : (throng_box){def->low, def->low, def->high, def->high};
    if (!throng_reserve(NULL, land->heights, (size_t)LANDSCAPE_SIDE * LANDSCAPE_SIDE) ||
        !throng_reserve(NULL, l->positions, (size_t)LANDSCAPE_SIDE * def->dimensions))
        return throng_fail_memory(err);
    return sample_rows(r, land, l->positions, err);
}

// ---- Runs ----

static void show_progress(const runner *r) {
    const throng_swarm_def *def = &r->def;
    double share =
        fmax(def->iterations ? (double)r->info.iterations / def->iterations : 0,
             def->evaluations ? (double)r->info.evaluations / (double)def->evaluations : 0);
    progress_note(&r->lab->bar, r->seed * lab_entry_count(&r->lab->results) + r->index + share,
                  r->entry->algorithm);
}

static throng_status make_run(runner *r, throng_error *err) {
    lab_run *run = r->run;
    RETURN_IF_FAILED(define(r, err));
    *run = (lab_run){.seed = r->def.seed, .evaluations_to_goal = NAN};
    r->entry->shown = (uint32_t)fmin(r->def.population, LAB_MOST_SHOWN);
    for (bool is_last = false; !is_last;) {
        double start = throng_wall_clock();
        RETURN_IF_FAILED(r->swarm ? throng_swarm_step(r->swarm, err)
                                  : throng_swarm_create(&r->def, &r->swarm, err));
        run->seconds += throng_wall_clock() - start;
        // A compiler of kernels may put its own handlers in place of ours.
        if (r->def.device == THRONG_DEVICE_OPENCL) interrupt_catch();
        RETURN_IF_FAILED(note_iteration(r, &is_last, err));
        show_progress(r);
    }
    run->best = r->info.best_cost;
    run->best_average = r->info.best_average_cost;
    run->final_average = r->info.average_cost;
    run->iterations = r->info.iterations;
    run->evaluations = (double)r->info.evaluations;
    return r->is_filmed ? sample_landscape(r, err) : THRONG_OK;
}

// `*is_whole` says whether every entry finished it.
static throng_status run_seed(lab *l, uint32_t seed, bool *is_whole, throng_error *err) {
    *is_whole = true;
    for (uint32_t i = 0; i < lab_entry_count(&l->results) && *is_whole; i++) {
        lab_entry *entry = &l->results.entries[i];
        runner r = {l,
                    i,
                    seed,
                    entry,
                    &entry->runs[seed],
                    .stride = 1,
                    .is_filmed = !seed && (l->outputs[LAB_IMAGE] || l->outputs[LAB_VIDEO])};
        throng_status status = make_run(&r, err);
        *is_whole = r.info.stop;
        if (status == THRONG_OK &&
            (!l->winner || (*is_whole && r.run->best < l->winning_run->best))) {
            throng_swarm *loser = l->winner;
            l->winner = r.swarm;
            l->winning_run = r.run;
            r.swarm = loser;
        }
        throng_swarm_destroy(r.swarm);
        RETURN_IF_FAILED(status);
    }
    return THRONG_OK;
}

// Seed by seed, so that a bad function shows at once and an interrupt leaves a fair table.
throng_status lab_make_runs(lab *l, throng_error *err) {
    lab_results *r = &l->results;
    uint32_t entries = lab_entry_count(r), done = 0;
    for (uint32_t i = 0; i < entries; i++)
        if (!(r->entries[i].runs = throng_allocate(NULL, r->seeds, sizeof(lab_run))))
            return throng_fail_memory(err);
    l->bar = progress_begin((double)entries * r->seeds);
    for (bool is_whole = true; done < r->seeds && is_whole; done += is_whole)
        RETURN_IF_FAILED(run_seed(l, done, &is_whole, err));
    if (!done && entries > 1)
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "throng %s: interrupted before each had run once, so nothing is written",
                           l->command);
    for (uint32_t i = 0; done && done < r->seeds && i < entries; i++)
        throng_release(NULL, r->entries[i].runs[done].marks);
    r->seeds = done ? done : 1;
    return THRONG_OK;
}
