#include "label_options.h"

#include <string.h>

#include "base/error.h"
#include "base/words.h"

static throng_status read_parts(const char *text, uint32_t *parts, throng_error *err) {
    *parts = text ? 0 : UINT32_MAX;
    for (const char *at = text; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        char word[16];
        (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(at, ","), at);
        int index = throng_word_index(variety_words, word);
        if (index < 0)
            return options_refuse("run", "--vary", text,
                                  "any of light, camera, background, blur or noise, with commas "
                                  "between them",
                                  err);
        *parts |= 1U << index;
    }
    return THRONG_OK;
}

throng_status label_options_read(label_options *o, throng_error *err) {
    variety_settings *varied = &o->settings.variety;
    if (o->folder && (!*o->folder || strcmp(o->folder, "-") == 0))
        return options_refuse("run", "--labels", o->folder, "the name of a folder", err);
    if (!varied->frames && (o->parts || varied->photographs))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: %s has nothing to do; expected --randomise FRAMES too",
                           o->parts ? "--vary" : "--backgrounds");
    if (!o->folder && (varied->frames || o->settings.jpeg))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: %s has nothing to do; expected --labels DIR too",
                           varied->frames ? "--randomise" : "--jpeg");
    return read_parts(o->parts, &varied->parts, err);
}
