// throng bench: times whole steps of a standard crowd, on the plaza or on a plan.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/try.h"
#include "bench_rules.h"
#include "bench_world.h"
#include "commands.h"
#include "device_options.h"
#include "draw_bench.h"
#include "flow_bench.h"
#include "formats/json.h"
#include "lattice_bench.h"
#include "policy_bench.h"
#include "pose_bench.h"
#include "search_bench.h"
#include "spectator_bench.h"
#include "world/model_settings.h"

static const char *const model_words[] = {THRONG_MODEL_NAMES, NULL};

enum { GOAL_UNSET = -1, GOAL_SHARED, GOAL_WANDER };
static const char *const goal_words[] = {"shared", "wander", NULL};

typedef struct request {
    command_line line;
    bench_settings settings;
    bool json, poses, minds, spectators, draw;
    bool flow;
    uint32_t side; // Of the lattice.
    bool searches;
    uint32_t circle; // People, with `searches`.
    bool policy;
    const char *problems;
    draw_settings drawing;
    double near; // INFINITY to pose everybody in every frame.
} request;

static const char about[] =
    "Times whole steps, routes and walls included, after 20 to warm up. By default the crowd is\n"
    "the plaza: a walled square with one person a square metre, each with a goal of their own.\n"
    "With --poses it times the poses of that crowd instead, at 30 frames a second.\n"
    "With --minds it times fuzzy inference: 120 updates of 1 to 10 inferences, and 47 reads.\n"
    "With --flow it times a lattice-Boltzmann fluid, beside the bandwidth of memory; and with\n"
    "--people as well, a packed crowd on such a flow beside the same crowd under walk.\n"
    "With --policy it times value iteration on 1024 x 1024 cells, or on a Moving AI --plan.\n"
    "With --draw it times pictures: 1,000 and 10,000 people in the city, and a million on the "
    "plaza.";

static const char examples[] =
    "  throng bench\n"
    "  throng bench --model walk --people 1000000 --threads 0\n"
    "  throng bench --people 1000000 --device cuda\n"
    "  throng bench --model walk --focus 40\n"
    "  throng bench --poses --threads 0\n"
    "  throng bench --searches\n"
    "  throng bench --minds\n"
    "  throng bench --flow\n"
    "  throng bench --flow --people 100000\n"
    "  throng bench --policy\n"
    "  throng bench --draw --people 1000 --quality fast\n"
    "  throng bench --plan hall.wkt --people 5000 --goal wander --json\n";

