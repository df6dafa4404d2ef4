#include "render/ribbons.h"

#include "base/memory.h"
#include "motion/frame.h"
#include "place/terrain.h"
#include "render/legend.h"
#include "render/overlay_defaults.h"

#define HALF_TRAIL 0.055F // Metres.
#define HALF_ROUTE 0.04F
#define HALF_ARROW 0.05F
#define ARROW_SECONDS 0.8F // An arrow is as long as the way that is covered in this time.
#define ARROW_START 0.15F  // Metres from the middle of the feet.
#define ARROW_HEAD 0.3F
#define SLOWEST_ARROW 0.08F
#define SHORTEST_STEP 0.04F
#define LEAP_SPEED 25.0F // Anybody faster was put there, and their trail ends.
#define SECTOR_STEP 8.0  // Degrees.
#define SIGHT_STEPS 16   // At which a line of sight is tried against the ground.
#define HILL_STEP 1.0F   // Metres between the points at which a route is laid on uneven ground.
#define RING_SIDES 14
#define MOST_HILL_STEPS 200
#define MITRE 0.02F // Metres from a route's corner to where its ribbon begins to turn.

typedef struct layer {
    throng_ribbons *ribbons;
    const throng_overlay_def *def;
    const throng_shot *shot;
    const throng_terrain *terrain; // Under the person in hand, or NULL.
    uint32_t first;                // Vertex of the piece in hand.
} layer;

static void push(throng_ribbons *ribbons, throng_ribbon_vertex vertex) {
    ribbons->failed |= !throng_reserve(NULL, ribbons->vertices, ribbons->count + 1);
    if (!ribbons->failed) ribbons->vertices[ribbons->count++] = vertex;
}

static void add(layer *l, vec3s at, vec3s way, float across, float along, vec4s colour) {
    throng_ribbon_vertex vertex = {{at.x, at.y, at.z}, {way.x, way.y, way.z}, across, along, {0}};
    for (int c = 0; c < 4; c++) vertex.colour[c] = (uint8_t)(255 * glm_clamp_zo(colour.raw[c]));
    if (l->ribbons->count == l->first) push(l->ribbons, vertex);
    push(l->ribbons, vertex);
}

// How far the ground at `to` lies above that at `from`.
static float rise(const layer *l, vec3s from, vec3s to) {
    if (!l->terrain) return 0;
    const double *origin = l->shot->view.origin;
    return (float)(throng_terrain_height(l->terrain, origin[0] + to.x, origin[1] + to.y) -
                   throng_terrain_height(l->terrain, origin[0] + from.x, origin[1] + from.y));
}

static void add_rung(layer *l, vec3s at, vec3s way, float half, float along, vec4s colour) {
    way = glms_vec3_scale_as(way, half);
    add(l, at, way, -1, along, colour);
    add(l, at, way, 1, along, colour);
}

static void end_piece(layer *l) {
    throng_ribbons *ribbons = l->ribbons;
    if (ribbons->count > l->first) push(ribbons, ribbons->vertices[ribbons->count - 1]);
    l->first = ribbons->count;
}

static vec4s speed_colour(const layer *l, float speed, float alpha) {
    return glms_vec4(throng_scale_colour(&throng_speed_scale, speed / (float)l->def->top_speed),
                     alpha);
}

// Metres to the edge of the ground, or `range`. Somebody on a link is off the ground, and sees on.
static float sight(const throng_area *ground, const throng_figure *who, vec3s way, float range) {
    float clear = 0, step = range / SIGHT_STEPS;
    if (!ground || !throng_area_contains(ground, (throng_point){who->x, who->y})) return range;
    for (int halvings = 0; halvings < 5 && clear + step / 2 < range;) {
        double tried = clear + step;
        bool open = throng_area_contains(
            ground, (throng_point){who->x + tried * way.x, who->y + tried * way.y});
        if (open) clear += step;
        if (open && halvings == 0) continue;
        step /= 2;
        halvings++;
    }
    return clear;
}

