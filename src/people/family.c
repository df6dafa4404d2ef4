#include "people/family.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "people/anatomy_image.h"
#include "people/cloth.h"
#include "people/drape.h"
#include "people/hairstyle.h"
#include "people/thinning.h"

#define UNUSED_VERTEX UINT32_MAX
#define ABOVE_ELBOW 250 // Millimetres down the arm.
#define NEAR_WRIST 490

// A little more than the family needs. Growing to this would copy a hundred megabytes.
enum { EXPECTED_VERTICES = 200000, EXPECTED_INDICES = 5 * EXPECTED_VERTICES };

typedef struct workshop {
    throng_modeller model;
    vec3 normals[DRAFT_CAPACITY][THRONG_SHAPE_COUNT];
    // Those of the body, and any others that move some vertex of the draft. Only they have normals.
    int shapes[THRONG_SHAPE_COUNT], shape_count;
    uint32_t baked_as[DRAFT_CAPACITY];
    throng_drape *drape; // Of the custom top, or NULL.
} workshop;

void throng_model_start(throng_modeller *model, uint32_t level) {
    throng_draft_clear(&model->draft);
    model->level = level;
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        throng_anatomy_of(s, &model->bodies[s]);
        model->bodies[s].flesh = &model->flesh;
    }
    throng_flesh_make(&model->flesh);
    throng_scalp_measure(&model->scalp, model->bodies);
}

static bool same(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// Most shapes leave most parts alone.
static void find_shapes(workshop *shop) {
    const throng_draft *draft = &shop->model.draft;
    bool used[THRONG_SHAPE_COUNT];
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) used[s] = s < THRONG_BODY_SHAPE_COUNT;
    for (const draft_vertex *v = draft->vertices; v < draft->vertices + draft->vertex_count; v++)
        for (int s = THRONG_BODY_SHAPE_COUNT; s < THRONG_SHAPE_COUNT; s++)
            used[s] = used[s] || !same(v->at[s], v->at[THRONG_SHAPE_BASE]);
    shop->shape_count = 0;
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
        if (used[s]) shop->shapes[shop->shape_count++] = s;
}

// Taken over the whole draft, so that stretches of skin meet without a seam.
static void find_normals(workshop *shop) {
    const throng_draft *draft = &shop->model.draft;
    find_shapes(shop);
    memset(shop->normals, 0, draft->vertex_count * sizeof *shop->normals);
    for (const draft_face *f = draft->faces; f < draft->faces + draft->face_count; f++) {
        const vec3 *at[4];
        for (uint32_t c = 0; c < 4; c++) at[c] = draft->vertices[f->corners[c % f->count]].at;
        for (int i = 0; i < shop->shape_count; i++) {
            int s = shop->shapes[i];
            vec3 area = vec3_cross(vec3_sub(at[2][s], at[0][s]), vec3_sub(at[3][s], at[1][s]));
            for (uint32_t c = 0; c < f->count; c++)
                shop->normals[f->corners[c]][s] = vec3_add(shop->normals[f->corners[c]][s], area);
        }
    }
    if (shop->model.level <= LAST_SUBDIVIDED_LEVEL) throng_join_fingers(draft, shop->normals);
}

// How much sky is left to a point by the rest of a body with its arms at its sides.
static double openness_at(vec3 point, vec3 normal) {
    static const struct {
        vec3 centre;
        double radius;
    } masses[] = {{{25, 0, 1620}, 80},    {{0, 0, 1310}, 125}, {{0, 0, 1100}, 120},
                  {{0, 0, 930}, 115},     {{0, 90, 740}, 75},  {{0, -90, 740}, 75},
                  {{0, 90, 420}, 55},     {{0, -90, 420}, 55}, {{-20, 235, 1250}, 50},
                  {{-20, -235, 1250}, 50}};
    double open = mix(0.7, 1, ramp(0, 900, point.z));
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        vec3 towards = vec3_sub(masses[i].centre, point);
        if (vec3_dot(normal, towards) <= 0) continue;
        double size = saturate(square(masses[i].radius) / vec3_dot(towards, towards));
        open *= 1 - 0.85 * size * saturate(vec3_dot(normal, vec3_unit(towards)));
    }
    return open;
}

