#include "recording_options.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/plan.h"

static throng_status add(option_texts *settings, const char *setting, throng_error *err) {
    if (!throng_reserve(NULL, settings->items, settings->count + 1)) return throng_fail_memory(err);
    settings->items[settings->count++] = setting;
    return THRONG_OK;
}

// Before the user's settings, so that they can still give the new camera a unit.
static throng_status drop_cameras(option_texts *settings, throng_error *err) {
    static const char *const drops[] = {"camera=null", "cameras=null"};
    size_t count = settings->count;
    for (int i = 0; i < 2; i++) RETURN_IF_FAILED(add(settings, drops[i], err));
    memmove(settings->items + 2, settings->items, count * sizeof *settings->items);
    memcpy(settings->items, drops, sizeof drops);
    return THRONG_OK;
}

// In YAML's single quotes, so that nothing in a file's name is taken for more. False if it is empty
// or too long.
static bool write_setting(char *out, size_t room, const char *key, const char *value) {
    size_t at = (size_t)snprintf(out, room, "%s='", key);
    if (!*value || at + 2 * strlen(value) + 2 > room) return false;
    for (; *value; value++) {
        out[at++] = *value;
        if (*value == '\'') out[at++] = '\'';
    }
    memcpy(out + at, "'", 2);
    return true;
}

throng_status recording_options_apply(recording_options *o, const char *command, const char *path,
                                      option_texts *settings, throng_error *err) {
    const char *unit_key = throng_plan_format_of(path, NULL) ? "place.unit" : "crowds.0.unit";
    const struct {
        const char *option, *key, *value, *expected;
        char *setting;
        size_t room;
    } texts[] = {
        {"--unit", unit_key, o->unit, "m, cm or mm", o->unit_setting, sizeof o->unit_setting},
        {"--plan", "place.walkable", o->plan, "a file", o->plan_setting, sizeof o->plan_setting},
        {"--camera", "camera.calibration", o->camera, "a file", o->camera_setting,
         sizeof o->camera_setting},
        {"--over", "video.over", o->over, "a file", o->over_setting, sizeof o->over_setting}};
    if (o->camera) RETURN_IF_FAILED(drop_cameras(settings, err));
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (!texts[i].value) continue;
        if (!write_setting(texts[i].setting, texts[i].room, texts[i].key, texts[i].value))
            return options_refuse(command, texts[i].option, texts[i].value, texts[i].expected, err);
        RETURN_IF_FAILED(add(settings, texts[i].setting, err));
    }
    if (o->tell_apart) RETURN_IF_FAILED(add(settings, "people.tell_apart=true", err));
    if (o->frame_rate == 0) return THRONG_OK;
    (void)snprintf(o->rate_setting, sizeof o->rate_setting, "crowds.0.frame_rate=%.15g",
                   o->frame_rate);
    return add(settings, o->rate_setting, err);
}
