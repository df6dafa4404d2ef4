#include "people/look.h"

#include "people/choice.h"

_Static_assert(sizeof(throng_look) <= 64, "a look is meant to fit a cache line");

// `depth` runs from the palest skin at 0 to the darkest at 1.
static throng_colour skin_of(chooser *c, double depth) {
    static const uint32_t tones[] = {0xd6ab98, 0xcca187, 0xbf9578, 0xad8466,
                                     0x967055, 0x7c5a45, 0x624637, 0x49352c};
    size_t last = COUNT_OF(tones) - 1;
    double place = depth * (last - 0.001);
    size_t below = (size_t)place;
    throng_colour tone =
        colour_mix(colour_of(tones[below]), colour_of(tones[below + 1]), place - below);
    return colour_vary(c, tone, 0.04);
}

static void choose_face(chooser *c, throng_traits traits, double depth, throng_look *look) {
    double fair = ramp(0.45, 0.1, depth), grown = 1 - 0.6 * throng_traits_childhood(traits);
    const option eyes[] = {{0x33200f, 4},
                           {0x553619, 3},
                           {0x5e5535, 2 * fair},
                           {0x566a7c, 5 * fair},
                           {0x586650, 2 * fair}};
    static const option lipsticks[] = {{0x96383e, 2}, {0xa86064, 3}, {0x7e2f3c, 1}};
    look->eye_colour = colour_of(PICK(eyes, chance(c)));
    look->lip_colour =
        colour_mix(look->skin_colour, colour_mix(colour_of(0xa35e60), colour_of(0x552c2e), depth),
                   between(c, 0.4, 0.55) + (traits.female ? 0.12 : 0));
    if (traits.female && traits.age > 17 && chance(c) < 0.35)
        look->lip_colour = colour_mix(look->lip_colour, colour_of(PICK(lipsticks, chance(c))), 0.7);
    look->brows = (uint8_t)(traits.female ? between(c, 0, 90) : grown * between(c, 110, 255));
    for (int i = 0; i < THRONG_FACE_SHAPE_COUNT; i++) {
        throng_body_shape shape = THRONG_BODY_SHAPE_COUNT + i;
        bool with_depth = shape == THRONG_SHAPE_BROAD_NOSE || shape == THRONG_SHAPE_FULL_LIPS;
        double usual = with_depth ? 0.8 * smooth_ramp(0.4, 0.9, depth) - 0.1 : 0;
        look->face[i] =
            (int8_t)(100 * (usual + grown * between(c, -1, 1) * (with_depth ? 0.5 : 0.85)));
    }
}

static throng_colour hair_colour_of(chooser *c, throng_traits traits, double depth) {
    double fair = ramp(0.42, 0.12, depth), dyed = traits.female && traits.age > 16 ? 0.3 : 0;
    const option colours[] = {{0x1b1716, 3 - 2 * fair},        {0x2e211a, 1.5 + fair},
                              {0x46342a, 3 * fair + dyed},     {0x66503b, 2.5 * fair},
                              {0x8c7354, 2 * fair + dyed / 2}, {0xb29a74, 1.5 * fair},
                              {0x6a4632, 0.7 * fair},          {0x472823, dyed}};
    throng_colour young = colour_vary(c, colour_of(PICK(colours, chance(c))), 0.12);
    double greys_from = between(c, 36, 58) + (traits.female ? between(c, 0, 16) : 0);
    throng_colour grey =
        colour_mix(colour_of(0x8b8781), colour_of(0xc0bbb2), ramp(60, 85, traits.age));
    return colour_mix(young, grey, smooth_ramp(greys_from, greys_from + 22, traits.age));
}

static void choose_womans_hair(chooser *c, throng_traits traits, double coiled, throng_look *look) {
    double old = ramp(40, 70, traits.age), straight = 1 - 0.7 * coiled;
    const option styles[] = {{THRONG_HAIR_LONG, 3 * (1 - old) * straight},
                             {THRONG_HAIR_BUN, 1.2 + coiled},
                             {THRONG_HAIR_BOB, (1.5 + old) * straight},
                             {THRONG_HAIR_CURLS, 2 * old + coiled},
                             {THRONG_HAIR_PONYTAIL, 2 * (1 - old)},
                             {THRONG_HAIR_AFRO, 1.5 * coiled * (1 - old)},
                             {THRONG_HAIR_WAVES, 2.5 - 1.8 * old},
                             {THRONG_HAIR_MOP, (0.2 + 1.5 * old) * straight}};
    look->hair = (uint8_t)PICK(styles, spread(c, STRIKING_HAIR));
}

