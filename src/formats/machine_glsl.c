// Writes out as code what kernels/machine.h does with a machine's tables. Both call the functions
// of kernels/senses.h. Users' names go only into comments, and there only their letters and digits.
#include "formats/machine_glsl.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "mind/machine.h"

typedef struct writer {
    const throng_machine *machine;
    const throng_machine_table *table;
    char *text;
    size_t length;
    bool failed;
} writer;

static void put(writer *w, const char *format, ...) THRONG_PRINTF(2, 3);
static void put(writer *w, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    w->failed = w->failed || !throng_reserve(NULL, w->text, w->length + length + 1);
    if (!w->failed) w->length += (size_t)vsnprintf(w->text + w->length, length + 1, format, again);
    va_end(again);
    va_end(arguments);
}

static throng_name escaped(throng_name name) {
    for (char *at = name.text; *at; at++)
        if (!((*at | 32) >= 'a' && (*at | 32) <= 'z') && !(*at >= '0' && *at <= '9')) *at = '_';
    return name;
}

static throng_name state_name(const writer *w, int32_t state) {
    const throng_name *own = &w->machine->state_names[state];
    return escaped(*own->text ? *own : w->machine->name);
}

// ---- The top ----

static void put_manual(writer *w) {
    const throng_machine *m = w->machine;
    put(w, "#version 430\n// The state machine %s, written by throng.\n//\n",
        escaped(m->name).text);
    put(w,
        "// For each step, zero the buckets and the cells of paint maps, and dispatch a thread "
        "for\n"
        "// each actor twice, with a memory barrier between: with `pass` 0, and then 1. Each "
        "person\n"
        "// has %d words in `minds`, zero at first. Word 0 has a byte for each layer: its "
        "state.\n//\n",
        m->mind_words);
    for (int32_t i = 1; i <= m->state_count; i++)
        put(w, "//   State %d: %*s%s\n", i, 2 * w->table->states[i].depth, "",
            state_name(w, i).text);
    for (int32_t i = 0; i < w->table->value_count; i++)
        put(w, "//   Word %d: %s, in thousandths%s\n", w->table->first_value + i,
            escaped(m->value_names[i]).text,
            m->value_traits[i]                           ? ". The host gives it."
            : m->value_variables[i] == THRONG_FUZZY_NONE ? ""
                                                         : ". The host infers it.");
    for (int32_t i = 0; i < w->table->input_count; i++) {
        throng_name name = {""};
        (void)snprintf(name.text, sizeof name.text, "%s",
                       throng_fuzzy_variable_name(m->rules, m->input_variables[i]));
        put(w, "//   Word %d: the input %s\n", w->table->first_input + i, escaped(name).text);
    }
    for (int32_t i = 0; i < m->mention_count; i++)
        if (m->mentions[i].use < THRONG_USE_DESTINATION)
            put(w, "//   links[%d]: the index of the %s %s\n", i,
                m->mentions[i].use == THRONG_USE_LABEL ? "label" : "grid",
                escaped(m->mentions[i].name).text);
}

static void put_prelude(writer *w) {
    const char *text = (const char *)throng_senses_text;
    int records = (int)(strstr(text, "#endif\n") - text) + 7;
    put(w,
        "\n#define int32_t int\n#define uint32_t uint\n#define throng_scope int\n"
        "#define RECORD(name) struct name\n#define SENSE\n#define OF(part) part\n"
        "#define SIGNED(n) int(n)\n#define UNSIGNED(n) uint(n)\n"
        "#define TALLY(word, more) atomicAdd(word, more)\n"
        "#define EXCHANGE(word, value) atomicExchange(word, value)\n\n%.*s\n",
        records, text);
    put(w,
        "layout(local_size_x = 64) in;\n"
        "layout(location = 0) uniform int pass;\n"
        "layout(location = 1) uniform int machine; // As its actors have it.\n"
        "layout(std430, binding = 0) readonly buffer Beat { throng_beat beat; };\n"
        "layout(std430, binding = 1) readonly buffer Links { int links[]; };\n"
        "layout(std430, binding = 2) readonly buffer Grids { throng_grid grids[]; };\n"
        "layout(std430, binding = 3) buffer Cells { uint cells[]; };\n"
        "layout(std430, binding = 4) buffer Buckets { uint buckets[]; };\n"
        "layout(std430, binding = 5) buffer Actors { throng_actor actors[]; };\n"
        "layout(std430, binding = 6) buffer Minds { int minds[]; };\n\n%s\n",
        text + records);
    put(w, "// ---- The machine ----\n\n#define MIND(word) minds[actors[who].mind + (word)]\n"
           "#define IN(layer, first, last) is_between(state_in(states, layer), first, last)\n");
}

