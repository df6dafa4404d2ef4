// A world: a pool of people in a place, moved in fixed ticks.
//
// The same calls give the same bits on every machine, whatever the threads, instruction set
// and device.
// One thread at a time may call into a world.
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include <throng/device.h>
#include <throng/place.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_PEOPLE 50000000
#define THRONG_MAX_THREADS 256
#define THRONG_MAX_NEIGHBOURS 32
#define THRONG_MAX_VORONOI_CELLS                                                                   \
    1073741824 // Over the place's bounds. Only those in use are stored.
#define THRONG_MAX_VORONOI_RAYS 64
#define THRONG_MAX_RAYS 32
#define THRONG_MAX_STOPS 4096 // In one route.
#define THRONG_MAX_WAY_POINTS 24
#define THRONG_MAX_GROUP 64
#define THRONG_MAX_OBSTACLES 16384
#define THRONG_MAX_OBSTACLE_VERTICES 1024 // In one obstacle.
#define THRONG_MAX_WAIT 100000.0          // Seconds.
#define THRONG_MIN_RADIUS 0.01
#define THRONG_MAX_RADIUS 2.0
#define THRONG_MAX_SPEED 12.0
#define THRONG_MAX_STRIDE 1.5 // Metres in one tick: speed times time_step may not exceed it.
#define THRONG_MIN_MASS 1.0   // Kilograms.
#define THRONG_MAX_MASS 100000.0
#define THRONG_MAX_FORCE_STEP 0.25 // The longest time_step under THRONG_SOCIAL_FORCE.

typedef struct throng_world throng_world;

// ---- People ----

// Names a person until they are removed; after that, calls with it return THRONG_STALE_ID.
// A zeroed id is never valid.
typedef struct throng_person_id {
    uint32_t slot, generation;
} throng_person_id;

typedef enum throng_person_status {
    THRONG_WAITING = 0, // Has no goal, is pausing, or has no way until an obstacle goes.
    THRONG_WALKING = 1,
    THRONG_ARRIVED = 2,     // Reached the last stop, and stays.
    THRONG_UNREACHABLE = 3, // No way to the next stop is wide enough. Stands still.
} throng_person_status;

// What can be read of a person. Calls take its size, so that it can grow.
typedef struct throng_person {
    throng_person_id id;
    uint32_t serial; // The `id` of output files.
    throng_person_status status;
    double x, y, z;
    float vx, vy;
    float heading; // Anticlockwise from +x, in [-pi, pi].
    float radius;
    uint32_t storey;  // On a link, that of its nearer end.
    uint32_t link;    // One more than the index of the link that they are on, or 0.
    uint32_t carried; // 1 on an escalator or in a lift: they move, but do not walk.
    float vz;
    float aim_x, aim_y;  // From them to the next corner of their way, or to their goal; else 0.
    uint32_t wheelchair; // 1 or 0.
    // For a frame: what they are asked to do, as throng_controller_action numbers it, or 0. A run
    // fills it in from its scene, and a host may too. A world leaves it 0.
    uint32_t action;
} throng_person;

typedef enum throng_rank {
    THRONG_ORDINARY = 0,
    THRONG_PRIORITY = 1, // Everybody else makes way, under any model but `orca`.
    THRONG_PINNED = 2,   // Never moves.
} throng_rank;

// How a person steers. Walls are solid under all of them.
typedef enum throng_model {
    THRONG_WALK = 0,    // Keeps a time gap and steps aside, as people do. Bodies are solid.
    THRONG_ORCA = 1,    // Optimal reciprocal collision avoidance, as in RVO2.
    THRONG_ELASTIC = 2, // Turns from what its rays hit, and bounces off what it still runs into.
    THRONG_SOCIAL_FORCE = 3,   // Helbing's repulsion, with bodies that give and rub.
    THRONG_BOIDS = 4,          // Separation, alignment and cohesion. With no goal, it roams.
    THRONG_VISION = 5,         // Takes the line of sight that leads nearest to its goal.
    THRONG_WORLDS_MODEL = 255, // In a person's def: that of the world's def.
} throng_model;

// ---- Goals and routes ----

