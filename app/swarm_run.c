// throng swarm run: one algorithm, one function, and one seed or many.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <throng/device.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "device/cpu.h"
#include "formats/json.h"
#include "swarm.h"
#include "swarm_lab.h"

typedef struct search {
    lab lab;
    throng_swarm_info info; // Of the run that found the lowest cost.
} search;

// Of every position and cost, to show that two runs agree.
static throng_status hash_state(const search *s, char out[static 17], throng_error *err) {
    size_t coordinates = (size_t)s->info.population * s->info.dimensions;
    double *values = throng_allocate(NULL, coordinates + s->info.population, sizeof *values);
    if (!values) return throng_fail_memory(err);
    throng_status status = throng_swarm_read(s->lab.winner, values, values + coordinates, err);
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
    const throng_swarm_def *def = &s->lab.options.def;
    const throng_swarm_info *info = &s->info;
    char hash[17];
    RETURN_IF_FAILED(hash_state(s, hash, err));
    const struct {
        const char *key;
        json_t *value;
    } entries[] = {
        {"algorithm", throng_json_text(throng_algorithm_name(s->lab.algorithms[0]))},
        {"function", throng_json_text(def->function)},
        {"dimensions", json_integer(info->dimensions)},
        {"population", json_integer(info->population)},
        {"seed", json_sprintf("%" PRIu64, s->lab.winning_run->seed)},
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
        {"seconds", json_real(s->lab.winning_run->seconds)},
        {"device", json_string(throng_device_name(def->device))},
        {"simd", def->device
                     ? json_null()
                     : json_string(throng_simd_name(def->simd ? def->simd : throng_simd_best()))},
    };
    json_t *summary = json_object();
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        json_object_set_new(summary, entries[i].key, entries[i].value);
    return throng_json_write(summary, s->lab.outputs[LAB_SUMMARY], err);
}

static void print_result(const search *s) {
    enum { SHOWN = 10 };
    const throng_swarm_info *info = &s->info;
    printf("%s on %s: %u iterations, %" PRIu64 " evaluations, %.3g s; stopped by %s\n",
           throng_algorithm_name(s->lab.algorithms[0]), s->lab.options.def.function,
           info->iterations, info->evaluations, s->lab.winning_run->seconds, ending(s));
    printf("Best cost           %.6g at", info->best_cost);
    for (uint32_t d = 0; d < info->dimensions && d < SHOWN; d++)
        printf("%s %.6g", d ? "," : "", info->best[d]);
    printf("%s\nBest average cost   %.6g\nFinal average cost  %.6g\n",
           info->dimensions > SHOWN ? ", ..." : "", info->best_average_cost, info->average_cost);
    if (info->trap >= 0)
        printf("The attractor %s is a trap, of strength %.4g.\n",
               s->lab.options.attractors.items[info->trap], info->strengths[info->trap]);
}

static throng_status carry_out(search *s, throng_error *err) {
    lab *l = &s->lab;
    l->functions[0] = l->options.def.function;
    RETURN_IF_FAILED(lab_work(l, err));
    throng_swarm_describe(l->winner, &s->info);
    if (lab_may_speak(l) && l->results.seeds > 1) {
        RETURN_IF_FAILED(lab_print_table(&l->results, err));
        printf("\nThe best run had the seed %" PRIu64 ".\n", l->winning_run->seed);
    }
    if (lab_may_speak(l)) print_result(s);
    if (l->outputs[LAB_SUMMARY]) RETURN_IF_FAILED(write_summary(s, err));
    RETURN_IF_FAILED(lab_finish(l, err));
    return lab_sign_off(l, err);
}

throng_status swarm_run(char **arguments, throng_error *err) {
    search s = {.lab = {.command = "swarm run",
                        .algorithm_names = {"firefly"},
                        .results = {.algorithms = 1, .functions = 1, .seeds = 1}}};
    const option own[] = {
        {"--algorithm", "NAME|FILE", "firefly (default), pso, abc, or a file",
         .text = s.lab.algorithm_names},
        {"--summary", "F.json", "The costs and best point of the best run; - is standard output",
         .text = &s.lab.paths[LAB_SUMMARY]},
        {0},
    };
    const command_syntax syntax = {
        .about = "Searches for the least of a function, which may be a formula in x, y and z or\n"
                 "x1, x2 and so on. Inside sum(), mean() or prod(), x is each coordinate in turn.",
        .examples =
            "  throng swarm run --algorithm abc --population 15 --iterations 45\n"
            "  throng swarm run --function rastrigin --dimensions 10 --bounds -5,5 --offset 1\n"
            "  throng swarm run --function '(x^2 + y - 11)^2 + (x + y^2 - 7)^2' --bounds -5,5\n",
        .options = own,
    };
    command_line line;
    throng_status status = lab_parse(&s.lab, syntax, arguments, &line, err);
    if (!status && !line.helped) status = carry_out(&s, err);
    lab_release(&s.lab);
    return status;
}
