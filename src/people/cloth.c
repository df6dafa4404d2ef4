// Garments on the cage. Each vertex keeps its place on a smooth surface through the masses. Then
// the mesh's own threads and the ellipsoids mend what so coarse a cage has missed.
#include "people/cloth.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "people/cloth_fit.h"

#define LOWEST_SKINNED_HEM 0.78 // Metres, on the base man.
#define GIVE 1.04F              // How far a thread of a mesh stretches before it pulls.
#define SLIGHT_STRAIN 0.03      // Beyond that.
#define MARGIN 0.005            // Metres from the ellipsoids, at the finest level,
#define COARSE_MARGIN 0.00375   // more for the longer edges of the next,
#define LAYER_GAP 0.004         // and more for the outer of two layers.

enum { MOST_ROUNDS = 24, SWEEPS = 3, UNBOUND = UINT16_MAX };

typedef struct binding {
    uint32_t vertex;
    double ring, column;
    vec3 offset, normal; // From the surface, along its own axes.
    double inwards; // For what closes a garment from below: the share of the way to the middle.
    double share;
} binding;

// One garment at one level.
typedef struct bound_mesh {
    bool ready;
    binding *bindings; // Those of the outside come first.
    vec3 *places;
    throng_spring *threads; // Those on the bias come last, and never pull.
    vec3 *middles;          // Of the threads.
    uint32_t count, outside_count, thread_count, straight_count;
} bound_mesh;

struct throng_cloth {
    const throng_family *family;
    throng_fitting fitting;
    throng_cage cage;
    throng_body_part parts[THRONG_LAYER_COUNT];
    bool moves[THRONG_LAYER_COUNT];
    bound_mesh meshes[THRONG_LAYER_COUNT][THRONG_LEVEL_COUNT];
};

bool throng_part_hangs(const throng_family *family, throng_body_part part) {
    throng_part_kind kind = throng_part_kind_of(part);
    return (kind == THRONG_KIND_TOP || kind == THRONG_KIND_BOTTOM) && !throng_cut_of(part)->legs &&
           throng_hem_of(family, part) < LOWEST_SKINNED_HEM;
}

throng_cloth *throng_cloth_create(const throng_family *family) {
    throng_cloth *cloth = throng_allocate(NULL, 1, sizeof *cloth);
    if (cloth) cloth->family = family;
    return cloth;
}

void throng_cloth_destroy(throng_cloth *cloth) {
    if (!cloth) return;
    for (int layer = 0; layer < THRONG_LAYER_COUNT; layer++)
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++) {
            throng_release(NULL, cloth->meshes[layer][level].bindings);
            throng_release(NULL, cloth->meshes[layer][level].places);
            throng_release(NULL, cloth->meshes[layer][level].threads);
            throng_release(NULL, cloth->meshes[layer][level].middles);
        }
    throng_release(NULL, cloth);
}

void throng_cloth_set_seat(throng_cloth *cloth, const throng_seat *seat) {
    cloth->cage.has_seat = seat != NULL;
    if (seat) cloth->cage.seat = *seat;
}

void throng_cloth_begin(throng_cloth *cloth, const throng_look *look, const throng_pose *pose,
                        const double velocity[3]) {
    throng_body_part top = look->outfit.top, bottom = look->outfit.bottom;
    cloth->parts[THRONG_LAYER_TOP] = top;
    cloth->parts[THRONG_LAYER_BOTTOM] = bottom;
    cloth->moves[THRONG_LAYER_TOP] = throng_hem_of(cloth->family, top) < CLOTH_FREE;
    bool skirted = cloth->moves[THRONG_LAYER_BOTTOM] = throng_part_hangs(cloth->family, bottom);
    if (skirted && throng_hem_of(cloth->family, bottom) < throng_hem_of(cloth->family, top))
        top = bottom;
    for (int layer = 0; layer < THRONG_LAYER_COUNT; layer++)
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
            cloth->meshes[layer][level].ready = false;
    throng_fit_cage(cloth->family, look, top, &cloth->fitting, &cloth->cage);
    throng_cage_settle(&cloth->cage, pose, (vec3){velocity[0], velocity[1], velocity[2]});
}

void throng_cloth_advance(throng_cloth *cloth, const throng_pose *pose, const double shift[3],
                          double seconds) {
    throng_cage_advance(&cloth->cage, pose, (vec3){shift[0], shift[1], shift[2]}, seconds);
}