// ---- Expressions ----

static void put_in(writer *w, int32_t state) {
    put(w, "IN(%d, %d, %d)", w->table->states[state].layer, state, w->table->states[state].last);
}

static void put_if_in(writer *w, int32_t state) {
    put(w, "    if (");
    put_in(w, state);
    put(w, ") { // %s\n", state_name(w, state).text);
}

static const char *paints(const writer *w, int32_t map) {
    const throng_mention *all = w->machine->mentions;
    for (int32_t i = 0; i < w->table->brush_count; i++)
        if (strcmp(all[w->table->brushes[i].map].name.text, all[map].name.text) == 0) return "true";
    return "false";
}

static void put_measure(writer *w, throng_measure m) {
    bool names_a_state = m.kind >= THRONG_MEASURE_NEAR && m.kind <= THRONG_MEASURE_TIME;
    const throng_state *state = &w->table->states[names_a_state ? m.what : 0];
    switch ((throng_measure_kind)m.kind) {
    case THRONG_MEASURE_MAP:
        put(w, "read_map(s, who, links[%d], %s, %d)", m.what, paints(w, m.what), m.length);
        break;
    case THRONG_MEASURE_VALUE: put(w, "MIND(%d)", m.what); break;
    case THRONG_MEASURE_NEAR:
        put(w, "count_near(s, who, %d, %d, %d, %d, %d)", m.length, m.what ? state->layer : -1,
            m.what, state->last, m.enough);
        break;
    case THRONG_MEASURE_IN:
    case THRONG_MEASURE_TIME:
        put(w, "(");
        put_in(w, m.what);
        if (m.kind == THRONG_MEASURE_IN) put(w, " ? 1000 : 0)");
        else put(w, " ? time_since(s, entered_at(s, who, %d)) : 0)", state->timer);
        break;
    case THRONG_MEASURE_STATUS: put(w, "(actors[who].status == %d ? 1000 : 0)", m.what); break;
    case THRONG_MEASURE_SPEED: put(w, "actors[who].speed"); break;
    }
}

static void put_clause(writer *w, int32_t index) {
    throng_proviso clause = w->machine->clauses[index];
    put(w, clause.negated ? "!(" : "(");
    if (clause.kind == THRONG_CLAUSE_TEST) {
        const throng_test *test = &w->table->tests[clause.left];
        put_measure(w, test->measure);
        if (test->label >= 0) put(w, " == links[%d]", test->label);
        else if (test->low == test->high) put(w, " == %d", test->low);
        else if (test->high == INT32_MAX) put(w, " >= %d", test->low);
        else put(w, " <= %d", test->high);
    } else {
        put_clause(w, clause.left);
        put(w, clause.kind == THRONG_CLAUSE_AND ? " && " : " || ");
        put_clause(w, clause.right);
    }
    put(w, ")");
}

// Declares `to`.
static void put_choice(writer *w, int indent, throng_range choices, int32_t purpose) {
    const throng_choice *all = w->table->choices;
    if (choices.end - choices.first > 1)
        put(w, "%*sint luck = luck_of(s, who, beat.clock, %d);\n", indent, "", purpose);
    put(w, "%*sint to = ", indent, "");
    for (int32_t i = choices.first; i + 1 < choices.end; i++)
        put(w, "luck < %d ? %d : ", all[i].below, all[i].state);
    put(w, "%d; //", all[choices.end - 1].state);
    for (int32_t i = choices.first; i < choices.end; i++)
        put(w, " %s", state_name(w, all[i].state).text);
    put(w, "\n");
}

