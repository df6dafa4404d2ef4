#include "formats/look_table.h"

#include <throng/look.h>

#include "formats/number.h"
#include "people/colours.h"
#include "people/feature_table.h"

enum { LONGEST_ROW = (2 * THRONG_FEATURE_COUNT + 1) * (THRONG_VALUE_ROOM + 8) };
_Static_assert(LONGEST_ROW < sizeof((throng_look_table *)0)->text / 2, "a row must fit");

static char *put(char *out, const char *text) {
    while (*text) *out++ = *text++;
    return out;
}

static const char *colour_word(throng_feature feature, uint32_t colour) {
    static const char *const tones[] = {"very_dark", "dark", "medium", "light", "very_light"};
    uint32_t brightness = throng_brightness_of(colour);
    if (feature == FEATURE_skin_colour)
        return tones[(brightness > 80) + (brightness > 110) + (brightness > 140) +
                     (brightness > 170)];
    throng_hue hue = throng_hue_of(colour);
    return feature == FEATURE_hair_colour && hue == THRONG_HUE_BEIGE ? "blond"
                                                                     : throng_hue_names[hue];
}

void throng_look_table_begin(throng_look_table *table) {
    char *out = put(table->text, "id");
    for (throng_feature feature = 0; feature < THRONG_FEATURE_COUNT; feature++) {
        const char *name = throng_feature_names[feature];
        out = put(put(out, ","), name);
        if (throng_features[feature].kind == THRONG_FEATURE_COLOUR)
            out = put(put(put(out, ","), name), "_family");
        else if (throng_feature_band(feature, 0)) out = put(put(put(out, ","), name), "_group");
    }
    table->used = (size_t)(put(out, "\n") - table->text);
}

throng_status throng_look_table_add(throng_look_table *table, uint32_t serial,
                                    const throng_look *look, throng_error *err) {
    int32_t values[THRONG_FEATURE_COUNT];
    throng_look_get(look, values);
    char *out = throng_put_whole(table->text + table->used, serial);
    for (throng_feature feature = 0; feature < THRONG_FEATURE_COUNT; feature++) {
        out = throng_feature_put(put(out, ","), feature, values[feature]);
        const char *word = throng_features[feature].kind == THRONG_FEATURE_COLOUR
                               ? colour_word(feature, (uint32_t)values[feature])
                               : throng_feature_band(feature, values[feature]);
        if (word) out = put(put(out, ","), word);
    }
    table->used = (size_t)(put(out, "\n") - table->text);
    return table->used + LONGEST_ROW > sizeof table->text ? throng_look_table_flush(table, err)
                                                          : THRONG_OK;
}

throng_status throng_look_table_flush(throng_look_table *table, throng_error *err) {
    size_t used = table->used;
    table->used = 0;
    return throng_output_write(table->output, table->text, used, err);
}
