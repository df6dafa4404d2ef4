// Reads a machine's layers, states and transitions.
#include "formats/machine_file.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/path.h"
#include "mind/troupe.h"

#define CONDUCT "name", "start", "go", "then", "speed", "pace", "do", "colour"
#define CONTENTS "state", "on", "paint", "follow", "avoid"

// ---- The tree of states ----

static throng_status check_element(throng_machine_reader *r, const throng_xml *element) {
    static const char *const attributes[] = {CONDUCT, NULL}, *const tags[] = {CONTENTS, NULL};
    return throng_xml_check(element, attributes, tags, r->err);
}

static throng_status name_state(throng_machine_reader *r, int32_t state) {
    const throng_xml *element = r->elements[state];
    throng_name *name = &r->machine->state_names[state];
    if (throng_xml_is(element, "machine")) {
        // The one layer of a machine that lists none. No state can have this name.
        *name = (throng_name){""};
    } else {
        throng_phrase p = throng_phrase_of(r, element, "name");
        RETURN_IF_FAILED(throng_phrase_name(&p, "a name that starts with a letter", name));
        if (*p.word.text) return throng_phrase_refuse(&p, "one word, such as at_the_kerb");
    }
    int earlier = throng_word_index(r->state_names + 1, name->text) + 1;
    if (earlier)
        return throng_xml_refuse(element, r->err,
                                 "'%s' is also named on line %u; expected a name of its own",
                                 name->text, r->elements[earlier]->line);
    r->state_names[state] = name->text;
    return THRONG_OK;
}

// States at the same depth in a layer share a timer, since nobody is in two of them at once.
static throng_status add_state(throng_machine_reader *r, const throng_xml *element,
                               throng_state state) {
    throng_machine *machine = r->machine;
    if (state.depth == THRONG_MAX_STATE_DEPTH)
        return throng_xml_refuse(element, r->err,
                                 "states are nested too deeply; expected at most %d",
                                 THRONG_MAX_STATE_DEPTH - 1);
    if (!throng_xml_is(element, "machine")) RETURN_IF_FAILED(check_element(r, element));
    RETURN_IF_FAILED(throng_take_room(r, element, "states and layers", THRONG_MAX_STATES,
                                      &machine->state_count));
    int32_t index = state.path[state.depth] = machine->state_count;
    r->elements[index] = element;
    RETURN_IF_FAILED(name_state(r, index));
    if (state.timer >= machine->mind_words) machine->mind_words = state.timer + 1;
    throng_state inner = state;
    inner.depth++;
    inner.timer++;
    for (const throng_xml *child = element->first_child; child; child = child->next)
        if (throng_xml_is(child, "state")) RETURN_IF_FAILED(add_state(r, child, inner));
    state.last = machine->state_count;
    machine->table.states[index] = state;
    if (state.depth || state.last > index) return THRONG_OK;
    return throng_xml_refuse(
        element, r->err, "<%.40s> has no states; expected a <state name=\"...\">", element->name);
}

static throng_status add_layer(throng_machine_reader *r, const throng_xml *element) {
    throng_machine *machine = r->machine;
    int32_t layer = machine->table.layer_count;
    RETURN_IF_FAILED(
        throng_take_room(r, element, "layers", THRONG_MAX_LAYERS, &machine->table.layer_count));
    machine->table.layers[layer] = machine->state_count + 1;
    return add_state(r, element, (throng_state){.layer = layer, .timer = machine->mind_words});
}

static throng_status add_layers(throng_machine_reader *r, const throng_xml *root) {
    static const char *const attributes[] = {"version", CONDUCT, NULL};
    static const char *const tags[] = {"layer", "value", "rules", CONTENTS, NULL};
    RETURN_IF_FAILED(throng_xml_check(root, attributes, tags, r->err));
    r->machine->mind_words = THRONG_MIND_HEADER;
    if (!throng_xml_child(root, "layer")) return add_layer(r, root);
    for (const char *const *attribute = attributes + 2; *attribute; attribute++)
        if (throng_xml_value(root, *attribute))
            return throng_xml_refuse(root, r->err,
                                     "a machine with layers has a %s; expected it on a <layer>",
                                     *attribute);
    for (const throng_xml *child = root->first_child; child; child = child->next)
        if (throng_xml_is(child, "layer")) RETURN_IF_FAILED(add_layer(r, child));
        else if (!throng_xml_is(child, "value") && !throng_xml_is(child, "rules"))
            return throng_xml_refuse(child, r->err,
                                     "<%.40s> is outside the layers; expected it in a <layer>",
                                     child->name);
    return THRONG_OK;
}

