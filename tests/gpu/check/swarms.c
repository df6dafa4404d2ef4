// Swarms that use every switch, on the device and on the CPU.
#include "checks.h"
#include "core/swarm_sample.h"

void check_swarms(check *c) {
    if (c->model != THRONG_WALK) return; // Swarms have no model.
    static const char *const functions[] = {sample_formula, "ackley",     "griewank",
                                            "rastrigin",    "rosenbrock", "sphere"};
    uint32_t count = c->effort == TINY ? 1 : by_effort(c, 3, LENGTH(functions)), most = 0;
    for (uint32_t i = 0; i < count && !c->failed; i++) {
        throng_swarm_def def;
        throng_swarm_def_init(&def);
        def.function = functions[i];
        def.seed = i + 1;
        def.population = c->effort == TINY ? 9 : i == 1 ? by_effort(c, 1003, 1000003) : 70;
        def.iterations = c->effort == TINY ? 2 : by_effort(c, 4, 12);
        throng_error err;
        uint64_t expected = 0, hash = 0;
        throng_status status = hash_sample_swarm(def, &expected, &err);
        def.device = c->device;
        def.device_number = c->device_number;
        if (!status) status = hash_sample_swarm(def, &hash, &err);
        if (status) fail(c, "%s", err.message);
        else if (hash != expected) fail(c, "%s gives other bits than on the CPU", functions[i]);
        if (def.population > most) most = def.population;
    }
    set_figure(c, "same bits: %u functions, up to %u particles", count, most);
}
