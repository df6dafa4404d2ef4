// Fuzzy inference by random systems, on the device and on the CPU.
#include "checks.h"
#include "core/random_rules.h"

void check_inference(check *c) {
    if (c->model != THRONG_WALK) return; // Minds have no model.
    uint32_t systems = c->effort == TINY ? 1 : by_effort(c, 5, 200), people = 0;
    for (uint32_t seed = 0; seed < systems && !c->failed; seed++) {
        throng_minds_def def;
        throng_minds_def_init(&def);
        // The second has more rows than threads.
        def.count = c->effort == TINY ? 9 : seed == 1 ? by_effort(c, 5003, 1000003) : 301;
        throng_fuzzy *system = NULL;
        throng_error err;
        uint64_t expected = 0, hash = 0;
        throng_status status =
            random_rules(seed, seed % 4 == 1 ? STRAIGHT_RULES : ANY_RULES, NULL, &system, &err);
        def.system = system;
        if (!status) status = hash_inferences(&def, &expected, &err);
        def.device = c->device;
        def.device_number = c->device_number;
        if (!status) status = hash_inferences(&def, &hash, &err);
        throng_fuzzy_destroy(system);
        if (status) fail(c, "%s", err.message);
        else if (hash != expected) fail(c, "system %u gives other bits than on the CPU", seed);
        if (def.count > people) people = def.count;
    }
    set_figure(c, "same bits: %u random systems, up to %u people", systems, people);
}
