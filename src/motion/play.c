// Steps the state machines. Among sibling states, the last whose `when` holds is wanted, and the
// first is the default.
#include "motion/play.h"

#include "base/random.h"
#include "motion/space.h"

enum { MOST_FIRST_STEPS = 8 };

typedef struct machine {
    const throng_controller *controller;
    const throng_state *states;
    throng_player *player;
    throng_play *play;
} machine;

static bool holds(const machine *m, throng_when condition) {
    return throng_holds(m->controller, condition, m->player->inputs);
}

static bool is_within(const machine *m, int32_t state, int32_t group) {
    while (state != THRONG_NONE && state != group) state = m->states[state].parent;
    return state != THRONG_NONE;
}

static bool is_called_for(const machine *m, int32_t state) {
    return holds(m, m->states[state].when) && !holds(m, m->states[state].until);
}

// Of `first` and the siblings that follow it, or THRONG_NONE.
static int32_t last_called_for(const machine *m, int32_t first, int32_t but) {
    int32_t found = THRONG_NONE;
    for (int32_t s = first; s != THRONG_NONE; s = m->states[s].sibling)
        if (s != but && is_called_for(m, s)) found = s;
    return found;
}

static bool stays(const machine *m, int32_t index) {
    const throng_state *state = &m->states[index];
    if (state->leave != THRONG_NONE && is_within(m, m->play->now.state, state->leave)) return false;
    if (state->until.count) return !holds(m, state->until);
    return !state->when.count || holds(m, state->when);
}

// The sibling that should take a state's place, or THRONG_NONE.
static int32_t rival_of(const machine *m, int32_t index) {
    if (stays(m, index)) return last_called_for(m, m->states[index].sibling, index);
    int32_t first = m->states[m->states[index].parent].first_child;
    int32_t rival = last_called_for(m, first, index);
    return rival != THRONG_NONE || first == index ? rival : first;
}

static int32_t find_transition(const machine *m) {
    int32_t leaf = m->play->now.state;
    for (int32_t s = leaf; s != THRONG_NONE; s = m->states[s].parent)
        for (uint32_t i = 0; i < m->states[s].transitions.count; i++) {
            const throng_transition *t =
                &m->controller->transitions[m->states[s].transitions.first + i];
            if (t->to != leaf && holds(m, t->when)) return t->to;
        }
    return THRONG_NONE;
}

// The outermost change wins, but each group that it ends is first left by its own way out.
static int32_t find_rival(const machine *m) {
    int32_t leaf = m->play->now.state, rival = THRONG_NONE, way_out = THRONG_NONE;
    for (int32_t s = leaf; m->states[s].parent != THRONG_NONE; s = m->states[s].parent) {
        int32_t leave = m->states[s].leave, found = rival_of(m, s);
        if (way_out == THRONG_NONE && leave != THRONG_NONE && !is_within(m, leaf, leave))
            way_out = leave;
        if (found != THRONG_NONE) rival = way_out != THRONG_NONE ? way_out : found;
    }
    return rival;
}

static int32_t choose_state(const machine *m) {
    const throng_play *play = m->play;
    const throng_state *state = &m->states[play->now.state];
    float *inputs = m->player->inputs;
    inputs[THRONG_IN_TIME] = play->now.age;
    inputs[THRONG_IN_DWELL] = play->now.age * (0.5F + (float)play->now.dice / 255);
    int32_t to = find_transition(m);
    if (to != THRONG_NONE || (play->lasts > 0 && play->now.age < play->lasts)) return to;
    to = find_rival(m);
    if (to != THRONG_NONE || play->lasts == 0) return to;
    if (state->next != THRONG_NONE || state->holds > 0) return state->next;
    return is_called_for(m, play->now.state) ? play->now.state
                                             : m->states[state->parent].first_child;
}

static uint64_t throw_dice(const machine *m, int32_t state) {
    return throng_mix((uint64_t)m->player->dice << 32 | (uint64_t)state << 8 | m->play->now.dice);
}

