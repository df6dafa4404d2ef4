#include "run_request.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"
#include "formats/text.h"
#include "outputs.h"
#include "render/overlay_defaults.h"

const char *const run_file_options[RUN_FILE_COUNT] = {
    [TRAJECTORIES] = "--trajectories",
    [POSES] = "--poses",
    [STATES] = "--states",
    [VIDEO] = "--video",
    [IMAGE] = "--image",
    [MEASUREMENTS] = "--measurements",
    [REPORT] = "--report",
    [SUMMARY] = "--summary",
    [RANK_REPORT] = "--rank-report",
    [SNAPSHOT] = "--save",
};

static throng_status add_setting(option_texts *settings, const char *setting, throng_error *err) {
    if (!throng_reserve(NULL, settings->items, settings->count + 1)) return throng_fail_memory(err);
    settings->items[settings->count++] = setting;
    return THRONG_OK;
}

throng_status read_seed(const char *command, const char *text, char setting[SEED_SETTING_ROOM],
                        option_texts *settings, throng_error *err) {
    uint64_t seed;
    if (!throng_parse_whole(text, &seed))
        return options_refuse(command, "--seed", text, "a whole number from 0 to 2^64 - 1", err);
    (void)snprintf(setting, SEED_SETTING_ROOM, "seed=%" PRIu64, seed);
    return add_setting(settings, setting, err);
}

throng_status read_overlays(const char *command, const char *text,
                            char setting[OVERLAY_SETTING_ROOM], option_texts *settings,
                            throng_error *err) {
    static const char *const words[] = {THRONG_OVERLAY_WORDS, NULL};
    bool none = strcmp(text, "none") == 0;
    int length = snprintf(setting, OVERLAY_SETTING_ROOM, "overlays.show=[%s]", none ? "" : text);
    bool valid = length < OVERLAY_SETTING_ROOM;
    for (const char *at = text; valid && !none && at; at = strchr(at, ',')) {
        char word[16];
        at += at != text;
        (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(at, ","), at);
        valid = throng_word_index(words, word) >= 0;
    }
    if (valid) return add_setting(settings, setting, err);
    char expected[sizeof(throng_word_list) + 64];
    (void)snprintf(expected, sizeof expected, "none, or any of %s, with commas between them",
                   throng_words_listed(words).text);
    return options_refuse(command, "--overlay", text, expected, err);
}

static throng_status read_cut(const char *text, run_request *request, throng_error *err) {
    int length = snprintf(request->cut_setting, sizeof request->cut_setting, "cut_above=%s", text);
    if (*text && (size_t)length < sizeof request->cut_setting)
        return add_setting(&request->settings, request->cut_setting, err);
    return options_refuse("run", "--cut-above", text, "the name of a storey", err);
}

static bool read_side(const char *text, size_t length, uint32_t *out) {
    double side;
    if (!throng_parse_number(text, length, &side) || side < 1 || side > THRONG_MAX_PICTURE_SIDE)
        return false;
    *out = (uint32_t)side;
    return *out == side;
}

throng_status read_picture_size(const char *command, const char *text, uint32_t *width,
                                uint32_t *height, throng_error *err) {
    const char *cross = strpbrk(text, "xX");
    if (cross && read_side(text, (size_t)(cross - text), width) &&
        read_side(cross + 1, strlen(cross + 1), height) && *width * *height <= THRONG_MAX_PIXELS)
        return THRONG_OK;
    char expected[120];
    (void)snprintf(expected, sizeof expected,
                   "WxH, such as 1280x720, with sides from 1 to %d and at most %d pixels",
                   THRONG_MAX_PICTURE_SIDE, THRONG_MAX_PIXELS);
    return options_refuse(command, "--size", text, expected, err);
}

static throng_status check_formats(const run_request *request, throng_error *err) {
    static const struct {
        const char *extensions[3], *others;
    } formats[RUN_FILE_COUNT] = {
        [TRAJECTORIES] = {{".csv", ".txt", ".sqlite"}, ", .txt or .sqlite"},
        [POSES] = {{".csv"}, ""},
        [STATES] = {{".csv"}, ""},
        [VIDEO] = {{".mp4"}, ""},
        [IMAGE] = {{".png"}, ""},
        [REPORT] = {{".html"}, ""},
        [MEASUREMENTS] = {{".json", ".csv"}, " or .csv"},
    };
    for (run_file file = 0; file < RUN_FILE_COUNT; file++) {
        const char *path = request->files[file], *const *extensions = formats[file].extensions;
        bool fits = !path || !extensions[0];
        for (int i = 1; !fits && i < 3 && extensions[i]; i++)
            fits = throng_has_extension(path, extensions[i]);
        if (!fits)
            RETURN_IF_FAILED(outputs_check_name("run", run_file_options[file], path, extensions[0],
                                                formats[file].others, err));
    }
    if (!request->storey || request->files[TRAJECTORIES]) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "throng run: --storey has no trajectories to choose from; expected "
                       "--trajectories F too, or --cut-above for pictures");
}

