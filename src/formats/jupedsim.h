// Trajectories as JuPedSim's SQLite database, version 2.
#ifndef THRONG_FORMATS_JUPEDSIM_H
#define THRONG_FORMATS_JUPEDSIM_H

#include <throng/world.h>

#include "formats/output.h"

typedef struct throng_jupedsim throng_jupedsim;

// `storey` is as for throng_ground_wkt, and gives the geometry. `output` must outlive the writer.
// Destroy `*out` even if this fails.
throng_status throng_jupedsim_create(throng_output *output, const throng_place *place,
                                     uint32_t storey, double frame_rate, throng_jupedsim **out,
                                     throng_error *err);
void throng_jupedsim_destroy(throng_jupedsim *j);

// Frames, and the people in each, come in rising order.
throng_status throng_jupedsim_begin_frame(throng_jupedsim *j, uint64_t frame, throng_error *err);
throng_status throng_jupedsim_add(throng_jupedsim *j, const throng_person *person,
                                  throng_error *err);
throng_status throng_jupedsim_finish(throng_jupedsim *j, throng_error *err);

#endif