// ---- Choices and transitions ----

static throng_status add_choice(throng_machine_reader *r, const throng_xml *element, int32_t state,
                                double below) {
    throng_machine *machine = r->machine;
    RETURN_IF_FAILED(throng_take_room(r, element, "choices of state", THRONG_MAX_CHOICES,
                                      &machine->choice_count));
    machine->table.choices[machine->choice_count - 1] =
        (throng_choice){state, throng_round(fmin(below, 1) * THRONG_CERTAIN)};
    return THRONG_OK;
}

// "a", "a, b" for even chances, or "a 0.7, b 30%". All must be inside the state `within`.
static throng_status read_choices(throng_phrase *p, int32_t within, throng_range *out) {
    throng_machine *machine = p->reader->machine;
    out->first = machine->choice_count;
    double sum = 0;
    int32_t weighed = 0;
    do {
        int32_t state;
        double chance = 0;
        RETURN_IF_FAILED(throng_phrase_state(p, &state));
        if (state <= within || state > machine->table.states[within].last)
            return throng_xml_refuse(p->element, p->reader->err,
                                     "'%s' is not inside '%s'; expected one of its own states",
                                     machine->state_names[state].text,
                                     machine->state_names[within].text);
        throng_phrase_take(p, ":");
        if (*p->word.text && *p->word.text != ',')
            RETURN_IF_FAILED(throng_phrase_chance(p, &chance));
        weighed += chance > 0;
        RETURN_IF_FAILED(add_choice(p->reader, p->element, state, sum += chance));
    } while (throng_phrase_take(p, ","));
    if (*p->word.text) return throng_phrase_refuse(p, "a comma");
    out->end = machine->choice_count;
    int32_t count = out->end - out->first;
    for (int32_t i = 0; !weighed && i < count; i++)
        machine->table.choices[out->first + i].below = THRONG_CERTAIN / count * (i + 1);
    if (weighed && weighed < count)
        return throng_xml_refuse(p->element, p->reader->err,
                                 "only %d of the %d states in %s have a probability; expected all, "
                                 "or none for even chances",
                                 weighed, count, p->attribute);
    // Three thirds may be written as 0.33.
    if (!weighed || fabs(sum - 1) <= 0.0101) return THRONG_OK;
    return throng_xml_refuse(
        p->element, p->reader->err, "the probabilities in %s add up to %.6g; expected 1%s",
        p->attribute, sum,
        count == 1 ? ", or chance=\"...\" for something that may not happen" : "");
}

static throng_status read_odds(throng_machine_reader *r, const throng_xml *element,
                               throng_transition *way) {
    throng_range after = {0, 0};
    double chance = 1, rate = 0;
    RETURN_IF_FAILED(throng_read_span(r, element, "after", "seconds", 0, THRONG_MAX_WAIT, &after));
    RETURN_IF_FAILED(
        throng_read_attribute(r, element, "rate", "times a second", 1e-4, 1000, &rate));
    throng_phrase p = throng_phrase_of(r, element, "chance");
    if (throng_xml_value(element, "chance")) RETURN_IF_FAILED(throng_phrase_chance(&p, &chance));
    way->least = after.first;
    way->most = after.end;
    way->chance = throng_round(chance * THRONG_CERTAIN);
    way->rate = throng_round(rate / 1000 * THRONG_CERTAIN);
    return throng_phrase_finish(&p);
}

static throng_status read_transition(throng_machine_reader *r, const throng_xml *element,
                                     int32_t layer) {
    static const char *const attributes[] = {"to", "when", "after", "chance", "rate", NULL};
    throng_machine *machine = r->machine;
    int32_t index = machine->transition_count;
    RETURN_IF_FAILED(throng_xml_check(element, attributes, NULL, r->err));
    RETURN_IF_FAILED(throng_take_room(r, element, "transitions", THRONG_MAX_TRANSITIONS,
                                      &machine->transition_count));
    throng_transition *way = &machine->table.transitions[index];
    r->transition_lines[index] = element->line;
    throng_phrase to = throng_phrase_of(r, element, "to");
    RETURN_IF_FAILED(read_choices(&to, layer, &way->targets));
    RETURN_IF_FAILED(read_odds(r, element, way));
    return throng_read_condition(r, element, &machine->conditions[index], &way->test);
}

