// A flow's part of a snapshot: its settings, the route of its outlets, the lattice's step, and then
// nine planes of populations, the crowding and the current. Its walls and drive are made again.
#include "base/random.h"
#include "base/try.h"
#include "world/flow.h"

#define SECTION 0x776f6c66U // "flow"
enum { PLANES = 9 + 1, CHUNK = 2048 };

uint64_t throng_flow_hash(const throng_world *world) {
    if (!world->flow) return 0;
    const int32_t *current = world->guides[world->flow->guide].cells;
    uint64_t sum = 0;
    for (uint64_t i = 0; i < world->flow->lattice->cells; i++)
        sum += throng_mix(i << 32 | (uint32_t)current[i]);
    return sum;
}

static void code_flow(throng_codec *c, throng_flow_def *def, throng_route_id *outlets,
                      uint64_t *steps) {
    double *const numbers[] = {&def->centre.x, &def->centre.y,        &def->speed, &def->density,
                               &def->cell,     &def->relaxation_time, &def->push};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) throng_code_double(c, numbers[i]);
    throng_code_u32(c, &def->substeps);
    throng_code_u32(c, &outlets->slot);
    throng_code_u32(c, &outlets->generation);
    throng_code_u64(c, steps);
}

// Any bits are safe in them: what is no number is reported as a lattice that has blown up.
static throng_status code_planes(throng_codec *c, const throng_lattice *lattice,
                                 throng_error *err) {
    for (size_t plane = 0; plane < PLANES; plane++)
        for (size_t first = 0; first < lattice->cells; first += CHUNK) {
            uint32_t words[CHUNK] = {0};
            uint32_t buffer = plane < 9 ? THRONG_LATTICE_POPULATIONS : THRONG_LATTICE_CROWDING;
            size_t count = lattice->cells - first < CHUNK ? lattice->cells - first : CHUNK;
            size_t offset = 4 * (plane % 9 * (size_t)lattice->shape.plane + first);
            if (c->out)
                RETURN_IF_FAILED(
                    throng_engine_read(lattice->engine, buffer, offset, words, 4 * count, err));
            for (size_t i = 0; i < count; i++) throng_code_u32(c, &words[i]);
            if (c->in)
                RETURN_IF_FAILED(
                    throng_engine_write(lattice->engine, buffer, offset, words, 4 * count, err));
        }
    return THRONG_OK;
}

bool throng_save_flow(throng_codec *c, const throng_world *world) {
    if (!world->flow) return true;
    throng_crowd_flow flow = *world->flow;
    uint64_t steps = flow.lattice->steps;
    throng_code(c, SECTION);
    code_flow(c, &flow.def, &flow.outlets, &steps);
    if (flow.failure.status || code_planes(c, flow.lattice, NULL) != THRONG_OK) return false;
    for (uint32_t i = 0; i < flow.lattice->cells; i++)
        throng_code(c, (uint32_t)world->guides[flow.guide].cells[i]);
    return true;
}

static bool are_outlets(const throng_world *world, throng_route_id id) {
    const throng_route *route = throng_find_route(world, id);
    for (uint32_t i = 0; route && i < route->stop_count; i++)
        if (route->stops[i].given.kind != THRONG_STOP_AREA) return false;
    return route || !id.generation;
}

static bool is_anybody_carried(const throng_world *world) {
    for (uint32_t row = 0; row < world->row_count; row++)
        if (throng_is_carried(world->rows.aims[row].manner)) return true;
    return false;
}

throng_status throng_load_flow(throng_codec *c, throng_world *world, throng_error *err) {
    throng_codec ahead = *c;
    if (!throng_codec_holds(c, 1, 1) || throng_code(&ahead, 0) != SECTION)
        return is_anybody_carried(world) ? THRONG_BAD_INPUT : THRONG_OK;
    *c = ahead;
    throng_flow_def def = {0};
    throng_route_id outlets = {0};
    uint64_t steps = 0;
    code_flow(c, &def, &outlets, &steps);
    throng_flow_plan plan;
    const char *setting;
    if (!are_outlets(world, outlets) ||
        throng_plan_flow(&def, world->place, world->time_step, &plan, &setting, NULL) ||
        !throng_codec_holds(c, (uint32_t)throng_raster_size(plan.raster), PLANES + 1))
        return THRONG_BAD_INPUT;
    RETURN_IF_FAILED(throng_start_flow(world, &def, outlets, err));
    throng_lattice *lattice = world->flow->lattice;
    lattice->steps = steps;
    RETURN_IF_FAILED(code_planes(c, lattice, err));
    for (uint32_t i = 0; i < lattice->cells; i++)
        throng_code_i32(c, &world->guides[world->flow->guide].cells[i]);
    return THRONG_OK;
}
