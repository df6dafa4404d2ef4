#include "measure/measure.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "measure/density.h"
#include "measure/exits.h"
#include "measure/jams.h"
#include "measure/state.h"

#define SAMPLE_SECONDS 0.5 // Densities change little in this, and cost more than all the rest.

throng_status throng_measurer_create(const throng_scene *scene, bool wants_maps,
                                     throng_measurer **out, throng_error *err) {
    throng_measurer *m = throng_allocate(NULL, 1, sizeof *m);
    *out = NULL;
    if (!m) return throng_fail_memory(err);
    m->scene = scene;
    m->gauges = &scene->gauges;
    m->wants_maps = wants_maps || scene->gauges.wants_maps;
    m->time_step = scene->world.time_step;
    m->sample_period = (uint32_t)fmax(floor(SAMPLE_SECONDS / m->time_step + 1e-6), 1);
    m->traces = throng_allocate(NULL, (size_t)scene->people + 1, sizeof *m->traces);
    if (m->traces && throng_lines_start(m) && throng_areas_start(m) && throng_exits_start(m) &&
        throng_density_start(m) && throng_jams_start(m)) {
        *out = m;
        return THRONG_OK;
    }
    throng_measurer_destroy(m);
    return throng_fail_memory(err);
}

void throng_measurer_destroy(throng_measurer *m) {
    if (!m) return;
    throng_lines_end(m);
    throng_areas_end(m);
    throng_exits_end(m);
    throng_density_end(m);
    throng_jams_end(m);
    throng_release(NULL, m->traces);
    throng_release(NULL, m->bins);
    throng_release(NULL, m->people);
    throng_release(NULL, m);
}

// ---- Ticks ----

// An arrival is taken back if they set off again, or if their recording goes on after a gap.
static void note_status(throng_measurer *m, const throng_person *person, throng_trace *trace) {
    m->arrived -= trace->arrived != 0;
    trace->arrived = 0;
    trace->status = person->status;
    if (person->status != THRONG_ARRIVED || !throng_find_exit_taken(m, person, &trace->exit))
        return;
    trace->arrived = m->tick + 1;
    m->arrived++;
}

static bool update_traces(throng_measurer *m, const throng_person *people, uint32_t count) {
    uint32_t inside = 0, bin = throng_bin_of(m, throng_time_of(m, m->tick));
    for (const throng_person *person = people; person < people + count; person++) {
        throng_trace *trace = throng_trace_of(m, person);
        if (!trace) continue;
        trace->at = (throng_point){person->x, person->y};
        trace->seen = m->tick + 1;
        trace->storey = person->storey;
        trace->link = person->link;
        if (person->status != trace->status) note_status(m, person, trace);
        inside += !trace->arrived;
    }
    if (!throng_reserve(NULL, m->bins, (size_t)bin + 1)) return false;
    m->bins[bin] = (throng_bin){m->bins[bin].ticks + 1, inside, m->arrived};
    return true;
}

throng_status throng_measurer_add(throng_measurer *m, const throng_person *people, uint32_t count,
                                  throng_error *err) {
    static const throng_person nobody;
    if (!count) people = &nobody; // It may be NULL, to which not even 0 may be added.
    if (!throng_lines_add(m, people, count) || !update_traces(m, people, count) ||
        !throng_areas_add(m, people, count))
        return throng_fail_memory(err);
    if (m->tick % m->sample_period == 0) {
        m->sample++;
        if (!throng_density_add(m, people, count) || !throng_jams_add(m, people, count))
            return throng_fail_memory(err);
    }
    m->tick++;
    return THRONG_OK;
}

throng_status throng_measurer_add_run(throng_measurer *m, const throng_run *run,
                                      throng_error *err) {
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    if (!throng_reserve(NULL, m->people, state.present)) return throng_fail_memory(err);
    uint32_t count = throng_run_read(run, m->people, state.present, sizeof *m->people);
    return throng_measurer_add(m, m->people, count, err);
}

// ---- Results ----

const char *throng_keep_name(throng_measurements *out, const char *name) {
    return throng_arena_text(&out->arena, name, strlen(name));
}

static bool report_storeys(const throng_scene *scene, throng_measurements *out) {
    const char **names = throng_arena_take(&out->arena, scene->storey_count + 1, sizeof *names);
    if (!names) return false;
    for (uint32_t i = 0; i < scene->storey_count; i++) {
        names[i] = throng_keep_name(out, scene->storey_names[i]);
        if (!names[i]) return false;
    }
    out->storey_names = names;
    out->storey_count = scene->storey_count;
    return true;
}

static bool report_curve(const throng_measurer *m, throng_measurements *out) {
    double *inside = throng_arena_take(&out->arena, out->bin_count, sizeof *inside);
    double *arrived = throng_arena_take(&out->arena, out->bin_count, sizeof *arrived);
    if (!inside || !arrived) return false;
    for (uint32_t i = 0; i < out->bin_count; i++) {
        inside[i] = m->bins[i].inside;
        arrived[i] = m->bins[i].arrived;
    }
    out->inside = inside;
    out->arrived = arrived;
    return true;
}

static throng_status report(throng_measurer *m, const throng_run *run, throng_measurements *out,
                            throng_error *err) {
    out->seconds = throng_time_of(m, m->tick - 1);
    out->bin_count = throng_bin_of(m, out->seconds) + 1;
    out->interval = m->gauges->interval;
    out->density_limit = m->gauges->density_limit;
    out->cell = m->gauges->cell;
    RETURN_IF_FAILED(throng_stragglers_report(m, run, out, err));
    bool is_whole = report_storeys(m->scene, out) && report_curve(m, out) &&
                    throng_areas_flush(m) && throng_lines_report(m, out) &&
                    throng_areas_report(m, out) && throng_arrivals_report(m, out) &&
                    throng_density_report(m, out) && throng_jams_report(m, out) &&
                    throng_figures_report(out);
    return is_whole ? THRONG_OK : throng_fail_memory(err);
}

throng_status throng_measurer_finish(throng_measurer *m, const throng_run *run,
                                     throng_measurements **out, throng_error *err) {
    *out = NULL;
    if (!m->tick)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "nothing was measured; expected a tick");
    throng_measurements *results = throng_allocate(NULL, 1, sizeof *results);
    if (!results) return throng_fail_memory(err);
    throng_status status = report(m, run, results, err);
    if (status == THRONG_OK) *out = results;
    else throng_measurements_destroy(results);
    return status;
}

void throng_measurements_destroy(throng_measurements *results) {
    if (!results) return;
    throng_arena_clear(&results->arena);
    throng_release(NULL, results);
}
