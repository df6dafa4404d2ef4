// SBML, FCL and FML: what they mean, what they refuse, and that each can become the others.
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <throng/rules.h>

#include "base/memory.h"
#include "base/random.h"
#include "formats/rule_file.h"
#include "formats/table.h"
#include "formats/xml.h"
#include "mind/fuzzy.h"
#include "sandbox.h"

static const char *const samples[] = {SAMPLES "rules1.sbml", SAMPLES "rules1.fcl",
                                      SAMPLES "rules1_fuzzylite.fcl", SAMPLES "rules1.fml"};

static throng_fuzzy *load(const char *path) {
    throng_fuzzy *system;
    assert_ok(throng_fuzzy_load(path, &system, &err));
    return system;
}

static throng_fuzzy *parse(const char *text) {
    throng_fuzzy *system;
    assert_ok(throng_fuzzy_read(text, strlen(text), "typed", &system, &err));
    return system;
}

static throng_fuzzy *convert(const throng_fuzzy *system, throng_rules_format format) {
    assert_ok(throng_fuzzy_save(system, format, "converted", &err));
    return load("converted");
}

static double membership(const throng_fuzzy *system, const char *variable, const char *name,
                         double x) {
    uint32_t set;
    assert_ok(throng_fuzzy_need_set(system, variable, name, 0, &set, &err));
    return throng_fuzzy_membership(&system->sets[set], x);
}
#define assert_near(value, expected) assert_between(value, (expected)-1e-6, (expected) + 1e-6)

// ---- The paper ----

static void assert_moods(const throng_fuzzy *system) {
    assert_near(membership(system, "Mood", "Calm", 40), 0.5);
    assert_near(membership(system, "Mood", "Stressed", 40), 1.0 / 3);
    assert_near(membership(system, "Mood", "Angry", 40), 0);
    assert_near(membership(system, "Mood", "Angry", 150), 1);
}

static void assert_listing_round_trips(const char *text) {
    throng_fuzzy *system = parse(text), *again = convert(system, THRONG_RULES_SBML);
    assert_moods(system);
    assert_moods(again);
    assert_true(*system->variables[0].description && *system->sets[2].description);
    assert_string_equal(again->variables[0].description, system->variables[0].description);
    assert_string_equal(again->sets[2].description, system->sets[2].description);
    char *written = read_file("converted", NULL);
    assert_contains(written, "<Coordinates>0,1,30,1,50,0</Coordinates>");
    free(written);
    throng_fuzzy_destroy(system);
    throng_fuzzy_destroy(again);
}

static void test_a_variable_laid_out_as_in_the_paper_round_trips(void **state) {
    (void)state;
    assert_listing_round_trips(
        "\n- <FuzzyVariable>\r\n <Name>Mood</Name> <Description>How they feel</Description>\n"
        "- <FuzzySet><Name>Calm</Name><Coordinates>0,1,30,1,50,0</Coordinates></FuzzySet>\n"
        "\u2013 "
        "<FuzzySet><Name>Stressed</Name><Coordinates>35,0,50,1,65,0</Coordinates></FuzzySet>\n"
        "- <FuzzySet><Name>Angry</Name><Description>Cross</Description>\n"
        "<Coordinates>60,0,80,1,100,1</Coordinates></FuzzySet></FuzzyVariable>\nA caption.");
}

// False, after a skip, if the outside data has none.
static bool find_outside(const char *pattern, glob_t *found) {
    const char *data = getenv("THRONG_TEST_DATA");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", data ? data : "", pattern);
    if (data && glob(path, 0, NULL, found) == 0) return true;
    skip();
    return false;
}

static void test_the_papers_listing_round_trips_as_it_is_pasted(void **state) {
    (void)state;
    glob_t found;
    if (!find_outside("papers/002_*.txt", &found)) return;
    char *paper = read_file(found.gl_pathv[0], NULL), *start = strstr(paper, "```");
    char *end = start ? strstr(start, "\n\na user") : NULL;
    if (!end) fail_now("the paper has no listing\n");
    *end = 0;
    assert_listing_round_trips(start);
    free(paper);
    globfree(&found);
}

// ---- Conversion ----

