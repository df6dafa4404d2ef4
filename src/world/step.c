// A tick: plan, sort, count, steer, report, and move people between sheets.
#include "base/error.h"
#include "base/sort.h"
#include "base/try.h"
#include "gpu/gpu.h"
#include "world/flow.h"
#include "world/models.h"
#include "world/searches.h"
#include "world/sharing.h"

#define ROWS_IN_ITEM 1024
#define CARRYING (-1) // As the model of a pass.
#define GLANCE_SECONDS 0.4
#define WHIM_SECONDS 1.6
#define LARGE 0.3     // A radius.
#define MAX_TICKS 1e9 // In one call.

static uint32_t items_of(const throng_world *world) {
    return (world->row_count + ROWS_IN_ITEM - 1) / ROWS_IN_ITEM;
}

static uint32_t end_of_item(const throng_world *world, uint32_t item) {
    uint32_t end = (item + 1) * ROWS_IN_ITEM;
    return end < world->row_count ? end : world->row_count;
}

static void plan_item(void *context, uint32_t item, uint32_t worker) {
    throng_world *world = context;
    for (uint32_t row = item * ROWS_IN_ITEM, end = end_of_item(world, item); row < end; row++)
        if (world->rows.selves[row].tag & THRONG_UNPLANNED)
            throng_plan_row(world, world->searchers[worker], row);
}

static void plan(throng_world *world) {
    if (world->has_unplanned) throng_tasks_run(world->tasks, plan_item, world, items_of(world));
    world->has_unplanned = false;
}

typedef struct steering {
    throng_world *world;
    throng_step step;
} steering;

// Returns how many chores it listed.
static uint32_t make_pass(const steering *job, uint32_t item, int32_t model, throng_chore *chores) {
    throng_world *world = job->world;
    throng_steer_fn *kernel = model > THRONG_ORCA ? world->steer_others : world->steer;
    if (model == CARRYING) kernel = world->flow->carry;
    throng_step step = job->step;
    step.model = model;
    uint32_t count = 0;
    for (uint32_t row = item * ROWS_IN_ITEM, end = end_of_item(world, item); row < end;) {
        uint32_t band = throng_band_of(world, step.bodies[row].y);
        uint32_t last = step.bands[band + 1] < end ? step.bands[band + 1] : end;
        step.focus = throng_focus_at(world, step.bodies[row].y);
        count += kernel(&step, band, row, last, chores + count);
        row = last;
    }
    return count;
}

static void prepare_item(void *context, uint32_t item, uint32_t worker) {
    const steering *job = context;
    throng_chore none[1];
    (void)worker;
    for (uint32_t row = item * ROWS_IN_ITEM, end = end_of_item(job->world, item); row < end; row++)
        throng_show_nature(job->world, row);
    if (job->step.models & 1U << THRONG_ELASTIC) make_pass(job, item, THRONG_PAIRING, none);
}

static void steer_item(void *context, uint32_t item, uint32_t worker) {
    const steering *job = context;
    throng_world *world = job->world;
    throng_chore chores[ROWS_IN_ITEM + 1];
    uint32_t count = 0;
    for (int32_t model = THRONG_WALK; model <= THRONG_VISION; model++)
        if (job->step.models & 1U << model) count += make_pass(job, item, model, chores + count);
    if (world->flow) count += make_pass(job, item, CARRYING, chores + count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = chores[i].row;
        throng_errand errand = throng_review_chore(world, &chores[i]);
        if (errand) throng_run_errand(world, world->searchers[worker], row, errand);
        bool blocked = throng_note_blocker(world, chores[i]);
        if (blocked || job->step.selves[row].tag & THRONG_NEWS)
            world->order.keys[atomic_fetch_add(&world->news_count, 1)] =
                (uint64_t)job->step.selves[row].serial << 32 | (blocked ? THRONG_BLOCKED : 0) | row;
    }
}

static int32_t review_mask(const throng_world *world) {
    const throng_place *place = world->place;
    // On one piece of ground with no corners, nothing can come between a person and a point.
    if (!place->graph.corner_count && place->ground->border.count == 1 && !world->route_count &&
        !world->obstacles.count)
        return -1;
    return (int32_t)throng_review_ticks(world) - 1;
}

// Many small bodies can touch a large one, which is solid only if it sees them all.
static int32_t neighbours_needed(const throng_world *world) {
    double needed = 0;
    if (world->models != 1U << THRONG_ORCA && world->largest > LARGE * THRONG_METRE)
        needed = fmin(5.0 * world->largest / world->smallest, THRONG_MAX_NEIGHBOURS);
    return (int32_t)fmax(world->def.neighbours, needed);
}

static void describe_step(throng_world *world) {
    throng_bounds bounds = world->place->ground->bounds;
    uint32_t glance = throng_ticks_in(world, GLANCE_SECONDS) + (world->time_step > GLANCE_SECONDS);
    world->step = (throng_step){
        .bounds = {bounds.low.x, bounds.low.y, bounds.high.x, bounds.high.y},
        .focus = throng_tiles_in_focus(world),
        .range = world->range,
        .neighbours = neighbours_needed(world),
        .tick = throng_low_bits(world->ticks),
        .review_mask = review_mask(world),
        .glancing = world->ticks % glance == 0,
        .spell = (int32_t)(world->ticks / throng_ticks_in(world, WHIM_SECONDS) & 0xffff),
        .model = (int32_t)world->def.model,
        .models = world->models,
        .has_placed = world->has_placed,
        .time_step = (float)world->time_step,
        .horizon = (float)world->def.horizon,
        .max_speed = (float)fmin(world->def.max_speed, throng_top_speed(world))};
    if (world->models >> THRONG_ELASTIC) world->step.tuning = throng_tuning_of(world);
}