static void bake_weights(const draft_vertex *from, throng_body_vertex *to) {
    double left[THRONG_BONE_COUNT], kept[4], total = 0;
    memcpy(left, from->weights, sizeof left);
    throng_weigh_folds(left, from->at[THRONG_SHAPE_BASE]);
    uint8_t used[THRONG_BONE_COUNT];
    int count = 0;
    for (int j = 1; j < THRONG_BONE_COUNT; j++)
        if (left[j] > 0) used[count++] = (uint8_t)j;
    for (int i = 0; i < 4; i++) {
        uint8_t heaviest = 0;
        for (int j = 0; j < count; j++)
            if (left[used[j]] > left[heaviest]) heaviest = used[j];
        to->bones[i] = heaviest;
        total += kept[i] = fmax(left[heaviest], 0);
        left[heaviest] = 0;
    }
    to->weights[0] = 255;
    for (int i = 1; i < 4; i++) {
        to->weights[i] = (uint8_t)(255 * kept[i] / total);
        to->weights[0] -= to->weights[i];
    }
}

static void put_floats(float *to, vec3 from, double scale) {
    to[0] = (float)(from.x * scale);
    to[1] = (float)(from.y * scale);
    to[2] = (float)(from.z * scale);
}

static int8_t to_127ths(double x) {
    return (int8_t)((int)(254 * saturate((x + 1) / 2) + 0.5) - 127);
}

// `offsets` is zeroed already.
static void bake_vertex(const workshop *shop, uint32_t v, throng_body_vertex *to,
                        throng_offset *offsets) {
    const draft_vertex *from = &shop->model.draft.vertices[v];
    const vec3 *normals = shop->normals[v];
    vec3 normal = vec3_unit(normals[THRONG_SHAPE_BASE]);
    put_floats(to->position, from->at[THRONG_SHAPE_BASE], 0.001);
    put_floats(to->normal, normal, 1);
    for (int m = 0; m < 2; m++) to->marks[m] = (float)from->marks[m];
    to->openness = (float)(openness_at(from->at[THRONG_SHAPE_BASE], normal) *
                           (1 - 0.85 * saturate(from->hidden)));
    bake_weights(from, to);
    for (int i = 1; i < shop->shape_count; i++) {
        int s = shop->shapes[i];
        int base = s == THRONG_SHAPE_HEAVY_WOMAN ? THRONG_SHAPE_WOMAN : THRONG_SHAPE_BASE;
        if (same(from->at[s], from->at[base]) && same(normals[s], normals[base])) continue;
        vec3 turn = vec3_sub(vec3_unit(normals[s]),
                             base == THRONG_SHAPE_BASE ? normal : vec3_unit(normals[base]));
        offsets[s - 1] =
            (throng_offset){.normal = {to_127ths(turn.x), to_127ths(turn.y), to_127ths(turn.z)}};
        put_floats(offsets[s - 1].position, vec3_sub(from->at[s], from->at[base]), 0.001);
    }
}

static void bake_corner(throng_family *family, workshop *shop, throng_part_mesh *mesh, uint32_t v) {
    if (shop->baked_as[v] == UNUSED_VERTEX) {
        shop->baked_as[v] = mesh->vertex_count++;
        uint32_t at = family->vertex_count++;
        bake_vertex(shop, v, &family->vertices[at], &family->offsets[at * THRONG_OFFSET_COUNT]);
    }
    family->indices[family->index_count++] = (uint16_t)shop->baked_as[v];
    mesh->index_count++;
}