static throng_status parse(char **arguments, request *out, throng_error *err) {
    bench_settings *settings = &out->settings;
    *settings = (bench_settings){.steps = BENCH_TIMED_STEPS, .threads = 1};
    out->near = INFINITY;
    int model = -1, simd = THRONG_SIMD_AUTO, goal = GOAL_UNSET;
    device_texts device = {NULL, NULL};
    draw_settings *drawing = &out->drawing;
    draw_settings_init(drawing);
    const option options[] = {
        {"--people", "N", "How many. Default 100000, or 10000 for poses",
         .whole = &settings->people, .low = 1, .high = THRONG_MAX_PEOPLE},
        {"--model", NULL, "The steering. Default orca, or walk for poses", .word = &model,
         .words = model_words},
        {"--steps", "N", "How many to time. Default 50", .whole = &settings->steps, .low = 1,
         .high = 1000000},
        {"--threads", "N", "Default 1; 0 is one for each core", .whole = &settings->threads,
         .high = THRONG_MAX_THREADS},
        {"--simd", NULL, "The instruction set. Default auto", .word = &simd, .words = simd_words},
        device_option(&device),
        device_memory_option(&device),
        {"--plan", "FILE", "Spread the people over this plan instead",
         .text = &settings->plan_path},
        {"--goal", NULL, "On a plan: one goal for all (the default), or each their own",
         .word = &goal, .words = goal_words},
        {"--focus", "METRES", "Those further from the middle avoid nobody. Shows the saving",
         .number = &settings->focus, .low = 0.1, .high = 1e6},
        {"--poses", NULL, "Time recording and posing, and not the steps", .flag = &out->poses},
        {"--near", "METRES", "Pose those further from the middle less often", .number = &out->near,
         .low = 0.1, .high = 1e6},
        {"--minds", NULL, "Time fuzzy inference, by default for 65536", .flag = &out->minds},
        {"--spectators", NULL, "Time the spectator engine, and not the steps",
         .flag = &out->spectators},
        {"--flow", NULL, "Time a lattice, or with --people a crowd on one", .flag = &out->flow},
        {"--side", "CELLS", "With --flow. Default 2048", .whole = &out->side, .low = 16,
         .high = THRONG_MAX_LATTICE_SIDE},
        {"--searches", NULL, "Time each search for neighbours, on the plaza and a circle",
         .flag = &out->searches},
        {"--policy", NULL, "Time a Markov decision process, and not the steps",
         .flag = &out->policy},
        {"--problems", "F.scen", "With --policy and --plan: solve these, and check the lengths",
         .text = &out->problems},
        {"--draw", NULL, "Time pictures, and not the steps", .flag = &out->draw},
        {"--view", NULL, "With --draw. Default street for up to 10000 people",
         .word = &drawing->view, .words = draw_view_words},
        {"--frames", "N", "With --draw: how many to time. Default 10", .whole = &drawing->frames,
         .low = 1, .high = 100000},
        {"--size", "WxH", "With --draw. Default 1280x720", .text = &drawing->size},
        {"--moving", NULL, "With --draw: move the camera, so that the scenery is drawn too",
         .flag = &drawing->moving},
        {"--no-full", NULL, "With --draw: do not compare with full detail",
         .flag = &drawing->no_full},
        {"--thesis", NULL, "With --draw: the thesis's crowds and frame rates, as Markdown",
         .flag = &drawing->thesis},
        {"--image", "F.png", "With --draw: write the last picture", .text = &drawing->image},
        quality_option(&drawing->ladder),
        rung_option(&drawing->ladder),
        show_rungs_option(&drawing->ladder),
        occlusion_option(&drawing->ladder),
        {"--json", NULL, "Print the figures as JSON", .flag = &out->json},
        {0},
    };
    const command_syntax syntax = {
        .name = "bench", .about = about, .examples = examples, .options = options};
    throng_status status = options_parse(&syntax, arguments, &out->line, err);
    if (status != THRONG_OK || out->line.helped) return status;
    if (goal != GOAL_UNSET && !settings->plan_path)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "throng bench: --goal needs --plan; on the plaza everybody has a goal of their own");
    if (isfinite(out->near) && !out->poses)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng bench: --near needs --poses");
    if (settings->focus && (out->poses || out->draw))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --focus times steps, and goes with neither --poses nor "
                           "--draw");
    if (out->draw && (out->poses || settings->plan_path))
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "throng bench: --draw has its own places, and goes with neither --plan nor --poses");
    if (!out->draw && draw_settings_are_changed(drawing))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: the options for pictures need --draw");
    int kinds = out->minds + out->spectators;
    if (out->problems && !(out->policy && settings->plan_path))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --problems needs --policy and --plan");
    if (out->policy && (kinds || out->flow || out->poses || out->draw || settings->focus ||
                        settings->people || model >= 0 || device.memory || settings->threads != 1))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --policy has no world; expected only --plan, --problems, "
                           "--simd, --device or --json with it");
    if (out->side && !out->flow)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng bench: --side needs --flow");
    if (out->flow && (kinds || out->poses || out->draw || settings->plan_path || settings->focus ||
                      (out->side && settings->people) || model >= 0 || device.memory))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --flow has its own crowds; expected only --side or "
                           "--people, and --steps, --threads, --simd, --device or --json with it");
    if (out->flow && settings->people > FLOW_BENCH_MOST_PEOPLE)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --people is %u; expected up to %d with --flow",
                           (unsigned)settings->people, FLOW_BENCH_MOST_PEOPLE);
    if (!out->side && !settings->people) out->side = LATTICE_BENCH_SIDE;
    if (kinds && (kinds > 1 || (out->spectators && settings->threads != 1) || out->poses ||
                  out->draw || settings->plan_path || settings->focus || model >= 0 ||
                  settings->steps != BENCH_TIMED_STEPS || device.memory))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --%s has no world; expected only --people, %s"
                           "--simd, --device or --json with it",
                           out->minds ? "minds" : "spectators", out->minds ? "--threads, " : "");
    if (out->searches &&
        (kinds || out->poses || out->draw || settings->plan_path || settings->focus))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng bench: --searches has its own places; expected only --people, "
                           "--model, --steps, --threads, --simd, --device or --json with it");
    if (out->searches && model < 0) model = THRONG_WALK;
    out->circle = settings->people && settings->people < BENCH_CIRCLE_PEOPLE ? settings->people
                                                                             : BENCH_CIRCLE_PEOPLE;
    if (kinds && !settings->people) settings->people = BENCH_SPECTATORS;
    drawing->people = settings->people;
    if (!settings->people) settings->people = out->poses ? 10000 : 100000;
    settings->model = model >= 0 ? (throng_model)model : out->poses ? THRONG_WALK : THRONG_ORCA;
    settings->simd = (throng_simd)simd;
    settings->wander = goal == GOAL_WANDER;
    return device_options_read("bench", device, &settings->device, err);
}

