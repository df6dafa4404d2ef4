#include "people/feature_table.h"

#include <stdio.h>
#include <string.h>
#include <throng/look.h>

#include "base/decimal.h"
#include "people/choice.h"
#include "people/colours.h"

#define NAME(name, ...) #name,
const char *const throng_feature_names[] = {THRONG_FEATURES(NAME, NAME, NAME) NULL};

#define WORD(value, word) word,
#define VALUE(value, word) value,
#define DESCRIBE_CHOICE(name, field, LIST)                                                         \
    {.kind = THRONG_FEATURE_CHOICE,                                                                \
     .count = 0 LIST(THRONG_COUNT_FEATURE),                                                        \
     .words = (const char *const[]){LIST(WORD) NULL},                                              \
     .values = (const int32_t[]){LIST(VALUE)}},
#define DESCRIBE_NUMBER(name, field, least, most, each)                                            \
    {.kind = THRONG_FEATURE_NUMBER, .low = (least), .high = (most), .units = (each)},
#define DESCRIBE_COLOUR(name, field) {.kind = THRONG_FEATURE_COLOUR},
const throng_feature_info throng_features[] = {
    THRONG_FEATURES(DESCRIBE_CHOICE, DESCRIBE_NUMBER, DESCRIBE_COLOUR)};

const throng_band throng_bands[] = {{FEATURE_age, "child", 5, 12},
                                    {FEATURE_age, "teenager", 13, 17},
                                    {FEATURE_age, "adult", 18, 64},
                                    {FEATURE_age, "older", 65, 90},
                                    {FEATURE_build, "thin", -1, -0.46},
                                    {FEATURE_build, "average", -0.45, 0.33},
                                    {FEATURE_build, "heavy", 0.34, 0.7},
                                    {FEATURE_build, "obese", 0.71, 1},
                                    {.name = NULL}};

const char *throng_feature_name(uint32_t index) {
    return index < THRONG_FEATURE_COUNT ? throng_feature_names[index] : NULL;
}

// ---- In a look ----

static int32_t packed(throng_colour colour) { return colour.r << 16 | colour.g << 8 | colour.b; }

void throng_look_get(const throng_look *look, int32_t values[THRONG_FEATURE_COUNT]) {
#define GET(name, field, ...) values[FEATURE_##name] = (int32_t)look->field;
#define GET_COLOUR(name, field) values[FEATURE_##name] = packed(look->field);
    THRONG_FEATURES(GET, GET, GET_COLOUR)
}

void throng_look_put(throng_look *look, const int32_t values[THRONG_FEATURE_COUNT]) {
#define PUT(name, field, ...) look->field = values[FEATURE_##name];
#define PUT_COLOUR(name, field) look->field = colour_of((uint32_t)values[FEATURE_##name]);
    THRONG_FEATURES(PUT, PUT, PUT_COLOUR)
}

bool throng_look_set(throng_look *look, const char *name, const char *value) {
    int feature = throng_word_index(throng_feature_names, name);
    int32_t values[THRONG_FEATURE_COUNT], high;
    throng_look_get(look, values);
    if (feature < 0 || !throng_feature_parse(feature, value, &values[feature], &high)) return false;
    throng_look_put(look, values);
    return true;
}

// ---- From text ----

throng_status throng_feature_find(const throng_node *name, throng_feature *out, throng_error *err) {
    const char *text = name->kind == THRONG_NODE_TEXT ? name->text : "";
    int found = throng_word_index(throng_feature_names, text);
    *out = (throng_feature)(found < 0 ? 0 : found);
    if (found >= 0) return THRONG_OK;
    throng_description given = throng_node_describe(name);
    return throng_fail_on(err, name,
                          "unknown feature %s; did you mean '%s'? `throng people --features` "
                          "lists them",
                          given.text, throng_word_nearest(throng_feature_names, text));
}

static int32_t stored(throng_feature feature, double number) {
    return (int32_t)lround(number * throng_features[feature].units);
}

static bool parse_range(throng_feature feature, const char *text, double *low, double *high) {
    for (const throng_band *band = throng_bands; band->name; band++) {
        if (band->feature != feature || strcmp(band->name, text) != 0) continue;
        *low = band->low;
        *high = band->high;
        return true;
    }
    const char *dots = strstr(text, ".."), *second = dots ? dots + 2 : text;
    return throng_parse_number(text, dots ? (size_t)(dots - text) : strlen(text), low) &&
           throng_parse_number(second, strlen(second), high);
}

