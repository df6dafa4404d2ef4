// throng fuzzy: picks the job, and converts rule files.
#include "fuzzy.h"

#include <stdio.h>
#include <string.h>
#include <throng/rules.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"

throng_status fuzzy_begin(command_syntax syntax, char **arguments, uint32_t fewest, uint32_t most,
                          fuzzy_request *request, throng_error *err) {
    command_line line;
    request->command = syntax.name;
    syntax.operand = "RULE_FILE";
    syntax.rest = &request->rest;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    if (request->rest.count < fewest || request->rest.count > most)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng %s: there are too %s arguments; expected RULE_FILE %s",
                           syntax.name, request->rest.count < fewest ? "few" : "many", syntax.more);
    return throng_fuzzy_load(strcmp(line.operand, "-") == 0 ? "/dev/stdin" : line.operand,
                             &request->system, err);
}

static throng_status fuzzy_convert(char **arguments, fuzzy_request *request, throng_error *err) {
    static const char *const formats[] = {"sbml", "fcl", "fuzzylite", "fml", NULL};
    int format = -1;
    const option options[] = {
        {"--to", NULL, "The format, where the extension does not say", .word = &format,
         .words = formats},
        {0},
    };
    const command_syntax syntax = {
        .name = "fuzzy convert",
        .more = "OUTPUT",
        .about = "Writes the rules as SBML (.sbml), IEC 61131-7 FCL (.fcl) or IEEE 1855 FML (.fml\n"
                 "or .xml). It refuses, and names, anything that the format cannot hold.",
        .examples = "  throng fuzzy convert stairs.fcl stairs.sbml\n"
                    "  throng fuzzy convert wave.sbml - --to fuzzylite\n",
        .options = options,
    };
    RETURN_IF_FAILED(fuzzy_begin(syntax, arguments, 1, 1, request, err));
    if (!request->system) return THRONG_OK;
    const char *path = request->rest.items[0];
    if (format < 0 && throng_has_extension(path, ".sbml")) format = THRONG_RULES_SBML;
    if (format < 0 && throng_has_extension(path, ".fcl")) format = THRONG_RULES_FCL;
    if (format < 0 && (throng_has_extension(path, ".fml") || throng_has_extension(path, ".xml")))
        format = THRONG_RULES_FML;
    if (format < 0)
        return options_refuse(syntax.name, "OUTPUT", path,
                              "a .sbml, .fcl, .fml or .xml file, or --to and a format", err);
    return throng_fuzzy_save(request->system, format, path, err);
}

static void print_help(void) {
    printf("Usage: throng fuzzy JOB RULE_FILE ... [OPTIONS]\n\n"
           "Works with Mamdani fuzzy rules in SBML, FCL or FML.\n\n"
           "Jobs:\n"
           "  eval     Print a table of inputs with a column for each output\n"
           "  explain  Show the memberships, and which rules fire how strongly, for one case\n"
           "  plot     Draw the sets and the control surfaces\n"
           "  convert  Write the rules in another format\n\n"
           "Options:\n"
           "  --help   This page. After a job, that job's options\n\n"
           "Examples:\n"
           "  throng fuzzy eval examples/rules/stairs.fcl examples/rules/stairs.csv\n"
           "  throng fuzzy explain examples/rules/wave.sbml Wave=0.6 Mood=65\n"
           "  throng fuzzy plot examples/rules/wave.sbml wave.png\n"
           "  throng fuzzy convert examples/rules/stairs.fcl stairs.sbml\n");
}

throng_status command_fuzzy(char **arguments, throng_error *err) {
    static const char *const names[] = {"eval", "explain", "plot", "convert", NULL};
    static fuzzy_command *const jobs[] = {fuzzy_eval, fuzzy_explain, fuzzy_plot, fuzzy_convert};
    const char *name = arguments[0] ? arguments[0] : "";
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help();
        return THRONG_OK;
    }
    int job = throng_word_index(names, name);
    if (!*name)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng fuzzy: expected a job: %s",
                           throng_words_listed(names).text);
    if (job < 0)
        return options_refuse("fuzzy", "the job", name, throng_words_listed(names).text, err);
    fuzzy_request request = {0};
    throng_status status = jobs[job](arguments + 1, &request, err);
    throng_fuzzy_destroy(request.system);
    throng_release(NULL, request.rest.items);
    return status;
}
