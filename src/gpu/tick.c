// A tick on a GPU. The host launches every stage without waiting, and then waits for the events.
// It does not know how long the device's lists are: a launch's size is only a guess at that.
#include <stdlib.h>

#include "base/try.h"
#include "gpu/session.h"
#include "world/guests.h"
#include "world/searches.h"
#include "world/sharing.h"

// Searches for each searcher in one launch. A driver that also runs a display may end a long one.
#define SEARCHES_IN_LAUNCH 16
#define MOST_ERRAND_LAUNCHES 4 // All but the first find nothing to do on most ticks.
#define LIST_GROUPS_ON_PROCESSOR 8

static void launch(throng_gpu *gpu, throng_entry entry, uint32_t groups) {
    throng_gpu_launch(gpu, entry, groups, (throng_arguments){{0}});
}

static uint32_t row_groups(const throng_gpu *gpu) {
    return throng_groups_for(gpu->rows + gpu->world->seam_rows / 4);
}

// For a list that holds a small part of the crowd on most ticks.
static uint32_t list_groups(const throng_gpu *gpu) {
    uint32_t most = gpu->backend->processors * LIST_GROUPS_ON_PROCESSOR;
    return row_groups(gpu) < most ? row_groups(gpu) : most;
}

void throng_gpu_sort(throng_gpu *gpu) {
    const throng_world *world = gpu->world;
    throng_bounds bounds = world->place->ground->bounds;
    uint32_t bands = throng_band_count(world), width = (uint32_t)(bounds.high.x - bounds.low.x),
             shift = 0;
    while ((uint64_t)bands * ((width >> shift) + 1) > bands + gpu->rows / 4) shift++;
    const throng_arguments grid = {{(uint32_t)world->order.height, shift, bands}};
    throng_gpu_launch(gpu, THRONG_ENTRY_bucket, row_groups(gpu), grid);
    throng_gpu_launch(gpu, THRONG_ENTRY_scan, (bands + gpu->rows / 2) / THRONG_TILE + 1, grid);
    throng_gpu_launch(gpu, THRONG_ENTRY_scan_totals, 1, grid);
    throng_gpu_launch(gpu, THRONG_ENTRY_scatter, row_groups(gpu) + bands / THRONG_TILE, grid);
    throng_gpu_launch(gpu, THRONG_ENTRY_gather, row_groups(gpu), grid);
    gpu->rows = world->count;
    gpu->newcomers = 0;
}

// Too little memory leaves the world as it was.
static throng_status bring_up_to_date(throng_gpu *gpu, throng_error *err) {
    throng_status status = throng_gpu_send_routes(gpu, err);
    if (status == THRONG_OK) status = throng_gpu_send_obstacles(gpu, err);
    if (status == THRONG_OK) status = throng_gpu_send_guides(gpu, err);
    if (status == THRONG_OK) status = throng_gpu_equip(gpu, err);
    if (status != THRONG_OK) return status;
    throng_gpu_flush(gpu);
    return throng_gpu_status(gpu, err);
}

// Shares a list of up to about `most` searches among at most so many launches.
static void launch_searches(throng_gpu *gpu, throng_entry entry, uint32_t most, uint32_t launches) {
    uint32_t part = gpu->stage.searcher_count * SEARCHES_IN_LAUNCH, first = 0;
    if (part <= most / launches) part = most / launches + 1;
    for (; most - first > part; first += part)
        throng_gpu_launch(gpu, entry, gpu->search_groups,
                          (throng_arguments){{first, first + part}});
    throng_gpu_launch(gpu, entry, gpu->search_groups, (throng_arguments){{first, UINT32_MAX}});
}

static void plan(throng_gpu *gpu) {
    if (!gpu->unplanned && !gpu->world->place->link_count) return;
    uint32_t most = gpu->unplanned < gpu->world->count ? gpu->unplanned : gpu->world->count;
    launch(gpu, THRONG_ENTRY_list_unplanned, row_groups(gpu));
    launch_searches(gpu, THRONG_ENTRY_plan, most, UINT32_MAX);
    launch(gpu, THRONG_ENTRY_mark, 1);
    gpu->unplanned = 0;
    throng_gpu_changed(gpu);
}

static throng_status swap_ghosts(throng_gpu *gpu, throng_error *err) {
    throng_world *world = gpu->world;
    if (!world->sharing) return THRONG_OK;
    RETURN_IF_FAILED(throng_gpu_open_rows(gpu, world->def.capacity - world->room, err));
    RETURN_IF_FAILED(world->sharing->send_ghosts(world->sharing, world, err));
    return world->sharing->take_ghosts(world->sharing, world, err);
}

static throng_status take_census(throng_gpu *gpu, throng_error *err) {
    throng_world *world = gpu->world;
    if (!throng_needs_census(world)) return THRONG_OK;
    launch(gpu, THRONG_ENTRY_count, row_groups(gpu));
    RETURN_IF_FAILED(throng_share_census(world, err));
    launch(gpu, THRONG_ENTRY_total,
           throng_groups_for(world->group_count + world->place->gates.count +
                             world->census.queue_count));
    if (world->place->link_count) launch(gpu, THRONG_ENTRY_give_turns, row_groups(gpu));
    return THRONG_OK;
}

