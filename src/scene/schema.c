#include "scene/schema.h"

#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/text.h"
#include "scene/key_notes.h"

typedef struct phrase {
    char text[640];
} phrase;

static phrase what_it_takes(throng_key key) {
    const throng_key_rule *rule = throng_key_rule_of(key);
    char range[64] = "";
    if (rule->low < rule->high)
        (void)snprintf(range, sizeof range, " from %.10g to %.10g", rule->low, rule->high);
    throng_word_list words =
        rule->words ? throng_words_listed(rule->words) : (throng_word_list){""};
    phrase out;
    (void)snprintf(out.text, sizeof out.text, "%.200s%s%.250s%s%.100s", rule->takes, range,
                   words.text, rule->also ? ", or " : "", rule->also ? rule->also : "");
    return out;
}

static bool has_keys(throng_key key) {
    for (throng_key child = KEY_SCENE; child < KEY_END; child++)
        if (throng_key_rule_of(child)->parent == key) return true;
    return false;
}

// As in `crowds.N.route.N`, which is how --set names it.
static phrase path_to(throng_key key) {
    phrase out = {""};
    for (bool is_last = true; key > KEY_SITE; key = throng_key_rule_of(key)->parent) {
        const throng_key_note *note = throng_key_note_of(key);
        const char *between = note->items & FORM_KEYS   ? ".N"
                              : note->named & FORM_KEYS ? ".NAME"
                                                        : "";
        phrase rest = out;
        (void)snprintf(out.text, sizeof out.text, "%.60s%s%s%.500s", throng_key_rule_of(key)->name,
                       is_last ? "" : between, is_last ? "" : ".", rest.text);
        is_last = false;
    }
    return out;
}

// ---- The schema ----

static json_t *reference_to(const char *name) {
    return json_pack("{s s++}", "$ref", "#/definitions/", name, "");
}

static phrase definition_name(throng_key key) {
    return key == KEY_SITE ? (phrase){"site"} : path_to(key);
}

static json_t *number_for(const throng_key_rule *rule) {
    bool is_whole = strstr(rule->takes, "a whole number") == rule->takes ||
                    strcmp(rule->takes, "an id") == 0 || strcmp(rule->takes, "an index") == 0;
    json_t *number = json_pack("{ss}", "type", is_whole ? "integer" : "number");
    if (rule->low < rule->high) {
        json_object_set_new(number, "minimum", json_real(rule->low));
        json_object_set_new(number, "maximum", json_real(rule->high));
    }
    return number;
}

static void add_forms(json_t *choices, throng_key key, unsigned forms) {
    static const char *const shared[] = {NULL, "text", "flag", "point", "area"};
    throng_key keys = throng_key_note_of(key)->keys_of;
    if (forms & FORM_NUMBER) json_array_append_new(choices, number_for(throng_key_rule_of(key)));
    for (unsigned i = 1; i < sizeof shared / sizeof *shared; i++)
        if (forms & 1U << i) json_array_append_new(choices, reference_to(shared[i]));
    if (forms & FORM_KEYS)
        json_array_append_new(choices, reference_to(definition_name(keys ? keys : key).text));
    if (forms & FORM_MAPPING) json_array_append_new(choices, json_pack("{ss}", "type", "object"));
    if (forms & FORM_LIST) json_array_append_new(choices, json_pack("{ss}", "type", "array"));
}

static json_t *any_of(throng_key key, unsigned forms) {
    json_t *choices = json_array();
    add_forms(choices, key, forms);
    return json_pack("{so}", "anyOf", choices);
}

