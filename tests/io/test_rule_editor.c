// The rule editor's side of the server, and changing the rules of a run that is under way.
#include <string.h>
#include <throng/rules.h>

#include "../../app/serve_rules.h"
#include "../../app/serve_rules_file.h"
#include "../../app/serve_rules_json.h"
#include "base/memory.h"
#include "mind/stands.h"
#include "sandbox.h"
#include "scene/live_rules.h"
#include "scene/run.h"

#define FANS                                                                                       \
    "place: {walkable: [-5, 20, 5, 30]}\nduration: 60\n"                                           \
    "crowds: [{at: [[-2, 25], [-1, 25], [0, 25], [1, 25], [2, 25], [3, 25]], supports: home}]\n"

// Whoever likes their team cheers. In the editor, its variables have ids 1 and 2, its sets 3 to 6
// and its rule 8.
#define LIKING                                                                                     \
    "<FuzzyVariable Name='Current_Attitude' Range='0,100'>"                                        \
    "<FuzzySet Name='Low' Ramp='80,60'/><FuzzySet Name='High' Ramp='60,80'/></FuzzyVariable>"
#define CHEER                                                                                      \
    "<FuzzyVariable Name='Cheer' Range='0,200'>"                                                   \
    "<FuzzySet Name='No' Singleton='0'/><FuzzySet Name='Yes' Singleton='100'/></FuzzyVariable>"
#define SYSTEM(variables)                                                                          \
    "<FuzzyControl><KnowledgeBase>" variables "</KnowledgeBase><RuleBase><RuleBlock>"              \
    "<Rule>if Current_Attitude is High then Cheer is Yes</Rule>"                                   \
    "</RuleBlock></RuleBase></FuzzyControl>"
#define SIMPLE SYSTEM(LIKING CHEER)

// ---- Swapping rules ----

static throng_fuzzy *rules_of(const char *text) {
    throng_fuzzy *rules;
    assert_ok(throng_fuzzy_read(text, strlen(text), NULL, &rules, &err));
    return rules;
}

static throng_run *start(const throng_scene *scene) {
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    return run;
}

static void advance(throng_run *run, int ticks) {
    for (int i = 0; i < ticks; i++) assert_ok(throng_run_step(run, &err));
}

static int cheering(const throng_run *run) {
    int count = 0;
    assert_true(throng_match_look(run));
    for (uint32_t i = 0; i < run->scene->match.count; i++)
        count += run->match.now[i].action == THRONG_SPECTATOR_CHEER;
    return count;
}

static void test_a_swap_keeps_moods_settings_and_news(void **state) {
    (void)state;
    throng_scene *scene = load_text(FANS "spectators: {set: {game_importance: 10}}\n"
                                         "events: [{at: 1, match: goal, team: home}]\n",
                                    NULL);
    // The same rules with every variable in another place, and one more than there was room for.

    throng_fuzzy *copy, *shuffled;
    assert_ok(throng_football_rules(NULL, &copy, &err));
    rules_give_ids(copy);
    json_t *doc = rules_to_json(copy);
    json_t *variables = json_object_get(doc, "variables");
    json_t *spare = json_deep_copy(json_array_get(variables, 0));
    json_object_set_new(spare, "name", json_string("Spare"));
    json_object_set_new(spare, "sets", json_array());
    json_array_insert_new(variables, 0, spare);
    assert_ok(rules_from_json(doc, &shuffled, &err));

    throng_run *plain = start(scene), *swapped = start(scene);
    advance(plain, 50);
    advance(swapped, 12); // Some have yet to notice the goal.
    assert_ok(throng_live_rules_swap(swapped, scene->match.rules, shuffled, &err));
    advance(swapped, 38);
    assert_int_equal(throng_match_hash(swapped), throng_match_hash(plain));
    assert_true(throng_match_look(swapped));
    assert_true(swapped->match.now[0].standing);
    throng_run_destroy(plain);
    throng_run_destroy(swapped);
    throng_fuzzy_destroy(shuffled);
    throng_fuzzy_destroy(copy);
    json_decref(doc);
    throng_scene_destroy(scene);
}