// What a person does at the last stop.
typedef enum throng_then {
    THRONG_LEAVE = 0,  // Is removed from the world.
    THRONG_STAY = 1,   // Stands there.
    THRONG_REPEAT = 2, // Starts the route again.
} throng_then;

typedef enum throng_stop_kind {
    THRONG_STOP_POINT = 0,  // Reached within 0.3 m of `point`, or as near as walls let the body.
    THRONG_STOP_AREA = 1,   // Reached when the centre is in `area`.
    THRONG_STOP_RANDOM = 2, // A new point each time: in `area`, or anywhere on the storey.
} throng_stop_kind;

typedef struct throng_stop {
    throng_stop_kind kind;
    uint32_t storey;
    throng_point point;
    const throng_area *area; // Must outlive the route.
    double wait;             // Seconds to stand there before going on.
    uint32_t alternative;    // If not 0, people go here or to the stop before it, not to both.
    uint32_t unused;
} throng_stop;

// Stops that any number of people share. To wander is to repeat one THRONG_STOP_RANDOM.
typedef struct throng_route_def {
    uint32_t size;
    throng_then then; // Default THRONG_LEAVE.
    const throng_stop *stops;
    uint32_t stop_count;
    uint32_t stop_size; // Set by throng_route_def_init, so that throng_stop can grow.
    // Among alternatives, people pick the nearest. If this is not 0 they pick the quickest, given
    // those ahead of them, and may change their minds twice.
    uint32_t weigh_queues;
    uint32_t unused;
} throng_route_def;

// A zeroed id is no route.
typedef struct throng_route_id {
    uint32_t slot, generation;
} throng_route_id;

typedef struct throng_person_def {
    uint32_t size;
    // Breaks ties and seeds this person's random numbers, so no two people may share one.
    // Default 0: one more than the highest so far.
    uint32_t serial;
    throng_point position; // On the walkable ground.
    double radius;         // Default 0.2.
    double speed;          // Preferred. Default 1.34.
    double heading;        // Default NAN: they face the way they first go.
    throng_route_id route; // Default none.
    uint32_t storey;
    throng_rank rank;
    uint32_t wheelchair; // If not 0, their ways have no stairs, escalators or ladders.
    uint32_t unused;
    double mass; // Kilograms, kept to 1/64. Default 0: 70 at a radius of 0.2, and by its square.
    throng_model model; // Default THRONG_WORLDS_MODEL.
    // If not 0, they start as throng_person_place leaves them: with no route, and even in a wall.
    uint32_t placed;
} throng_person_def;

// A zeroed id is never valid.
typedef struct throng_obstacle_id {
    uint32_t slot, generation;
} throng_obstacle_id;

// ---- The world ----

// How people find their neighbours. throng/search.h reads what they found.
typedef enum throng_search_kind {
    THRONG_SEARCH_BANDS = 0,   // The nearest, from a sorted crowd. It is the fastest.
    THRONG_SEARCH_VORONOI = 1, // The nearest that rays meet on a truncated Voronoi map.
    THRONG_SEARCH_SCATTER = 2, // As for bands, from a list in each cell of those in range of it.
    THRONG_SEARCH_GATHER = 3,  // As for bands, from the cells in range.
} throng_search_kind;

typedef enum throng_simd {
    THRONG_SIMD_AUTO = 0,
    THRONG_SIMD_PLAIN = 1,
    THRONG_SIMD_AVX2 = 2,
    THRONG_SIMD_AVX512 = 3,
    THRONG_SIMD_NEON = 4,
} throng_simd;

typedef enum throng_event_kind {
    THRONG_EVENT_ARRIVED = 0,     // Reached the last stop, and stays.
    THRONG_EVENT_LEFT = 1,        // Reached the last stop, and is gone: the id is already stale.
    THRONG_EVENT_UNREACHABLE = 2, // Found no way to the next stop.
} throng_event_kind;

// Called on the stepping thread at the end of a tick, in order of serial. It may read the world,
// give goals and remove people, but not add people or step. Ignore kinds that you do not know.
typedef void throng_event_fn(void *context, throng_event_kind kind, const throng_person *person);