// FCL lists the inputs first, and respells some names, so variables are matched by their order.
static uint32_t counterpart(const throng_fuzzy *from, const throng_fuzzy *to, uint32_t variable) {
    bool is_output = from->variables[variable].is_output;
    uint32_t before = 0, found = 0;
    for (uint32_t i = 0; i < variable; i++) before += from->variables[i].is_output == is_output;
    while (to->variables[found].is_output != is_output || before-- > 0) found++;
    return found;
}

static void assert_same_results(const throng_fuzzy *a, const throng_fuzzy *b) {
    assert_int_equal(a->variable_count, b->variable_count);
    assert_int_equal(a->output_count, b->output_count);
    uint32_t inferred = 0;
    for (uint32_t trial = 0; trial < 60; trial++) {
        float left[8] = {0}, right[8] = {0};
        for (uint32_t i = 0; i < a->variable_count; i++) {
            const throng_fuzzy_variable *v = &a->variables[i];
            double share = 1.1 * throng_uniform(throng_mix(8 * trial + i)) - 0.05;
            left[i] = right[counterpart(a, b, i)] = (float)(v->low + share * (v->high - v->low));
        }
        assert_ok(throng_fuzzy_evaluate(a, left, &err));
        assert_ok(throng_fuzzy_evaluate(b, right, &err));
        for (const uint32_t *i = a->order; i < a->order + a->output_count; i++) {
            const throng_fuzzy_variable *v = &a->variables[*i];
            float other = right[counterpart(a, b, *i)];
            if (isnan(left[*i]) && isnan(other)) continue;
            assert_near((left[*i] - other) / (v->high - v->low), 0);
            inferred += left[*i] != v->fallback;
        }
    }
    assert_true(inferred > 10);
}

static void assert_converts(const throng_fuzzy *system, throng_rules_format format) {
    throng_fuzzy *again = convert(system, format);
    assert_same_results(system, again);
    throng_fuzzy_destroy(again);
}

static void assert_converts_to_all(const throng_fuzzy *system) {
    assert_converts(system, THRONG_RULES_SBML);
    assert_converts(system, THRONG_RULES_FCL);
    assert_converts(system, THRONG_RULES_FML);
}

static void test_each_format_converts_to_the_others(void **state) {
    (void)state;
    for (size_t i = 1; i < LENGTH(samples); i++) {
        throng_fuzzy *system = load(samples[i]);
        assert_converts_to_all(system);
        throng_fuzzy_destroy(system);
    }
    throng_fuzzy *system = load(EXAMPLES "rules/wave.sbml");
    assert_converts(system, THRONG_RULES_FUZZYLITE);
    throng_fuzzy_destroy(system);
}

static void test_sbml_holds_everything(void **state) {
    (void)state;
    throng_fuzzy *system = load(samples[0]), *again = convert(system, THRONG_RULES_SBML);
    assert_same_results(system, again);
    assert_string_equal(again->name, "Queue & kiosk");
    assert_string_equal(again->variables[0].description, "Minutes in the queue, if < 30.");
    assert_true(again->variables[0].clamped && again->variables[3].keeps);
    assert_int_equal(again->variables[2].samples, 400);
    assert_int_equal(again->variables[3].method, THRONG_MEAN_OF_MAXIMA);
    assert_near(membership(again, "Wait", "Fair", 8), 0.45);
    assert_near(membership(again, "Hunger", "Starving", 0.6), 0.125);
    double strengths[5];
    throng_fuzzy_strengths(again, (float[]){18, 0.6F, 10, 0}, strengths);
    assert_near(strengths[0], 0.2 * 0.2);
    assert_near(strengths[1], 0.8 * 0.5);
    assert_near(strengths[2], 0.5 * pow(0.125, 1.5));
    assert_near(strengths[3], 1);
    assert_near(strengths[4], strengths[0]);
    throng_fuzzy_destroy(system);
    throng_fuzzy_destroy(again);
}

// ---- Dialects ----

