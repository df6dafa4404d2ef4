// State machines as XML. docs/minds/machines.md describes the format.
#ifndef THRONG_FORMATS_MACHINE_FILE_H
#define THRONG_FORMATS_MACHINE_FILE_H

#include "formats/xml.h"
#include "mind/machine.h"

#define THRONG_MAX_SENSING 30.0 // Metres, for any radius or distance.

// By its extension and first tag. It never reads a pipe.
bool throng_machine_file_recognise(const char *path);
// As throng_machine_load, from a tree. The machine keeps nothing of it. An empty `path` marks a
// tree that was drafted from the keys of a scene.
throng_status throng_machine_read(const throng_xml *root, const char *path, throng_machine **out,
                                  throng_error *err);

// ---- Between the parts of the reader ----

typedef struct throng_machine_reader {
    throng_machine *machine;
    throng_error *err;
    bool is_drafted; // From the keys of a scene, so messages quote no attributes.
    const throng_xml *elements[THRONG_MAX_STATES + 1];
    uint32_t transition_lines[THRONG_MAX_TRANSITIONS];
    const char *state_names[THRONG_MAX_STATES + 2]; // From 1, and ending with NULL.
} throng_machine_reader;

// Goes through the words of an attribute. A bracket, a comma or a sign such as >= is a word.
typedef struct throng_phrase {
    throng_machine_reader *reader;
    const throng_xml *element;
    const char *attribute, *next;
    throng_name word; // Empty at the end.
    bool is_cut;      // The word was too long.
} throng_phrase;

// ---- machine_words.c ----

// At its first word. One that is left out has none.
throng_phrase throng_phrase_of(throng_machine_reader *r, const throng_xml *element,
                               const char *attribute);
void throng_phrase_advance(throng_phrase *p);
// Passes the word, if it is this one in any case.
bool throng_phrase_take(throng_phrase *p, const char *word);
throng_status throng_phrase_refuse(const throng_phrase *p, const char *expected);
throng_status throng_phrase_finish(const throng_phrase *p);
bool throng_phrase_is_number(const throng_phrase *p);
// These pass what they read.
throng_status throng_phrase_name(throng_phrase *p, const char *expected, throng_name *out);
throng_status throng_phrase_number(throng_phrase *p, const char *unit, double low, double high,
                                   double *out);
throng_status throng_phrase_state(throng_phrase *p, int32_t *out);
// Reads a name, and finds or adds its mention.
throng_status throng_phrase_mention(throng_phrase *p, throng_use use, int32_t of,
                                    const char *expected, int32_t *out);
throng_status throng_mention_name(const throng_phrase *p, throng_name name, throng_use use,
                                  int32_t of, int32_t *out);

// Whole attributes. One that is left out leaves `*out` as it was.
throng_status throng_read_attribute(throng_machine_reader *r, const throng_xml *element,
                                    const char *attribute, const char *unit, double low,
                                    double high, double *out);
// "2" or "2..5", in thousandths.
throng_status throng_read_span(throng_machine_reader *r, const throng_xml *element,
                               const char *attribute, const char *unit, double low, double high,
                               throng_range *out);
// "0.25" or "25%".
throng_status throng_phrase_chance(throng_phrase *p, double *out);
// Stirs a text, without its spaces, into the machine's digest.
void throng_machine_digest_text(throng_machine *machine, const char *text);
// Adds one to `*count`, if that keeps it within `most`.
throng_status throng_take_room(const throng_machine_reader *r, const throng_xml *element,
                               const char *things, int32_t most, int32_t *count);

// ---- machine_condition.c ----

// Reads `when` into clauses and tests. Gives the outermost clause, and the test to start with.
throng_status throng_read_condition(throng_machine_reader *r, const throng_xml *element,
                                    int32_t *clause, int32_t *test);
// A number that people can sense, and nothing more.
throng_status throng_read_measure(throng_phrase *p, throng_measure *out);

// ---- machine_checks.c ----

// Refuses text between tags, which would otherwise be lost without a word.
throng_status throng_check_machine_text(const throng_xml *element, throng_error *err);
// Refuses states and transitions that can have no effect.
throng_status throng_check_machine(const throng_machine_reader *r);

// ---- machine_conduct.c, machine_values.c ----

// What a state has people do: its attributes, and its <paint>, <follow> and <avoid>.
throng_status throng_read_conduct(throng_machine_reader *r, int32_t state);
// <value> and <rules>, once the states have their names and timers.
throng_status throng_read_values(throng_machine_reader *r, const throng_xml *root);

#endif
