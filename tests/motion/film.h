// Films one person who follows a script, and measures their feet and joints from outside.
#ifndef THRONG_TESTS_FILM_H
#define THRONG_TESTS_FILM_H

#include "motion/frame.h"

#define FILM_SEED 7
#define FILM_RATE 120 // Shots a second.

typedef struct cue {
    double speed, course; // How fast and which way the person moves.
    double heading;       // Which way they face.
} cue;

typedef cue script_fn(double time, double speed);

typedef struct film_def {
    uint32_t serial;
    script_fn *script;
    double speed; // Passed to the script.
    double seconds;
    double tick; // 0.1 if left out.
} film_def;

// Heels and toes are points on the sole, and follow the joints in a shot.
enum { LEFT_HEEL = THRONG_JOINT_COUNT, LEFT_TOE, RIGHT_HEEL, RIGHT_TOE, POINT_COUNT };

typedef struct shot {
    double at[POINT_COUNT][3]; // In the world.
    throng_pose pose;
} shot;

// What the frame is told of a flight.
typedef enum survey { UNKNOWN_FLIGHT, KNOWN_STAIR, KNOWN_RAMP } survey;

// Level ground, with a flight that runs east from x = `start`.
typedef struct terrain {
    double start, length, rise;
    bool carries;
    survey known;
} terrain;

typedef struct film {
    throng_traits traits;
    bool unladen; // They have nothing that keeps their arms at their sides.
    throng_skeleton skeleton;
    shot *shots; // The caller frees it.
    int count;
    terrain ground;
} film;

// Of the line that people follow.
double terrain_height(terrain ground, double x);
// Of what they tread on. A known stair has risers of about 0.17 m, and half a tread at each end.
double terrain_surface(terrain ground, double x);

film film_shoot(film_def def);
film film_shoot_on(film_def def, terrain ground);

// As throng_frame_act takes it, at the first tick from `time` on.
typedef struct call {
    double time;
    const char *action;
    double seconds;
} call;

typedef struct direction {
    const throng_controller *controller; // NULL for the built-in one.
    const char *styles;                  // A mix, or NULL.
    call calls[6];                       // They end with a time of 0.
} direction;

film film_direct(film_def def, direction how);

cue steady(double time, double speed);

typedef struct footwork {
    int contacts;  // Spells that a heel or a toe spent on the ground.
    int slides;    // Those in which it moved more than 2 cm.
    double slip;   // The most that it moved in one.
    double lowest; // The height of the lowest point of a sole.
    double jolt;   // The greatest change in a point's velocity from one shot to the next, in m/s.
    double spin;   // The fastest that a joint turns, in radians a second.
} footwork;

// Heights are from the surface. A point touches it within 5 mm, or within `touching`.
footwork film_footwork(const film *take);
footwork film_footwork_within(const film *take, double touching);
// The serial, among the first thousand, of whoever has the shortest legs or the longest.
uint32_t film_shortest(void);
uint32_t film_tallest(void);
double film_distance(const shot *moment, int from, int to);
// Of the bone between two joints, forwards of straight down, in degrees, for travel along +x.
double film_swing(const shot *moment, int from, int to);
// Pearson's, between two curves.
double film_correlation(const double *a, const double *b, int count);

#endif