static void choose_mans_hair(chooser *c, throng_traits traits, double coiled, throng_look *look) {
    double old = ramp(25, 65, traits.age), straight = 1 - 0.9 * coiled;
    const option styles[] = {{THRONG_HAIR_CROP, 3},
                             {THRONG_HAIR_MOP, (1.6 - 1.4 * old) * straight},
                             {THRONG_HAIR_SHAVED, 0.6 + 1.5 * coiled},
                             {THRONG_HAIR_PARTED, 3 * straight},
                             {THRONG_HAIR_CURLS, (0.6 + 1.5 * coiled) * (1 - 0.6 * old)},
                             {THRONG_HAIR_QUIFF, 2 * (1 - old) * straight},
                             {THRONG_HAIR_AFRO, 0.6 * coiled * (1 - old)}};
    const option beards[] = {{THRONG_BEARD_NONE, 5},
                             {THRONG_BEARD_STUBBLE, 3 - 1.5 * old},
                             {THRONG_BEARD_MOUSTACHE, 0.2 + 0.6 * old},
                             {THRONG_BEARD_GOATEE, 0.7},
                             {THRONG_BEARD_FULL, 1.8}};
    look->hair = (uint8_t)PICK(styles, spread(c, STRIKING_HAIR));
    if (traits.age > 19) look->beard = (uint8_t)PICK(beards, chance(c));
    if (chance(c) < 0.45 * ramp(27, 70, traits.age)) {
        look->hair = THRONG_HAIR_SHAVED;
        look->balding = (uint8_t)between(c, 110, 255);
    }
}

throng_look throng_look_draw(uint64_t seed, uint32_t serial, throng_traits traits) {
    chooser c = {seed, serial, throng_random(seed, THRONG_STREAM_LOOK, serial, 0)};
    double rank = spread(&c, STRIKING_SKIN), depth = mix(rank, rank * rank, 0.7);
    throng_look look = {.skin_colour = skin_of(&c, depth)};
    choose_face(&c, traits, depth, &look);
    look.hair_colour = hair_colour_of(&c, traits, depth);
    double coiled = smooth_ramp(0.5, 0.75, depth);
    if (traits.female) choose_womans_hair(&c, traits, coiled, &look);
    else choose_mans_hair(&c, traits, coiled, &look);
    throng_choose_outfit(&c, traits, &look);
    return look;
}

uint32_t throng_look_parts(const throng_look *look, throng_body_part parts[THRONG_MOST_PARTS]) {
    double sleeve = throng_cut_of(look->top)->sleeve;
    uint32_t count = 0;
    parts[count++] = THRONG_PART_HEAD;
    parts[count++] = look->top;
    parts[count++] = look->bottom;
    parts[count++] = look->shoes;
    if (look->hair != THRONG_HAIR_SHAVED) parts[count++] = look->hair;
    // A top with no sleeves has bare arms of its own.
    if (sleeve > 0) parts[count++] = THRONG_PART_HANDS;
    if (sleeve > 0 && sleeve < 500) parts[count++] = THRONG_PART_ARMS;
    if (throng_cut_of(look->bottom)->hem > 100) parts[count++] = THRONG_PART_LEGS;
    return count;
}

void throng_look_shapes(const throng_look *look, throng_traits traits,
                        float weights[THRONG_SHAPE_COUNT]) {
    float child = throng_traits_childhood(traits), woman = traits.female ? 1 - child : 0;
    // As in the skeleton, the thin are much nearer the median than the obese are.
    float heavy = traits.build > 0 ? traits.build : 0.3F * traits.build;
    weights[THRONG_SHAPE_BASE] = 1;
    weights[THRONG_SHAPE_WOMAN] = woman;
    weights[THRONG_SHAPE_CHILD] = child;
    weights[THRONG_SHAPE_HEAVY_MAN] = heavy * (1 - woman);
    weights[THRONG_SHAPE_HEAVY_WOMAN] = heavy * woman;
    weights[THRONG_SHAPE_OLD] = (float)ramp(30, 80, traits.age);
    for (int i = 0; i < THRONG_FACE_SHAPE_COUNT; i++)
        weights[THRONG_BODY_SHAPE_COUNT + i] = look->face[i] / 100.0F;
}
