// Lengths here are metres on the base man, unless they are places.
#include "render/impostor.h"

#include "motion/space.h"
#include "people/hairstyle.h"
#include "people/proportions.h"
#include "render/paint.h"

#define RADIUS_STEP 0.0025F
#define HIPS_HEIGHT 0.97F
#define KNEE_HEIGHT 0.505F
#define ANKLE_HEIGHT 0.09F
enum { LONG_TOP = 800, LONG_HEM = 300 }; // Millimetres: below the crotch, and below the calf.

// ---- Colours ----

// What the shaders' patterns come to when they are too fine to see.
static uint32_t patterned(throng_colour ground, throng_colour ink, uint32_t pattern) {
    // Out of 256: how much of the ground's colour is left, and how much of the ink's is added.
    static const uint8_t shares[16][2] = {
        [THRONG_PATTERN_HOOPS] = {156, 100},     [THRONG_PATTERN_STRIPES] = {190, 66},
        [THRONG_PATTERN_CHECKS] = {198, 58},     [THRONG_PATTERN_SPOTS] = {224, 32},
        [THRONG_PATTERN_FLOWERS] = {190, 66},    [THRONG_PATTERN_EMBLEM] = {246, 10},
        [THRONG_PATTERN_BAND] = {232, 24},       [THRONG_PATTERN_TARTAN] = {150, 6},
        [THRONG_PATTERN_PINSTRIPES] = {246, 10}, [THRONG_PATTERN_DIAMONDS] = {186, 44},
        [THRONG_PATTERN_CAMOUFLAGE] = {190, 12}, [THRONG_PATTERN_ZIGZAGS] = {128, 128},
        [THRONG_PATTERN_IMAGE] = {190, 66},      [THRONG_PATTERN_PRINT] = {246, 10}};
    if (pattern == THRONG_PATTERN_PLAIN) return throng_paint_word(ground, 0);
    const uint8_t *share = shares[pattern];
    const uint8_t grounds[3] = {ground.r, ground.g, ground.b}, inks[3] = {ink.r, ink.g, ink.b};
    uint32_t word = 0;
    for (int c = 0; c < 3; c++) { // Light adds up as the squares of these do, or nearly.
        int light = grounds[c] * grounds[c] * share[0] + inks[c] * inks[c] * share[1];
        word |= (uint32_t)sqrtf((float)light / 256) << 8 * c;
    }
    return word;
}

// As person_hair.glsl darkens it.
static uint32_t hair_shade(throng_colour hair) {
    return (uint32_t)(hair.r * 7 / 8) | (uint32_t)(hair.g * 7 / 8) << 8 |
           (uint32_t)(hair.b * 7 / 8) << 16;
}

throng_far_colours throng_far_colours_of(const throng_look *look) {
    const throng_outfit *own = &look->outfit;
    uint32_t top = patterned(own->top_colour, own->accent_colour, own->top_pattern);
    return (throng_far_colours){
        .hair = hair_shade(throng_crown_colour(look)),
        .skin = throng_paint_word(throng_skin_dye(look->face.skin_colour), 0),
        .top = top,
        .bottom = throng_is_one_piece(own->top)
                      ? top
                      : patterned(own->bottom_colour, own->accent_colour, own->bottom_pattern)};
}

// ---- Limbs ----

typedef struct maker {
    const throng_look *look;
    const throng_pose *pose;
    const throng_cut *top, *bottom;
    throng_far_colours colours;
    float size, head_size; // Over the base man's.
    float fat, woman;
    uint8_t heading;
    bool dressed;   // In the built-in family's wardrobe.
    uint32_t third; // Of the limbs that come next.
    throng_limb *next;
} maker;

typedef struct end {
    vec place;
    float radius;
} end;

// A point that goes with a joint.
static vec beside(const maker *m, int joint, float ahead, float up) {
    const float(*rows)[4] = m->pose->joints[joint];
    float size = joint == THRONG_HEAD ? m->head_size : m->size;
    ahead *= size;
    up *= size;
    return (vec){rows[0][0] * ahead + rows[0][2] * up + rows[0][3],
                 rows[1][0] * ahead + rows[1][2] * up + rows[1][3],
                 rows[2][0] * ahead + rows[2][2] * up + rows[2][3]};
}

static vec at(const maker *m, int joint) {
    const float(*rows)[4] = m->pose->joints[joint];
    return (vec){rows[0][3], rows[1][3], rows[2][3]};
}

