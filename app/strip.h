// Pictures of rehearsals: a sheet with a strip of frames for each, or a video of one after another.
#ifndef THRONG_APP_STRIP_H
#define THRONG_APP_STRIP_H

#include "formats/output.h"
#include "options.h"
#include "rehearsal.h"

typedef struct strip_request {
    const throng_controller *controller;
    const rehearsal *rehearsals;
    uint32_t count;
    uint32_t seed;
    option_texts settings; // Each is FEATURE=VALUE, and wins over a rehearsal's look.
    uint32_t frames;       // In a strip.
    uint32_t cell;         // The height of a picture, or 0 for one that suits.
    double seconds;        // Of each rehearsal, or 0 for as long as suits.
} strip_request;

throng_status strip_write_sheet(const strip_request *request, throng_output *output,
                                throng_error *err);
throng_status strip_write_video(const strip_request *request, throng_output *output,
                                throng_error *err);

#endif
