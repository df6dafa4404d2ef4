// throng swarm run: one algorithm, one function, one seed.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <throng/device.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "bench_trial.h"
#include "device/cpu.h"
#include "formats/json.h"
#include "interrupt.h"
#include "outputs.h"
#include "swarm.h"
#include "swarm_options.h"

#define COMMAND "swarm run"

enum { SUMMARY, HISTORY, OUTPUT_COUNT };

typedef struct search {
    swarm_options options;
    const char *algorithm_name, *paths[OUTPUT_COUNT];
    throng_output *outputs[OUTPUT_COUNT];
    throng_algorithm *algorithm;
    throng_swarm *swarm;
    throng_swarm_info info;
    double seconds; // Of making the swarm and stepping it.
} search;

static throng_status open_outputs(search *s, throng_error *err) {
    static const char *const names[] = {"--summary", "--history"}, *const ends[] = {".json",
                                                                                    ".csv"};
    const char *inputs[] = {s->algorithm_name, NULL};
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!s->paths[i]) continue;
        RETURN_IF_FAILED(outputs_check_name(COMMAND, names[i], s->paths[i], ends[i], "", err));
        RETURN_IF_FAILED(throng_output_open(s->paths[i], &s->outputs[i], err));
        RETURN_IF_FAILED(outputs_refuse_clash(s->outputs, names, i, inputs, err));
    }
    return THRONG_OK;
}

static throng_status note_iteration(search *s, throng_error *err) {
    throng_swarm_describe(s->swarm, &s->info);
    if (!s->outputs[HISTORY]) return THRONG_OK;
    char line[160];
    int length =
        snprintf(line, sizeof line, "%s%u,%" PRIu64 ",%.9g,%.9g\n",
                 s->info.iterations ? "" : "iteration,evaluations,best_cost,average_cost\n",
                 s->info.iterations, s->info.evaluations, s->info.best_cost, s->info.average_cost);
    return throng_output_write(s->outputs[HISTORY], line, (size_t)length, err);
}

// Of every position and cost, to show that two runs agree.
static throng_status hash_state(const search *s, char out[static 17], throng_error *err) {
    size_t coordinates = (size_t)s->info.population * s->info.dimensions;
    double *values = throng_allocate(NULL, coordinates + s->info.population, sizeof *values);
    if (!values) return throng_fail_memory(err);
    throng_status status = throng_swarm_read(s->swarm, values, values + coordinates, err);
    uint64_t hash = 0, bits;
    for (size_t i = 0; i < coordinates + s->info.population; i++) {
        memcpy(&bits, values + i, sizeof bits);
        hash = throng_mix(hash ^ bits);
    }
    throng_release(NULL, values);
    (void)snprintf(out, 17, "%016" PRIx64, hash);
    return status;
}

// JSON has no infinity.
static json_t *cost_as_json(double cost) { return isfinite(cost) ? json_real(cost) : json_null(); }

static json_t *list_as_json(const double *values, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) json_array_append_new(list, json_real(values[i]));
    return list;
}

static const char *ending(const search *s) {
    return s->info.stop ? swarm_stop_name(s->info.stop) : "interrupt";
}

static throng_status write_summary(const search *s, throng_error *err) {
    const throng_swarm_def *def = &s->options.def;
    const throng_swarm_info *info = &s->info;
    char hash[17];
    RETURN_IF_FAILED(hash_state(s, hash, err));
    const struct {
        const char *key;
        json_t *value;
    } entries[] = {
        {"algorithm", throng_json_text(throng_algorithm_name(s->algorithm))},
        {"function", throng_json_text(def->function)},
        {"dimensions", json_integer(info->dimensions)},
        {"population", json_integer(info->population)},
        {"best_cost", cost_as_json(info->best_cost)},
        {"best_average_cost", cost_as_json(info->best_average_cost)},
        {"final_average_cost", cost_as_json(info->average_cost)},
        {"best_position", list_as_json(info->best, info->dimensions)},
        {"offset", list_as_json(info->offset, info->dimensions)},
        {"strengths", list_as_json(info->strengths, info->attractor_count)},
        {"trap", info->trap < 0 ? json_null() : json_integer(info->trap)},
        {"iterations", json_integer(info->iterations)},
        {"evaluations", json_integer((json_int_t)info->evaluations)},
        {"stopped_by", json_string(ending(s))},
        {"state_hash", json_string(hash)},
        {"seconds", json_real(s->seconds)},
        {"device", json_string(throng_device_name(def->device))},
        {"simd", def->device
                     ? json_null()
                     : json_string(throng_simd_name(def->simd ? def->simd : throng_simd_best()))},
    };
    json_t *summary = json_object();
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        json_object_set_new(summary, entries[i].key, entries[i].value);
    return throng_json_write(summary, s->outputs[SUMMARY], err);
}

