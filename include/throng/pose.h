// Poses for hosts that draw people themselves. They need no renderer.
#ifndef THRONG_POSE_H
#define THRONG_POSE_H

#include <throng/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

// Parents come before their children. The number and order of joints never change.
#define THRONG_POSE_JOINTS 19
// Such as "left_elbow". NULL past the last.
THRONG_API const char *throng_pose_joint_name(uint32_t joint);
// -1 for the hips, and past the last.
THRONG_API int32_t throng_pose_joint_parent(uint32_t joint);

// A person at rest, in metres: +x is forwards, +y their left and +z up, from between their soles.
// They stand straight with parallel feet, and straight arms 0.5 radians out with the palms inwards.
// Every joint has those same axes.
typedef struct throng_person_skeleton {
    float joints[THRONG_POSE_JOINTS][3];
    float heel; // How far the back of the sole is behind the ankle.
    float toe;  // How far its tip is ahead of the ball of the foot.
    float height;
    uint32_t unused;
} throng_person_skeleton;

// Of somebody in the frame. `skeleton` is `size` bytes.
THRONG_API throng_status throng_frame_read_skeleton(const throng_frame *frame, uint32_t serial,
                                                    throng_person_skeleton *skeleton, size_t size,
                                                    throng_error *err);

typedef struct throng_person_pose {
    uint32_t serial;
    uint32_t style; // As throng_controller_style_name counts them.
    double x, y, z; // The point on the ground that the joints are relative to.
    double time;    // For which the joints were posed; NAN if they never were.
    // Three rows of [rotation | position] each, along the world's axes. A point p of the resting
    // body that follows joint j goes to rotation * (p - skeleton.joints[j]) + position + (x, y, z).
    float joints[THRONG_POSE_JOINTS][3][4];
    float soles[2][2][3]; // Left and right; heel and toe. Relative, as the joints are.
    float fists[2];       // Left and right: 0 relaxed, 1 closed, -1 flat.
} throng_person_pose;

// Poses crowds in bulk, on vector lanes and threads. One thread at a time may use it.
typedef struct throng_poser throng_poser;

typedef struct throng_poser_def {
    uint32_t size;
    uint32_t threads; // Default 1; 0 is one for each core. Never changes the result.
    throng_simd simd; // Default THRONG_SIMD_AUTO. Never changes the result.
    uint32_t unused;
    throng_scheduler_fn *scheduler; // As for a world.
    void *scheduler_context;
    throng_allocator allocator;
} throng_poser_def;

// Makes far people cheaper.
typedef struct throng_pose_detail {
    uint32_t size;
    // How many poses the array still holds from the last call. Default 0: everybody is posed.
    uint32_t kept;
    double viewpoint[3];
    // Beyond this many metres a person's joints are posed less often: 15 times a second at twice
    // that distance, 7.5 times at four times, and so on. Their position is always exact.
    // Default 30.
    double near_distance;
    double far_distance; // Beyond it joints are left as they are. Default INFINITY.
} throng_pose_detail;

#define throng_poser_def_init(def) throng_poser_def_init_sized((def), sizeof *(def))
#define throng_pose_detail_init(detail) throng_pose_detail_init_sized((detail), sizeof *(detail))
THRONG_API void throng_poser_def_init_sized(throng_poser_def *def, size_t size);
THRONG_API void throng_pose_detail_init_sized(throng_pose_detail *detail, size_t size);

// `def` may be NULL.
THRONG_API throng_status throng_poser_create(const throng_poser_def *def, throng_poser **out,
                                             throng_error *err);
THRONG_API void throng_poser_destroy(throng_poser *poser);

// How many people are in the frame at the time of its last seek.
THRONG_API uint32_t throng_frame_count(const throng_frame *frame);
// Writes that many poses in order of serial, each `size` bytes (sizeof(throng_person_pose)). Too
// small a `capacity` is THRONG_FULL. `detail` may be NULL, to pose everybody.
THRONG_API throng_status throng_poser_read(throng_poser *poser, const throng_frame *frame,
                                           const throng_pose_detail *detail,
                                           throng_person_pose *poses, uint32_t capacity,
                                           size_t size, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
