// Walks the trees of a person's states, and sums the tables at their leaves into one posture.
#include <stddef.h>
#include <string.h>

#include "base/random.h"
#include "motion/play.h"
#include "motion/space.h"

#define SLIGHTEST 1e-4F // A lesser weight is left out.
#define AT(field) (offsetof(throng_posture, field) / sizeof(float))
#define COUNT(type) (sizeof(type) / sizeof(float))

enum { NUMBERS = COUNT(throng_posture), FOOT = COUNT(throng_foot_posture) };
enum { STEPS_ONLY = THRONG_WHOLE_BODY + 1 }; // Beside the parts: of the legs, not hips or feet.
enum { LEGS, TRUNK, HEAD, LEFT_ARM, RIGHT_ARM };
static const size_t part_starts[] = {0, AT(trunk), AT(head), AT(arms[0]), AT(arms[1]), NUMBERS};

typedef union numbers {
    throng_posture posture;
    float n[NUMBERS];
} numbers;

typedef struct leaf {
    const throng_table *table;
    float weight, swing;
    bool is_added;
} leaf;

typedef struct harvest {
    const throng_controller *controller;
    const throng_player *player;
    throng_spell spell;
    uint32_t count;
    leaf leaves[THRONG_MOST_LEAVES];
} harvest;

// ---- Trees ----

static int32_t choose_twig(const harvest *h, int32_t index) {
    const throng_branch *branch = &h->controller->branches[index];
    uint64_t again = branch->kind == THRONG_BRANCH_VARY ? h->spell.dice : 0;
    // Not the branch's own index, which any change to the controller would move.
    uint64_t salt = (uint64_t)(h->controller->twigs[branch->twigs.first].at * 4096) << 8;
    float luck = (float)throng_uniform(throng_mix((uint64_t)h->player->dice << 32 | salt | again));
    const throng_twig *twig = &h->controller->twigs[branch->twigs.first];
    for (uint32_t i = 1; i < branch->twigs.count && luck >= twig->at; i++) twig++;
    return twig->branch;
}

// What a style swaps in is taken as it is, so it may hold the name that it replaces.
static int32_t follow_name(const throng_branch *branch, int32_t index, const throng_style **style) {
    for (uint32_t i = 0; branch->swapped && *style && i < (*style)->swap_count; i++) {
        if ((*style)->swaps[i].name != index) continue;
        index = (*style)->swaps[i].branch;
        *style = NULL;
        return index;
    }
    return branch->child;
}

// The last twig of a blend that is not past the input, or its first. `upper` gets the next one's
// share.
static inline const throng_twig *twig_below(const harvest *h, const throng_branch *blend,
                                            float *upper) {
    const throng_twig *twig = &h->controller->twigs[blend->twigs.first],
                      *last = twig + blend->twigs.count - 1;
    float value = h->player->inputs[blend->input];
    while (twig < last && value >= twig[1].at) twig++;
    bool between = twig < last && value > twig->at && twig[1].branch != twig->branch;
    *upper = between ? ease(twig->at, twig[1].at, value) : 0;
    return twig;
}

// Most of what is added is a blend that is at nothing.
static inline bool is_idle(const harvest *h, int32_t index) {
    const throng_branch *branch = &h->controller->branches[index];
    float upper;
    return branch->kind == THRONG_BRANCH_BLEND && twig_below(h, branch, &upper)->branch == 0 &&
           upper == 0;
}

static void gather(harvest *h, int32_t index, const throng_style *style, float weight, float swing,
                   bool is_added) {
    const throng_controller *c = h->controller;
    while (index != 0 && weight > SLIGHTEST) {
        const throng_branch *branch = &c->branches[index];
        if (branch->kind == THRONG_BRANCH_TABLE) {
            if (h->count < THRONG_MOST_LEAVES)
                h->leaves[h->count++] = (leaf){&c->tables[branch->child], weight, swing, is_added};
            return;
        }
        if (branch->kind == THRONG_BRANCH_NAME) {
            index = follow_name(branch, index, &style);
        } else if (branch->kind == THRONG_BRANCH_GROW) {
            swing *= clamp(h->player->inputs[branch->input], 0, 2);
            index = branch->child;
        } else if (branch->kind == THRONG_BRANCH_ADD) {
            const throng_twig *twigs = &c->twigs[branch->twigs.first];
            for (uint32_t i = 1; i < branch->twigs.count; i++)
                if (!is_idle(h, twigs[i].branch))
                    gather(h, twigs[i].branch, style, weight, swing, true);
            index = twigs->branch;
        } else if (branch->kind == THRONG_BRANCH_BLEND) {
            float upper;
            const throng_twig *twig = twig_below(h, branch, &upper);
            if (upper > 0) {
                gather(h, twig[1].branch, style, weight * upper, swing, is_added);
                weight -= weight * upper;
            }
            index = twig->branch;
        } else {
            index = choose_twig(h, index);
        }
    }
}

