#include "compare_variants.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "commands.h"
#include "describe_plan.h"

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
static bool add_setting(throng_arena *texts, variant *v, span key, span value) {
    span last = key;
    for (int i = 0; i < key.length; i++)
        if (key.text[i] == '.') last = (span){key.text + i + 1, key.length - i - 1};
    bool is_word = !strchr("0123456789.-[{", *value.text) && strncmp(value.text, "true", 4) != 0 &&
                   strncmp(value.text, "false", 5) != 0;
    size_t used = strlen(v->name);
    (void)snprintf(v->name + used, sizeof v->name - used, "%s%.*s%s%.*s", used ? ", " : "",
                   is_word ? 0 : last.length, last.text, is_word ? "" : " ", value.length,
                   value.text);
    size_t room = (size_t)key.length + (size_t)value.length + 2;
    char *setting = throng_arena_take(texts, room, 1);
    if (!setting) return false;
    (void)snprintf(setting, room, "%.*s=%.*s", key.length, key.text, value.length, value.text);
    v->settings[v->setting_count++] = setting;
    return true;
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
    for (uint32_t i = 0; i < all->count; i++)
        if (is_varied(&all->items[i], named))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "throng %s: %.*s is varied twice; expected all its values in one "
                               "option",
                               all->command, named.length, key);
    for (const char *at = values; at; count++) {
        if ((count + 1) * before > MOST_VARIANTS || all->varied_keys == MOST_VARIED_KEYS)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "throng %s: %s makes too many variants; expected at most %d, "
                               "from at most %d keys",
                               all->command, option_name, MOST_VARIANTS, MOST_VARIED_KEYS);
        choices[count] = next_value(&at);
        if (!choices[count].length)
            return options_refuse(all->command, option_name, values, "values with commas between",
                                  err);
        if (named.length + 1 + choices[count].length >= VARIANT_TEXT_ROOM)
            return options_refuse(all->command, option_name, values,
                                  "under 256 bytes for a key and one value", err);
    }
    all->count = before * count;
    all->varied_keys++;
    for (uint32_t i = all->count; i--;) {
        variant made = all->items[i / count];
        if (!add_setting(&all->texts, &made, named, choices[i % count]))
            return throng_fail_memory(err);
        all->items[i] = made;
    }
    return THRONG_OK;
}

throng_status variants_vary_each(variants *all, const option_texts *texts, throng_error *err) {
    for (uint32_t i = 0; i < texts->count; i++) {
        const char *text = texts->items[i], *equals = strchr(text, '=');
        if (!equals || equals == text)
            return options_refuse(all->command, "--vary", text,
                                  "KEY=A,B,..., such as steering.neighbours=5,10,20", err);
        RETURN_IF_FAILED(
            variants_vary(all, "--vary", text, (size_t)(equals - text), equals + 1, err));
    }
    return THRONG_OK;
}

void variants_clear(variants *all) {
    throng_release(NULL, all->common.items);
    throng_arena_clear(&all->texts);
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

void variants_warn(throng_scene *const *scenes, uint32_t index) {
    throng_scene_info about, earlier;
    throng_scene_describe(scenes[index], &about, sizeof about);
    for (const char *const *warning = about.warnings; *warning; warning++) {
        bool is_new = true;
        for (uint32_t i = 0; i < index && is_new; i++) {
            throng_scene_describe(scenes[i], &earlier, sizeof earlier);
            is_new = throng_word_index(earlier.warnings, *warning) < 0;
        }
        if (is_new) print_message(*warning);
    }
    if (index == 0) suggest_init(scenes[0]);
}
