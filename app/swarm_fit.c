// throng swarm fit: a swarm tunes values of a scene until its summary meets the targets.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <throng/swarm.h>

#include "base/memory.h"
#include "base/try.h"
#include "device_options.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress.h"
#include "swarm.h"
#include "swarm_trials.h"

enum { MOST_SEEDS = 1000, ROWS_SHOWN = 5, IDLE_ROUNDS = 8 };
#define LEAST_REACH 0.002 // Of a range.

typedef struct fitting {
    command_line line;
    option_texts varied, wanted;
    const char *algorithm_name, *table_path;
    uint32_t most_trials, population, search_seed;
    double tolerance; // Per cent.
    fit_trials trials;
    throng_algorithm *algorithm;
    throng_swarm *swarm;
    throng_output *table;
    progress bar;
    // A cost cannot fail, so its failure waits here.
    throng_status status;
    throng_error failure;
} fitting;

static throng_status parse(fitting *f, char **arguments, throng_error *err) {
    fit_trials *all = &f->trials;
    device_texts device = {NULL, NULL};
    throng_world_def_init(&all->host);
    all->host.threads = 0;
    all->seeds = 1;
    const option options[] = {
        {"--vary", "KEY=LOW,HIGH", "A value to tune; LOW..HIGH for whole numbers; may be repeated",
         .texts = &f->varied},
        {"--target", "FIELD=NUMBER", "What a field of the summary should be; may be repeated",
         .texts = &f->wanted},
        {"--tolerance", "PERCENT", "Stop once the miss is no more than this. Default 1",
         .number = &f->tolerance, .high = 100},
        {"--trials", "N", "The most sets of values to try. Default 200", .whole = &f->most_trials,
         .low = 1, .high = 100000},
        {"--seeds", "N", "Take means of this many seeds, from the scene's up. Default 1",
         .whole = &all->seeds, .low = 1, .high = MOST_SEEDS},
        {"--set", "KEY.PATH=VALUE", "Change or add a key for every trial; may be repeated",
         .texts = &all->settings},
        {"--table", "F.csv", "Write a row for each trial", .text = &f->table_path},
        {"--algorithm", "NAME|FILE", "firefly, pso (default), abc or your own",
         .text = &f->algorithm_name},
        {"--population", "N", "Particles. Default 4, and 2 for each key", .whole = &f->population,
         .low = 1, .high = 10000},
        {"--search-seed", "N", "The swarm's own seed. Default 1", .whole = &f->search_seed,
         .high = UINT32_MAX},
        {"--threads", "N", "For each run. Default every core", .whole = &all->host.threads,
         .low = 1, .high = THRONG_MAX_THREADS},
        device_option(&device),
        {0},
    };
    const command_syntax syntax = {
        .name = "swarm fit",
        .operand = "SCENE",
        .about = "Tunes values of a scene until fields of its summary meet their targets, and\n"
                 "prints the best as options for throng run. Ctrl-C gives the best so far.",
        .examples = "  throng swarm fit hall.yaml --vary crowds.0.speed=0.5,2 \\\n"
                    "      --target simulated_seconds=45\n"
                    "  throng swarm fit hall.yaml --vary crowds.0.count=50..400 \\\n"
                    "      --target simulated_seconds=120 --seeds 5 --table trials.csv\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &f->line, err));
    if (f->line.helped) return THRONG_OK;
    all->path = f->line.operand;
    if (strcmp(all->path, "-") == 0)
        return options_refuse("swarm fit", "SCENE", "-", "a file, since it is read many times",
                              err);
    if (!f->varied.count || !f->wanted.count)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng swarm fit: expected %s",
                           f->varied.count
                               ? "a goal, such as --target simulated_seconds=45"
                               : "a value to tune, such as --vary crowds.0.speed=0.5,2");
    for (uint32_t i = 0; i < f->varied.count; i++)
        RETURN_IF_FAILED(fit_add_key(all, f->varied.items[i], err));
    for (uint32_t i = 0; i < f->wanted.count; i++)
        RETURN_IF_FAILED(fit_add_target(all, f->wanted.items[i], err));
    device_choice choice;
    RETURN_IF_FAILED(device_options_read("swarm fit", device, &choice, err));
    device_choice_apply(choice, &all->host);
    return outputs_check_name("swarm fit", "--table", f->table_path, ".csv", "", err);
}

