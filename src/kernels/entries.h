// The kernels that a GPU can be asked to launch, and the buffers that they work in.
#ifndef THRONG_KERNELS_ENTRIES_H
#define THRONG_KERNELS_ENTRIES_H

#include <stdint.h>

#define THRONG_GROUP_SIZE 128

// clang-format off
// Each is `throng_NAME_kernel` in program.h.
#define THRONG_ENTRIES(X)                                                                          \
    X(measure) X(equip) X(obey) X(glimpse) X(find_near) X(count_cut_off)                           \
    X(list_unplanned) X(plan) X(mark) X(mirror)                                                    \
    X(bucket) X(scan) X(scan_totals) X(scatter) X(gather)                                          \
    X(wipe_tiles) X(bin_rows) X(lay_tiles) X(paint_map) X(list_rows) X(read_mosaic)                \
    X(count) X(total) X(give_turns) X(guide)                                                       \
    X(show_natures) X(walk) X(orca) X(other_model)                                                 \
    X(review) X(run_errands) X(judge) X(settle) X(finish)                                          \
    X(count_heads) X(carry)                                                                        \
    X(cross) X(find_custom) X(serve)

#define THRONG_OTHER_BUFFERS(X)                                                                    \
    X(PLACE) X(ROUTES) X(OBSTACLES) X(SEARCHERS) X(GUIDES)                                         \
    X(BODIES) X(AIMS) X(SELVES) X(SPARE_BODIES) X(SPARE_AIMS) X(SPARE_SELVES) X(PLANS) X(SLOTS)    \
    X(WALKERS) X(GROUPS) X(QUEUES) X(CARS) X(TRAFFIC) X(DELAYS)                                    \
    X(BANDS) X(KEYS) X(XS) X(COUNTS) X(STARTS) X(TOTALS)                                           \
    X(NATURES) X(QUADS) X(NEWS) X(COMMANDS) X(MAIL) X(HEADS) X(MOSAIC)
// clang-format on

typedef enum throng_entry {
#define THRONG_NUMBER(name) THRONG_ENTRY_##name,
    THRONG_ENTRIES(THRONG_NUMBER)
#undef THRONG_NUMBER
        THRONG_ENTRY_COUNT,
    // Those of minds follow, in mind/entries.h's order. They are a program of their own.
    THRONG_FIRST_MIND_ENTRY = THRONG_ENTRY_COUNT,
    THRONG_ALL_ENTRIES = THRONG_FIRST_MIND_ENTRY + 32
} throng_entry;

typedef enum throng_buffer {
    THRONG_BUFFER_WORLD,
#define THRONG_NUMBER(name) THRONG_BUFFER_##name,
    THRONG_OTHER_BUFFERS(THRONG_NUMBER)
#undef THRONG_NUMBER
        THRONG_BUFFER_COUNT
} throng_buffer;

// Every kernel takes the world's buffer and these, and reaches the other buffers through the
// pointers in the world. Under OpenCL the others follow as arguments, in order, so that the driver
// keeps them on the device.
typedef struct throng_arguments {
    uint32_t words[4];
} throng_arguments;

#endif
