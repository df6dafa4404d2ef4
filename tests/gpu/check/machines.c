// A state machine that paints, counts neighbours and steers by a map, on the device and on the CPU.
#include <stdlib.h>
#include <string.h>

#include "checks.h"
#include "mind/machine.h"
#include "script.h"

enum { LAYER = 1, CALM, SHOUTING, FLEEING, NOISE = 0, METRE = 8192 };

// The tables are written out, since the reader of machines needs libraries that a GPU's host may
// lack.
static throng_machine *build_machine(void) {
    const int32_t sure = THRONG_CERTAIN, timer = THRONG_MIND_HEADER;
    const throng_state states[] = {{0},
                                   {FLEEING, .path = {LAYER}, .timer = timer, .starts = {0, 2}},
                                   {CALM, 0, 1, {LAYER, CALM}, timer + 1, .transitions = {0, 3}},
                                   {SHOUTING,
                                    0,
                                    1,
                                    {LAYER, SHOUTING},
                                    timer + 1,
                                    THRONG_COUNTED | THRONG_PAINTS,
                                    .transitions = {3, 4},
                                    .brushes = {0, 1}},
                                   {FLEEING,
                                    0,
                                    1,
                                    {LAYER, FLEEING},
                                    timer + 1,
                                    THRONG_STEERS,
                                    .transitions = {3, 4},
                                    .pulls = {0, 1}}};
    const throng_choice choices[] = {{CALM, sure / 2}, {SHOUTING, sure}, {FLEEING, sure}};
    const throng_transition transitions[] = {{0, 0, sure, 0, 0, {2, 3}},
                                             {200, 600, sure / 2, 0, 1, {1, 2}},
                                             {0, 0, sure, sure / 5000, THRONG_HOLDS, {1, 2}},
                                             {400, 1200, sure, 0, THRONG_HOLDS, {0, 1}}};
    const throng_test tests[] = {
        {{THRONG_MEASURE_MAP, NOISE, METRE / 2, 0}, 300, INT32_MAX, -1, THRONG_HOLDS, THRONG_FAILS},
        {{THRONG_MEASURE_NEAR, SHOUTING, 3 * METRE, 2},
         2000,
         INT32_MAX,
         -1,
         THRONG_HOLDS,
         THRONG_FAILS}};
    throng_machine *machine = allocate(1, sizeof *machine);
    throng_machine_table *table = &machine->table;
    memcpy(table->states, states, sizeof states);
    memcpy(table->choices, choices, sizeof choices);
    memcpy(table->transitions, transitions, sizeof transitions);
    memcpy(table->tests, tests, sizeof tests);
    table->layer_count = table->brush_count = table->pull_count = machine->mention_count = 1;
    table->layers[0] = LAYER;
    table->brushes[0] = (throng_brush){NOISE, 3 * 64, (1 << 30) / (9 * 64 * 64), 0, 1000};
    table->pulls[0] = (throng_pull){NOISE, -1000};
    machine->state_count = FLEEING;
    machine->mind_words = timer + 2;
    machine->widest_count = 3 * METRE;
    machine->mentions[NOISE] = (throng_mention){{"noise"}, THRONG_USE_PAINT, 0, 0};
    machine->state_names[FLEEING] = (throng_name){"fleeing"};
    for (int32_t state = LAYER; state <= FLEEING; state++)
        machine->conducts[state] =
            (throng_conduct){state == FLEEING ? THRONG_GO_MAPS : THRONG_GO_ROUTE,
                             THRONG_UNSAID,
                             0,
                             0,
                             THRONG_UNSAID,
                             THRONG_UNSAID};
    return machine;
}

static throng_troupe *start_troupe(trial *t, role r, const throng_machine *machine, uint32_t side) {
    const throng_map noise = {.name = "noise",
                              .kind = THRONG_MAP_PAINT,
                              .cell = 0.5,
                              .columns = 2 * side,
                              .rows = 2 * side};
    throng_troupe_def def;
    throng_troupe_def_init(&def);
    def.world = t->replicas[r].world;
    def.machines = &machine;
    def.maps = &noise;
    def.machine_count = def.map_count = 1;
    throng_troupe *troupe = NULL;
    throng_error err;
    if (t->check->failed) return NULL;
    throng_status status = throng_troupe_create(&def, &troupe, &err);
    for (uint32_t i = 0; i < t->count && !status; i++)
        status = throng_troupe_add(troupe, t->people[i].id, 0, &err);
    if (status) fail_in(t, r, "%s", err.message);
    return troupe;
}

void check_machines(check *c) {
    if (c->model != THRONG_WALK) return; // They have no model.
    uint32_t people = by_effort(c, 151, 20011), side = by_effort(c, 20, 230), fleeing = 0;
    throng_machine *machine = build_machine();
    trial t;
    trial_prepare(&t, c, build_square(c, side), people);
    t.def.time_step = 0.25;
    t.unwatched = true;
    trial_start(&t);
    scatter(&t, people, 0, add_wandering(&t, 0));
    trial_look(&t);
    throng_troupe *ours = start_troupe(&t, REFERENCE, machine, side),
                  *theirs = start_troupe(&t, UNREAD, machine, side);
    while (trial_before(&t, by_effort(c, 12, 100))) {
        trial_step(&t);
        throng_error err;
        if (throng_troupe_step(ours, &err) || throng_troupe_step(theirs, &err))
            fail(c, "%s", err.message);
        else if (throng_troupe_hash(ours) != throng_troupe_hash(theirs))
            fail(c, "tick %u: the machines' states differ from the CPU's", t.tick);
        throng_role doing;
        for (uint32_t i = 0; i < t.count; i++)
            fleeing += throng_troupe_read(ours, t.people[i].id, &doing, sizeof doing) &&
                       doing.states[0] && strcmp(doing.states[0], "fleeing") == 0;
    }
    expect(c, fleeing > people / 4);
    throng_troupe_destroy(ours);
    throng_troupe_destroy(theirs);
    trial_end(&t);
    free(machine);
}
