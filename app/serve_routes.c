#include "serve_routes.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/try.h"
#include "base/words.h"

const serve_route serve_routes[] = {
    {"GET", "/state", serve_state, 0, false},
    {"POST", "/control", serve_control, 4096, false},
    {"POST", "/picture", serve_picture, 8192, true},
    {"POST", "/pick", serve_pick_person, 4096, true},
    {"POST", "/edit", serve_edit, 1 << 20, false},
    {0},
};

throng_status serve_refuse(const char *key, const char *expected, throng_error *err) {
    return throng_fail(err, THRONG_BAD_INPUT, "'%s' is missing or wrong; expected %s", key,
                       expected);
}

throng_status serve_check_keys(const json_t *object, const char *const *known, throng_error *err) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (throng_word_index(known, key) < 0)
            return throng_fail(err, THRONG_BAD_INPUT, "unknown key '%s'; expected %s",
                               throng_excerpt_of(key, strlen(key)).text,
                               throng_words_listed(known).text);
    }
    return THRONG_OK;
}

throng_status serve_read_numbers(const json_t *object, const char *key, double low, double high,
                                 size_t count, double *out, throng_error *err) {
    const json_t *given = json_object_get(object, key);
    for (size_t i = 0; given && i < count; i++) {
        const json_t *item = count == 1 ? given : json_array_get(given, i);
        double value = json_is_number(item) ? json_number_value(item) : NAN;
        if (!(value >= low && value <= high) || json_array_size(given) > count)
            return throng_fail(err, THRONG_BAD_INPUT,
                               "'%s' is wrong; expected %zu number%s from %g to %g", key, count,
                               count == 1 ? "" : "s", low, high);
        out[i] = value;
    }
    return THRONG_OK;
}

throng_status serve_read_whole(const json_t *object, const char *key, uint32_t low, uint32_t high,
                               uint32_t *out, throng_error *err) {
    double value = *out;
    RETURN_IF_FAILED(serve_read_numbers(object, key, low, high, 1, &value, err));
    if (value != floor(value)) return serve_refuse(key, "a whole number", err);
    *out = (uint32_t)value;
    return THRONG_OK;
}
