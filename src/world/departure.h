// For those who decide for themselves when somebody's journey is over.
#ifndef THRONG_WORLD_DEPARTURE_H
#define THRONG_WORLD_DEPARTURE_H

#include <throng/world.h>

// Between ticks, has somebody leave as if by arriving: they are counted, and reported.
throng_status throng_person_depart(throng_world *world, throng_person_id id, throng_error *err);

#endif