static void enter(const machine *m, int32_t index) {
    float delay = m->states[index].delay;
    while (m->states[index].first_child != THRONG_NONE) {
        int32_t first = m->states[index].first_child,
                called = last_called_for(m, first, THRONG_NONE);
        index = called != THRONG_NONE ? called : first;
        delay = most(delay, m->states[index].delay);
    }
    throng_play *play = m->play;
    uint64_t dice = throw_dice(m, index);
    play->before = play->now;
    play->faded = -delay * (float)throng_uniform(dice);
    play->now = (throng_spell){play->faded, (uint16_t)index,
                               (uint8_t)m->player->inputs[THRONG_IN_STYLE], (uint8_t)dice};
    throng_play_measure(m->controller, m->player, play);
}

// Whether the state, or a group that was entered with it, is called for only with this action.
static bool needed_action(const machine *m) {
    float *action = &m->player->inputs[THRONG_IN_ACTION], asked = *action;
    bool needed = false;
    for (int32_t s = m->play->now.state; s != THRONG_NONE; s = m->states[s].parent) {
        if (!holds(m, m->states[s].when)) continue;
        *action = 0;
        needed = needed || !holds(m, m->states[s].when);
        *action = asked;
    }
    return needed;
}

void throng_plays_begin(const throng_controller *controller, throng_player *player,
                        throng_play *plays) {
    for (uint32_t layer = 0; layer < controller->layer_count; layer++) {
        throng_play *play = &plays[layer];
        const machine m = {controller, controller->states, player, play};
        *play = (throng_play){0};
        player->inputs[THRONG_IN_TIME] = player->inputs[THRONG_IN_DWELL] = 0;
        enter(&m, controller->layers[layer]);
        for (int steps = 0; steps < MOST_FIRST_STEPS; steps++) {
            // A motion that only leads to another is over.
            play->now.age = m.states[play->now.state].next != THRONG_NONE ? play->lasts : 0;
            int32_t to = choose_state(&m);
            if (to == THRONG_NONE) break;
            enter(&m, to);
        }
        // Nor does everybody start one that ends at the same moment.
        play->now.age = -least(play->lasts, 0.5F) * (float)play->now.dice / 255;
        play->faded = m.states[play->now.state].fade;
        if (layer > 0) continue;
        throng_posture posture;
        for (uint32_t other = 1; other < controller->layer_count; other++)
            plays[other] =
                (throng_play){.now.state = (uint16_t)controller->layers[other], .faded = 1e9F};
        throng_blend_steps(controller, player, plays, &posture);
        player->inputs[THRONG_IN_SEATED] = posture.legs.seated;
    }
}

bool throng_plays_step(const throng_controller *controller, throng_player *player,
                       throng_play *plays) {
    bool taken = false;
    for (uint32_t layer = 0; layer < controller->layer_count; layer++) {
        plays[layer].now.age += player->since;
        plays[layer].before.age += player->since;
        plays[layer].faded += player->since;
    }
    player->since = 0;
    for (uint32_t layer = 0; layer < controller->layer_count; layer++) {
        throng_play *play = &plays[layer];
        const machine m = {controller, controller->states, player, play};
        // A fade is never cut short, which would be a jump. One that has not begun can be dropped.
        bool is_waiting = play->faded < 0 && find_transition(&m) != THRONG_NONE;
        float *action = &player->inputs[THRONG_IN_ACTION], asked = *action;
        if (play->faded < m.states[play->now.state].fade && !is_waiting) {
            // Or else whoever was shifting in their seat would miss a brief call to stand up.
            if (!layer && play->lasts == 0 && controller->action_seconds[(int)asked] > 0)
                play->heard = (uint8_t)asked;
            continue;
        }
        if (play->heard) *action = play->heard;
        play->heard = 0;
        int32_t to = choose_state(&m);
        if (is_waiting) play->now = play->before;
        if (to != THRONG_NONE) {
            enter(&m, to);
            taken = taken || needed_action(&m);
        } else if (play->now.style != (uint8_t)player->inputs[THRONG_IN_STYLE]) {
            play->before = play->now;
            play->now.style = (uint8_t)player->inputs[THRONG_IN_STYLE];
            play->faded = 0;
        }
        *action = asked;
    }
    return taken;
}