throng_cage *throng_cloth_cage(throng_cloth *cloth) { return &cloth->cage; }

const throng_part_mesh *throng_cloth_mesh(const throng_cloth *cloth, throng_layer layer,
                                          uint32_t level) {
    return cloth->moves[layer] ? &cloth->family->meshes[level][cloth->parts[layer]] : NULL;
}

// ---- The surface through the masses ----

typedef struct patch {
    vec3 point;
    vec3 axes[3]; // Out, round and up.
} patch;

// Catmull and Rom's spline passes through the masses. Its slopes would show every crease of the
// cage, so a B-spline's are used.
static void spline(double t, double weights[4], double slopes[4]) {
    double u = 1 - t;
    weights[0] = -0.5 * t * u * u;
    weights[1] = 1 + t * t * (1.5 * t - 2.5);
    weights[2] = 1 + u * u * (1.5 * u - 2.5);
    weights[3] = -0.5 * t * t * u;
    slopes[0] = -0.5 * u * u;
    slopes[1] = t * (1.5 * t - 2);
    slopes[2] = -u * (1.5 * u - 2);
    slopes[3] = 0.5 * t * t;
}

// Columns run straight on beyond their ends.
static vec3 mass_at(const vec3 *masses, int ring, int column) {
    const vec3 *first = masses + (column + CAGE_COLUMNS) % CAGE_COLUMNS;
    const vec3 *last = first + CAGE_MASSES - CAGE_COLUMNS;
    if (ring < 0) return vec3_mix(first[CAGE_COLUMNS], *first, 2);
    return ring < CAGE_RINGS ? first[ring * CAGE_COLUMNS] : vec3_mix(last[-CAGE_COLUMNS], *last, 2);
}

static patch patch_at(const vec3 *masses, double ring, double column) {
    int first_ring = ring < CAGE_RINGS - 2 ? (int)ring : CAGE_RINGS - 2, first_column = (int)column;
    double down[4], down_slopes[4], round[4], round_slopes[4];
    spline(ring - first_ring, down, down_slopes);
    spline(column - first_column, round, round_slopes);
    vec3 point = {0}, across = {0}, up = {0};
    for (int r = 0; r < 4; r++) {
        vec3 on_ring = {0}, along_ring = {0};
        for (int c = 0; c < 4; c++) {
            vec3 mass = mass_at(masses, first_ring + r - 1, first_column + c - 1);
            on_ring = vec3_step(on_ring, mass, round[c]);
            along_ring = vec3_step(along_ring, mass, round_slopes[c]);
        }
        point = vec3_step(point, on_ring, down[r]);
        across = vec3_step(across, along_ring, down[r]);
        up = vec3_step(up, on_ring, -down_slopes[r]);
    }
    vec3 out = vec3_unit(vec3_cross(across, up));
    across = vec3_unit(across);
    return (patch){point, {out, across, vec3_cross(out, across)}};
}

static vec3 into_patch(const patch *p, vec3 v) {
    return (vec3){vec3_dot(v, p->axes[0]), vec3_dot(v, p->axes[1]), vec3_dot(v, p->axes[2])};
}

static vec3 out_of_patch(const patch *p, vec3 v) {
    return vec3_step(vec3_step(vec3_scale(p->axes[0], v.x), p->axes[1], v.y), p->axes[2], v.z);
}

static vec3 middle_of(const vec3 *masses, double ring) {
    vec3 sum = {0};
    for (int c = 0; c < CAGE_COLUMNS; c++) sum = vec3_add(sum, mass_at(masses, (int)ring, c));
    return vec3_scale(sum, 1.0 / CAGE_COLUMNS);
}

// ---- Binding a mesh ----

static binding bind_vertex(const throng_cloth *cloth, const throng_part_mesh *mesh, uint32_t v,
                           vec3 *rest) {
    fitted_vertex fitted = throng_fit_vertex(&cloth->fitting, mesh->first_vertex + v);
    patch p = patch_at(cloth->cage.rest, fitted.ring, fitted.column);
    double height = cloth->family->vertices[mesh->first_vertex + v].position[2];
    binding b = {.vertex = v,
                 .ring = fitted.ring,
                 .column = fitted.column,
                 .offset = into_patch(&p, vec3_sub(fitted.position, p.point)),
                 .normal = into_patch(&p, fitted.normal),
                 .share = smooth_ramp(CLOTH_PINNED, CLOTH_FREE, height)};
    double inwards = 1 - hypot(fitted.position.x, fitted.position.y) / hypot(p.point.x, p.point.y);
    // A drawn garment is open below, and has folds that are as deep as this.
    if (!fitted.faces_out && inwards > 0.12 && cloth->parts[THRONG_LAYER_TOP] != THRONG_TOP_CUSTOM)
        b.inwards = inwards;
    *rest = fitted.position;
    return b;
}

