// How large a picture there is time for. On a quick driver it is the whole window.
#ifndef THRONG_APP_VIEW_PACE_H
#define THRONG_APP_VIEW_PACE_H

typedef enum view_need {
    NEED_DETAIL,   // Nothing moves.
    NEED_MOTION,   // The scene plays.
    NEED_RESPONSE, // The user is moving the camera.
    NEED_COUNT
} view_need;

typedef struct view_pace {
    int steps[NEED_COUNT]; // Down from the whole size.
    int lean[NEED_COUNT];  // How many pictures in a row have been slow, or if negative, quick.
} view_pace;

// Small, until the driver has shown what it can do.
view_pace view_pace_start(void);
// Of the window's width and height.
double view_pace_share(const view_pace *pace, view_need need);
void view_pace_note(view_pace *pace, view_need need, double seconds);

#endif
