// A rehearsal: a few people who go through one named motion, with no world to steer them.
#ifndef THRONG_APP_REHEARSAL_H
#define THRONG_APP_REHEARSAL_H

#include <throng/frame.h>

enum { REHEARSAL_MOST_PEOPLE = 4, REHEARSAL_MOST_ACTIONS = 4 };

typedef enum exercise {
    EXERCISE_WALK, // What a style does by itself.
    EXERCISE_IDLE,
    EXERCISE_TALK,
    EXERCISE_RUN,
    EXERCISE_TURN,
    EXERCISE_STAIRS_UP,
    EXERCISE_STAIRS_DOWN,
    EXERCISE_SIDE_STEP,
    EXERCISE_BACK_STEP,
    EXERCISE_QUEUE,
} exercise;
// From EXERCISE_IDLE on, and ending with NULL.
extern const char *const exercise_names[];

// Time 0 is the first picture.
typedef struct rehearsal {
    exercise exercise;
    const char *style;
    const char *actions[REHEARSAL_MOST_ACTIONS]; // The last is shown. Those before lead up to it.
    uint32_t action_count;
    double action_time; // When the last is asked for.
    double seconds;     // For which it is shown.
    bool repeats;       // The end is then like the start.
    double speed;
    double turn;                   // Degrees to their left from facing the camera.
    double height;                 // Metres that the picture needs,
    double width;                  // and likewise across.
    uint32_t serial;               // Of the first person.
    const char *dress_code, *look; // Of a fitting person. The look is as base/flow.h reads it.
} rehearsal;

// `name` is an exercise, a style or an action, or several joined by "+".
throng_status rehearsal_plan(const throng_controller *controller, const char *name, size_t length,
                             rehearsal *r, throng_error *err);
bool rehearsal_has_stair(const rehearsal *r);
throng_status rehearsal_make_place(const rehearsal *r, throng_place **out, throng_error *err);

// How long before the first picture the people must be recorded.
double rehearsal_run_up(const rehearsal *r);
// When to ask for one of the actions.
double rehearsal_cue(const rehearsal *r, uint32_t action);
// Returns how many there are.
uint32_t rehearsal_people(const rehearsal *r, double time, throng_person *people);
// The point on the ground for a camera to follow.
void rehearsal_focus(const rehearsal *r, double time, double point[3]);

#endif
