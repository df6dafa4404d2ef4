// A storey's walls. Small holes in its floor become solid blocks. Every other border gets a wall
// just outside it, with gaps for the links. Nothing stands where a person may.
#include "base/memory.h"
#include "render/models.h"
#include "render/openings.h"

#define THICKNESS 0.24F
#define THINNEST 0.01F
#define SHORTEST_STUB 0.12F       // Of a wall beside a gap.
#define LARGEST_BLOCK 120.0F      // Square metres, unless it is no thicker than a wall or a bench.
#define LARGEST_BLOCK_ALOFT 12.0F // A larger hole in an upper floor is left open, to see through.
#define MAX_BLOCK_CORNERS 512
#define EDGES_IN_PART 256
#define SHADE_REACH 0.9F
#define COLUMN_SPACING 8.0F
#define MOST_COLUMNS 64 // Along one edge.
#define KERB_HEIGHT 0.16F
#define POST_SPACING 1.6F
#define MOST_POSTS 256 // Along one edge.
#define WIDEST_PARTITION 0.7F
#define TOP_COLOUR 0x5a5856

typedef struct border {
    throng_pen pen; // On the floor.
    const throng_place *place;
    const throng_area *ground;
    throng_openings openings;
    bool aloft;              // Whether people can walk underneath.
    float top, bottom;       // Of the walls, from the floor.
    const throng_ring *ring; // The ground is on its left.
} border;

// One end of a stretch of wall, and where it goes when the wall moves out by a metre.
typedef struct wall_end {
    vec3s at, out;
} wall_end;

static vec3s corner(const border *line, uint32_t i) {
    throng_point point = line->ring->points[i % line->ring->count];
    throng_point origin = line->pen.mesh->origin;
    return throng_xyz((float)(point.x - origin.x), (float)(point.y - origin.y), 0);
}

static throng_point on_plan(const border *line, vec3s point) {
    throng_point origin = line->pen.mesh->origin;
    return (throng_point){origin.x + point.x, origin.y + point.y};
}

static vec3s raised(const border *line, vec3s at) { return throng_xyz(at.x, at.y, line->top); }
static vec3s lowered(const border *line, vec3s at) { return throng_xyz(at.x, at.y, line->bottom); }

