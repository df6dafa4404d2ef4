// The forest and open ground: where their plants stand, and the hills under them.
#include "render/models.h"

enum { TILE = 20 };    // Metres. Each one's ground is a part, and so are its herbs.
#define TREE_GRID 5.0F // Metres between the spots on which one may stand,
#define HERB_GRID 1.25F
#define FAR_FROM_PATHS 40.0F

typedef struct wood {
    throng_pen pen;
    const throng_hills *hills;
    const throng_area *paths;
} wood;

// To the edge of the walkable ground. It is negative on that.
static float distance_from_paths(const wood *w, float x, float y) {
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(w->paths, &count);
    float least = FAR_FROM_PATHS * FAR_FROM_PATHS;
    bool inside = false;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            float ax = (float)ring->points[last].x - x, ay = (float)ring->points[last].y - y;
            float dx = (float)ring->points[i].x - x - ax, dy = (float)ring->points[i].y - y - ay;
            if ((ay > 0) != ((float)ring->points[i].y - y > 0) &&
                (ax * dy - ay * dx > 0) == (dy > 0))
                inside = !inside;
            if (ax * ax + ay * ay > 2 * (least + dx * dx + dy * dy)) continue;
            float part = glm_clamp_zo(-(ax * dx + ay * dy) / (dx * dx + dy * dy));
            least = glm_min(least, glm_pow2(ax + part * dx) + glm_pow2(ay + part * dy));
        }
    return inside ? -sqrtf(least) : sqrtf(least);
}

static float height_at(const wood *w, float x, float y) {
    return (float)throng_hills_height(w->hills, x, y);
}

// From 0 to 1, in patches some tens of metres across.
static float patchiness(float x, float y) {
    return 0.5F +
           0.5F * sinf(0.07F * x + 2 * sinf(0.05F * y)) * cosf(0.09F * y + 1.5F * sinf(0.04F * x));
}

// Trodden earth, a verge of grass, and then moss and fallen leaves. Clearings are grassy.
static throng_pen ground_paint(const wood *w, float x, float y) {
    float distance = distance_from_paths(w, x, y);
    uint32_t floor = throng_colour_mix(0x55622f, 0x66552f, patchiness(5 * x, 5 * y));
    uint32_t colour = throng_colour_mix(0x9c8462, 0x6c8440, glm_smoothstep(-0.6F, 0.4F, distance));
    colour = throng_colour_mix(colour, 0x7d9048,
                               glm_smoothstep(2.2F, 5, -distance) *
                                   (0.4F + 0.6F * patchiness(7 * y, 7 * x)));
    colour = throng_colour_mix(colour, floor, glm_smoothstep(0.8F, 4, distance));
    return throng_pen_dimmed(throng_pen_with(w->pen, colour, THRONG_EARTH),
                             1 - 0.3F * glm_smoothstep(-1, 5, distance));
}

static void add_ground(const wood *w, float left, float low) {
    throng_geometry *mesh = w->pen.mesh;
    for (int row = 0; row <= TILE; row++)
        for (int column = 0; column <= TILE; column++) {
            float x = left + (float)column, y = low + (float)row;
            vec3s normal = {{height_at(w, x - 1, y) - height_at(w, x + 1, y),
                             height_at(w, x, y - 1) - height_at(w, x, y + 1), 2}};
            uint32_t at = throng_add_vertex(ground_paint(w, x, y),
                                            throng_xyz(x, y, height_at(w, x, y)), normal);
            if (!row || !column) continue;
            throng_add_indices(mesh, at - TILE - 2, at - TILE - 1, at);
            throng_add_indices(mesh, at - TILE - 2, at, at - 1);
        }
}

static throng_pen pen_on_ground(const wood *w, float x, float y, uint64_t *dice) {
    return throng_pen_turned(throng_pen_moved(w->pen, x, y, height_at(w, x, y)),
                             throng_roll(dice, 0, 360));
}

// Those by a path are seen from close to, and get the most leaves.
static void plant_tree(const wood *w, float x, float y, uint64_t *dice) {
    float distance = distance_from_paths(w, x, y);
    if (distance < 2 || throng_roll(dice, 0, 1) < (distance < 6 ? 0.55F : 0.3F)) return;
    float detail = 1 - glm_smoothstep(4, 18, distance);
    throng_pen pen = pen_on_ground(w, x, y, dice);
    if (throng_roll(dice, 0.2F, 0.8F) < patchiness(x, y))
        throng_model_fir(pen, throng_roll(dice, 11, 19), detail, dice);
    else throng_model_broadleaf(pen, throng_roll(dice, 9, 15), detail, dice);
    throng_geometry_end_part(pen.mesh);
}

static void plant_herb(const wood *w, float x, float y, uint64_t *dice) {
    float distance = distance_from_paths(w, x, y), kind = throng_roll(dice, 0, 1);
    if (distance < 0.5F || throng_roll(dice, 1, 10) < distance) return;
    throng_pen pen = pen_on_ground(w, x, y, dice);
    float radius = fminf(throng_roll(dice, 0.55F, 1.15F), distance);
    if (kind < 0.07F) throng_model_shrub(pen, fminf(1.4F * radius, 0.8F * distance), dice);
    else if (kind < 0.1F) throng_model_boulder(pen, 0.7F * radius, dice);
    else if (kind < 0.45F + 0.5F * patchiness(4 * y, 4 * x)) throng_model_fern(pen, radius, dice);
}