static void test_spectators_follow_new_rules_that_fit_the_scene(void **state) {
    (void)state;
    throng_scene *scene = load_text(FANS "spectators: {set: {current_attitude: 90}}\n", NULL);
    throng_fuzzy *simple = rules_of(SIMPLE), *unfit = rules_of(CHEER);
    throng_run *run = start(scene);
    advance(run, 30);
    assert_int_equal(cheering(run), 0);
    assert_ok(throng_live_rules_swap(run, scene->match.rules, simple, &err));
    throng_error err;
    assert_int_equal(throng_live_rules_swap(run, scene->match.rules, unfit, &err),
                     THRONG_BAD_INPUT);
    assert_contains(err.message, "expected it to be an output");
    advance(run, 30);
    assert_int_equal(cheering(run), 6);
    throng_run_destroy(run);
    throng_scene_destroy(scene);

    scene = load_text(FANS "events: [{at: 9, match: goal, team: home}]\n", NULL);
    assert_int_equal(throng_live_rules_check(scene, scene->match.rules, simple, &err),
                     THRONG_BAD_INPUT);
    assert_contains(err.message, "the scene uses 'Goal'");
    throng_scene_destroy(scene);
    throng_fuzzy_destroy(simple);
    throng_fuzzy_destroy(unfit);
}

#define WALK(output, speed)                                                                        \
    "<FuzzyControl><KnowledgeBase><FuzzyVariable Name='nerves' Range='0,1'>"                       \
    "<FuzzySet Name='all' Coordinates='0,1'/></FuzzyVariable><FuzzyVariable Name='" output "'>"    \
    "<FuzzySet Name='so' Singleton='" speed "'/></FuzzyVariable></KnowledgeBase><RuleBase>"        \
    "<RuleBlock><Rule>if nerves is all then " output " is so</Rule></RuleBlock></RuleBase>"        \
    "</FuzzyControl>"

static void test_every_crowd_with_the_file_takes_its_new_pace(void **state) {
    (void)state;
    write_text("walk.sbml", WALK("speed", "0.5"));
    throng_scene *scene = load_text(
        "place: {walkable: [0, 0, 40, 10]}\ncrowds:\n"
        "  - {at: [[1, 2]], route: [[39, 2]], rules: &r {file: walk.sbml, values: {nerves: 1}}}\n"
        "  - {at: [[1, 8]], route: [[39, 8]], rules: *r}\n",
        NULL);
    const throng_fuzzy *picked = throng_live_rules_pick(scene, "./walk.sbml");
    throng_fuzzy *brisk = rules_of(WALK("speed", "1.5")), *other = rules_of(WALK("pace", "1"));
    throng_run *run = start(scene);
    advance(run, 40);
    throng_error err;
    assert_int_equal(throng_live_rules_swap(run, picked, other, &err), THRONG_BAD_INPUT);
    assert_contains(err.message, "expected the output 'speed'");
    assert_int_equal(throng_live_rules_swap(run, picked, brisk, &err), THRONG_OK);
    advance(run, 40);
    throng_person people[2];
    assert_int_equal(throng_run_read(run, people, 2, sizeof *people), 2);
    for (int i = 0; i < 2; i++) assert_between(people[i].x, 7, 9.5); // 1 + 4 * 0.5 + 4 * 1.5.
    throng_run_destroy(run);
    throng_fuzzy_destroy(brisk);
    throng_fuzzy_destroy(other);
    throng_scene_destroy(scene);
}

// ---- The document ----

