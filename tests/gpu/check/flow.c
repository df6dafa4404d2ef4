// A lattice on the device, and a crowd that a flow carries there among people who steer.
#include <stdlib.h>
#include <string.h>
#include <throng/flow.h>

#include "base/random.h"
#include "checks.h"
#include "script.h"

// A channel with an inlet, an outlet and scattered blocks. Free what it returns.
static float *run_channel(check *c, const throng_lattice_def *def) {
    size_t cells = (size_t)def->width * def->height;
    uint8_t *kinds = allocate(cells, 1);
    float *moments = allocate(3 * cells, sizeof *moments);
    for (size_t i = 0; i < cells; i++)
        kinds[i] = i % def->width == 0                ? THRONG_CELL_INLET
                   : i % def->width == def->width - 1 ? THRONG_CELL_OUTLET
                                                      : throng_mix(i) % 40 == 0;
    throng_lattice *lattice;
    throng_error err;
    if (throng_lattice_create(def, &lattice, &err) ||
        throng_lattice_set_cells(lattice, kinds, &err) ||
        throng_lattice_step(lattice, c->effort == TINY ? 2 : 101, &err) ||
        throng_lattice_read(lattice, moments, moments + cells, moments + 2 * cells, &err))
        fail(c, "%s", err.message);
    throng_lattice_destroy(lattice);
    free(kinds);
    return moments;
}

static void check_lattice(check *c) {
    throng_lattice_def def;
    throng_lattice_def_init(&def);
    def.width = c->effort == TINY ? 5 : by_effort(c, 45, 1021);
    def.height = c->effort == TINY ? 2 : by_effort(c, 12, 700);
    def.wrap_y = 1;
    def.force.y = 1e-5;
    size_t cells = (size_t)def.width * def.height;
    float *expected = run_channel(c, &def);
    def.device = c->device;
    def.device_number = c->device_number;
    float *found = run_channel(c, &def);
    expect(c, expected[cells + 1] > 0);
    if (memcmp((const void *)expected, (const void *)found, 3 * cells * sizeof *found) != 0)
        fail(c, "the lattice differs from the CPU's");
    free(expected);
    free(found);
}

static void add_flow(trial *t, throng_box exit) {
    const throng_area *outlet = box_area(t, exit);
    throng_flow_def def;
    throng_flow_def_init(&def);
    def.outlets = &outlet;
    def.outlet_count = 1;
    def.density = 2;
    def.cell = t->check->effort == TINY ? 1 : 0.5;
    throng_error err;
    for (role r = REFERENCE; r < ROLES && !t->check->failed; r++)
        if (t->replicas[r].world && throng_world_add_flow(t->replicas[r].world, &def, &err))
            fail_in(t, r, "%s", err.message);
}

// One in eight steers, against the flow.
static void add_people(trial *t, uint32_t count, throng_box start) {
    throng_error err;
    for (uint32_t i = 0; i < count && !t->check->failed; i++) {
        throng_person_id id = add(t, newcomer(t, 0, somewhere_in(t, 0, start), NO_ROUTE));
        if (i % 8 == 1) send(t, id, 0, (throng_point){0.5, 0.5}, THRONG_STAY);
        for (role r = REFERENCE; r < ROLES && i % 8 != 1; r++)
            if (t->replicas[r].world && throng_person_join_flow(t->replicas[r].world, id, &err))
                fail_in(t, r, "%s", err.message);
    }
}

static void check_tiny_crowd(check *c) {
    trial t;
    trial_prepare(&t, c, build_square(c, 3), 4);
    t.unwatched = true;
    trial_start(&t);
    add_flow(&t, (throng_box){2, 0, 3, 3});
    add_people(&t, 4, (throng_box){1.5, 1, 2.5, 2});
    trial_run_to(&t, 1);
    trial_end(&t);
}

static void check_crowd(check *c) {
    double side = by_effort(c, 12, 100);
    uint32_t people = by_effort(c, 90, 12000), ticks = by_effort(c, 40, 400);
    trial t;
    trial_prepare(&t, c, build_hall(c, side, 5), people + 9);
    t.unwatched = c->effort != FULL;
    trial_start(&t);
    add_flow(&t, (throng_box){side / 2 + 1, 0, side, side});
    const throng_box start = {1, 0, side / 2, side};
    add_people(&t, people, start);
    trial_run_to(&t, ticks / 4 + 1);
    throng_obstacle_id cart = add_obstacle(&t, 0, (throng_box){4, 2, 5, 4});
    add_people(&t, 9, start);
    trial_run_to(&t, ticks / 2 + 1);
    if (c->effort == FULL) trial_reload(&t, REFERENCE, c->device);
    must(&t, (call){MOVE_OBSTACLE, .obstacle = cart, .point = {0, 3}});
    trial_run_to(&t, ticks);
    expect(c, t.seen.events[THRONG_EVENT_LEFT] > 0 && t.seen.metres > people);
    trial_end(&t);
}

void check_flow(check *c) {
    if (c->model != THRONG_WALK) return; // A flow is the same among every model.
    check_lattice(c);
    (c->effort == TINY ? check_tiny_crowd : check_crowd)(c);
}
