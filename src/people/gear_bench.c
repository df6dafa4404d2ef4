#include "people/gear_bench.h"

#include <assert.h>

enum { SWAY_RAMP = 320 }; // Millimetres over which a strap goes from still to swinging.

gear_frame throng_gear_frame(const gear_frame *outer, vec3 origin, vec3 facing, vec3 up) {
    gear_frame turn = *outer;
    turn.origin = (vec3){0};
    vec3 x = vec3_unit(facing), y = vec3_unit(vec3_cross(up, x));
    return (gear_frame){frame_point(outer, origin), frame_point(&turn, x), frame_point(&turn, y),
                        frame_point(&turn, vec3_cross(x, y))};
}

static void weigh(const gear_bench *b, draft_vertex *vertex) {
    if (b->bone >= 0) {
        vertex->weights[b->bone] = 1;
    } else if (b->bone == ON_ARM) {
        throng_weigh_arm(vertex, b->arm_at, b->arm_side);
        throng_weigh_grip(vertex, b->arm_at, b->arm_side);
    } else {
        throng_weigh_torso(vertex, false);
        double sway =
            ramp(b->sways_from, b->sways_from - SWAY_RAMP, vertex->at[THRONG_SHAPE_BASE].z);
        for (int j = 0; j < THRONG_BONE_COUNT; j++) vertex->weights[j] *= 1 - sway;
        vertex->weights[THRONG_SWAY] = sway;
    }
}

void throng_gear_put(gear_bench *b, draft_loop *loop, vec3 point, double along, double inset) {
    throng_draft *draft = &b->model->draft;
    point = frame_point(&b->frame, point);
    if (b->shape != THRONG_SHAPE_BASE) {
        draft->vertices[b->next_vertex++].at[b->shape] = point;
        return;
    }
    draft_vertex *vertex = throng_draft_vertex(draft, loop);
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) vertex->at[s] = point;
    vertex->marks[0] = (double)b->stuff * STUFF_STRIDE + along;
    vertex->marks[1] = inset;
    weigh(b, vertex);
}

static bool is_mirrored(const gear_frame *f) { return vec3_dot(vec3_cross(f->x, f->y), f->z) < 0; }

void throng_gear_join(gear_bench *b, const draft_loop *from, const draft_loop *to, bool closed) {
    if (b->shape != THRONG_SHAPE_BASE) return;
    b->model->draft.flipped = is_mirrored(&b->frame);
    if (closed) throng_draft_bridge(&b->model->draft, from, to);
    else throng_draft_strip(&b->model->draft, from, to);
}

void throng_gear_close(gear_bench *b, const draft_loop *from, bool reversed, vec3 tip, double along,
                       double inset) {
    draft_loop centre = {0};
    throng_gear_put(b, &centre, tip, along, inset);
    if (b->shape != THRONG_SHAPE_BASE) return;
    b->model->draft.flipped = is_mirrored(&b->frame) != reversed;
    for (uint32_t i = 0; i < from->count; i++)
        throng_draft_triangle(&b->model->draft, from->vertices[i],
                              from->vertices[(i + 1) % from->count], centre.vertices[0]);
}

static draft_loop tube_section(gear_bench *b, gear_node node, vec3 heading, uint32_t sides,
                               double along) {
    vec3 across = vec3_unit(vec3_cross(node.out, heading)), out = vec3_cross(heading, across);
    draft_loop ring = {0};
    if (sides == 1) {
        for (int side = 1; side >= -1; side -= 2)
            throng_gear_put(
                b, &ring, vec3_step(vec3_step(node.at, out, node.depth), across, side * node.width),
                along, 0);
        return ring;
    }
    // The gain makes four sides a whole rectangle.
    double gain = sides == 4 ? 1.3 : throng_ring_gain(sides);
    for (uint32_t k = 0; k < sides; k++) {
        double angle = 2 * HALF_TURN * (k + 0.5) / sides, aside = gain * cos(angle);
        vec3 point = vec3_step(node.at, across, node.width * aside);
        throng_gear_put(b, &ring, vec3_step(point, out, node.depth * gain * sin(angle)), along,
                        node.width * (1 - fabs(aside)));
    }
    return ring;
}

void throng_gear_tube(gear_bench *b, const gear_node *nodes, uint32_t count, uint32_t sides,
                      bool ring) {
    draft_loop first = {0}, last = {0};
    double along = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t before = i > 0 ? i - 1 : ring ? count - 1 : 0;
        uint32_t after = i + 1 < count ? i + 1 : ring ? 0 : i;
        // Round a ring the distance goes out and back, so that it has no jump.
        if (i > 0)
            along += (ring && 2 * i > count ? -1 : 1) *
                     vec3_length(vec3_sub(nodes[i].at, nodes[before].at));
        vec3 heading = vec3_unit(vec3_sub(nodes[after].at, nodes[before].at));
        draft_loop section = tube_section(b, nodes[i], heading, sides, along);
        if (i == 0) first = section;
        else throng_gear_join(b, &last, &section, sides > 1);
        last = section;
    }
    if (ring) {
        throng_gear_join(b, &last, &first, sides > 1);
    } else if (sides > 3) {
        throng_gear_close(b, &first, true, nodes[0].at, 0, 0);
        throng_gear_close(b, &last, false, nodes[count - 1].at, along, 0);
    }
}

