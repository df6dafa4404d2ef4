// throng study: runs variants of a scene over many seeds, and gives their statistics.
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/tasks.h"
#include "base/try.h"
#include "commands.h"
#include "interrupt.h"
#include "outputs.h"
#include "report.h"
#include "run_request.h"
#include "scene/scene.h"
#include "study_runs.h"
#include "study_variants.h"

enum { USUAL_SEEDS = 30 };

typedef enum study_file { REPORT_FILE, JSON_FILE, TABLE_FILE, RUNS_FILE, FILE_COUNT } study_file;
static const char *const file_options[FILE_COUNT] = {"--report", "--summary", "--table", "--runs"};

typedef struct study {
    command_line line;
    variant_request request;
    const char *files[FILE_COUNT];
    const char *journal_path; // NULL for none.
    char seed_setting[SEED_SETTING_ROOM], *usual_journal;
    uint32_t threads;
    variants variants;
    throng_scene *scenes[MOST_VARIANTS]; // With the first seed.
    findings findings;
    journal journal;
    throng_output *outputs[FILE_COUNT];
} study;

static void study_destroy(study *s) {
    journal_close(&s->journal);
    for (int i = 0; i < FILE_COUNT; i++) throng_output_close(s->outputs[i]);
    findings_clear(&s->findings);
    for (int i = 0; i < MOST_VARIANTS; i++) throng_scene_destroy(s->scenes[i]);
    variants_clear(&s->variants);
    throng_release(NULL, s->request.named.items);
    throng_release(NULL, s->request.shut.items);
    throng_release(NULL, s->request.varied.items);
    throng_release(NULL, s->usual_journal);
}

// It goes in the working folder, under the scene's name, so that other outputs can be asked for
// later.
static throng_status name_journal(study *s, throng_error *err) {
    if (s->journal_path) {
        if (strcmp(s->journal_path, "none") == 0) s->journal_path = NULL;
        else if (strcmp(s->journal_path, "-") == 0)
            return options_refuse("study", "--journal", "-", "a file, or none", err);
        return THRONG_OK;
    }
    const char *name = throng_file_name(s->line.operand), *dot = strrchr(name, '.');
    s->usual_journal =
        throng_text_join(name, dot ? (size_t)(dot - name) : strlen(name), ".journal");
    s->journal_path = s->usual_journal;
    return s->usual_journal ? THRONG_OK : throng_fail_memory(err);
}

static throng_status check_files(const study *s, throng_error *err) {
    static const char *const extensions[FILE_COUNT] = {".html", ".json", ".csv", ".csv"};
    for (int i = 0; i < FILE_COUNT; i++)
        RETURN_IF_FAILED(
            outputs_check_name("study", file_options[i], s->files[i], extensions[i], "", err));
    const char *scene = s->line.operand;
    struct stat facts;
    bool is_pipe = stat(scene, &facts) == 0 && S_ISFIFO(facts.st_mode);
    if (strcmp(scene, "-") != 0 && throng_descriptor_named(scene) < 0 && !is_pipe) return THRONG_OK;
    return options_refuse("study", "SCENE", scene, "a file, since it is read many times", err);
}