static void test_standard_fcl_and_jfuzzylogics_shapes_mean_what_they_say(void **state) {
    (void)state;
    throng_fuzzy *system = load(samples[1]);
    assert_near(membership(system, "noise", "hushed", 55), 1 / (1 + exp(1)));
    assert_near(membership(system, "noise", "chatter", 95), 1.0 / 17);
    assert_near(membership(system, "noise", "shouts", 100), 0.5);
    assert_near(membership(system, "noise", "roar", 119), exp(-0.5));
    assert_near(membership(system, "noise", "hum", 70), 0.5 - 1 / (1 + exp(9)));
    double strengths[4];
    throng_fuzzy_strengths(system, (float[]){20, 1, 50, 0, 0}, strengths);
    double either = 0.5 + 0.25 - 0.5 * 0.25; // AND comes first, and PROD brings ASUM with it.
    assert_near(strengths[0], 0.7 * either);
    assert_near(strengths[1], either);
    assert_int_equal(system->rules[2].conclusion_count, 2);
    assert_near(system->rules[2].weight, 0.9);
    assert_int_equal(system->variables[4].gather, THRONG_OR_BOUNDED);
    assert_near(system->variables[4].fallback, 2);
    throng_fuzzy_destroy(system);
}

static void test_fuzzylites_fcl_means_what_it_says(void **state) {
    (void)state;
    throng_fuzzy *system = load(samples[2]);
    assert_near(membership(system, "rain", "light", -100), 1);
    assert_near(membership(system, "rain", "steady", 8), 0.8);
    assert_near(membership(system, "wind", "gusty", 15), 0.5);
    assert_near(membership(system, "wind", "gale", 15) - membership(system, "wind", "gale", 14), 1);
    double strengths[4];
    throng_fuzzy_strengths(system, (float[]){8, 3, 0, 0}, strengths);
    assert_near(strengths[0], 0.5 * (1 - 0.5 * 0.5));
    assert_true(isnan(system->variables[2].fallback));
    assert_int_equal(system->nodes[system->nodes[system->rules[3].condition].left].kind,
                     THRONG_NODE_FIRED);
    throng_fuzzy_destroy(system);
}

static void test_fml_means_what_it_says(void **state) {
    (void)state;
    throng_fuzzy *system = load(samples[3]);
    assert_near(membership(system, "heat", "mild", 25), 0.75);
    assert_near(membership(system, "hours walked", "some", 5.5), 0.5);
    double strengths[3], fierce = exp(-81.0 / 50), weary = 1 - 0.875 * (1 - fierce * fierce);
    throng_fuzzy_strengths(system, (float[]){2, 25, 0}, strengths);
    assert_near(strengths[0], 0.9 * weary * 0.25);
    assert_near(strengths[1], 0.9 * (1 - weary * 0.25));
    assert_near(strengths[2], 0.75 * (1 - 2.0 / 9));
    throng_fuzzy_destroy(system);
}

static void test_the_older_fml_and_constant_terms_are_read(void **state) {
    (void)state;
#define CLAUSE(tag, v, t) "<" tag "><Variable>" v "</Variable><Term>" t "</Term></" tag ">"
    throng_fuzzy *system = parse(
        "<FUZZYCONTROL><KnowledgeBase><FuzzyVariable name='a' domainLeft='0' domainRight='4'>"
        "<FuzzyTerm name='up'><RightLinearShape Param1='0' Param2='4'/></FuzzyTerm>"
        "<FuzzyTerm name='all'><RectangularShape Param1='0' "
        "Param2='4'/></FuzzyTerm></FuzzyVariable>"
        "<tskVariable name='b'><tskTerm name='lo' order='0'><tskValue>2</tskValue></tskTerm>"
        "<tskTerm name='hi' "
        "order='0'><tskValue>12</tskValue></tskTerm></tskVariable></KnowledgeBase>"
        "<RuleBase type='mamdani'><Rule connector='OR' operator='MAX'><Antecedent>" CLAUSE(
            "Clause", "a",
            "up") "</Antecedent><Consequent>" CLAUSE("Clause", "b",
                                                     "hi") "</Consequent></Rule></RuleBase>"
                                                           "<tskRuleBase><tskRule><"
                                                           "antecedent>" CLAUSE(
                                                               "clause", "a",
                                                               "all") "</antecedent><tskConsequent>"
                                                                      "<tskThen>" CLAUSE(
                                                                          "tskClause", "b",
                                                                          "lo") "</tskThen></"
                                                                                "tskConsequent></"
                                                                                "tskRule></"
                                                                                "tskRuleBase>"
                                                                                "</FUZZYCONTROL>");
    float values[] = {1, 0};
    assert_ok(throng_fuzzy_evaluate(system, values, &err));
    assert_near(values[1], (0.25 * 12 + 2) / 1.25);
    throng_fuzzy_destroy(system);
}