static void test_a_document_keeps_all_that_a_system_has(void **state) {
    (void)state;
    write_text("odd.sbml",
               "<FuzzyControl Name='&lt;b&gt;'><KnowledgeBase>"
               "<FuzzyVariable Name='a \"b\"' Clamp='true' Description='&amp;'>"
               "<FuzzySet Name='very' Bell='1,2,3' Height='0.5' Complement='true' Description='d'/>"
               "<FuzzySet Name='x' Coordinates='0.1,0,0.30000000000000004,1'/></FuzzyVariable>"
               "<FuzzyVariable Name='o' Default='nan' Keep='true' Method='bisector' Gather='sum' "
               "Samples='50'><FuzzySet Name='y' Triangle='0,1,2'/></FuzzyVariable></KnowledgeBase>"
               "<RuleBase><RuleBlock Name='n' Description='e' And='product' Activation='bounded'>"
               "<Rule Name='r' Or='einstein'>if not very (\"a \"\"b\"\"\" is power 1.5 x or "
               "(\"a \"\"b\"\"\" is any or \"a \"\"b\"\"\" is \"very\")) then o is not plus y "
               "with 0.3</Rule><Rule>if o fired y then o is y</Rule></RuleBlock></RuleBase>"
               "</FuzzyControl>");
    static const char *const paths[] = {"odd.sbml", SAMPLES "rules1.sbml", SAMPLES "rules1.fml",
                                        SAMPLES "rules1_fuzzylite.fcl",
                                        EXAMPLES "rules/football.sbml"};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        throng_fuzzy *first, *second;
        char *before, *after;
        assert_ok(throng_fuzzy_load(paths[i], &first, &err));
        rules_give_ids(first);
        json_t *doc = rules_to_json(first);
        assert_ok(rules_from_json(doc, &second, &err));
        assert_ok(rules_as_sbml(first, &before, &err));
        assert_ok(rules_as_sbml(second, &after, &err));
        assert_string_equal(before, after);
        throng_release(NULL, before);
        throng_release(NULL, after);
        throng_fuzzy_destroy(first);
        throng_fuzzy_destroy(second);
        json_decref(doc);
    }
}

// ---- The desk ----

typedef struct editor {
    throng_scene *scene;
    rules_desk *desk;
    json_t *doc, *answer;
    json_int_t revision;
    int applied;
} editor;

static throng_status note_rules(void *context, const char *text, throng_error *err) {
    (void)err;
    throng_fuzzy_destroy(rules_of(text));
    ((editor *)context)->applied++;
    return THRONG_OK;
}

// `more` is JSON. The answer lasts until the next.
static const json_t *ask(editor *e, const char *verb, const char *more) {
    json_t *request = json_loads(more ? more : "{}", 0, NULL);
    json_object_update_missing_new(
        request, json_pack("{sssIsO*}", "do", verb, "revision", e->revision, "rules", e->doc));
    json_decref(e->answer);
    e->answer = rules_desk_answer(e->desk, request);
    json_decref(request);
    e->revision = json_integer_value(json_object_get(e->answer, "revision"));
    return e->answer;
}

// By a path such as "blocks/0/rules".
static json_t *at(const json_t *value, const char *path) {
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return (json_t *)value;
}

static const char *text_at(const json_t *value, const char *path) {
    const char *text = json_string_value(at(value, path));
    return text ? text : "";
}

static bool flag_at(const json_t *value, const char *path) {
    const json_t *flag = at(value, path);
    assert_true(json_is_boolean(flag));
    return json_is_true(flag);
}

static void open_editor(editor *e, const char *path) {
    *e = (editor){.scene = load_text(FANS, NULL)};
    assert_ok(rules_desk_open(&(rules_desk_def){e->scene, path, note_rules, e}, &e->desk, &err));
    e->doc = json_incref(at(ask(e, "state", NULL), "rules"));
}

static void close_editor(editor *e) {
    rules_desk_close(e->desk);
    json_decref(e->doc);
    json_decref(e->answer);
    throng_scene_destroy(e->scene);
}

static void weigh(editor *e, double weight) {
    json_object_set_new(at(e->doc, "blocks/0/rules/0"), "weight", json_real(weight));
    assert_string_equal(text_at(ask(e, "edit", NULL), "error"), "");
}

static bool file_has(const char *path, const char *part) {
    char *text = read_file(path, NULL);
    bool has = strstr(text, part);
    free(text);
    return has;
}