static void print_result(const search *s) {
    enum { SHOWN = 10 };
    const throng_swarm_info *info = &s->info;
    printf("%s on %s: %u iterations, %" PRIu64 " evaluations, %.3g s; stopped by %s\n",
           throng_algorithm_name(s->algorithm), s->options.def.function, info->iterations,
           info->evaluations, s->seconds, ending(s));
    printf("Best cost           %.6g at", info->best_cost);
    for (uint32_t d = 0; d < info->dimensions && d < SHOWN; d++)
        printf("%s %.6g", d ? "," : "", info->best[d]);
    printf("%s\nBest average cost   %.6g\nFinal average cost  %.6g\n",
           info->dimensions > SHOWN ? ", ..." : "", info->best_average_cost, info->average_cost);
    if (info->trap >= 0)
        printf("The attractor %s is a trap, of strength %.4g.\n",
               s->options.attractors.items[info->trap], info->strengths[info->trap]);
}

static throng_status carry_out(search *s, throng_error *err) {
    RETURN_IF_FAILED(swarm_options_read(COMMAND, &s->options, err));
    RETURN_IF_FAILED(throng_algorithm_load(s->algorithm_name, &s->algorithm, err));
    s->options.def.algorithm = s->algorithm;
    RETURN_IF_FAILED(open_outputs(s, err));
    interrupt_catch();
    double start = bench_now();
    RETURN_IF_FAILED(throng_swarm_create(&s->options.def, &s->swarm, err));
    RETURN_IF_FAILED(note_iteration(s, err));
    while (!s->info.stop && !interrupt_noted()) {
        RETURN_IF_FAILED(throng_swarm_step(s->swarm, err));
        RETURN_IF_FAILED(note_iteration(s, err));
    }
    s->seconds = bench_now() - start;
    if (s->outputs[SUMMARY]) RETURN_IF_FAILED(write_summary(s, err));
    RETURN_IF_FAILED(outputs_publish(s->outputs, OUTPUT_COUNT, err));
    if (!outputs_use_standard(s->outputs, OUTPUT_COUNT)) print_result(s);
    if (s->info.stop) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng " COMMAND ": interrupted; the outputs end at iteration %u",
                       s->info.iterations);
}

throng_status swarm_run(char **arguments, throng_error *err) {
    search s = {.algorithm_name = "firefly"};
    const option own[] = {
        {"--algorithm", "NAME|FILE", "firefly (default), pso, abc, or a file",
         .text = &s.algorithm_name},
        {"--summary", "F.json", "The costs and the best point; - is standard output",
         .text = &s.paths[SUMMARY]},
        {"--history", "F.csv", "The best and average costs after each iteration",
         .text = &s.paths[HISTORY]},
        {0},
    };
    option table[SWARM_OPTION_ROOM];
    swarm_options_table(&s.options, own, table);
    const command_syntax syntax = {
        .name = COMMAND,
        .about = "Searches for the least of a function, which may be a formula in x, y and z or\n"
                 "x1, x2 and so on. Inside sum(), mean() or prod(), x is each coordinate in turn.",
        .examples =
            "  throng swarm run --algorithm abc --population 15 --iterations 45\n"
            "  throng swarm run --function rastrigin --dimensions 10 --bounds -5,5 --offset 1\n"
            "  throng swarm run --function '(x^2 + y - 11)^2 + (x + y^2 - 7)^2' --bounds -5,5\n",
        .options = table,
    };
    command_line line;
    throng_status status = options_parse(&syntax, arguments, &line, err);
    if (!status && !line.helped) status = carry_out(&s, err);
    for (int i = 0; i < OUTPUT_COUNT; i++) throng_output_close(s.outputs[i]);
    throng_swarm_destroy(s.swarm);
    throng_algorithm_destroy(s.algorithm);
    swarm_options_free(&s.options);
    return status;
}
