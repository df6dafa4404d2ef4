#include "people/thinning.h"

#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "people/quadric.h"

// The millimetres of error that a whole unit of each is worth.
#define NORMAL_WORTH 2.0
#define OPENNESS_WORTH 6.0
#define BONE_WORTH 16.0
#define MARK_WORTH 0.1
#define BORDER_WIDTH 12.0 // A hem counts as a wall of this many millimetres.
#define CRUMB 2.0  // The area of the smallest piece that is kept, over the root of the error.
#define LIFT 1.2   // The planes round a vertex understate how far its new faces sag.
#define GROWTH 3.0 // Of the error that is allowed, from one round to the next.

enum { EASY_ROUNDS = 4, MOST_ROUNDS = 24, NOWHERE = UINT16_MAX };

typedef struct patch {
    quadric_point point;
    vec3 normal;
    throng_quadric quadric;
} patch;

// Every round runs through all of these, so what is bulky is kept apart.
typedef struct corner {
    patch *patch;
    uint32_t first, count; // In `fans`.
    uint16_t into;         // Its cheapest merge, which costs `error`.
    float error, piece_area;
    bool on_border, settled; // A settled one's neighbours are as they were when it was priced.
} corner;

typedef struct thinner {
    throng_thinning how;
    corner *corners;
    patch *patches;
    uint16_t *indices;
    uint32_t *fans; // For each vertex in turn, where `indices` has it.
    uint64_t *keys;
    uint32_t corner_count, index_count;
} thinner;

static vec3 vec3_of(const float *v, double scale) {
    return (vec3){scale * v[0], scale * v[1], scale * v[2]};
}

static void read_patch(const throng_family *family, uint32_t index, patch *p) {
    const throng_body_vertex *v = &family->vertices[index];
    const throng_offset *offsets = &family->offsets[(size_t)index * THRONG_OFFSET_COUNT];
    p->normal = vec3_of(v->normal, 1);
    vec3 turned = vec3_scale(p->normal, NORMAL_WORTH);
    // Two bones that meet always differ in one of these sums, so joints keep their rings.
    double bones[2] = {0};
    for (int i = 0; i < 4; i++) {
        bones[0] += BONE_WORTH * v->weights[i] / 255 * (v->bones[i] % 2);
        bones[1] += BONE_WORTH * v->weights[i] / 255 * (v->bones[i] % 3) / 1.5;
    }
    p->point = (quadric_point){
        vec3_of(v->position, 1000),
        {turned.x, turned.y, turned.z, bones[0], bones[1], OPENNESS_WORTH * v->openness,
         MARK_WORTH * v->marks[0], MARK_WORTH * v->marks[1],
         vec3_dot(p->normal, vec3_of(offsets[THRONG_SHAPE_WOMAN - 1].position, 700)),
         vec3_dot(p->normal, vec3_of(offsets[THRONG_SHAPE_HEAVY_MAN - 1].position, 550))}};
}

static void list_fans(thinner *t) {
    for (uint32_t v = 0; v < t->corner_count; v++) t->corners[v].count = 0;
    for (uint32_t i = 0; i < t->index_count; i++) t->corners[t->indices[i]].count++;
    for (uint32_t v = 0, total = 0; v < t->corner_count; v++) {
        t->corners[v].first = total;
        total += t->corners[v].count;
        t->corners[v].count = 0;
    }
    for (uint32_t i = 0; i < t->index_count; i++) {
        corner *c = &t->corners[t->indices[i]];
        t->fans[c->first + c->count++] = i;
    }
}

// The vertex that comes so many `steps` after `c` in one of its triangles.
static uint16_t beside(const thinner *t, const corner *c, uint32_t triangle, uint32_t steps) {
    uint32_t at = t->fans[c->first + triangle];
    return t->indices[at - at % 3 + (at + steps) % 3];
}

static uint32_t triangles_between(const thinner *t, const corner *c, uint16_t other) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < c->count; i++)
        shared += beside(t, c, i, 1) == other || beside(t, c, i, 2) == other;
    return shared;
}

static corner *piece_of(const thinner *t, uint16_t vertex) {
    corner *c = &t->corners[vertex];
    while (&t->corners[c->into] != c) {
        c->into = t->corners[c->into].into;
        c = &t->corners[c->into];
    }
    return c;
}

