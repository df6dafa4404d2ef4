#include "people/combinations.h"

#include <string.h>

#include "people/character.h"
#include "people/colours.h"
#include "people/feature_table.h"

// What is continuous is counted in as many steps as the thesis has.
enum { SKINS = 4, HAIR_COLOURS = 7, FORMS = 8, HEIGHTS = 8, SPEEDS = 50 };

static double binomial(uint32_t n, uint32_t k) {
    double ways = k <= n;
    for (uint32_t i = 1; i <= k && k <= n; i++) ways = ways * (n - k + i) / i;
    return ways;
}

static double without_accessories(throng_stock s) {
    return (double)s.templates * s.bottoms * s.tops * s.skins * s.hairs * s.hair_colours * s.forms *
           s.heights;
}

double throng_most_looks(throng_stock s) { return s.accessories * without_accessories(s); }
double throng_most_motions(throng_stock s) { return (double)s.templates * s.motions * s.speeds; }
double throng_most_of_both(throng_stock s) { return throng_most_looks(s) * s.motions * s.speeds; }

double throng_possible_looks(throng_stock s, uint32_t people) {
    double subsets = 0;
    for (uint32_t worn = 1; worn <= s.accessories; worn++) subsets += binomial(s.accessories, worn);
    return subsets * without_accessories(s) * people;
}

double throng_possible_motions(throng_stock s, uint32_t together, uint32_t people) {
    double sets = s.motions + (together > 1 ? binomial(s.motions, together) : 0);
    return s.templates * sets * s.speeds * people;
}

throng_stock throng_built_in_stock(uint32_t motions) {
    const throng_feature_info *f = throng_features;
    uint32_t templates = f[FEATURE_sex].count, ages = 0, places = 0;
    for (const throng_band *band = throng_bands; band->name; band++)
        ages += band->feature == FEATURE_age;
    // Places, such as the head or a hand, since two hats are no subset that anybody could wear.
    for (int i = THRONG_FIRST_OF_GEAR; i < THRONG_END_OF_GEAR; i++)
        places += f[i].count && (!strcmp(f[i].words[0], "none") || !strcmp(f[i].words[0], "no"));
    return (throng_stock){templates * ages,
                          places,
                          (f[FEATURE_bottom].count - 1) * THRONG_HUE_COUNT,
                          (f[FEATURE_top].count - 1) * THRONG_HUE_COUNT, // Not `custom`.
                          SKINS,
                          f[FEATURE_hair].count,
                          HAIR_COLOURS,
                          FORMS,
                          HEIGHTS,
                          motions,
                          SPEEDS};
}

static uint32_t choices_of(const throng_character *character, throng_piece_role role) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < character->piece_count; i++)
        count += character->pieces[i].role == role;
    return count ? count : 1;
}

throng_stock throng_character_stock(const throng_character *character, uint32_t motions) {
    throng_stock stock = throng_built_in_stock(motions);
    stock.accessories = stock.bottoms = 1;
    stock.tops = THRONG_HUE_COUNT;
    if (character->one_body) {
        stock.templates = stock.skins = stock.hairs = stock.hair_colours = 1;
        return stock;
    }
    stock.tops *= choices_of(character, THRONG_ROLE_CLOTHES);
    stock.hairs = choices_of(character, THRONG_ROLE_HAIR);
    return stock;
}
