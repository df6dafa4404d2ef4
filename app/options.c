#include "options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"
#include "formats/text.h"

const char *const simd_words[] = {"auto", "plain", "avx2", "avx512", "neon", NULL};

#define fail_usage(err, command, format, ...)                                                      \
    throng_fail((err), THRONG_BAD_ARGUMENT, "throng %s: " format, (command), __VA_ARGS__)

static throng_excerpt quoted(const char *text) { return throng_excerpt_of(text, strlen(text)); }

throng_status options_refuse(const char *command, const char *name, const char *value,
                             const char *expected, throng_error *err) {
    throng_excerpt found = quoted(value);
    return fail_usage(err, command, "%s is '%s'; expected %s", name, found.text, expected);
}

static void print_help(const command_syntax *syntax) {
    printf("Usage: %s %s ", syntax->is_shared ? "mpirun -n N throng-mpi" : "throng", syntax->name);
    if (syntax->operand) printf("%s ", syntax->operand);
    if (syntax->more) printf("%s ", syntax->more);
    printf("[OPTIONS]\n\n%s\n\nOptions:\n", syntax->about);
    for (const option *o = syntax->options; o->name; o++) {
        enum { COLUMN = 26 };
        int width = printf("  %s %s", o->name, o->value ? o->value : "");
        for (size_t i = 0; o->words && o->words[i]; i++)
            width += printf("%s%s", i ? "|" : "", o->words[i]);
        if (width >= COLUMN) width = printf("\n") - 1;
        printf("%*s%s\n", COLUMN - width, "", o->help);
    }
    if (syntax->examples) printf("\nExamples:\n%s", syntax->examples);
}

static throng_status store_number(const char *command, const option *o, const char *value,
                                  throng_error *err) {
    double number;
    if (!throng_parse_number(value, strlen(value), &number) || number < o->low ||
        number > o->high || (o->whole && number != floor(number))) {
        char expected[80];
        (void)snprintf(expected, sizeof expected, "a %snumber from %.10g to %.10g",
                       o->whole ? "whole " : "", o->low, o->high);
        return options_refuse(command, o->name, value, expected, err);
    }
    if (o->whole) *o->whole = (uint32_t)number;
    else *o->number = number;
    return THRONG_OK;
}

static throng_status store(const char *command, const option *o, const char *value,
                           throng_error *err) {
    if (o->whole || o->number) return store_number(command, o, value, err);
    if (o->text) *o->text = value;
    if (o->texts) {
        if (!throng_reserve(NULL, o->texts->items, o->texts->count + 1))
            return throng_fail_memory(err);
        o->texts->items[o->texts->count++] = value;
    }
    if (o->word && (*o->word = throng_word_index(o->words, value)) < 0) {
        throng_word_list words = throng_words_listed(o->words);
        return options_refuse(command, o->name, value, words.text, err);
    }
    return THRONG_OK;
}

static throng_status fail_unknown(const command_syntax *syntax, const char *name,
                                  throng_error *err) {
    if (syntax->later && throng_word_index(syntax->later, name) >= 0)
        return fail_usage(err, syntax->name, "%s is not supported yet by throng %s", name,
                          THRONG_VERSION);
    if (throng_word_index((const char *const[]){"--rank-report", "--rebalance", NULL}, name) >= 0)
        return fail_usage(err, syntax->name, "%s is only for throng-mpi run", name);
    if (strlen(name + strspn(name, "-")) < 3) // Too short to be like any.
        return fail_usage(err, syntax->name, "unknown option '%s'; 'throng %s --help' lists them",
                          name, syntax->name);
    const char *known[64] = {"--help"};
    for (size_t i = 0; syntax->options[i].name && i < 62; i++)
        known[i + 1] = syntax->options[i].name;
    return fail_usage(err, syntax->name, "unknown option '%s'; did you mean '%s'?", name,
                      throng_word_nearest(known, name));
}

// Reads the option at `*at`, and leaves that on the last argument that it took.
static throng_status take_option(const command_syntax *syntax, char ***at, throng_error *err) {
    const char *argument = **at, *equals = strchr(argument, '='), *next = (*at)[1];
    throng_excerpt name = throng_excerpt_of(argument, strcspn(argument, "="));
    const option *o = syntax->options;
    while (o->name && strcmp(o->name, name.text) != 0) o++;
    if (!o->name) return fail_unknown(syntax, name.text, err);
    if (o->flag) {
        *o->flag = true;
        return equals ? options_refuse(syntax->name, o->name, equals + 1, "no value", err)
                      : THRONG_OK;
    }
    if (equals && equals[1]) return store(syntax->name, o, equals + 1, err);
    if (equals || !next || !next[0] || strncmp(next, "--", 2) == 0) {
        throng_word_list words = o->words ? throng_words_listed(o->words) : (throng_word_list){""};
        return fail_usage(err, syntax->name, "%s has no value; expected %s", o->name,
                          o->value ? o->value : words.text);
    }
    ++*at;
    return store(syntax->name, o, next, err);
}

throng_status options_parse(const command_syntax *syntax, char **arguments, command_line *out,
                            throng_error *err) {
    *out = (command_line){0};
    bool options_ended = false;
    for (char **at = arguments; *at; at++) {
        bool is_operand = options_ended || (*at)[0] != '-' || !(*at)[1];
        if (is_operand && out->operand && syntax->rest) {
            RETURN_IF_FAILED(store(syntax->name, &(option){.texts = syntax->rest}, *at, err));
        } else if (is_operand) {
            throng_excerpt found = quoted(*at);
            if (out->operand || !syntax->operand)
                return fail_usage(err, syntax->name,
                                  "'%s' is one argument too many; see throng %s --help", found.text,
                                  syntax->name);
            out->operand = *at;
        } else if (strcmp(*at, "--") == 0) {
            options_ended = true;
        } else if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0) {
            print_help(syntax);
            out->helped = true;
            return THRONG_OK;
        } else {
            RETURN_IF_FAILED(take_option(syntax, &at, err));
        }
    }
    if (!syntax->operand || syntax->operand[0] == '[' || (out->operand && out->operand[0]))
        return THRONG_OK;
    return fail_usage(err, syntax->name, "expected a %s; see throng %s --help", syntax->operand,
                      syntax->name);
}
