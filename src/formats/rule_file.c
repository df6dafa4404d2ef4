#include "formats/rule_file.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/output.h"
#include "formats/path.h"

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool mentions(const char *text, const char *word) {
    for (; *text; text++)
        if (starts_with(text, word)) return true;
    return false;
}

bool throng_rule_file_recognise(const char *path) {
    static const char *const extensions[] = {".sbml", ".fcl", ".fml"};
    static const char *const marks[] = {"FUNCTION_BLOCK", "VAR_INPUT", "<FuzzyControl",
                                        "<fuzzySystem", "<FuzzyVariable"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (throng_has_extension(path, extensions[i])) return true;
    if (throng_has_extension(path, ".yaml")) return false;
    FILE *file = throng_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    char start[4096];
    size_t size = fread(start, 1, sizeof start - 1, file), length = 0;
    (void)fclose(file);
    for (size_t i = 0; i < size; i++) // Dropping zeros makes enough of UTF-16.
        if (start[i]) start[length++] = start[i];
    start[length] = 0;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (mentions(start, marks[i])) return true;
    return false;
}

// Text pasted from the paper has an XML viewer's dashes before its tags, and may have the fences
// of a listing. Returns the first tag, or NULL if something else comes first.
static char *find_first_tag(char *text) {
    for (char *at = text;; at++) {
        if (starts_with(at, "```")) at += strcspn(at, "\n");
        else if (starts_with(at, "\u2013") || starts_with(at, "\u2212")) at += 2;
        else if (!*at || !strchr(" \t\n-", *at)) return *at == '<' ? at : NULL;
        if (!*at) return NULL;
    }
}

static void blank(char *from, const char *to) {
    for (; from < to; from++)
        if (*from != '\n') *from = ' ';
}

// Variables on their own, as in the paper's listing, get the tag that they belong in.
static char *wrap_variables(const char *text) {
    static const char opening[] = "<KnowledgeBase>";
    char *opened = throng_text_join(opening, strlen(opening), text);
    char *wrapped = opened ? throng_text_join(opened, strlen(opened), "</KnowledgeBase>") : NULL;
    throng_release(NULL, opened);
    return wrapped;
}

// Before it was a standard, FML had the same outer tags as SBML, which was modelled on it.
static bool is_fml(const throng_xml *root) {
    if (throng_xml_is(root, "fuzzySystem") || throng_xml_is(root, "FuzzyController")) return true;
    const throng_xml *base = throng_xml_child(root, "KnowledgeBase");
    return base && base->first_child && throng_xml_child(base->first_child, "FuzzyTerm");
}

static throng_status read_xml(char *text, char *first_tag, throng_fuzzy *system,
                              throng_rules_format *format, throng_error *err) {
    char *tail = strrchr(first_tag, '>'), *wrapped = NULL;
    blank(text, first_tag);
    if (tail && strstr(tail, "```")) tail[1] = 0;
    if (starts_with(first_tag, "<FuzzyVariable")) {
        if (tail) tail[1] = 0;
        text = wrapped = wrap_variables(text);
        if (!text) return throng_fail_memory(err);
    }
    throng_arena arena = {0};
    const throng_xml *root;
    throng_status status = throng_xml_read(text, system->file, &arena, &root, err);
    if (status == THRONG_OK) {
        *format = is_fml(root) ? THRONG_RULES_FML : THRONG_RULES_SBML;
        status = (is_fml(root) ? throng_fml_read : throng_sbml_read)(root, system, err);
    }
    throng_arena_clear(&arena);
    throng_release(NULL, wrapped);
    return status;
}

// It frees the text.
static throng_status read_text(char *text, const char *file, throng_fuzzy **out,
                               throng_rules_format *format, throng_error *err) {
    throng_fuzzy *system = NULL;
    throng_status status = strlen(text) <= THRONG_MAX_RULE_BYTES
                               ? throng_fuzzy_create(NULL, file, NULL, &system, err)
                               : throng_fail_at(err, THRONG_BAD_INPUT, file, 0,
                                                "the file is too large; expected at most %zu MB",
                                                THRONG_MAX_RULE_BYTES >> 20);
    if (status == THRONG_OK) {
        char *first_tag = find_first_tag(text);
        *format = THRONG_RULES_FCL;
        status = first_tag ? read_xml(text, first_tag, system, format, err)
                           : throng_fcl_read(text, system, err);
    }
    if (status == THRONG_OK && !system->variable_count)
        status = throng_fail_at(err, THRONG_BAD_INPUT, file, 0,
                                "the file has no variables; expected at least one");
    if (status == THRONG_OK) status = throng_fuzzy_finish(system, err);
    if (status == THRONG_OK) *out = system;
    else throng_fuzzy_destroy(system);
    throng_release(NULL, text);
    return status;
}

throng_status throng_rule_file_load(const char *path, throng_fuzzy **out,
                                    throng_rules_format *format, throng_error *err) {
    if (out) *out = NULL;
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng_fuzzy_load needs a path and `out`");
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    return read_text(text, path, out, format, err);
}

throng_status throng_rule_text_load(const char *text, const char *name, throng_fuzzy **out,
                                    throng_rules_format *format, throng_error *err) {
    char *copy = throng_text_join("", 0, text);
    return copy ? read_text(copy, name, out, format, err) : throng_fail_memory(err);
}

throng_status throng_fuzzy_load(const char *path, throng_fuzzy **out, throng_error *err) {
    throng_rules_format format;
    return throng_rule_file_load(path, out, &format, err);
}

throng_status throng_fuzzy_read(const void *bytes, size_t size, const char *name,
                                throng_fuzzy **out, throng_error *err) {
    if (out) *out = NULL;
    if ((!bytes && size) || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "throng_fuzzy_read needs bytes and `out`");
    if (!name) name = "rules";
    char *text;
    throng_rules_format format;
    RETURN_IF_FAILED(throng_text_decode(bytes, size, name, &text, err));
    return read_text(text, name, out, &format, err);
}

void throng_rule_file_write(throng_rule_writer *w) {
    if (w->format == THRONG_RULES_SBML) throng_sbml_write(w);
    else if (w->format == THRONG_RULES_FML) throng_fml_write(w);
    else throng_fcl_write(w);
}

throng_status throng_fuzzy_save(const throng_fuzzy *system, throng_rules_format format,
                                const char *path, throng_error *err) {
    if (!system || !path || (unsigned)format > THRONG_RULES_FML)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng_fuzzy_save needs a system, a throng_rules_format and a path");
    throng_rule_writer w = {.system = system, .format = format, .err = err};
    throng_rule_file_write(&w);
    throng_output *output = NULL;
    throng_status status = w.status;
    if (status == THRONG_OK) status = throng_output_open(path, &output, err);
    if (status == THRONG_OK) status = throng_output_write(output, w.text, w.length, err);
    if (status == THRONG_OK) status = throng_output_finish(output, err);
    if (status == THRONG_OK) status = throng_output_publish(output, err);
    throng_output_close(output);
    throng_release(NULL, w.text);
    return status;
}
