// Draws looks from a cast, and keeps them apart.
//
// A look is drawn again while it loses a pinned feature to a clash, or gives the same impression as
// that of somebody earlier in its block. The cast notes which draw each person kept, so a look is
// still a pure function of the cast and the serial, whatever was asked before.
#include "people/cast.h"

#include <string.h>

#include "base/memory.h"
#include "people/character.h"
#include "people/choice.h"

enum {
    ROUNDS = 200,        // For an impression that is new.
    ROUNDS_A_PERSON = 4, // On average, so that a crowd in uniform does not cost 200 each.
    SLOTS = 2 * THRONG_BLOCK,
};

// ---- Settings ----

// Steps of an irrational part of a turn give even a small crowd its shares. The body's are part of
// the simulation, and must never change.
static double place_for(const throng_cast *cast, const throng_setting *setting, uint32_t serial) {
    uint64_t step, name = 0;
    switch (setting->feature) {
    case FEATURE_sex: step = 0x9159015a3070dd17U; break;        // The fractions of the roots of 31,
    case FEATURE_age: step = 0x5be0cd19137e2179U; break;        // 19,
    case FEATURE_build: step = 0xcbbb9d5dc1059ed8U; break;      // 23,
    case FEATURE_height: step = 0x629a292a367cd507U; break;     // 29,
    case FEATURE_family: step = 0x67332667ffc00b31U; break;     // 41,
    case FEATURE_top_colour: step = 0x9e3779b97f4a7c15U; break; // and of the golden ratio.
    default:
        for (const char *at = throng_feature_names[setting->feature]; *at; at++)
            name = 31 * name + (uint8_t)*at;
        return throng_uniform(throng_mix(throng_random(cast->seed, THRONG_STREAM_LOOK, serial, 99) +
                                         name + setting->kind));
    }
    return throng_uniform(throng_mix(throng_mix(cast->seed) ^ step) + step * serial);
}

static int32_t value_for(const throng_cast *cast, const throng_setting *setting, uint32_t serial) {
    const throng_term *terms = throng_setting_terms(cast, setting);
    uint32_t count = setting->shares.count;
    if (count == 1 && terms->low == terms->high) return terms->low;
    double where = place_for(cast, setting, serial);
    const throng_term *term = setting->kind == THRONG_PIN_IN_TURN
                                  ? &terms[(serial - setting->first) % count]
                                  : throng_term_at(terms, count, &where);
    return throng_value_in(term, where);
}

static throng_traits traits_in(const throng_cast *cast, const throng_stretch *stretch,
                               uint32_t serial) {
    double sex = NAN, age = NAN, build = NAN, height = NAN;
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        const throng_setting *setting = &stretch->settings[i];
        if (setting->kind == THRONG_CHANGE || !throng_feature_is_bodily(setting->feature)) continue;
        double value = value_for(cast, setting, serial);
        if (setting->feature == FEATURE_sex) sex = value;
        if (setting->feature == FEATURE_age) age = value / throng_features[FEATURE_age].units;
        if (setting->feature == FEATURE_build) build = value / throng_features[FEATURE_build].units;
        if (setting->feature == FEATURE_height)
            height = value / throng_features[FEATURE_height].units;
    }
    throng_traits traits = throng_traits_given(cast->seed, serial, sex, age, build);
    if (!isnan(height)) traits.height = (float)height;
    return traits;
}

throng_traits throng_cast_traits(const throng_cast *cast, uint32_t serial) {
    return traits_in(cast, throng_cast_stretch(cast, serial), serial);
}

double throng_cast_speed(const throng_cast *cast, uint32_t serial) {
    return cast ? throng_traits_speed(throng_cast_traits(cast, serial), cast->seed, serial) : NAN;
}

double throng_cast_radius(const throng_cast *cast, uint32_t serial) {
    return cast ? throng_traits_radius(throng_cast_traits(cast, serial)) : NAN;
}

double throng_cast_mass(const throng_cast *cast, uint32_t serial) {
    return cast ? throng_traits_mass(throng_cast_traits(cast, serial)) : NAN;
}

// ---- One draw ----

