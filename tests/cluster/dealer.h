// Stands in for a shared simulation. Every rank steps the whole of an ordinary run, and is dealt
// the people of some strips of ground, which move so that owners keep changing.
#ifndef THRONG_TESTS_DEALER_H
#define THRONG_TESTS_DEALER_H

#include <throng/scene.h>

#include "cluster/peers.h"

// Fill in the first four, and zero the rest.
typedef struct dealer {
    throng_peers *peers;
    const throng_scene *scene;
    double strip; // Metres across,
    double drift; // and metres a second.
    throng_scene_info about;
    throng_run *run;
    throng_frame *frame;
    throng_person *people, *ghosts;
    uint64_t ticks;
    double time;
} dealer;

// Records the start of the run the first time, and after that its next tick.
throng_status dealer_step(dealer *d, throng_error *err);
void dealer_release(dealer *d);

#endif