// Makes a part's mesh from the faces of the draft that lie in `zones`.
static bool bake(throng_family *family, workshop *shop, throng_body_part part, draft_zone zones) {
    const throng_draft *draft = &shop->model.draft;
    if (!throng_family_reserve(family, draft->vertex_count, 6 * (size_t)draft->face_count))
        return false;
    throng_part_mesh *mesh = &family->meshes[shop->model.level][part];
    *mesh = (throng_part_mesh){.first_vertex = family->vertex_count,
                               .first_index = family->index_count};
    for (uint32_t v = 0; v < draft->vertex_count; v++) shop->baked_as[v] = UNUSED_VERTEX;
    for (const draft_face *f = draft->faces; f < draft->faces + draft->face_count; f++) {
        if (!(f->zone & zones)) continue;
        for (uint32_t c = 2; c < f->count; c++) {
            bake_corner(family, shop, mesh, f->corners[0]);
            bake_corner(family, shop, mesh, f->corners[c - 1]);
            bake_corner(family, shop, mesh, f->corners[c]);
        }
    }
    return true;
}

// Cloth that moves needs an even weave. A joint that bends inside cloth stays there only if both
// have their rings in the same places.
static bool needs_regular_mesh(const throng_family *family, throng_body_part part) {
    throng_part_kind kind = throng_part_kind_of(part);
    if (kind == THRONG_KIND_LIMB) return part != THRONG_PART_HANDS;
    if (kind != THRONG_KIND_TOP && kind != THRONG_KIND_BOTTOM) return false;
    double sleeve = throng_cut_of(part)->sleeve;
    return throng_part_hangs(family, part) || (sleeve > ABOVE_ELBOW && sleeve < NEAR_WRIST);
}

// The error that thinning the level before may make; 0 for a part that is modelled at that level.
// Coarse bodies and clothes that were planned so do better than ones thinned that far.
// The modellers have no plans for the levels that are thinned: see model.h.
static double thinning_of(const throng_family *family, uint32_t level, throng_body_part part) {
    static const double errors[THRONG_LEVEL_COUNT][THRONG_KIND_COUNT] = {
        [1] = {4e3, 15e3, 30e3, 40e3, 40e3, 25e3, 15e3},
        [2] = {[THRONG_KIND_HAIR] = 4e5, [THRONG_KIND_GEAR] = 4e5}};
    // Thin frames break up sooner than other gear, and at level 2 would close into sunglasses.
    if (part == THRONG_GEAR_SQUARE_GLASSES || part == THRONG_GEAR_ROUND_GLASSES)
        return level == 1 ? 500 : 0;
    double error = errors[level][throng_part_kind_of(part)];
    return error > 0 && !needs_regular_mesh(family, part) ? error : 0;
}

static bool make_skin(throng_family *family, workshop *shop) {
    throng_model_body(&shop->model);
    throng_model_limb_relief(&shop->model);
    find_normals(shop);
    static const draft_zone zones[] = {[THRONG_PART_HEAD] = ZONE_HEAD,
                                       [THRONG_PART_ARMS] = ZONE_ARMS,
                                       [THRONG_PART_HANDS] = ZONE_HANDS,
                                       [THRONG_PART_WHOLE_LEGS] = ZONE_LEGS | ZONE_THIGHS,
                                       [THRONG_PART_LEGS] = ZONE_LEGS};
    for (size_t part = 0; part < COUNT_OF(zones); part++)
        if (thinning_of(family, shop->model.level, part) == 0 &&
            !bake(family, shop, part, zones[part]))
            return false;
    return true;
}

static bool make_apparel(throng_family *family, workshop *shop, throng_body_part part) {
    throng_modeller *model = &shop->model;
    switch (throng_part_kind_of(part)) {
    case THRONG_KIND_HAIR: throng_model_hair(model, part); break;
    case THRONG_KIND_GEAR: throng_model_gear(model, part); break;
    case THRONG_KIND_SHOES: throng_model_shoes(model, part); break;
    default: throng_model_garment(model, part); break;
    }
    if (part == THRONG_TOP_CUSTOM && shop->drape) throng_model_drape(model, shop->drape);
    find_normals(shop);
    return bake(family, shop, part, ZONE_ALL);
}