static const char *goal_name(const bench_settings *settings) {
    return settings->plan_path ? goal_words[settings->wander ? GOAL_WANDER : GOAL_SHARED] : "own";
}

static double bytes_per_person(const bench_report *report) {
    return (double)report->world.bytes / report->result.people;
}

static void print_device_as_json(const throng_world_info *world) {
    json_t *name = throng_json_text(world->device_name);
    printf("\"device\": \"%s\", \"device_name\": ", throng_device_name(world->device));
    if (json_dumpf(name, stdout, JSON_ENCODE_ANY)) printf("null");
    json_decref(name);
    printf(", \"device_bytes\": %" PRIu64 ", ", world->device_bytes);
}

// `unfocused` is the rate of the same crowd with no focus, if the settings have one.
static void print_as_json(const bench_settings *settings, const bench_report *report,
                          double unfocused) {
    printf("{\"place\": \"%s\", \"goal\": \"%s\", \"model\": \"%s\", \"simd\": \"%s\", "
           "\"threads\": %u, ",
           settings->plan_path ? "plan" : "plaza", goal_name(settings),
           model_words[settings->model], throng_simd_name(report->world.simd),
           (unsigned)report->world.threads);
    print_device_as_json(&report->world);
    if (settings->focus)
        printf("\"focus\": %g, \"unfocused_person_steps_per_second\": %.0f, ", settings->focus,
               unfocused);
    bench_result_print(&report->result);
    printf(", \"first_routes_seconds\": %.6f, \"unreachable\": %u, \"bytes_per_person\": %.1f, "
           "\"state_hash\": \"%016" PRIx64 "\"}\n",
           report->first_routes, (unsigned)report->world.unreachable, bytes_per_person(report),
           report->hash);
}

static void print_text(const bench_settings *settings, const bench_report *report,
                       double unfocused) {
    const bench_result *result = &report->result;
    printf("Crowd          %u on the %s, goal: %s\n", (unsigned)result->people,
           settings->plan_path ? "plan" : "plaza", goal_name(settings));
    const throng_world_info *world = &report->world;
    printf("Engine         %s, ", model_words[settings->model]);
    if (world->device == THRONG_DEVICE_CPU)
        printf("%s, %u thread%s\n", throng_simd_name(world->simd), (unsigned)world->threads,
               world->threads == 1 ? "" : "s");
    else
        printf("%s:%u, %s\n", throng_device_name(world->device), (unsigned)world->device_number,
               world->device_name);
    printf("Rate           %.2f million person-steps a second (%.3f ms a step)\n",
           result->rate / 1e6, 1e3 * result->seconds / result->steps);
    if (settings->focus)
        printf("Focus          %g m: %.1f times the %.2f million with no focus\n", settings->focus,
               result->rate / unfocused, unfocused / 1e6);
    printf("First routes   %.3f s, with %u unreachable\n", report->first_routes,
           (unsigned)report->world.unreachable);
    printf("Speed          %.3f m/s", result->speed);
    if (!isnan(result->speed_to_goals))
        printf(", %.3f of it towards goals", result->speed_to_goals);
    printf("\nOverlap        %.1f pairs by over 1 mm; the deepest %.1f mm\n", result->overlaps,
           1e3 * result->deepest_overlap);
    printf("Memory         %.0f bytes a person", bytes_per_person(report));
    if (world->device != THRONG_DEVICE_CPU)
        printf(", and %.0f on the device", (double)world->device_bytes / result->people);
    printf("\nState hash     %016" PRIx64 "\n", report->hash);
}

static throng_status time_steps(const request *asked, throng_error *err) {
    bench_report report, unfocused = {0};
    bench_settings everywhere = asked->settings;
    everywhere.focus = 0;
    if (asked->settings.focus) RETURN_IF_FAILED(bench_world_run(&everywhere, &unfocused, err));
    RETURN_IF_FAILED(bench_world_run(&asked->settings, &report, err));
    (asked->json ? print_as_json : print_text)(&asked->settings, &report, unfocused.result.rate);
    return THRONG_OK;
}