static json_t *schema_of(throng_key key) {
    const throng_key_rule *rule = throng_key_rule_of(key);
    const throng_key_note *note = throng_key_note_of(key);
    unsigned forms = note->is | (rule->low < rule->high ? FORM_NUMBER : 0);
    if (has_keys(key) && !((note->items | note->named) & FORM_KEYS)) forms |= FORM_KEYS;
    json_t *choices = json_array();
    if (rule->words) {
        json_t *words = json_array();
        for (const char *const *word = rule->words; *word; word++)
            json_array_append_new(words, json_string(*word));
        json_array_append_new(choices, json_pack("{so}", "enum", words));
    }
    add_forms(choices, key, forms);
    if (note->items)
        json_array_append_new(
            choices, json_pack("{ss so}", "type", "array", "items", any_of(key, note->items)));
    if (note->named)
        json_array_append_new(choices, json_pack("{ss so}", "type", "object",
                                                 "additionalProperties", any_of(key, note->named)));
    // A key that is set to null counts as left out.
    json_array_append_new(choices, json_pack("{ss}", "type", "null"));
    return json_pack("{s s+++ so}", "description", note->meaning, ". Takes ",
                     what_it_takes(key).text, ".", "anyOf", choices);
}

static json_t *mapping_of(throng_key key) {
    json_t *properties = json_object();
    for (throng_key child = KEY_SCENE; child < KEY_END; child++)
        if (throng_key_rule_of(child)->parent == key)
            json_object_set_new(properties, throng_key_rule_of(child)->name, schema_of(child));
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *site_of(int fewest, int most) {
    return json_pack("{s[{ss s{ss} si si} o o]}", "anyOf", "type", "array", "items", "type",
                     "number", "minItems", fewest, "maxItems", most, reference_to("text"),
                     reference_to("site"));
}

json_t *throng_scene_schema(void) {
    json_t *definitions =
        json_pack("{s{s[sss]} s{s[bbssssii]} so so}", "text", "type", "string", "number", "boolean",
                  "flag", "enum", true, false, "yes", "no", "on", "off", 1, 0, "point",
                  site_of(2, 3), "area", site_of(4, 4));
    for (throng_key key = KEY_SITE; key < KEY_END; key++)
        if (has_keys(key))
            json_object_set_new(definitions, definition_name(key).text, mapping_of(key));
    json_t *schema =
        json_pack("{ss ss s[s]}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                  throng_key_note_of(KEY_SCENE)->meaning, "required", "place");
    json_t *root = mapping_of(KEY_SCENE);
    json_object_set_new(json_object_get(root, "properties"), THRONG_SCHEMA_KEY,
                        json_pack("{ss}", "type", "string"));
    if (json_object_update_new(schema, root) |
        json_object_set_new(schema, "definitions", definitions)) {
        json_decref(schema);
        return NULL;
    }
    return schema;
}

// ---- The reference ----

static throng_status write_text(throng_output *output, const char *text, throng_error *err) {
    return throng_output_write(output, text, strlen(text), err);
}

static throng_status write_table(throng_output *output, throng_key parent, throng_error *err) {
    char line[2 * sizeof(phrase)];
    (void)snprintf(line, sizeof line, "\n## %s\n\n| Key | Meaning | Takes |\n|---|---|---|\n",
                   parent == KEY_SCENE  ? "The scene"
                   : parent == KEY_SITE ? "An area or a point, as a mapping"
                                        : path_to(parent).text);
    RETURN_IF_FAILED(write_text(output, line, err));
    for (throng_key key = KEY_SCENE; key < KEY_END; key++) {
        if (throng_key_rule_of(key)->parent != parent) continue;
        (void)snprintf(line, sizeof line, "| `%s` | %s | %s |\n", throng_key_rule_of(key)->name,
                       throng_key_note_of(key)->meaning, what_it_takes(key).text);
        RETURN_IF_FAILED(write_text(output, line, err));
    }
    return THRONG_OK;
}

throng_status throng_write_key_reference(throng_output *output, throng_error *err) {
    RETURN_IF_FAILED(
        write_text(output,
                   "# Every key of a scene\n\n"
                   "`throng schema --reference` writes this page, from the table that "
                   "the parser reads. [Scenes](scenes.md) explains the\nkeys and gives "
                   "their defaults. N is an index from 0.\n",
                   err));
    for (throng_key key = KEY_SCENE; key < KEY_END; key++)
        if (has_keys(key)) RETURN_IF_FAILED(write_table(output, key, err));
    return THRONG_OK;
}
