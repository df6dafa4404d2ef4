#include "swarm_trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/csv_cells.h"
#include "formats/number.h"
#include "interrupt.h"
#include "run_summary.h"
#include "scene/scene.h"

#define COMMAND "swarm fit"
#define LARGEST 1e12

// ---- Options ----

// The text after "name=", or NULL.
static const char *split(const char *text, char name[FIT_NAME_ROOM]) {
    size_t length = strcspn(text, "=");
    if (!length || length >= FIT_NAME_ROOM || !text[length]) return NULL;
    (void)snprintf(name, FIT_NAME_ROOM, "%.*s", (int)length, text);
    return text + length + 1;
}

static bool read_number(const char *text, const char *end, double *out) {
    text += strspn(text, " ");
    return text < end && throng_parse_number(text, (size_t)(end - text), out) &&
           fabs(*out) <= LARGEST;
}

static throng_status too_many(const char *option_name, int most, throng_error *err) {
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "throng " COMMAND ": %s is given too often; expected at most %d times",
                       option_name, most);
}

static bool has_whole_ends(const fit_key *key) {
    return key->low == floor(key->low) && key->high == floor(key->high);
}

throng_status fit_add_key(fit_trials *all, const char *text, throng_error *err) {
    if (all->key_count == FIT_MOST_KEYS) return too_many("--vary", FIT_MOST_KEYS, err);
    fit_key *key = &all->keys[all->key_count];
    const char *range = split(text, key->path), *dots = range ? strstr(range, "..") : NULL;
    const char *between = dots || !range ? dots : strchr(range, ',');
    key->is_whole = dots;
    if (!between || !read_number(range, between, &key->low) ||
        !read_number(between + 1 + key->is_whole, strchr(between, 0), &key->high) ||
        !(key->high - key->low > 1e-9 * fmax(fabs(key->low), 1)) || (dots && !has_whole_ends(key)))
        return options_refuse(COMMAND, "--vary", text,
                              "KEY=LOW,HIGH with LOW below HIGH, such as crowds.0.speed=0.5,2; or "
                              "KEY=LOW..HIGH for whole numbers",
                              err);
    for (const fit_key *other = all->keys; other < key; other++)
        if (strcmp(other->path, key->path) == 0)
            return options_refuse(COMMAND, "--vary", text, "each key once", err);
    if (strcmp(key->path, "seed") == 0)
        return options_refuse(COMMAND, "--vary", text, "another key; --seeds varies the seed", err);
    key->step = pow(10, floor(log10(key->high - key->low)) - 3);
    all->key_count++;
    return THRONG_OK;
}

throng_status fit_add_target(fit_trials *all, const char *text, throng_error *err) {
    if (all->target_count == FIT_MOST_TARGETS) return too_many("--target", FIT_MOST_TARGETS, err);
    fit_target *target = &all->targets[all->target_count++];
    const char *value = split(text, target->field);
    if (value && read_number(value, strchr(value, 0), &target->value)) return THRONG_OK;
    return options_refuse(COMMAND, "--target", text, "FIELD=NUMBER, such as simulated_seconds=45",
                          err);
}

// ---- One run ----

void fit_spell(const fit_key *key, double value, char out[FIT_SETTING_ROOM]) {
    (void)snprintf(out, FIT_SETTING_ROOM, "%.*s=%.13g", (int)sizeof key->path - 1, key->path,
                   value + 0.0);
}

// `extras` follow the common settings.
static throng_status load(const fit_trials *all, char (*extras)[FIT_SETTING_ROOM], uint32_t count,
                          throng_scene **out, throng_error *err) {
    option_texts texts = {throng_allocate(NULL, all->settings.count + count, sizeof *texts.items),
                          0};
    if (!texts.items) return throng_fail_memory(err);
    for (uint32_t i = 0; i < all->settings.count; i++)
        texts.items[texts.count++] = all->settings.items[i];
    for (uint32_t i = 0; i < count; i++) texts.items[texts.count++] = extras[i];
    throng_status status = load_scene(all->path, &texts, out, err);
    throng_release(NULL, texts.items);
    return status;
}