static vec between(vec a, vec b, float share) { return add(a, scale(subtract(b, a), share)); }

static uint8_t byte_of(float x) { return (uint8_t)clamp(x + 0.5F, 0, 255); }

static void add_limb(maker *m, uint32_t colour, end from, end to, float depth) {
    float steps = m->size / RADIUS_STEP;
    *m->next++ = (throng_limb){{from.place.x, from.place.y, from.place.z},
                               (colour & 0xffffff) | m->third << 24,
                               {to.place.x, to.place.y, to.place.z},
                               {byte_of(steps * from.radius), byte_of(steps * to.radius)},
                               byte_of(64 * depth),
                               m->heading};
}

enum { ALL_ROUND, IN_FRONT, BEHIND };

// Of the limb that was added last.
static void mark_limb(maker *m, uint32_t side, float covered) {
    m->next[-1].colour |= side << 26 | (uint32_t)byte_of(15 * covered) << 28;
}

static float metres(double millimetres) { return 0.001F * (float)millimetres; }

static float hips_radius(const maker *m) { return 0.166F + 0.012F * m->woman + 0.075F * m->fat; }
static float trunk_depth(const maker *m) { return 0.7F + 0.2F * m->fat; }
static float waist_radius(const maker *m) {
    return 0.148F - 0.008F * m->woman + 0.085F * m->fat + metres(m->top->ease);
}

static void add_trunk(maker *m) {
    m->third = THRONG_BODY_TRUNK;
    float chest = 0.168F - 0.012F * m->woman + 0.05F * m->fat + metres(m->top->ease);
    end shoulders = {beside(m, THRONG_NECK, 0.01F, -0.07F), chest};
    end waist = {beside(m, THRONG_SPINE, 0.012F + 0.03F * m->fat, 0.02F), waist_radius(m)};
    float drop = HIPS_HEIGHT - metres(m->top->hem < LONG_TOP ? 960 : m->top->hem);
    end hem = {beside(m, THRONG_HIPS, 0, -drop), hips_radius(m) + metres(m->top->ease)};
    add_limb(m, m->colours.top, shoulders, waist, trunk_depth(m));
    add_limb(m, m->colours.top, waist, hem, trunk_depth(m));
}

// Where a leg is at what would be this height on somebody who stood straight.
static vec down_leg(const maker *m, int hip, float height) {
    return height > KNEE_HEIGHT
               ? between(at(m, hip + 1), at(m, hip), ramp(KNEE_HEIGHT, 0.925F, height))
               : between(at(m, hip + 2), at(m, hip + 1), ramp(ANKLE_HEIGHT, KNEE_HEIGHT, height));
}

static void add_skirt(maker *m, const throng_cut *cut, uint32_t colour) {
    float height = metres(cut->hem), hips = hips_radius(m) + metres(cut->ease);
    vec left = down_leg(m, THRONG_LEFT_HIP, height), right = down_leg(m, THRONG_RIGHT_HIP, height);
    float width = hips + 0.6F * (float)cut->flare * (HIPS_HEIGHT - height);
    float stride = length(subtract(left, right)) / (2 * m->size) + 0.05F;
    add_limb(m, colour, (end){beside(m, THRONG_HIPS, 0, 0.04F), hips - 0.01F},
             (end){between(left, right, 0.5F), width}, clamp(stride / width, 0.78F, 1.1F));
}

static void add_lower_body(maker *m) {
    m->third = THRONG_BODY_TRUNK;
    if (m->top->hem < LONG_TOP) add_skirt(m, m->top, m->colours.top);
    m->third = THRONG_BODY_LEGS;
    if (!m->bottom->legs) add_skirt(m, m->bottom, m->colours.bottom);
    else if (m->top->hem > 860)
        add_limb(m, m->colours.bottom,
                 (end){beside(m, THRONG_HIPS, 0, 0.07F), hips_radius(m) - 0.015F},
                 (end){beside(m, THRONG_HIPS, 0, -0.14F), hips_radius(m)}, trunk_depth(m));

    bool trousers = !m->dressed || (m->bottom->legs && !throng_is_one_piece(m->look->outfit.top));
    bool covered = trousers && m->bottom->hem < LONG_HEM;
    uint32_t bare = covered ? 0 : throng_paint_word(throng_leg_colour(m->look), 0);
    float loose = trousers ? metres(m->bottom->fullness) : 0,
          girth = 1 + (0.42F + 0.25F * m->woman) * m->fat;
    float hem = least(metres(m->top->hem), m->bottom->legs ? 0.83F : metres(m->bottom->hem));
    for (int hip = THRONG_LEFT_HIP; hip < THRONG_JOINT_COUNT;
         hip += THRONG_RIGHT_HIP - THRONG_LEFT_HIP) {
        add_limb(m, trousers ? m->colours.bottom : bare,
                 (end){at(m, hip), 0.082F * girth + loose / 2},
                 (end){at(m, hip + 1), 0.059F * girth + loose}, 1.05F);
        mark_limb(m, ALL_ROUND, ramp(0.925F, KNEE_HEIGHT, hem));
        add_limb(m, covered ? m->colours.bottom : bare,
                 (end){at(m, hip + 1), 0.06F * girth + (covered ? loose : 0)},
                 (end){at(m, hip + 2), 0.034F + (covered ? metres(m->bottom->end_ease) : 0)},
                 1.05F);
        mark_limb(m, ALL_ROUND, ramp(KNEE_HEIGHT, ANKLE_HEIGHT, hem));
    }
}

