#include "people/cloth_fit.h"

#include "people/placement.h"

#define SQUASH 0.68 // Hips are about round when their width is scaled by this.

enum { MEASURED_LEVEL = 1 };

bool throng_vertex_hangs(const throng_body_vertex *vertex) {
    int bone = vertex->bones[0];
    return vertex->position[2] < CLOTH_PINNED &&
           (bone <= THRONG_SPINE || (bone >= THRONG_LEFT_HIP && bone <= THRONG_LOW_HEM_BACK));
}

double throng_hem_of(const throng_family *family, throng_body_part part) {
    const throng_part_mesh *mesh = &family->meshes[MEASURED_LEVEL][part];
    double hem = CLOTH_PINNED;
    for (uint32_t v = mesh->first_vertex; v < mesh->first_vertex + mesh->vertex_count; v++)
        if (throng_vertex_hangs(&family->vertices[v]))
            hem = fmin(hem, family->vertices[v].position[2]);
    return hem;
}

static vec3 vec3_of(const float *v) { return (vec3){v[0], v[1], v[2]}; }

fitted_vertex throng_fit_vertex(const throng_fitting *fitting, uint32_t index) {
    const throng_body_vertex *vertex = &fitting->family->vertices[index];
    vec3 shaped = vec3_of(vertex->position), normal = vec3_of(vertex->normal), at = {0};
    for (int s = 1; s < THRONG_BODY_SHAPE_COUNT; s++) {
        const throng_offset *offset =
            &fitting->family->offsets[index * THRONG_OFFSET_COUNT + s - 1];
        vec3 turn = {offset->normal[0], offset->normal[1], offset->normal[2]};
        shaped = vec3_step(shaped, vec3_of(offset->position), fitting->shapes[s]);
        normal = vec3_step(normal, turn, fitting->shapes[s] / 127);
    }
    double hanging = 0;
    for (int i = 0; i < 4; i++)
        if (vertex->bones[i] >= THRONG_HEM_FRONT && vertex->bones[i] <= THRONG_LOW_HEM_BACK)
            hanging += vertex->weights[i] / 255.0;
    shaped.y *= 1 + hanging * throng_hem_spread(&fitting->bones, vertex->position[2]);
    for (int i = 0; i < 4; i++) {
        placement bone = fitting->bones.rows[vertex->bones[i]];
        vec3 moved = vec3_step(column(bone, 3), column(bone, 0), shaped.x);
        moved = vec3_step(vec3_step(moved, column(bone, 1), shaped.y), column(bone, 2), shaped.z);
        at = vec3_step(at, moved, vertex->weights[i] / 255.0);
    }
    double turns = atan2(SQUASH * at.y, at.x) / (2 * HALF_TURN);
    return (fitted_vertex){
        .position = at,
        .normal = vec3_unit(normal),
        .ring = (CAGE_RINGS - 1) * ramp(CLOTH_PINNED, fitting->hem, vertex->position[2]),
        .column = CAGE_COLUMNS * (turns - floor(turns)),
        .faces_out = vec3_dot(vec3_unit(normal), vec3_unit((vec3){at.x, at.y, 0})) > 0.3};
}

// Each mass is a weighted mean of the vertices about it. The weights have long tails, so that a
// garment with gaps still gives a whole cage.
static void fit_masses(const throng_fitting *fitting, throng_body_part garment, throng_cage *cage) {
    const throng_part_mesh *mesh = &fitting->family->meshes[MEASURED_LEVEL][garment];
    struct {
        double weight, radius, lift;
    } sums[CAGE_MASSES];
    for (int i = 0; i < CAGE_MASSES; i++) {
        sums[i].weight = 1e-12;
        sums[i].radius = 0.15e-12 * fitting->scale;
        sums[i].lift = 0;
    }
    for (uint32_t v = mesh->first_vertex; v < mesh->first_vertex + mesh->vertex_count; v++) {
        const throng_body_vertex *vertex = &fitting->family->vertices[v];
        if (!throng_vertex_hangs(vertex)) continue;
        fitted_vertex fitted = throng_fit_vertex(fitting, v);
        if (!fitted.faces_out) continue;
        double radius = hypot(fitted.position.x, SQUASH * fitted.position.y);
        double lift = fitted.position.z - fitting->scale * vertex->position[2];
        for (int c = 0; c < CAGE_COLUMNS; c++) {
            double across = square(remainder(fitted.column - c, CAGE_COLUMNS));
            for (int r = 0; r < CAGE_RINGS; r++) {
                double weight = 1 / square(square(1 + 0.7 * (across + square(fitted.ring - r))));
                sums[r * CAGE_COLUMNS + c].weight += weight;
                sums[r * CAGE_COLUMNS + c].radius += weight * radius;
                sums[r * CAGE_COLUMNS + c].lift += weight * lift;
            }
        }
    }
    for (int r = 0; r < CAGE_RINGS; r++)
        for (int c = 0, i = r * CAGE_COLUMNS; c < CAGE_COLUMNS; c++, i++) {
            double angle = 2 * HALF_TURN * c / CAGE_COLUMNS,
                   radius = sums[i].radius / sums[i].weight;
            double height =
                fitting->scale * mix(CLOTH_PINNED, fitting->hem, r / (CAGE_RINGS - 1.0));
            cage->rest[i] = (vec3){radius * cos(angle), radius * sin(angle) / SQUASH,
                                   height + sums[i].lift / sums[i].weight};
        }
}

