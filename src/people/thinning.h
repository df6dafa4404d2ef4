// Makes a coarser mesh from a finer one, by merging each vertex that matters little into a
// neighbour. What is left keeps its places, weights and shapes, so it looks and moves the same.
#ifndef THRONG_PEOPLE_THINNING_H
#define THRONG_PEOPLE_THINNING_H

#include "people/family.h"

typedef struct throng_thinning {
    double most_error;  // Of one merge: squared millimetres, summed over square millimetres.
    double clearance;   // Millimetres by which it stands further out, over what lies under it.
    bool keeps_borders; // Where another part joins on.
    bool lies_under;    // Other cloth, so it may shrink a little but never grow.
    bool may_vanish;    // Otherwise its largest piece stays, however small.
} throng_thinning;

// Makes room for so many more, which are zeroed. False if there is no memory.
bool throng_family_reserve(throng_family *family, size_t vertices, size_t indices);

// Adds the thinned copy of `fine` to the family's arrays. False if there is no memory.
bool throng_thin(throng_family *family, throng_part_mesh fine, throng_thinning how,
                 throng_part_mesh *thinned);

#endif
