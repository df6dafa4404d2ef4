// A troupe's step: gather people from the world, run the kernels, infer, and give orders.
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "gpu/gpu.h"
#include "kernels/machine.h"
#include "mind/troupe_world.h"
#include "world/sharing.h"

#define ACTORS_IN_ITEM 2048
#define LOOK_AHEAD 16 // Rows are in order of place and minds of slot, so each mind is a cache miss.

int32_t throng_bucket_bits(uint32_t count) {
    int32_t bits = 3; // A search spans five buckets, which must differ.
    while (bits < 11 && 1U << 2 * bits < count) bits++;
    return bits;
}

static int32_t speed_of(const throng_body *body) {
    float x = (float)(int16_t)(body->velocity & 0xffff), y = (float)(body->velocity >> 16);
    return (int32_t)(sqrtf(x * x + y * y) * (1000 / THRONG_SPEED_UNITS));
}

bool throng_gather_actors(throng_troupe *troupe) {
    const throng_world *world = troupe->world;
    const throng_place *place = world->place;
    if (world->gpu && !throng_gpu_fetch(world->gpu, THRONG_FETCH_PEOPLE)) return false;
    throng_beat *beat = &troupe->board.beat;
    bool is_flat = place->storey_count == 1 && !place->link_count;
    int32_t count = 0;
    for (uint32_t row = 0; row < world->row_count; row++) {
        const throng_body *body = &world->rows.bodies[row];
        const throng_self *self = &world->rows.selves[row];
        if (row + LOOK_AHEAD < world->row_count) {
            throng_fetch_ahead(throng_mind_at(troupe, throng_slot_of(self + LOOK_AHEAD)), 1);
            throng_fetch_ahead(&world->slots[throng_slot_of(self + LOOK_AHEAD)], 1);
        }
        if (body->state & THRONG_GONE) continue;
        uint32_t slot = throng_slot_of(self);
        const throng_mind *mind = throng_living_mind(troupe, slot);
        if (!mind && !beat->lists_all) continue;
        uint32_t sheet = is_flat ? 0 : throng_sheet_at(place, body->y);
        bool restless =
            mind && (!is_flat || mind->speed || (mind->going & ~THRONG_HALTED) == THRONG_GO_MAPS);
        troupe->rows[count] = row | (restless ? THRONG_RESTLESS : 0);
        troupe->board.actors[count++] =
            (throng_actor){.x = body->x,
                           .y = body->y - place->sheets[sheet].shift,
                           .sheet = (int32_t)sheet,
                           .heading = self->poise & THRONG_HEADING_MASK,
                           .speed = troupe->senses_speed ? speed_of(body) : 0,
                           .status = (int32_t)throng_status_of(body),
                           .serial = self->serial,
                           .machine = mind ? (int32_t)mind->machine : 0,
                           .mind = (int32_t)(slot * troupe->stride),
                           .states = mind ? mind->states : 0};
    }
    uint32_t clock = (uint32_t)(uint64_t)((double)world->ticks * world->time_step * 1000 + 0.5);
    beat->step = clock - beat->clock;
    beat->clock = clock;
    beat->count = count;
    beat->bucket_bits = throng_bucket_bits(troupe->counts_near ? (uint32_t)count : 0);
    return true;
}

// They show themselves, but do not think.
static throng_status add_ghost_actors(throng_troupe *troupe, throng_error *err) {
    throng_sharing *sharing = troupe->world->sharing;
    if (!sharing || (!troupe->counts_near && !troupe->paint_count)) return THRONG_OK;
    throng_actor *actors = troupe->board.actors;
    uint32_t own = (uint32_t)troupe->board.beat.count;
    throng_items near;
    RETURN_IF_FAILED(
        sharing->spread(sharing, actors, own, sizeof *actors, troupe->reach, &near, err));
    if (near.count > troupe->capacity - own)
        return throng_fail(err, THRONG_FULL,
                           "a rank's machines must know of %u people of other ranks; expected at "
                           "most %u",
                           near.count, troupe->capacity - own);
    troupe->ghost_count = near.count;
    if (near.count) memcpy(actors + own, near.at, near.count * sizeof *actors);
    return THRONG_OK;
}

