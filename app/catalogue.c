#include "catalogue.h"

#include <string.h>

#include "motion/names.h"
#include "people/dress_code.h"

enum { INDENT = 20, WIDTH = 100 };

// Returns the column after it.
static size_t print_word(FILE *stream, size_t column, const char *word) {
    if (column + strlen(word) >= WIDTH)
        column = (size_t)fprintf(stream, "\n%*s", INDENT - 1, "") - 1;
    return column + (size_t)fprintf(stream, " %s", word);
}

void catalogue_print_words(FILE *stream, const char *name, const char *const *words) {
    size_t column = (size_t)fprintf(stream, "%-*s", INDENT - 1, name);
    for (; *words; words++) column = print_word(stream, column, *words);
    (void)fputc('\n', stream);
}

void catalogue_print_motions(FILE *stream, const throng_controller *controller) {
    size_t column = (size_t)fprintf(stream, "%-*s", INDENT - 1, "Styles:");
    for (uint32_t i = 0; i < throng_style_count(controller); i++)
        column = print_word(stream, column, throng_controller_style_name(controller, i));
    column = (size_t)fprintf(stream, "\n%-*s", INDENT - 1, "Actions:") - 1;
    for (uint32_t i = 1; i <= throng_action_count(controller); i++)
        column = print_word(stream, column, throng_controller_action_name(controller, i));
    (void)fputc('\n', stream);
}

static void print_range(FILE *stream, throng_feature feature) {
    const throng_feature_info *info = &throng_features[feature];
    (void)fprintf(stream, "%-*s%g..%g", INDENT, throng_feature_names[feature], info->low,
                  info->high);
    for (const throng_band *band = throng_bands; band->name; band++)
        if (band->feature == feature)
            (void)fprintf(stream, ", %s (%g..%g)", band->name, band->low, band->high);
    (void)fputc('\n', stream);
}

void catalogue_print_features(FILE *stream) {
    for (throng_feature feature = 0; feature < THRONG_FEATURE_COUNT; feature++) {
        const throng_feature_info *info = &throng_features[feature];
        if (info->kind == THRONG_FEATURE_NUMBER) print_range(stream, feature);
        else
            catalogue_print_words(stream, throng_feature_names[feature],
                                  info->words ? info->words
                                              : (const char *const[]){"a colour", NULL});
    }
    (void)fputc('\n', stream);
    catalogue_print_words(stream, "Colours: #rrggbb or", throng_colour_names);
    catalogue_print_words(stream, "Colour families:", throng_hue_names);
    catalogue_print_words(stream, "Dress codes:", throng_dress_code_names);
}

// A double is exact up to about 9e15.
static void print_count(FILE *stream, const char *name, double count) {
    char digits[64];
    int length = snprintf(digits, sizeof digits, count < 9e15 ? "%.0f" : "%.4g", count);
    (void)fprintf(stream, "  %-48s", name);
    for (int i = 0; i < length; i++)
        (void)fprintf(stream, "%s%c", count < 9e15 && i && (length - i) % 3 == 0 ? "," : "",
                      digits[i]);
    (void)fputc('\n', stream);
}

void catalogue_print_counts(FILE *stream, const char *family, throng_stock s) {
    (void)fprintf(
        stream,
        "Family: %s\n  %u templates, %u accessories, %u bottoms, %u tops, %u skins, %u hairs, %u "
        "hair colours,\n  %u forms, %u heights, %u motions, %u speeds\n",
        family, s.templates, s.accessories, s.bottoms, s.tops, s.skins, s.hairs, s.hair_colours,
        s.forms, s.heights, s.motions, s.speeds);
    print_count(stream, "Maximum combinations of look", throng_most_looks(s));
    print_count(stream, "Possible combinations, with any accessories", throng_possible_looks(s, 1));
    print_count(stream, "Maximum combinations of motion", throng_most_motions(s));
    print_count(stream, "Possible combinations, with one motion or four",
                throng_possible_motions(s, THRONG_MOTIONS_TOGETHER, 1));
    print_count(stream, "Maximum combinations of look and motion", throng_most_of_both(s));
}