// The last two bits of the colours of face and hair, which no eye can see, spell out the serial. So
// even people in one uniform never have the same look. The variant has the lowest byte.
static void sign(int32_t *values, uint32_t serial) {
    uint32_t bits = serial >> 8 | serial << 24;
    for (int feature = THRONG_FIRST_OF_FACE; feature < THRONG_FIRST_OF_OUTFIT; feature++) {
        if (throng_features[feature].kind != THRONG_FEATURE_COLOUR) continue;
        uint32_t mark = (bits & 3) | (bits >> 2 & 3) << 8 | (bits >> 4 & 3) << 16;
        values[feature] = (int32_t)(((uint32_t)values[feature] & 0xfcfcfcU) | mark);
        bits >>= 6;
    }
}

// Whether all that was pinned is still there once the look has been fitted.
static bool draw(const throng_cast *cast, const throng_stretch *stretch, uint32_t serial,
                 uint32_t attempt, throng_look *look) {
    chooser c;
    *look = throng_look_bare(cast->seed, serial, traits_in(cast, stretch, serial), attempt, &c);
    int32_t values[THRONG_FEATURE_COUNT], fitted[THRONG_FEATURE_COUNT];
    bool pinned[THRONG_FEATURE_COUNT] = {0};
    throng_look_get(look, values);
    sign(values, serial);
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        const throng_setting *setting = &stretch->settings[i];
        if (setting->kind == THRONG_CHANGE) continue;
        pinned[setting->feature] = true;
        values[setting->feature] = value_for(cast, setting, serial);
    }
    throng_dress_code_apply(stretch->code, &c, pinned, values);
    throng_look_put(look, values);
    throng_look_fit(look);
    if (stretch->setting_count) throng_look_get(look, fitted);
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        throng_feature feature = stretch->settings[i].feature;
        if (pinned[feature] && fitted[feature] != values[feature]) return false;
    }
    return true;
}

// Leaves `*attempt` at the draw that it ends with.
static bool draw_with_pins(const throng_cast *cast, const throng_stretch *stretch, uint32_t serial,
                           uint32_t tries, uint32_t *attempt, throng_look *look) {
    for (; !draw(cast, stretch, serial, *attempt, look); ++*attempt)
        if (--tries == 0) return false;
    return true;
}

// ---- Keeping people apart ----

static uint32_t hue_of(throng_colour colour) {
    return throng_hue_of((uint32_t)(colour.r << 16 | colour.g << 8 | colour.b));
}

// Garments, hair, accessories and the families of their colours, as far as they show. It is never
// 0. Two impressions with one digest only cost a needless draw.
static uint32_t digest_impression(const throng_look *look) {
    const throng_outfit *o = &look->outfit;
    const throng_gear *g = &look->gear;
    bool covered = throng_hair_is_covered(look);
    // Those in a robe or ihram have so few choices that beards and headscarves must count too.
    bool is_plain = o->top == THRONG_TOP_ROBE || o->top == THRONG_TOP_IHRAM;
    // clang-format off
    const uint32_t seen[] = {
        look->family, o->top, o->bottom, o->shoes, look->hair.style,
        g->hat, g->glasses, g->scarf, g->bag, g->left_hand, g->right_hand,
        g->watch, g->ring, g->bracelet, g->earrings,
        hue_of(o->top_colour), hue_of(o->shoe_colour),
        o->bottom == THRONG_BOTTOM_NONE ? 0 : hue_of(o->bottom_colour),
        covered ? 0 : hue_of(look->hair.colour),
        is_plain ? look->hair.beard : 0, is_plain && covered ? hue_of(g->colour) : 0};
    // clang-format on
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(seen); i++) digest = 0x100000001b3U * digest + seen[i];
    return (uint32_t)throng_mix(digest) | 1;
}

static bool claim(throng_cast_block *block, uint32_t digest) {
    uint32_t slot = digest >> 1;
    for (; block->taken[slot %= SLOTS]; slot++)
        if (block->taken[slot] == digest) return false;
    block->taken[slot] = digest;
    return true;
}