// ---- The search ----

static bool is_met(const fitting *f) {
    const fit_trial *best = fit_best(&f->trials);
    return best && 100 * best->miss <= f->tolerance;
}

static bool is_over(const fitting *f) {
    return f->status != THRONG_OK || interrupt_noted() || f->trials.count >= f->most_trials ||
           is_met(f);
}

static double cost_of(void *context, const double *shares, uint32_t dimensions) {
    (void)dimensions;
    fitting *f = context;
    const fit_trial *trial = NULL;
    if (is_over(f)) return INFINITY;
    f->status = fit_try(&f->trials, shares, &trial, &f->failure);
    const fit_trial *best = fit_best(&f->trials);
    char note[64] = "all refused so far";
    if (best)
        (void)snprintf(note, sizeof note, "trial %u, off by %.3g%%", f->trials.count,
                       100 * best->miss);
    progress_note(&f->bar, f->trials.count, note);
    return trial && !trial->refusal ? trial->miss : INFINITY;
}

// Runs are dear, so the search is in short rounds, each over a box half as wide round the best so
// far. When the box holds nothing new, it starts again on the whole range.
static throng_status search(fitting *f, throng_error *err) {
    const fit_trials *all = &f->trials;
    double lows[FIT_MOST_KEYS], highs[FIT_MOST_KEYS], reach = 1;
    throng_swarm_def def;
    throng_swarm_def_init(&def);
    def.algorithm = f->algorithm;
    def.dimensions = all->key_count;
    def.population = f->population ? f->population : 4 + 2 * def.dimensions;
    def.iterations = 2 * def.dimensions;
    def.lows = lows;
    def.highs = highs;
    def.cost = cost_of;
    def.cost_context = f;
    def.seed = (uint64_t)f->search_seed << 20;
    for (uint32_t idle = 0; idle < IDLE_ROUNDS && !is_over(f); def.seed++) {
        const fit_trial *best = fit_best(all);
        for (uint32_t i = 0; i < def.dimensions; i++) {
            const fit_key *key = &all->keys[i];
            double middle = best ? (best->values[i] - key->low) / (key->high - key->low) : 0.5;
            lows[i] = fmax(middle - reach, 0);
            highs[i] = fmin(middle + reach, 1);
        }
        uint32_t before = all->count;
        throng_swarm_destroy(f->swarm);
        RETURN_IF_FAILED(throng_swarm_create(&def, &f->swarm, err));
        RETURN_IF_FAILED(throng_swarm_run(f->swarm, err));
        idle = all->count == before ? idle + 1 : 0;
        reach = idle || !fit_best(all) || reach < LEAST_REACH ? 1 : fmin(reach, 0.4) / 2;
    }
    if (f->status != THRONG_OK) *err = f->failure;
    return f->status;
}

// ---- The report ----

static int width_of(const char *name) { return (int)fmax((double)strlen(name), 9); }

// The best few, in order of miss and then of trial.
static void print_trials(const fit_trials *all) {
    printf("Trial");
    for (const fit_key *key = all->keys; key < all->keys + all->key_count; key++)
        printf("  %*s", width_of(key->path), key->path);
    for (const fit_target *t = all->targets; t < all->targets + all->target_count; t++)
        printf("  %*s", width_of(t->field), t->field);
    printf("  %8s\n", "Miss");
    const fit_trial *last = NULL;
    for (int row = 0; row < ROWS_SHOWN; row++) {
        const fit_trial *next = NULL;
        for (const fit_trial *t = all->items; t < all->items + all->count; t++)
            if (!t->refusal && (!next || t->miss < next->miss) &&
                (!last || t->miss > last->miss || (t->miss == last->miss && t > last)))
                next = t;
        if (!(last = next)) break;
        printf("%5u", (uint32_t)(next - all->items) + 1);
        for (uint32_t i = 0; i < all->key_count; i++)
            printf("  %*.10g", width_of(all->keys[i].path), next->values[i]);
        for (uint32_t i = 0; i < all->target_count; i++)
            printf("  %*.6g", width_of(all->targets[i].field), next->results[i]);
        printf("  %7.2f%%\n", 100 * next->miss);
    }
}

// As a shell needs it.
static void print_word(const char *before, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./=,+-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    printf("%s%s", before, quote);
    for (; *word; word++)
        if (*word == '\'') printf("'\\''");
        else putchar(*word);
    printf("%s", quote);
}

