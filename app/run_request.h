// What the command line of `throng run` asks for.
#ifndef THRONG_APP_RUN_REQUEST_H
#define THRONG_APP_RUN_REQUEST_H

#include <throng/render.h>

#include "device_options.h"
#include "label_options.h"
#include "ladder_options.h"
#include "recording_options.h"
#include "report_options.h"

typedef enum run_file {
    TRAJECTORIES,
    POSES,
    STATES,
    VIDEO,
    IMAGE,
    MEASUREMENTS,
    REPORT,
    SUMMARY,
    RANK_REPORT,
    SNAPSHOT,
    RUN_FILE_COUNT
} run_file;
// The option that names each.
extern const char *const run_file_options[RUN_FILE_COUNT];

enum { OVERLAY_SETTING_ROOM = 128, SEED_SETTING_ROOM = 32 };

typedef struct run_request {
    command_line line;
    option_texts settings; // Then those that --seed, --overlay and --cut-above stand for.
    char seed_setting[32], overlay_setting[OVERLAY_SETTING_ROOM], cut_setting[256];
    const char *files[RUN_FILE_COUNT]; // NULL where not wanted.
    char **arguments;
    const char *resume;
    report_cover cover;
    double save_at;    // NAN for the end of the run.
    double save_every; // Or 0.
    double tolerance;  // For a cluster, or 0.
    uint32_t threads;
    throng_simd simd;
    device_choice device;
    double sample;      // 0 for every step.
    const char *storey; // The only one in the trajectories, or NULL.
    uint32_t width, height;
    bool has_size, has_fps; // Or else those are the default.
    double fps;
    double video_start, video_end; // NAN for the scene's.
    throng_detail detail;
    ladder_options ladder;
    label_options labels;
    recording_options recording;
} run_request;

// The value of --size. `command` is for the message.
throng_status read_picture_size(const char *command, const char *text, uint32_t *width,
                                uint32_t *height, throng_error *err);

// Writes the value of --overlay into `setting`, as for --set, and adds that to `settings`.
throng_status read_overlays(const char *command, const char *text,
                            char setting[OVERLAY_SETTING_ROOM], option_texts *settings,
                            throng_error *err);

// The same for --seed.
throng_status read_seed(const char *command, const char *text, char setting[SEED_SETTING_ROOM],
                        option_texts *settings, throng_error *err);

// `is_shared` is for throng-mpi. Release `out->settings.items` even if this fails.
throng_status run_request_parse(char **arguments, bool is_shared, run_request *out,
                                throng_error *err);

#endif
