// People and totals that the host takes from the device or adds to it, between two kernels.
#include "gpu/session.h"

throng_status throng_gpu_open_rows(throng_gpu *gpu, uint32_t more, throng_error *err) {
    const throng_world *host = gpu->world;
    if (throng_gpu_fetch(gpu, THRONG_FETCH_ALL) &&
        host->row_capacity - host->row_count < more + throng_link_rows(host)) {
        throng_gpu_sort(gpu);
        throng_gpu_changed(gpu);
        (void)throng_gpu_fetch(gpu, THRONG_FETCH_ALL);
    }
    return throng_gpu_status(gpu, err);
}

static void send_run(throng_gpu *gpu, throng_buffer buffer, const void *items, size_t size,
                     uint32_t first, uint32_t end) {
    if (items)
        throng_gpu_write(gpu, buffer, first * size, (const char *)items + first * size,
                         (end - first) * size);
}

throng_status throng_gpu_send_rows(throng_gpu *gpu, uint32_t first_row, uint32_t first_slot,
                                   uint32_t end_slot, throng_error *err) {
    const throng_world *host = gpu->world;
    uint32_t rows = host->row_count;
    if (rows == first_row) return throng_gpu_status(gpu, err);
    for (uint32_t row = first_row; row < rows; row++) {
        gpu->ledger[throng_slot_of(&host->rows.selves[row])] = (throng_ledger){
            .identity = throng_identity_in(host, row), .born = (uint32_t)host->ticks - 1};
        gpu->unplanned += (host->rows.selves[row].tag & THRONG_UNPLANNED) != 0;
    }
    gpu->rows += rows - first_row;
    gpu->newcomers += rows - first_row;
    send_run(gpu, gpu->columns[0], host->rows.bodies, sizeof(throng_body), first_row, rows);
    send_run(gpu, gpu->columns[1], host->rows.aims, sizeof(throng_aim), first_row, rows);
    send_run(gpu, gpu->columns[2], host->rows.selves, sizeof(throng_self), first_row, rows);
    send_run(gpu, THRONG_BUFFER_PLANS, host->plans, sizeof(throng_plan), first_slot, end_slot);
    send_run(gpu, THRONG_BUFFER_SLOTS, host->slots, sizeof(throng_slot), first_slot, end_slot);
    send_run(gpu, THRONG_BUFFER_NATURES, host->natures, sizeof(int32_t), first_slot, end_slot);
    throng_gpu_write(gpu, THRONG_BUFFER_WORLD, offsetof(throng_stage, world.row_count), &rows,
                     sizeof rows);
    throng_gpu_changed(gpu);
    return throng_gpu_status(gpu, err);
}

void throng_gpu_fetch_walkers(throng_gpu *gpu) {
    throng_gpu_flush(gpu);
    throng_gpu_read(gpu, THRONG_BUFFER_WALKERS, 0, gpu->world->walkers,
                    gpu->world->route_count * sizeof(uint32_t));
}

void throng_gpu_send_walkers(throng_gpu *gpu) {
    const throng_world *host = gpu->world;
    send_run(gpu, THRONG_BUFFER_WALKERS, host->walkers, sizeof(uint32_t), 0, host->route_count);
}

void throng_gpu_send_groups(throng_gpu *gpu) {
    const throng_world *host = gpu->world;
    send_run(gpu, THRONG_BUFFER_GROUPS, host->groups, sizeof(throng_group), 0, host->group_count);
}

static void move(throng_gpu *gpu, throng_buffer buffer, size_t offset, void *own, size_t bytes,
                 bool sends) {
    if (sends) throng_gpu_write(gpu, buffer, offset, own, bytes);
    else throng_gpu_read(gpu, buffer, offset, own, bytes);
}

void throng_gpu_move_census(throng_gpu *gpu, bool sends) {
    const throng_census *census = &gpu->world->census;
    for (uint32_t i = 0; i < census->queue_count; i++)
        move(gpu, THRONG_BUFFER_QUEUES, i * sizeof(throng_queue) + offsetof(throng_queue, counts),
             census->queues[i].counts, sizeof census->queues[i].counts, sends);
    move(gpu, THRONG_BUFFER_TRAFFIC, 0, census->traffic,
         gpu->world->place->link_count * sizeof(throng_traffic), sends);
}
