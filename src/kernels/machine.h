// Runs state machines from their tables, one person at a time. A step clears the paint and the
// buckets, has everybody show themselves, and then has everybody think.
// formats/machine_glsl.c writes the same steps out as code.
#ifndef THRONG_KERNELS_MACHINE_H
#define THRONG_KERNELS_MACHINE_H

#include "kernels/machine_table.h"

#define SENSE static inline
#define OF(part) s->part
#define SIGNED(n) ((int32_t)(n))
#define UNSIGNED(n) ((uint32_t)(n))
#define TALLY(word, more) throng_tally(&(word), more)
#define EXCHANGE(word, value) throng_exchange(&(word), value)
#include "kernels/senses.h"

typedef GLOBAL const throng_machine_table *machine_table;
typedef GLOBAL const throng_state *machine_state;

SENSE machine_table table_of(throng_scope s, int32_t who) {
    return &s->tables[s->actors[who].machine - 1];
}

SENSE bool is_within(machine_table t, uint32_t states, int32_t state) {
    return is_between(state_in(states, t->states[state].layer), state, t->states[state].last);
}

// Sets `at` to every state that somebody is in, layer by layer and from the outside in.
#define FOR_EACH_STATE(t, in)                                                                      \
    for (int32_t layer = 0; layer < (t)->layer_count; layer++)                                     \
        for (int32_t leaf = state_in(in, layer), depth = 0, at = (t)->states[leaf].path[0]; at;    \
             at = at == leaf ? 0 : (t)->states[leaf].path[++depth])

SENSE throng_brush linked_brush(machine_table t, int32_t index) {
    throng_brush brush = t->brushes[index];
    brush.map = t->links[brush.map];
    return brush;
}

SENSE int32_t own_paint(throng_scope s, int32_t who, int32_t map, int32_t column, int32_t row) {
    machine_table t = table_of(s, who);
    int32_t sum = 0;
    FOR_EACH_STATE(t, s->actors[who].states) {
        for (int32_t i = t->states[at].brushes.first; i < t->states[at].brushes.end; i++)
            if (t->links[t->brushes[i].map] == map)
                sum += paint_at(s, who, linked_brush(t, i), column, row);
    }
    return sum;
}

SENSE int32_t habits_in(machine_table t, uint32_t states) {
    int32_t habits = 0;
    for (; states; states >>= 8) habits |= t->states[states & 255].habits;
    return habits;
}

// The first pass. The host has filled in their states, which saves a visit to every mind.
SENSE void throng_show_actor(throng_scope s, int32_t who) {
    uint32_t states = s->actors[who].states;
    int32_t habits = states ? habits_in(table_of(s, who), states) : 0;
    if (habits & THRONG_COUNTED || s->beat.lists_all) enlist(s, who, habits & THRONG_COUNTED);
    if (!(habits & THRONG_PAINTS)) return;
    machine_table t = table_of(s, who);
    FOR_EACH_STATE(t, states) {
        for (int32_t i = t->states[at].brushes.first; i < t->states[at].brushes.end; i++)
            paint(s, who, linked_brush(t, i));
    }
}

// `states` are their own, as the measure is to see them.
SENSE int32_t take_measure(throng_scope s, int32_t who, machine_table t, uint32_t states,
                           throng_measure m) {
    switch (m.kind) {
    case THRONG_MEASURE_MAP: return read_map(s, who, t->links[m.what], t->brush_count, m.length);
    case THRONG_MEASURE_VALUE: return s->minds[s->actors[who].mind + m.what];
    case THRONG_MEASURE_NEAR:
        if (!m.what) return count_near(s, who, m.length, -1, 0, 0, m.enough);
        return count_near(s, who, m.length, t->states[m.what].layer, m.what, t->states[m.what].last,
                          m.enough);
    case THRONG_MEASURE_IN: return is_within(t, states, m.what) ? 1000 : 0;
    case THRONG_MEASURE_TIME:
        if (!is_within(t, states, m.what)) return 0;
        return time_since(s, entered_at(s, who, t->states[m.what].timer));
    case THRONG_MEASURE_STATUS: return s->actors[who].status == m.what ? 1000 : 0;
    default: return s->actors[who].speed;
    }
}

