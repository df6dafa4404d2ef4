// Keeps what a cast has been told. casting.c draws looks from that.
#include "people/cast.h"

#include <string.h>

#include "base/flow.h"
#include "base/memory.h"
#include "base/random.h"

throng_status throng_cast_create(uint64_t seed, const throng_allocator *allocator,
                                 throng_cast **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "out is NULL");
    throng_cast *cast = *out = throng_allocate(allocator, 1, sizeof *cast);
    if (!cast) return throng_fail_memory(err);
    if (allocator) cast->allocator = *allocator;
    cast->seed = seed;
    throng_status status = throng_reserve(allocator, cast->stretches, 1)
                               ? throng_dress_code_create("city", NULL, allocator, &cast->city, err)
                               : throng_fail_memory(err);
    if (status != THRONG_OK) {
        throng_cast_destroy(cast);
        *out = NULL;
        return status;
    }
    cast->stretches[cast->stretch_count++] = (throng_stretch){.code = cast->city};
    return THRONG_OK;
}

static void forget_block(throng_cast *cast, throng_cast_block *block) {
    throng_release(&cast->allocator, block->attempts);
    throng_release(&cast->allocator, block->taken);
    *block = (throng_cast_block){0};
}

void throng_cast_destroy(throng_cast *cast) {
    if (!cast) return;
    throng_allocator allocator = cast->allocator;
    for (uint32_t i = 0; i < THRONG_BLOCKS; i++) forget_block(cast, &cast->blocks[i]);
    for (uint32_t i = 0; i < cast->stretch_count; i++)
        throng_release(&allocator, cast->stretches[i].settings);
    throng_release(&allocator, cast->stretches);
    throng_release(&allocator, cast->terms.items);
    throng_dress_code_destroy(cast->city);
    throng_release(&allocator, cast);
}

// ---- Stretches ----

static uint32_t stretch_index(const throng_cast *cast, uint32_t serial) {
    uint32_t low = 0, high = cast->stretch_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(cast->stretches[middle].first <= serial ? &low : &high) = middle;
    }
    return low;
}

const throng_stretch *throng_cast_stretch(const throng_cast *cast, uint32_t serial) {
    return &cast->stretches[stretch_index(cast, serial)];
}

// Gives a copy of a stretch settings of its own.
static bool own_settings(const throng_cast *cast, throng_stretch *stretch) {
    const throng_setting *theirs = stretch->settings;
    stretch->settings = NULL;
    if (!stretch->setting_count) return true;
    if (!throng_reserve(&cast->allocator, stretch->settings, stretch->setting_count)) return false;
    memcpy(stretch->settings, theirs, stretch->setting_count * sizeof *theirs);
    return true;
}

// Makes a stretch start at `serial`, which changes nobody.
static bool split_at(throng_cast *cast, uint32_t serial) {
    uint32_t index = stretch_index(cast, serial);
    throng_stretch later = cast->stretches[index++];
    if (later.first == serial) return true;
    later.first = serial;
    if (!throng_reserve(&cast->allocator, cast->stretches, cast->stretch_count + 1) ||
        !own_settings(cast, &later))
        return false;
    memmove(cast->stretches + index + 1, cast->stretches + index,
            (cast->stretch_count++ - index) * sizeof later);
    cast->stretches[index] = later;
    return true;
}

// The stretches from `*begin` to `*end` then hold exactly these serials.
static bool isolate(throng_cast *cast, uint32_t first, uint32_t count, uint32_t *begin,
                    uint32_t *end) {
    bool to_the_last = count == THRONG_EVERYBODY || count > UINT32_MAX - first;
    if (!split_at(cast, first) || (!to_the_last && !split_at(cast, first + count))) return false;
    *begin = stretch_index(cast, first);
    *end = to_the_last ? cast->stretch_count : stretch_index(cast, first + count);
    return true;
}

static void recast(throng_cast *cast, uint32_t first, uint32_t count) {
    cast->recast = ++cast->revision;
    for (uint32_t i = first ? (first - 1) / THRONG_BLOCK : 0; i < THRONG_BLOCKS; i++)
        if (i * THRONG_BLOCK + 1 < (uint64_t)first + count) forget_block(cast, &cast->blocks[i]);
}

static bool copy_into(throng_cast *copy, const throng_cast *cast) {
    if (!throng_reserve(&copy->allocator, copy->stretches, cast->stretch_count) ||
        !throng_reserve(&copy->allocator, copy->terms.items, cast->terms.count + 1))
        return false;
    for (; copy->terms.count < cast->terms.count; copy->terms.count++)
        copy->terms.items[copy->terms.count] = cast->terms.items[copy->terms.count];
    for (copy->stretch_count = 0; copy->stretch_count < cast->stretch_count;) {
        throng_stretch stretch = cast->stretches[copy->stretch_count];
        if (stretch.code == cast->city) stretch.code = copy->city;
        if (!own_settings(copy, &stretch)) return false;
        copy->stretches[copy->stretch_count++] = stretch;
    }
    for (int family = 0; family < 256; family++)
        copy->adults_only[family] = cast->adults_only[family];
    copy->revision = cast->revision;
    return true;
}

throng_status throng_cast_copy(const throng_cast *cast, throng_cast **out, throng_error *err) {
    throng_status status = throng_cast_create(cast->seed, &cast->allocator, out, err);
    if (status != THRONG_OK || copy_into(*out, cast)) return status;
    throng_cast_destroy(*out);
    *out = NULL;
    return throng_fail_memory(err);
}

// ---- Edits ----

