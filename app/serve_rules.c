#include "serve_rules.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/rule_file.h"
#include "scene/live_rules.h"
#include "scene/scene.h"
#include "serve_rules_file.h"
#include "serve_rules_probe.h"

struct rules_desk {
    rules_desk_def def;
    const throng_fuzzy *picked; // The scene's rules that these stand in for, or NULL.
    throng_fuzzy *system;       // What the run has. Its lines are ids.
    char *text;                 // That, as SBML.
    char *kept;                 // The same for the rules as they were last opened or saved.
    rules_file file;            // As it was then.
    json_int_t revision;        // Changes with the rules, so an editor can tell that it is behind.
};

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static bool is_for_spectators(const rules_desk *desk) {
    return desk->picked == desk->def.scene->match.rules;
}

// The run, and later the file, will have what is read back from the text.
static throng_status write_and_read_back(const throng_fuzzy *system, char **text,
                                         throng_error *err) {
    RETURN_IF_FAILED(rules_as_sbml(system, text, err));
    throng_fuzzy *again;
    RETURN_IF_FAILED(throng_fuzzy_read(*text, strlen(*text), "as SBML", &again, err));
    throng_fuzzy_destroy(again);
    return THRONG_OK;
}

// It takes `system`, even if that is refused.
static throng_status adopt(rules_desk *desk, throng_fuzzy *system, bool applies,
                           throng_error *err) {
    char *text = NULL;
    throng_status status = throng_live_rules_check(desk->def.scene, desk->picked, system, err);
    if (status == THRONG_OK) status = write_and_read_back(system, &text, err);
    if (status == THRONG_OK && applies && !same_text(text, desk->text))
        status = desk->def.apply(desk->def.context, text, err);
    throng_fuzzy_destroy(status == THRONG_OK ? desk->system : system);
    throng_release(NULL, status == THRONG_OK ? desk->text : text);
    if (status != THRONG_OK) return status;
    desk->system = system;
    desk->text = text;
    desk->revision++;
    return THRONG_OK;
}

static throng_status mark_kept(rules_desk *desk, throng_error *err) {
    throng_release(NULL, desk->kept);
    desk->kept = throng_text_join("", 0, desk->text);
    return desk->kept ? THRONG_OK : throng_fail_memory(err);
}

static throng_status adopt_text(rules_desk *desk, const char *text, const char *name, bool applies,
                                throng_error *err) {
    throng_fuzzy *system;
    throng_rules_format format;
    RETURN_IF_FAILED(throng_rule_text_load(text, name, &system, &format, err));
    RETURN_IF_FAILED(adopt(desk, system, applies, err));
    rules_give_ids(desk->system);
    return mark_kept(desk, err);
}

static throng_status start(rules_desk *desk, throng_error *err) {
    const char *path = desk->def.path;
    if (!desk->picked)
        return path ? throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                                     "nobody in the scene follows fuzzy rules; expected "
                                     "spectators, or a crowd or machine with rules")
                    : THRONG_OK;
    if (path) RETURN_IF_FAILED(rules_file_read(path, &desk->file, err));
    if (desk->file.text) return adopt_text(desk, desk->file.text, path, true, err);
    if (path) { // Better now than after an hour's work.
        throng_output *trial;
        RETURN_IF_FAILED(throng_output_open(path, &trial, err));
        throng_output_close(trial);
    }
    char *text;
    throng_status status = rules_as_sbml(desk->picked, &text, err);
    if (status == THRONG_OK) status = adopt_text(desk, text, RULES_DOCUMENT, false, err);
    throng_release(NULL, text);
    return status;
}

throng_status rules_desk_open(const rules_desk_def *def, rules_desk **out, throng_error *err) {
    rules_desk *desk = throng_allocate(NULL, 1, sizeof *desk);
    *out = NULL;
    if (!desk) return throng_fail_memory(err);
    desk->def = *def;
    desk->picked = throng_live_rules_pick(def->scene, def->path);
    desk->revision = (json_int_t)time(NULL) * 100000; // A page may outlive its server.
    throng_status status = start(desk, err);
    if (status == THRONG_OK) *out = desk;
    else rules_desk_close(desk);
    return status;
}

