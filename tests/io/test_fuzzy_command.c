// throng fuzzy, throng check on rules, and the tables that people bring.
#include <string.h>

#include "base/memory.h"
#include "formats/image.h"
#include "formats/xml.h"
#include "process.h"

static const char wave[] = EXAMPLES "rules/wave.sbml", stairs[] = EXAMPLES "rules/stairs.fcl";
static const char trips[] = EXAMPLES "rules/stairs.csv";

// y is the mean of a and b, each from 0 to 1. Nothing fires once both pass 2.
static void write_mean(const char *fields) {
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "<FuzzyControl><KnowledgeBase>\n"
        "<FuzzyVariable Name='a' Range='0,4'><FuzzySet Name='lo' Ramp='1,0'/>"
        "<FuzzySet Name='hi' Triangle='0,1,2'/></FuzzyVariable>\n"
        "<FuzzyVariable Name='b' Range='0,4'><FuzzySet Name='lo' Ramp='1,0'/>"
        "<FuzzySet Name='hi' Triangle='0,1,2'/></FuzzyVariable>\n"
        "<FuzzyVariable Name='y' Gather='sum' %s><FuzzySet Name='lo' Singleton='0'/>"
        "<FuzzySet Name='hi' Singleton='1'/></FuzzyVariable></KnowledgeBase><RuleBase><RuleBlock>\n"
        "<Rule>If a is lo then y is lo</Rule><Rule>If a is hi then y is hi</Rule>\n"
        "<Rule>If b is lo then y is lo</Rule><Rule>If b is hi then y is hi</Rule>\n"
        "</RuleBlock></RuleBase></FuzzyControl>",
        fields);
    write_text("mean.xml", text);
}

static void assert_prints(outcome result, const char *expected) {
    assert_succeeds(result);
    assert_string_equal(result.out, expected);
}

static void test_tables_come_back_in_their_own_style_with_the_outputs(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a,b\n0.5,1\n3,3\n", "a,b,y\n0.5,1,0.75\n3,3,nan\n"},
        {"0.5 \t 1\n\n  0 0", "a b y\n0.5 1 0.75\n0 0 0\n"},
        {"0.5\t1\t9\n", "a\tb\tcolumn3\ty\n0.5\t1\t9\t0.75\n"},
        {"\xef\xbb\xbfsep=;\r\nTrial 3 of 7;;\r\nB (m);note;A\r\n1;\"x;\"\"y\";0,5\r\n;;\r\n",
         "B (m);note;A;y\n1;\"x;\"\"y\";0,5;0,75\n"},
        {"0,5 1,0\n", "a b y\n0,5 1,0 0,75\n"},
        {"\"y\", \"a\", \"b\",\n7, \"0,5\", 1e0,\n", "y,\"a\",\"b\"\n0.75,\"0,5\",1e0\n"},
        {"# a and b\n# b a\n1 0.5 # first\n% no\n0 0\n", "b a y\n1 0.5 0.75\n0 0 0\n"},
        {"Values of a and b\na b who\n[m] [s]\n--- ---\n0 1 \"Ann Lee\"\n",
         "a b who y\n0 1 \"Ann Lee\" 0.5\n"},
        {",a,b\n0,NA,1\n", ",a,b,y\n0,NA,1,nan\n"},
        {"a;b\n", "a;b;y\n"},
        {"a | b\n--|--:\n0 | 1\n", "a | b y\n0 | 1 0.5\n"},
    };
    write_mean("Default='nan'");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("table", cases[i][0]);
        assert_prints(throng_with((conditions){.input = "table"}, "fuzzy", "eval", "mean.xml", "-"),
                      cases[i][1]);
    }
}