// ---- Ellipsoids ----

typedef struct extent {
    vec3 least, most;
} extent;

static void include(extent *e, vec3 p) {
    e->least = (vec3){fmin(e->least.x, p.x), fmin(e->least.y, p.y), fmin(e->least.z, p.z)};
    e->most = (vec3){fmax(e->most.x, p.x), fmax(e->most.y, p.y), fmax(e->most.z, p.z)};
}

static const extent no_extent = {{9, 9, 9}, {-9, -9, -9}};

// Heights on the base man at which a leg is measured.
static const double stations[] = {0.85, 0.75, 0.63, 0.505, 0.385, 0.26, 0.1};
enum { STATION_COUNT = COUNT_OF(stations), KNEE_STATION = 3 };

// Adds where the left side of a part crosses each station.
static void measure_leg(const throng_fitting *fitting, throng_body_part part, extent *sections) {
    const throng_family *family = fitting->family;
    const throng_part_mesh *mesh = &family->meshes[MEASURED_LEVEL][part];
    const uint16_t *indices = family->indices + mesh->first_index;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t a = mesh->first_vertex + indices[i];
        uint32_t b = mesh->first_vertex + indices[i % 3 == 2 ? i - 2 : i + 1];
        const float *from = family->vertices[a].position, *to = family->vertices[b].position;
        for (int s = 0; s < STATION_COUNT; s++)
            if (from[1] > 0 && from[2] > stations[s] && to[2] <= stations[s])
                include(&sections[s], vec3_mix(throng_fit_vertex(fitting, a).position,
                                               throng_fit_vertex(fitting, b).position,
                                               ramp(from[2], to[2], stations[s])));
    }
}

static void add_solid(throng_cage *cage, throng_joint joint, const extent ends[2]) {
    throng_ellipsoid *solid = &cage->solids[cage->solid_count];
    cage->solid_lags[cage->solid_count] = 0;
    cage->solid_joints[cage->solid_count++] = joint;
    for (int e = 0; e < 2; e++) {
        solid->ends[e] = vec3_mix(ends[e].least, ends[e].most, 0.5);
        solid->radii[e] = vec3_sub(ends[e].most, solid->ends[e]);
    }
}

static void add_pair(throng_cage *cage, throng_joint left, const extent ends[2]) {
    add_solid(cage, left, ends);
    add_solid(cage, left + THRONG_RIGHT_HIP - THRONG_LEFT_HIP, ends);
    for (int e = 0; e < 2; e++) cage->solids[cage->solid_count - 1].ends[e].y *= -1;
}

static void fit_foot(const throng_fitting *fitting, throng_body_part shoes, throng_cage *cage) {
    const throng_part_mesh *mesh = &fitting->family->meshes[MEASURED_LEVEL][shoes];
    extent foot = no_extent;
    for (uint32_t v = mesh->first_vertex; v < mesh->first_vertex + mesh->vertex_count; v++) {
        const float *base = fitting->family->vertices[v].position;
        if (base[1] > 0 && base[2] < 0.08) include(&foot, throng_fit_vertex(fitting, v).position);
    }
    if (foot.least.x > foot.most.x) return;
    extent ends[2] = {foot, foot};
    ends[0].most.x = foot.least.x + 0.06 * fitting->scale;
    ends[1].least.x = foot.most.x - 0.06 * fitting->scale;
    ends[1].most.z = mix(foot.least.z, foot.most.z, 0.7);
    add_pair(cage, THRONG_LEFT_ANKLE, ends);
}

// A leg is not quite an ellipse, nor straight between the stations. Finds by how much each section
// must grow to hold a part.
static void find_growth(const throng_fitting *fitting, throng_body_part part,
                        const extent *sections, double *growth) {
    const throng_part_mesh *mesh = &fitting->family->meshes[MEASURED_LEVEL][part];
    for (uint32_t v = mesh->first_vertex; v < mesh->first_vertex + mesh->vertex_count; v++) {
        const float *base = fitting->family->vertices[v].position;
        // At the crotch, the inside of a leg is always behind the other.
        if (base[1] < (base[2] > 0.8 ? 0.03 : 0) || base[2] > stations[0] || base[2] < 0.14)
            continue;
        int s = 0;
        while (stations[s + 1] > base[2]) s++;
        double t = ramp(stations[s], stations[s + 1], base[2]);
        vec3 least = vec3_mix(sections[s].least, sections[s + 1].least, t);
        vec3 radii =
            vec3_scale(vec3_sub(vec3_mix(sections[s].most, sections[s + 1].most, t), least), 0.5);
        vec3 out = vec3_sub(throng_fit_vertex(fitting, v).position, vec3_add(least, radii));
        double beyond = (1 - 1 / hypot(out.x / radii.x, out.y / radii.y)) * hypot(out.x, out.y);
        if (t < 0.8) growth[s] = fmax(growth[s], beyond);
        if (t > 0.2) growth[s + 1] = fmax(growth[s + 1], beyond);
    }
}