static void reap(harvest *h, const throng_controller *c, const throng_player *player,
                 throng_spell spell) {
    h->controller = c;
    h->player = player;
    h->spell = spell;
    h->count = 0;
    gather(h, c->states[spell.state].branch, &c->styles[spell.style], 1, 1, false);
}

void throng_play_measure(const throng_controller *controller, const throng_player *player,
                         throng_play *play) {
    play->lasts = play->stray = 0;
    play->sits = false;
    for (int is_now = 0; is_now < 2; is_now++) {
        harvest h;
        reap(&h, controller, player, is_now ? play->now : play->before);
        for (const leaf *l = h.leaves; l < h.leaves + h.count; l++) {
            play->stray = most(play->stray, l->table->stray);
            play->sits = play->sits || (is_now && l->table->mean.legs.seated > 0);
            if (is_now && l->table->motion.timing == THRONG_ONCE)
                play->lasts = most(play->lasts, l->table->motion.seconds);
        }
    }
}

// ---- Tables ----

// How far through a motion somebody is, from 0 to 1.
static float progress_of(const harvest *h, const throng_motion *motion) {
    const throng_player *player = h->player;
    if (motion->timing == THRONG_BY_STRIDE) return player->phase;
    double time = h->spell.age + player->since, turns = player->travelled / motion->seconds;
    if (motion->timing == THRONG_ONCE) return clamp((float)time / motion->seconds, 0, 1);
    // Each person has a tempo and a starting point of their own, or a crowd would move as one.
    if (motion->timing == THRONG_LOOPED)
        turns = time / motion->seconds * (0.88 + 0.24 / 0xff * (player->dice >> 16 & 0xffU));
    turns += (player->dice & 0xffffU) * 0x1p-16;
    return (float)(turns - floor(turns));
}

// Two rows, and the share of the later.
typedef struct sample {
    const float *earlier, *later;
    float share;
} sample;

static sample sample_at(const throng_motion *motion, float progress) {
    float row = progress * (float)(motion->row_count - 1);
    int32_t last = (int32_t)motion->row_count - 1,
            earlier = (int32_t)row < last ? (int32_t)row : last;
    return (sample){(const float *)&motion->rows[earlier],
                    (const float *)&motion->rows[earlier + (earlier < last)], row - (float)earlier};
}

// Adds weight * (middle + swing * (sample - middle)).
static inline void add_numbers(float *restrict out, size_t first, size_t end, sample s,
                               const float *middle, float weight, float swing) {
    float later = weight * swing * s.share, earlier = weight * swing - later,
          rest = weight * (1 - swing);
    for (size_t i = first; i < end; i++)
        out[i] += earlier * s.earlier[i] + later * s.later[i] + rest * middle[i];
}

static void add_legs(const harvest *h, const leaf *l, sample now, float swing,
                     float *restrict out) {
    const throng_motion *motion = &l->table->motion;
    const float *mean = (const float *)&l->table->mean;
    add_numbers(out, 0, AT(legs.feet), now, mean, l->weight, swing);
    for (size_t side = 0; l->table->has_feet && side < 2; side++) {
        size_t first = AT(legs.feet) + side * FOOT;
        // Scaled about 0 and not the mean, a foot that is down stays down.
        if (motion->timing != THRONG_BY_STRIDE)
            add_numbers(out, first, first + FOOT, now, mean, l->weight, 1);
        else
            add_numbers(out, first, first + FOOT, sample_at(motion, h->player->foot_times[side]),
                        mean, l->weight * least(0.4F + 0.6F * l->swing, 1), 1);
    }
    add_numbers(out, AT(legs.stride), AT(trunk), now, mean, l->weight, 1);
}

