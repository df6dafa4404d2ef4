#include "swarm_options.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"

#define NOT_GIVEN UINT32_MAX
#define FARTHEST 1e12

void swarm_options_table(swarm_options *o, const option *own, option *table) {
    *o = (swarm_options){.iterations = NOT_GIVEN};
    throng_swarm_def *def = &o->def;
    throng_swarm_def_init(def);
    def->seed = 1;
    def->threads = 0;
    const option shared[] = {
        {"--function", "NAME|FORMULA", "ackley (default), sphere, rastrigin, rosenbrock, griewank",
         .text = &def->function},
        {"--dimensions", "N", "Default 2", .whole = &def->dimensions, .low = 1,
         .high = THRONG_MAX_DIMENSIONS},
        {"--bounds", "LOW,HIGH", "Default -2,2. Or a pair for each dimension", .text = &o->bounds},
        {"--offset", "X[,Y...]", "Move the function; one number serves every dimension",
         .text = &o->offset},
        {"--scale", "S", "Stretch the function. Default 1", .number = &def->scale, .low = 1e-9,
         .high = 1e9},
        {"--population", "N", "Particles. Default 30", .whole = &def->population, .low = 1,
         .high = THRONG_MAX_PARTICLES},
        {"--pace", "P", "Divide every step by this. Default 1", .number = &def->pace, .low = 0.01,
         .high = 1e6},
        {"--seed", "N", "Default 1", .text = &o->seed},
        {"--iterations", "N", "Stop after these. Default 100, unless --evaluations is given",
         .whole = &o->iterations, .low = 1, .high = 1e9},
        {"--evaluations", "N", "Stop before finding more costs than this",
         .number = &o->evaluations, .low = 1, .high = 1e15},
        {"--target", "COST", "Stop at a cost this low", .number = &def->target, .low = -FLT_MAX,
         .high = FLT_MAX},
        {"--stall", "N", "Stop after so many iterations with no better cost", .whole = &def->stall,
         .low = 1, .high = 1e9},
        {"--attractor", "X,Y...", "Add a daisy. Their mean moves the function; a cluster is a trap",
         .texts = &o->attractors},
        {"--light", "I", "The strength that a trap must exceed. Default 1.245",
         .number = &def->light, .high = 1e9},
        {"--absorption", "G", "How fast a daisy's share in another's strength falls. Default 2",
         .number = &def->absorption, .high = 1e6},
        {"--dimming", "D", "Let daisies draw particles whose cost is poor. Default 0",
         .number = &def->dimming, .high = 1e6},
        {"--threads", "N", "Default every core. Never changes the result", .whole = &def->threads,
         .low = 1, .high = THRONG_MAX_THREADS},
        {"--simd", NULL, "Default auto. Never changes the result", .word = &o->simd,
         .words = simd_words},
        device_option(&o->device),
    };
    size_t count = 0;
    for (; own[count].name; count++) table[count] = own[count];
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++) {
        const option *same = own;
        while (same->name && strcmp(same->name, shared[i].name) != 0) same++;
        if (!same->name) table[count++] = shared[i];
    }
    table[count] = (option){0};
}

// Reads `group` numbers that serve every dimension, or that many for each. Number i of a group
// goes to the ith list of `out`.
static bool parse_lists(const char *text, uint32_t group, uint32_t dimensions, double *out) {
    size_t count = 0, room = (size_t)group * dimensions;
    for (const char *at = text;; at++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ",");
        double *number = out + count % group * dimensions + count / group;
        if (count++ == room || !throng_parse_number(at, length, number) || fabs(*number) > FARTHEST)
            return false;
        at += length;
        if (!*at) break;
    }
    for (size_t i = 0; count == group && i < room; i++) out[i] = out[i - i % dimensions];
    return count == group || count == room;
}

static throng_status read_point(const char *command, const char *name, const char *text,
                                uint32_t dimensions, double *out, throng_error *err) {
    if (parse_lists(text, 1, dimensions, out)) return THRONG_OK;
    char expected[96];
    (void)snprintf(expected, sizeof expected,
                   "one number, or %u with commas between, from -1e12 to 1e12", dimensions);
    return options_refuse(command, name, text, expected, err);
}

static throng_status read_lists(const char *command, swarm_options *o, throng_error *err) {
    throng_swarm_def *def = &o->def;
    size_t each = def->dimensions;
    o->numbers = throng_allocate(NULL, (3 + (size_t)o->attractors.count) * each, sizeof(double));
    if (!o->numbers) return throng_fail_memory(err);
    double *lows = o->numbers, *highs = lows + each, *offset = highs + each,
           *points = offset + each;
    bool valid = parse_lists(o->bounds ? o->bounds : "-2,2", 2, def->dimensions, lows);
    for (size_t d = 0; d < each; d++) valid = valid && lows[d] < highs[d];
    if (!valid)
        return options_refuse(command, "--bounds", o->bounds,
                              "LOW,HIGH from -1e12 to 1e12 with LOW below HIGH, such as -2,2, or "
                              "such a pair for each dimension",
                              err);
    def->lows = lows;
    def->highs = highs;
    def->low = lows[0];
    def->high = highs[0];
    def->offset = offset;
    if (o->offset)
        RETURN_IF_FAILED(read_point(command, "--offset", o->offset, def->dimensions, offset, err));
    def->attractors = points;
    def->attractor_count = o->attractors.count;
    for (uint32_t i = 0; i < o->attractors.count; i++)
        RETURN_IF_FAILED(read_point(command, "--attractor", o->attractors.items[i], def->dimensions,
                                    points + i * each, err));
    return THRONG_OK;
}

throng_status swarm_options_read(const char *command, swarm_options *o, throng_error *err) {
    throng_swarm_def *def = &o->def;
    if (o->seed && !throng_parse_whole(o->seed, &def->seed))
        return options_refuse(command, "--seed", o->seed, "a whole number from 0 to 2^64 - 1", err);
    def->evaluations = (uint64_t)o->evaluations;
    if (o->iterations != NOT_GIVEN) def->iterations = o->iterations;
    else if (def->evaluations) def->iterations = 0;
    device_choice device;
    RETURN_IF_FAILED(device_options_read(command, o->device, &device, err));
    def->device = device.kind;
    def->device_number = device.number;
    def->simd = (throng_simd)o->simd;
    return read_lists(command, o, err);
}

void swarm_options_free(swarm_options *options) {
    throng_release(NULL, options->attractors.items);
    throng_release(NULL, options->numbers);
}

const char *swarm_stop_name(throng_swarm_stop stop) {
    static const char *const names[] = {"running", "iterations", "evaluations",
                                        "target",  "stall",      "failed"};
    return names[stop];
}
