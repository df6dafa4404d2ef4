// The kernels of minds, and what each is given. The host and every device read this file.
#ifndef THRONG_MIND_ENTRIES_H
#define THRONG_MIND_ENTRIES_H

#include <stdint.h>

#include "base/portable.h"

// clang-format off
// Each is a MIND_KERNEL in a file that mind/kernels.h includes.
#define THRONG_MIND_ENTRIES(X)                                                                     \
    X(notice) X(perceive) X(react) X(dispose) X(report)                                            \
    X(lattice_step) X(lattice_read) X(lattice_count) X(lattice_carry)                              \
    X(infer) X(relax)                                                                              \
    X(wipe) X(show_actors) X(think)                                                                \
    X(swarm) X(fill)
// clang-format on

typedef enum throng_mind_entry {
#define THRONG_NUMBER(name) THRONG_MIND_##name,
    THRONG_MIND_ENTRIES(THRONG_NUMBER)
#undef THRONG_NUMBER
        THRONG_MIND_ENTRY_COUNT
} throng_mind_entry;

#define THRONG_MIND_BUFFERS 24
#define THRONG_MIND_TILE 256 // The most rows in one call of a kernel.

// The entries that a column of `rows` needs, since lanes work on past the last row.
#define THRONG_MIND_PADDED(rows) (((rows) + 63U) & ~63U)

// A launch's arguments. What does not fit goes in a buffer.
typedef struct throng_mind_words {
    uint32_t at[3];
} throng_mind_words;

typedef struct throng_mind_buffers {
    GLOBAL void *at[THRONG_MIND_BUFFERS];
} throng_mind_buffers;

// What a GPU's first buffer holds.
typedef struct throng_mind_stage {
    throng_mind_buffers buffers;
    GLOBAL float *scratch;
} throng_mind_stage;

typedef struct throng_mind_call {
    GLOBAL const throng_mind_buffers *buffers;
    throng_mind_words words;
    uint32_t begin, end; // Rows. On a GPU there is one; on the CPU `begin` is a multiple of 64.
    // Float i of row r's scratch is scratch[i * scratch_stride + r - begin].
    GLOBAL float *scratch;
    uint32_t scratch_stride;
} throng_mind_call;

#endif