void rules_desk_close(rules_desk *desk) {
    if (!desk) return;
    throng_fuzzy_destroy(desk->system);
    throng_release(NULL, desk->text);
    throng_release(NULL, desk->kept);
    rules_file_clear(&desk->file);
    throng_release(NULL, desk);
}

// ---- Requests ----

typedef throng_status request_fn(rules_desk *desk, const json_t *request, json_t *answer,
                                 throng_error *err);

static bool is_behind(const rules_desk *desk, const json_t *request) {
    return json_integer_value(json_object_get(request, "revision")) != desk->revision;
}

static void add_rules(const rules_desk *desk, json_t *answer) {
    json_object_set_new(answer, "rules", rules_to_json(desk->system));
    json_object_set_new(answer, "words", rules_vocabulary());
    json_object_set_new(answer, "spectators", json_boolean(is_for_spectators(desk)));
}

static throng_status tell_state(rules_desk *desk, const json_t *request, json_t *answer,
                                throng_error *err) {
    const char *path = desk->def.path;
    if (is_behind(desk, request)) add_rules(desk, answer);
    if (!path) return THRONG_OK;
    char *now;
    bool changed =
        rules_file_text(path, &now, err) != THRONG_OK || !same_text(now, desk->file.text);
    bool fits = rules_file_check_fit(path, &desk->file, err) == THRONG_OK;
    json_object_set_new(answer, "file",
                        json_pack("{sosbsbso*}", "name", throng_json_text(throng_file_name(path)),
                                  "exists", now != NULL, "changed", changed, "unfit",
                                  fits ? NULL : throng_json_text(err->message)));
    throng_release(NULL, now);
    return THRONG_OK;
}

static throng_status edit(rules_desk *desk, const json_t *request, json_t *answer,
                          throng_error *err) {
    throng_fuzzy *system;
    RETURN_IF_FAILED(rules_from_json(json_object_get(request, "rules"), &system, err));
    RETURN_IF_FAILED(adopt(desk, system, true, err));
    // A request of its own would wait behind the next picture.
    const json_t *question = json_object_get(request, "probe");
    if (question) (void)rules_probe(desk->system, question, answer, err);
    return THRONG_OK;
}

static throng_status parse(rules_desk *desk, const json_t *request, json_t *answer,
                           throng_error *err) {
    (void)desk;
    const char *text = json_string_value(json_object_get(request, "text"));
    json_t *rules = NULL;
    RETURN_IF_FAILED(
        rules_parse_sentence(json_object_get(request, "rules"), text ? text : "", &rules, err));
    json_object_set_new(answer, "parsed", rules);
    return THRONG_OK;
}

static throng_status probe(rules_desk *desk, const json_t *request, json_t *answer,
                           throng_error *err) {
    return rules_probe(desk->system, request, answer, err);
}

static throng_status review(rules_desk *desk, const json_t *request, json_t *answer,
                            throng_error *err) {
    (void)request;
    return rules_review(desk->system, is_for_spectators(desk), answer, err);
}

static throng_status download(rules_desk *desk, const json_t *request, json_t *answer,
                              throng_error *err) {
    (void)request;
    (void)err;
    json_object_set_new(answer, "text", throng_json_text(desk->text));
    return THRONG_OK;
}

