// State machines on world maps. docs/minds/machines.md and docs/minds/maps.md describe them.
//
// The same calls give the same bits whatever the world's threads and device.
#ifndef THRONG_MACHINE_H
#define THRONG_MACHINE_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_LAYERS 4
#define THRONG_MAX_MACHINES 64         // In a troupe.
#define THRONG_MAX_MAPS 256            // Likewise, signals included.
#define THRONG_MAX_MAP_CELLS 67108864  // In all of a troupe's maps.
#define THRONG_MAX_MAP_NUMBER 100000.0 // Numbers in maps, signals and values are held to 0.001.

// ---- A machine: constant once loaded, so any number of troupes may share it ----

typedef struct throng_machine throng_machine;

// Reads an XML file, and the rules that it names. It needs libthrong-io.
THRONG_API throng_status throng_machine_load(const char *path, throng_machine **out,
                                             throng_error *err);
THRONG_API void throng_machine_destroy(throng_machine *machine);

// ---- A troupe: the people of one world who follow machines, and what those can sense ----

// One thread at a time may call into it or its world.
typedef struct throng_troupe throng_troupe;

typedef enum throng_map_kind {
    THRONG_MAP_LABELS = 0,   // Each value is an index into `labels`. Outside the map it is 0.
    THRONG_MAP_HEIGHT = 1,   // Any number. To follow it is to climb.
    THRONG_MAP_GRADIENT = 2, // Two values a cell, x and y, from -1 to 1.
    THRONG_MAP_PAINT = 3,    // No values: people paint it afresh on every step.
    THRONG_MAP_SIGNAL = 4,   // One value everywhere: a number, or an index if it has `labels`.
} throng_map_kind;

// Zero it, and fill in what its kind needs. All of it is copied.
typedef struct throng_map {
    const char *name;
    throng_map_kind kind;
    uint32_t storey;
    throng_point corner; // The lowest x and y.
    double cell;         // Metres along a side, from 0.01 to 1000.
    uint32_t columns, rows;
    const float *values; // Row by row, from the lowest y.
    uint64_t value_count;
    const char *const *labels; // Ending with NULL.
} throng_map;

// Somewhere that a state may send people.
typedef struct throng_destination {
    const char *name;
    const throng_area *area; // Must outlive the world. NULL for `point`.
    throng_point point;
    uint32_t storey, unused;
} throng_destination;

typedef struct throng_troupe_def {
    uint32_t size;
    uint32_t machine_count;
    throng_world *world;                   // Gives the device, threads, seed and allocator.
    const throng_machine *const *machines; // These and the world must outlive the troupe.
    const throng_map *maps;
    const throng_destination *destinations;
    uint32_t map_count, destination_count;
    uint32_t map_size, destination_size; // Set by throng_troupe_def_init, so that both can grow.
} throng_troupe_def;

// What somebody's machine has them doing. The texts live as long as the machine.
typedef struct throng_role {
    const char *machine;
    // The innermost state in each layer. NULL past the last layer, and before their first step.
    const char *states[THRONG_MAX_LAYERS];
    const char *action; // For throng_controller_action, or NULL.
} throng_role;

#define throng_troupe_def_init(def)                                                                \
    throng_troupe_def_init_sized((def), sizeof *(def), sizeof(throng_map),                         \
                                 sizeof(throng_destination))
THRONG_API void throng_troupe_def_init_sized(throng_troupe_def *def, size_t size, size_t map_size,
                                             size_t destination_size);

// Finds every name that the machines use, and adds routes to the world for their destinations.
// A name that is missing is THRONG_BAD_INPUT, with the machine's file and line.
THRONG_API throng_status throng_troupe_create(const throng_troupe_def *def, throng_troupe **out,
                                              throng_error *err);
THRONG_API void throng_troupe_destroy(throng_troupe *troupe);

// Has somebody start a machine, by its index in the def, at the next step. They keep it until they
// leave the world or are given another.
THRONG_API throng_status throng_troupe_add(throng_troupe *troupe, throng_person_id id,
                                           uint32_t machine, throng_error *err);
// `value` is a number, or an index into the signal's labels.
THRONG_API throng_status throng_troupe_signal(throng_troupe *troupe, const char *name, double value,
                                              throng_error *err);
// Sets one of the values that somebody's machine declares. Before their first step, it fails,
// except for one that starts at their age or height: that is 0 until this sets it.
THRONG_API throng_status throng_troupe_set_value(throng_troupe *troupe, throng_person_id id,
                                                 const char *name, double value, throng_error *err);
// People paint, sense and change state, and are given their orders. Call it after each tick of the
// world, or after every few: timers and rates follow the world's clock.
THRONG_API throng_status throng_troupe_step(throng_troupe *troupe, throng_error *err);
// Fills `role`, which is `size` bytes. False for somebody with no machine.
THRONG_API bool throng_troupe_read(const throng_troupe *troupe, throng_person_id id,
                                   throng_role *role, size_t size);

// A digest of what the troupe adds to throng_world_hash.
THRONG_API uint64_t throng_troupe_hash(const throng_troupe *troupe);
// As throng_world_save. Save the world at the same moment.
THRONG_API size_t throng_troupe_save(const throng_troupe *troupe, void *data, size_t capacity);
// `def` has the loaded world, and the machines, maps and destinations that were saved with.
THRONG_API throng_status throng_troupe_load(const throng_troupe_def *def, const void *data,
                                            size_t size, throng_troupe **out, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
