// The garments, shoes and hair styles of the built-in family, and how each is cut. Lengths are
// millimetres on the base man; see anatomy.h.
#ifndef THRONG_PEOPLE_WARDROBE_H
#define THRONG_PEOPLE_WARDROBE_H

#include <stdbool.h>
#include <stdint.h>

// Each is one mesh at each level of detail.
typedef enum throng_body_part {
    // Stretches of the one body.
    THRONG_PART_HEAD,
    THRONG_PART_ARMS,
    THRONG_PART_HANDS,
    THRONG_PART_LEGS,

    THRONG_TOP_TEE,
    THRONG_TOP_POLO,
    THRONG_TOP_VEST,
    THRONG_TOP_BLOUSE,
    THRONG_TOP_SHIRT,
    THRONG_TOP_LOOSE_SHIRT,
    THRONG_TOP_JUMPER,
    THRONG_TOP_HOODIE,
    THRONG_TOP_JACKET,
    THRONG_TOP_BLAZER,
    THRONG_TOP_PUFFER,
    THRONG_TOP_COAT,

    THRONG_BOTTOM_TROUSERS,
    THRONG_BOTTOM_JEANS,
    THRONG_BOTTOM_SLIM,
    THRONG_BOTTOM_SHORTS,
    THRONG_BOTTOM_PENCIL_SKIRT,
    THRONG_BOTTOM_FULL_SKIRT,
    THRONG_BOTTOM_LONG_SKIRT,

    THRONG_SHOES_TRAINERS,
    THRONG_SHOES_LEATHER,
    THRONG_SHOES_FLATS,
    THRONG_SHOES_BOOTS,

    THRONG_HAIR_CROP,
    THRONG_HAIR_PARTED,
    THRONG_HAIR_QUIFF,
    THRONG_HAIR_MOP,
    THRONG_HAIR_CURLS,
    THRONG_HAIR_AFRO,
    THRONG_HAIR_BOB,
    THRONG_HAIR_WAVES,
    THRONG_HAIR_LONG,
    THRONG_HAIR_BUN,
    THRONG_HAIR_PONYTAIL,

    THRONG_PART_COUNT,
    THRONG_HAIR_SHAVED = THRONG_PART_COUNT, // No mesh: it is painted on the scalp.
} throng_body_part;

// What a part is made of, which decides how it is modelled and painted.
typedef enum throng_part_kind {
    THRONG_KIND_FACE,
    THRONG_KIND_LIMB,
    THRONG_KIND_TOP,
    THRONG_KIND_BOTTOM,
    THRONG_KIND_SHOES,
    THRONG_KIND_HAIR,
    THRONG_KIND_COUNT
} throng_part_kind;

// Details that are painted on. person_brush.glsl has the same values.
typedef enum throng_trim {
    THRONG_TRIM_BUTTONS = 1 << 0,
    THRONG_TRIM_PLACKET = 1 << 1, // Buttons only at the neck.
    THRONG_TRIM_RIBS = 1 << 2,
    THRONG_TRIM_POCKETS = 1 << 3,
    THRONG_TRIM_POUCH = 1 << 4,
    THRONG_TRIM_LAPELS = 1 << 5,
    THRONG_TRIM_QUILTING = 1 << 6,
    THRONG_TRIM_STRAPS = 1 << 7,
    THRONG_TRIM_DENIM = 1 << 8,
    THRONG_TRIM_CREASE = 1 << 9,
    THRONG_TRIM_PLEATS = 1 << 10,
    THRONG_TRIM_SPORTS_SOLE = 1 << 11,
    THRONG_TRIM_OPEN_INSTEP = 1 << 12,
    THRONG_TRIM_COILS = 1 << 13,
    THRONG_TRIM_SWEPT_BACK = 1 << 14,
    THRONG_TRIM_PARTING = 1 << 15,
} throng_trim;

typedef enum throng_collar {
    THRONG_COLLAR_NONE,
    THRONG_COLLAR_SHIRT,
    THRONG_COLLAR_JACKET,
    THRONG_COLLAR_STANDING,
    THRONG_COLLAR_HOOD,
} throng_collar;

typedef struct throng_cut {
    double hem;      // The height at which it ends.
    double sleeve;   // How far down the arm it goes.
    bool legs;       // Whether it divides below the groin.
    double ease;     // The gap between cloth and body,
    double end_ease; // and the same at the end of a sleeve or a trouser leg.
    double drape;    // From 0, following the waist, to 1, hanging straight from the chest.
    double flare;    // How much a skirt widens for each unit that it falls.
    throng_collar collar;
    uint32_t trim;
} throng_cut;

throng_part_kind throng_part_kind_of(throng_body_part part);
// Zeroed where a field does not apply.
const throng_cut *throng_cut_of(throng_body_part part);

#endif
