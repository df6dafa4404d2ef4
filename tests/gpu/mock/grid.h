// Running a CUDA grid on one thread of the CPU.
#ifndef THRONG_MOCK_GRID_H
#define THRONG_MOCK_GRID_H

#include <stddef.h>

#include "kernels/entries.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grid_position {
    uint32_t thread, block, blocks;
} grid_position;

// grid.c

extern grid_position position; // Of the thread that is running.
void run_grid(throng_entry entry, size_t blocks, void *world, throng_arguments arguments);
// Returns when every thread of the block has called it from the same line.
void wait_for_block(int line);

// kernels.cpp

// -1 if there is none.
int find_kernel(const char *symbol);
void run_thread(throng_entry entry, void *world, throng_arguments arguments);

// minds.cpp: the same for the other program.

int find_mind_kernel(const char *symbol);
void run_mind_thread(throng_entry entry, void *stage, throng_arguments arguments);

#ifdef __cplusplus
}
#endif
#endif