static inline void add_row(float *restrict out, size_t first, size_t end, const float *row,
                           float weight) {
    for (size_t i = first; i < end; i++) out[i] += weight * row[i];
}

// A table of one row needs no sampling.
static void add_still(const leaf *l, uint32_t parts, float *restrict out) {
    const float *row = (const float *)&l->table->mean;
    if (parts & THRONG_MOVES_LEGS) add_row(out, 0, AT(trunk), row, l->weight);
    if (parts & THRONG_MOVES_TRUNK) add_row(out, AT(trunk), AT(head), row, l->weight);
    if (parts & THRONG_MOVES_HEAD) add_row(out, AT(head), AT(arms[0]), row, l->weight);
    if (parts & THRONG_MOVES_LEFT_ARM) add_row(out, AT(arms[0]), AT(arms[1]), row, l->weight);
    if (parts & THRONG_MOVES_RIGHT_ARM) add_row(out, AT(arms[1]), NUMBERS, row, l->weight);
}

static void add_leaf(const harvest *h, const leaf *l, uint32_t parts, float *restrict out) {
    const throng_table *table = l->table;
    if (table->motion.row_count == 1) {
        add_still(l, parts, out);
        return;
    }
    sample now = sample_at(&table->motion, progress_of(h, &table->motion));
    const float *mean = (const float *)&table->mean;
    if (parts & STEPS_ONLY) {
        add_numbers(out, AT(legs.stride), AT(trunk), now, mean, l->weight, 1);
        return;
    }
    float swings[THRONG_MOVING_PARTS];
    for (int p = 0; p < THRONG_MOVING_PARTS; p++)
        swings[p] = l->swing * mix(1, h->player->swings[p], table->varies);
    if (parts & THRONG_MOVES_LEGS) add_legs(h, l, now, swings[LEGS], out);
    // With bounds that it knows, the compiler makes each of these a few vector operations.
    if (parts & THRONG_MOVES_TRUNK)
        add_numbers(out, AT(trunk), AT(head), now, mean, l->weight, swings[TRUNK]);
    if (parts & THRONG_MOVES_HEAD)
        add_numbers(out, AT(head), AT(arms[0]), now, mean, l->weight, swings[HEAD]);
    if (parts & THRONG_MOVES_LEFT_ARM)
        add_numbers(out, AT(arms[0]), AT(arms[1]), now, mean, l->weight, swings[LEFT_ARM]);
    if (parts & THRONG_MOVES_RIGHT_ARM)
        add_numbers(out, AT(arms[1]), NUMBERS, now, mean, l->weight, swings[RIGHT_ARM]);
}

// ---- Layers ----

// Takes `out` back to standing, as far as the leaves cover it.
static void uncover(const harvest *h, uint32_t parts, numbers *out) {
    const float *standing = (const float *)&h->controller->standing;
    for (int p = 0; p < THRONG_MOVING_PARTS; p++) {
        float covered = 0;
        for (const leaf *l = h->leaves; l < h->leaves + h->count; l++)
            if (!l->is_added && l->table->motion.parts & parts & 1U << p) covered += l->weight;
        for (size_t i = part_starts[p]; covered > 0 && i < part_starts[p + 1]; i++)
            out->n[i] = mix(out->n[i], standing[i], covered);
    }
}

// Lays a spell over `out`, in the `parts` that its motions have.
static void lay_spell(const throng_controller *c, const throng_player *player, throng_spell spell,
                      uint32_t parts, bool is_first, numbers *out) {
    harvest h;
    reap(&h, c, player, spell);
    if (!is_first && h.count) uncover(&h, parts, out);
    for (const leaf *l = h.leaves; l < h.leaves + h.count; l++)
        if (l->table->motion.parts & parts)
            add_leaf(&h, l, (l->table->motion.parts | STEPS_ONLY) & parts, out->n);
}