static void settle_next(throng_cast *cast, throng_cast_block *block, uint32_t serial,
                        throng_look *look) {
    const throng_stretch *stretch = throng_cast_stretch(cast, serial);
    uint32_t kept = 0, budget = 10 * ROUNDS + ROUNDS_A_PERSON * block->settled;
    bool has_pins = draw_with_pins(cast, stretch, serial, THRONG_TRIES, &kept, look);
    bool is_new = claim(block, digest_impression(look));
    for (uint32_t round = 1; !is_new && round < ROUNDS && block->spent < budget; round++) {
        throng_look other;
        uint32_t attempt = round * THRONG_TRIES;
        block->spent++;
        // Pins that can never go together are not worth more tries.
        if (!draw_with_pins(cast, stretch, serial, has_pins ? THRONG_TRIES : 1, &attempt, &other) &&
            has_pins)
            continue;
        is_new = claim(block, digest_impression(&other));
        if (is_new) *look = other, kept = attempt;
    }
    block->attempts[block->settled++] = (uint16_t)kept;
    if (block->settled < THRONG_BLOCK) return;
    throng_release(&cast->allocator, block->taken);
    block->taken = NULL;
}

// Later serials have none, so that a host with scattered ones never waits for long.
static throng_cast_block *block_of(throng_cast *cast, uint32_t serial) {
    uint32_t index = (serial - 1) / THRONG_BLOCK;
    return index < THRONG_BLOCKS ? &cast->blocks[index] : NULL;
}

bool throng_cast_reserve(throng_cast *cast, uint32_t serial) {
    throng_cast_block *block = block_of(cast, serial);
    if (!block || block->attempts) return true;
    if (!block->taken) block->taken = throng_allocate(&cast->allocator, SLOTS, sizeof(uint32_t));
    if (block->taken)
        block->attempts = throng_allocate(&cast->allocator, THRONG_BLOCK, sizeof(uint16_t));
    return block->attempts;
}

// ---- Reading ----

static void make_changes(const throng_cast *cast, const throng_stretch *stretch, uint32_t serial,
                         throng_look *look) {
    int32_t values[THRONG_FEATURE_COUNT];
    bool changed = false;
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        const throng_setting *setting = &stretch->settings[i];
        if (setting->kind != THRONG_CHANGE) continue;
        if (!changed) throng_look_get(look, values);
        values[setting->feature] = value_for(cast, setting, serial);
        changed = true;
    }
    if (!changed) return;
    throng_look_put(look, values);
    throng_look_fit(look);
}

throng_status throng_cast_look(throng_cast *cast, uint32_t serial, throng_look *out,
                               throng_error *err) {
    if (!throng_cast_reserve(cast, serial)) return throng_fail_memory(err);
    const throng_stretch *stretch = throng_cast_stretch(cast, serial);
    throng_cast_block *block = block_of(cast, serial);
    uint32_t index = (serial - 1) % THRONG_BLOCK, attempt = 0;
    if (!block) (void)draw_with_pins(cast, stretch, serial, THRONG_TRIES, &attempt, out);
    else if (index < block->settled) (void)draw(cast, stretch, serial, block->attempts[index], out);
    else do
            settle_next(cast, block, serial - index + block->settled, out);
        while (block->settled <= index);
    make_changes(cast, stretch, serial, out);
    if (cast->adults_only[out->family]) throng_grow_up(&out->body);
    return THRONG_OK;
}

throng_status throng_cast_read(throng_cast *cast, uint32_t serial, const char *feature, char *value,
                               size_t room, throng_error *err) {
    if (!cast || !feature || !value)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL",
                           !cast     ? "cast"
                           : feature ? "value"
                                     : "feature");
    const throng_node name = throng_text_node(feature);
    throng_feature found;
    throng_look look;
    throng_status status = throng_feature_find(&name, &found, err);
    if (status == THRONG_OK) status = throng_cast_look(cast, serial, &look, err);
    if (status != THRONG_OK) return status;
    int32_t values[THRONG_FEATURE_COUNT];
    char text[THRONG_VALUE_ROOM];
    throng_look_get(&look, values);
    size_t length = (size_t)(throng_feature_put(text, found, values[found]) - text);
    if (length >= room)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "room is %zu; expected at least %zu bytes",
                           room, length + 1);
    memcpy(value, text, length);
    value[length] = '\0';
    return THRONG_OK;
}
