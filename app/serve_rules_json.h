// Fuzzy rules as the editor's page holds them. docs/minds/editor.md describes the document.
//
// Every variable, set, block and rule has an `id`. It is kept as the part's line, so whatever
// refuses a system says which part is at fault.
#ifndef THRONG_APP_SERVE_RULES_JSON_H
#define THRONG_APP_SERVE_RULES_JSON_H

#include "formats/json.h"
#include "mind/fuzzy.h"

#define RULES_DOCUMENT "rules" // The file that messages about a document name.

// Replaces the lines of a system that came from a file with ids.
void rules_give_ids(throng_fuzzy *system);
json_t *rules_to_json(const throng_fuzzy *system);
// What the page offers in its menus: operators and methods.
json_t *rules_vocabulary(void);

// The system is finished.
throng_status rules_from_json(const json_t *document, throng_fuzzy **out, throng_error *err);
// The rules that a typed sentence makes with the document's variables. They have no ids.
throng_status rules_parse_sentence(const json_t *document, const char *text, json_t **out,
                                   throng_error *err);
// For that call: one rule of a system.
json_t *rules_rule_to_json(const throng_fuzzy *system, const throng_fuzzy_rule *rule);

#endif
