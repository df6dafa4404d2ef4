// Trees and bushes. Leaves are single triangles, lit as if they lay on the clump and the crown that
// they belong to, which gives a mass of them its roundness.
#include "render/models.h"

#define CLUMPS 46
#define LEAVES_IN_CLUMP 230
#define BARK 0x6a5a48

vec3s throng_random_direction(uint64_t *dice) {
    float z = throng_roll(dice, -1, 1), angle = throng_roll(dice, 0, 2 * GLM_PIf);
    float level = sqrtf(1 - z * z);
    return throng_xyz(level * cosf(angle), level * sinf(angle), z);
}

void throng_add_leaf(throng_pen pen, vec3s at, vec3s outwards, float size, uint64_t *dice) {
    vec3s normal =
        glms_vec3_muladds(throng_random_direction(dice), 0.8F, glms_vec3_normalize(outwards));
    vec3s along = glms_vec3_scale_as(glms_vec3_cross(normal, throng_random_direction(dice)), size);
    vec3s aside = glms_vec3_scale_as(glms_vec3_cross(normal, along), 0.62F * size);
    vec3s base = glms_vec3_muladds(along, -0.5F, at);
    uint32_t first = throng_add_vertex(pen, glms_vec3_add(at, along), normal);
    throng_add_vertex(pen, glms_vec3_add(base, aside), normal);
    throng_add_vertex(pen, glms_vec3_sub(base, aside), normal);
    throng_add_indices(pen.mesh, first, first + 1, first + 2);
}

static uint32_t leaf_colour(float youth) { return throng_colour_mix(0x3f6a2c, 0x8fae44, youth); }

void throng_model_bush(throng_pen pen, vec3s centre, vec3s radii, uint32_t bloom, uint64_t *dice) {
    int leaves = (int)(380 * (radii.x * radii.y + radii.y * radii.z + radii.z * radii.x));
    for (int i = 0; i < leaves; i++) {
        vec3s outwards = throng_random_direction(dice);
        bool petal = bloom && throng_roll(dice, -0.5F, 2) < outwards.z + 0.3F;
        uint32_t colour = petal ? bloom : leaf_colour(throng_roll(dice, 0, 0.6F));
        float reach = petal ? 1 : throng_roll(dice, 0.6F, 0.95F);
        throng_add_leaf(throng_pen_dimmed(throng_pen_with(pen, colour, THRONG_LEAVES), reach),
                        glms_vec3_muladd(glms_vec3_scale(outwards, reach), radii, centre), outwards,
                        petal ? 0.075F : 0.11F, dice);
    }
}

typedef struct crown {
    vec3s centre, radii;
} crown;

static void add_clump(throng_pen pen, crown tree, vec3s centre, float radius, uint64_t *dice) {
    float youth = throng_roll(dice, 0.15F, 0.65F);
    for (int i = 0; i < LEAVES_IN_CLUMP; i++) {
        vec3s outwards = throng_random_direction(dice);
        float reach = radius * sqrtf(throng_roll(dice, 0.1F, 1.15F));
        vec3s at = glms_vec3_muladd(outwards, throng_xyz(reach, reach, 0.7F * reach), centre);
        vec3s in_crown = glms_vec3_div(glms_vec3_sub(at, tree.centre), tree.radii);
        float openness =
            0.1F + 0.6F * glms_vec3_norm(in_crown) + 0.15F * in_crown.z + 0.2F * outwards.z;
        uint32_t colour = leaf_colour(youth + 0.15F * outwards.z + throng_roll(dice, -0.15F, 0.2F));
        throng_add_leaf(
            throng_pen_dimmed(throng_pen_with(pen, colour, THRONG_LEAVES), openness), at,
            glms_vec3_add(glms_vec3_muladds(outwards, 0.6F, in_crown), throng_xyz(0, 0, 0.3F)),
            throng_roll(dice, 0.12F, 0.2F), dice);
    }
}

static void add_bough(throng_pen bark, vec3s fork, vec3s tip, float radius) {
    vec3s elbow = glms_vec3_lerp(fork, tip, 0.5F);
    elbow.z -= 0.12F * hypotf(tip.x - fork.x, tip.y - fork.y);
    throng_add_rod(bark, fork, elbow, radius, 0.6F * radius);
    throng_add_rod(bark, elbow, tip, 0.6F * radius, 0.015F);
}

void throng_model_tree(throng_pen pen, float height, uint64_t *dice) {
    const float fork = 0.36F * height;
    const float trunk[][2] = {
        {0.34F, 0}, {0.24F, 0.4F}, {0.2F, 1.5F}, {0.19F, fork}, {0.05F, 0.75F * height}};
    throng_pen bark = throng_pen_dimmed(throng_pen_with(pen, BARK, THRONG_PLASTER), 0.75F);
    throng_add_turned(bark, trunk, 10);
    crown tree = {{{0, 0, 0.64F * height}}, {{0.37F * height, 0.37F * height, 0.36F * height}}};
    for (int i = 0; i < CLUMPS; i++) {
        // A golden-angle spiral spreads the clumps evenly over all but the underside.
        float z = 1 - 1.7F * ((float)i + 0.5F) / CLUMPS, angle = 2.39996F * (float)i;
        float level = sqrtf(1 - z * z),
              reach = i % 5 == 4 ? 0.35F : throng_roll(dice, 0.62F, 0.88F);
        vec3s outwards = throng_xyz(level * cosf(angle), level * sinf(angle), z);
        vec3s centre = glms_vec3_muladd(glms_vec3_scale(outwards, reach), tree.radii, tree.centre);
        add_clump(pen, tree, centre, height * throng_roll(dice, 0.085F, 0.125F), dice);
        if (i % 3 == 0) add_bough(bark, throng_xyz(0, 0, fork * (0.95F + 0.2F * z)), centre, 0.09F);
    }
    throng_add_shade_patch(pen, 0.5F, 0.5F, 0.6F * height, 0.4F);
}