static bool on_bias(const throng_spring *thread) { return isinf(thread->longest); }

static int by_ends(const void *a, const void *b) {
    const throng_spring *x = a, *y = b;
    if (on_bias(x) != on_bias(y)) return on_bias(x) ? 1 : -1;
    return x->ends[0] != y->ends[0] ? x->ends[0] - y->ends[0] : x->ends[1] - y->ends[1];
}

// Threads run along the warp and the weft. A triangle's longest side is on the bias, where woven
// cloth gives freely.
static void thread_triangle(bound_mesh *bound, const uint16_t corners[3]) {
    float lengths[3];
    for (int c = 0; c < 3; c++)
        lengths[c] = (float)vec3_length(
            vec3_sub(bound->places[corners[c]], bound->places[corners[(c + 1) % 3]]));
    for (int c = 0; c < 3; c++) {
        uint16_t a = corners[c], b = corners[(c + 1) % 3];
        throng_spring thread = {{a < b ? a : b, a < b ? b : a}, 0, GIVE * lengths[c], {0}};
        if (lengths[c] > lengths[(c + 1) % 3] && lengths[c] > lengths[(c + 2) % 3])
            thread.longest = INFINITY;
        double first = bound->bindings[thread.ends[0]].share;
        double both = first + bound->bindings[thread.ends[1]].share + 1e-6;
        thread.shares[0] = (float)(first / both);
        thread.shares[1] = (float)((both - first) / both);
        bound->threads[bound->thread_count++] = thread;
    }
}

static void thread_mesh(bound_mesh *bound, const uint16_t *indices, uint32_t index_count,
                        const uint16_t *bound_as) {
    bound->thread_count = 0;
    for (const uint16_t *i = indices; i < indices + index_count; i += 3) {
        const uint16_t corners[3] = {bound_as[i[0]], bound_as[i[1]], bound_as[i[2]]};
        if (corners[0] != UNBOUND && corners[1] != UNBOUND && corners[2] != UNBOUND)
            thread_triangle(bound, corners);
    }
    qsort(bound->threads, bound->thread_count, sizeof *bound->threads, by_ends);
    uint32_t kept = 0;
    for (uint32_t t = 0; t < bound->thread_count; t++)
        if (kept == 0 || by_ends(&bound->threads[kept - 1], &bound->threads[t]) != 0)
            bound->threads[kept++] = bound->threads[t];
    bound->thread_count = bound->straight_count = kept;
    while (bound->straight_count > 0 && on_bias(&bound->threads[bound->straight_count - 1]))
        bound->straight_count--;
}

static bool bind_mesh(const throng_cloth *cloth, const throng_part_mesh *mesh, bound_mesh *bound) {
    uint16_t *bound_as = throng_allocate(NULL, mesh->vertex_count, sizeof *bound_as);
    bound->ready = bound_as && throng_reserve(NULL, bound->bindings, mesh->vertex_count + 1) &&
                   throng_reserve(NULL, bound->places, mesh->vertex_count + 1) &&
                   throng_reserve(NULL, bound->threads, mesh->index_count + 1) &&
                   throng_reserve(NULL, bound->middles, mesh->index_count + 1);
    bound->count = bound->outside_count = 0;
    for (uint32_t v = 0; bound->ready && v < mesh->vertex_count; v++) {
        bound_as[v] = UNBOUND;
        if (!throng_vertex_hangs(&cloth->family->vertices[mesh->first_vertex + v])) continue;
        vec3 rest;
        binding b = bound->bindings[bound->count++] = bind_vertex(cloth, mesh, v, &rest);
        if (b.inwards > 0) continue;
        bound->bindings[bound->count - 1] = bound->bindings[bound->outside_count];
        bound->bindings[bound->outside_count] = b;
        bound->places[bound->outside_count] = rest;
        bound_as[v] = (uint16_t)bound->outside_count++;
    }
    if (bound->ready)
        thread_mesh(bound, cloth->family->indices + mesh->first_index, mesh->index_count, bound_as);
    throng_release(NULL, bound_as);
    return bound->ready;
}