static throng_status take_census(throng_world *world, throng_error *err) {
    const throng_place *place = world->place;
    if (!throng_needs_census(world)) return THRONG_OK;
    for (uint32_t row = 0; row < world->row_count; row++) throng_count_row(world, row);
    RETURN_IF_FAILED(throng_share_census(world, err));
    for (uint32_t i = 0; i < world->census.queue_count; i++) throng_total_queue(world, i);
    for (uint32_t i = 0; i < place->gates.count; i++) throng_total_gate(world, i);
    for (uint32_t i = 0; i < place->link_count; i++) throng_total_traffic(world, i);
    for (uint32_t i = 0; i < world->group_count; i++) throng_keep_group(world, i);
    for (uint32_t row = 0; place->link_count && row < world->row_count; row++)
        throng_give_turn(world, row);
    return THRONG_OK;
}

static void steer(throng_world *world) {
    steering job = {world, throng_step_over(world)};
    atomic_store(&world->news_count, 0);
    if (job.step.natures) throng_tasks_run(world->tasks, prepare_item, &job, items_of(world));
    throng_tasks_run(world->tasks, steer_item, &job, items_of(world));
}

static uint32_t row_in_news(uint64_t key) { return (uint32_t)key & ~THRONG_BLOCKED; }

static void settle(throng_world *world) {
    uint64_t *news = world->order.keys, *end = news + atomic_load(&world->news_count);
    for (uint64_t *key = news; key < end; key++)
        if (*key & THRONG_BLOCKED && !throng_judge_row(world, row_in_news(*key)))
            *key ^= THRONG_BLOCKED;
    for (const uint64_t *key = news; key < end; key++)
        if (*key & THRONG_BLOCKED) throng_settle_row(world, world->searchers[0], row_in_news(*key));
}

void throng_report_person(throng_world *world, const throng_person *person, bool leaves) {
    throng_event_kind kind = THRONG_EVENT_UNREACHABLE;
    if (person->status == THRONG_ARRIVED) kind = leaves ? THRONG_EVENT_LEFT : THRONG_EVENT_ARRIVED;
    if (kind == THRONG_EVENT_LEFT) {
        if (throng_remove_slot(world, person->id.slot, NULL) != THRONG_OK) return;
        world->left++;
    }
    world->reporting = true;
    if (world->def.on_event) world->def.on_event(world->def.event_context, kind, person);
    world->reporting = false;
}

static void report(throng_world *world) {
    uint32_t count = atomic_load(&world->news_count);
    throng_sort_keys(world->order.keys, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = row_in_news(world->order.keys[i]);
        const throng_body *body = &world->rows.bodies[row];
        throng_self *self = &world->rows.selves[row];
        // An earlier event's handler may have removed them, or given them a new goal.
        if (!throng_take_news(self, body)) continue;
        throng_person person = throng_person_from(world, body, NULL, self);
        // Their row is at hand, which saves looking up everybody's.
        world->slots[person.id.slot].row = row;
        throng_report_person(world, &person, world->plans[person.id.slot].then == THRONG_LEAVE);
    }
}

static throng_status check_idle(const throng_world *world, throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (world->reporting)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "an event handler may not step or plan");
    return world->gpu ? throng_gpu_status(world->gpu, err) : THRONG_OK;
}

// src/gpu/tick.c has the same stages, in the same order.
static throng_status tick(throng_world *world, throng_error *err) {
    throng_status status = world->flow ? throng_advance_flow(world, err) : THRONG_OK;
    if (status != THRONG_OK) return status;
    throng_assign_queues(world);
    describe_step(world);
    throng_mosaic_describe(world);
    if (world->gpu) return throng_gpu_tick(world->gpu, err);
    plan(world);
    throng_mirror_links(world);
    if (world->sharing) RETURN_IF_FAILED(throng_order_with_ghosts(world, err));
    else throng_order_rows(world);
    RETURN_IF_FAILED(take_census(world, err));
    throng_guide_rows(world);
    throng_search_rows(world);
    steer(world);
    settle(world);
    throng_accept_moves(world);
    world->ticks++;
    report(world);
    return throng_run_links(world, err);
}

throng_status throng_world_plan(throng_world *world, throng_error *err) {
    throng_status status = check_idle(world, err);
    if (status != THRONG_OK) return status;
    if (world->gpu) return throng_gpu_plan(world->gpu, err);
    plan(world);
    return THRONG_OK;
}

throng_status throng_world_step(throng_world *world, throng_error *err) {
    throng_status status = check_idle(world, err);
    return status == THRONG_OK ? tick(world, err) : status;
}

throng_status throng_world_advance(throng_world *world, double seconds, throng_error *err) {
    throng_status status = check_idle(world, err);
    if (status != THRONG_OK) return status;
    double dt = world->time_step;
    if (!(seconds >= 0 && seconds <= MAX_TICKS * dt))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "cannot advance by %g; expected seconds from 0 to %g", seconds,
                           MAX_TICKS * dt);
    // Slices such as 1/30 s add up to a hair less than the tick that they are meant to fill.
    double total = world->remainder + seconds, ticks = floor(total / dt + 1e-6);
    world->remainder = total - ticks * dt;
    for (uint64_t i = 0; i < (uint64_t)ticks && status == THRONG_OK; i++) status = tick(world, err);
    return status;
}
