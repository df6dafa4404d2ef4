// Trajectories as PeTrack's text: id, frame, x, y and z, in metres.
#ifndef THRONG_FORMATS_PETRACK_H
#define THRONG_FORMATS_PETRACK_H

#include <throng/world.h>

#include "formats/output.h"

// By this first line, our reader knows that there is no jitter to smooth.
#define THRONG_PETRACK_MARK "# description: written by throng"

typedef struct throng_petrack throng_petrack;

// `output` must outlive the writer.
throng_status throng_petrack_create(throng_output *output, double frame_rate, throng_petrack **out,
                                    throng_error *err);
void throng_petrack_destroy(throng_petrack *petrack);

throng_status throng_petrack_add(throng_petrack *petrack, uint64_t frame,
                                 const throng_person *person, throng_error *err);
// Hands every row so far to the output.
throng_status throng_petrack_flush(throng_petrack *petrack, throng_error *err);

#endif