// Dots lead into mappings, as in states.alarm.fleeing.
static const json_t *find_field(const json_t *value, const char *path) {
    for (;;) {
        size_t length = strcspn(path, ".");
        value = json_object_getn(value, path, length);
        if (!path[length]) return json_is_number(value) ? value : NULL;
        path += length + 1;
    }
}

static throng_status refuse_field(json_t *summary, const char *field, throng_error *err) {
    char known[400] = "a number in the summary:";
    const char *name;
    json_t *value;
    json_object_foreach(summary, name, value) {
        size_t used = strlen(known);
        if (!json_is_number(value) && !json_is_object(value)) continue;
        (void)snprintf(known + used, sizeof known - used, "%s %s%s",
                       known[used - 1] == ':' ? "" : ",", name,
                       json_is_object(value) ? ".MACHINE.STATE" : "");
    }
    return options_refuse(COMMAND, "--target", field, known, err);
}

static throng_status add_results(const fit_trials *all, throng_run *run, fit_trial *trial,
                                 throng_error *err) {
    throng_world_info world;
    throng_summary facts = run_summary_of(run, &world);
    json_t *summary = throng_summary_json(&facts);
    if (!summary) return throng_fail_memory(err);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < all->target_count && status == THRONG_OK; i++) {
        const json_t *value = find_field(summary, all->targets[i].field);
        if (value) trial->results[i] += json_number_value(value);
        else status = refuse_field(summary, all->targets[i].field, err);
    }
    json_decref(summary);
    return status;
}

// A run that its duration cuts short says nothing of how long people take to leave.
static throng_status check_emptied(const fit_trials *all, throng_run *run, throng_error *err) {
    throng_world_info world;
    throng_summary facts = run_summary_of(run, &world);
    for (uint32_t i = 0; i < all->target_count && (facts.remaining || facts.not_entered); i++) {
        const char *field = all->targets[i].field;
        if (strcmp(field, "simulated_seconds") == 0 || strcmp(field, "steps") == 0)
            return throng_fail_at(err, THRONG_BAD_INPUT, all->path, 0,
                                  "the duration ended before everybody had left, so %s is not "
                                  "their time to leave; expected a longer duration",
                                  field);
    }
    return THRONG_OK;
}

static throng_status run_scene(const fit_trials *all, const throng_scene *scene, bool steps,
                               fit_trial *trial, throng_error *err) {
    throng_run *run;
    RETURN_IF_FAILED(throng_run_create(scene, &all->host, &run, err));
    throng_status status = THRONG_OK;
    while (steps && status == THRONG_OK) {
        // A compiler of kernels may put its own handlers in place of ours.
        if (all->host.device == THRONG_DEVICE_OPENCL) interrupt_catch();
        throng_run_info state;
        throng_run_describe(run, &state, sizeof state);
        if (state.finished || interrupt_noted()) break;
        status = throng_run_step(run, err);
    }
    if (steps && status == THRONG_OK) status = check_emptied(all, run, err);
    if (status == THRONG_OK) status = add_results(all, run, trial, err);
    throng_run_destroy(run);
    return status;
}

// ---- Trials ----

static bool accepts(const fit_trials *all, const fit_key *key, double value) {
    char setting[FIT_SETTING_ROOM];
    fit_spell(key, value, setting);
    throng_scene *scene = NULL;
    throng_error ignored;
    bool loads = load(all, &setting, 1, &scene, &ignored) == THRONG_OK;
    throng_scene_destroy(scene);
    return loads;
}

throng_status fit_prepare(fit_trials *all, throng_error *err) {
    RETURN_IF_FAILED(load(all, NULL, 0, &all->scene, err));
    RETURN_IF_FAILED(run_scene(all, all->scene, false, &(fit_trial){0}, err));
    for (fit_key *key = all->keys; key < all->keys + all->key_count; key++) {
        if (key->is_whole || !has_whole_ends(key)) continue;
        double inner = floor(key->low + (key->high - key->low) / 8);
        key->is_whole = !accepts(all, key, inner + 0.5) && accepts(all, key, inner) &&
                        accepts(all, key, inner + 1);
    }
    return THRONG_OK;
}

void fit_release(fit_trials *all) {
    for (uint32_t i = 0; i < all->count; i++) free(all->items[i].refusal);
    throng_release(NULL, all->items);
    throng_release(NULL, all->settings.items);
    throng_scene_destroy(all->scene);
}