static void test_bad_edits_name_their_part_and_change_nothing(void **state) {
    (void)state;
    static const struct {
        const char *part, *key, *value, *message;
        int id;
    } cases[] = {
        {"blocks/0/rules/0", "weight", "2", "a rule's weight is 2; expected 0 to 1", 8},
        {"blocks/0/rules/0/if", "set", "99", "a set that is gone", 8},
        {"blocks/0/rules/0/if", "set", "5", "makes a cycle", 8},
        {"blocks/0/rules/0/if", "parts", "[]", "malformed", 8},
        {"blocks/0/rules/0/if", "hedges", "[\"quite\"]", "no hedge 'quite'", 8},
        {"blocks/0/rules/0", "then", "[]", "0 conclusions", 8},
        {"blocks/0/rules/0/then/0", "set", "3", "which is an input", 8},
        {"variables/0/sets/1", "name", "\"Low\"", "two sets called 'Low'", 4},
        {"variables/0/sets/1", "name", "\"a\\nb\"", "one line", 4},
        {"variables/0/sets/1", "numbers", "[1, 1e300]", "has the number 1e+300", 4},
        {"variables/0/sets/1", "numbers", "[1, null]", "malformed", 4},
        {"variables/0", "high", "0", "the lesser first", 1},
        {"variables/1", "high", "1", "as a percentage", 2},
        {"variables/1", "name", "\"Sing\"", "no spectator do anything", 0},
        {"", "variables", "7", "expected a list", 0},
    };
    write_text("my.sbml", SIMPLE);
    editor e;
    open_editor(&e, "my.sbml");
    json_t *sound = e.doc;
    json_int_t revision = e.revision;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        e.doc = json_deep_copy(sound);
        json_object_set_new(at(e.doc, cases[i].part), cases[i].key,
                            json_loads(cases[i].value, JSON_DECODE_ANY, NULL));
        assert_contains(text_at(ask(&e, "edit", NULL), "error"), cases[i].message);
        assert_int_equal(json_integer_value(at(e.answer, "id")), cases[i].id);
        json_decref(e.doc);
    }
    e.doc = sound;
    assert_contains(text_at(ask(&e, "dance", NULL), "error"), "expected `do`");
    assert_contains(text_at(ask(&e, "parse", "{\"text\": \"if Cheer is\"}"), "error"),
                    "ends early");
    assert_int_equal(e.applied, 1); // The file's, on opening.
    assert_int_equal(e.revision, revision);
    close_editor(&e);
}

static void test_probes_show_firing_surfaces_and_gaps(void **state) {
    (void)state;
    write_text("my.sbml", SIMPLE);
    editor e;
    open_editor(&e, "my.sbml");
    ask(&e, "probe", "{\"inputs\": {\"1\": 65}, \"shown\": 2, \"surface\": 2}");
    assert_between(json_number_value(at(e.answer, "strengths/8")), 0.2499, 0.2501);
    assert_between(json_number_value(at(e.answer, "values/2")), 100, 100);
    assert_between(json_number_value(at(e.answer, "gathered/100")), 0.2499, 0.2501);
    assert_true(json_is_null(at(e.answer, "surface/heights/0")));
    assert_between(json_number_value(at(e.answer, "surface/heights/32")), 100, 100);
    assert_string_equal(text_at(ask(&e, "review", NULL), "warnings/0/kind"), "gap");
    assert_between(json_number_value(at(e.answer, "warnings/0/share")), 0.58, 0.62);
    assert_between(json_number_value(at(e.answer, "warnings/0/example/1")), 0, 60);
    close_editor(&e);
}

