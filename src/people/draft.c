#include "people/draft.h"

#include <assert.h>
#include <string.h>

void throng_draft_clear(throng_draft *draft) {
    draft->vertex_count = draft->face_count = 0;
    draft->zone = ZONE_TRUNK;
    draft->flipped = false;
}

draft_vertex *throng_draft_vertex(throng_draft *draft, draft_loop *loop) {
    assert(draft->vertex_count < DRAFT_CAPACITY && loop->count < LOOP_CAPACITY);
    loop->vertices[loop->count++] = draft->vertex_count;
    return memset(&draft->vertices[draft->vertex_count++], 0, sizeof(draft_vertex));
}

static void add_face(throng_draft *draft, const uint32_t *corners, uint32_t count) {
    assert(draft->face_count < DRAFT_CAPACITY);
    draft_face *face = &draft->faces[draft->face_count++];
    *face = (draft_face){.count = count, .zone = draft->zone};
    for (uint32_t i = 0; i < count; i++)
        face->corners[i] = corners[draft->flipped ? (count - i) % count : i];
}

void throng_draft_triangle(throng_draft *draft, uint32_t a, uint32_t b, uint32_t c) {
    add_face(draft, (uint32_t[]){a, b, c}, 3);
}

void throng_draft_quad(throng_draft *draft, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_face(draft, (uint32_t[]){a, b, c, d}, 4);
}

static uint32_t around(const draft_loop *loop, uint32_t i) {
    return loop->vertices[i < loop->count ? i : 0];
}

static void zip(throng_draft *draft, const draft_loop *from, const draft_loop *to) {
    for (uint32_t i = 0, j = 0; i < from->count || j < to->count;) {
        if ((2 * i + 1) * to->count < (2 * j + 1) * from->count) {
            throng_draft_triangle(draft, around(from, i), around(from, i + 1), around(to, j));
            i++;
        } else {
            throng_draft_triangle(draft, around(from, i), around(to, j + 1), around(to, j));
            j++;
        }
    }
}

void throng_draft_strip(throng_draft *draft, const draft_loop *from, const draft_loop *to) {
    for (uint32_t i = 0; i + 1 < from->count; i++)
        throng_draft_quad(draft, from->vertices[i], from->vertices[i + 1], to->vertices[i + 1],
                          to->vertices[i]);
}

void throng_draft_bridge(throng_draft *draft, const draft_loop *from, const draft_loop *to) {
    if (from->count != to->count) {
        zip(draft, from, to);
        return;
    }
    throng_draft_strip(draft, from, to);
    uint32_t last = from->count - 1;
    throng_draft_quad(draft, from->vertices[last], from->vertices[0], to->vertices[0],
                      to->vertices[last]);
}

draft_vertex *throng_draft_cap(throng_draft *draft, const draft_loop *from, vec3 lift) {
    draft_loop tip = {0};
    draft_vertex *centre = throng_draft_vertex(draft, &tip);
    for (uint32_t i = 0; i < from->count; i++) {
        throng_draft_accumulate(centre, &draft->vertices[from->vertices[i]], 1.0 / from->count);
        throng_draft_triangle(draft, from->vertices[i], around(from, i + 1), tip.vertices[0]);
    }
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) centre->at[s] = vec3_add(centre->at[s], lift);
    return centre;
}

void throng_draft_accumulate(draft_vertex *sum, const draft_vertex *vertex, double share) {
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
        sum->at[s] = vec3_step(sum->at[s], vertex->at[s], share);
    for (int j = 0; j < THRONG_BONE_COUNT; j++) sum->weights[j] += vertex->weights[j] * share;
    for (int m = 0; m < 2; m++) sum->marks[m] += vertex->marks[m] * share;
    sum->hidden += vertex->hidden * share;
}
