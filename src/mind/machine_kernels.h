// The passes of kernels/machine.h as kernels of minds.
#ifndef THRONG_MIND_MACHINE_KERNELS_H
#define THRONG_MIND_MACHINE_KERNELS_H

#include "kernels/machine.h"
#include "mind/lanes.h"

static throng_board board_of(const throng_mind_call *call) {
    throng_board board;
    board.tables = MIND_BUFFER(const throng_machine_table, THRONG_BOARD_TABLES);
    board.grids = MIND_BUFFER(const throng_grid, THRONG_BOARD_GRIDS);
    board.cells = MIND_BUFFER(uint32_t, THRONG_BOARD_CELLS);
    board.buckets = MIND_BUFFER(uint32_t, THRONG_BOARD_BUCKETS);
    board.actors = MIND_BUFFER(throng_actor, THRONG_BOARD_ACTORS);
    board.minds = MIND_BUFFER(int32_t, THRONG_BOARD_MINDS);
    board.beat = *MIND_BUFFER(const throng_beat, THRONG_BOARD_BEAT);
    return board;
}

// Zeroes words of a buffer, from the one that its second argument gives.
MIND_KERNEL(wipe) {
    FOR_ROWS(row) MIND_BUFFER(uint32_t, call->words.at[0])[call->words.at[1] + row] = 0;
}

// It needs atomic sums, so on the CPU a troupe calls throng_show_actor from one thread instead.
MIND_KERNEL(show_actors) {
    throng_board board = board_of(call);
    FOR_ROWS(row) throng_show_actor(&board, (int32_t)row);
}

MIND_KERNEL(think) {
    throng_board board = board_of(call);
    FOR_ROWS(row) throng_think(&board, (int32_t)row);
}

#endif