static throng_status check_snapshots(const run_request *request, throng_error *err) {
    const char *file = request->files[SNAPSHOT];
    if ((!isnan(request->save_at) || request->save_every) && !file)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: %s has no file to write; expected --save F too",
                           request->save_every ? "--save-every" : "--save-at");
    if (request->save_every && !isnan(request->save_at))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --save-every would replace the snapshot of --save-at; "
                           "expected only one of them");
    if (request->save_every && strcmp(file, "-") == 0)
        return options_refuse("run", "--save", "-", "a file, which --save-every can replace", err);
    if (request->resume && strcmp(request->resume, "-") == 0 &&
        strcmp(request->line.operand, "-") == 0)
        return options_refuse("run", "--resume", "-", "a file, since the scene is standard input",
                              err);
    return THRONG_OK;
}

static throng_status check_simd(const run_request *request, throng_error *err) {
    if (throng_simd_available(request->simd)) return THRONG_OK;
    const char *usable[8] = {0};
    for (int simd = 0, count = 0; simd_words[simd]; simd++)
        if (throng_simd_available((throng_simd)simd)) usable[count++] = simd_words[simd];
    throng_word_list words = throng_words_listed(usable);
    return throng_fail(err, THRONG_UNSUPPORTED,
                       "throng run: this processor cannot run --simd %s; expected %s",
                       simd_words[request->simd], words.text);
}

