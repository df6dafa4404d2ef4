// throng swarm compare: several algorithms on several functions, over many seeds.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/arena.h"
#include "swarm.h"
#include "swarm_lab.h"

typedef struct contest {
    lab lab;
    option_texts algorithms, functions;
    throng_arena arena;
} contest;

// Commas inside brackets belong to a formula, as in max(x, y).
static throng_status split(contest *c, const char *option_name, option_texts given,
                           const char **out, uint32_t *count, uint32_t most, throng_error *err) {
    for (uint32_t i = 0; i < given.count; i++)
        for (const char *at = given.items[i]; at;) {
            const char *start = at + strspn(at, " "), *end = start;
            for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
                depth += (*end == '(') - (*end == ')');
            if (end == start)
                return options_refuse(c->lab.command, option_name, given.items[i],
                                      "one, or several with commas between", err);
            if (*count == most)
                return throng_fail(err, THRONG_BAD_ARGUMENT,
                                   "throng swarm compare: %s names too many; expected at most %u",
                                   option_name, most);
            if (!(out[(*count)++] = throng_arena_text(&c->arena, start, (size_t)(end - start))))
                return throng_fail_memory(err);
            at = *end ? end + 1 : NULL;
        }
    return THRONG_OK;
}

static option_texts or_else(option_texts given, const char **usual) {
    return given.count ? given : (option_texts){usual, 1};
}

static throng_status work(contest *c, throng_error *err) {
    lab *l = &c->lab;
    RETURN_IF_FAILED(split(c, "--algorithm",
                           or_else(c->algorithms, (const char *[]){"firefly,pso,abc"}),
                           l->algorithm_names, &l->results.algorithms, LAB_MOST_ALGORITHMS, err));
    RETURN_IF_FAILED(split(c, "--function", or_else(c->functions, &l->options.def.function),
                           l->functions, &l->results.functions, LAB_MOST_FUNCTIONS, err));
    RETURN_IF_FAILED(lab_work(l, err));
    if (lab_may_speak(l)) RETURN_IF_FAILED(lab_print_table(&l->results, err));
    RETURN_IF_FAILED(lab_finish(l, err));
    return lab_sign_off(l, err);
}

throng_status swarm_compare(char **arguments, throng_error *err) {
    contest c = {.lab = {.command = "swarm compare", .results.seeds = 30}};
    const option own[] = {
        {"--algorithm", "A,B", "Names or files; may be repeated. Default firefly,pso,abc",
         .texts = &c.algorithms},
        {"--function", "A,B", "Names or formulas; may be repeated. Default ackley",
         .texts = &c.functions},
        {0},
    };
    const command_syntax syntax = {
        .about = "Runs each algorithm on each function with many seeds, and sets them side by\n"
                 "side. They get equal iterations, or with --evaluations equal evaluations.",
        .examples =
            "  throng swarm compare --plot costs.png --video race.mp4\n"
            "  throng swarm compare --algorithm pso,mine.yaml --function ackley,rastrigin \\\n"
            "      --dimensions 10 --usual-bounds --evaluations 20000 --table results.csv\n",
        .options = own,
    };
    command_line line;
    throng_status status = lab_parse(&c.lab, syntax, arguments, &line, err);
    if (status == THRONG_OK && !line.helped) status = work(&c, err);
    lab_release(&c.lab);
    throng_arena_clear(&c.arena);
    throng_release(NULL, c.algorithms.items);
    throng_release(NULL, c.functions.items);
    return status;
}
