// The counts of variety in section 4.5 of Dridi's thesis. Doubles, since ours pass 2^64.
#ifndef THRONG_PEOPLE_COMBINATIONS_H
#define THRONG_PEOPLE_COMBINATIONS_H

#include <throng/character.h>

#define THRONG_MOTIONS_TOGETHER 4 // As in section 4.5.4.

// How many of each thing one kind of person may have. 1 where there is no choice.
typedef struct throng_stock {
    uint32_t templates;            // H
    uint32_t accessories;          // A
    uint32_t bottoms, tops, skins; // P, R and B
    uint32_t hairs, hair_colours;  // N and M
    uint32_t forms, heights;       // F and G
    uint32_t motions, speeds;      // T and V
} throng_stock;

// Equations 4.1, 4.3 and 4.5: the maximum combinations, with one of everything.
double throng_most_looks(throng_stock stock);
double throng_most_motions(throng_stock stock);
double throng_most_of_both(throng_stock stock);

// Equations 4.2 and 4.4: the possible combinations, with any accessories but none, and with one
// motion or `together` of them. The thesis then multiplies by a head count, and so counts each look
// that many times; `people` is that factor.
double throng_possible_looks(throng_stock stock, uint32_t people);
double throng_possible_motions(throng_stock stock, uint32_t together, uint32_t people);

// The built-in family's, from its features. `motions` counts a controller's styles and actions.
throng_stock throng_built_in_stock(uint32_t motions);
// That of a family from files, in which each mesh that may be chosen counts as one.
throng_stock throng_character_stock(const throng_character *character, uint32_t motions);

#endif
