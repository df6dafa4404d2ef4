// A troupe's kernels on a GPU. Tables and maps stay there; people go over and back on each step.
#include "base/try.h"
#include "mind/engine.h"
#include "mind/troupe_world.h"

throng_status throng_troupe_open_device(throng_troupe *troupe, throng_error *err) {
    throng_world_info world;
    throng_world_describe(troupe->world, &world, sizeof world);
    const throng_engine_def def = {.device = world.device,
                                   .device_number = world.device_number,
                                   .threads = 1,
                                   .allocator = troupe->allocator};
    RETURN_IF_FAILED(throng_engine_open(&def, &troupe->engine, err));
    const struct {
        const void *contents;
        size_t bytes;
    } buffers[THRONG_BOARD_BUFFERS] = {
        [THRONG_BOARD_TABLES] = {troupe->tables, troupe->machine_count * sizeof *troupe->tables},
        [THRONG_BOARD_GRIDS] = {troupe->grids, troupe->map_count * sizeof *troupe->grids},
        [THRONG_BOARD_CELLS] = {troupe->board.cells, troupe->cell_count * sizeof(uint32_t)},
        [THRONG_BOARD_BUCKETS] = {NULL, 2 * sizeof(uint32_t)
                                            << 2 * throng_bucket_bits(troupe->capacity)},
        [THRONG_BOARD_ACTORS] = {NULL, troupe->capacity * sizeof(throng_actor)},
        [THRONG_BOARD_MINDS] = {NULL, (size_t)troupe->capacity * troupe->stride * sizeof(int32_t)},
        [THRONG_BOARD_BEAT] = {NULL, sizeof(throng_beat)}};
    for (int i = 0; i < THRONG_BOARD_BUFFERS; i++) {
        uint32_t buffer;
        size_t bytes = buffers[i].bytes;
        RETURN_IF_FAILED(throng_engine_add(troupe->engine, bytes ? bytes : 1, &buffer, err));
        if (buffers[i].contents && bytes)
            RETURN_IF_FAILED(
                throng_engine_write(troupe->engine, buffer, 0, buffers[i].contents, bytes, err));
    }
    return THRONG_OK;
}

throng_status throng_troupe_fetch_paint(throng_troupe *troupe, throng_error *err) {
    if (!troupe->engine || !troupe->paint_count) return THRONG_OK;
    uint32_t *paint = troupe->board.cells + troupe->signal_count;
    size_t bytes = troupe->paint_count * sizeof *paint;
    // With nobody there, the last step left the device alone.
    memset(paint, 0, bytes);
    if (!troupe->board.beat.count) return THRONG_OK;
    return throng_engine_read(troupe->engine, THRONG_BOARD_CELLS,
                              troupe->signal_count * sizeof *paint, paint, bytes, err);
}

throng_status throng_run_on_device(throng_troupe *troupe, throng_error *err) {
    throng_engine *engine = troupe->engine;
    const throng_board *board = &troupe->board;
    const throng_mind_words none = {{0}}, buckets = {{THRONG_BOARD_BUCKETS}},
                            paint = {{THRONG_BOARD_CELLS, troupe->signal_count}};
    uint32_t count = (uint32_t)board->beat.count, shown = count + troupe->ghost_count;
    size_t actors = shown * sizeof(throng_actor);
    size_t minds = (size_t)troupe->world->slot_count * troupe->stride * sizeof(int32_t);
    if (!count) return THRONG_OK;
    if (troupe->signal_count)
        RETURN_IF_FAILED(throng_engine_write(engine, THRONG_BOARD_CELLS, 0, board->cells,
                                             troupe->signal_count * sizeof(uint32_t), err));
    RETURN_IF_FAILED(
        throng_engine_write(engine, THRONG_BOARD_BEAT, 0, &board->beat, sizeof board->beat, err));
    RETURN_IF_FAILED(
        throng_engine_write(engine, THRONG_BOARD_ACTORS, 0, board->actors, actors, err));
    RETURN_IF_FAILED(throng_engine_write(engine, THRONG_BOARD_MINDS, 0, board->minds, minds, err));
    RETURN_IF_FAILED(
        throng_engine_launch(engine, THRONG_MIND_wipe, troupe->paint_count, paint, err));
    RETURN_IF_FAILED(throng_engine_launch(engine, THRONG_MIND_wipe,
                                          2U << 2 * board->beat.bucket_bits, buckets, err));
    RETURN_IF_FAILED(throng_engine_launch(engine, THRONG_MIND_show_actors, shown, none, err));
    RETURN_IF_FAILED(throng_engine_launch(engine, THRONG_MIND_think, count, none, err));
    RETURN_IF_FAILED(
        throng_engine_read(engine, THRONG_BOARD_ACTORS, 0, board->actors, actors, err));
    return throng_engine_read(engine, THRONG_BOARD_MINDS, 0, board->minds, minds, err);
}