static throng_status time_poses(const request *asked, throng_error *err) {
    pose_report r;
    RETURN_IF_FAILED(pose_bench_run(&asked->settings, asked->near, &r, err));
    double seconds = fmax(r.record_seconds + r.pose_seconds, 1e-9), given = (double)r.given;
    const char *simd = throng_simd_name(r.world.simd);
    unsigned people = asked->settings.people, threads = r.world.threads;
    if (asked->json) {
        printf("{\"people\": %u, \"frames\": %u, \"simd\": \"%s\", \"threads\": %u, "
               "\"speed\": %.4f, \"record_seconds\": %.6f, \"pose_seconds\": %.6f, "
               "\"poses_per_second\": %.0f, \"share_posed\": %.4f}\n",
               people, (unsigned)r.frames, simd, threads, r.speed, r.record_seconds, r.pose_seconds,
               given / seconds, (double)r.posed / given);
        return THRONG_OK;
    }
    printf("Crowd          %u on the %s, at %.2f m/s\n", people,
           asked->settings.plan_path ? "plan" : "plaza", r.speed);
    printf("Poser          %s, %u thread%s\n", simd, threads, threads == 1 ? "" : "s");
    printf("Rate           %.2f million poses a second (%.3f ms a frame)\n", given / seconds / 1e6,
           1e3 * seconds / r.frames);
    printf("Each pose      %.0f ns to record, and %.0f ns to seek and pose\n",
           1e9 * r.record_seconds / given, 1e9 * r.pose_seconds / given);
    printf("Posed afresh   %.1f%%\n", 100 * (double)r.posed / given);
    return THRONG_OK;
}

static throng_status time_minds(const request *asked, throng_error *err) {
    throng_minds_def def;
    throng_minds_def_init(&def);
    def.count = asked->settings.people;
    def.threads = asked->settings.threads;
    def.simd = asked->settings.simd;
    def.device = asked->settings.device.kind;
    def.device_number = asked->settings.device.number;
    bench_match match;
    RETURN_IF_FAILED(bench_match_run(def, &match, err));
    double rate = (double)match.inferences / fmax(match.seconds, 1e-9);
    if (asked->json) {
        printf("{\"people\": %u, \"device\": \"%s\", \"seconds\": %.6f, \"cpu_seconds\": %.6f, "
               "\"inferences_per_second\": %.0f, \"hash\": \"%016" PRIx64 "\"}\n",
               (unsigned)def.count, throng_device_name(def.device), match.seconds,
               match.cpu_seconds, rate, match.hash);
        return THRONG_OK;
    }
    printf("Crowd          %u spectators: %d updates and %d reads\n", (unsigned)def.count,
           BENCH_UPDATES, BENCH_READS);
    printf("Time           %.1f ms on %s (%.1f ms of processor time)\n", 1e3 * match.seconds,
           throng_device_name(def.device), 1e3 * match.cpu_seconds);
    printf("Rate           %.1f million inferences a second\n", rate / 1e6);
    printf("Hash           %016" PRIx64 "\n", match.hash);
    return THRONG_OK;
}

throng_status command_bench(char **arguments, throng_error *err) {
    request asked = {0};
    throng_status status = parse(arguments, &asked, err);
    if (status != THRONG_OK || asked.line.helped) return status;

    if (asked.flow && !asked.side) return flow_bench_run(&asked.settings, asked.json, err);
    if (asked.flow) return lattice_bench_run(&asked.settings, asked.side, asked.json, err);
    if (asked.policy) return policy_bench_run(&asked.settings, asked.problems, asked.json, err);
    if (asked.minds) return time_minds(&asked, err);
    if (asked.spectators) return spectator_bench_run(&asked.settings, asked.json, err);
    if (asked.searches) return search_bench_run(&asked.settings, asked.circle, asked.json, err);
    if (asked.draw) return draw_bench_run(&asked.drawing, asked.json, err);

    throng_scene *scene = NULL;
    if (asked.settings.plan_path) {
        status = load_scene(asked.settings.plan_path, &(option_texts){0}, &scene, err);
        if (status != THRONG_OK) return status;
        throng_scene_info info;
        throng_scene_describe(scene, &info, sizeof info);
        asked.settings.plan = info.place;
    }
    status = (asked.poses ? time_poses : time_steps)(&asked, err);
    throng_scene_destroy(scene);
    return status;
}