static void fit_legs(const throng_fitting *fitting, const throng_look *look, throng_cage *cage) {
    const throng_body_part parts[] = {THRONG_PART_WHOLE_LEGS, look->outfit.shoes,
                                      look->outfit.bottom};
    int part_count = throng_cut_of(look->outfit.bottom)->legs ? 3 : 2;
    extent sections[STATION_COUNT];
    double growth[STATION_COUNT] = {0};
    for (int s = 0; s < STATION_COUNT; s++) sections[s] = no_extent;
    for (int p = 0; p < part_count; p++) measure_leg(fitting, parts[p], sections);
    // The top of a bare thigh is never drawn.
    if (sections[0].least.x > sections[0].most.x)
        sections[0] =
            (extent){vec3_step(sections[1].least, (vec3){0.01, 0, 0.1}, fitting->scale),
                     vec3_step(sections[1].most, (vec3){-0.01, -0.01, 0.1}, fitting->scale)};
    for (int p = 0; p < part_count; p++) find_growth(fitting, parts[p], sections, growth);
    for (int s = 0; s < STATION_COUNT; s++) {
        extent *e = &sections[s];
        vec3 middle = vec3_mix(e->least, e->most, 0.5), radii = vec3_sub(e->most, middle);
        radii = (vec3){radii.x + growth[s], radii.y + growth[s], radii.x + growth[s]};
        *e = (extent){vec3_sub(middle, radii), vec3_add(middle, radii)};
    }
    for (int s = 0; s + 1 < STATION_COUNT; s++)
        if (stations[s] > fitting->hem - 0.2)
            add_pair(cage, s < KNEE_STATION ? THRONG_LEFT_HIP : THRONG_LEFT_KNEE, &sections[s]);
    // Skinning leaves the top of a thigh behind as it swings.
    sections[0].least.z += 0.025 * fitting->scale;
    sections[0].most.z += 0.025 * fitting->scale;
    add_pair(cage, THRONG_LEFT_HIP, sections);
    cage->solid_lags[cage->solid_count - 2] = cage->solid_lags[cage->solid_count - 1] = 0.75;
    if (fitting->hem < 0.4) fit_foot(fitting, look->outfit.shoes, cage);
}

// The seat and the belly lie just inside the garment. `at` is a height on the base man.
static void fit_trunk(const throng_fitting *fitting, double at, vec3 inset, throng_cage *cage) {
    double ring = (CAGE_RINGS - 1.001) * ramp(CLOTH_PINNED, fitting->hem, at);
    const vec3 *above = &cage->rest[(size_t)ring * CAGE_COLUMNS];
    extent trunk = no_extent;
    for (int c = 0; c < CAGE_COLUMNS; c++)
        include(&trunk, vec3_mix(above[c], above[c + CAGE_COLUMNS], ring - floor(ring)));
    inset = vec3_scale(inset, fitting->scale);
    trunk = (extent){vec3_add(trunk.least, inset), vec3_sub(trunk.most, inset)};
    extent ends[2] = {trunk, trunk};
    ends[0].least.y = 0.5 * trunk.least.y;
    ends[1].most.y = 0.5 * trunk.most.y;
    add_solid(cage, THRONG_HIPS, ends);
}

void throng_fit_cage(const throng_family *family, const throng_look *look, throng_body_part garment,
                     throng_fitting *fitting, throng_cage *cage) {
    throng_traits traits = throng_traits_of(look->body);
    throng_skeleton skeleton;
    throng_skeleton_of(traits, &skeleton);
    throng_pose rest = {0};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        cage->joints[j] = rest_of(&skeleton, j);
        for (int c = 0; c < 3; c++) {
            rest.joints[j][c][c] = 1;
            rest.joints[j][c][3] = skeleton.rest[j][c];
        }
    }
    *fitting = (throng_fitting){.family = family,
                                .scale = traits.height / THRONG_BASE_HEIGHT,
                                .hem = throng_hem_of(family, garment)};
    throng_look_shapes(look, fitting->shapes);
    throng_bones_of(look, &rest, (const float[3]){0}, &fitting->bones);
    fit_masses(fitting, garment, cage);
    cage->solid_count = 0;
    fit_trunk(fitting, 0.001 * AT_SEAT, (vec3){0.009, 0.009, -0.085}, cage);
    fit_trunk(fitting, 0.98, (vec3){0.006, 0.006, -0.1}, cage);
    fit_legs(fitting, look, cage);
}
