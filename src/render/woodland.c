// Trees and undergrowth that are cheap enough to plant by the thousand. Each takes a `detail` from
// 0 to 1, and makes up for fewer leaves with larger ones.
#include "render/models.h"

static vec3s level_way(float angle) { return throng_xyz(cosf(angle), sinf(angle), 0); }

static void add_trunk(throng_pen pen, uint32_t colour, float radius, vec3s top, float detail) {
    throng_pen bark = throng_pen_dimmed(throng_pen_with(pen, colour, THRONG_EARTH), 0.8F);
    vec3s knee = glms_vec3_scale(top, 0.7F / top.z);
    if (detail > 0.5F) throng_add_rod(bark, throng_xyz(0, 0, -0.4F), knee, 1.7F * radius, radius);
    throng_add_rod(bark, detail > 0.5F ? knee : throng_xyz(0, 0, -0.4F), top, radius,
                   0.2F * radius);
}

// A drooping spray from `root` to `tip`, dark at the root. It is lit as a part of its whole plant.
static void add_spray(throng_pen pen, vec3s root, vec3s tip, float width, float arch) {
    vec3s out = glms_vec3_normalize(throng_xyz(tip.x - root.x, tip.y - root.y, 0));
    vec3s normal = throng_xyz(out.x, out.y, 0.9F), middle = glms_vec3_lerp(root, tip, 0.6F);
    vec3s aside = throng_xyz(-width * out.y, width * out.x, 0);
    middle.z += arch;
    uint32_t first = throng_add_vertex(throng_pen_dimmed(pen, 0.35F), root, normal);
    throng_pen edge = throng_pen_dimmed(pen, 0.8F);
    throng_add_vertex(edge, glms_vec3_add(middle, aside),
                      glms_vec3_muladds(aside, 0.5F / width, normal));
    throng_add_vertex(edge, glms_vec3_sub(middle, aside),
                      glms_vec3_muladds(aside, -0.5F / width, normal));
    pen.colour = throng_colour_mix(pen.colour, 0x9db850, 0.25F);
    throng_add_vertex(pen, tip, normal);
    throng_add_indices(pen.mesh, first, first + 1, first + 2);
    throng_add_indices(pen.mesh, first + 1, first + 3, first + 2);
}

void throng_model_fir(throng_pen pen, float height, float detail, uint64_t *dice) {
    add_trunk(pen, 0x5c4636, 0.016F * height, throng_xyz(0, 0, 0.95F * height), detail);
    uint32_t green = throng_colour_mix(0x27492f, 0x47703a, throng_roll(dice, 0, 1));
    int sprays = (int)(70 + 560 * detail * detail);
    float skirt = glm_lerp(0.12F, 0.26F, detail) * height, breadth = 2.7F / sqrtf((float)sprays);
    for (int i = 0; i < sprays; i++) {
        // Fewer towards the top, where there is less to cover.
        float down = powf(((float)i + 0.5F) / (float)sprays, 0.7F);
        float reach = height * (0.015F + 0.18F * down) * throng_roll(dice, 0.7F, 1.1F);
        vec3s root = {{0, 0, glm_lerp(height, skirt + 0.08F * height, down)}};
        vec3s tip = glms_vec3_muladds(level_way(2.39996F * (float)i), reach, root);
        tip.z -= reach * throng_roll(dice, 0.35F, 0.7F) + 0.25F;
        uint32_t colour = throng_colour_mix(green, 0x1d3a28, throng_roll(dice, 0, 0.5F));
        add_spray(throng_pen_with(pen, colour, THRONG_LEAVES), root, tip, breadth * (reach + 0.3F),
                  0);
    }
}