static void test_utf16_with_a_mark_is_read_from_memory(void **state) {
    (void)state;
    size_t size;
    char *text = read_file(samples[3], &size), wide[16384] = "\xff\xfe";
    for (size_t i = 0; i < size; i++) wide[2 + 2 * i] = text[i];
    throng_fuzzy *system = load(samples[3]), *again;
    assert_ok(throng_fuzzy_read(wide, 2 + 2 * size, NULL, &again, &err));
    assert_same_results(system, again);
    throng_fuzzy_destroy(system);
    throng_fuzzy_destroy(again);
    free(text);
}

// ---- Refusals ----

// A sample with one change. Free it.
static char *edited(int sample, const char *old, const char *new) {
    size_t size;
    char *text = read_file(samples[sample], &size), *at = strstr(text, old);
    char *changed = malloc(size += strlen(new) + 1);
    if (!at || !changed) fail_now("the sample has no '%s'\n", old);
    (void)snprintf(changed, size, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    free(text);
    return changed;
}

static void assert_text_refused(const char *text, const char *place, const char *part) {
    throng_error err;
    throng_fuzzy *system;
    assert_int_equal(throng_fuzzy_read(text, strlen(text), "f", &system, &err), THRONG_BAD_INPUT);
    assert_null(system);
    assert_located(err.message, place, part);
}

static void test_mistakes_are_located_and_named(void **state) {
    (void)state;
    static const struct {
        int sample;
        const char *old, *new, *place, *part;
    } cases[] = {
        {0, "then Patience is somewhat", "then Patiense is somewhat",
         "f:39: ", "expected Patience"},
        {0, "Wait is Fair", "Wait is Fiar", "f:38: ", "no set 'Fiar'; expected Fair"},
        {0, "4,1,12,0", "14,1,12,0", "f:13: ", "from left to right"},
        {0, "If Wait is Short", "If Leave is No", "f:44: ", "cycle"},
        {0, "Version=\"1\"", "Version=\"2\"", "f:3: ", "Version is '2'"},
        {0, "Triangle=", "Triangel=", "f:15: ", "did you mean 'Triangle'?"},
        {0, "then Leave is Yes", "then Hunger is Fed", "f:19: ", "which is an input"},
        {0, "</FuzzySet>", "</FuzzySit>", "f:14: ", "expected </FuzzySet>, to close line 10"},
        {0, "\"Decide\">", "\"Decide\">If Wait is Fair", "f:43: ", "expected only tags"},
        {0, "Leave is Yes", "Leave is Yes please", "f:44: ", "found 'please'"},
        {0, "\"product\"", "\"times\"", "f:34: ", "expected min, product"},
        {1, "FUZZIFY noise", "FUZZIFY nose", "f:16: ", "expected noise"},
        {1, "(0, 1) (40, 0)", "(50, 1) (40, 0)", "f:9: ", "from left to right"},
        {1, "(0, 1) (40, 0)", "(0, 1, 40) (0)", "f:9: ", "a point has 3 numbers"},
        {1, "TRIAN 0 0 2", "TRIAN 0 0 noise", "f:13: ", "cannot depend on variables"},
        {1, "GBELL", "GBEL", "f:18: ", "did you mean 'GBELL'?"},
        {1, "METHOD : COG;", "METOD : COG;", "f:26: ", "did you mean 'METHOD'?"},
        {1, "second. */", "second.", "f:12: ", "never closed"},
        {1, "WITH 0.9", "WITH 9", "f:40: ", "weight is 9"},
        {1, "six := 6", "six := FUNCTION 2 * flow", "f:32: ", "Takagi-Sugeno"},
        {1, "END_FUNCTION_BLOCK", "", "f:43: ", "ends early"},
        {2, "METHOD : COG;", "METHOD : COGS;", "f:40: ", "Tsukamoto"},
        {2, "TRUE", "FALSE", "f:16: ", "disabled"},
        {3, "<term>long", "<term>lung", "f:46: ", "expected long"},
        {3, "<term>weary", "<term>wary", "f:42: ", "'weary'"},
        {3, "<termName>few", "<termName>fresh", "f:12: ", "made of itself"},
        {3, "\"very\"", "\"above\"", "f:28: ", "modifier is 'above'"},
        {3, "param2=\"4\" param3=\"12\"", "param2=\"14\" param3=\"12\"", "f:33: ", "rising order"},
        {3, "</knowledgeBase>", "<tsukamotoVariable/></knowledgeBase>", "f:38: ", "Tsukamoto"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *text = edited(cases[i].sample, cases[i].old, cases[i].new);
        assert_text_refused(text, cases[i].place, cases[i].part);
        free(text);
    }
    assert_text_refused("", "f:1: ", "expected FUNCTION_BLOCK");
    assert_text_refused("<html/>", "f:1: ", "expected <FuzzyControl>");
}

static void test_what_a_format_cannot_hold_is_named_and_no_file_is_left(void **state) {
    (void)state;
    static const struct {
        int sample;
        throng_rules_format format;
        const char *old, *place, *part;
    } cases[] = {
        {0, THRONG_RULES_FCL, "", "typed:5: ", "FCL cannot hold the clamping of the input 'Wait'"},
        {0, THRONG_RULES_FCL, "<Clamp>true</Clamp>", "typed:41: ", "the power 1.5"},
        {0, THRONG_RULES_FML, "<Clamp>true</Clamp>", "typed:28: ", "keeps its value, as 'Leave'"},
        {3, THRONG_RULES_FUZZYLITE, "", "typed:47: ", "before brackets"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *text = edited(cases[i].sample, cases[i].old, "");
        throng_fuzzy *system = parse(text);
        throng_error err;
        assert_int_equal(throng_fuzzy_save(system, cases[i].format, "out", &err), THRONG_BAD_INPUT);
        assert_located(err.message, cases[i].place, cases[i].part);
        assert_files("");
        throng_fuzzy_destroy(system);
        free(text);
    }
}

static void test_entities_and_nesting_are_limited(void **state) {
    (void)state;
    char text[4096] = "<!DOCTYPE a [<!ENTITY e0 'abcdefghij'>";
#define APPEND(...) (void)snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)
    for (int i = 0; i < 30; i++) APPEND("<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    APPEND("]><a>&e30;</a>");
    assert_text_refused(text, "f:1: ", "entities expand too far");
    assert_text_refused("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>",
                        "f:1: ", "is external");
    text[0] = 0;
    for (int i = 0; i <= THRONG_MAX_XML_DEPTH; i++) APPEND("<a>");
    assert_text_refused(text, "f:1: ", "nest too deeply");
    text[0] = 0;
    APPEND("FUNCTION_BLOCK\nRULEBLOCK\nRULE 1 : IF ");
    for (int i = 0; i < 500; i++) APPEND("( NOT ");
    assert_text_refused(text, "f:3: ", "nests too deeply");
}

// Cuts, copies and changes a few pieces of a text, which has room to double.
static size_t mutate(char *text, size_t size, uint64_t seed) {
    static const char marks[] = "<>/\"&;:(),.-0199e \n\xff";
    for (uint64_t count = 1 + seed % 3; count-- > 0;) {
        uint64_t bits = seed = throng_mix(seed);
        size_t at = (bits >> 8) % (size - 64), from = (bits >> 28) % (size - 64);
        size_t length = 1 + (bits >> 48) % 40, digit = at + strcspn(text + at, "0123456789");
        if (bits % 4 == 0) text[at] = marks[(bits >> 48) % (sizeof marks - 1)];
        else if (bits % 4 == 1) text[digit < size ? digit : at] = "0159-e"[length % 6];
        else if (bits % 4 == 2) memmove(text + at, text + at + length, (size -= length) - at + 1);
        else {
            memmove(text + at + length, text + at, size - at + 1);
            memmove(text + at, text + from, length);
            size += length;
        }
    }
    return size;
}

static void test_damaged_files_are_refused_or_still_work(void **state) {
    (void)state;
    const char *wanted = getenv("THRONG_MUTATIONS");
    uint64_t count = wanted ? strtoull(wanted, NULL, 10) : 1200, loaded = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        size_t size;
        char *sample = read_file(samples[seed % LENGTH(samples)], &size), text[16384];
        memcpy(text, sample, size + 1);
        free(sample);
        size = mutate(text, size, throng_mix(seed));
        throng_error refusal;
        throng_fuzzy *system;
        if (throng_fuzzy_read(text, size, "f", &system, &refusal) != THRONG_OK) {
            assert_int_equal(refusal.status, THRONG_BAD_INPUT);
            assert_located(refusal.message, "f:", "");
            continue;
        }
        float values[16] = {0};
        assert_ok(throng_fuzzy_evaluate(system, values, &err));
        throng_rule_writer w = {.system = system, .format = loaded++ % 4};
        throng_rule_file_write(&w);
        if (w.status == THRONG_OK) throng_fuzzy_destroy(parse(w.text));
        throng_release(NULL, w.text);
        throng_fuzzy_destroy(system);
    }
    assert_between(loaded, count / 20.0, count / 2.0);
}

// ---- Published systems ----

// Where two places tie for the maximum, programs differ over which they report.
static bool is_another_maximum(const throng_fuzzy *system, const float *values, uint32_t output,
                               double x) {
    const throng_fuzzy_variable *v = &system->variables[output];
    double strengths[64], top = 0;
    throng_fuzzy_strengths(system, values, strengths);
    for (int i = 0; i <= 1000; i++)
        top = fmax(top, throng_fuzzy_gathered(system, strengths, output,
                                              v->low + (v->high - v->low) * i / 1000));
    return v->method >= THRONG_MEAN_OF_MAXIMA &&
           throng_fuzzy_gathered(system, strengths, output, x) > top - 1e-6;
}

// Returns how many results are ties.
static uint32_t assert_matches(const throng_fuzzy *system, const char *path) {
    const char *names[8] = {0};
    for (uint32_t i = 0; i < system->variable_count; i++) names[i] = system->variables[i].name;
    char *text = read_file(path, NULL);
    throng_table table = {0};
    assert_ok(throng_table_read(text, path, names, &table, &err));
    assert_true(table.row_count >= 60);
    uint32_t ties = 0;
    for (uint32_t row = 0; row < table.row_count; row++) {
        const float *published = table.values + row * system->variable_count;
        float values[8];
        memcpy(values, published, system->variable_count * sizeof *values);
        assert_ok(throng_fuzzy_evaluate(system, values, &err));
        for (const uint32_t *i = system->order; i < system->order + system->output_count; i++) {
            const throng_fuzzy_variable *v = &system->variables[*i];
            if (isnan(values[*i]) && isnan(published[*i])) continue;
            if (fabsf(values[*i] - published[*i]) <= 0.01 * (v->high - v->low)) continue;
            if (!is_another_maximum(system, values, *i, published[*i]))
                fail_now("%s, row %u: %s is %g; expected %g\n", path, row + 1, v->name, values[*i],
                         published[*i]);
            ties++;
        }
    }
    throng_release(NULL, table.values);
    free(text);
    return ties;
}

static void test_published_systems_match_their_tables_in_every_format(void **state) {
    (void)state;
    glob_t found;
    if (!find_outside("data/fuzzy/*.[fx][cm]l", &found)) return;
    uint32_t tables = 0, ties = 0;
    for (char **path = found.gl_pathv; *path; path++) {
        throng_fuzzy *system = load(*path);
        assert_converts_to_all(system);
        char pattern[4096];
        (void)snprintf(pattern, sizeof pattern, "%.*s[ft][lx][dt]", (int)strlen(*path) - 3, *path);
        glob_t table;
        if (glob(pattern, 0, NULL, &table) == 0)
            ties += assert_matches(system, table.gl_pathv[0]), tables++;
        globfree(&table);
        throng_fuzzy_destroy(system);
    }
    assert_true(tables >= 8);
    assert_true(ties <= 7); // docs/minds/rules.md explains them.
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_variable_laid_out_as_in_the_paper_round_trips),
        sandbox_test(test_the_papers_listing_round_trips_as_it_is_pasted),
        sandbox_test(test_each_format_converts_to_the_others),
        sandbox_test(test_sbml_holds_everything),
        sandbox_test(test_standard_fcl_and_jfuzzylogics_shapes_mean_what_they_say),
        sandbox_test(test_fuzzylites_fcl_means_what_it_says),
        sandbox_test(test_fml_means_what_it_says),
        sandbox_test(test_the_older_fml_and_constant_terms_are_read),
        sandbox_test(test_utf16_with_a_mark_is_read_from_memory),
        sandbox_test(test_mistakes_are_located_and_named),
        sandbox_test(test_what_a_format_cannot_hold_is_named_and_no_file_is_left),
        sandbox_test(test_entities_and_nesting_are_limited),
        sandbox_test(test_damaged_files_are_refused_or_still_work),
        sandbox_test(test_published_systems_match_their_tables_in_every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
