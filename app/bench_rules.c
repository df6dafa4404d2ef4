#include "bench_rules.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "bench_trial.h"
#include "mind/fuzzy.h"

// Every variable has the sets of the paper's Listing 1.
static throng_status add_variable(throng_fuzzy *system, throng_error *err) {
    const char *const names[] = {"low", "middling", "high"};
    const double points[3][6] = {
        {0, 1, 30, 1, 50, 0}, {35, 0, 50, 1, 65, 0}, {60, 0, 80, 1, 100, 1}};
    uint32_t number = system->variable_count;
    char name[16];
    (void)snprintf(name, sizeof name, "v%u", (unsigned)number);
    const throng_fuzzy_variable variable = {
        .name = name, .is_output = number % 3 == 2, .high = 100};
    RETURN_IF_FAILED(throng_fuzzy_add_variable(system, &variable, err));
    for (int i = 0; i < 3; i++) {
        const throng_fuzzy_set set = {
            .name = names[i], .variable = number, .numbers = points[i], .number_count = 6};
        RETURN_IF_FAILED(throng_fuzzy_add_set(system, &set, err));
    }
    return THRONG_OK;
}

static throng_status add_inference(throng_fuzzy *system, uint32_t k, throng_error *err) {
    const uint32_t verdicts[3][3] = {{0, 0, 1}, {0, 1, 2}, {1, 2, 2}};
    uint32_t first = 3 * k, second = k % 2 ? first - 1 : first + 1;
    for (int i = 0; i < 3; i++) RETURN_IF_FAILED(add_variable(system, err));
    RETURN_IF_FAILED(throng_fuzzy_add_block(system, &(throng_fuzzy_block){0}, err));
    for (uint32_t a = 0; a < 3; a++)
        for (uint32_t b = 0; b < 3; b++) {
            throng_fuzzy_node both = {.kind = THRONG_NODE_AND};
            const throng_fuzzy_conclusion then = {.set = 3 * (first + 2) + verdicts[a][b]};
            throng_fuzzy_rule rule = {
                .block = k, .weight = 1, .conclusions = &then, .conclusion_count = 1};
            RETURN_IF_FAILED(throng_fuzzy_add_node(
                system, &(throng_fuzzy_node){.set = 3 * first + a}, &both.left, err));
            RETURN_IF_FAILED(throng_fuzzy_add_node(
                system, &(throng_fuzzy_node){.set = 3 * second + b}, &both.right, err));
            RETURN_IF_FAILED(throng_fuzzy_add_node(system, &both, &rule.condition, err));
            RETURN_IF_FAILED(throng_fuzzy_add_rule(system, &rule, err));
        }
    return THRONG_OK;
}

throng_status bench_rules_create(uint32_t inferences, throng_fuzzy **out, throng_error *err) {
    throng_fuzzy *system;
    RETURN_IF_FAILED(throng_fuzzy_create("bench", NULL, NULL, &system, err));
    throng_status status = THRONG_OK;
    for (uint32_t k = 0; k < inferences && !status; k++) status = add_inference(system, k, err);
    if (!status) status = throng_fuzzy_finish(system, err);
    if (status) throng_fuzzy_destroy(system);
    else *out = system;
    return status;
}

float bench_rules_input(uint32_t variable, uint32_t person) {
    return (float)(100 * throng_uniform(throng_mix((uint64_t)variable << 32 | person)));
}

// The game sends its values, asks for 1 to 10 inferences, and now and then reads the last of them.
static throng_status update(throng_minds *minds, uint32_t number, uint32_t people, float *values,
                            bench_match *match, throng_error *err) {
    uint32_t outputs[BENCH_CHAIN], count = 1 + 7 * number % BENCH_CHAIN;
    bool reads = (number + 1) * BENCH_READS / BENCH_UPDATES > number * BENCH_READS / BENCH_UPDATES;
    double start = bench_now();
    clock_t cpu_start = clock();
    for (uint32_t k = 0; k < count; k++) {
        outputs[k] = 3 * k + 2;
        if (k % 2 == 0)
            RETURN_IF_FAILED(
                throng_minds_share(minds, 3 * k + 1, bench_rules_input(3 * k + 1, number), err));
    }
    RETURN_IF_FAILED(throng_minds_infer(minds, outputs, count, err));
    if (reads)
        RETURN_IF_FAILED(throng_minds_read(minds, outputs[count - 1], 0, people, values, err));
    // The hash is not timed. It follows a read, so a GPU is idle meanwhile.
    match->cpu_seconds += (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    match->seconds += bench_now() - start;
    match->inferences += (uint64_t)count * people;
    for (uint32_t i = 0, bits; reads && i < people; i++) {
        memcpy(&bits, &values[i], sizeof bits);
        match->hash = 1000003 * match->hash + bits;
    }
    return THRONG_OK;
}

static throng_status play(throng_minds *minds, uint32_t people, float *values, bench_match *match,
                          throng_error *err) {
    for (uint32_t v = 0; v < 3 * BENCH_CHAIN; v += 3) {
        for (uint32_t i = 0; i < people; i++) values[i] = bench_rules_input(v, i);
        RETURN_IF_FAILED(throng_minds_write(minds, v, 0, people, values, err));
    }
    // A driver may compile a kernel when it is first launched.
    RETURN_IF_FAILED(update(minds, BENCH_UPDATES - 1, people, values, &(bench_match){0}, err));
    for (uint32_t i = 0; i < BENCH_UPDATES; i++)
        RETURN_IF_FAILED(update(minds, i, people, values, match, err));
    return THRONG_OK;
}

throng_status bench_match_run(throng_minds_def def, bench_match *match, throng_error *err) {
    *match = (bench_match){0};
    throng_fuzzy *system;
    RETURN_IF_FAILED(bench_rules_create(BENCH_CHAIN, &system, err));
    def.system = system;
    throng_minds *minds = NULL;
    float *values = throng_allocate(NULL, def.count, sizeof *values);
    throng_status status =
        values ? throng_minds_create(&def, &minds, err) : throng_fail_memory(err);
    if (!status) status = play(minds, def.count, values, match, err);
    throng_minds_destroy(minds);
    throng_release(NULL, values);
    throng_fuzzy_destroy(system);
    return status;
}