static float left_of(vec3s a, vec3s b, vec3s point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static vec3s outwards(const border *line, uint32_t edge) {
    vec3s along = glms_vec3_sub(corner(line, edge + 1), corner(line, edge));
    return glms_vec3_normalize(throng_xyz(along.y, -along.x, 0));
}

// Where corner i goes when both its edges move out by a metre, cut short at a spike.
static vec3s mitre(const border *line, uint32_t i) {
    vec3s before = outwards(line, i + line->ring->count - 1), after = outwards(line, i);
    float bend = fmaxf(1 + glms_vec3_dot(before, after), 0.5F);
    return glms_vec3_divs(glms_vec3_add(before, after), bend);
}

static void add_face(const border *line, vec3s a, vec3s b) {
    throng_add_graded_quad(
        throng_pen_with(line->pen, THRONG_WALL_COLOUR, THRONG_PAINT),
        (vec3s[]){lowered(line, a), lowered(line, b), raised(line, b), raised(line, a)}, 0.72F, 1);
}

static void add_inner_face(const border *line, wall_end a, wall_end b) {
    vec3s strip[] = {a.at, b.at, glms_vec3_muladds(b.out, -SHADE_REACH, b.at),
                     glms_vec3_muladds(a.out, -SHADE_REACH, a.at)};
    add_face(line, a.at, b.at);
    if (line->pen.origin.z == 0) throng_add_shade_strip(line->pen, strip, 0.55F);
}

// A mitre would poke into a flight, so ends that are near one are square.
static wall_end end_at(const border *line, uint32_t edge, double share) {
    vec3s at = glms_vec3_lerp(corner(line, edge), corner(line, edge + 1), (float)share);
    if ((share > 0 && share < 1) ||
        throng_openings_near(line->openings, on_plan(line, at), THICKNESS))
        return (wall_end){at, outwards(line, edge)};
    uint32_t i = share > 0 ? edge + 1 : edge;
    return (wall_end){corner(line, i), mitre(line, i)};
}

// ---- Walls ----

static bool is_in_the_way(const border *line, vec3s a, vec3s b) {
    int probes = 2 + (int)fminf(2 * glms_vec3_distance(a, b), 64);
    for (int i = 0; i < probes; i++) {
        throng_point at = on_plan(line, glms_vec3_lerp(a, b, ((float)i + 0.5F) / (float)probes));
        if (throng_area_contains(line->ground, at) || throng_openings_near(line->openings, at, 0))
            return true;
    }
    return false;
}

// Where people pass close behind it, a wall is made thinner until it fits.
static void add_stretch(const border *line, wall_end a, wall_end b) {
    vec3s c, d;
    float thickness = THICKNESS / 0.6F;
    do {
        thickness *= 0.6F;
        c = glms_vec3_muladds(b.out, thickness, b.at);
        d = glms_vec3_muladds(a.out, thickness, a.at);
    } while (thickness > THINNEST && is_in_the_way(line, d, c));
    add_inner_face(line, a, b);
    add_face(line, b.at, c);
    add_face(line, c, d);
    add_face(line, d, a.at);
    throng_add_quad(line->pen, raised(line, a.at), raised(line, b.at), raised(line, c),
                    raised(line, d));
    if (line->aloft)
        throng_add_quad(throng_pen_with(line->pen, THRONG_WALL_COLOUR, THRONG_PAINT),
                        lowered(line, a.at), lowered(line, b.at), lowered(line, c),
                        lowered(line, d));
}

// A drop gets only a kerb and a railing, which hide nobody on the storeys below.
static void add_guard(const border *line, wall_end a, wall_end b) {
    border kerb = *line;
    kerb.top = KERB_HEIGHT;
    add_stretch(&kerb, a, b);
    vec3s from = glms_vec3_muladds(a.out, 0.025F, a.at),
          to = glms_vec3_muladds(b.out, 0.025F, b.at);
    from.z = to.z = THRONG_RAIL_HEIGHT;
    throng_add_rod(line->pen, from, to, 0.025F, 0.025F);
    int bays = (int)glm_clamp(roundf(glms_vec3_distance(from, to) / POST_SPACING), 1, MOST_POSTS);
    for (int i = 0; i <= bays; i++) {
        vec3s top = glms_vec3_lerp(from, to, (float)i / (float)bays);
        throng_add_rod(line->pen, raised(&kerb, top), top, 0.018F, 0.018F);
    }
}

// Whether there is open air behind a wall, and not the next room or more of the same wall.
static bool overlooks_a_drop(const border *line, uint32_t edge, vec3s a, vec3s b) {
    if (!line->aloft) return false;
    vec3s middle = glms_vec3_center(a, b), out = outwards(line, edge);
    vec3s behind = glms_vec3_muladds(out, WIDEST_PARTITION, middle);
    if (throng_area_contains(line->ground, on_plan(line, behind))) return false;
    return glms_vec3_distance(a, b) > WIDEST_PARTITION ||
           throng_openings_near(line->openings, on_plan(line, middle), WIDEST_PARTITION);
}

// The edge of the floor, where there is no wall to hide it.
static void add_sill(const border *line, vec3s a, vec3s b) {
    if (line->bottom < 0)
        throng_add_quad(throng_pen_with(line->pen, THRONG_WALL_COLOUR, THRONG_PAINT),
                        lowered(line, a), lowered(line, b), b, a);
}

static void add_wall(const border *line, uint32_t edge) {
    const throng_point *points = line->ring->points;
    double done = 0;
    while (done < 1) {
        double gap[2];
        throng_openings_next_gap(line->openings, points[edge],
                                 points[(edge + 1) % line->ring->count], done, gap);
        wall_end from = end_at(line, edge, done), to = end_at(line, edge, gap[0]);
        bool whole = done == 0 && gap[0] == 1;
        if (whole || glms_vec3_distance(from.at, to.at) > SHORTEST_STUB) {
            if (overlooks_a_drop(line, edge, from.at, to.at)) add_guard(line, from, to);
            else add_stretch(line, from, to);
            from = to;
        }
        if (!whole) add_sill(line, from.at, end_at(line, edge, gap[1]).at);
        done = gap[1];
    }
}

// ---- Columns ----

// Whether somebody on a lower storey could walk into a column here.
static bool is_over_a_floor(const border *line, throng_point point) {
    double z = line->pen.mesh->base + line->pen.origin.z - THRONG_SLAB_THICKNESS;
    for (uint32_t i = 0; throng_place_ground(line->place, i); i++)
        if (throng_place_height(line->place, i) < z &&
            throng_area_contains(throng_place_ground(line->place, i), point))
            return true;
    return false;
}

static void add_column(const border *line, wall_end under) {
    vec3s at = glms_vec3_muladds(under.out, THICKNESS / 2, under.at);
    throng_point point = on_plan(line, at);
    if (is_over_a_floor(line, point) || throng_openings_near(line->openings, point, THICKNESS))
        return;
    throng_add_rod(throng_pen_with(line->pen, THRONG_WALL_COLOUR, THRONG_PAINT),
                   throng_xyz(at.x, at.y, -line->pen.origin.z), lowered(line, at), 0.1F, 0.1F);
}

// One at each sharp corner of the outside, and more along a long edge.
static void add_columns(const border *line, uint32_t edge) {
    if (!overlooks_a_drop(line, edge, corner(line, edge), corner(line, edge + 1))) return;
    vec3s before = outwards(line, edge + line->ring->count - 1);
    if (glms_vec3_dot(before, outwards(line, edge)) < 0.8F) add_column(line, end_at(line, edge, 0));
    float length = glms_vec3_distance(corner(line, edge), corner(line, edge + 1));
    int bays = (int)fminf(roundf(length / COLUMN_SPACING), MOST_COLUMNS);
    for (int i = 1; i < bays; i++) add_column(line, end_at(line, edge, (double)i / bays));
}

// ---- Blocks ----

static bool encloses(const border *line, throng_point point) {
    const throng_ring *ring = line->ring;
    bool inside = false;
    for (uint32_t i = 0; i < ring->count; i++) {
        throng_point a = ring->points[i], b = ring->points[(i + 1) % ring->count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

static bool meets_link(const border *line) {
    const throng_ring *ring = line->ring;
    for (uint32_t i = 0; i < ring->count; i++) {
        double gap[2];
        throng_openings_next_gap(line->openings, ring->points[i],
                                 ring->points[(i + 1) % ring->count], 0, gap);
        if (gap[0] < 1) return true;
    }
    return false;
}

static bool is_block(const border *line, const throng_ring *rings) {
    if (line->ring->kind == THRONG_OUTLINE || line->ring->count > MAX_BLOCK_CORNERS) return false;
    float area = 0, length = 0;
    for (uint32_t i = 0; i < line->ring->count; i++) {
        area -= left_of(corner(line, 0), corner(line, i), corner(line, i + 1)) / 2;
        length += glms_vec3_distance(corner(line, i), corner(line, i + 1));
    }
    if (area > (line->aloft ? LARGEST_BLOCK_ALOFT : LARGEST_BLOCK) && area > length / 2)
        return false;
    if (meets_link(line)) return false;
    // Its top would hide an island of ground. Outlines come first, and the hole is one of `rings`.
    for (const throng_ring *outline = rings; outline->kind == THRONG_OUTLINE; outline++)
        if (encloses(line, outline->points[0])) return false;
    return true;
}

static bool is_ear(const vec3s *corners, uint32_t count, uint32_t tip) {
    vec3s a = corners[(tip + count - 1) % count], b = corners[tip], c = corners[(tip + 1) % count];
    if (left_of(a, b, c) > 0) return false;
    for (uint32_t i = 2; i + 1 < count; i++) {
        vec3s other = corners[(tip + i) % count];
        if (glms_vec3_eqv(other, a) || glms_vec3_eqv(other, b) || glms_vec3_eqv(other, c)) continue;
        if (left_of(a, b, other) <= 0 && left_of(b, c, other) <= 0 && left_of(c, a, other) <= 0)
            return false;
    }
    return true;
}

// Clips ears from the clockwise ring. If rounding leaves none, the sliver that remains stays open.
static void add_top(const border *line) {
    vec3s corners[MAX_BLOCK_CORNERS];
    uint32_t count = line->ring->count;
    for (uint32_t i = 0; i < count; i++) corners[i] = raised(line, corner(line, i));
    for (uint32_t tip = 0, misses = 0; count >= 3 && misses < count; tip = (tip + 1) % count) {
        misses++;
        if (!is_ear(corners, count, tip)) continue;
        throng_add_triangle(line->pen, corners[(tip + count - 1) % count], corners[tip],
                            corners[(tip + 1) % count]);
        count--;
        for (uint32_t i = tip; i < count; i++) corners[i] = corners[i + 1];
        misses = 0;
    }
}

void throng_model_walls(throng_geometry *mesh, const throng_place *place, uint32_t storey,
                        const throng_area *floor) {
    float height = (float)(throng_place_height(place, storey) - mesh->base);
    bool aloft = !throng_is_grounded(height);
    throng_pen pen = throng_pen_moved(throng_pen_for(mesh), 0, 0, height);
    border line = {.pen = throng_pen_with(pen, TOP_COLOUR, THRONG_PAINT),
                   .place = place,
                   .ground = floor,
                   .aloft = aloft,
                   .top = aloft ? THRONG_PARAPET_HEIGHT : THRONG_WALL_HEIGHT,
                   .bottom = aloft ? -THRONG_SLAB_THICKNESS : -height};
    mesh->failed |= !throng_openings_find(&line.openings, place, storey, mesh->base);
    uint32_t ring_count = 0, edges = 0;
    const throng_ring *rings = throng_area_rings(floor, &ring_count);
    for (line.ring = rings; line.ring < rings + ring_count; line.ring++) {
        bool block = is_block(&line, rings);
        if (block) add_top(&line);
        for (uint32_t edge = 0; edge < line.ring->count; edge++) {
            if (block) add_inner_face(&line, end_at(&line, edge, 0), end_at(&line, edge, 1));
            else add_wall(&line, edge);
            if (line.ring->kind == THRONG_OUTLINE) add_columns(&line, edge);
            if (++edges % EDGES_IN_PART == 0) throng_geometry_end_part(mesh);
        }
    }
    throng_geometry_end_part(mesh);
    throng_release(NULL, line.openings.items);
}