// A quaternion and its opposite are one turn, and only the nearer can be mixed.
static void take_nearer_turns(const numbers *from, numbers *to) {
    static const size_t turns[] = {AT(legs.hips),     AT(trunk.spine),   AT(trunk.chest),
                                   AT(head.neck),     AT(head.head),     AT(arms[0].shoulder),
                                   AT(arms[0].elbow), AT(arms[0].wrist), AT(arms[1].shoulder),
                                   AT(arms[1].elbow), AT(arms[1].wrist)};
    for (size_t t = 0; t < sizeof turns / sizeof *turns; t++) {
        float likeness = 0;
        for (size_t i = turns[t]; i < turns[t] + 4; i++) likeness += from->n[i] * to->n[i];
        for (size_t i = turns[t]; likeness < -0.3F && i < turns[t] + 4; i++) to->n[i] = -to->n[i];
    }
}

// A foot that is somewhere else in the new motion steps there: first the left and then the right.
static throng_foot_posture fade_foot(const throng_foot_posture *from, const throng_foot_posture *to,
                                     float progress, float share) {
    float twist = wrap(to->twist - from->twist), moved = ease(0.15F, 0.85F, progress);
    float way = length2d(to->ahead - from->ahead, to->left - from->left) + 0.2F * fabsf(twist);
    float arc = 1 - square(square(2 * progress - 1));
    return (throng_foot_posture){mix(from->ahead, to->ahead, moved),
                                 mix(from->left, to->left, moved),
                                 mix(from->lift, to->lift, moved) +
                                     least(3 * way, 0.05F + 0.05F * way) * square(arc),
                                 from->twist + twist * moved,
                                 mix(from->tip, to->tip, share),
                                 mix(from->toe_tip, to->toe_tip, share),
                                 mix(from->bank, to->bank, moved),
                                 mix(from->knee, to->knee, share)};
}

static void fade(numbers *out, numbers *to, float progress) {
    take_nearer_turns(out, to);
    float share = ease(0, 1, progress), detours[2];
    throng_foot_posture feet[2];
    for (int side = 0; side < 2; side++) {
        feet[side] = fade_foot(&out->posture.legs.feet[side], &to->posture.legs.feet[side],
                               side ? ramp(0.45F, 1, progress) : ramp(0, 0.55F, progress), share);
        // A hand on its way to a hold goes round the hip, and not through it.
        detours[side] = 4 * share * (1 - share) *
                        fabsf(to->posture.arms[side].held - out->posture.arms[side].held);
    }
    for (size_t i = 0; i < NUMBERS; i++) out->n[i] = mix(out->n[i], to->n[i], share);
    for (int side = 0; side < 2; side++) {
        out->posture.legs.feet[side] = feet[side];
        out->posture.arms[side].clear += 16 * DEGREE * detours[side];
    }
}

static void blend_parts(const throng_controller *c, const throng_player *player,
                        const throng_play *plays, uint32_t parts, numbers *out) {
    // Part by part, since compilers copy the whole with a slow block move.
    out->posture.legs = c->standing.legs;
    out->posture.trunk = c->standing.trunk;
    out->posture.head = c->standing.head;
    for (int side = 0; side < 2; side++) out->posture.arms[side] = c->standing.arms[side];
    for (uint32_t layer = 0; layer < c->layer_count; layer++) {
        const throng_play *play = &plays[layer];
        float faded = play->faded + player->since, seconds = c->states[play->now.state].fade;
        if (faded <= 0 || faded >= seconds) {
            throng_spell spell = faded > 0 ? play->now : play->before;
            if (c->states[spell.state].branch) lay_spell(c, player, spell, parts, !layer, out);
        } else {
            numbers to = *out;
            lay_spell(c, player, play->before, parts, !layer, out);
            lay_spell(c, player, play->now, parts, !layer, &to);
            fade(out, &to, faded / seconds);
        }
        // Only the first layer may lift an arm that has a bag on it.
        if (player->inputs[THRONG_IN_LEFT_FREE] == 0) parts &= ~(uint32_t)THRONG_MOVES_LEFT_ARM;
    }
}

void throng_blend_posture(const throng_controller *controller, const throng_player *player,
                          const throng_play *plays, throng_posture *out) {
    blend_parts(controller, player, plays, THRONG_WHOLE_BODY, (numbers *)out);
}

void throng_blend_steps(const throng_controller *controller, const throng_player *player,
                        const throng_play *plays, throng_posture *out) {
    blend_parts(controller, player, plays, THRONG_MOVES_LEGS | STEPS_ONLY, (numbers *)out);
}