// Where something would be lost and the request has not agreed to it, the answer asks instead.
static throng_status save_over(rules_desk *desk, const rules_file *now, const json_t *request,
                               json_t *answer, throng_error *err) {
    const char *path = desk->def.path;
    RETURN_IF_FAILED(rules_file_check_fit(path, now, err));
    bool changed = !same_text(now->text, desk->file.text);
    if (now->text && !changed && same_text(desk->text, desk->kept)) return THRONG_OK;
    if (now->text && changed && !json_is_true(json_object_get(request, "overwrite"))) {
        json_object_set_new(answer, "ask", json_string("overwrite"));
        return THRONG_OK;
    }
    json_t *losses = rules_file_losses(now);
    if (json_array_size(losses) && !json_is_true(json_object_get(request, "lose"))) {
        json_object_set_new(answer, "ask", json_string("lose"));
        json_object_set_new(answer, "losses", losses);
        return THRONG_OK;
    }
    json_decref(losses);
    RETURN_IF_FAILED(rules_file_write(path, desk->text, err));
    rules_file_clear(&desk->file);
    desk->file.is_sbml = true;
    desk->file.text = throng_text_join("", 0, desk->text);
    return mark_kept(desk, err);
}

static throng_status read_file(const rules_desk *desk, rules_file *now, throng_error *err) {
    *now = (rules_file){0};
    if (desk->def.path) return rules_file_read(desk->def.path, now, err);
    return throng_fail(err, THRONG_BAD_INPUT,
                       "there is no file for these rules; expected --rules FILE, or a download");
}

static throng_status save(rules_desk *desk, const json_t *request, json_t *answer,
                          throng_error *err) {
    rules_file now;
    throng_status status = read_file(desk, &now, err);
    if (status == THRONG_OK) status = save_over(desk, &now, request, answer, err);
    rules_file_clear(&now);
    return status;
}

static throng_status reopen(rules_desk *desk, const json_t *request, json_t *answer,
                            throng_error *err) {
    (void)request;
    rules_file now;
    throng_status status = read_file(desk, &now, err);
    if (status == THRONG_OK)
        status = adopt_text(desk, now.text ? now.text : "", desk->def.path, true, err);
    rules_file_clear(status == THRONG_OK ? &desk->file : &now);
    if (status != THRONG_OK) return status;
    desk->file = now;
    add_rules(desk, answer);
    return THRONG_OK;
}

static throng_status dispatch(rules_desk *desk, const json_t *request, json_t *answer,
                              throng_error *err) {
    static const struct {
        const char *name;
        request_fn *run;
        bool changes; // It must come from an editor that has seen the latest rules.
    } verbs[] = {{"state", tell_state, false}, {"edit", edit, true},
                 {"parse", parse, false},      {"probe", probe, false},
                 {"review", review, false},    {"download", download, false},
                 {"save", save, true},         {"reopen", reopen, true}};
    if (!desk->picked)
        return throng_fail(err, THRONG_BAD_INPUT, "nobody in this scene follows fuzzy rules");
    const char *verb = json_string_value(json_object_get(request, "do"));
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (!same_text(verb, verbs[i].name)) continue;
        if (!verbs[i].changes || !is_behind(desk, request))
            return verbs[i].run(desk, request, answer, err);
        json_object_set_new(answer, "behind", json_true());
        add_rules(desk, answer);
        return throng_fail(err, THRONG_BAD_INPUT, "another editor has changed the rules");
    }
    return throng_fail(err, THRONG_BAD_INPUT,
                       "the request does nothing; expected `do` to be state, edit, parse, probe, "
                       "review, download, save or reopen");
}

// "rules:12: cause" is about the part whose id is 12.
static void add_error(json_t *answer, char *message) {
    size_t length = strlen(RULES_DOCUMENT ":");
    if (strncmp(message, RULES_DOCUMENT ":", length) == 0) {
        long id = strtol(message + length, &message, 10);
        if (id) json_object_set_new(answer, "id", json_integer(id));
        message += strspn(message, ": ");
    }
    json_object_set_new(answer, "error", throng_json_text(message));
}

json_t *rules_desk_answer(rules_desk *desk, const json_t *request) {
    json_t *answer = json_object();
    if (!answer) return NULL;
    throng_error err;
    if (dispatch(desk, request, answer, &err) != THRONG_OK) add_error(answer, err.message);
    json_object_set_new(answer, "revision", json_integer(desk->revision));
    json_object_set_new(answer, "unsaved", json_boolean(!same_text(desk->text, desk->kept)));
    return answer;
}