// ---- Functions ----

// Writes each brush between `before` and `after`, where people are in its state.
static void put_brushes(writer *w, const char *before, const char *after) {
    for (int32_t state = 1; state <= w->machine->state_count; state++) {
        throng_range own = w->table->states[state].brushes;
        if (own.first == own.end) continue;
        put_if_in(w, state);
        for (const throng_brush *b = w->table->brushes + own.first; b < w->table->brushes + own.end;
             b++)
            put(w, "        %sthrong_brush(links[%d], %d, %d, %d, %d)%s;\n", before, b->map,
                b->radius, b->fade, b->cone, b->strength, after);
        put(w, "    }\n");
    }
}

static void put_painting(writer *w) {
    put(w, "\nint paint_on(int s, int who, throng_brush brush, int map, int column, int row) {\n"
           "    return brush.map == map ? paint_at(s, who, brush, column, row) : 0;\n}\n\n"
           "int own_paint(int s, int who, int map, int column, int row) {\n"
           "    uint states = actors[who].states;\n    int sum = 0;\n");
    put_brushes(w, "sum += paint_on(s, who, ", ", map, column, row)");
    put(w, "    return sum;\n}\n\nvoid show(int s, int who) {\n"
           "    uint states = actors[who].machine == 0 ? 0U : uint(MIND(MIND_STATES));\n"
           "    actors[who].states = states;\n");
    put_brushes(w, "paint(s, who, ", ")");
    put(w, "    bool counted = false");
    for (int32_t state = 1; state <= w->machine->state_count; state++) {
        if (!(w->table->states[state].habits & THRONG_COUNTED)) continue;
        put(w, " || ");
        put_in(w, state);
        state = w->table->states[state].last;
    }
    put(w, ";\n    if (counted || beat.lists_all != 0) enlist(s, who, int(counted));\n}\n");
}

static void put_transition(writer *w, int32_t owner, int32_t index) {
    const throng_transition *way = &w->table->transitions[index];
    const char *also = " &&\n            ";
    put(w, "        if (");
    if (!way->most) put(w, "true");
    else if (way->most == way->least) put(w, "time_since(s, since) >= %d", way->least);
    else
        put(w, "time_since(s, since) >= drawn(luck_of(s, who, since, %d), %d, %d)",
            THRONG_LUCK_DELAY + index, way->least, way->most);
    if (way->chance < THRONG_CERTAIN)
        put(w, "%sluck_of(s, who, since, %d) < %d", also, THRONG_LUCK_CHANCE + index, way->chance);
    if (way->rate) put(w, "%shappens(s, who, %d, %d)", also, THRONG_LUCK_RATE + index, way->rate);
    if (w->machine->conditions[index] != THRONG_UNSAID) {
        put(w, "%s", also);
        put_clause(w, w->machine->conditions[index]);
    }
    put(w, ") {\n");
    put_choice(w, 12, way->targets, THRONG_LUCK_TARGET + index);
    put(w, "            if (to <= %d || !IN(%d, to, last_inside[to])) return to;\n        }\n",
        owner, w->table->states[owner].layer);
}

