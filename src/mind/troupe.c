// Making a troupe, and the calls that read and change one between steps.
#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "mind/engine.h"
#include "mind/troupe_world.h"

_Static_assert(sizeof(throng_mind) == THRONG_MIND_HEADER * sizeof(int32_t), "the header's words");
_Static_assert(KIND_PAINT == THRONG_MAP_PAINT && KIND_GRADIENT == THRONG_MAP_GRADIENT, "the kinds");

void throng_troupe_def_init_sized(throng_troupe_def *def, size_t size, size_t map_size,
                                  size_t destination_size) {
    const throng_troupe_def defaults = {.map_size = (uint32_t)map_size,
                                        .destination_size = (uint32_t)destination_size};
    throng_def_init(def, size, &defaults, sizeof defaults);
}

static throng_status read_def(const throng_troupe_def *def, throng_troupe_def *own,
                              throng_error *err) {
    *own = (throng_troupe_def){0};
    throng_status status =
        throng_def_read(own, sizeof *own, sizeof *own, def, "throng_troupe_def", err);
    const throng_limit limits[] = {
        {"machine_count", own->machine_count, 0, THRONG_MAX_MACHINES},
        {"map_count", own->map_count, 0, THRONG_MAX_MAPS},
        {"map_size", own->map_size, sizeof(throng_map), sizeof(throng_map)},
        {"destination_size", own->destination_size, sizeof(throng_destination),
         sizeof(throng_destination)}};
    if (status == THRONG_OK)
        status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK) return status;
    bool whole = own->world && (own->machines || !own->machine_count) &&
                 (own->maps || !own->map_count) && (own->destinations || !own->destination_count);
    for (uint32_t i = 0; whole && i < own->machine_count; i++) whole = own->machines[i];
    for (uint32_t i = 0; whole && i < own->destination_count; i++)
        whole = throng_destination_in(own, i).name;
    if (whole) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the troupe's def has a NULL; expected a world, and as many machines, maps "
                       "and named destinations as it counts");
}

static uint64_t digest_links(uint64_t digest, const throng_machine *machine,
                             const throng_troupe_def *def, const int32_t *links) {
    for (int32_t i = 0; i < machine->mention_count; i++)
        if (machine->mentions[i].use < THRONG_USE_DESTINATION)
            digest = throng_mix(digest ^ (uint32_t)links[i]);
    for (int32_t i = 0; i < machine->journey_count; i++)
        for (int32_t k = 0; k < machine->journeys[i].count; k++) {
            throng_destination to =
                throng_destination_in(def, (uint32_t)links[machine->journeys[i].destinations[k]]);
            throng_box box =
                to.area ? throng_area_bounds(to.area) : (throng_box){to.point.x, to.point.y, 0, 0};
            const double numbers[] = {box.x0, box.y0,    box.x1,
                                      box.y1, to.storey, machine->journeys[i].ending};
            for (size_t n = 0; n < sizeof numbers / sizeof *numbers; n++)
                digest = throng_mix(
                    digest ^ (uint64_t)(int64_t)throng_clamp(numbers[n] * 1000, -1e15, 1e15));
        }
    return digest;
}

static int32_t further(int32_t far, throng_measure measure) {
    int32_t length = measure.length < 0 ? -measure.length : measure.length;
    return length > far ? length : far;
}

// Somebody counts their neighbours, or reads paint some way off that another has spread.
static int32_t reach_of(const throng_troupe *troupe, const throng_machine *machine) {
    const throng_machine_table *table = &machine->table;
    int32_t looks = 0, cells = 0;
    for (int i = 0; i < THRONG_MAX_TESTS; i++) looks = further(looks, table->tests[i].measure);
    for (int32_t i = 0; i < table->input_count; i++) looks = further(looks, table->inputs[i]);
    for (const throng_grid *g = troupe->grids; g < troupe->grids + troupe->map_count; g++)
        if (g->kind == KIND_PAINT && (g->reach + 1) * g->cell > cells)
            cells = (g->reach + 1) * g->cell;
    return looks + cells + THRONG_METRE / 8;
}

static int32_t widest_brush(const throng_troupe *troupe) {
    int32_t widest = 0;
    for (const throng_machine_table *t = troupe->tables; t < troupe->tables + troupe->machine_count;
         t++)
        for (int32_t i = 0; i < t->brush_count; i++)
            if (t->brushes[i].radius > widest) widest = t->brushes[i].radius;
    return widest * (THRONG_METRE / 64);
}

static throng_status take_machine(throng_troupe *troupe, const throng_troupe_def *def,
                                  uint32_t index, throng_error *err) {
    const throng_machine *machine = troupe->machines[index] = def->machines[index];
    throng_machine_table *table = &troupe->tables[index];
    *table = machine->table;
    throng_status status = throng_link_machine(machine, def, table->links, err);
    if (status != THRONG_OK) return status;
    troupe->digest =
        digest_links(throng_mix(troupe->digest) ^ machine->digest, machine, def, table->links);
    if ((uint32_t)machine->mind_words > troupe->stride) troupe->stride = machine->mind_words;
    troupe->senses_speed |= machine->senses_speed;
    troupe->counts_near |= machine->widest_count > 0;
    if (reach_of(troupe, machine) > troupe->reach) troupe->reach = reach_of(troupe, machine);
    throng_beat *beat = &troupe->board.beat;
    beat->lists_all |= machine->counts_anybody;
    while (2 << beat->bucket_shift < machine->widest_count) beat->bucket_shift++;
    return machine->rules ? throng_troupe_use_rules(troupe, index, machine->rules, err) : THRONG_OK;
}

