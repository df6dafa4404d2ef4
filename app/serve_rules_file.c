#include "serve_rules_file.h"

#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/rule_file.h"

throng_status rules_file_text(const char *path, char **text, throng_error *err) {
    struct stat facts;
    *text = NULL;
    bool exists = stat(path, &facts) == 0;
    if (strcmp(path, "-") == 0 || throng_descriptor_named(path) >= 0 ||
        (exists && !S_ISREG(facts.st_mode)))
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "this is no ordinary file; expected one that rules can be saved in");
    return exists && facts.st_size ? throng_text_load(path, text, err) : THRONG_OK;
}

throng_status rules_file_read(const char *path, rules_file *out, throng_error *err) {
    *out = (rules_file){0};
    RETURN_IF_FAILED(rules_file_text(path, &out->text, err));
    throng_rules_format format;
    out->is_sbml =
        out->text &&
        throng_rule_text_load(out->text, path, &out->system, &format, &out->fault) == THRONG_OK &&
        format == THRONG_RULES_SBML;
    return THRONG_OK;
}

void rules_file_clear(rules_file *file) {
    throng_release(NULL, file->text);
    throng_fuzzy_destroy(file->system);
    *file = (rules_file){0};
}

throng_status rules_file_check_fit(const char *path, const rules_file *file, throng_error *err) {
    bool named_otherwise = throng_has_extension(path, ".fcl") || throng_has_extension(path, ".fml");
    if (file->text ? file->is_sbml : !named_otherwise) return THRONG_OK;
    return throng_fail(
        err, THRONG_BAD_INPUT, "%s %s, so SBML will not be written over it", throng_file_name(path),
        file->text && !file->system ? "cannot be read as SBML" : "is in another format");
}

// ---- What saving would lose ----

static void add_loss(json_t *losses, const char *what) {
    for (size_t i = 0; i < json_array_size(losses); i++)
        if (strcmp(json_string_value(json_array_get(losses, i)), what) == 0) return;
    json_array_append_new(losses, json_string(what));
}

static bool has_field(const throng_xml *element, const char *name) {
    return throng_xml_child(element, name) || throng_xml_value(element, name);
}

static bool has_remark(const char *sentence) {
    bool quoted = false;
    for (const char *at = sentence; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted &&
            (*at == '#' || !strncmp(at, "//", 2) || !strncmp(at, "/*", 2) || !strncmp(at, "(*", 2)))
            return true;
    }
    return false;
}

static void find_losses(const throng_xml *element, json_t *losses) {
    bool is_rule = throng_xml_is(element, "Rule");
    bool is_base = throng_xml_is(element, "KnowledgeBase") || throng_xml_is(element, "RuleBase");
    if (is_rule && has_remark(element->text)) add_loss(losses, "comments");
    if (is_rule && has_field(element, "Description")) add_loss(losses, "descriptions of rules");
    if (is_base && (has_field(element, "Name") || has_field(element, "Description")))
        add_loss(losses, "the names and descriptions of KnowledgeBase and RuleBase");
    if (throng_xml_is(element, "FuzzyControl") && has_field(element, "Description"))
        add_loss(losses, "the description of the whole");
    for (const throng_xml *child = element->first_child; child; child = child->next)
        find_losses(child, losses);
}

json_t *rules_file_losses(const rules_file *file) {
    static const char *const marks[][2] = {{"<!--", "comments"},
                                           {"<!DOCTYPE", "its DOCTYPE and entities"},
                                           {"xmlns", "namespaces and their attributes"}};
    json_t *losses = json_array();
    if (!file->is_sbml) return losses;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(file->text, marks[i][0])) add_loss(losses, marks[i][1]);
    for (const char *at = strstr(file->text, "<?"); at; at = strstr(at + 1, "<?"))
        if (strncmp(at, "<?xml ", 6) != 0) add_loss(losses, "processing instructions");
    for (uint32_t i = 0; i < file->system->variable_count; i++)
        if (!file->system->variables[i].is_output && file->system->variables[i].fallback != 0)
            add_loss(losses, "defaults of inputs");
    throng_arena arena = {0};
    const throng_xml *root;
    if (throng_xml_read(file->text, "", &arena, &root, NULL) == THRONG_OK)
        find_losses(root, losses);
    else add_loss(losses, "whatever lies outside its variables and rules"); // A pasted listing.
    throng_arena_clear(&arena);
    return losses;
}

// ---- Writing ----

throng_status rules_file_write(const char *path, const char *text, throng_error *err) {
    throng_output *output = NULL;
    throng_status status = throng_output_open(path, &output, err);
    if (status == THRONG_OK) status = throng_output_write(output, text, strlen(text), err);
    if (status == THRONG_OK) status = throng_output_finish(output, err);
    if (status == THRONG_OK) status = throng_output_publish(output, err);
    throng_output_close(output);
    return status;
}

throng_status rules_as_sbml(const throng_fuzzy *system, char **text, throng_error *err) {
    throng_rule_writer w = {.system = system, .format = THRONG_RULES_SBML, .err = err};
    throng_rule_file_write(&w);
    *text = w.text;
    return w.status;
}