static void print_report(const fitting *f, const fit_trial *best, uint64_t seed) {
    const fit_trials *all = &f->trials;
    print_trials(all);
    printf("\nThe best of %u trial%s %s", all->count, all->count > 1 ? "s" : "",
           is_met(f) ? "meets the target" : "is not within the tolerance");
    if (all->seeds > 1)
        printf(", as a mean of the seeds %" PRIu64 " to %" PRIu64, seed, seed + all->seeds - 1);
    print_word(":\n  throng run ", all->path);
    for (uint32_t i = 0; i < all->settings.count; i++)
        print_word(" --set ", all->settings.items[i]);
    for (uint32_t i = 0; i < all->key_count; i++) {
        char setting[FIT_SETTING_ROOM];
        fit_spell(&all->keys[i], best->values[i], setting);
        print_word(" --set ", setting);
    }
    printf("\n");
    if (f->table) printf("Wrote %s\n", f->table_path);
    (void)fflush(stdout);
}

// In shares of the keys' ranges.
static double distance(const fit_trials *all, const fit_trial *a, const fit_trial *b) {
    double sum = 0;
    for (uint32_t i = 0; i < all->key_count; i++)
        sum = hypot(sum, (a->values[i] - b->values[i]) / (all->keys[i].high - all->keys[i].low));
    return sum;
}

static void print_warnings(const fitting *f, const fit_trial *best) {
    const fit_trials *all = &f->trials;
    uint32_t refused = 0;
    const fit_trial *nearest = NULL; // Its reason is the likeliest to have held the fit back.
    for (const fit_trial *t = all->items; t < all->items + all->count; t++) {
        if (!t->refusal) continue;
        refused++;
        if (!nearest || distance(all, t, best) < distance(all, nearest, best)) nearest = t;
    }
    if (nearest) {
        warn(all->path,
             "the scene refused %u of the trials, the nearest to the best with this:", refused);
        print_message(nearest->refusal);
    }
    for (uint32_t i = 0; i < all->key_count && !is_met(f) && !interrupt_noted(); i++)
        if (best->values[i] == all->keys[i].low || best->values[i] == all->keys[i].high)
            warn(all->path, "%s is best at an end of its range; try a wider one",
                 all->keys[i].path);
}

static throng_status work(fitting *f, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(parse(f, arguments, err));
    if (f->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(throng_algorithm_load(f->algorithm_name, &f->algorithm, err));
    RETURN_IF_FAILED(fit_prepare(&f->trials, err));
    throng_scene_info about;
    throng_scene_describe(f->trials.scene, &about, sizeof about);
    for (const char *const *warning = about.warnings; *warning; warning++) print_message(*warning);
    if (f->table_path) RETURN_IF_FAILED(throng_output_open(f->table_path, &f->table, err));
    RETURN_IF_FAILED(
        outputs_refuse_clash(&f->table, (const char *[]){"--table"}, 0, about.files, err));
    interrupt_catch();
    f->bar = progress_begin(f->most_trials);
    RETURN_IF_FAILED(search(f, err));
    progress_end(&f->bar);

    const fit_trial *best = fit_best(&f->trials);
    if (!best && interrupt_noted())
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "throng swarm fit: interrupted before any trial had a result");
    if (!best)
        return throng_fail(err, THRONG_BAD_INPUT, "%s (the scene refused every trial)",
                           f->trials.items->refusal);
    if (f->table) RETURN_IF_FAILED(fit_write_table(&f->trials, f->table, err));
    RETURN_IF_FAILED(outputs_publish(&f->table, 1, err));
    if (!outputs_use_standard(&f->table, 1)) print_report(f, best, about.seed);
    print_warnings(f, best);
    if (!interrupt_noted()) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng swarm fit: interrupted; that is the best so far");
}

throng_status swarm_fit(char **arguments, throng_error *err) {
    fitting f = {.algorithm_name = "pso", .most_trials = 200, .search_seed = 1, .tolerance = 1};
    throng_status status = work(&f, arguments, err);
    progress_end(&f.bar);
    throng_swarm_destroy(f.swarm);
    throng_algorithm_destroy(f.algorithm);
    throng_output_close(f.table);
    fit_release(&f.trials);
    throng_release(NULL, f.varied.items);
    throng_release(NULL, f.wanted.items);
    return status;
}