static throng_status run_seeds(const fit_trials *all, fit_trial *trial, throng_error *err) {
    char settings[FIT_MOST_KEYS + 1][FIT_SETTING_ROOM];
    for (uint32_t i = 0; i < all->key_count; i++)
        fit_spell(&all->keys[i], trial->values[i], settings[i]);
    for (uint32_t i = 0; i < all->seeds && !interrupt_noted(); i++) {
        (void)snprintf(settings[all->key_count], FIT_SETTING_ROOM, "seed=%" PRIu64,
                       all->scene->world.seed + i);
        throng_scene *scene = NULL;
        throng_status status = load(all, settings, all->key_count + 1, &scene, err);
        if (status == THRONG_OK) status = run_scene(all, scene, true, trial, err);
        throng_scene_destroy(scene);
        RETURN_IF_FAILED(status);
    }
    for (uint32_t i = 0; i < all->target_count; i++) {
        double wanted = all->targets[i].value;
        trial->results[i] /= all->seeds;
        trial->miss = hypot(trial->miss, (trial->results[i] - wanted) / (wanted ? wanted : 1));
    }
    trial->miss /= sqrt(all->target_count);
    return THRONG_OK;
}

static double value_of(const fit_key *key, double share) {
    double value = key->is_whole
                       ? floor(key->low + share * (key->high - key->low + 1))
                       : round((key->low + share * (key->high - key->low)) / key->step) * key->step;
    return fmin(fmax(value, key->low), key->high);
}

static bool is_same(const fit_trial *a, const fit_trial *b) {
    for (int i = 0; i < FIT_MOST_KEYS; i++)
        if (a->values[i] != b->values[i]) return false;
    return true;
}

throng_status fit_try(fit_trials *all, const double *shares, const fit_trial **out,
                      throng_error *err) {
    fit_trial trial = {0};
    for (uint32_t i = 0; i < all->key_count; i++)
        trial.values[i] = value_of(&all->keys[i], shares[i]);
    for (uint32_t i = 0; i < all->count; i++)
        if (is_same(*out = &all->items[i], &trial)) return THRONG_OK;
    *out = NULL;
    if (!throng_reserve(NULL, all->items, all->count + 1)) return throng_fail_memory(err);
    throng_status status = run_seeds(all, &trial, err);
    if (interrupt_noted()) return THRONG_OK;
    if (status == THRONG_BAD_INPUT || status == THRONG_BAD_ARGUMENT || status == THRONG_FULL) {
        if (!(trial.refusal = strdup(err->message))) return throng_fail_memory(err);
        trial.miss = NAN;
        for (int i = 0; i < FIT_MOST_TARGETS; i++) trial.results[i] = NAN;
    } else if (status != THRONG_OK) return status;
    all->items[all->count] = trial;
    *out = &all->items[all->count++];
    return THRONG_OK;
}

const fit_trial *fit_best(const fit_trials *all) {
    const fit_trial *best = NULL;
    for (uint32_t i = 0; i < all->count; i++)
        if (!all->items[i].refusal && (!best || all->items[i].miss < best->miss))
            best = &all->items[i];
    return best;
}

throng_status fit_write_table(const fit_trials *all, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "trial");
    for (uint32_t i = 0; i < all->key_count + all->target_count; i++) {
        throng_type(&w, ",");
        csv_type_text(&w, i < all->key_count ? all->keys[i].path
                                             : all->targets[i - all->key_count].field);
    }
    throng_type(&w, ",miss,refusal\n");
    for (uint32_t i = 0; i < all->count; i++) {
        const fit_trial *trial = &all->items[i];
        char number[16];
        (void)snprintf(number, sizeof number, "%u", i + 1);
        throng_type(&w, number);
        csv_type_numbers(&w, trial->values, all->key_count);
        csv_type_numbers(&w, trial->results, all->target_count);
        csv_type_numbers(&w, &trial->miss, 1);
        throng_type(&w, ",");
        if (trial->refusal) csv_type_text(&w, trial->refusal);
        throng_type(&w, "\n");
    }
    return w.status;
}
