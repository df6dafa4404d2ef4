// What the stages of retargeting share: the stages themselves, and arithmetic on their rows.
#ifndef THRONG_FORMATS_CLIP_ROWS_H
#define THRONG_FORMATS_CLIP_ROWS_H

#include "formats/clip.h"

// The built-in adult, in legs: from between the hips to the hips joint, from the ball to the tip of
// the shoe, and from the ball to the sole.
#define CLIP_PELVIS 0.054F
#define CLIP_TOES 0.092F
#define CLIP_BALL_HEIGHT 0.025F
#define CLIP_SHOE 0.256F // From the ankle to that tip: between an adult's and a child's.

// A place on the floor, in legs, and a heading there.
typedef struct throng_station {
    float x, y, heading;
} throng_station;

// In the order in which they run. Those that return a bool give false if there is no memory.
bool throng_clip_pose_bodies(throng_clip *clip);
bool throng_clip_plant_feet(throng_clip *clip);
void throng_clip_find_stride(throng_clip *clip);
void throng_clip_find_loop(throng_clip *clip);

enum { THRONG_STRIDE_ROWS = 65 };
void throng_clip_bake_stride(const throng_clip *clip, throng_posture rows[THRONG_STRIDE_ROWS]);
// Writes a posture for each row of `span`.
bool throng_clip_bake_on_the_spot(const throng_clip *clip, throng_row_span span, bool looped,
                                  throng_posture *rows);

// How high a foot must be to travel, `away` from the nearer of its prints.
float throng_foot_clearance(const throng_foot_posture *foot, float away);
// Sets planted feet on the floor, and lifts those in the air clear of it while they travel.
void throng_rows_settle(throng_clip_row *rows, uint32_t count);
// Keeps each leg from reaching much further than the capture's does. `rows` stand for those of
// `span`. False if there is no memory.
bool throng_rows_spare_knees(const throng_capture *c, throng_row_span span, throng_clip_row *rows);
// The rows from `first` on in which a foot stays down, or stays up.
throng_row_span throng_rows_run(const throng_clip_row *rows, uint32_t count, int side,
                                uint32_t first);
// Between two rows. `at` must lie from 0 to count - 1.
throng_clip_row throng_rows_between(const throng_clip_row *rows, uint32_t count, float at);
// How unlike two rows are, in pose and in movement, wherever they are and whichever way they face.
float throng_rows_unlike(const throng_clip *clip, uint32_t a, uint32_t b);

// Adds `by` times `more` to every number.
void throng_posture_add(throng_posture *posture, const throng_posture *more, float by);
// Puts each quaternion on the side of that in `before`, or with NULL, at w >= 0.
void throng_posture_follow(throng_posture *posture, const throng_posture *before);
// Both make the last of `count` postures the same as the first: at once, or a little in each.
void throng_postures_meet(throng_posture *postures, uint32_t count);
void throng_postures_close(throng_posture *postures, uint32_t count);
// As somebody at `station` sees it: all but the feet, or a foot.
void throng_body_from(throng_posture *posture, throng_station station);
void throng_foot_from(throng_foot_posture *foot, throng_station station);
// From the floor's origin to a foot's place in the neat stance there, or with `by` of -1, back.
void throng_foot_add_neat(throng_foot_posture *foot, int side, float by);

// From a foot's place to its ankle, with the foot tipped about its ball or about a heel that is
// `heel` behind the ankle.
static inline vec ankle_over(const throng_foot_posture *foot, vec ball, float heel) {
    float height = CLIP_BALL_HEIGHT - ball.z;
    vec pivot = foot->tip > 0 ? ball : (vec){-heel, 0, -height};
    return rotate(yaw(foot->twist),
                  add(subtract(pivot, rotate(pitch(foot->tip), pivot)), (vec){0, 0, height}));
}

static inline throng_station station_of_foot(const throng_clip_row *row, int side) {
    const throng_foot_posture *foot = &row->posture.legs.feet[side];
    return (throng_station){foot->ahead, foot->left, foot->twist};
}
static inline throng_station station_of_body(const throng_clip_row *row) {
    return (throng_station){row->posture.legs.shift[0], row->posture.legs.shift[1], row->heading};
}
static inline throng_station station_step(throng_station a, throng_station b, float by) {
    return (throng_station){a.x + by * b.x, a.y + by * b.y, a.heading + by * b.heading};
}
static inline throng_station station_mix(throng_station a, throng_station b, float share) {
    return station_step(a, station_step(b, a, -1), share);
}
// For a foot, whose toes travel when it twists.
static inline float stations_apart(throng_station a, throng_station b) {
    return length2d(a.x - b.x, a.y - b.y) + 0.25F * fabsf(a.heading - b.heading);
}
static inline void foot_move(throng_foot_posture *foot, throng_station step, float by) {
    foot->ahead += by * step.x;
    foot->left += by * step.y;
    foot->twist += by * step.heading;
}

#endif