static vec fingertips(const maker *m, int shoulder) {
    return between(at(m, shoulder + 1), at(m, shoulder + 2), 1.55F);
}

static bool has_long_sleeves(const maker *m) { return m->top->sleeve > 420; }

static void add_arms(maker *m) {
    m->third = THRONG_BODY_TRUNK;
    float girth = (1 - 0.08F * m->woman) * (1 + 0.45F * m->fat), loose = metres(m->top->fullness);
    bool sleeved = has_long_sleeves(m);
    for (int side = 0; side < 2; side++) {
        int shoulder = side ? THRONG_RIGHT_SHOULDER : THRONG_LEFT_SHOULDER;
        end elbow = {at(m, shoulder + 1), 0.041F * girth + (sleeved ? loose : 0)};
        add_limb(m, m->top->sleeve > 0 ? m->colours.top : m->colours.skin,
                 (end){between(at(m, shoulder), elbow.place, -0.08F), 0.046F * girth + loose},
                 elbow, 1);
        if (sleeved)
            add_limb(m, m->colours.top, elbow, (end){at(m, shoulder + 2), 0.032F + loose}, 1);
        else add_limb(m, m->colours.skin, elbow, (end){fingertips(m, shoulder), 0.026F}, 1);
    }
}

static void add_face(maker *m) {
    m->third = THRONG_BODY_HEAD;
    float grown = m->head_size / m->size;
    // Eyes, brows and the shade under the chin darken it.
    uint32_t skin = m->colours.skin - (m->colours.skin >> 4 & 0x0f0f0f);
    add_limb(m, skin, (end){beside(m, THRONG_HEAD, 0.025F, -0.11F), 0.052F * grown},
             (end){beside(m, THRONG_HEAD, 0.02F, 0.09F), 0.077F * grown}, 1.25F);
    mark_limb(m, IN_FRONT, 0);
}

static void add_hair(maker *m) {
    m->third = THRONG_BODY_HEAD;
    const throng_look *look = m->look;
    const hairstyle *style = throng_hairstyle_of(m->dressed ? look->hair.style : THRONG_HAIR_CROP);
    float grown = m->head_size / m->size, wide = (0.078F + metres(style->sides)) * grown;
    add_limb(m, m->colours.hair, (end){beside(m, THRONG_HEAD, 0.01F, 0.09F), wide},
             (end){beside(m, THRONG_HEAD, 0.01F, 0.155F + metres(style->top)), 0.66F * wide}, 1.2F);
    if (m->dressed && look->hair.style == THRONG_HAIR_SHAVED) return;
    bool wrapped = m->dressed && throng_hair_is_covered(look);
    float fall =
        wrapped && look->hair.style == THRONG_HAIR_HEADSCARF ? 0.2F : metres(style->back_fall);
    uint32_t colour = m->dressed && !wrapped ? hair_shade(look->hair.colour) : m->colours.hair;
    add_limb(m, colour, (end){beside(m, THRONG_HEAD, -0.035F, 0.1F), wide},
             (end){beside(m, THRONG_HEAD, -0.035F - 0.25F * fall, least(0.07F - fall, -0.01F)),
                   fall > 0 ? wide : 0.8F * wide},
             0.8F);
    mark_limb(m, BEHIND, 0);
}