static void steer(throng_gpu *gpu) {
    const throng_step *step = &gpu->world->step;
    if (throng_needs_natures(step)) launch(gpu, THRONG_ENTRY_show_natures, row_groups(gpu));
    if (step->models & 1U << THRONG_WALK) launch(gpu, THRONG_ENTRY_walk, row_groups(gpu));
    if (step->models & 1U << THRONG_ORCA) launch(gpu, THRONG_ENTRY_orca, row_groups(gpu));
    for (uint32_t pass = THRONG_PAIRING; pass > THRONG_ORCA; pass--)
        if (step->models & 1U << (pass == THRONG_PAIRING ? THRONG_ELASTIC : pass))
            throng_gpu_launch(gpu, THRONG_ENTRY_other_model, row_groups(gpu),
                              (throng_arguments){{pass}});
    if (gpu->world->flow) launch(gpu, THRONG_ENTRY_carry, row_groups(gpu));
    launch(gpu, THRONG_ENTRY_review, list_groups(gpu));
    launch_searches(gpu, THRONG_ENTRY_run_errands, gpu->world->count, MOST_ERRAND_LAUNCHES);
    launch(gpu, THRONG_ENTRY_judge, list_groups(gpu));
    launch(gpu, THRONG_ENTRY_settle, gpu->search_groups);
    launch(gpu, THRONG_ENTRY_finish, 1);
    throng_gpu_changed(gpu);
}

static int compare_letters(const void *first, const void *second) {
    uint32_t a = ((const throng_letter *)first)->self.serial,
             b = ((const throng_letter *)second)->self.serial;
    return (a > b) - (a < b);
}

static uint32_t collect_letters(throng_gpu *gpu) {
    // Asking for this afterwards, as most hosts do, would mean another wait.
    throng_gpu_count_cut_off(gpu);
    uint32_t count = gpu->counters.letters;
    if (!throng_gpu_trusts(gpu, count <= gpu->world->count)) return 0;
    throng_gpu_read(gpu, THRONG_BUFFER_MAIL, 0, gpu->letters, count * sizeof *gpu->letters);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = throng_slot_of(&gpu->letters[i].self);
        if (!throng_gpu_trusts(gpu, slot < gpu->world->slot_count)) return 0;
        gpu->ledger[slot].has_news = true;
    }
    qsort(gpu->letters, count, sizeof *gpu->letters, compare_letters);
    return count;
}

static void report(throng_gpu *gpu, uint32_t count) {
    for (const throng_letter *letter = gpu->letters; letter < gpu->letters + count; letter++) {
        throng_ledger *entry = &gpu->ledger[throng_slot_of(&letter->self)];
        // An earlier event's handler may have removed them, or given them a new goal.
        if (!entry->has_news) continue;
        entry->has_news = false;
        throng_person person = throng_person_from(gpu->world, &letter->body, NULL, &letter->self);
        entry->leaves = person.status == THRONG_ARRIVED && letter->body.state & THRONG_GONE;
        throng_report_person(gpu->world, &person, entry->leaves);
    }
}

// Nothing waits for these: they run while the host goes on.
static throng_status run_links(throng_gpu *gpu, throng_error *err) {
    const throng_place *place = gpu->world->place;
    if (!place->link_count) return THRONG_OK;
    throng_gpu_flush(gpu);
    gpu->fetched = THRONG_FETCH_NOTHING;
    gpu->copied = 0;
    launch(gpu, THRONG_ENTRY_cross, row_groups(gpu));
    if (!gpu->has_services) return THRONG_OK;
    RETURN_IF_FAILED(throng_invite_visitors(gpu->world, err));
    launch(gpu, THRONG_ENTRY_find_custom, place->gates.count / 2);
    launch(gpu, THRONG_ENTRY_serve, 1);
    if (gpu->world->sharing) throng_gpu_changed(gpu); // Inviting took a copy.
    return throng_dismiss_visitors(gpu->world, err);
}

throng_status throng_gpu_plan(throng_gpu *gpu, throng_error *err) {
    throng_status status = bring_up_to_date(gpu, err);
    if (status != THRONG_OK) return status;
    plan(gpu);
    // So that the call has done its work when it returns, as on the CPU.
    if (throng_gpu_works(gpu)) (void)gpu->backend->wait(gpu->backend, &gpu->failure);
    gpu->waits++;
    return throng_gpu_status(gpu, err);
}

throng_status throng_gpu_tick(throng_gpu *gpu, throng_error *err) {
    throng_status status = bring_up_to_date(gpu, err);
    if (status != THRONG_OK) return status;
    plan(gpu);
    if (gpu->world->place->link_count) launch(gpu, THRONG_ENTRY_mirror, row_groups(gpu));
    RETURN_IF_FAILED(swap_ghosts(gpu, err));
    throng_gpu_sort(gpu);
    RETURN_IF_FAILED(take_census(gpu, err));
    if (gpu->world->guide_count) launch(gpu, THRONG_ENTRY_guide, row_groups(gpu));
    throng_gpu_search(gpu, row_groups(gpu));
    steer(gpu);
    uint32_t letters = collect_letters(gpu);
    if (!throng_gpu_works(gpu)) return throng_gpu_status(gpu, err);
    gpu->world->ticks++;
    report(gpu, letters);
    RETURN_IF_FAILED(run_links(gpu, err));
    return throng_gpu_status(gpu, err);
}
