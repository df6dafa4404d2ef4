// The head: rows of points from the neck to the crown, crowded on the face. At the finest level it
// has holes, which the eyes, nose and mouth fill. Level 1 is thinned from that, not modelled.
#include "people/head.h"

#include "people/face.h"

enum { AT_FIRST_ROW = 1522, MOST_ROWS = 38, MOST_COLUMNS = 44 };
// Rows below the second of these elevations are spread out to meet the neck, where the first is.
enum { NECK_ROW = -70, LAST_FIXED_ROW = -30 };

typedef struct head_grid {
    uint32_t columns, rows;
    double azimuths[MOST_COLUMNS / 2 + 1]; // Of the left side.
    double elevations[MOST_ROWS];
} head_grid;

// With few rows, each has to fall on a landmark: chin, mouth, nose, eyes, brow.
// clang-format off
static const head_grid grids[] = {
    [0] = {44, 38,
     {0, 2.3, 4.6, 7, 10.5, 14.5, 18.5, 22.5, 26.5, 31, 36, 42, 49, 57, 66, 76, 87, 100, 114, 129,
      145, 162, 180},
     {-70, -67, -63.5, -60, -56.5, -53.5, -51, -48.5, -46, -43.5, -41, -38.3,
      -35.5, -32, -29, -26, -23, -20, -17.3, -14, -10.5, -7, -3, 1, 4.5,
      8, 12, 16, 20, 24.5, 28.5, 33, 39, 46, 54, 63, 72, 81}},
    [2] = {12, 8, {0, 13, 36, 66, 102, 141, 180}, {-58, -47, -19, -7, 15, 27, 48, 69}},
    [3] = {8, 4, {0, 42, 88, 134, 180}, {-50, -10, 30, 63}},
    [4] = {5, 3, {0, 72, 144}, {-48, 12, 52}}};
// clang-format on

// Columns count to the left from the nose, and to the right when negative.
static const struct hole {
    int first_column, last_column, first_row, last_row;
} holes[] = {[PATCH_MOUTH] = {-7, 7, 12, 18},
             [PATCH_NOSE] = {-5, 5, 18, 24},
             [PATCH_LEFT_EYE] = {3, 11, 25, 29},
             [PATCH_RIGHT_EYE] = {-11, -3, 25, 29}};

typedef struct head_mesh {
    uint32_t vertices[MOST_ROWS][MOST_COLUMNS];
    vec3 places[MOST_ROWS][MOST_COLUMNS];
} head_mesh;

// Whether a hole covers everything from one point of the finest grid to another.
static bool in_hole(int first_column, int last_column, int first_row, int last_row) {
    for (const struct hole *h = holes; h < holes + COUNT_OF(holes); h++)
        if (first_column >= h->first_column && last_column <= h->last_column &&
            first_row >= h->first_row && last_row <= h->last_row)
            return true;
    return false;
}

static int signed_column(const head_grid *grid, uint32_t k) {
    return (int)k - (2 * k > grid->columns ? (int)grid->columns : 0);
}

static void place_on_neck(const throng_modeller *model, draft_vertex *vertex, double azimuth) {
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        const throng_anatomy *body = &model->bodies[s];
        vertex->at[s] = throng_torso_point(body, throng_torso_section(body, AT_FIRST_ROW),
                                           AT_FIRST_ROW, azimuth * DEGREE);
    }
    throng_weigh_torso(vertex, false);
}

// Returns its point on the base head.
static vec3 place_head_vertex(const throng_modeller *model, draft_vertex *vertex, double azimuth,
                              double row) {
    draft_vertex neck = {0}, under_neck = {0};
    double elevation = row, neck_elevation = NECK_ROW;
    double on_neck = smooth_ramp(mix(-22, -55, smooth_ramp(130, 50, fabs(azimuth))), NECK_ROW, row);
    if (on_neck > 0 || row < LAST_FIXED_ROW) {
        place_on_neck(model, &neck, azimuth);
        vec3 joint = model->bodies[THRONG_SHAPE_BASE].joints[THRONG_HEAD];
        vec3 to_neck = vec3_sub(vec3_sub(neck.at[THRONG_SHAPE_BASE], joint), HEAD_CENTRE);
        neck_elevation = asin(vec3_unit(to_neck).z) / DEGREE;
        if (row < LAST_FIXED_ROW)
            elevation = mix(LAST_FIXED_ROW, neck_elevation, ramp(LAST_FIXED_ROW, NECK_ROW, row));
    }
    vec3 point = throng_skull_point(throng_head_direction(azimuth, elevation));
    if (model->level <= 2) point = throng_face_relief(point);
    double gain = model->level > 0 ? throng_ring_gain(grids[model->level].columns) : 1;
    throng_place_on_head(model->bodies, vertex, (vec3){point.x * gain, point.y * gain, point.z});

    // The lowest rows make up the difference between this neck and the body's, in every shape.
    if (on_neck > 0) {
        throng_place_on_head(model->bodies, &under_neck,
                             throng_skull_point(throng_head_direction(azimuth, neck_elevation)));
        throng_draft_accumulate(vertex, &neck, on_neck);
        throng_draft_accumulate(vertex, &under_neck, -on_neck);
    }
    // A turn of the head twists the whole neck, up to the jaw and the base of the skull.
    double below_jaw =
        mix(-5, -74 + 27 * square(point.y / 55), smooth_ramp(-25, 15, point.x)) - point.z;
    double left_behind = 0.6 * smooth_ramp(-6, 45, below_jaw) * vertex->weights[THRONG_HEAD];
    vertex->weights[THRONG_HEAD] -= left_behind;
    vertex->weights[THRONG_NECK] += left_behind;
    vertex->marks[0] = elevation - throng_hairline(azimuth);
    vertex->hidden = throng_face_hollowness(point) * (1 - on_neck) * (model->level == 0 ? 1 : 0.5);
    return point;
}