gear_node throng_gear_node_at(const gear_node *nodes, uint32_t count, double t) {
    uint32_t i = (uint32_t)fmin(t, count - 2);
    const gear_node *from = &nodes[i], *to = from + 1;
    vec3 leaving = vec3_scale(vec3_sub(to->at, from[i > 0 ? -1 : 0].at), i > 0 ? 0.5 : 1);
    bool more = i + 2 < count;
    vec3 arriving = vec3_scale(vec3_sub(to[more].at, from->at), more ? 0.5 : 1);
    t -= i;
    vec3 at = vec3_mix(from->at, to->at, t * t * (3 - 2 * t));
    at = vec3_step(vec3_step(at, leaving, t * square(1 - t)), arriving, t * t * (t - 1));
    return (gear_node){at, vec3_mix(from->out, to->out, t), mix(from->width, to->width, t),
                       mix(from->depth, to->depth, t)};
}

void throng_gear_curve(gear_bench *b, const gear_node *nodes, uint32_t count, uint32_t steps,
                       uint32_t sides) {
    gear_node path[MOST_NODES];
    uint32_t points = (count - 1) * steps + 1;
    assert(points <= MOST_NODES);
    for (uint32_t i = 0; i < points; i++)
        path[i] = throng_gear_node_at(nodes, count, (double)i / steps);
    throng_gear_tube(b, path, points, sides, false);
}

void throng_gear_rod(gear_bench *b, vec3 from, vec3 to, double radius, uint32_t sides) {
    vec3 out = {0.3, 0.8, 0.5}; // Any direction that no rod has.
    throng_gear_tube(b, (gear_node[]){{from, out, radius, radius}, {to, out, radius, radius}}, 2,
                     sides, false);
}

static vec3 box_point(const gear_box *box, vec3 p) {
    double up = (1 + p.z / box->half.z) / 2;
    // The back stays flat, since it lies against something.
    double x = (p.x + box->half.x) * (1 - box->thinning * up) - box->half.x;
    return vec3_add(box->centre, (vec3){x, p.y * (1 - box->narrowing * up), p.z});
}

static draft_loop box_outline(gear_bench *b, const gear_box *box, uint32_t points, double x,
                              double inset) {
    draft_loop ring = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        double left = corner == 0 || corner == 3 ? 1 : -1, up = corner < 2 ? 1 : -1;
        double radius = fmax((up > 0 ? box->top_corner : box->bottom_corner) - inset, 1);
        for (uint32_t k = 0; k < points; k++) {
            double angle = HALF_TURN / 2 * (corner + (points > 1 ? k / (points - 1.0) : 0.5));
            vec3 p = {x, left * (box->half.y - inset - radius) + radius * cos(angle),
                      up * (box->half.z - inset - radius) + radius * sin(angle)};
            throng_gear_put(b, &ring, box_point(box, p), p.z, inset);
        }
    }
    return ring;
}

void throng_gear_box(gear_bench *b, gear_box box) {
    // How far in from the side and back from the face each outline is, in radii of the edge.
    static const struct {
        double in, back;
        uint32_t coarsest;
    } steps[] = {{1, 0, 2}, {0.3, 0.3, 0}, {0, 1, 3}};
    uint32_t coarser = b->level == 0 ? box.coarser : 3, points = 4 - coarser;
    double deepest = fmin(box.half.y, box.half.z);
    draft_loop last = {0};
    bool started = false;
    for (int i = 0; i < 6; i++) {
        int step = i < 3 ? i : 5 - i;
        if (coarser > steps[step].coarsest || (i < 2 && coarser == 2)) continue;
        double x =
            (i < 3 ? -1 : 1) * (box.half.x - (coarser > 2 ? 0.3 : 1) * box.edge * steps[step].back);
        draft_loop ring = box_outline(b, &box, points, x, box.edge * steps[step].in);
        if (started) throng_gear_join(b, &last, &ring, true);
        else
            throng_gear_close(b, &ring, true, box_point(&box, (vec3){-box.half.x, 0, 0}), 0,
                              deepest);
        last = ring;
        started = true;
    }
    throng_gear_close(b, &last, false, box_point(&box, (vec3){box.half.x + box.bulge, 0, 0}), 0,
                      deepest);
}
