// Reads the curves of a keyed motion, and gives their values.
#include <string.h>

#include "base/memory.h"
#include "motion/compile.h"
#include "motion/space.h"

enum { MOST_KEYS = 1024 }; // In one curve.

typedef struct curve_kind {
    const char *word;
    float value, most, unit;
} curve_kind;

#define KIND(name, word, value, most, unit) {word, value, most, unit},
// clang-format off
static const curve_kind kinds[THRONG_KEY_COUNT] = {
    THRONG_HIPS_CURVES(KIND) THRONG_STEPS_CURVES(KIND) THRONG_CHEST_CURVES(KIND)
    THRONG_HEAD_CURVES(KIND) THRONG_FOOT_CURVES(KIND) THRONG_ARM_CURVES(KIND)};
// clang-format on

enum { BOTH = 2 };

typedef struct group {
    const char *word;
    int first, end, side;
    uint32_t parts;
} group;

// Those for both sides come first, so that one side's own keys win.
static const group groups[] = {
    {"hips", THRONG_KEY_HIPS_TURN, THRONG_KEY_STRIDE, 0, THRONG_MOVES_LEGS},
    {"steps", THRONG_KEY_STRIDE, THRONG_KEY_CHEST_TURN, 0, THRONG_MOVES_LEGS},
    {"chest", THRONG_KEY_CHEST_TURN, THRONG_KEY_HEAD_TURN, 0, THRONG_MOVES_TRUNK},
    {"head", THRONG_KEY_HEAD_TURN, THRONG_KEY_FOOT_AHEAD, 0, THRONG_MOVES_HEAD},
    {"feet", THRONG_KEY_FOOT_AHEAD, THRONG_KEY_ARM_FORWARDS, BOTH, THRONG_MOVES_LEGS},
    {"left_foot", THRONG_KEY_FOOT_AHEAD, THRONG_KEY_ARM_FORWARDS, 0, THRONG_MOVES_LEGS},
    {"right_foot", THRONG_KEY_FOOT_AHEAD, THRONG_KEY_ARM_FORWARDS, 1, THRONG_MOVES_LEGS},
    {"arms", THRONG_KEY_ARM_FORWARDS, THRONG_KEY_COUNT, BOTH,
     THRONG_MOVES_LEFT_ARM | THRONG_MOVES_RIGHT_ARM},
    {"left_arm", THRONG_KEY_ARM_FORWARDS, THRONG_KEY_COUNT, 0, THRONG_MOVES_LEFT_ARM},
    {"right_arm", THRONG_KEY_ARM_FORWARDS, THRONG_KEY_COUNT, 1, THRONG_MOVES_RIGHT_ARM},
};

const char *const throng_sketch_keys[] = {
    "like",      "timing",     "seconds", "varies",   "height",    "gravity",
    "crouch",    "hips",       "steps",   "chest",    "head",      "feet",
    "left_foot", "right_foot", "arms",    "left_arm", "right_arm", NULL};

throng_sketch throng_sketch_blank(void) {
    throng_sketch sketch = {
        .timing = THRONG_LOOPED, .seconds = 1, .varies = 1, .gravity = 9.81F, .crouch = 0.3F};
    for (int side = 0; side < 2; side++)
        for (int c = 0; c < THRONG_KEY_COUNT; c++)
            sketch.curves[side][c].mean = kinds[c].value * kinds[c].unit;
    return sketch;
}

typedef struct reader {
    const throng_allocator *allocator;
    throng_key_pool *pool;
    bool cyclic;
    throng_error *err;
} reader;

static throng_status read_value(const reader *r, const throng_node *node, const curve_kind *kind,
                                float *out) {
    float value = 0;
    THRONG_TRY(throng_take_number(node, kind->word, -kind->most, kind->most, &value, r->err));
    *out = value * kind->unit;
    return THRONG_OK;
}

static throng_status read_wave(const reader *r, const throng_node *node, const curve_kind *kind,
                               throng_curve *curve) {
    static const char *const keys[] = {"mean", "swing", "peak", "times", NULL};
    THRONG_TRY(throng_take_keys(node, kind->word, keys, NULL, r->err));
    const throng_node *mean = throng_value_of(node, "mean"),
                      *times = throng_value_of(node, "times");
    curve->mean = kind->value * kind->unit;
    curve->times = 1;
    if (mean) THRONG_TRY(read_value(r, mean, kind, &curve->mean));
    THRONG_TRY(read_value(r, throng_value_of(node, "swing"), kind, &curve->swing));
    THRONG_TRY(
        throng_take_number(throng_value_of(node, "peak"), "peak", -1, 1, &curve->peak, r->err));
    THRONG_TRY(throng_take_number(times, "times", 0, 256, &curve->times, r->err));
    if (times && r->cyclic && curve->times != floorf(curve->times))
        return throng_refuse(r->err, times, "times", "a whole number, so that the loop closes");
    return THRONG_OK;
}

// The harmonic mean of the slopes on either side (Fritsch and Butland 1984). The curve then never
// overshoots a key, and is level between two that are equal, as that of a planted foot must be.
static void find_slopes(throng_key *keys, uint32_t count, bool cyclic) {
    for (uint32_t i = 0; i < count; i++) {
        const throng_key *before = &keys[(i + count - 1) % count], *after = &keys[(i + 1) % count];
        float in =
            (keys[i].value - before->value) / most(keys[i].time - before->time + (i == 0), 1e-6F);
        float out = (after->value - keys[i].value) /
                    most(after->time - keys[i].time + (i + 1 == count), 1e-6F);
        bool at_end = !cyclic && (i == 0 || i + 1 == count);
        keys[i].slope = at_end || in * out <= 0 ? 0 : 2 * in * out / (in + out);
    }
}

