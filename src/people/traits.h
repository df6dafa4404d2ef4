// The facts of a body that the simulation, the skeleton and the look all follow.
#ifndef THRONG_PEOPLE_TRAITS_H
#define THRONG_PEOPLE_TRAITS_H

#include "people/form.h"

typedef struct throng_traits {
    bool female;
    float age;    // Years, from 5 to 90.
    float height; // Metres.
    float build;  // From -1 (thin) through 0 (the median for the age) to 1 (obese).
    throng_form form;
} throng_traits;

// A pure function, with the same bits on every machine, since speed and radius follow from it.
throng_traits throng_traits_draw(uint64_t seed, uint32_t serial);
// The same, but the sex (0 or 1), age and build are as given, unless they are NAN. The rest follow.
throng_traits throng_traits_given(uint64_t seed, uint32_t serial, double sex, double years,
                                  double bulk);

double throng_median_height(bool female, double age);

// How much of a child's proportions a body has: 1 at five years, and 0 once grown.
float throng_traits_childhood(throng_traits traits);

// What a person has when the scene does not say: metres a second, and metres.
double throng_traits_speed(throng_traits traits, uint64_t seed, uint32_t serial);
double throng_traits_radius(throng_traits traits);
double throng_traits_mass(throng_traits traits); // Kilograms.

#endif
