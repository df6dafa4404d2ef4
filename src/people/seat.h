// What somebody sits on: a chair or a wheelchair, fitted to them.
#ifndef THRONG_PEOPLE_SEAT_H
#define THRONG_PEOPLE_SEAT_H

#include "motion/frame.h"

// A wheelchair's push rims, in metres at the base height: their radius, and how far out from the
// wheels they are.
#define THRONG_RIM_RADIUS 0.262
#define THRONG_RIM_OUT 0.042

typedef enum throng_seat_kind {
    THRONG_CHAIR,
    THRONG_STOOL, // The chair with no back, for somebody who wears a pack.
    THRONG_WHEELCHAIR,
    THRONG_SEAT_KIND_COUNT
} throng_seat_kind;

// The surface that is sat on, as it is modelled: in metres from the point that the sitter's pose is
// relative to. It is THRONG_SEAT_HEIGHT up.
typedef struct throng_seat_plan {
    double front, back, side;
} throng_seat_plan;

throng_seat_plan throng_seat_plan_of(throng_seat_kind kind);

// The model is let out, then scaled, tipped and turned. seat.vert reads the first two rows of four.
typedef struct throng_seat {
    float front, back, side; // Metres by which each moves outwards.
    float scale;
    float facing, pitch; // As in throng_pose.
    float turned[2];     // Radians, of the left and right wheels.
    throng_seat_kind kind;
} throng_seat;

// Their wheelchair, chair or stool. With no `pose`, a wheelchair stands level along their heading.
throng_seat throng_seat_of(const throng_figure *figure, const throng_pose *pose);

struct vec3;
// Moves points that are in the seat, or a little under it, to `margin` outside it.
void throng_seat_repel(const throng_seat *seat, double margin, struct vec3 *points, uint32_t count);

#endif
