// How wide the way to each exit is, from the walls and from where people walked.
#ifndef THRONG_APP_DOORWAYS_H
#define THRONG_APP_DOORWAYS_H

#include "witness.h"

enum { MOST_DOORWAYS = 64 };

typedef struct doorway {
    double width;  // Clear, in metres. NAN if there is no one opening that its people pass.
    bool is_early; // People vanish before they have passed a door, which then limits nothing.
    bool is_open;  // They vanish with no one door either before it or in it.
} doorway;

// For the first exits of a finished run that has a playback. False if there is no memory.
bool doorways_measure(const throng_scene *scene, const witness *seen, doorway out[MOST_DOORWAYS]);

// The results have only an exit's bounds, and the scene its shape. NULL for a point.
const throng_area *shape_of_exit(const throng_scene *scene, const throng_exit_result *exit);

#endif