throng_status throng_troupe_use_rules(throng_troupe *troupe, uint32_t index,
                                      const throng_fuzzy *rules, throng_error *err) {
    throng_minds_def minds;
    throng_minds_def_init(&minds);
    minds.count = THRONG_INFERENCE_BATCH;
    minds.system = rules;
    minds.allocator = troupe->allocator;
    throng_minds *fresh;
    RETURN_IF_FAILED(throng_minds_create(&minds, &fresh, err));
    throng_minds_destroy(troupe->inferences[index]);
    troupe->inferences[index] = fresh;
    return THRONG_OK;
}

static throng_status allocate_people(throng_troupe *troupe, throng_error *err) {
    const throng_allocator *allocator = &troupe->allocator;
    throng_board *board = &troupe->board;
    uint32_t capacity = troupe->capacity = troupe->world->def.capacity;
    if ((uint64_t)capacity * troupe->stride > INT32_MAX)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the world has room for %u people; expected at most %u with these "
                           "machines",
                           capacity, INT32_MAX / troupe->stride);
    board->minds = throng_allocate(allocator, capacity, troupe->stride * sizeof(int32_t));
    board->actors = throng_allocate(allocator, capacity, sizeof *board->actors);
    board->buckets =
        throng_allocate(allocator, (size_t)2 << 2 * throng_bucket_bits(capacity), sizeof(uint32_t));
    troupe->rows = throng_allocate(allocator, capacity, sizeof *troupe->rows);
    troupe->own_plans = throng_allocate(allocator, capacity, sizeof *troupe->own_plans);
    bool whole =
        board->minds && board->actors && board->buckets && troupe->rows && troupe->own_plans;
    return whole ? THRONG_OK : throng_fail_memory(err);
}

throng_status throng_troupe_prepare(const throng_troupe_def *def, throng_troupe_def *own,
                                    throng_troupe **out, throng_error *err) {
    *out = NULL;
    throng_status status = read_def(def, own, err);
    if (status != THRONG_OK) return status;
    const throng_allocator *allocator = &own->world->def.allocator;
    throng_troupe *troupe = *out = throng_allocate(allocator, 1, sizeof *troupe);
    if (!troupe) return throng_fail_memory(err);
    troupe->world = own->world;
    troupe->allocator = *allocator;
    troupe->stride = THRONG_MIND_HEADER;
    troupe->machine_count = own->machine_count;
    uint64_t seed = throng_random(own->world->seed, THRONG_STREAM_MACHINE, 0, 0);
    troupe->board.beat.seed_low = (uint32_t)seed;
    troupe->board.beat.seed_high = (uint32_t)(seed >> 32);
    troupe->board.tables = troupe->tables =
        throng_allocate(allocator, own->machine_count, sizeof *troupe->tables);
    troupe->routes = throng_allocate(allocator, own->machine_count, sizeof *troupe->routes);
    if (!troupe->tables || !troupe->routes) return throng_fail_memory(err);
    status = throng_lay_maps(troupe, own, err);
    for (uint32_t i = 0; i < own->machine_count && status == THRONG_OK; i++)
        status = take_machine(troupe, own, i, err);
    troupe->reach += widest_brush(troupe);
    if (status == THRONG_OK) status = allocate_people(troupe, err);
    return status == THRONG_OK && own->world->gpu ? throng_troupe_open_device(troupe, err) : status;
}

throng_status throng_troupe_create(const throng_troupe_def *def, throng_troupe **out,
                                   throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "a troupe needs somewhere to go");
    throng_troupe_def own;
    throng_status status = throng_troupe_prepare(def, &own, out, err);
    if (status == THRONG_OK) status = throng_add_journeys(*out, &own, err);
    if (status == THRONG_OK) return status;
    throng_troupe_destroy(*out);
    *out = NULL;
    return status;
}

void throng_troupe_destroy(throng_troupe *troupe) {
    if (!troupe) return;
    throng_engine_close(troupe->engine);
    for (uint32_t i = 0; i < troupe->machine_count; i++)
        throng_minds_destroy(troupe->inferences[i]);
    const throng_allocator allocator = troupe->allocator;
    void *const blocks[] = {troupe->tables,
                            troupe->routes,
                            troupe->map_names,
                            troupe->grids,
                            troupe->board.cells,
                            troupe->board.minds,
                            troupe->board.actors,
                            troupe->board.buckets,
                            troupe->rows,
                            troupe->own_plans,
                            troupe};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}

// ---- Between steps ----

