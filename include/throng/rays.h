// Rays and fields of view in a world, and the law by which `elastic` people bounce.
//
// Rays are level and stay on their storey. Walls, obstacles and bodies stop them, but for a body
// that they start in, so a ray may start at a person's own position. Every device gives the same
// answers.
#ifndef THRONG_RAYS_H
#define THRONG_RAYS_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_GAZE 10000.0 // Metres.

typedef struct throng_gaze {
    uint32_t size; // Set by throng_gaze_init.
    uint32_t storey;
    throng_point from;       // On the walkable ground.
    double heading;          // Radians anticlockwise from +x.
    double range;            // Default 10 m.
    double field_of_view;    // Radians from side to side, up to 2 pi. Default 150 degrees.
    uint32_t through_people; // If not 0, only walls and obstacles are in the way.
    uint32_t unused;
} throng_gaze;

typedef enum throng_hit_kind {
    THRONG_HIT_NOTHING = 0,
    THRONG_HIT_WALL = 1,
    THRONG_HIT_OBSTACLE = 2,
    THRONG_HIT_PERSON = 3,
} throng_hit_kind;

// Calls take its size, so that it can grow.
typedef struct throng_hit {
    throng_hit_kind kind;
    uint32_t serial; // These two are 0 unless it is a person.
    throng_person_id person;
    double distance; // The range, if there is nothing.
    throng_point point;
    throng_point normal; // Out of what was hit, of unit length; or 0.
} throng_hit;

#define throng_gaze_init(gaze) throng_gaze_init_sized((gaze), sizeof *(gaze))
THRONG_API void throng_gaze_init_sized(throng_gaze *gaze, size_t size);

// Finds the first thing along the heading.
THRONG_API throng_status throng_world_cast_ray(const throng_world *world, const throng_gaze *gaze,
                                               throng_hit *hit, size_t size, throng_error *err);
// Finds those whose centres are in range and in the field of view, with nothing on the line to
// them. It writes up to `capacity`, nearest first, each `size` bytes; `*count` gets how many there
// are in all. It allocates room for everybody in range, for the length of the call.
THRONG_API throng_status throng_world_read_visible(const throng_world *world,
                                                   const throng_gaze *gaze, throng_person *people,
                                                   uint32_t capacity, size_t size, uint32_t *count,
                                                   throng_error *err);

typedef struct throng_collider {
    throng_point position, velocity;
    double mass;
} throng_collider;

// Gives two smooth discs their velocities after they have met, which keep their momentum and their
// kinetic energy. Positions give only the line of impact. Discs that are not closing are unchanged.
THRONG_API throng_status throng_collide(throng_collider *a, throng_collider *b, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