// What is too slight to show in a shadow.
static void add_trimmings(maker *m) {
    m->third = THRONG_BODY_TRUNK;
    const throng_outfit *outfit = &m->look->outfit;
    add_limb(m, m->colours.top, (end){beside(m, THRONG_NECK, 0, 0.005F), 0.07F},
             (end){beside(m, THRONG_NECK, 0.01F, -0.07F), 0.19F - 0.02F * m->woman}, 0.6F);
    for (int side = 0; side < 2; side++) {
        int ankle = side ? THRONG_RIGHT_ANKLE : THRONG_LEFT_ANKLE;
        int shoulder = side ? THRONG_RIGHT_SHOULDER : THRONG_LEFT_SHOULDER;
        m->third = THRONG_BODY_LEGS;
        add_limb(m, m->dressed ? throng_paint_word(outfit->shoe_colour, 0) : m->colours.bottom,
                 (end){beside(m, ankle, -0.055F, -0.045F), 0.04F},
                 (end){beside(m, ankle, 0.18F, -0.062F), 0.028F}, 1);
        m->third = THRONG_BODY_TRUNK;
        if (has_long_sleeves(m))
            add_limb(m, m->colours.skin, (end){at(m, shoulder + 2), 0.03F},
                     (end){fingertips(m, shoulder), 0.026F}, 1);
    }
    if (!m->dressed || !(m->top->trim & THRONG_TRIM_OPENS)) return;
    float open = metres(outfit->opening * THRONG_OPENING_STEP);
    float front = 0.85F * waist_radius(m) * trunk_depth(m);
    if (open <= 0 && !(m->top->trim & THRONG_TRIM_DEEP_V)) return;
    add_limb(m, throng_paint_word(outfit->inner_colour, 0),
             (end){beside(m, THRONG_NECK, front, -0.04F), 0.055F},
             (end){beside(m, THRONG_SPINE, front + 0.035F, open > 0 ? -0.09F : 0.08F), open}, 1);
    mark_limb(m, IN_FRONT, 0);
}

static void add_bags(maker *m) {
    enum { WORD_BAG = 2, WORD_HAND_BAG }; // As in paint_gear.c.
    m->third = THRONG_BODY_TRUNK;
    const throng_gear *gear = &m->look->gear;
    bool on_back = gear->bag == THRONG_BAG_BACKPACK || gear->bag == THRONG_BAG_RUCKSACK;
    if (!m->dressed || !(on_back || gear->left_hand)) return;
    throng_paint paints[THRONG_KIND_COUNT] = {{0}};
    throng_paint_gear(m->look, paints);
    const uint32_t *words = paints[THRONG_KIND_GEAR];
    float behind = -0.07F - waist_radius(m) * trunk_depth(m);
    if (on_back) {
        add_limb(m, words[WORD_BAG], (end){beside(m, THRONG_CHEST, behind, 0.17F), 0.125F},
                 (end){beside(m, THRONG_CHEST, behind, -0.22F), 0.15F}, 0.6F);
        mark_limb(m, BEHIND, 0);
    }
    vec grip = fingertips(m, THRONG_LEFT_SHOULDER);
    if (gear->left_hand)
        add_limb(m, words[WORD_HAND_BAG], (end){add(grip, (vec){0, 0, -0.03F * m->size}), 0.045F},
                 (end){add(grip, (vec){0, 0, -0.3F * m->size}), 0.05F}, 3.2F);
}

uint32_t throng_impostor_of(const throng_figure *figure, const throng_far_colours *colours,
                            const throng_pose *pose, throng_limb limbs[THRONG_MOST_LIMBS],
                            uint32_t *casting) {
    const throng_look *look = figure->look;
    bool dressed = look->family == 0;
    float size = figure->traits.height / THRONG_BASE_HEIGHT;
    maker m = {.look = look,
               .pose = pose,
               .top = throng_cut_of(dressed ? look->outfit.top : THRONG_TOP_JUMPER),
               .bottom = throng_cut_of(dressed ? look->outfit.bottom : THRONG_BOTTOM_JEANS),
               .colours = *colours,
               .size = size,
               .head_size = mix(size, 1, 0.7F),
               .fat = throng_fat_of(figure->traits),
               .woman = figure->traits.female,
               .heading = (uint8_t)(int)(figure->heading * (256 / TURN) + 256.5F),
               .dressed = dressed,
               .next = limbs};
    add_face(&m);
    add_trunk(&m);
    add_arms(&m);
    add_lower_body(&m);
    add_bags(&m);
    *casting = (uint32_t)(m.next - limbs);
    add_hair(&m);
    add_trimmings(&m);
    return (uint32_t)(m.next - limbs);
}