static void scatter(const wood *w, float left, float low, float grid, uint64_t *dice,
                    void (*plant)(const wood *, float, float, uint64_t *)) {
    int count = (int)(TILE / grid);
    for (int row = 0; row < count; row++)
        for (int column = 0; column < count; column++) {
            float x = left + grid * ((float)column + throng_roll(dice, 0.1F, 0.9F));
            plant(w, x, low + grid * ((float)row + throng_roll(dice, 0.1F, 0.9F)), dice);
        }
    throng_geometry_end_part(w->pen.mesh);
}

void throng_model_forest(throng_pen pen, const throng_area *paths, const throng_hills *hills) {
    const wood w = {pen, hills, paths};
    uint64_t dice = 1;
    for (int y = -THRONG_HILLS_Y / 2; y < THRONG_HILLS_Y / 2; y += TILE)
        for (int x = -THRONG_HILLS_X / 2; x < THRONG_HILLS_X / 2; x += TILE) {
            add_ground(&w, (float)x, (float)y);
            throng_geometry_end_part(pen.mesh);
            scatter(&w, (float)x, (float)y, TREE_GRID, &dice, plant_tree);
            scatter(&w, (float)x, (float)y, HERB_GRID, &dice, plant_herb);
        }
}

// ---- Open ground ----

// A flag on a tall pole, which shows where the field ends from far off.
static void add_flag(throng_pen pen, uint32_t colour) {
    throng_add_rod(throng_pen_with(pen, 0xf0eee8, THRONG_PAINT), GLMS_VEC3_ZERO,
                   throng_xyz(0, 0, 7), 0.05F, 0.03F);
    throng_add_quad(throng_pen_with(pen, colour, THRONG_CLOTH), throng_xyz(0, 0, 3),
                    throng_xyz(0.6F, 0.3F, 3.3F), throng_xyz(0.9F, 0.1F, 6.6F),
                    throng_xyz(0, 0, 7));
}

// A marquee with a striped peak, open but for its back.
static void add_tent(throng_pen pen, float half, uint32_t colour) {
    enum { STRIPES = 5 };
    const float eaves = 2.5F;
    for (int side = 0; side < 4; side++) {
        throng_pen face = throng_pen_turned(pen, 90.0F * (float)side);
        throng_pen white = throng_pen_with(face, 0xf6f2e8, THRONG_CLOTH);
        throng_add_rod(white, throng_xyz(half, half, 0), throng_xyz(half, half, eaves), 0.05F,
                       0.05F);
        if (side != 2)
            throng_add_panel(throng_pen_dimmed(white, 0.8F), -half, half, half, 0, eaves - 0.35F);
        for (int i = 0; i < STRIPES; i++) {
            throng_pen cloth = i % 2 ? white : throng_pen_with(face, colour, THRONG_CLOTH);
            float left = half * (2.0F * (float)i / STRIPES - 1), right = left + 2 * half / STRIPES;
            throng_add_panel(cloth, left, right, half, eaves - 0.35F, eaves);
            throng_add_triangle(cloth, throng_xyz(left, half, eaves),
                                throng_xyz(right, half, eaves),
                                throng_xyz(0, 0, eaves + 0.9F * half));
        }
    }
    throng_add_shade_patch(pen, half, half, 2, 0.4F);
}

// Flags and tents along one side, and copses beyond them. However long it is, there are only so
// many. The pen stands in the middle of the side, with +y outwards.
static void add_margin(throng_pen pen, float half, uint64_t *dice) {
    static const uint32_t colours[] = {0xd8402e, 0xf2c230, 0x2a6fc0, 0xf3ead6, 0x2f9a6a};
    enum { MOST_FLAGS = 100, MOST_COPSES = 24, TREES = 7 };
    int flags = (int)glm_clamp(half / 6, 1, MOST_FLAGS),
        copses = (int)glm_clamp(half / 8, 2, MOST_COPSES);
    for (int i = 0; i < flags; i++)
        add_flag(throng_pen_moved(pen, half * (2 * (float)i / (float)flags - 1), 1, 0),
                 colours[(size_t)i % THRONG_COUNT(colours)]);
    for (int i = 1; i < flags; i++) {
        if (throng_roll(dice, 0, 1) < 0.35F) continue;
        float size = throng_roll(dice, 2.2F, 4.2F);
        add_tent(throng_pen_moved(pen, half * (2 * (float)i / (float)flags - 1), 5 + size, 0), size,
                 throng_pick(dice, colours));
    }
    throng_geometry_end_part(pen.mesh);
    for (int i = 0; i < copses; i++) {
        float x = (half + 30) * (2 * ((float)i + throng_roll(dice, 0, 1)) / (float)copses - 1);
        float y = throng_roll(dice, 35, 90);
        for (int k = 0; k < TREES; k++) {
            float across = x + throng_roll(dice, -14, 14);
            throng_pen tree = throng_pen_moved(pen, across, y + throng_roll(dice, -7, 7), 0);
            float height = throng_roll(dice, 8, 15);
            throng_model_broadleaf(tree, height, 0.4F, dice);
            throng_add_shade_patch(tree, 0.5F, 0.5F, 0.5F * height, 0.4F);
        }
        throng_geometry_end_part(pen.mesh);
    }
}

void throng_model_open_ground(throng_pen pen, const throng_scenery *scenery) {
    throng_box field = scenery->square;
    const float halves[] = {(float)(field.x1 - field.x0) / 2, (float)(field.y1 - field.y0) / 2};
    uint64_t dice = 1;
    throng_pave(pen, halves[0], halves[1]);
    for (int side = 0; side < 4 && !scenery->plain; side++)
        add_margin(throng_pen_moved(throng_pen_turned(pen, 90.0F * (float)side), 0,
                                    halves[(side + 1) % 2], 0),
                   halves[side % 2], &dice);
}