static void test_saving_asks_before_it_loses_anything(void **state) {
    (void)state;
    write_text("my.sbml", "<!-- Mine. -->" SIMPLE);
    editor e;
    open_editor(&e, "my.sbml");
    assert_null(at(ask(&e, "save", NULL), "ask")); // Nothing has changed, so nothing is written.
    weigh(&e, 0.5);
    assert_string_equal(text_at(ask(&e, "save", NULL), "losses/0"), "comments");
    assert_true(file_has("my.sbml", "Mine."));
    assert_false(flag_at(ask(&e, "save", "{\"lose\": true}"), "unsaved"));
    assert_true(file_has("my.sbml", "Cheer is Yes with 0.5"));
    assert_false(flag_at(ask(&e, "state", NULL), "file/changed"));

    write_text("my.sbml", SYSTEM(CHEER LIKING));
    assert_true(flag_at(ask(&e, "state", NULL), "file/changed"));
    assert_string_equal(text_at(ask(&e, "save", NULL), "ask"), "overwrite");
    assert_string_equal(text_at(ask(&e, "reopen", NULL), "rules/variables/0/name"), "Cheer");
    assert_int_equal(e.applied, 3);

    write_text("my.sbml", "A shopping list");
    assert_contains(text_at(ask(&e, "save", "{\"overwrite\": true}"), "error"), "cannot be read");
    assert_contains(text_at(ask(&e, "reopen", NULL), "error"), "my.sbml:1: ");
    assert_true(file_has("my.sbml", "shopping"));
    assert_files("my.sbml scene.yaml");
    close_editor(&e);
}

static void test_only_the_given_file_is_written_and_only_as_sbml(void **state) {
    (void)state;
    editor e;
    open_editor(&e, NULL);
    assert_contains(text_at(ask(&e, "save", "{\"path\": \"other.sbml\"}"), "error"), "--rules");
    assert_contains(text_at(ask(&e, "download", NULL), "text"), "<FuzzyControl");
    close_editor(&e);
    open_editor(&e, "new.fcl");
    assert_contains(text_at(ask(&e, "save", NULL), "error"), "another format");
    close_editor(&e);
    assert_files("scene.yaml");

    throng_fuzzy *simple = rules_of(SIMPLE);
    assert_ok(throng_fuzzy_save(simple, THRONG_RULES_FCL, "disguised.sbml", &err));
    throng_fuzzy_destroy(simple);
    open_editor(&e, "disguised.sbml");
    weigh(&e, 0.5);
    assert_contains(text_at(ask(&e, "save", "{\"overwrite\": true}"), "error"), "another format");
    assert_true(file_has("disguised.sbml", "FUNCTION_BLOCK"));
    close_editor(&e);

    open_editor(&e, "new.sbml");
    assert_int_equal(e.applied, 0);
    assert_null(at(ask(&e, "save", NULL), "error"));
    assert_true(file_has("new.sbml", "Name=\"Football\""));
    static const char *const unusable[] = {"-", ".", "no/such/folder.sbml", "scene.yaml"};
    for (size_t i = 0; i < LENGTH(unusable); i++) {
        rules_desk *desk;
        const rules_desk_def def = {e.scene, unusable[i], note_rules, &e};
        assert_int_not_equal(rules_desk_open(&def, &desk, &(throng_error){0}), THRONG_OK);
    }
    close_editor(&e);
}

static void test_an_editor_who_is_behind_gets_the_newer_rules(void **state) {
    (void)state;
    editor e;
    open_editor(&e, "my.sbml");
    json_int_t old = e.revision;
    weigh(&e, 0.25);
    static const char *const verbs[] = {"edit", "save", "reopen"};
    for (size_t i = 0; i < LENGTH(verbs); i++) {
        e.revision = old;
        assert_true(flag_at(ask(&e, verbs[i], NULL), "behind"));
        assert_between(json_number_value(at(e.answer, "rules/blocks/0/rules/0/weight")), 0.25,
                       0.25);
    }
    assert_int_equal(e.applied, 1);
    assert_files("scene.yaml");
    close_editor(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_swap_keeps_moods_settings_and_news),
        sandbox_test(test_spectators_follow_new_rules_that_fit_the_scene),
        sandbox_test(test_every_crowd_with_the_file_takes_its_new_pace),
        sandbox_test(test_a_document_keeps_all_that_a_system_has),
        sandbox_test(test_bad_edits_name_their_part_and_change_nothing),
        sandbox_test(test_probes_show_firing_surfaces_and_gaps),
        sandbox_test(test_saving_asks_before_it_loses_anything),
        sandbox_test(test_only_the_given_file_is_written_and_only_as_sbml),
        sandbox_test(test_an_editor_who_is_behind_gets_the_newer_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
