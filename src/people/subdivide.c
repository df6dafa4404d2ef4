// Catmull and Clark (1978), with open borders kept as cubic B-splines.
#include <assert.h>

#include "people/draft.h"

#define NO_EDGE UINT32_MAX

// Finds the edge between two vertices, adding it if it is new.
static uint32_t edge_between(throng_draft *draft, uint32_t a, uint32_t b) {
    uint32_t low = a < b ? a : b, high = a < b ? b : a;
    for (uint32_t e = draft->first_edge[low]; e != NO_EDGE; e = draft->edges[e].next)
        if (draft->edges[e].ends[1] == high) return e;
    assert(draft->edge_count < DRAFT_CAPACITY);
    draft->edges[draft->edge_count] = (draft_edge){{low, high}, draft->first_edge[low], 0};
    return draft->first_edge[low] = draft->edge_count++;
}

static uint32_t edge_after(throng_draft *draft, const draft_face *face, uint32_t corner) {
    return edge_between(draft, face->corners[corner], face->corners[(corner + 1) % face->count]);
}

static void find_edges(throng_draft *draft) {
    draft->edge_count = 0;
    for (uint32_t v = 0; v < draft->vertex_count; v++) draft->first_edge[v] = NO_EDGE;
    for (uint32_t f = 0; f < draft->face_count; f++)
        for (uint32_t c = 0; c < draft->faces[f].count; c++)
            draft->edges[edge_after(draft, &draft->faces[f], c)].faces++;
}

// Appends `count` zeroed vertices.
static draft_vertex *append(throng_draft *draft, uint32_t count) {
    assert(draft->vertex_count + count <= DRAFT_CAPACITY);
    draft_vertex *first = &draft->vertices[draft->vertex_count];
    for (uint32_t i = 0; i < count; i++) first[i] = (draft_vertex){0};
    draft->vertex_count += count;
    return first;
}

static void place_new_vertices(throng_draft *draft, draft_vertex *on_edges,
                               draft_vertex *on_faces) {
    for (uint32_t f = 0; f < draft->face_count; f++) {
        const draft_face *face = &draft->faces[f];
        for (uint32_t c = 0; c < face->count; c++)
            throng_draft_accumulate(&on_faces[f], &draft->vertices[face->corners[c]],
                                    1.0 / face->count);
        for (uint32_t c = 0; c < face->count; c++) {
            uint32_t e = edge_after(draft, face, c);
            if (draft->edges[e].faces == 2)
                throng_draft_accumulate(&on_edges[e], &on_faces[f], 0.25);
        }
    }
    for (uint32_t e = 0; e < draft->edge_count; e++)
        for (int end = 0; end < 2; end++)
            throng_draft_accumulate(&on_edges[e], &draft->vertices[draft->edges[e].ends[end]],
                                    draft->edges[e].faces == 2 ? 0.25 : 0.5);
}

// Both rules are written in terms of the new vertices, so that the old can move in place.
static void move_old_vertices(throng_draft *draft, const draft_vertex *on_edges,
                              const draft_vertex *on_faces) {
    uint8_t valence[DRAFT_CAPACITY] = {0};
    bool on_border[DRAFT_CAPACITY] = {0};
    for (uint32_t e = 0; e < draft->edge_count; e++)
        for (int end = 0; end < 2; end++) {
            valence[draft->edges[e].ends[end]]++;
            on_border[draft->edges[e].ends[end]] |= draft->edges[e].faces != 2;
        }
    for (uint32_t v = 0; v < draft->first_edge_vertex; v++) {
        if (valence[v] == 0) continue;
        draft_vertex old = draft->vertices[v];
        draft->vertices[v] = (draft_vertex){0};
        throng_draft_accumulate(&draft->vertices[v], &old,
                                on_border[v] ? 0.5 : 1 - 3.0 / valence[v]);
    }
    for (uint32_t e = 0; e < draft->edge_count; e++)
        for (int end = 0; end < 2; end++) {
            uint32_t v = draft->edges[e].ends[end];
            double along_border = draft->edges[e].faces == 2 ? 0 : 0.25;
            throng_draft_accumulate(&draft->vertices[v], &on_edges[e],
                                    on_border[v] ? along_border : 4 / square(valence[v]));
        }
    for (uint32_t f = 0; f < draft->face_count; f++)
        for (uint32_t c = 0; c < draft->faces[f].count; c++) {
            uint32_t v = draft->faces[f].corners[c];
            if (!on_border[v])
                throng_draft_accumulate(&draft->vertices[v], &on_faces[f], -1 / square(valence[v]));
        }
}

static void split_faces(throng_draft *draft, uint32_t first_face_vertex) {
    for (uint32_t f = 0, count = draft->face_count; f < count; f++) {
        draft_face old = draft->faces[f];
        assert(draft->face_count + old.count <= DRAFT_CAPACITY);
        for (uint32_t c = 0; c < old.count; c++) {
            uint32_t next = edge_after(draft, &old, c);
            uint32_t previous = edge_after(draft, &old, (c + old.count - 1) % old.count);
            draft->faces[c == 0 ? f : draft->face_count++] =
                (draft_face){{old.corners[c], draft->first_edge_vertex + next,
                              first_face_vertex + f, draft->first_edge_vertex + previous},
                             4,
                             old.zone};
        }
    }
}

static void split_loop(throng_draft *draft, draft_loop *loop) {
    draft_loop old = *loop;
    assert(2 * old.count <= LOOP_CAPACITY);
    loop->count = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        uint32_t edge = edge_between(draft, old.vertices[i], old.vertices[(i + 1) % old.count]);
        loop->vertices[loop->count++] = old.vertices[i];
        loop->vertices[loop->count++] = draft->first_edge_vertex + edge;
    }
}

void throng_draft_subdivide(throng_draft *draft, draft_loop *border) {
    find_edges(draft);
    draft->first_edge_vertex = draft->vertex_count;
    draft_vertex *on_edges = append(draft, draft->edge_count);
    uint32_t first_face_vertex = draft->vertex_count;
    draft_vertex *on_faces = append(draft, draft->face_count);
    place_new_vertices(draft, on_edges, on_faces);
    move_old_vertices(draft, on_edges, on_faces);
    split_faces(draft, first_face_vertex);
    if (border) split_loop(draft, border);
}
