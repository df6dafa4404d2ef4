// Commands wait on the host, and go to the device in batches. There each has a thread, so those
// that must follow one another are put in later rounds, and each round is a launch.
#include "gpu/session.h"

#define MOST_ROUNDS 16

void throng_gpu_flush(throng_gpu *gpu) {
    throng_gpu_send_stage(gpu);
    if (!gpu->command_count) return;
    throng_gpu_write(gpu, THRONG_BUFFER_COMMANDS, 0, gpu->commands,
                     gpu->command_count * sizeof *gpu->commands);
    for (uint32_t round = 0; round < gpu->rounds; round++)
        throng_gpu_launch(gpu, THRONG_ENTRY_obey, throng_groups_for(gpu->command_count),
                          (throng_arguments){{gpu->command_count, round}});
    gpu->command_count = gpu->rounds = gpu->lead_round = 0;
    gpu->batch++;
}

static uint32_t round_for(const throng_gpu *gpu, const throng_command *command) {
    const throng_ledger *entry = &gpu->ledger[command->slot];
    uint32_t round = entry->batch == gpu->batch ? entry->round + 1U : 0;
    // Members follow their leader, whose command came just before theirs.
    if (command->kind == THRONG_COMMAND_JOIN && command->number && round < gpu->lead_round)
        round = gpu->lead_round;
    return round;
}

static bool needs_new_batch(const throng_gpu *gpu, const throng_command *command) {
    // The slot of a group that has already come and gone would be written twice.
    return gpu->command_count == gpu->command_room || round_for(gpu, command) == MOST_ROUNDS ||
           (command->kind == THRONG_COMMAND_LEAD &&
            gpu->world->groups[command->number - 1].batch == gpu->batch);
}

static void make_room_for_one(throng_gpu *gpu) {
    if (gpu->rows >= gpu->world->row_capacity - throng_link_rows(gpu->world)) {
        throng_gpu_flush(gpu);
        throng_gpu_sort(gpu);
    }
    gpu->rows++;
    gpu->newcomers++;
}

static void note_group(throng_gpu *gpu, const throng_command *command) {
    throng_group *group = &gpu->world->groups[command->number - 1];
    group->batch = gpu->batch;
    if (command->kind != THRONG_COMMAND_LEAD) return;
    gpu->lead_round = command->round + 1U;
    throng_define_group(group, gpu->ledger[command->slot].identity.serial, command);
}

// Only losing a goal or finding a way changes who is cut off.
static bool may_end_cut_off(const throng_gpu *gpu, const throng_command *command) {
    bool drops_plan =
        command->kind == THRONG_COMMAND_REMOVE || command->kind == THRONG_COMMAND_GOAL ||
        command->kind == THRONG_COMMAND_ROUTE || command->kind == THRONG_COMMAND_DRIVE ||
        command->kind == THRONG_COMMAND_PLACE;
    return drops_plan && gpu->unreachable && !gpu->ledger[command->slot].leaves;
}

static void note_in_ledger(throng_gpu *gpu, const throng_command *command) {
    throng_ledger *entry = &gpu->ledger[command->slot];
    entry->batch = gpu->batch;
    entry->round = command->round;
    entry->leaves = false;
    switch ((throng_command_kind)command->kind) {
    case THRONG_COMMAND_ADD:
        entry->identity = (throng_identity){command->serial, 0, command->radius,
                                            command->word & THRONG_IN_WHEELCHAIR};
        entry->born = (uint32_t)gpu->world->ticks;
        gpu->unplanned += command->number != 0;
        break;
    case THRONG_COMMAND_GOAL:
    case THRONG_COMMAND_ROUTE:
        gpu->unplanned++;
        entry->has_news = false;
        break;
    case THRONG_COMMAND_REMOVE:
    case THRONG_COMMAND_PLACE:
    case THRONG_COMMAND_DRIVE: entry->has_news = false; break;
    case THRONG_COMMAND_LEAD:
    case THRONG_COMMAND_JOIN:
        if (command->number) note_group(gpu, command);
        entry->identity.group = command->number;
        gpu->unplanned++;
        break;
    default: break;
    }
}

throng_status throng_gpu_command(throng_gpu *gpu, throng_command command, throng_error *err) {
    if (command.kind == THRONG_COMMAND_ADD) make_room_for_one(gpu);
    if (needs_new_batch(gpu, &command)) throng_gpu_flush(gpu);
    if (!throng_gpu_works(gpu)) return throng_gpu_status(gpu, err);
    command.round = (uint8_t)round_for(gpu, &command);
    if (command.round >= gpu->rounds) gpu->rounds = command.round + 1U;
    gpu->commands[gpu->command_count++] = command;
    if (may_end_cut_off(gpu, &command)) gpu->unreachable = THRONG_NONE;
    gpu->fetched = THRONG_FETCH_NOTHING;
    note_in_ledger(gpu, &command);
    return THRONG_OK;
}

throng_identity throng_gpu_identity(const throng_gpu *gpu, uint32_t slot) {
    return gpu->ledger[slot].identity;
}

bool throng_gpu_may_ride(const throng_gpu *gpu, uint32_t slot) {
    return gpu->has_services && gpu->ledger[slot].born != (uint32_t)gpu->world->ticks;
}