throng_status run_request_parse(char **arguments, bool is_shared, run_request *out,
                                throng_error *err) {
    static const char *const details[] = {"auto", "full", NULL};
    *out =
        (run_request){.arguments = arguments, .save_at = NAN, .video_start = NAN, .video_end = NAN};
    const char *seed = NULL, *size = NULL, **files = out->files;
    int simd = THRONG_SIMD_AUTO, detail = THRONG_DETAIL_AUTO;
    const char *overlays = NULL, *cut = NULL;
    device_texts device = {NULL, NULL};
    ladder_options_init(&out->ladder);
    const option options[] = {
        {"--video", "F.mp4", "Write a video; needs ffmpeg", .text = &files[VIDEO]},
        {"--video-start", "SECONDS", "Film from this time on", .number = &out->video_start,
         .high = 1e7},
        {"--video-end", "SECONDS", "Film up to this time", .number = &out->video_end, .high = 1e7},
        {"--image", "F.png", "Write the last frame", .text = &files[IMAGE]},
        LABEL_OPTIONS(&out->labels),
        {"--trajectories", "F.csv", "Write where everybody is at each step; or F.txt, F.sqlite",
         .text = &files[TRAJECTORIES]},
        {"--poses", "F.csv", "Write everybody's joints, at --fps; needs no renderer",
         .text = &files[POSES]},
        {"--states", "F.csv", "Write each change of state of those with a machine",
         .text = &files[STATES]},
        {"--measurements", "F.json|.csv", "Write flows, densities, times to leave and jams",
         .text = &files[MEASUREMENTS]},
        {"--report", "F.html", "Write a report to read, replay and print", .text = &files[REPORT]},
        REPORT_OPTIONS(&out->cover),
        {"--summary", "F.json", "Write counts, timings and the state hash",
         .text = &files[SUMMARY]},
        {"--save", "F", "Write a snapshot at the end, or on an interrupt",
         .text = &files[SNAPSHOT]},
        {"--save-at", "SECONDS", "Write it at this time instead, and run on",
         .number = &out->save_at, .high = 1e7},
        {"--save-every", "SECONDS", "Also write it this often, each in place of the last",
         .number = &out->save_every, .low = 0.001, .high = 1e7},
        {"--resume", "F", "Go on from a snapshot of this scene", .text = &out->resume},
        {"--sample", "SECONDS", "Write trajectories this often instead", .number = &out->sample,
         .low = 0.001, .high = 1e7},
        {"--storey", "NAME", "Write trajectories only of this storey", .text = &out->storey},
        {"--size", "WxH", "Of pictures. Default 1280x720", .text = &size},
        {"--fps", "N", "Frames a second, of video and poses. Default 30", .number = &out->fps,
         .low = 0.01, .high = 1000},
        {"--detail", NULL, "full draws everybody with the finest mesh", .word = &detail,
         .words = details},
        quality_option(&out->ladder),
        rung_option(&out->ladder),
        show_rungs_option(&out->ladder),
        occlusion_option(&out->ladder),
        {"--overlay", "A,B",
         "Draw trails, routes, density, view, velocity, voronoi, policy, flow, states, map or "
         "landscape",
         .text = &overlays},
        {"--cut-above", "STOREY", "Leave the higher storeys out of pictures", .text = &cut},
        RECORDING_OPTIONS(&out->recording),
        {"--over", "VIDEO", "Draw the people over this footage, from the scene's camera",
         .text = &out->recording.over},
        {"--camera", "F.yml", "See through this OpenCV calibration",
         .text = &out->recording.camera},
        TELL_APART_OPTION(&out->recording),
        {"--seed", "N", "Replace the scene's seed", .text = &seed},
        {"--set", "KEY.PATH=VALUE", "Change or add a key of the scene; may be repeated",
         .texts = &out->settings},
        {"--threads", "N", "Default 0: one a core. Never changes the result",
         .whole = &out->threads, .high = THRONG_MAX_THREADS},
        {"--simd", NULL, "The instruction set. Never changes the result", .word = &simd,
         .words = simd_words},
        device_option(&device),
        device_memory_option(&device),
        // The table ends here for one process.
        {is_shared ? "--rank-report" : NULL, "F.json", "Write each rank's load, traffic and memory",
         .text = &files[RANK_REPORT]},
        {"--rebalance", "LOAD", "Move the regions at this load over the mean. Default 1.1",
         .number = &out->tolerance, .low = 1, .high = 1e7},
        {0},
    };
    command_syntax syntax = {
        .name = "run",
        .is_shared = is_shared,
        .operand = "SCENE",
        .about = "Simulates a YAML scene, fills a WKT plan with a wandering crowd, or plays a\n"
                 "trajectory file. Outputs appear whole or not at all, and Ctrl-C finishes them\n"
                 "up to the current frame. The name - is standard output.",
        .examples = "  throng run examples/city.yaml --video city.mp4 --image city.png\n"
                    "  throng run my_plan.wkt --video my_plan.mp4 --set crowds.0.count=300\n"
                    "  throng run examples/labels.yaml --labels truth\n"
                    "  throng run tracks.txt --frame-rate 16 --video tracks.mp4\n"
                    "  throng run hall.yaml --seed 2 --trajectories hall.csv --sample 0.5\n"
                    "  throng run hall.yaml --set steering.model=orca --summary -\n"
                    "  throng run hall.yaml --device cuda --summary hall.json\n"
                    "  throng run hall.yaml --resume hall.snapshot --set duration=600\n",
        .options = options,
        .later = (const char *const[]){"--export", NULL},
    };
    if (is_shared) {
        syntax.about =
            "Shares a scene's crowd among ranks, with the results of throng run. It refuses\n"
            "labels, footage, recorded crowds, flows and swarms. To end it early and keep its\n"
            "outputs, send one rank SIGTERM.";
        syntax.examples =
            "  mpirun -n 4 throng-mpi run city.yaml --save city.snapshot --save-every 60\n"
            "  mpirun -n 6 throng-mpi run city.yaml --resume city.snapshot\n";
    }
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &out->line, err));
    if (out->line.helped) return THRONG_OK;
    out->simd = (throng_simd)simd;
    out->detail = (throng_detail)detail;
    if (out->detail == THRONG_DETAIL_FULL && out->ladder.rung >= 0)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --detail full draws everybody on mesh0, whatever --rung "
                           "says; expected only one of them");
    if (out->cover.limit > 0 && !files[REPORT])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --limit is judged in the report; expected --report too");
    if (seed) RETURN_IF_FAILED(read_seed("run", seed, out->seed_setting, &out->settings, err));
    out->has_size = size != NULL;
    out->has_fps = out->fps > 0;
    if (!out->has_fps) out->fps = 30;
    RETURN_IF_FAILED(label_options_read(&out->labels, err));
    RETURN_IF_FAILED(
        read_picture_size("run", size ? size : "1280x720", &out->width, &out->height, err));
    if (overlays)
        RETURN_IF_FAILED(read_overlays("run", overlays, out->overlay_setting, &out->settings, err));
    if (cut) RETURN_IF_FAILED(read_cut(cut, out, err));
    RETURN_IF_FAILED(
        recording_options_apply(&out->recording, "run", out->line.operand, &out->settings, err));
    RETURN_IF_FAILED(check_snapshots(out, err));
    RETURN_IF_FAILED(check_formats(out, err));
    RETURN_IF_FAILED(device_options_read("run", device, &out->device, err));
    return check_simd(out, err);
}
