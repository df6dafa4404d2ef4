// Who walks in which style, and who is asked to do what.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "motion/compile.h"
#include "motion/track.h"

enum { DRAW_OWN = 1, DRAW_MIX };
#define PATIENCE 4.0F // Seconds for which an action that is asked for once may wait to begin.

static bool suits(const throng_controller *c, uint32_t style, const float *inputs) {
    return style == THRONG_OWN_STYLE || !c->styles[style].suits.count ||
           throng_holds(c, c->styles[style].suits, inputs);
}

// Each candidate in turn takes the place of the one so far, by its part of the shares so far.
typedef struct lottery {
    uint64_t bits;
    float sum;
    uint32_t winner;
} lottery;

static void enter_lottery(lottery *l, uint32_t style, float share) {
    l->sum += share;
    l->bits = throng_mix(l->bits);
    if (throng_uniform(l->bits) * l->sum < share) l->winner = style;
}

static uint32_t own_style(const throng_frame *frame, uint32_t serial, const float *inputs) {
    const throng_controller *c = frame->controller;
    for (uint32_t style = c->style_names.count; style-- > 0;)
        if (throng_holds(c, c->styles[style].always, inputs)) return style;
    lottery l = {.bits = throng_random(frame->seed, THRONG_STREAM_PLAY, serial, DRAW_OWN)};
    for (uint32_t style = 0; style < c->style_names.count; style++)
        if (suits(c, style, inputs)) enter_lottery(&l, style, c->styles[style].share);
    return l.winner;
}

// Somebody whom nothing in the mix suits still takes one of its styles.
static uint32_t style_from_mix(const throng_frame *frame, uint32_t serial, const float *inputs) {
    const throng_mix_of_styles *mix = NULL;
    for (uint32_t i = frame->mix_count; !mix && i-- > 0;)
        if (serial >= frame->mixes[i].first && serial <= frame->mixes[i].last)
            mix = &frame->mixes[i];
    lottery l = {throng_random(frame->seed, THRONG_STREAM_PLAY, serial, DRAW_MIX), 0,
                 THRONG_OWN_STYLE};
    for (int pass = 0; mix && pass < 2 && l.sum == 0; pass++)
        for (uint32_t i = 0; i < mix->count; i++)
            if (pass || suits(frame->controller, mix->styles[i], inputs))
                enter_lottery(&l, mix->styles[i], mix->shares[i]);
    return l.winner;
}

void throng_track_choose_style(const throng_frame *frame, throng_track *track) {
    const throng_controller *c = frame->controller;
    float inputs[THRONG_INPUT_COUNT] = {0};
    throng_track_describe(track, inputs);
    uint32_t own = own_style(frame, track->serial, inputs);
    uint32_t chosen = style_from_mix(frame, track->serial, inputs);
    if (chosen == THRONG_OWN_STYLE || (track->wheelchair && !c->styles[chosen].rolls)) chosen = own;
    track->style = (uint8_t)chosen;

    throng_gear *gear = &track->look.gear;
    const throng_style *style = &c->styles[chosen];
    // What gave them their own style goes with it.
    if (chosen != own && c->styles[own].left_hand > 0) gear->left_hand = THRONG_LEFT_HAND_NONE;
    if (chosen != own && c->styles[own].right_hand > 0) gear->right_hand = THRONG_RIGHT_HAND_NONE;
    if (style->left_hand != THRONG_NONE) gear->left_hand = (uint8_t)style->left_hand & 7U;
    if (style->right_hand != THRONG_NONE) gear->right_hand = (uint8_t)style->right_hand & 7U;
    if (style->rolls) gear->bag = THRONG_BAG_NONE;
}

// ---- Mixes ----

static throng_status read_mix(const throng_controller *c, const throng_node *node,
                              throng_mix_of_styles *mix, throng_error *err) {
    const char *names[THRONG_MOST_WORDS + 3] = {"own"};
    memcpy(names + 1, c->style_names.list, c->style_names.count * sizeof *names);
    mix->count = node->kind == THRONG_NODE_TEXT ? 1 : node->count;
    if (mix->count > THRONG_MOST_IN_MIX)
        return throng_refuse(err, node, "the mix", "at most 32 styles");
    float sum = 0;
    for (uint32_t i = 0; i < mix->count; i++) {
        bool has_shares = node->kind == THRONG_NODE_MAP;
        const throng_node *name = has_shares                       ? node->entries[i].key
                                  : node->kind == THRONG_NODE_LIST ? node->items[i]
                                                                   : node;
        int index;
        THRONG_TRY(throng_take_word(name, "style", names, &index, err));
        mix->styles[i] = index ? (uint8_t)(index - 1) : THRONG_OWN_STYLE;
        mix->shares[i] = 1;
        if (has_shares)
            THRONG_TRY(throng_take_number(node->entries[i].value, "the share", 0, 1e6,
                                          &mix->shares[i], err));
        sum += mix->shares[i];
    }
    return sum > 0 ? THRONG_OK
                   : throng_fail_on(err, node, "every share is 0; expected one above that");
}

throng_status throng_frame_set_styles(throng_frame *frame, uint32_t first, uint32_t count,
                                      const char *text, throng_error *err) {
    if (!frame || !text)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", frame ? "mix" : "frame");
    const throng_controller *controller = throng_frame_next_controller(frame);
    if (!controller || !throng_reserve(&frame->allocator, frame->mixes, frame->mix_count + 1))
        return throng_fail_memory(err);
    throng_flow room;
    const throng_node *node;
    throng_mix_of_styles mix = {
        .first = first, .last = count - 1 > UINT32_MAX - first ? UINT32_MAX : first + count - 1};
    THRONG_TRY(throng_flow_read(text, &room, &node, err));
    THRONG_TRY(read_mix(controller, node, &mix, err));
    if (!count) return THRONG_OK;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->mix_count; i++)
        if (frame->mixes[i].first < mix.first || frame->mixes[i].last > mix.last)
            frame->mixes[kept++] = frame->mixes[i];
    frame->mixes[kept] = mix;
    frame->mix_count = kept + 1;
    if (!frame->is_restyled || mix.first < frame->restyle_first) frame->restyle_first = mix.first;
    if (!frame->is_restyled || mix.last > frame->restyle_last) frame->restyle_last = mix.last;
    frame->is_restyled = true;
    return THRONG_OK;
}

// ---- Actions ----

throng_status throng_frame_act(throng_frame *frame, uint32_t serial, const char *action,
                               double seconds, throng_error *err) {
    if (!frame) return throng_fail(err, THRONG_BAD_ARGUMENT, "frame is NULL");
    if (!(seconds >= 0))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "seconds is %g; expected 0 or more", seconds);
    throng_track *track = throng_frame_find(frame, serial);
    if (!track || !track->seen[THRONG_LATER])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "nobody has the serial %u; expected somebody in the last record",
                           (unsigned)serial);
    const throng_controller *controller = throng_frame_next_controller(frame);
    if (!controller) return throng_fail_memory(err);
    int index = 0;
    const throng_node name = throng_text_node(action ? action : "none");
    THRONG_TRY(throng_take_word(&name, "action", controller->actions.list, &index, err));
    track->asked = (uint8_t)index;
    track->once = seconds == 0 && controller->action_seconds[index] > 0;
    track->asked_until = frame->times[THRONG_LATER] + (track->once   ? PATIENCE
                                                       : seconds > 0 ? seconds
                                                                     : INFINITY);
    return THRONG_OK;
}