static void add_sector(layer *l, vec3s feet, const throng_figure *who, const throng_area *ground) {
    const vec4s colour = {{0.05F, 0.62F, 0.98F, 1}};
    int steps = (int)ceil(l->def->view_angle / SECTOR_STEP);
    for (int i = 0; i <= steps; i++) {
        float across = 2 * (float)i / (float)steps - 1;
        float angle = who->heading + across * glm_rad((float)l->def->view_angle) / 2;
        vec3s way = {{cosf(angle), sinf(angle), 0}};
        vec3s rim =
            glms_vec3_muladds(way, sight(ground, who, way, (float)l->def->view_range), feet);
        rim.z += rise(l, feet, rim);
        add(l, feet, GLMS_VEC3_ZERO, 0, 0, colour);
        add(l, rim, GLMS_VEC3_ZERO, across, 1, colour);
    }
}

// It is laid from its far end, so that its dashes stay put as the person walks.
static void add_route(layer *l, vec3s feet, const throng_shown_route *route) {
    const vec4s colour = {{0.9F, 0.08F, 0.56F, 0.8F}};
    vec3s at = feet, goal = feet;
    float along = 0;
    for (uint32_t left = route->point_count + 1; left-- > 0;) {
        const double *point = route->points + (size_t)3 * (left ? left - 1 : 0);
        vec3s next = left ? throng_shot_locate(l->shot, point[0], point[1], point[2]) : feet;
        if (left == route->point_count) at = goal = next;
        vec3s way = glms_vec3_sub(next, at);
        float length = glms_vec3_norm(way);
        if (length < SHORTEST_STEP) continue;
        add_rung(l, glms_vec3_muladds(way, MITRE / length, at), way, HALF_ROUTE, along, colour);
        int steps = l->terrain ? (int)fminf(length / HILL_STEP, MOST_HILL_STEPS) : 0;
        for (int i = 1; i < steps; i++) {
            float share = (float)i / (float)steps;
            vec3s between = glms_vec3_lerp(at, next, share);
            between.z = at.z + rise(l, at, between);
            add_rung(l, between, way, HALF_ROUTE, along + share * length, colour);
        }
        along += length;
        add_rung(l, glms_vec3_muladds(way, -MITRE / length, next), way, HALF_ROUTE, along, colour);
        at = next;
    }
    end_piece(l);
    for (int i = 0; route->point_count && i <= 10; i++) { // A ring where it ends.
        vec3s out = {{cosf(GLM_PIf * (float)i / 5), sinf(GLM_PIf * (float)i / 5), 0}};
        add_rung(l, glms_vec3_muladds(out, 0.16F, goal), (vec3s){{-out.y, out.x, 0}}, HALF_ROUTE,
                 0.1F, colour);
    }
}

static void add_trail(layer *l, vec3s feet, float speed, uint32_t serial, double now,
                      const throng_trails *trails) {
    vec3s at = feet, way = GLMS_VEC3_ZERO;
    float age = 0, span = (float)l->def->trail_seconds;
    for (uint32_t i = 0; i < trails->count && age < span; i++) {
        const throng_footfall *then = throng_trail_find(&trails->samples[i], serial);
        if (!then) break;
        vec3s next = throng_shot_locate(l->shot, then->x, then->y, then->z);
        vec3s step = glms_vec3_sub(next, at);
        float length = glms_vec3_norm(step), older = (float)(now - trails->samples[i].time);
        if (length < SHORTEST_STEP) continue;
        if (length > 0.5F + LEAP_SPEED * (older - age)) break;
        float left = 1 - age / span;
        add_rung(l, at, glms_vec3_muladds(way, 0.9F, glms_vec3_normalize(step)),
                 HALF_TRAIL * (0.4F + 0.6F * left), 0, speed_colour(l, speed, 1.6F * left));
        way = glms_vec3_normalize(step);
        at = next;
        age = older;
        speed = then->speed;
    }
    if (l->ribbons->count > l->first)
        add_rung(l, at, way, 0.4F * HALF_TRAIL, 0, speed_colour(l, speed, 0));
}

