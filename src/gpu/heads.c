// Counts the people in each cell of a flow.
#include "gpu/session.h"

throng_status throng_gpu_reserve_heads(throng_gpu *gpu, size_t cells, throng_error *err) {
    throng_status status =
        throng_gpu_allocate_first(gpu, THRONG_BUFFER_HEADS, cells * sizeof(uint32_t), err);
    throng_gpu_point(&gpu->stage.heads, gpu->addresses[THRONG_BUFFER_HEADS]);
    return status;
}

throng_status throng_gpu_count_heads(throng_gpu *gpu, int32_t *heads, size_t bytes,
                                     throng_error *err) {
    throng_status status = throng_gpu_send_guides(gpu, err);
    if (status != THRONG_OK) return status;
    throng_gpu_flush(gpu);
    throng_gpu_write(gpu, THRONG_BUFFER_HEADS, 0, heads, bytes);
    throng_gpu_launch(gpu, THRONG_ENTRY_count_heads, throng_groups_for(gpu->rows),
                      (throng_arguments){{0}});
    throng_gpu_read(gpu, THRONG_BUFFER_HEADS, 0, heads, bytes);
    return throng_gpu_status(gpu, err);
}