static void think_item(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const throng_board *board = context;
    int32_t first = (int32_t)item * ACTORS_IN_ITEM;
    int32_t end = held_to(first + ACTORS_IN_ITEM, 0, board->beat.count);
    for (int32_t who = first; who < end; who++) {
        if (who + LOOK_AHEAD < end)
            throng_fetch_ahead(
                board->minds + board->actors[who + LOOK_AHEAD].mind + THRONG_MIND_HEADER, 1);
        throng_think(board, who);
    }
}

throng_status throng_run_actors(throng_troupe *troupe, throng_error *err) {
    if (troupe->engine) return throng_run_on_device(troupe, err);
    throng_board *board = &troupe->board;
    memset(board->cells + troupe->signal_count, 0, troupe->paint_count * sizeof(uint32_t));
    memset(board->buckets, 0, 2 * sizeof(uint32_t) << 2 * board->beat.bucket_bits);
    // On one thread, since the host's sums and lists are not atomic.
    for (int32_t who = 0; who < board->beat.count + (int32_t)troupe->ghost_count; who++)
        throng_show_actor(board, who);
    throng_tasks_run(troupe->world->tasks, think_item, board,
                     (uint32_t)(board->beat.count + ACTORS_IN_ITEM - 1) / ACTORS_IN_ITEM);
    return THRONG_OK;
}

// ---- Rules ----

static throng_status infer_batch(const throng_machine *machine, throng_minds *inference,
                                 int32_t *const *minds, uint32_t count, throng_error *err) {
    const throng_machine_table *t = &machine->table;
    float column[THRONG_INFERENCE_BATCH];
    throng_status status = THRONG_OK;
    for (int32_t k = 0; k < t->input_count && status == THRONG_OK; k++) {
        for (uint32_t i = 0; i < count; i++) column[i] = (float)minds[i][t->first_input + k] / 1000;
        status = throng_minds_write(inference, machine->input_variables[k], 0, count, column, err);
    }
    if (status == THRONG_OK) status = throng_minds_infer(inference, NULL, 0, err);
    for (int32_t k = 0; k < t->value_count && status == THRONG_OK; k++) {
        if (machine->value_variables[k] == THRONG_FUZZY_NONE) continue;
        status = throng_minds_read(inference, machine->value_variables[k], 0, count, column, err);
        // An output with no default is NaN when no rule fires, and then stays as it was.
        for (uint32_t i = 0; i < count && status == THRONG_OK; i++)
            if (!isnan(column[i])) minds[i][t->first_value + k] = throng_thousandths(column[i]);
    }
    return status;
}

static throng_status infer(throng_troupe *troupe, uint32_t index, throng_error *err) {
    const throng_board *board = &troupe->board;
    int32_t *minds[THRONG_INFERENCE_BATCH];
    throng_status status = THRONG_OK;
    for (int32_t who = 0; who < board->beat.count && status == THRONG_OK;) {
        uint32_t count = 0;
        for (; who < board->beat.count && count < THRONG_INFERENCE_BATCH; who++) {
            const throng_actor *actor = &board->actors[who];
            minds[count] = board->minds + actor->mind;
            count += actor->infers && actor->machine == (int32_t)index + 1;
        }
        if (count)
            status =
                infer_batch(troupe->machines[index], troupe->inferences[index], minds, count, err);
    }
    return status;
}

throng_status throng_direct_actors(throng_troupe *troupe, throng_error *err) {
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < troupe->machine_count && status == THRONG_OK; i++)
        if (troupe->inferences[i]) status = infer(troupe, i, err);
    return status == THRONG_OK ? throng_give_orders(troupe, err) : status;
}

throng_status throng_troupe_step(throng_troupe *troupe, throng_error *err) {
    if (!troupe) return throng_fail(err, THRONG_BAD_ARGUMENT, "the troupe is NULL");
    if (troupe->world->reporting)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "an event handler may not step a troupe");
    if (!throng_gather_actors(troupe)) return throng_gpu_status(troupe->world->gpu, err);
    RETURN_IF_FAILED(add_ghost_actors(troupe, err));
    throng_status status = throng_run_actors(troupe, err);
    return status == THRONG_OK ? throng_direct_actors(troupe, err) : status;
}