// The host's job system. It must call task(argument, i) once for each i below `count`, on any
// threads and in any order, and return when all have returned.
typedef void throng_task_fn(void *argument, uint32_t index);
typedef void throng_scheduler_fn(void *context, throng_task_fn *task, void *argument,
                                 uint32_t count);

typedef struct throng_world_def {
    uint32_t size;
    uint32_t capacity;         // The most people at once. Default 65536.
    const throng_place *place; // Must outlive the world.
    uint64_t seed;
    double time_step;    // Seconds in a tick, from 0.001 to 1. Default 0.1.
    throng_model model;  // Default THRONG_WALK.
    uint32_t neighbours; // How many of the nearest people each one heeds. Default 10.
    double range;        // How far away, 0.5 to 50 m. Default 3; wider for large or fast bodies.
    double horizon;      // orca: seconds for which a velocity must be free, 0.1 to 60. Default 2.
    double max_speed;    // orca: to dodge, anybody may go this fast. Default 2.
    throng_simd simd;    // Default THRONG_SIMD_AUTO. Never changes the result.
    uint32_t threads;    // Default 1; 0 is one for each core. Never changes the result.
    throng_scheduler_fn *scheduler; // If set, gets up to `threads` tasks, and we start no thread.
    void *scheduler_context;
    throng_event_fn *on_event;
    void *event_context;
    throng_allocator allocator;
    throng_device device;   // Default THRONG_DEVICE_CPU. Never changes the result.
    uint32_t device_number; // As throng_devices_list gives it. Default 0: the best of that kind.
    uint64_t device_memory; // The most bytes to take on a GPU. Default 0: as many as are needed.
    throng_search_kind
        search;             // Default THRONG_SEARCH_BANDS. The rest are for THRONG_SEARCH_VORONOI.
    uint32_t voronoi_rays;  // Across the view, out to `range`. Default 9.
    uint32_t voronoi_angle; // Of the view: degrees from side to side. Default 120.
    uint32_t voronoi_feelers; // Short rays all round, for those who could touch. Default 12.
    double voronoi_cell;      // 0.0625, 0.125, 0.25, 0.5 or 1 m. Default 0.25.
    double voronoi_radius;    // That each person paints: 1 to 16 cells, and up to 3 m. Default 1.
    uint32_t rays; // elastic, vision: lines of sight, 1 to 32. Default 15. They reach to `range`.
    uint32_t reserved;
    double field_of_view; // elastic, vision: radians, from 1 to 360 degrees. Default 150 degrees.
    double relaxation;    // social-force, boids, vision: seconds to adapt, 0.05 to 10. Default 0.5.
    double recovery;      // elastic: seconds for which a bump dazes, 0.1 to 60. Default 2.
    double repulsion;     // social-force: m/s^2 between bodies that touch, 0 to 100. Default 3.
    double falloff;       // social-force: metres in which that falls by e, 0.02 to 2. Default 0.25.
    double behind;        // social-force: the share of it that is felt from behind. Default 0.3.
    double stiffness;     // social-force: newtons for a metre of overlap, 0 to 1e6. Default 1.2e5.
    double friction; // social-force: the same for each m/s of sliding, 0 to 1e6. Default 2.4e5.
    double separation, alignment, cohesion; // boids: weights from 0 to 10. Default 1.
} throng_world_def;

typedef struct throng_world_info {
    uint64_t ticks;
    double time;      // ticks * time_step.
    double remainder; // Seconds given to throng_world_advance that make no whole tick yet.
    uint64_t added;   // Always count + left + removed.
    uint64_t left;    // By arriving.
    uint64_t removed; // By throng_person_remove.
    uint64_t bytes;   // Held by the world and its routes, not counting the place.
    uint32_t count;   // People in the world now.
    uint32_t unreachable;
    uint32_t threads;
    throng_simd simd; // The one in use.
    throng_device device;
    uint32_t device_number;
    char device_name[128]; // The GPU's, or empty.
    uint64_t device_bytes; // Held on it.
    // What has crossed the bus so far, and how often the host has waited for an answer.
    uint64_t bytes_to_device, bytes_from_device, device_waits;
    uint64_t launches;
} throng_world_info;

