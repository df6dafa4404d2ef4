#include "compare_variants.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "commands.h"

typedef struct span {
    const char *text;
    int length;
} span;

// Commas inside brackets belong to the value, as in [0, 0, 8, 8].
static span next_value(const char **at) {
    const char *start = *at + strspn(*at, " "), *end = start;
    for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
        depth += (strchr("[{(", *end) != NULL) - (strchr("]})", *end) != NULL);
    *at = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ') end--;
    return (span){start, (int)(end - start)};
}

// A word names itself, but a number needs the last part of its key.
static bool add_setting(variant *v, span key, span value) {
    span last = key;
    for (int i = 0; i < key.length; i++)
        if (key.text[i] == '.') last = (span){key.text + i + 1, key.length - i - 1};
    bool is_word = !strchr("0123456789.-[{", *value.text) && strncmp(value.text, "true", 4) != 0 &&
                   strncmp(value.text, "false", 5) != 0;
    size_t used = strlen(v->name);
    (void)snprintf(v->name + used, sizeof v->name - used, "%s%.*s%s%.*s", used ? ", " : "",
                   is_word ? 0 : last.length, last.text, is_word ? "" : " ", value.length,
                   value.text);
    return snprintf(v->settings[v->setting_count++], VARIANT_TEXT_ROOM, "%.*s=%.*s", key.length,
                    key.text, value.length, value.text) < VARIANT_TEXT_ROOM;
}

static bool is_varied(const variant *v, span key) {
    for (uint32_t i = 0; i < v->setting_count; i++)
        if (!strncmp(v->settings[i], key.text, key.length) && v->settings[i][key.length] == '=')
            return true;
    return false;
}

throng_status variants_vary(variants *all, const char *option_name, const char *key,
                            size_t key_length, const char *values, throng_error *err) {
    span named = {key, (int)key_length}, choices[MOST_VARIANTS];
    uint32_t before = all->count ? all->count : 1, count = 0;
    if (is_varied(&all->items[0], named))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng compare: %.*s is varied twice; expected all its values in one "
                           "option",
                           named.length, key);
    for (const char *at = values; at; count++) {
        if ((count + 1) * before > MOST_VARIANTS || all->items[0].setting_count == MOST_VARIED_KEYS)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "throng compare: %s makes too many variants; expected at most %d, "
                               "from at most %d keys",
                               option_name, MOST_VARIANTS, MOST_VARIED_KEYS);
        choices[count] = next_value(&at);
        if (!choices[count].length)
            return options_refuse("compare", option_name, values, "values with commas between",
                                  err);
    }
    all->count = before * count;
    for (uint32_t i = all->count; i--;) {
        variant made = all->items[i / count];
        if (!add_setting(&made, named, choices[i % count]))
            return options_refuse("compare", option_name, values,
                                  "under 256 bytes for a key and one value", err);
        all->items[i] = made;
    }
    return THRONG_OK;
}

throng_status variants_load(const variants *all, uint32_t index, const uint64_t *seed,
                            throng_scene **out, throng_error *err) {
    const variant *v = &all->items[index];
    option_texts settings = {
        throng_allocate(NULL, all->common.count + v->setting_count + 1, sizeof *settings.items), 0};
    if (!settings.items) return throng_fail_memory(err);
    for (uint32_t i = 0; i < all->common.count; i++)
        settings.items[settings.count++] = all->common.items[i];
    for (uint32_t i = 0; i < v->setting_count; i++)
        settings.items[settings.count++] = v->settings[i];
    char seed_setting[32];
    if (seed) {
        (void)snprintf(seed_setting, sizeof seed_setting, "seed=%" PRIu64, *seed);
        settings.items[settings.count++] = seed_setting;
    }
    throng_status status = load_scene(all->path, &settings, out, err);
    throng_release(NULL, settings.items);
    return status;
}