static void put_layer(writer *w, int32_t layer) {
    int32_t root = w->table->layers[layer], last = w->table->states[root].last;
    put(w,
        "\nint target_in_layer_%d(int s, int who, uint states) {\n    if (states == 0U) return "
        "%d;\n"
        "    if (beat.step == 0U) return 0;\n",
        layer, root);
    for (int32_t state = root; state <= last; state++) {
        const throng_state *own = &w->table->states[state];
        if (own->transitions.first == own->transitions.end) continue;
        put_if_in(w, state);
        put(w, "        uint since = entered_at(s, who, %d);\n", own->timer);
        for (int32_t i = own->transitions.first; i < own->transitions.end; i++)
            put_transition(w, state, i);
        put(w, "    }\n");
    }
    put(w,
        "    return 0;\n}\n\nuint enter_layer_%d(int s, int who, uint states, int target) {\n"
        "    if (target == 0) return states;\n    int leaf = target;\n",
        layer);
    for (int32_t state = root; state <= last; state++) {
        if (w->table->states[state].last == state) continue;
        put(w, "    if (leaf == %d) { // %s\n", state, state_name(w, state).text);
        put_choice(w, 8, w->table->states[state].starts, THRONG_LUCK_START + state);
        put(w, "        leaf = to;\n    }\n");
    }
    for (int32_t state = root; state <= last; state++) {
        const throng_state *own = &w->table->states[state];
        put(w, "    if (is_between(leaf, %d, %d) && (target <= %d || !", state, own->last, state);
        put_in(w, state);
        put(w, ")) MIND(%d) = int(beat.clock);\n", own->timer);
    }
    put(w, "    return (states & ~(255U << %d)) | uint(leaf) << %d;\n}\n", 8 * layer, 8 * layer);
}

static void put_thinking(writer *w) {
    const throng_machine_table *t = w->table;
    put(w, "\nvoid think(int s, int who) {\n    uint states = actors[who].states;\n");
    for (int32_t i = 0; i < t->value_count; i++)
        if (!w->machine->value_traits[i])
            put(w, "    if (states == 0U) MIND(%d) = drawn(luck_of(s, who, 0U, %d), %d, %d);\n",
                t->first_value + i, THRONG_LUCK_VALUE + i, t->values[i].first, t->values[i].end);
    for (int32_t i = 0; i < t->layer_count; i++)
        put(w, "    int target_%d = target_in_layer_%d(s, who, states);\n", i, i);
    for (int32_t i = 0; i < t->layer_count; i++)
        put(w, "    states = enter_layer_%d(s, who, states, target_%d);\n", i, i);
    put(w, "    MIND(MIND_STATES) = int(states);\n    actors[who].outcome = states;\n"
           "    actors[who].pull_x = actors[who].pull_y = 0;\n");
    for (int32_t state = 1; state <= w->machine->state_count; state++) {
        throng_range own = t->states[state].pulls;
        if (own.first == own.end) continue;
        put_if_in(w, state);
        for (int32_t i = own.first; i < own.end; i++)
            put(w, "        steer_by(s, who, links[%d], %s, %d);\n", t->pulls[i].map,
                paints(w, t->pulls[i].map), t->pulls[i].weight);
        put(w, "    }\n");
    }
    if (t->period)
        put(w,
            "    actors[who].infers = int(actors[who].states == 0U || is_due(s, who, %dU));\n"
            "    if (actors[who].infers == 0) return;\n",
            t->period);
    for (int32_t i = 0; i < t->input_count; i++) {
        put(w, "    MIND(%d) = ", t->first_input + i);
        put_measure(w, t->inputs[i]);
        put(w, ";\n");
    }
    put(w, "}\n\nvoid main() {\n    int who = int(gl_GlobalInvocationID.x);\n"
           "    if (who >= beat.count) return;\n"
           "    // The first machine also lists those who have none.\n"
           "    if (pass == 0 && max(actors[who].machine, 1) == machine) show(0, who);\n"
           "    if (pass == 1 && actors[who].machine == machine) think(0, who);\n}\n");
}

throng_status throng_machine_to_glsl(const throng_machine *machine, char **out, throng_error *err) {
    writer w = {.machine = machine, .table = &machine->table};
    put_manual(&w);
    put_prelude(&w);
    put(&w, "const int last_inside[] = int[](0");
    for (int32_t i = 1; i <= machine->state_count; i++) put(&w, ", %d", w.table->states[i].last);
    put(&w, ");\n");
    put_painting(&w);
    for (int32_t layer = 0; layer < w.table->layer_count; layer++) put_layer(&w, layer);
    put_thinking(&w);
    if (w.failed) throng_release(NULL, w.text);
    *out = w.failed ? NULL : w.text;
    return w.failed ? throng_fail_memory(err) : THRONG_OK;
}
