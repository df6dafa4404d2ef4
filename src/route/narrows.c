#include "route/narrows.h"

#include <throng/world.h>

#define WIDEST (2 * THRONG_MAX_RADIUS * THRONG_METRE) // Any body fits a wider gap.
#define NEAR_END 8.0                                  // Units within which a wall's end will do.
#define MAX_FEET 16
#define MAX_STEPS 256

typedef struct foot {
    uint32_t from, to; // The wall's vertices, with the corner on its left.
} foot;

static bool faces(const throng_mesh *mesh, uint32_t edge, throng_spot corner) {
    throng_spot a = throng_tail(mesh, edge), b = throng_head(mesh, edge);
    double length = throng_distance(a, b), along = throng_project(a, b, corner) * length;
    int64_t aside = throng_turn(a, b, corner);
    return along > NEAR_END && along < length - NEAR_END && aside > 0 &&
           (double)aside < WIDEST * length;
}

// Goes outwards from `edge` for as long as the corner faces an edge, and returns the wall that it
// comes to. Of a triangle's two far edges, only the longer can face the corner and still be nearer
// to it than the triangle's vertices.
static uint32_t find_wall(const throng_mesh *mesh, uint32_t edge, throng_spot corner) {
    for (int step = 0; step < MAX_STEPS && faces(mesh, edge, corner); step++) {
        if (mesh->edges[edge].border.ring) return edge;
        uint32_t twin = mesh->edges[edge].twin;
        if (twin == THRONG_NONE) break;
        throng_spot apex = throng_tail(mesh, throng_previous(twin));
        bool right_longer = throng_distance(apex, throng_tail(mesh, edge)) >
                            throng_distance(apex, throng_tail(mesh, twin));
        edge = right_longer ? throng_next(twin) : throng_previous(twin);
    }
    return THRONG_NONE;
}

// Rounded into the wall, so that it never stands in the way of a line along that wall.
static throng_spot foot_on(throng_spot a, throng_spot b, throng_spot corner) {
    throng_spot p = throng_nearest_on(a, b, corner);
    if (throng_turn(a, b, p) <= 0) return p;
    int32_t dx = b.x - a.x, dy = b.y - a.y;
    if (fabs((double)dx) > fabs((double)dy)) p.y += dx > 0 ? -1 : 1;
    else p.x += dy > 0 ? 1 : -1;
    return p;
}

static uint32_t find_feet(const throng_mesh *mesh, const throng_corner *corner, uint32_t vertex,
                          foot *feet) {
    uint32_t count = 0, first = mesh->vertices[vertex].edge, edge = first;
    do {
        uint32_t wall = find_wall(mesh, throng_next(edge), corner->at);
        if (wall != THRONG_NONE && mesh->edges[wall].border.ground > 0) {
            throng_spot p =
                throng_nearest_on(throng_tail(mesh, wall), throng_head(mesh, wall), corner->at);
            // Otherwise one of the corner's own walls runs nearer, and the narrows is further on.
            double slack = 2.0 * throng_distance(corner->at, p);
            if ((double)throng_along(corner->at, p, corner->before) <=
                    slack + 2 * throng_distance(corner->at, corner->before) &&
                (double)throng_along(corner->at, p, corner->after) <=
                    slack + 2 * throng_distance(corner->at, corner->after))
                feet[count++] = (foot){mesh->edges[wall].from, mesh->edges[throng_next(wall)].from};
        }
        edge = throng_swing(mesh, edge);
    } while (edge != first && count < MAX_FEET);
    return count;
}

bool throng_mark_narrows(throng_area *ground, const throng_corner *corners,
                         const uint32_t *vertices, uint32_t count) {
    throng_mesh *mesh = &ground->mesh;
    for (uint32_t i = 0; i < count; i++) {
        foot feet[MAX_FEET];
        uint32_t found = find_feet(mesh, &corners[i], vertices[i], feet);
        for (uint32_t k = 0; k < found; k++) {
            uint32_t wall = throng_mesh_find_edge(mesh, feet[k].from, feet[k].to);
            if (wall == THRONG_NONE) continue; // Found twice, and already split.
            throng_mesh_split(
                mesh, wall,
                foot_on(throng_tail(mesh, wall), throng_head(mesh, wall), corners[i].at));
        }
    }
    return !mesh->failed && throng_area_index(ground);
}
