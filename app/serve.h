// `throng serve`, on a stage of the caller's making.
#ifndef THRONG_APP_SERVE_H
#define THRONG_APP_SERVE_H

#include "serve_stage.h"

// Serves until it is interrupted. `make` is not called if the command line is wrong, asks for help
// or names a port that cannot be had; serve_options_parse gives other processes the same source.
throng_status serve_main(char **arguments, serve_stage_maker *make, void *context,
                         throng_error *err);

#endif