throng_status throng_cast_dress(throng_cast *cast, uint32_t first, uint32_t count,
                                const throng_dress_code *code, throng_error *err) {
    if (!cast || !code)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", cast ? "code" : "cast");
    uint32_t begin, end;
    if (!isolate(cast, first, count, &begin, &end)) return throng_fail_memory(err);
    for (uint32_t i = begin; i < end; i++) cast->stretches[i].code = code;
    recast(cast, first, count);
    return THRONG_OK;
}

throng_status throng_setting_read(throng_cast *cast, throng_setting_kind kind, throng_entry given,
                                  throng_setting *out, throng_error *err) {
    if (kind == THRONG_PIN_IN_TURN && given.value->kind != THRONG_NODE_LIST) kind = THRONG_PIN;
    const throng_share_reader reader = {.allocator = &cast->allocator,
                                        .terms = &cast->terms,
                                        .keeps_order = kind == THRONG_PIN_IN_TURN};
    *out = (throng_setting){.kind = kind};
    throng_status status = throng_feature_find(given.key, &out->feature, err);
    if (status == THRONG_OK)
        status = throng_shares_read(&reader, out->feature, given.value, &out->shares, err);
    if (status == THRONG_OK && out->shares.count == 1)
        out->only = cast->terms.items[--cast->terms.count];
    return status;
}

// A change lies over a pin. Anything else replaces what was there.
static void add_setting(throng_stretch *stretch, throng_setting setting) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        throng_setting old = stretch->settings[i];
        if (old.feature != setting.feature ||
            (setting.kind == THRONG_CHANGE && old.kind != THRONG_CHANGE))
            stretch->settings[kept++] = old;
    }
    stretch->settings[kept] = setting;
    stretch->setting_count = kept + 1;
}

throng_status throng_cast_set(throng_cast *cast, uint32_t first, uint32_t count,
                              throng_setting setting, throng_error *err) {
    uint32_t begin, end;
    if (!isolate(cast, first, count, &begin, &end)) return throng_fail_memory(err);
    for (throng_stretch *s = cast->stretches + begin; s < cast->stretches + end; s++)
        if (!throng_reserve(&cast->allocator, s->settings, s->setting_count + 1))
            return throng_fail_memory(err);
    if (setting.kind == THRONG_CHANGE) cast->revision++;
    else recast(cast, first, count);
    setting.first = first;
    for (throng_stretch *s = cast->stretches + begin; s < cast->stretches + end; s++) {
        add_setting(s, setting);
        s->revision = cast->revision;
    }
    return THRONG_OK;
}

throng_status throng_cast_set_text(throng_cast *cast, uint32_t first, uint32_t count,
                                   throng_setting_kind kind, const char *feature, const char *value,
                                   throng_error *err) {
    if (!cast || !feature || !value)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL",
                           !cast     ? "cast"
                           : feature ? "value"
                                     : "feature");
    const throng_node name = throng_text_node(feature);
    throng_entry given = {.key = &name};
    throng_flow flow;
    throng_setting setting;
    throng_status status = throng_flow_read(value, &flow, &given.value, err);
    if (status == THRONG_OK) status = throng_setting_read(cast, kind, given, &setting, err);
    return status == THRONG_OK ? throng_cast_set(cast, first, count, setting, err) : status;
}

throng_status throng_cast_pin(throng_cast *cast, uint32_t first, uint32_t count,
                              const char *feature, const char *value, throng_error *err) {
    return throng_cast_set_text(cast, first, count, THRONG_PIN, feature, value, err);
}

throng_status throng_cast_change(throng_cast *cast, uint32_t first, uint32_t count,
                                 const char *feature, const char *value, throng_error *err) {
    return throng_cast_set_text(cast, first, count, THRONG_CHANGE, feature, value, err);
}

// ---- Questions ----

bool throng_cast_differs(const throng_cast *cast, uint32_t serial, uint64_t revision) {
    return cast->recast > revision || throng_cast_stretch(cast, serial)->revision > revision;
}

uint32_t throng_setting_family(const throng_cast *cast, const throng_setting *setting) {
    const throng_term *terms = throng_setting_terms(cast, setting);
    int32_t highest = 0;
    for (uint32_t i = 0; setting->feature == FEATURE_family && i < setting->shares.count; i++)
        if (terms[i].high > highest) highest = terms[i].high;
    return (uint32_t)highest;
}

// A sum, since the order of pins does not matter; and by name, since numbers move between versions.
static uint64_t digest_bodies(const throng_cast *cast, const throng_stretch *stretch) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < stretch->setting_count; i++) {
        const throng_setting *setting = &stretch->settings[i];
        if (setting->kind == THRONG_CHANGE || !throng_feature_is_bodily(setting->feature)) continue;
        uint64_t digest = (uint64_t)throng_feature_names[setting->feature][0];
        const throng_term *terms = throng_setting_terms(cast, setting);
        for (const throng_term *t = terms; t < terms + setting->shares.count; t++)
            digest = throng_mix(throng_mix(digest + (uint64_t)(t->end * 0x1p52)) ^
                                ((uint64_t)(uint32_t)t->low << 32 | (uint32_t)t->high));
        sum += digest;
    }
    return sum;
}

uint64_t throng_cast_digest(const throng_cast *cast) {
    uint64_t digest = 0, before = 0;
    for (uint32_t i = 0; i < cast->stretch_count; i++) {
        // Pins of clothes split stretches too, and must not count.
        uint64_t bodies = digest_bodies(cast, &cast->stretches[i]);
        if (bodies != before) digest = throng_mix(digest + cast->stretches[i].first) ^ bodies;
        before = bodies;
    }
    return digest;
}
