// The stages of a tick, with a thread for each row or each item of a list. gpu/tick.c launches them
// in this order. Lists fill in any order, which no stage's result depends on.
#ifndef THRONG_KERNELS_GPU_TICK_H
#define THRONG_KERNELS_GPU_TICK_H

// There are only so many searchers. They go to the first lane of every group before the second of
// any, since two searches in one warp take turns.
#define own_searcher() (lane_in_group() * groups_launched() + group_number())
#define FOR_EACH_SEARCH(item, first, end)                                                          \
    for (uint32_t item = (first) + own_searcher(),                                                 \
                  item##_end = own_searcher() < stage->searcher_count ? (end) : 0;                 \
         item < item##_end; item += stage->searcher_count)

// A long list is done over several launches, each of which takes the start and end of its part.
static uint32_t end_of_part(uint32_t count, throng_arguments part) {
    return count < part.words[1] ? count : part.words[1];
}

// ---- Before the sort ----

ENTRY(list_unplanned) {
    throng_world *world = &stage->world;
    FOR_EACH(row, world->row_count) {
        if (world->rows.selves[row].tag & THRONG_UNPLANNED)
            world->order.keys[throng_tally(&stage->counters.unplanned, 1)] = row;
    }
}

ENTRY(plan) {
    throng_world *world = &stage->world;
    FOR_EACH_SEARCH(i, arguments.words[0], end_of_part(stage->counters.unplanned, arguments)) {
        throng_plan_row(world, searcher_at(stage, own_searcher()), (uint32_t)world->order.keys[i]);
    }
}

ENTRY(mark) {
    if (thread_number()) return;
    stage->counters.unplanned = 0;
    stage->counters.old_rows = stage->world.row_count;
}

// The gates of a sheet are chained in falling order.
static uint32_t first_gate_for(const throng_world *world, uint32_t row) {
    GLOBAL const throng_body *body = &world->rows.bodies[row];
    if (body->state & THRONG_GONE) return THRONG_NONE;
    return world->place->sheets[throng_sheet_at(world->place, body->y)].first_gate;
}

static bool is_by_seam(const throng_world *world, uint32_t index, uint32_t row) {
    GLOBAL const throng_gate *gate = &world->place->gates.at[index];
    throng_spot at = throng_spot_of(&world->rows.bodies[row]);
    throng_bounds own = {at, at}, entry = {gate->entry.at, gate->entry.at};
    return gate->area && throng_bounds_near(own, entry, throng_seam_reach(gate));
}

ENTRY(mirror) {
    throng_world *world = &stage->world;
    FOR_EACH(row, stage->counters.old_rows) {
        if (world->rows.selves[row].tag & THRONG_ABOARD &&
            !(world->rows.bodies[row].state & THRONG_GONE))
            throng_mirror_rider(world, row);
        for (uint32_t gate = first_gate_for(world, row); gate != THRONG_NONE;
             gate = world->place->gates.at[gate].next)
            if (is_by_seam(world, gate, row)) throng_mirror_if_near(world, gate, row);
    }
}

// ---- The census ----

ENTRY(count) {
    FOR_EACH(row, stage->world.row_count) { throng_count_row(&stage->world, row); }
}

ENTRY(total) {
    throng_world *world = &stage->world;
    FOR_EACH(queue, world->census.queue_count) { throng_total_queue(world, queue); }
    FOR_EACH(gate, world->place->gates.count) { throng_total_gate(world, gate); }
    FOR_EACH(link, world->place->link_count) { throng_total_traffic(world, link); }
    FOR_EACH(group, world->group_count) { throng_keep_group(world, group); }
}

ENTRY(give_turns) {
    FOR_EACH(row, stage->world.row_count) { throng_give_turn(&stage->world, row); }
}

ENTRY(guide) {
    FOR_EACH(row, stage->world.row_count) { throng_guide_row(&stage->world, row); }
}

// ---- Moving ----

ENTRY(show_natures) {
    FOR_EACH(row, stage->world.row_count) { throng_show_nature(&stage->world, row); }
}

KERNEL void steer_rows(GLOBAL throng_stage *stage, int32_t model) {
    throng_world *world = &stage->world;
    throng_step step = throng_step_over(world);
    step.model = model;
    FOR_EACH(row, world->row_count) {
        throng_chore chore;
        step.focus = throng_focus_at(world, step.bodies[row].y);
        if (steer(&step, throng_band_of(world, step.bodies[row].y), row, row + 1, &chore))
            world->order.keys[throng_tally(&stage->counters.chores, 1)] =
                (uint64_t)chore.blocker << 32 | row;
    }
}

// These two have kernels of their own, which hold only the registers that they need.
STEERING_ENTRY(walk) { steer_rows(stage, THRONG_WALK); }
STEERING_ENTRY(orca) { steer_rows(stage, THRONG_ORCA); }
// Takes the pass. The compiler can see from this that it is neither of those.
STEERING_ENTRY(other_model) {
    steer_rows(stage, THRONG_ELASTIC + (int32_t)((arguments.words[0] - THRONG_ELASTIC) & 7));
}

ENTRY(count_heads) {
    FOR_EACH(row, stage->world.row_count) { throng_count_head(&stage->world, row, stage->heads); }
}

ENTRY(carry) {
    throng_world *world = &stage->world;
    throng_step step = throng_step_over(world);
    FOR_EACH(row, world->row_count) {
        throng_chore chore;
        if (carry(&step, throng_band_of(world, step.bodies[row].y), row, row + 1, &chore))
            world->order.keys[throng_tally(&stage->counters.chores, 1)] = (uint64_t)row << 32 | row;
    }
}

static void end_chore(GLOBAL throng_stage *stage, throng_chore chore) {
    bool blocked = throng_note_blocker(&stage->world, chore);
    if (blocked || stage->world.rows.selves[chore.row].tag & THRONG_NEWS)
        stage->news[throng_tally(&stage->counters.news, 1)] =
            chore.row | (blocked ? THRONG_BLOCKED : 0);
}

ENTRY(review) {
    FOR_EACH(i, stage->counters.chores) {
        uint64_t key = stage->world.order.keys[i];
        throng_chore chore = {(uint32_t)key, (uint32_t)(key >> 32)};
        throng_errand errand = throng_review_chore(&stage->world, &chore);
        throng_quad listed = {{chore.row, chore.blocker, (uint32_t)errand, 0}};
        if (errand) stage->quads[throng_tally(&stage->counters.errands, 1)] = listed;
        else end_chore(stage, chore);
    }
}

ENTRY(run_errands) {
    FOR_EACH_SEARCH(i, arguments.words[0], end_of_part(stage->counters.errands, arguments)) {
        throng_quad listed = stage->quads[i];
        throng_chore chore = {listed.words[0], listed.words[1]};
        throng_run_errand(&stage->world, searcher_at(stage, own_searcher()), chore.row,
                          (throng_errand)listed.words[2]);
        end_chore(stage, chore);
    }
}

ENTRY(judge) {
    FOR_EACH(i, stage->counters.news) {
        uint32_t row = stage->news[i] & ~THRONG_BLOCKED;
        if (stage->news[i] != row && !throng_judge_row(&stage->world, row)) stage->news[i] = row;
    }
}

// It also posts the tick's events.
ENTRY(settle) {
    throng_world *world = &stage->world;
    FOR_EACH_SEARCH(i, 0, stage->counters.news) {
        uint32_t row = stage->news[i] & ~THRONG_BLOCKED;
        if (stage->news[i] != row)
            throng_settle_row(world, searcher_at(stage, own_searcher()), row);
        if (!throng_take_news(&world->rows.selves[row], &world->spare.bodies[row])) continue;
        throng_letter letter = {world->spare.bodies[row], world->rows.selves[row]};
        if (throng_plan_of(world, row)->then == THRONG_LEAVE) letter.body.state |= THRONG_GONE;
        ((GLOBAL throng_letter *)stage->mail)[throng_tally(&stage->counters.letters, 1)] = letter;
    }
}

ENTRY(finish) {
    if (!thread_number()) throng_accept_moves(&stage->world);
}

// ---- After the report ----

ENTRY(cross) {
    throng_world *world = &stage->world;
    FOR_EACH(row, world->order.sorted) {
        uint32_t lowest = THRONG_NONE;
        for (uint32_t gate = first_gate_for(world, row); gate != THRONG_NONE;
             gate = world->place->gates.at[gate].next)
            if (is_by_seam(world, gate, row) && throng_has_crossed(world, gate, row)) lowest = gate;
        if (lowest != THRONG_NONE) throng_cross_seam(world, lowest, row);
    }
}

ENTRY(find_custom) {
    throng_world *world = &stage->world;
    // A group for each, since no two do the same.
    for (uint32_t gate = 2 * group_number(); gate < world->place->gates.count && !lane_in_group();
         gate += 2 * groups_launched())
        if (!world->place->gates.at[gate].area)
            ((GLOBAL throng_custom *)stage->quads)[gate / 2] = throng_find_custom(world, gate);
}

// One thread. The searching is done, and on most ticks a service has nothing to do.
ENTRY(serve) {
    throng_world *world = &stage->world;
    for (uint32_t gate = 0; gate < world->place->gates.count && !thread_number(); gate += 2)
        if (!world->place->gates.at[gate].area)
            throng_run_service(world, gate, ((GLOBAL throng_custom *)stage->quads)[gate / 2]);
}

#endif