SENSE bool is_open(throng_scope s, int32_t who, machine_table t, int32_t owner, int32_t index) {
    throng_transition way = t->transitions[index];
    bool is_timed = way.most || way.chance < THRONG_CERTAIN;
    uint32_t since = is_timed ? entered_at(s, who, t->states[owner].timer) : 0;
    int32_t time = time_since(s, since);
    if (time < way.least ||
        (time < way.most &&
         time < drawn(luck_of(s, who, since, THRONG_LUCK_DELAY + index), way.least, way.most)))
        return false;
    if (way.chance < THRONG_CERTAIN &&
        luck_of(s, who, since, THRONG_LUCK_CHANCE + index) >= way.chance)
        return false;
    if (way.rate && !happens(s, who, THRONG_LUCK_RATE + index, way.rate)) return false;
    int32_t at = way.test;
    while (at >= 0) {
        GLOBAL const throng_test *test = &t->tests[at];
        int32_t n = take_measure(s, who, t, s->actors[who].states, test->measure);
        bool holds =
            test->label < 0 ? is_between(n, test->low, test->high) : n == t->links[test->label];
        at = holds ? test->yes : test->no;
    }
    return at == THRONG_HOLDS;
}

SENSE int32_t pick_state(throng_scope s, int32_t who, machine_table t, throng_range choices,
                         int32_t purpose) {
    int32_t luck = luck_of(s, who, s->beat.clock, purpose), i = choices.first;
    while (i + 1 < choices.end && luck >= t->choices[i].below) i++;
    return t->choices[i].state;
}

// The state that a layer goes to on this step, or 0. Outer states have the first say.
SENSE int32_t find_target(throng_scope s, int32_t who, machine_table t, int32_t layer) {
    uint32_t states = s->actors[who].states;
    machine_state leaf = &t->states[state_in(states, layer)];
    for (int32_t depth = 0; depth <= leaf->depth; depth++) {
        int32_t owner = leaf->path[depth];
        throng_range ways = t->states[owner].transitions;
        for (int32_t i = ways.first; i < ways.end; i++) {
            if (!is_open(s, who, t, owner, i)) continue;
            int32_t to = pick_state(s, who, t, t->transitions[i].targets, THRONG_LUCK_TARGET + i);
            // A way into a state that is inside its owner would otherwise be taken on every step.
            if (to <= owner || !is_within(t, states, to)) return to;
        }
    }
    return 0;
}

// Starts the timers of the target and of every state that is new. Returns the innermost.
SENSE int32_t enter_state(throng_scope s, int32_t who, machine_table t, int32_t target) {
    int32_t leaf = target;
    while (t->states[leaf].last > leaf)
        leaf = pick_state(s, who, t, t->states[leaf].starts, THRONG_LUCK_START + leaf);
    for (int32_t depth = 0; depth <= t->states[leaf].depth; depth++) {
        int32_t at = t->states[leaf].path[depth];
        if (at >= target || !is_within(t, s->actors[who].states, at))
            s->minds[s->actors[who].mind + t->states[at].timer] = (int32_t)s->beat.clock;
    }
    return leaf;
}

// The second pass. Every layer chooses before any changes, so their order does not matter.
SENSE void throng_think(throng_scope s, int32_t who) {
    GLOBAL throng_actor *actor = &s->actors[who];
    if (!actor->machine) return;
    machine_table t = table_of(s, who);
    GLOBAL int32_t *mind = &s->minds[actor->mind];
    uint32_t states = actor->states, targets = 0;
    for (int32_t i = 0; !states && i < t->value_count; i++) {
        throng_range start = t->values[i];
        if (start.first <= start.end)
            mind[t->first_value + i] =
                drawn(luck_of(s, who, 0, THRONG_LUCK_VALUE + i), start.first, start.end);
    }
    for (int32_t layer = 0; layer < t->layer_count; layer++) {
        int32_t target = !states        ? t->layers[layer]
                         : s->beat.step ? find_target(s, who, t, layer)
                                        : 0;
        targets |= (uint32_t)target << 8 * layer;
    }
    for (int32_t layer = 0; targets && layer < t->layer_count; layer++)
        if (state_in(targets, layer))
            states = (states & ~(255U << 8 * layer)) |
                     (uint32_t)enter_state(s, who, t, state_in(targets, layer)) << 8 * layer;
    if (targets) mind[MIND_STATES] = (int32_t)states;
    actor->outcome = states;
    actor->pull_x = actor->pull_y = 0;
    if (habits_in(t, states) & THRONG_STEERS) {
        FOR_EACH_STATE(t, states) {
            for (int32_t i = t->states[at].pulls.first; i < t->states[at].pulls.end; i++)
                steer_by(s, who, t->links[t->pulls[i].map], t->brush_count, t->pulls[i].weight);
        }
    }
    actor->infers = t->period && (!actor->states || is_due(s, who, (uint32_t)t->period));
    for (int32_t i = 0; actor->infers && i < t->input_count; i++)
        mind[t->first_input + i] = take_measure(s, who, t, states, t->inputs[i]);
}

#endif
