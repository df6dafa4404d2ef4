// What scenes ask of a flow. They cannot include the inside of a world.
#ifndef THRONG_WORLD_FLOW_QUERIES_H
#define THRONG_WORLD_FLOW_QUERIES_H

#include <throng/flow.h>

// Checks all of a def but its outlets. On failure, `*setting` is the name of the one to change,
// "step" for the time step, or NULL if it is the place.
throng_status throng_check_flow(const throng_flow_def *def, const throng_place *place,
                                double time_step, const char **setting, throng_error *err);
// The way that a world's flow leads at a point, in radians, or NaN if none.
double throng_flow_heading(const throng_world *world, throng_point at);
// Whether its cells leave no way from a point to an outlet.
bool throng_flow_cuts_off(const throng_world *world, throng_point at);

#endif