// ---- Placing it ----

static vec3 middle_of_thread(const bound_mesh *bound, const throng_spring *thread) {
    return vec3_mix(bound->places[thread->ends[0]], bound->places[thread->ends[1]], 0.5);
}

static void repel(const throng_cage *cage, double margin, vec3 *points, uint32_t count) {
    for (uint32_t i = 0; i < cage->solid_count; i++)
        throng_ellipsoid_repel(&cage->stance.solids[i], margin, points, count);
}

// A knee is small enough to come up between the vertices.
static void lift_threads(const throng_cage *cage, bound_mesh *bound, double margin) {
    for (uint32_t t = 0; t < bound->thread_count; t++)
        bound->middles[t] = middle_of_thread(bound, &bound->threads[t]);
    repel(cage, margin, bound->middles, bound->thread_count);
    for (uint32_t t = 0; t < bound->thread_count; t++)
        bound->middles[t] =
            vec3_sub(bound->middles[t], middle_of_thread(bound, &bound->threads[t]));
    // A vertex has several threads, and each would lift it in full.
    for (uint32_t t = 0; t < bound->thread_count; t++)
        for (int e = 0; e < 2; e++) {
            vec3 *end = &bound->places[bound->threads[t].ends[e]];
            *end = vec3_step(*end, bound->middles[t], 0.45);
        }
}

// Most poses need a round or two.
static void mend(const throng_cage *cage, bound_mesh *bound, double margin) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        // Where cloth is tight, it is drawn closer to the skin.
        if (round >= 3) margin *= 0.85;
        if (round < 2) throng_cage_support(cage, bound->places, bound->outside_count);
        repel(cage, margin, bound->places, bound->outside_count);
        lift_threads(cage, bound, margin);
        double strain = throng_springs_satisfy(bound->threads, bound->straight_count,
                                               cage->stance.give, bound->places);
        if (round > 0 && strain <= SLIGHT_STRAIN) break;
        for (int sweep = 1; sweep < SWEEPS; sweep++)
            throng_springs_satisfy(bound->threads, bound->straight_count, cage->stance.give,
                                   bound->places);
    }
}

static int8_t in_127ths(double x) { return (int8_t)(127 * x + (x < 0 ? -0.49 : 0.49)); }

bool throng_cloth_place(throng_cloth *cloth, throng_layer layer, uint32_t level,
                        const float feet[3], double share, throng_cloth_vertex *out) {
    const throng_part_mesh *mesh = throng_cloth_mesh(cloth, layer, level);
    bound_mesh *bound = &cloth->meshes[layer][level];
    if (!bound->ready && !bind_mesh(cloth, mesh, bound)) return false;
    memset(out, 0, mesh->vertex_count * sizeof *out);
    const vec3 *masses = cloth->cage.masses;
    for (uint32_t i = 0; i < bound->count; i++) {
        const binding *b = &bound->bindings[i];
        patch p = patch_at(masses, b->ring, b->column);
        // The inside is drawn up, so that it stays hidden however the hem twists.
        bound->places[i] = b->inwards > 0
                               ? vec3_mix(p.point, middle_of(masses, 0.6 * b->ring), b->inwards)
                               : vec3_add(p.point, out_of_patch(&p, b->offset));
        vec3 normal = out_of_patch(&p, b->normal);
        out[b->vertex] = (throng_cloth_vertex){
            .normal = {in_127ths(normal.x), in_127ths(normal.y), in_127ths(normal.z)},
            .share = in_127ths(share * b->share)};
    }
    bool outer = layer == THRONG_LAYER_TOP && cloth->moves[THRONG_LAYER_BOTTOM];
    if (level <= THRONG_LAST_CLOTH_LEVEL)
        mend(&cloth->cage, bound, MARGIN + level * COARSE_MARGIN + outer * LAYER_GAP);
    for (uint32_t i = 0; i < bound->count; i++) {
        float *position = out[bound->bindings[i].vertex].position;
        position[0] = feet[0] + (float)bound->places[i].x;
        position[1] = feet[1] + (float)bound->places[i].y;
        position[2] = feet[2] + (float)bound->places[i].z;
    }
    return true;
}
