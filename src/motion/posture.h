// A posture: what a body is doing, in terms that suit any skeleton. Motions are tables of postures,
// the controller blends them number by number, and the solver turns the blend into joints.
//
// Axes are the body's: +x forwards, +y to the left, +z up. Angles are radians. A turn is a
// quaternion (x, y, z, w), which need not be of unit length. A "leg" is the length from hip to
// ankle, and an "arm" that from shoulder to wrist.
#ifndef THRONG_MOTION_POSTURE_H
#define THRONG_MOTION_POSTURE_H

#include <stdbool.h>
#include <stdint.h>

// The solver sees the same fields with a lane for each person.
#ifndef THRONG_NUMBER
#define THRONG_NUMBER float
#endif

// From the middle of the body to each ankle in the neat stance, in legs, and the splay of the feet.
#define THRONG_NEAT_STAND 0.125F
#define THRONG_NEAT_SPLAY 0.14F
#define THRONG_SEAT_HEIGHT 0.45F // Metres, of a chair and of a wheelchair's cushion.
#define THRONG_SEAT_BACK 0.35F   // From where somebody stands to their hips, in a stadium's seat.

// A foot's place is where its ankle would be over the ground if it lay flat. From there it tips
// about the back of the heel or about the ball, and then rises by `lift`. So a foot on the ground
// cannot slide or sink while `ahead`, `left` and `twist` stay as they are and `lift` is 0.
typedef struct throng_foot_posture {
    THRONG_NUMBER ahead, left; // Legs, from the footprint, which is the neat stance's when free.
    THRONG_NUMBER lift;        // Legs, of the lowest point of the sole.
    THRONG_NUMBER twist;       // To the left, from the footprint's own.
    THRONG_NUMBER tip;         // Positive with the heel up, negative with the toes up.
    THRONG_NUMBER toe_tip;     // The same for the toes. 0 keeps them level.
    THRONG_NUMBER bank;        // About the foot's length, with its left edge up. For the air.
    THRONG_NUMBER knee;        // To the left about the leg, from half way between pelvis and foot.
} throng_foot_posture;

typedef struct throng_legs_posture {
    THRONG_NUMBER hips[4];  // The turn of the pelvis from rest.
    THRONG_NUMBER shift[3]; // Of the hips joint from rest, in legs. It sinks if a leg is short.
    THRONG_NUMBER rise;     // Of the whole body, feet and all, in metres.
    throng_foot_posture feet[2];
    // How the footsteps are taken. Each is 0 for the person's own way.
    THRONG_NUMBER stride;  // Added to a factor of 1.
    THRONG_NUMBER width;   // Legs, added on each side while walking.
    THRONG_NUMBER duty;    // Added to the share of a stride that a foot is down.
    THRONG_NUMBER toe_out; // Added.
    THRONG_NUMBER limp;    // Up to 1: the right leg, or if negative the left, hurries its stance.
    THRONG_NUMBER neat;    // 1: somebody who stands puts their feet exactly in the neat stance.
    THRONG_NUMBER free;    // 1: the feet ignore their footprints and go with the body.
    THRONG_NUMBER seated;  // 1: the pelvis rests at THRONG_SEAT_HEIGHT, and short legs dangle.
    // How much the solver adds. Each is 1 in the built-in walk, and 0 in a clip.
    THRONG_NUMBER roll;     // The roll and swing of the feet.
    THRONG_NUMBER bounce;   // The rise and fall of the pelvis.
    THRONG_NUMBER sway;     // The shift of weight from foot to foot, and the lean into a start.
    THRONG_NUMBER personal; // The person's own stoop, lean, gaze, knees and elbows.
} throng_legs_posture;

// These four turns are from rest, along the body's axes, and not from the parent.
typedef struct throng_trunk_posture {
    THRONG_NUMBER spine[4], chest[4];
} throng_trunk_posture;

typedef struct throng_head_posture {
    THRONG_NUMBER neck[4], head[4];
    THRONG_NUMBER glances; // How much the person looks about, ahead and at their company.
    THRONG_NUMBER unused[3];
} throng_head_posture;

// Each turn is from the parent, and with none the arm hangs straight down, palm inwards. So the
// upper arm turns from rest by chest * shoulder * hang, and the forearm by chest * shoulder * elbow
// * hang, where `hang` rolls THRONG_REST_ARM_ANGLE towards the side.
typedef struct throng_arm_posture {
    THRONG_NUMBER shoulder[4], elbow[4], wrist[4];
    // With `held` at 1 the wrist goes to `hold`: in arms along the chest's axes, from between the
    // shoulders, and further out for a stout trunk. `hold` is multiplied by `held`.
    THRONG_NUMBER hold[3], held;
    THRONG_NUMBER fist;    // 0 relaxed, 1 closed, -1 flat.
    THRONG_NUMBER shrug;   // Arms, by which the shoulder rises.
    THRONG_NUMBER carries; // 1: a phone in this hand is held up and read.
    THRONG_NUMBER clear;   // Added to the arm's angle from the side.
} throng_arm_posture;

typedef struct throng_posture {
    throng_legs_posture legs;
    throng_trunk_posture trunk;
    throng_head_posture head;
    throng_arm_posture arms[2]; // Left and right.
} throng_posture;

#endif
