// What the world's buffer on a GPU holds: the world, and the lists that its kernels pass on.
#ifndef THRONG_KERNELS_STAGE_H
#define THRONG_KERNELS_STAGE_H

#include "kernels/entries.h"
#include "route/searcher.h"
#include "world/stages.h"

// The sort scans this many buckets in a group, and has one for each of so many sorted rows.
#define THRONG_TILE (4 * THRONG_GROUP_SIZE)
#define THRONG_BUCKET_SHIFT 2

typedef struct QUAD_ALIGNED throng_quad {
    uint32_t words[4];
} throng_quad;

// An event. The body's THRONG_GONE says that they leave on arriving.
typedef struct throng_letter {
    throng_body body;
    throng_self self;
} throng_letter;

typedef struct throng_counters {
    uint32_t letters;
    uint32_t found; // By every question so far, so that it needs no clearing.
    // The host does not read the rest.
    uint32_t unplanned, chores, errands, news;
    uint32_t old_rows; // Before images were added, or before the sort.
    uint32_t rebanded; // Whether the last sort changed the height of a band.
} throng_counters;

// Where the parts of a searcher start, in bytes.
typedef struct throng_searcher_layout {
    uint64_t visits, heap, windows, chosen, heeded, size;
} throng_searcher_layout;

typedef struct throng_stage {
    throng_counters counters;

    // The host sets all from here to the world's rows.
    GLOBAL int32_t *xs;               // Of the rows, when they were sorted.
    GLOBAL uint32_t *counts, *starts; // Of buckets; the starts are within a tile.
    GLOBAL uint32_t *totals;          // Where each tile starts.
    GLOBAL throng_quad *quads;        // In turn: rows in their buckets, errands, and custom.
    GLOBAL uint32_t *news;            // Rows, with THRONG_BLOCKED.
    GLOBAL const throng_command *commands;
    GLOBAL void *mail;      // Letters, or glimpses.
    GLOBAL uint32_t *heads; // In each cell of a flow.
    GLOBAL char *searchers;
    throng_searcher_layout layout;
    uint32_t searcher_count;
    struct throng_world world;
} throng_stage;

#define THRONG_ONLY_STANDING 0x80000000U // In the reach of a search for people.

// The host and the device have compilers of their own, which must lay these out alike.
// clang-format off
#define THRONG_SHARED_SIZES(X)                                                                     \
    X(throng_plan) X(throng_route) X(throng_route_stop) X(throng_group) X(throng_car)              \
    X(throng_gate) X(throng_sheet) X(throng_link_def) X(throng_graph) X(throng_mesh)               \
    X(throng_obstacle) X(throng_obstacles) X(throng_census) X(throng_queue) X(throng_step)         \
    X(throng_order) X(throng_command) X(throng_glimpse) X(throng_window) X(throng_heeded)          \
    X(throng_guide) X(throng_mosaic) X(throng_threshold) X(struct throng_searcher)
// clang-format on

#endif