static throng_status read_state(throng_machine_reader *r, int32_t index) {
    throng_machine *machine = r->machine;
    const throng_xml *element = r->elements[index];
    throng_state *state = &machine->table.states[index];
    RETURN_IF_FAILED(throng_read_conduct(r, index));
    if (throng_xml_value(element, "start")) {
        throng_phrase start = throng_phrase_of(r, element, "start");
        RETURN_IF_FAILED(read_choices(&start, index, &state->starts));
    } else if (state->last > index) {
        state->starts = (throng_range){machine->choice_count, machine->choice_count + 1};
        RETURN_IF_FAILED(add_choice(r, element, index + 1, 1));
    }
    state->transitions.first = machine->transition_count;
    for (const throng_xml *child = element->first_child; child; child = child->next)
        if (throng_xml_is(child, "on")) RETURN_IF_FAILED(read_transition(r, child, state->path[0]));
    state->transitions.end = machine->transition_count;
    return THRONG_OK;
}

// ---- The file ----

// A file's name may hold anything, and the machine's goes into tables as it is.
static throng_status read_name(throng_machine_reader *r, const throng_xml *root) {
    throng_name *name = &r->machine->name;
    if (throng_xml_value(root, "name")) {
        throng_phrase p = throng_phrase_of(r, root, "name");
        RETURN_IF_FAILED(throng_phrase_name(&p, "a name", name));
        return *p.word.text ? throng_phrase_refuse(&p, "one word") : THRONG_OK;
    }
    const char *file = throng_file_name(r->machine->file);
    for (size_t i = 0; file[i] && file[i] != '.' && i < THRONG_NAME_ROOM - 1; i++)
        name->text[i] = file[i] <= ' ' || strchr(",\"\x7f", file[i]) ? '_' : file[i];
    return THRONG_OK;
}

// A resumed run may change comments, actions and colours, and where its rules are kept.
static void digest_element(throng_machine *machine, const throng_xml *element) {
    throng_machine_digest_text(machine, element->name);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        throng_xml_attribute given = element->attributes[i];
        if (strcasecmp(given.name, "do") == 0 || strcasecmp(given.name, "colour") == 0 ||
            strcasecmp(given.name, "file") == 0)
            continue;
        throng_machine_digest_text(machine, given.name);
        throng_machine_digest_text(machine, given.value);
    }
    for (const throng_xml *child = element->first_child; child; child = child->next)
        digest_element(machine, child);
    throng_machine_digest_text(machine, "/");
}

static throng_status read_machine(throng_machine_reader *r, const throng_xml *root) {
    if (!throng_xml_is(root, "machine"))
        return throng_xml_refuse(root, r->err, "the file starts with <%.60s>; expected <machine>",
                                 root->name);
    throng_phrase version = throng_phrase_of(r, root, "version");
    if (*version.word.text && !throng_phrase_take(&version, "1") &&
        !throng_phrase_take(&version, "1.0"))
        return throng_phrase_refuse(&version, "1, the only version that this throng reads");
    RETURN_IF_FAILED(read_name(r, root));
    RETURN_IF_FAILED(add_layers(r, root));
    RETURN_IF_FAILED(throng_check_machine_text(root, r->err));
    RETURN_IF_FAILED(throng_read_values(r, root));
    for (int32_t i = 1; i <= r->machine->state_count; i++) RETURN_IF_FAILED(read_state(r, i));
    digest_element(r->machine, root);
    return throng_check_machine(r);
}

throng_status throng_machine_read(const throng_xml *root, const char *path, throng_machine **out,
                                  throng_error *err) {
    throng_machine_reader r = {.machine = throng_allocate(NULL, 1, sizeof *r.machine), .err = err};
    if (!r.machine) return throng_fail_memory(err);
    r.is_drafted = !*path;
    r.machine->file = throng_text_join("", 0, path);
    throng_status status = r.machine->file ? read_machine(&r, root) : throng_fail_memory(err);
    if (status == THRONG_OK) *out = r.machine;
    else throng_machine_destroy(r.machine);
    return status;
}

throng_status throng_machine_load(const char *path, throng_machine **out, throng_error *err) {
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "a machine needs a path and somewhere to go");
    *out = NULL;
    throng_arena arena = {0};
    const throng_xml *root;
    throng_status status = throng_xml_load(path, &arena, &root, err);
    if (status == THRONG_OK) status = throng_machine_read(root, path, out, err);
    throng_arena_clear(&arena);
    return status;
}

bool throng_machine_file_recognise(const char *path) {
    char *text = NULL;
    if (!throng_has_extension(path, ".xml") || !throng_is_file(path) ||
        throng_text_load(path, &text, NULL) != THRONG_OK)
        return false;
    const char *at = strchr(text, '<');
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at + 1;
        if (at) at = strchr(at, '<');
    }
    bool found = at && strncasecmp(at, "<machine", 8) == 0;
    throng_release(NULL, text);
    return found;
}
