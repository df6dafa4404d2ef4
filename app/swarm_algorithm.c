// throng swarm print, and `throng check` of an algorithm.
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "base/words.h"
#include "formats/algorithm_file.h"
#include "formats/json.h"
#include "swarm.h"
#include "swarm/algorithm.h"

throng_status swarm_print(char **arguments, throng_error *err) {
    const command_syntax syntax = {
        .name = "swarm print",
        .operand = "NAME",
        .about = "Prints the file of firefly, pso or abc. Edit it, and give it to --algorithm.",
        .examples = "  throng swarm print firefly > mine.yaml\n",
        .options = (const option[]){{0}},
    };
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    const char *text = throng_algorithm_source(line.operand);
    if (!text)
        return options_refuse(syntax.name, "the name", line.operand,
                              throng_words_listed(throng_algorithm_names).text, err);
    (void)fputs(text, stdout);
    return THRONG_OK;
}

static json_t *switch_as_json(const throng_switch *s, double value) {
    if (s->kind == THRONG_SWITCH_FLAG) return json_boolean(value != 0);
    if (s->kind == THRONG_SWITCH_WORD) return json_string(s->words[(int)value]);
    return s->kind == THRONG_SWITCH_WHOLE ? json_integer((json_int_t)value) : json_real(value);
}

// Every switch, with the defaults filled in.
static json_t *algorithm_as_json(const throng_algorithm *algorithm) {
    json_t *moves = json_array();
    for (uint32_t i = 0; i < algorithm->move_count; i++) {
        json_t *move =
            json_pack("{sos{}s{}s{}}", "name", throng_json_text(algorithm->move_names[i]), "update",
                      "particle", "next_position");
        for (const throng_switch *s = throng_switches; s->name; s++)
            json_object_set_new(json_object_get(move, s->group), s->name,
                                switch_as_json(s, throng_switch_get(s, &algorithm->moves[i])));
        json_array_append_new(moves, move);
    }
    return json_pack("{sssoso}", "kind", "algorithm", "name", throng_json_text(algorithm->name),
                     "moves", moves);
}

// Whether a switch has any effect, given the others.
static bool matters(const throng_switch *s, const throng_move_def *m) {
#define IS(field) (s->offset == offsetof(throng_move_def, field))
    if (IS(sample)) return m->against == THRONG_AGAINST_BETTER;
    if (IS(attraction) || IS(exponential) || IS(use_distance) || IS(either_way)) return m->against;
    if (IS(distance_power)) return m->against && m->use_distance;
    if (IS(distance_multiplier)) return m->against && (m->use_distance || m->exponential);
    if (IS(velocity_multiplier) || IS(velocity_fade) || IS(damping)) return m->use_velocity;
    if (IS(random_size) || IS(random_decay) || IS(random_fade))
        return m->random_vector && m->random_vector != THRONG_RANDOM_ANYWHERE;
#undef IS
    return true;
}

// Lists the switches that are not at their defaults, and warns of any that do nothing.
static void describe_move(const char *path, const throng_algorithm *algorithm, uint32_t index) {
    const throng_move_def *move = &algorithm->moves[index];
    throng_move_def usual;
    throng_move_def_init(&usual);
    const char *group = "";
    printf("  %u. %s", index + 1,
           *algorithm->move_names[index] ? algorithm->move_names[index] : "move");
    for (const throng_switch *s = throng_switches; s->name; s++) {
        double value = throng_switch_get(s, move);
        if (value == throng_switch_get(s, &usual)) continue;
        if (!matters(s, move))
            warn(path, "%s does nothing in move %u, given its other switches", s->name, index + 1);
        if (strcmp(group, s->group) == 0) printf(", ");
        else printf("\n     %-14s ", s->group);
        group = s->group;
        printf("%s", s->name);
        if (s->kind == THRONG_SWITCH_WORD) printf(" %s", s->words[(int)value]);
        else if (s->kind != THRONG_SWITCH_FLAG) printf(" %g", value);
    }
    printf("\n");
}

throng_status check_algorithm(const char *path, bool as_json, throng_error *err) {
    throng_algorithm *algorithm;
    RETURN_IF_FAILED(throng_algorithm_load(path, &algorithm, err));
    bool saves = false, follows = false;
    for (uint32_t i = 0; i < algorithm->move_count; i++) {
        saves |= algorithm->moves[i].save_global_best;
        follows |= algorithm->moves[i].global_best != 0;
    }
    if (follows && !saves)
        warn(path, "%s", "no move has save_global_best, so the global best stays where it started");
    throng_status status = THRONG_OK;
    if (as_json) {
        status = print_json(algorithm_as_json(algorithm), err);
    } else {
        printf("%s: a swarm algorithm, %s, of %u move%s\n", path, algorithm->name,
               algorithm->move_count, algorithm->move_count == 1 ? "" : "s");
        for (uint32_t i = 0; i < algorithm->move_count; i++) describe_move(path, algorithm, i);
    }
    throng_algorithm_destroy(algorithm);
    return status;
}