// Thinning lifts the vertices that it keeps, and under a hat there is no room for that.
static void tuck_hair(throng_family *family, const throng_scalp *scalp, throng_part_mesh mesh) {
    for (size_t v = mesh.first_vertex; v < mesh.first_vertex + mesh.vertex_count; v++) {
        const float *at = family->vertices[v].position;
        float *offset =
            family->offsets[v * THRONG_OFFSET_COUNT + THRONG_SHAPE_HAIR_UNDER_HAT - 1].position;
        vec3 pressed = vec3_scale((vec3){offset[0], offset[1], offset[2]}, 1000);
        vec3 place = vec3_step(pressed, (vec3){at[0], at[1], at[2]}, 1000);
        put_floats(offset, vec3_add(pressed, throng_tuck_under_hat(scalp, place)), 0.001);
    }
}

static bool make_thinned(throng_family *family, const workshop *shop, throng_body_part part,
                         double most_error) {
    throng_part_kind kind = throng_part_kind_of(part);
    uint32_t level = shop->model.level;
    // Thinned twice, hair that lies close would dip into the skull.
    const throng_thinning how = {.most_error = most_error,
                                 .clearance = kind == THRONG_KIND_HAIR && level == 2 ? 2 : 0,
                                 .keeps_borders = kind == THRONG_KIND_LIMB,
                                 .lies_under =
                                     kind == THRONG_KIND_LIMB || kind == THRONG_KIND_BOTTOM,
                                 .may_vanish = kind == THRONG_KIND_GEAR};
    throng_part_mesh *mesh = &family->meshes[level][part];
    if (!throng_thin(family, family->meshes[level - 1][part], how, mesh)) return false;
    if (kind == THRONG_KIND_HAIR && throng_hairstyle_of(part)->top > 0)
        tuck_hair(family, &shop->model.scalp, *mesh);
    return true;
}

static bool make_level(throng_family *family, workshop *shop, uint32_t level) {
    // Whether a garment hangs is measured on level 1, so level 0 stands in until that is made.
    if (level == 1) memcpy(family->meshes[1], family->meshes[0], sizeof *family->meshes);
    shop->model.level = level;
    throng_draft_clear(&shop->model.draft);
    bool made = make_skin(family, shop);
    for (int part = 0; made && part < THRONG_PART_COUNT; part++) {
        throng_draft_clear(&shop->model.draft);
        double error = thinning_of(family, level, part);
        if (error > 0) made = make_thinned(family, shop, part, error);
        else if (part >= THRONG_TOP_TEE) made = make_apparel(family, shop, part);
    }
    return made;
}

throng_status throng_family_create(const throng_family_def *def, throng_family **out,
                                   throng_error *err) {
    const throng_allocator *allocator = def ? def->allocator : NULL;
    throng_family *family = throng_allocate(allocator, 1, sizeof *family);
    workshop *shop = throng_allocate(allocator, 1, sizeof *shop);
    if (family && allocator) family->allocator = *allocator;
    bool made =
        family && shop && throng_family_reserve(family, EXPECTED_VERTICES, EXPECTED_INDICES);
    if (made) throng_model_start(&shop->model, 0);
    if (made && def && def->anatomy) throng_anatomy_read(def->anatomy, &shop->model.flesh);
    throng_status status = THRONG_OK;
    if (made && def && def->garment)
        status = throng_drape_create(def->garment, shop->model.bodies, &shop->drape, err);
    made = made && status == THRONG_OK;
    for (uint32_t level = 0; made && level < THRONG_LEVEL_COUNT; level++)
        made = make_level(family, shop, level);
    if (shop) throng_release(NULL, shop->drape);
    throng_release(allocator, shop);
    *out = made ? family : NULL;
    if (made) return THRONG_OK;
    throng_family_destroy(family);
    return status != THRONG_OK ? status : throng_fail_memory(err);
}

void throng_family_destroy(throng_family *family) {
    if (!family) return;
    throng_allocator allocator = family->allocator;
    throng_release(&allocator, family->vertices);
    throng_release(&allocator, family->offsets);
    throng_release(&allocator, family->indices);
    throng_release(&allocator, family);
}