static void test_bad_tables_are_located_and_print_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a,b\n0,1\n0,x\n", "t:3: ", "b is 'x'; expected a number"},
        {"a,b\n0,1\n,1\n", "t:3: ", "the row has no a"},
        {"a,b\n0,5,1,0\n", "t:2: ", "4 columns; expected 2"},
        {"id a b c\n1 0 1\n", "t:2: ", "3 columns; expected 4"},
        {"a,c\n0,1\n", "t:1: ", "no column is named 'b'"},
        {"p q\n0 1\n", "t:1: ", "no column is named 'a'"},
        {"0\n", "t:1: ", "the row has no b"},
        {"0.5;1\n1,000;1\n", "t:2: ", "expected a decimal point"},
        {"", "t: ", "no header or rows"},
    };
    write_mean("");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("t", cases[i][0]);
        assert_fails(throng("fuzzy", "eval", "mean.xml", "t"), 2, cases[i][1], cases[i][2]);
    }
}

static void test_long_tables_kept_values_and_memberships(void **state) {
    (void)state;
    write_mean("");
    assert_prints(
        run_with((conditions){0}, "sh", "-c",
                 "(yes 1,1 | head -n 9000; echo 0,0.5) 2>&- | \"$0\" fuzzy eval mean.xml - | uniq",
                 throng_program),
        "a,b,y\n1,1,1\n0,0.5,0.25\n");
    write_mean("Default='0.1' Keep='true'");
    write_text("t", "3 3\n1 0\n3 3\n");
    assert_prints(throng("fuzzy", "eval", "mean.xml", "t"), "a b y\n3 3 0.1\n1 0 0.5\n3 3 0.5\n");
    write_text("t", "0.25 2\n");
    assert_prints(throng("fuzzy", "eval", "mean.xml", "t", "--memberships"),
                  "a b a.lo a.hi b.lo b.hi y\n0.25 2 0.75 0.25 0 0 0.25\n");
}

static void test_explain_shows_memberships_and_the_rules_that_fire(void **state) {
    (void)state;
    write_mean("");
    outcome result = throng("fuzzy", "explain", "mean.xml", "a=0.25");
    assert_succeeds(result);
    assert_contains(result.out, "b = 2 (not given");
    assert_contains(result.out, "2 of 4\n  0.750 #######...  line 5: if a is lo then y is lo\n");
    assert_contains(result.out, "y = 0.25\n");
    json_t *all = parse_json(throng("fuzzy", "explain", "mean.xml", "a=0.25", "B=1", "--json").out);
    const json_t *y = json_array_get(json_object_get(all, "outputs"), 0);
    assert_true(number_in(json_array_get(json_object_get(all, "rules"), 1), "strength") == 0.25);
    assert_true(number_in(y, "value") == 0.625);
    json_decref(all);
    assert_fails(throng("fuzzy", "explain", wave, "Mod=3"), 2, wave, "expected Mood");
    assert_fails(throng("fuzzy", "explain", wave, "Mood"), 2,
                 "throng fuzzy explain: ", "NAME=NUMBER");
}

static void test_check_warns_of_a_conclusion_outside_its_range(void **state) {
    (void)state;
    write_text(
        "far.xml",
        "<FuzzyControl><KnowledgeBase><FuzzyVariable Name='y' Type='output' Range='0,1'>\n"
        "<FuzzySet Name='wide' Rectangle='-5,5'/><FuzzySet Name='thin' Triangle='0,0.1,0.2'/>\n"
        "<FuzzySet Name='far' Triangle='1,50,100'/>"
        "</FuzzyVariable></KnowledgeBase></FuzzyControl>");
    outcome result = throng("check", "far.xml");
    assert_contains(result.err, "far.xml:3: warning: set 'far' is 0 all through the range of 'y'");
    assert_null(strstr(result.err, "far.xml:2"));
}

