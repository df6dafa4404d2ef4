// What the table of keys holds, for the schema and the reference that are made from it.
#ifndef THRONG_SCENE_KEY_NOTES_H
#define THRONG_SCENE_KEY_NOTES_H

#include "scene/keys.h"

// What the parser goes by.
typedef struct throng_key_rule {
    throng_key parent;
    const char *name;
    const char *takes; // Follows "expected".
    double low, high;  // For numbers. Both are 0 if `takes` says it all.
    const char *also;  // Its other forms, which are lists or mappings.
    const char *const *words;
} throng_key_rule;

const throng_key_rule *throng_key_rule_of(throng_key key);

typedef enum throng_value_form {
    FORM_NUMBER = 1 << 0,
    FORM_TEXT = 1 << 1, // Any single value, since a name may look like a number or a flag.
    FORM_FLAG = 1 << 2,
    FORM_POINT = 1 << 3,
    FORM_AREA = 1 << 4,
    FORM_KEYS = 1 << 5,    // A mapping of the keys that belong under it.
    FORM_MAPPING = 1 << 6, // Any mapping.
    FORM_LIST = 1 << 7,    // Any list.
} throng_value_form;

// What only editors and readers need. A range or words in the rule are forms too, and so are the
// keys under it if no form here is FORM_KEYS.
typedef struct throng_key_note {
    const char *meaning;
    uint8_t is, items, named; // Its own forms, and those of a list's items or a mapping's values.
    throng_key keys_of;       // If they are another key's; otherwise 0.
} throng_key_note;

const throng_key_note *throng_key_note_of(throng_key key);

#endif