static throng_status parse(study *s, char **arguments, throng_error *err) {
    const char *seed = NULL;
    uint32_t seeds = 0, listed_seeds = USUAL_SEEDS;
    const option options[] = {
        {"--shut", "EXIT", "Add a variant with this exit, barrier or link shut; may be repeated",
         .texts = &s->request.shut},
        {"--variant", "'NAME: KEY=VALUE'", "Add a variant, with ; between changes; may be repeated",
         .texts = &s->request.named},
        {"--vary", "KEY=A,B", "Try every variant with each of these values; may be repeated",
         .texts = &s->request.varied},
        {"--variants", "F.yaml", "Read variants from a file", .text = &s->request.file},
        {"--seeds", "N", "Run each with this many seeds, from the scene's up. Default 30",
         .whole = &seeds, .low = 1, .high = MOST_STUDY_SEEDS},
        {"--seed", "N", "Start from this seed instead", .text = &seed},
        {"--set", "KEY.PATH=VALUE", "Change or add a key for all of them; may be repeated",
         .texts = &s->variants.common},
        {"--report", "F.html", "Write a report to read, replay and print",
         .text = &s->files[REPORT_FILE]},
        REPORT_OPTIONS(&s->findings.cover),
        {"--summary", "F.json", "Write every statistic and run", .text = &s->files[JSON_FILE]},
        {"--table", "F.csv", "Write the statistics of each figure", .text = &s->files[TABLE_FILE]},
        {"--runs", "F.csv", "Write each figure of each run", .text = &s->files[RUNS_FILE]},
        {"--journal", "F", "Keep finished runs here, or none. Default SCENE.journal",
         .text = &s->journal_path},
        {"--threads", "N", "Default 0: one a core. Never changes the result", .whole = &s->threads,
         .high = THRONG_MAX_THREADS},
        {0},
    };
    const command_syntax syntax = {
        .name = "study",
        .operand = "SCENE",
        .about = "Runs a scene and its variants with the same seeds, and gives the time to clear\n"
                 "with its mean, confidence interval and 95th percentile. If it is stopped, the\n"
                 "same command goes on from where it was.",
        .examples = "  throng study hall.yaml --shut east --report hall.html\n"
                    "  throng study hall.yaml --vary crowds.0.count=600,800,1000 --table hall.csv\n"
                    "  throng study hall.yaml --variant 'Wide stair: links.main.width=2.4'\n"
                    "  throng study hall.yaml --variants options.yaml --seeds 100\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &s->line, err));
    if (s->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(check_files(s, err));
    s->variants.command = s->findings.command = "study";
    s->variants.path = s->line.operand;
    if (seed) RETURN_IF_FAILED(read_seed("study", seed, s->seed_setting, &s->variants.common, err));
    RETURN_IF_FAILED(study_variants_list(&s->request, &s->variants, &listed_seeds, err));
    s->findings.seeds = seeds ? seeds : listed_seeds;
    s->findings.arguments = arguments;
    s->findings.common = &s->variants.common;
    if (!s->threads) s->threads = throng_core_count();
    if (s->threads > THRONG_MAX_THREADS) s->threads = THRONG_MAX_THREADS;
    return name_journal(s, err);
}

static throng_status refuse_clashes(const study *s, const throng_scene *scene, throng_error *err) {
    for (int file = 0; file < FILE_COUNT; file++) {
        const char *const *inputs[] = {scene->files.items, (const char *[]){s->request.file, NULL},
                                       (const char *[]){s->journal_path, NULL}};
        for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
            RETURN_IF_FAILED(outputs_refuse_clash(s->outputs, file_options, file, inputs[i], err));
    }
    return THRONG_OK;
}

// All are loaded before any runs, so that a bad value shows at once.
static throng_status load(study *s, throng_error *err) {
    for (int i = 0; i < FILE_COUNT; i++)
        if (s->files[i]) RETURN_IF_FAILED(throng_output_open(s->files[i], &s->outputs[i], err));
    for (uint32_t i = 0; i < s->variants.count; i++) {
        throng_status status = variants_load(&s->variants, i, NULL, &s->scenes[i], err);
        if (status != THRONG_OK && s->variants.items[i].setting_count)
            study_blame(&s->variants.items[i], NULL, err);
        RETURN_IF_FAILED(status);
        variants_warn(s->scenes, i);
        RETURN_IF_FAILED(refuse_clashes(s, s->scenes[i], err));
        RETURN_IF_FAILED(findings_add(&s->findings, &s->variants.items[i], s->scenes[i], err));
    }
    return THRONG_OK;
}

static throng_status resume(study *s, bool speaks, throng_error *err) {
    if (!s->journal_path) return THRONG_OK;
    const journal *j = &s->journal;
    RETURN_IF_FAILED(journal_open(&s->journal, s->journal_path, &s->findings, err));
    uint32_t all = s->findings.count * s->findings.seeds;
    if (j->damaged) warn(j->path, "%u of its runs cannot be read, and are not used", j->damaged);
    if (!speaks || (!j->reused && !j->stale)) return THRONG_OK;
    printf("%s has %u of the %u runs", j->path, j->reused, all);
    if (j->stale && j->reused < all)
        printf(", and %u of another scene, variant or throng, which are not used", j->stale);
    printf("\n");
    (void)fflush(stdout);
    return THRONG_OK;
}

static throng_status write_outputs(study *s, throng_error *err) {
    static throng_status (*const writers[FILE_COUNT])(const findings *, throng_output *,
                                                      throng_error *) = {
        report_write, findings_write_json, findings_write_table, findings_write_runs};
    for (int i = 0; i < FILE_COUNT; i++)
        if (s->outputs[i]) RETURN_IF_FAILED(writers[i](&s->findings, s->outputs[i], err));
    return outputs_publish(s->outputs, FILE_COUNT, err);
}

static throng_status work(study *s, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(parse(s, arguments, err));
    if (s->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(load(s, err));
    bool speaks = !outputs_use_standard(s->outputs, FILE_COUNT);
    RETURN_IF_FAILED(resume(s, speaks, err));
    interrupt_catch();
    findings *f = &s->findings;
    RETURN_IF_FAILED(study_run_trials(&s->variants, f, &s->journal, s->threads, err));
    RETURN_IF_FAILED(findings_analyse(f, err));
    if (s->outputs[REPORT_FILE])
        RETURN_IF_FAILED(study_run_details(&s->variants, f, &s->journal, s->threads, err));
    if (speaks) findings_print(f);
    RETURN_IF_FAILED(write_outputs(s, err));
    for (int i = 0; i < FILE_COUNT && speaks; i++)
        if (s->outputs[i]) printf("Wrote %s\n", s->files[i]);
    return THRONG_OK;
}

throng_status command_study(char **arguments, throng_error *err) {
    study s = {0};
    throng_status status = work(&s, arguments, err);
    study_destroy(&s);
    return status;
}