static void add_arrow(layer *l, vec3s feet, vec3s velocity) {
    float speed = hypotf(velocity.x, velocity.y), length = ARROW_SECONDS * speed;
    if (speed < SLOWEST_ARROW) return;
    vec3s way = glms_vec3_divs(velocity, speed);
    vec4s colour = speed_colour(l, speed, 1);
    float head = fminf(ARROW_HEAD, 0.1F + 0.5F * length),
          neck = ARROW_START + fmaxf(length - head, 0);
    const float rungs[][2] = {
        {ARROW_START, 1}, {neck, 1}, {neck, 3 * head / ARROW_HEAD}, {neck + head, 0.05F}};
    for (int i = 0; i < 4; i++)
        add_rung(l, glms_vec3_muladds(way, rungs[i][0], feet), way, HALF_ARROW * rungs[i][1], 0,
                 colour);
}

// It lies flat, and so has no way to turn about.
static void add_ring(layer *l, vec3s feet, uint32_t rgb) {
    const vec4s colour = {{(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
                           (float)(rgb & 255) / 255, 0.9F}};
    for (int i = 0; i <= RING_SIDES; i++) {
        float angle = 2 * GLM_PIf * (float)i / RING_SIDES;
        vec3s out = {{cosf(angle), sinf(angle), 0}};
        add(l, glms_vec3_muladds(out, 0.2F, feet), GLMS_VEC3_ZERO, 0, 0, colour);
        add(l, glms_vec3_muladds(out, 0.36F, feet), GLMS_VEC3_ZERO, 0, 0, colour);
    }
}

static bool may_show(const throng_shot *shot, vec3s feet, float reach) {
    vec3s seen = throng_shot_see(shot, feet);
    float depth = seen.z + reach;
    return depth > 0 && fabsf(seen.x) - reach < depth * glms_vec3_norm(shot->right) &&
           fabsf(seen.y) - reach < depth * glms_vec3_norm(shot->up);
}

bool throng_ribbons_lay(throng_ribbons *ribbons, const throng_overlay_def *def,
                        const throng_place *place, const throng_frame *frame,
                        const throng_shot *shot, const throng_trails *trails,
                        const throng_shown_route *routes, uint32_t route_count,
                        const uint64_t *badges, uint32_t badge_count) {
    static const uint32_t overlays[THRONG_RIBBON_STYLES] = {
        THRONG_OVERLAY_VIEW, THRONG_OVERLAY_ROUTES, THRONG_OVERLAY_TRAILS, THRONG_OVERLAY_VELOCITY,
        THRONG_OVERLAY_STATES};
    *ribbons = (throng_ribbons){.vertices = ribbons->vertices};
    layer l = {ribbons, def, shot, NULL, 0};
    uint32_t count = 0, route = 0, badge = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (int style = 0; style < THRONG_RIBBON_STYLES; style++) {
        for (uint32_t i = 0; def->shown & overlays[style] && i < count; i++) {
            const throng_figure *who = &figures[i];
            if (!throng_is_marked(def, who->serial, count)) continue;
            vec3s feet = throng_shot_locate(shot, who->x, who->y, who->z);
            throng_progress progress = throng_frame_progress(frame, i);
            l.terrain = throng_place_terrain(place, progress.storey);
            float speed = hypotf(progress.vx, progress.vy);
            if (style == THRONG_DASHED) {
                while (route < route_count && routes[route].serial < who->serial) route++;
                if (route < route_count && routes[route].serial == who->serial)
                    add_route(&l, feet, &routes[route]);
            } else if (style == THRONG_RING) {
                while (badge < badge_count && badges[badge] >> 32 < who->serial) badge++;
                if (badge < badge_count && badges[badge] >> 32 == who->serial &&
                    may_show(shot, feet, 1))
                    add_ring(&l, feet, (uint32_t)badges[badge]);
            } else if (style == THRONG_PLAIN) {
                add_trail(&l, feet, speed, who->serial, throng_frame_time(frame), trails);
            } else if (may_show(shot, feet, (float)def->view_range + speed + 1)) {
                if (style == THRONG_SECTOR)
                    add_sector(&l, feet, who, throng_place_ground(place, progress.storey));
                else add_arrow(&l, feet, (vec3s){{progress.vx, progress.vy, progress.vz}});
            }
            end_piece(&l);
        }
        ribbons->ends[style] = ribbons->count;
    }
    return !ribbons->failed;
}
