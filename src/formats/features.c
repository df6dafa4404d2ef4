#include "formats/features.h"

#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/memory.h"

throng_status throng_features_add(throng_features *features, throng_feature feature,
                                  throng_error *err) {
    if (!throng_reserve(NULL, features->items, features->count + 1)) return throng_fail_memory(err);
    feature.first_part = features->part_count;
    feature.part_count = 0;
    features->items[features->count++] = feature;
    return THRONG_OK;
}

throng_status throng_features_add_part(throng_features *features, uint32_t count, bool is_hole,
                                       throng_point **points, throng_error *err) {
    *points = throng_arena_take(&features->arena, count, sizeof **points);
    if (!*points || !throng_reserve(NULL, features->parts, features->part_count + 1))
        return throng_fail_memory(err);
    features->parts[features->part_count++] = (throng_feature_part){*points, count, is_hole};
    features->items[features->count - 1].part_count++;
    return THRONG_OK;
}

void throng_features_clear(throng_features *features) {
    throng_arena_clear(&features->arena);
    throng_release(NULL, features->items);
    throng_release(NULL, features->parts);
    *features = (throng_features){0};
}

const char *throng_tag_value(throng_tags tags, const char *key) {
    for (uint32_t i = 0; i < tags.count; i++)
        if (strcasecmp(tags.items[i].key, key) == 0) return tags.items[i].value;
    return "";
}

bool throng_tag_is(throng_tags tags, const char *key, const char *words) {
    const char *value = throng_tag_value(tags, key);
    size_t wanted = strlen(value);
    while (wanted && *words) {
        size_t length = strcspn(words, " ");
        if (length == wanted && strncasecmp(words, value, length) == 0) return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool throng_tag_is_set(throng_tags tags, const char *key) {
    return *throng_tag_value(tags, key) && !throng_tag_is(tags, key, "no false 0");
}