// A list is spread evenly over the motion. A mapping gives each key's time.
static throng_status read_keys(const reader *r, const throng_node *node, const curve_kind *kind,
                               throng_curve *curve) {
    if (node->count < 2 || node->count > MOST_KEYS)
        return throng_refuse(r->err, node, kind->word, "a number, a wave, or 2 to 1024 keys");
    throng_key_pool *pool = r->pool;
    if (!throng_reserve(r->allocator, pool->keys, pool->count + node->count))
        return throng_fail_memory(r->err);
    throng_key *keys = pool->keys + pool->count;
    for (uint32_t i = 0; i < node->count; i++) {
        bool timed = node->kind == THRONG_NODE_MAP;
        keys[i].time = (float)i / (float)(node->count - !r->cyclic);
        THRONG_TRY(
            read_value(r, timed ? node->entries[i].value : node->items[i], kind, &keys[i].value));
        if (!timed) continue;
        const throng_node *time = node->entries[i].key;
        THRONG_TRY(throng_take_number(time, "the key's time", 0, 1, &keys[i].time, r->err));
        if (i && keys[i].time < keys[i - 1].time + 1e-4F)
            return throng_refuse(r->err, time, "the key's time",
                                 "one after that of the key before");
    }
    find_slopes(keys, node->count, r->cyclic);
    curve->first = pool->count;
    curve->count = node->count;
    pool->count += node->count;
    return THRONG_OK;
}

static throng_status read_curve(const reader *r, const throng_node *node, const curve_kind *kind,
                                throng_curve *curve) {
    *curve = (throng_curve){.given = true};
    if (node->kind == THRONG_NODE_TEXT) return read_value(r, node, kind, &curve->mean);
    if (throng_value_of(node, "swing") || throng_value_of(node, "mean"))
        return read_wave(r, node, kind, curve);
    return read_keys(r, node, kind, curve);
}

static throng_status read_group(const reader *r, const throng_node *node, const group *g,
                                throng_sketch *sketch) {
    static const char *const for_both[] = {"lag", NULL};
    const char *words[THRONG_KEY_COUNT + 1] = {0};
    for (int c = g->first; c < g->end; c++) words[c - g->first] = kinds[c].word;
    THRONG_TRY(throng_take_keys(node, g->word, words, g->side == BOTH ? for_both : NULL, r->err));
    // In a stride the right arm follows the left by a step. Each foot has a time of its own.
    float lag = sketch->timing == THRONG_BY_STRIDE && g->parts != THRONG_MOVES_LEGS ? 0.5F : 0;
    THRONG_TRY(throng_take_number(throng_value_of(node, "lag"), "lag", 0, 1, &lag, r->err));
    for (int c = g->first; c < g->end; c++) {
        const throng_node *value = throng_value_of(node, kinds[c].word);
        if (!value) continue;
        throng_curve *curve = &sketch->curves[g->side % 2][c];
        THRONG_TRY(read_curve(r, value, &kinds[c], curve));
        if (g->side != BOTH) continue;
        sketch->curves[1][c] = *curve;
        sketch->curves[1][c].lag = lag;
    }
    sketch->parts |= g->parts;
    return THRONG_OK;
}

throng_status throng_sketch_read(const throng_node *node, const throng_allocator *allocator,
                                 throng_key_pool *pool, throng_sketch *sketch, throng_error *err) {
    static const char *const timings[] = {"stride", "loop", "once", "wheel", NULL};
    const throng_node *timing = throng_value_of(node, "timing");
    int index = (int)sketch->timing;
    if (timing) THRONG_TRY(throng_take_word(timing, "timing", timings, &index, err));
    sketch->timing = (throng_timing)index;
    const struct {
        const char *key;
        double low, high;
        float *out;
    } numbers[] = {{"seconds", 0.05, 600, &sketch->seconds},
                   {"varies", 0, 1, &sketch->varies},
                   {"height", 0.01, 5, &sketch->height},
                   {"gravity", 0.5, 100, &sketch->gravity},
                   {"crouch", 0.02, 0.7, &sketch->crouch}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        THRONG_TRY(throng_take_number(throng_value_of(node, numbers[i].key), numbers[i].key,
                                      numbers[i].low, numbers[i].high, numbers[i].out, err));
    if (sketch->height > 0 && sketch->timing != THRONG_ONCE)
        return throng_fail_on(err, node,
                              "a motion with a height is a jump; expected 'timing: once'");
    if (sketch->height > 0) sketch->parts |= THRONG_MOVES_LEGS;
    const reader r = {allocator, pool, sketch->timing != THRONG_ONCE, err};
    for (size_t g = 0; g < sizeof groups / sizeof *groups; g++) {
        const throng_node *value = throng_value_of(node, groups[g].word);
        if (value) THRONG_TRY(read_group(&r, value, &groups[g], sketch));
    }
    return THRONG_OK;
}

float throng_curve_at(const throng_curve *curve, const throng_key *keys, bool cyclic, float time) {
    if (!curve->count && curve->swing == 0) return curve->mean;
    time -= curve->lag;
    if (!curve->count)
        return curve->mean + curve->swing * wave(curve->times * (time - curve->peak), 0);
    keys += curve->first;
    throng_key from = keys[curve->count - 1], to = keys[0];
    if (cyclic) time = to.time + fraction(time - to.time);
    else if (time <= to.time) return to.value;
    else if (time >= from.time) return from.value;
    to.time += 1;
    for (uint32_t i = 1; i < curve->count; i++)
        if (time < keys[i].time) {
            from = keys[i - 1];
            to = keys[i];
            break;
        }
    float span = most(to.time - from.time, 1e-6F), t = (time - from.time) / span;
    return mix(from.value, to.value, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * (from.slope * (1 - t) - to.slope * t);
}
