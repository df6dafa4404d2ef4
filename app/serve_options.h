// What the command line of `throng serve` asks for.
#ifndef THRONG_APP_SERVE_OPTIONS_H
#define THRONG_APP_SERVE_OPTIONS_H

#include "run_request.h"
#include "serve_guard.h"
#include "serve_stage.h"

typedef struct serve_options {
    command_line line;
    serve_source source;
    serve_guard guard;
    uint32_t viewers;
    uint32_t timeout; // Seconds, after which an idle viewer or connection is dropped.
    bool paused;
    recording_options recording; // This and the seed hold the texts of some settings.
    char seed_setting[SEED_SETTING_ROOM];
} serve_options;

// Release them even if this fails. A process that does not listen gets no guard.
throng_status serve_options_parse(char **arguments, bool listens, serve_options *out,
                                  throng_error *err);
void serve_options_release(serve_options *options);

#endif
