// Swarms on their landscapes, as a still or a video. It needs no OpenGL.
#ifndef THRONG_APP_SWARM_FILM_H
#define THRONG_APP_SWARM_FILM_H

#include "swarm_board.h"

enum { LAB_USUAL_STAGES = 4 };

// `moments` has one for each stage, in iterations or evaluations. NULL chooses the usual four.
throng_status lab_write_still(board_def def, const double *moments, throng_output *output,
                              throng_error *err);
// `seconds` may be NAN, for a length that suits the run. An interrupt ends it early.
throng_status lab_write_video(board_def def, double seconds, double fps, throng_output *output,
                              throng_error *err);

#endif