static throng_status check_person(const throng_troupe *troupe, throng_person_id id,
                                  throng_error *err) {
    if (!troupe) return throng_fail(err, THRONG_BAD_ARGUMENT, "the troupe is NULL");
    return throng_check_person_id(troupe->world, id, err);
}

throng_status throng_troupe_add(throng_troupe *troupe, throng_person_id id, uint32_t machine,
                                throng_error *err) {
    throng_status status = check_person(troupe, id, err);
    if (status != THRONG_OK) return status;
    const throng_limit known = {"machine", machine, 0, troupe->machine_count - 1.0};
    status = throng_check_limits(&known, 1, err);
    if (status != THRONG_OK) return status;
    // The orders of an earlier machine stand until this one takes them back.
    throng_mind fresh = {.generation = id.generation, .machine = machine + 1};
    const throng_mind *old = throng_living_mind(troupe, id.slot);
    if (old) {
        fresh.going = old->going;
        fresh.speed = old->speed;
        if ((old->going & ~THRONG_HALTED) >= THRONG_GO_JOURNEY) fresh.going |= THRONG_GOING_UNKNOWN;
    } else {
        troupe->own_plans[id.slot] = (throng_own_plan){0};
    }
    memset(throng_mind_at(troupe, id.slot), 0, troupe->stride * sizeof(int32_t));
    *throng_mind_at(troupe, id.slot) = fresh;
    return THRONG_OK;
}

throng_status throng_troupe_signal(throng_troupe *troupe, const char *name, double value,
                                   throng_error *err) {
    if (!troupe || !name)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the troupe or the signal's name is NULL");
    const char *known[THRONG_MAX_MAPS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < troupe->map_count; i++) {
        if (troupe->grids[i].kind != THRONG_MAP_SIGNAL) continue;
        known[count++] = troupe->map_names[i].name.text;
        if (strcmp(name, known[count - 1]) != 0) continue;
        uint32_t labels = troupe->map_names[i].label_count;
        const throng_limit limit = {name, value, labels ? 0 : -THRONG_MAX_MAP_NUMBER,
                                    labels ? labels - 1 : THRONG_MAX_MAP_NUMBER};
        throng_status status = throng_check_limits(&limit, 1, err);
        if (status == THRONG_OK)
            troupe->board.cells[troupe->grids[i].first] =
                (uint32_t)(labels ? throng_round(value) : throng_thousandths(value));
        return status;
    }
    known[count] = NULL;
    return throng_refuse_name(NULL, 0, "signal", name, known, err);
}

throng_status throng_troupe_set_value(throng_troupe *troupe, throng_person_id id, const char *name,
                                      double value, throng_error *err) {
    const throng_limit limit = {"the value", value, -THRONG_MAX_MAP_NUMBER, THRONG_MAX_MAP_NUMBER};
    throng_status status = check_person(troupe, id, err);
    if (status == THRONG_OK) status = throng_check_limits(&limit, 1, err);
    if (status != THRONG_OK) return status;
    throng_mind *mind = throng_living_mind(troupe, id.slot);
    if (!name || !mind)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "there is no value to set; expected a name, and somebody with a machine");
    const throng_machine *machine = troupe->machines[mind->machine - 1];
    int32_t index = throng_machine_find_value(machine, name);
    if (index >= 0 && !mind->states && !machine->value_traits[index])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "'%s' gets its start on their first step; expected it to be set after",
                           name);
    if (index >= 0) {
        ((int32_t *)mind)[machine->table.first_value + index] = throng_thousandths(value);
        return THRONG_OK;
    }
    const char *known[THRONG_MAX_VALUES + 1] = {0};
    for (int32_t i = 0; i < machine->table.value_count; i++)
        known[i] = machine->value_names[i].text;
    return throng_refuse_name(NULL, 0, "value", name, known, err);
}

const throng_mind *throng_mind_of(const throng_troupe *troupe, throng_person_id id) {
    return check_person(troupe, id, NULL) == THRONG_OK ? throng_living_mind(troupe, id.slot) : NULL;
}

const throng_mind *throng_next_mind(const throng_troupe *troupe, uint32_t *slot, uint32_t *serial) {
    for (; *slot < troupe->world->slot_count; ++*slot) {
        const throng_mind *mind = throng_living_mind(troupe, *slot);
        if (!mind) continue;
        *serial = throng_identity_of(troupe->world, (*slot)++).serial;
        return mind;
    }
    return NULL;
}

bool throng_troupe_read(const throng_troupe *troupe, throng_person_id id, throng_role *role,
                        size_t size) {
    const throng_mind *mind = throng_mind_of(troupe, id);
    if (!mind) return false;
    const throng_machine *machine = troupe->machines[mind->machine - 1];
    throng_role ours = {.machine = machine->name.text};
    for (int32_t layer = 0; mind->states && layer < machine->table.layer_count; layer++)
        ours.states[layer] = machine->state_names[throng_state_of(mind->states, layer)].text;
    int32_t action = mind->states ? throng_conduct_in(machine, mind->states).action : THRONG_UNSAID;
    if (action != THRONG_UNSAID) ours.action = machine->mentions[action].name.text;
    throng_copy_sized(role, size, &ours, sizeof ours);
    return true;
}