// Buttons, cords and wisps would each keep a few triangles, however small they were on screen.
static void drop_crumbs(thinner *t) {
    for (uint32_t v = 0; v < t->corner_count; v++) t->corners[v].into = (uint16_t)v;
    for (uint32_t i = 0; i < t->index_count; i++)
        piece_of(t, t->indices[i])->into = piece_of(t, t->indices[i - i % 3])->into;
    for (const uint16_t *i = t->indices; i < t->indices + t->index_count; i += 3) {
        vec3 from = t->corners[i[0]].patch->point.place;
        vec3 cross = vec3_cross(vec3_sub(t->corners[i[1]].patch->point.place, from),
                                vec3_sub(t->corners[i[2]].patch->point.place, from));
        piece_of(t, i[0])->piece_area += (float)vec3_length(cross) / 2;
    }
    double largest = t->how.may_vanish ? INFINITY : 0;
    for (uint32_t v = 0; v < t->corner_count; v++)
        largest = fmax(largest, t->corners[v].piece_area);
    // Half, so that both of a pair stay.
    double least = fmin(CRUMB * sqrt(t->how.most_error), largest / 2);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < t->index_count; i++)
        if (piece_of(t, t->indices[i])->piece_area >= least) t->indices[kept++] = t->indices[i];
    t->index_count = kept;
}

static void weigh_surface(thinner *t) {
    for (const uint16_t *i = t->indices; i < t->indices + t->index_count; i += 3) {
        corner *at[3] = {&t->corners[i[0]], &t->corners[i[1]], &t->corners[i[2]]};
        throng_quadric own = throng_quadric_of_triangle(&at[0]->patch->point, &at[1]->patch->point,
                                                        &at[2]->patch->point);
        for (int k = 0; k < 3; k++) {
            corner *from = at[k], *to = at[(k + 1) % 3];
            throng_quadric_add(&from->patch->quadric, &own);
            if (triangles_between(t, from, i[(k + 1) % 3]) == 2) continue;
            vec3 edge = vec3_sub(to->patch->point.place, from->patch->point.place);
            vec3 outwards =
                vec3_unit(vec3_cross(edge, vec3_add(from->patch->normal, to->patch->normal)));
            for (int end = 0; end < 2; end++) {
                corner *c = end ? to : from;
                throng_quadric_add_plane(&c->patch->quadric, outwards, c->patch->point.place,
                                         BORDER_WIDTH * vec3_length(edge));
                c->on_border = true;
            }
        }
    }
}

// It may not fold a triangle over, pinch the surface or draw a border inwards.
static bool may_merge(const thinner *t, const corner *c, uint16_t into) {
    const corner *target = &t->corners[into];
    uint32_t shared = triangles_between(t, c, into), joined = 0;
    if (shared != (c->on_border ? 1U : 2U) || c->count + target->count <= 3 * shared) return false;
    for (uint32_t i = 0; i < c->count; i++) {
        uint16_t a = beside(t, c, i, 1), b = beside(t, c, i, 2);
        if (a != into && triangles_between(t, target, a) > 0) joined++;
        if (a == into || b == into) continue;
        vec3 from = t->corners[a].patch->point.place,
             edge = vec3_sub(t->corners[b].patch->point.place, from);
        vec3 before = vec3_cross(edge, vec3_sub(c->patch->point.place, from));
        vec3 after = vec3_cross(edge, vec3_sub(target->patch->point.place, from));
        double agreement = vec3_dot(before, after);
        if (agreement <= 0 ||
            square(agreement) < 0.25 * vec3_dot(before, before) * vec3_dot(after, after))
            return false;
    }
    return joined <= shared;
}

// Most merges are allowed, and most prices are never used, so at first it is not `wary`.
static void price(const thinner *t, corner *c, bool wary) {
    c->into = NOWHERE;
    c->settled = true;
    if (c->on_border && t->how.keeps_borders) return;
    double least = t->how.most_error;
    for (uint32_t i = 0; i < c->count; i++)
        for (uint32_t steps = 1; steps <= 1U + c->on_border; steps++) {
            uint16_t into = beside(t, c, i, steps);
            double error = throng_quadric_error(&c->patch->quadric, &t->corners[into].patch->point);
            if (error >= least || (wary && !may_merge(t, c, into))) continue;
            least = error;
            c->into = into;
        }
    c->error = (float)least;
}

// `fans` is out of date for the neighbours, which is why they wait for the next round.
static void merge(thinner *t, corner *c) {
    throng_quadric_add(&t->corners[c->into].patch->quadric, &c->patch->quadric);
    c->settled = false;
    for (uint32_t i = 0; i < c->count; i++) {
        t->corners[beside(t, c, i, 1)].settled = t->corners[beside(t, c, i, 2)].settled = false;
        t->indices[t->fans[c->first + i]] = c->into;
    }
}

// Returns whether anything was merged.
static bool merge_cheapest(thinner *t, double most_error) {
    uint32_t count = 0, kept = 0;
    for (uint32_t v = 0; v < t->corner_count; v++) {
        corner *c = &t->corners[v];
        if (!c->settled) price(t, c, false);
        if (c->into == NOWHERE || c->error > most_error) continue;
        uint32_t bits;
        memcpy(&bits, &c->error, sizeof bits);
        t->keys[count++] = (uint64_t)bits << 32 | v;
    }
    if (count == 0) return false;
    throng_sort_keys(t->keys, count);
    for (uint32_t k = 0; k < count; k++) {
        corner *c = &t->corners[(uint32_t)t->keys[k]];
        if (!c->settled || !t->corners[c->into].settled) continue;
        if (may_merge(t, c, c->into)) merge(t, c);
        else price(t, c, true);
    }
    for (const uint16_t *i = t->indices; i < t->indices + t->index_count; i += 3) {
        if (i[0] == i[1] || i[1] == i[2] || i[2] == i[0]) continue;
        memmove(t->indices + kept, i, 3 * sizeof *i);
        kept += 3;
    }
    t->index_count = kept;
    list_fans(t);
    return true;
}

