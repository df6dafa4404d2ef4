// The key `light`.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "formats/number.h"
#include "render/light_defaults.h"
#include "scene/read.h"

// Hours, a clock's time such as 18:30, or a word.
static throng_status read_hour(const throng_node *node, throng_key key, double *out,
                               throng_error *err) {
    static const char *const words[] = {"dawn",    "sunrise", "morning", "noon",  "afternoon",
                                        "evening", "sunset",  "dusk",    "night", NULL};
    static const double hours[] = {4.6, 5.3, 9, 12, THRONG_DEFAULT_HOUR, 17.8, 18.7, 19.6, 23};
    if (!node) return THRONG_OK;
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, key, err);
    int word = throng_word_index(words, node->text);
    if (word >= 0) {
        *out = hours[word];
        return THRONG_OK;
    }
    size_t length = strcspn(node->text, ":");
    const char *rest = node->text + length;
    double hour = NAN, minutes = 0;
    bool valid = throng_parse_number(node->text, length, &hour) &&
                 (!*rest || (hour == floor(hour) && strspn(rest + 1, "0123456789") == 2 &&
                             throng_parse_number(rest + 1, strlen(rest + 1), &minutes)));
    *out = hour + minutes / 60;
    return valid && minutes < 60 && hour >= 0 && *out <= 24 ? THRONG_OK
                                                            : throng_key_fail(node, key, err);
}

// One number for grey, or three.
static throng_status read_colour(const throng_node *map, throng_key key, double most, double out[3],
                                 throng_error *err) {
    const throng_node *node = throng_key_value(map, key);
    if (!node) return THRONG_OK;
    bool three = node->kind == THRONG_NODE_LIST && node->count == 3;
    for (int c = 0; c < 3; c++) {
        const throng_node *part = three ? node->items[c] : node;
        if (part->kind != THRONG_NODE_TEXT ||
            !throng_parse_number(part->text, part->count, &out[c]) ||
            !(out[c] >= 0 && out[c] <= most))
            return throng_key_fail(part, key, err);
    }
    return THRONG_OK;
}

static throng_status read_one_light(const throng_node *map, throng_light *light,
                                    throng_error *err) {
    RETURN_IF_FAILED(throng_key_check(map, KEY_LIGHTS, err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_LIGHT_AT, KEY_LIGHT_FROM, err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_LIGHT_FROM, KEY_REACH, err));
    *light = (throng_light){.colour = {3, 3, 3}, .distant = !throng_key_value(map, KEY_LIGHT_AT)};
    throng_key key = light->distant ? KEY_LIGHT_FROM : KEY_LIGHT_AT;
    const throng_node *place = throng_key_value(map, key);
    if (!place)
        return throng_fail_on(err, map,
                              "the light is nowhere; expected at: POINT or from: DIRECTION");
    double *at = light->position;
    RETURN_IF_FAILED(throng_key_coordinates(place, key, 3, at, err));
    if (light->distant && hypot(hypot(at[0], at[1]), at[2]) < 1e-9)
        return throng_fail_on(err, place, "from is [0, 0, 0]; expected a direction");
    RETURN_IF_FAILED(throng_key_number(map, KEY_REACH, &light->reach, err));
    return read_colour(map, KEY_LIGHT_COLOUR, THRONG_MAX_BRIGHTNESS, light->colour, err);
}

static throng_status read_lights(throng_scene_reader *r, const throng_node *list) {
    if (!list) return THRONG_OK;
    uint32_t count = 0;
    const throng_node *const *items = throng_items_of(&list, &count);
    if (count > THRONG_MAX_LIGHTS)
        return throng_fail_on(r->err, list, "there are %u lights; expected at most %d", count,
                              THRONG_MAX_LIGHTS);
    throng_light *lights = throng_arena_take(&r->scene->arena, count + 1, sizeof *lights);
    if (!lights) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < count; i++)
        RETURN_IF_FAILED(read_one_light(items[i], &lights[i], r->err));
    r->scene->light.lights = lights;
    r->scene->light.light_count = count;
    return THRONG_OK;
}

// The clock runs forwards, through midnight if it must, while the video lasts.
static throng_status read_until(throng_scene *scene, const throng_node *node, throng_error *err) {
    throng_light_def *light = &scene->light;
    if (!node) return THRONG_OK;
    if (isnan(light->hour))
        return throng_fail_on(err, node, "until has no time to start from; expected time too");
    double until = 0, end = (double)scene->steps * scene->world.time_step;
    RETURN_IF_FAILED(read_hour(node, KEY_UNTIL, &until, err));
    end = fmin(end, scene->video_end);
    if (end <= 0) return THRONG_OK;
    double start = scene->video_start < end - 1e-3 ? scene->video_start : 0;
    light->hours_per_second =
        (until - light->hour + (until < light->hour ? 24 : 0)) / (end - start);
    light->hour = fmod(24 + fmod(light->hour - start * light->hours_per_second, 24), 24);
    return THRONG_OK;
}

throng_status throng_read_light(throng_scene_reader *r, const throng_node *root) {
    throng_light_def *light = &r->scene->light;
    throng_error *err = r->err;
    *light = throng_light_defaults();
    const throng_node *map = throng_key_value(root, KEY_LIGHT);
    if (map && map->kind == THRONG_NODE_TEXT) return read_hour(map, KEY_LIGHT, &light->hour, err);
    int model = THRONG_LIGHT_NATURAL;
    RETURN_IF_FAILED(throng_key_map(root, KEY_LIGHT, &map, err));
    RETURN_IF_FAILED(read_hour(throng_key_value(map, KEY_HOUR), KEY_HOUR, &light->hour, err));
    RETURN_IF_FAILED(read_until(r->scene, throng_key_value(map, KEY_UNTIL), err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_HAZE, &light->haze, err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_LIGHT_MODEL, &model, err));
    light->model = (throng_light_model)model;
    RETURN_IF_FAILED(read_colour(map, KEY_AMBIENT, THRONG_MAX_BRIGHTNESS, light->ambient, err));
    RETURN_IF_FAILED(read_colour(map, KEY_SPECULAR, 1, light->specular, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_SHININESS, &light->shininess, err));
    return read_lights(r, throng_key_value(map, KEY_LIGHTS));
}