static void test_check_finds_gaps_and_the_examples_have_none(void **state) {
    (void)state;
    write_mean("");
    outcome result = throng("check", "mean.xml", "--json");
    assert_int_equal(result.status, 0);
    assert_located(result.err, "mean.xml:4: warning: ", "about 25% of inputs, such as a=3 b=3");
    json_t *all = parse_json(result.out);
    assert_true(number_in(all, "rules") == 4);
    assert_between(number_in(json_array_get(json_object_get(all, "gaps"), 0), "share"), 0.24, 0.26);
    json_decref(all);
    write_text("point.fcl",
               "FUNCTION_BLOCK\nVAR_INPUT a : REAL END_VAR VAR_OUTPUT y : REAL END_VAR\n"
               "FUZZIFY a TERM v := (0,1) (0.3,0) (1,1) END_FUZZIFY DEFUZZIFY y TERM one := 1\n"
               "END_DEFUZZIFY RULEBLOCK RULE 1 : IF a IS v THEN y IS one END_RULEBLOCK "
               "END_FUNCTION_BLOCK");
    assert_contains(throng("check", "point.fcl").err, "such as a=0.3;");
    assert_succeeds(throng("check", wave));
    assert_succeeds(throng("check", stairs));
    assert_fails(throng("run", wave), 2, wave, "these are fuzzy rules");
}

static void test_converted_rules_give_the_same_table(void **state) {
    (void)state;
    outcome first = throng("fuzzy", "eval", stairs, trips);
    assert_contains(first.out, "Hill Road,25,14,0.1\n");
    assert_succeeds(throng("fuzzy", "convert", stairs, "a.xml"));
    assert_succeeds(throng("fuzzy", "convert", "a.xml", "b", "--to", "sbml"));
    assert_contains(throng("check", "a.xml").out, "in FML: 2 inputs, 1 output, 4 rules");
    assert_prints(throng("fuzzy", "eval", "b", trips), first.out);
    assert_fails(throng("fuzzy", "convert", stairs, "c.txt"), 2, "throng fuzzy convert: ", "--to");
    assert_fails(throng("fuzzy", "evaluate"), 2, "throng fuzzy: ", "expected eval, explain");
    assert_files("a.xml b");
}

static void test_plots_have_their_names_and_their_surface(void **state) {
    (void)state;
    assert_succeeds(throng("fuzzy", "plot", wave, "wave.png", "--scale", "0.5"));
    throng_texture image;
    assert_ok(throng_image_load("wave.png", &image, &err));
    assert_true(image.width == 425 && image.height == 255);
    const uint8_t *top = image.pixels + 4 * (45 * image.width + 310);
    const uint8_t *foot = image.pixels + 4 * (208 * image.width + 290);
    assert_true(top[1] > 180 && top[2] < 130 && foot[1] < 100 && foot[2] > 100);
    throng_release(NULL, image.pixels);

    write_text(
        "odd.sbml",
        "<FuzzyVariable Name='&lt;a&gt;'><FuzzySet Name='b &amp; c' Ramp='0,1'/></FuzzyVariable>");
    assert_succeeds(throng("fuzzy", "plot", "odd.sbml", "odd.svg", "<a>=0.5"));
    throng_arena arena = {0};
    const throng_xml *svg;
    assert_ok(throng_xml_load("odd.svg", &arena, &svg, &err));
    int named = 0;
    for (const throng_xml *part = svg->first_child; part; part = part->next)
        named += throng_word_index(LIST("<a>", "b & c", "input = 0.5"), part->text) >= 0;
    assert_int_equal(named, 3);
    throng_arena_clear(&arena);
    assert_fails(throng("fuzzy", "plot", wave, "x.png", "--x", "Involvement"), 2,
                 "throng fuzzy plot: ", "an input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_tables_come_back_in_their_own_style_with_the_outputs),
        sandbox_test(test_bad_tables_are_located_and_print_nothing),
        sandbox_test(test_long_tables_kept_values_and_memberships),
        sandbox_test(test_explain_shows_memberships_and_the_rules_that_fire),
        sandbox_test(test_check_warns_of_a_conclusion_outside_its_range),
        sandbox_test(test_check_finds_gaps_and_the_examples_have_none),
        sandbox_test(test_converted_rules_give_the_same_table),
        sandbox_test(test_plots_have_their_names_and_their_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