void throng_model_broadleaf(throng_pen pen, float height, float detail, uint64_t *dice) {
    static const uint32_t greens[] = {0x4c7a2e, 0x5f8c34, 0x76993a, 0x42702f, 0x8aa23c, 0x55822f};
    bool birch = throng_roll(dice, 0, 1) < 0.3F;
    uint32_t bark = birch ? 0xd8d4c6 : 0x6f604e, green = throng_pick(dice, greens);
    vec3s top = {{throng_roll(dice, -0.5F, 0.5F), throng_roll(dice, -0.5F, 0.5F), 0.85F * height}};
    add_trunk(pen, bark, (birch ? 0.012F : 0.02F) * height, top, detail);
    vec3s centre = glms_vec3_scale(top, 0.8F);
    float spread = (birch ? 0.22F : 0.3F) * height;
    int clumps = (int)(9 + 13 * detail), leaves = (int)(26 + 84 * detail * detail);
    float size = 3.3F * spread / sqrtf((float)(clumps * leaves));
    for (int i = 0; i < clumps; i++) {
        float z = 1 - 1.7F * ((float)i + 0.5F) / (float)clumps;
        vec3s out = glms_vec3_scale(level_way(2.39996F * (float)i), sqrtf(1 - z * z));
        out.z = z;
        vec3s clump = glms_vec3_muladd(glms_vec3_scale(out, throng_roll(dice, 0.55F, 0.9F)),
                                       throng_xyz(spread, spread, 0.32F * height), centre);
        if (detail > 0.5F && i % 3 == 1)
            throng_add_rod(throng_pen_with(pen, bark, THRONG_EARTH),
                           glms_vec3_scale(top, 0.5F + 0.2F * z), clump, 0.07F, 0.02F);
        for (int k = 0; k < leaves; k++) {
            vec3s way = throng_random_direction(dice);
            float reach = 0.45F * spread * throng_roll(dice, 0.5F, 1);
            uint32_t colour =
                throng_colour_mix(green, 0xa9bd52, throng_roll(dice, -0.1F, 0.25F) + 0.15F * way.z);
            throng_pen leaf = throng_pen_dimmed(throng_pen_with(pen, colour, THRONG_LEAVES),
                                                0.72F + 0.15F * z + 0.2F * way.z);
            vec3s facing = glms_vec3_muladds(way, 0.7F, throng_xyz(out.x, out.y, z + 0.4F));
            throng_add_leaf(leaf,
                            glms_vec3_muladd(way, throng_xyz(reach, reach, 0.7F * reach), clump),
                            facing, size * throng_roll(dice, 0.7F, 1.2F), dice);
        }
    }
}

void throng_model_fern(throng_pen pen, float radius, uint64_t *dice) {
    enum { FRONDS = 15 };
    uint32_t green = throng_colour_mix(0x4a7a30, 0x86a63e, throng_roll(dice, 0, 1));
    for (int i = 0; i < FRONDS; i++) {
        float upright = (float)i / FRONDS, reach = radius * (1 - 0.55F * upright);
        vec3s tip = glms_vec3_scale(level_way(2.39996F * (float)i + radius * 40), reach);
        tip.z = radius * (0.2F + 0.7F * upright) * throng_roll(dice, 0.7F, 1.1F);
        add_spray(throng_pen_with(pen, green, THRONG_LEAVES), GLMS_VEC3_ZERO, tip, 0.07F * radius,
                  0.25F * radius);
    }
}

void throng_model_shrub(throng_pen pen, float radius, uint64_t *dice) {
    uint32_t green = throng_colour_mix(0x37602c, 0x6d9238, throng_roll(dice, 0, 1));
    for (int i = 0; i < 200; i++) {
        vec3s way = throng_random_direction(dice);
        way.z = fabsf(way.z);
        float reach = throng_roll(dice, 0.55F, 1);
        uint32_t colour = throng_colour_mix(green, 0xa9bd52, throng_roll(dice, 0, 0.3F));
        throng_add_leaf(throng_pen_dimmed(throng_pen_with(pen, colour, THRONG_LEAVES), reach),
                        glms_vec3_scale(way, radius * reach), way, 0.14F * radius, dice);
    }
}

void throng_model_boulder(throng_pen pen, float radius, uint64_t *dice) {
    float top = radius * throng_roll(dice, 0.5F, 0.9F);
    const float profile[][2] = {{0.8F * radius, -0.3F},
                                {0.85F * radius, 0.4F * top},
                                {0.5F * radius, 0.9F * top},
                                {0, top}};
    uint32_t colour = throng_colour_mix(0x8d8b84, 0x6f7a58, throng_roll(dice, 0, 1));
    throng_add_turned(throng_pen_with(pen, colour, THRONG_EARTH), profile,
                      5 + (int)throng_roll_below(dice, 3));
}