#define throng_world_def_init(def) throng_world_def_init_sized((def), sizeof *(def))
#define throng_person_def_init(def) throng_person_def_init_sized((def), sizeof *(def))
#define throng_route_def_init(def)                                                                 \
    throng_route_def_init_sized((def), sizeof *(def), sizeof(throng_stop))
THRONG_API void throng_world_def_init_sized(throng_world_def *def, size_t size);
THRONG_API void throng_person_def_init_sized(throng_person_def *def, size_t size);
THRONG_API void throng_route_def_init_sized(throng_route_def *def, size_t size, size_t stop_size);

// Whether this build and this processor can run `simd`, and its name: "auto", "plain", "avx2",
// "avx512" or "neon". The name is NULL past the last.
THRONG_API bool throng_simd_available(throng_simd simd);
THRONG_API const char *throng_simd_name(throng_simd simd);
// As a scene spells it, such as "social-force". NULL past the last.
THRONG_API const char *throng_model_name(throng_model model);

// Takes all the memory that stepping needs. Afterwards only routes, groups and obstacles allocate,
// and the first person with a mass or a model of their own.
// A device that is absent or unusable is THRONG_UNSUPPORTED. If a GPU fails later, every call
// returns that failure, or 0 if it has no status.
THRONG_API throng_status throng_world_create(const throng_world_def *def, throng_world **out,
                                             throng_error *err);
THRONG_API void throng_world_destroy(throng_world *world);

// Runs one tick.
THRONG_API throng_status throng_world_step(throng_world *world, throng_error *err);
// Runs as many ticks as fit in `seconds` and what was left over before. How the time is sliced
// does not change the result.
THRONG_API throng_status throng_world_advance(throng_world *world, double seconds,
                                              throng_error *err);
// Finds the way now for everybody who has a new goal, which settles their status and heading.
// Otherwise the next tick does, with the same result.
THRONG_API throng_status throng_world_plan(throng_world *world, throng_error *err);

// For games. From the next tick, people in tiles 8 m square that lie wholly over `range` metres
// from `point`, on any storey, walk through each other, which costs far less. They keep to their
// ways, and walls stay solid. A range of INFINITY, as in a new world, has everybody avoid
// everybody.
THRONG_API throng_status throng_world_set_focus(throng_world *world, throng_point point,
                                                double range, throng_error *err);

// Writes up to `capacity` people, each `size` bytes (sizeof(throng_person)), and returns how many
// it wrote. The order changes from tick to tick.
THRONG_API uint32_t throng_world_read(const throng_world *world, throng_person *people,
                                      uint32_t capacity, size_t size);
// The same for those on a storey whose bodies reach within `range` of a point. It returns how many
// there are, even past `capacity`. People added since the last tick are searched one by one.
THRONG_API uint32_t throng_world_read_near(const throng_world *world, uint32_t storey,
                                           throng_point point, double range, throng_person *people,
                                           uint32_t capacity, size_t size);
THRONG_API void throng_world_describe(const throng_world *world, throng_world_info *info,
                                      size_t size);
// A digest of everything that decides what the people do next.
THRONG_API uint64_t throng_world_hash(const throng_world *world);

THRONG_API throng_status throng_route_add(throng_world *world, const throng_route_def *def,
                                          throng_route_id *out, throng_error *err);
// Refuses while somebody is still walking it.
THRONG_API throng_status throng_route_remove(throng_world *world, throng_route_id route,
                                             throng_error *err);

// `out` may be NULL. A world at its capacity returns THRONG_FULL and is unchanged.
THRONG_API throng_status throng_person_add(throng_world *world, const throng_person_def *def,
                                           throng_person_id *out, throng_error *err);
THRONG_API throng_status throng_person_remove(throng_world *world, throng_person_id id,
                                              throng_error *err);
THRONG_API throng_status throng_person_read(throng_world *world, throng_person_id id,
                                            throng_person *person, size_t size, throng_error *err);
// Either of `model` and `mass` may be NULL.
THRONG_API throng_status throng_person_read_model(throng_world *world, throng_person_id id,
                                                  throng_model *model, double *mass,
                                                  throng_error *err);