bool throng_feature_parse(throng_feature feature, const char *text, int32_t *low, int32_t *high) {
    const throng_feature_info *info = &throng_features[feature];
    if (info->kind == THRONG_FEATURE_NUMBER) {
        double from, to;
        if (!parse_range(feature, text, &from, &to)) return false;
        if (from < info->low || from > to || to > info->high) return false;
        *low = stored(feature, from);
        *high = stored(feature, to);
        return true;
    }
    if (info->kind == THRONG_FEATURE_COLOUR) {
        uint32_t colour;
        if (!throng_colour_parse(text, &colour)) return false;
        *low = *high = (int32_t)colour;
        return true;
    }
    int index = throng_word_index(info->words, text);
    // Programs that write YAML turn yes and no into these.
    if (index < 0 && strcmp(text, "true") == 0) index = throng_word_index(info->words, "yes");
    if (index < 0 && strcmp(text, "false") == 0) index = throng_word_index(info->words, "no");
    if (index >= 0) *low = *high = info->values[index];
    return index >= 0;
}

static const char *meant_by(const char *const *words, const char *const *others, const char *text) {
    static const char *const usual[][2] = {
        {"woman", "female"},      {"women", "female"},    {"man", "male"},    {"men", "male"},
        {"bald", "shaved"},       {"hijab", "headscarf"}, {"suit", "blazer"}, {"sweater", "jumper"},
        {"sneakers", "trainers"}, {"old", "older"},       {"fat", "obese"},   {"kid", "child"}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (strcmp(usual[i][0], text) == 0 && throng_word_index(words, usual[i][1]) >= 0)
            return usual[i][1];
    const char *meant = throng_word_meant(words, text),
               *other = others ? throng_word_meant(others, text) : NULL;
    return meant && other ? throng_word_nearest((const char *const[]){meant, other, NULL}, text)
           : meant        ? meant
                          : other;
}

throng_status throng_feature_refuse(throng_feature feature, const throng_node *node,
                                    const char *const *others, throng_error *err) {
    const throng_feature_info *info = &throng_features[feature];
    const char *name = throng_feature_names[feature];
    const char *bands[COUNT_OF(throng_bands)] = {0};
    for (size_t i = 0, count = 0; throng_bands[i].name; i++)
        if (throng_bands[i].feature == feature) bands[count++] = throng_bands[i].name;
    const char *const *words = info->kind == THRONG_FEATURE_CHOICE   ? info->words
                               : info->kind == THRONG_FEATURE_COLOUR ? throng_colour_names
                                                                     : bands;
    char hint[96] = "expected";
    const char *meant = node->kind == THRONG_NODE_TEXT ? meant_by(words, others, node->text) : NULL;
    if (meant) (void)snprintf(hint, sizeof hint, "did you mean '%.60s'? Expected", meant);
    throng_description found = throng_node_describe(node);
    throng_word_list all = throng_words_listed(words);
    if (info->kind == THRONG_FEATURE_CHOICE)
        return throng_fail_on(err, node, "%s is %s; %s %s", name, found.text, hint, all.text);
    if (info->kind == THRONG_FEATURE_COLOUR)
        return throng_fail_on(err, node, "%s is %s; %s a colour's name, or '#rrggbb' in quotes",
                              name, found.text, hint);
    return throng_fail_on(
        err, node, "%s is %s; %s a number from %g to %g, or a range LOW..HIGH%s%s", name,
        found.text, hint, info->low, info->high, bands[0] ? ", or " : "", all.text);
}

// ---- To text ----

// Three decimals tell any two values apart.
static char *put_number(char *out, double number) {
    uint32_t thousandths = (uint32_t)(1000 * fabs(number) + 0.5);
    if (number < 0) *out++ = '-';
    out = throng_put_whole(out, thousandths / 1000);
    if (thousandths %= 1000) *out++ = '.';
    for (; thousandths; thousandths = thousandths % 100 * 10)
        *out++ = (char)('0' + thousandths / 100);
    return out;
}

char *throng_feature_put(char *out, throng_feature feature, int32_t value) {
    const throng_feature_info *info = &throng_features[feature];
    if (info->kind == THRONG_FEATURE_NUMBER) return put_number(out, value / info->units);
    if (info->kind == THRONG_FEATURE_COLOUR) {
        *out++ = '#';
        for (int shift = 20; shift >= 0; shift -= 4)
            *out++ = "0123456789abcdef"[value >> shift & 15];
        return out;
    }
    uint32_t index = 0;
    while (index + 1 < info->count && info->values[index] != value) index++;
    for (const char *at = info->words[index]; *at; at++) *out++ = *at;
    return out;
}

const char *throng_feature_band(throng_feature feature, int32_t value) {
    if (!throng_feature_is_bodily(feature)) return NULL;
    for (const throng_band *band = throng_bands; band->name; band++)
        if (band->feature == feature && value <= stored(feature, band->high)) return band->name;
    return NULL;
}