static void place_row(throng_modeller *model, head_mesh *mesh, int row, draft_loop *ring) {
    const head_grid *grid = &grids[model->level];
    *ring = (draft_loop){0};
    for (uint32_t k = 0; k < grid->columns; k++) {
        int column = signed_column(grid, k);
        if (model->level == 0 && in_hole(column - 1, column + 1, row - 1, row + 1)) continue;
        double azimuth = column < 0 ? -grid->azimuths[-column] : grid->azimuths[column];
        // The neck's ring is evenly spaced, and the crown has no need of crowding.
        double elevation = grid->elevations[row];
        double even = smooth_ramp(-56, -74, elevation) + smooth_ramp(30, 80, elevation);
        azimuth = mix(azimuth, 360.0 * column / grid->columns, even);
        mesh->vertices[row][k] = model->draft.vertex_count;
        mesh->places[row][k] =
            place_head_vertex(model, throng_draft_vertex(&model->draft, ring), azimuth, elevation);
    }
}

static void join_rows(throng_modeller *model, const head_mesh *mesh, int row) {
    const head_grid *grid = &grids[model->level];
    const uint32_t *below = mesh->vertices[row - 1], *above = mesh->vertices[row];
    for (uint32_t k = 0; k < grid->columns; k++) {
        int column = signed_column(grid, k);
        uint32_t next = (k + 1) % grid->columns;
        if (model->level == 0 && in_hole(column, column + 1, row - 1, row)) continue;
        // A quad is split from its first corner, and the two sides should match.
        if (column >= 0)
            throng_draft_quad(&model->draft, below[k], below[next], above[next], above[k]);
        else throng_draft_quad(&model->draft, below[next], above[next], above[k], below[k]);
    }
}

static void fill_hole(throng_modeller *model, const head_mesh *mesh, face_patch patch) {
    const struct hole *hole = &holes[patch];
    draft_loop border = {0};
    vec3 places[LOOP_CAPACITY];
    int column = hole->last_column, row = (hole->first_row + hole->last_row) / 2;
    int count = 2 * (hole->last_column - hole->first_column + hole->last_row - hole->first_row);
    for (int i = 0; i < count; i++) {
        int k = (column + MOST_COLUMNS) % MOST_COLUMNS;
        places[border.count] = mesh->places[row][k];
        border.vertices[border.count++] = mesh->vertices[row][k];
        if (column == hole->last_column && row < hole->last_row) row++;
        else if (row == hole->last_row && column > hole->first_column) column--;
        else if (row > hole->first_row) row--;
        else column++;
    }
    throng_model_patch(model, patch, &border, places);
}

void throng_model_head(throng_modeller *model, const draft_loop *neck) {
    head_mesh mesh = {0};
    draft_loop ring = {0};
    model->draft.zone = ZONE_HEAD;
    for (int row = 0; row < (int)grids[model->level].rows; row++) {
        place_row(model, &mesh, row, &ring);
        if (row == 0) throng_draft_bridge(&model->draft, neck, &ring);
        else join_rows(model, &mesh, row);
    }
    place_head_vertex(model, throng_draft_cap(&model->draft, &ring, (vec3){0}), 0, 90);
    for (size_t patch = 0; model->level == 0 && patch < COUNT_OF(holes); patch++)
        fill_hole(model, &mesh, (face_patch)patch);
    for (int side = -1; side <= 1; side += 2) {
        if (model->level == 0) throng_model_eyeball(model, side);
        if (model->level <= 2) throng_model_ear(model, side);
    }
}