// Writes x, y and z for up to `capacity` points of the way ahead, and returns how many: the corners
// that they know, as far as their next stop or the far end of their next link. There are never more
// than THRONG_MAX_WAY_POINTS, and none for somebody who stands, rides or is not in the world.
THRONG_API uint32_t throng_person_read_way(throng_world *world, throng_person_id id, double *points,
                                           uint32_t capacity);
// A goal of this person's own. `then` is THRONG_LEAVE or THRONG_STAY.
THRONG_API throng_status throng_person_set_goal(throng_world *world, throng_person_id id,
                                                uint32_t storey, throng_point goal,
                                                throng_then then, throng_error *err);
// Starts a route from its first stop. With a zeroed route, the person stops and waits.
THRONG_API throng_status throng_person_set_route(throng_world *world, throng_person_id id,
                                                 throng_route_id route, throng_error *err);
THRONG_API throng_status throng_person_set_speed(throng_world *world, throng_person_id id,
                                                 double speed, throng_error *err);
THRONG_API throng_status throng_person_set_rank(throng_world *world, throng_person_id id,
                                                throng_rank rank, throng_error *err);
// They stand for this long, and then go on. A new goal or route ends the wait.
THRONG_API throng_status throng_person_wait(throng_world *world, throng_person_id id,
                                            double seconds, throng_error *err);
// Hands a person to the host, as a player, until they get a goal or a route. They take on this
// velocity as far as walls and other bodies let them.
THRONG_API throng_status throng_person_steer(throng_world *world, throng_person_id id, double vx,
                                             double vy, throng_error *err);
// For somebody who is recorded, tracked or played on another machine. The next tick takes them to
// `point`, through walls and bodies, and everybody else keeps out of their way. Call it before each
// tick; otherwise they stand, until they get a goal or a route. They take on the heading and the
// velocity at once. A heading of NAN is the way that they move.
// They go at most THRONG_MAX_SPEED and THRONG_MAX_STRIDE, keep within the bounds of their storey,
// and stand still if `storey` is another. For a leap, remove them and add them again.
THRONG_API throng_status throng_person_place(throng_world *world, throng_person_id id,
                                             uint32_t storey, throng_point point, double heading,
                                             throng_error *err);

// Makes people who have the same route or goal keep together: they walk at the pace of the slowest,
// take a way that all can take, and follow the first in choices. It takes them from any earlier
// group, so a group of one frees that person.
THRONG_API throng_status throng_people_group(throng_world *world, const throng_person_id *people,
                                             uint32_t count, throng_error *err);

// ---- Obstacles: barriers, crates, carts ----
//
// They are solid at once. The call costs work in proportion to that obstacle's size. People then
// find new ways over the next few seconds; in a large crowd, those far from it take longer.

// The shape is copied. It may overlap walls and other obstacles. Whoever is under it walks out.
THRONG_API throng_status throng_obstacle_add(throng_world *world, uint32_t storey,
                                             const throng_area *shape, throng_obstacle_id *out,
                                             throng_error *err);
// Puts it where its shape would be if turned by `angle` about the middle of its bounds, and then
// shifted by `offset`.
THRONG_API throng_status throng_obstacle_move(throng_world *world, throng_obstacle_id id,
                                              throng_point offset, double angle, throng_error *err);
THRONG_API throng_status throng_obstacle_remove(throng_world *world, throng_obstacle_id id,
                                                throng_error *err);

// ---- Snapshots ----

// Writes the people, routes, groups and obstacles, if they fit in `capacity` bytes, and returns
// how many bytes they take. `data` may be NULL. It returns 0 inside an event handler.
THRONG_API size_t throng_world_save(const throng_world *world, void *data, size_t capacity);
// Makes a world that goes on exactly as the saved one would have, with the same ids. `def` gives
// the place, which must be the same, the device, threads, instruction set, callbacks and allocator,
// and a capacity if that is larger; the snapshot gives the rest. Damaged data is THRONG_BAD_INPUT.
THRONG_API throng_status throng_world_load(const throng_world_def *def, const void *data,
                                           size_t size, throng_world **out, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