// Flat faces cut inside the curves that they stand for. This is how far out, in millimetres, a
// vertex makes up for that.
static double lift_of(const thinner *t, const corner *c) {
    if (t->how.lies_under) return 0;
    quadric_point inside = c->patch->point, outside = c->patch->point;
    inside.place = vec3_sub(inside.place, c->patch->normal);
    outside.place = vec3_add(outside.place, c->patch->normal);
    double in = throng_quadric_error(&c->patch->quadric, &inside);
    double out = throng_quadric_error(&c->patch->quadric, &outside);
    double bend = in + out - 2 * throng_quadric_error(&c->patch->quadric, &c->patch->point);
    return LIFT * (in - out) / (2 * fmax(bend, c->patch->quadric.area + 1e-6));
}

bool throng_family_reserve(throng_family *family, size_t vertices, size_t indices) {
    vertices += family->vertex_count;
    return throng_reserve(&family->allocator, family->vertices, vertices) &&
           throng_reserve(&family->allocator, family->offsets, vertices * THRONG_OFFSET_COUNT) &&
           throng_reserve(&family->allocator, family->indices, family->index_count + indices);
}

// Vertices are numbered as they are first used, which suits a driver's cache of them.
static bool write_mesh(thinner *t, throng_family *family, uint32_t first_fine,
                       throng_part_mesh *mesh) {
    if (!throng_family_reserve(family, t->corner_count, t->index_count)) return false;
    *mesh = (throng_part_mesh){family->vertex_count, 0, family->index_count, t->index_count};
    for (uint32_t v = 0; v < t->corner_count; v++) t->corners[v].into = NOWHERE;
    for (uint32_t i = 0; i < t->index_count; i++) {
        corner *c = &t->corners[t->indices[i]];
        if (c->into == NOWHERE) {
            c->into = (uint16_t)mesh->vertex_count++;
            size_t from = first_fine + t->indices[i], to = family->vertex_count++;
            throng_body_vertex *vertex = &family->vertices[to];
            *vertex = family->vertices[from];
            float lift = (float)((lift_of(t, c) + t->how.clearance) / 1000);
            for (int k = 0; k < 3; k++) vertex->position[k] += lift * vertex->normal[k];
            memcpy(&family->offsets[to * THRONG_OFFSET_COUNT],
                   &family->offsets[from * THRONG_OFFSET_COUNT],
                   THRONG_OFFSET_COUNT * sizeof(throng_offset));
        }
        family->indices[family->index_count++] = c->into;
    }
    return true;
}

bool throng_thin(throng_family *family, throng_part_mesh fine, throng_thinning how,
                 throng_part_mesh *thinned) {
    const throng_allocator *allocator = &family->allocator;
    thinner t = {how,
                 throng_allocate(allocator, fine.vertex_count, sizeof *t.corners),
                 throng_allocate(allocator, fine.vertex_count, sizeof *t.patches),
                 throng_allocate(allocator, fine.index_count, sizeof *t.indices),
                 throng_allocate(allocator, fine.index_count, sizeof *t.fans),
                 throng_allocate(allocator, fine.vertex_count, sizeof *t.keys),
                 fine.vertex_count,
                 fine.index_count};
    bool made = t.corners && t.patches && t.indices && t.fans && t.keys;
    if (made) {
        memcpy(t.indices, family->indices + fine.first_index, fine.index_count * sizeof *t.indices);
        for (uint32_t v = 0; v < fine.vertex_count; v++) {
            t.corners[v].patch = &t.patches[v];
            read_patch(family, fine.first_vertex + v, &t.patches[v]);
        }
        drop_crumbs(&t);
        list_fans(&t);
        weigh_surface(&t);
        // The cheap merges go first everywhere, or a costly one could take their place.
        for (int round = 0; round < 2 * EASY_ROUNDS; round++)
            merge_cheapest(&t, how.most_error / pow(GROWTH, EASY_ROUNDS - 0.5 * round));
        for (int round = 0; round < MOST_ROUNDS && merge_cheapest(&t, how.most_error);) round++;
        made = write_mesh(&t, family, fine.first_vertex, thinned);
    }
    throng_release(allocator, t.corners);
    throng_release(allocator, t.patches);
    throng_release(allocator, t.indices);
    throng_release(allocator, t.fans);
    throng_release(allocator, t.keys);
    return made;
}
