#include "people/scalp.h"

#include "people/hat_line.h"

#define HEAD_JOINT_HEIGHT 1600.0
#define CLOTHES 24.0 // How far hanging hair stays from the skin.
#define HOOD 40.0    // And how much further, over a hood.

void throng_scalp_measure(throng_scalp *scalp, const throng_anatomy *bodies) {
    draft_vertex crown = {0}, above = {0};
    throng_place_on_head(bodies, &crown, (vec3){0, 0, 160});
    throng_place_on_head(bodies, &above, (vec3){0, 0, 180});
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
        scalp->scale[s] = (above.at[s].z - crown.at[s].z) / 20;
    for (int row = 0; row < SCALP_ROWS; row++)
        for (int column = 0; column < SCALP_COLUMNS; column++) {
            vec3 point = throng_skull_point(
                throng_head_direction(column * SCALP_STEP, SCALP_LOWEST + row * SCALP_STEP));
            scalp->radius[row][column] = vec3_length(vec3_sub(point, HEAD_CENTRE));
            draft_vertex placed = {0};
            throng_place_on_head(bodies, &placed, point);
            for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
                scalp->origin[row][column][s] = vec3_step(placed.at[s], point, -scalp->scale[s]);
        }
}

// The lowest of the four samples round a direction, and how far it is towards the others.
typedef struct cell {
    int row, column;
    double up, round;
} cell;

static cell cell_of(double azimuth, double elevation) {
    double row = fmax(elevation - SCALP_LOWEST, 0) / SCALP_STEP;
    double column = fabs(remainder(azimuth, 360)) / SCALP_STEP;
    cell c = {.row = (int)fmin(row, SCALP_ROWS - 2),
              .column = (int)fmin(column, SCALP_COLUMNS - 2)};
    c.up = row - c.row;
    c.round = column - c.column;
    return c;
}

static double radius_in(const throng_scalp *scalp, cell c) {
    const double *low = &scalp->radius[c.row][c.column],
                 *high = &scalp->radius[c.row + 1][c.column];
    return mix(mix(low[0], low[1], c.round), mix(high[0], high[1], c.round), c.up);
}

static vec3 origin_in(const throng_scalp *scalp, cell c, int shape) {
    vec3 rows[2];
    for (int r = 0; r < 2; r++)
        rows[r] = vec3_mix(scalp->origin[c.row + r][c.column][shape],
                           scalp->origin[c.row + r][c.column + 1][shape], c.round);
    return vec3_mix(rows[0], rows[1], c.up);
}

vec3 throng_scalp_point(const throng_scalp *scalp, double azimuth, double elevation, double depth) {
    return vec3_step(HEAD_CENTRE, throng_head_direction(azimuth, elevation),
                     radius_in(scalp, cell_of(azimuth, elevation)) + depth);
}

// How far a hat moves a point. Deeper hair stays further out, so that layers keep their order.
static vec3 pressing(const throng_scalp *scalp, vec3 point) {
    vec3 from_centre = vec3_sub(point, HEAD_CENTRE), direction = vec3_unit(from_centre);
    double azimuth = atan2(point.y, point.x) / DEGREE, elevation = asin(direction.z) / DEGREE;
    double below = fmax(throng_hat_line(azimuth) - elevation, 0);
    double depth = vec3_length(from_centre) - radius_in(scalp, cell_of(azimuth, elevation));

    double room = THRONG_HAT_GAP - 3.2 + 0.7 * below + 0.025 * below * below;
    if (depth < 0.6 * room) return (vec3){0};
    double pressed = room * depth / (depth + 0.4 * room);
    return vec3_scale(direction, (pressed - depth) * smooth_ramp(50, 28, below));
}

vec3 throng_tuck_under_hat(const throng_scalp *scalp, vec3 place) {
    vec3 point = vec3_sub(place, scalp->origin[0][0][THRONG_SHAPE_BASE]);
    vec3 from_centre = vec3_sub(point, HEAD_CENTRE), direction = vec3_unit(from_centre);
    double azimuth = atan2(point.y, point.x) / DEGREE, elevation = asin(direction.z) / DEGREE;
    double depth = vec3_length(from_centre) - radius_in(scalp, cell_of(azimuth, elevation));
    double covered = smooth_ramp(-12, -2, elevation - throng_hat_line(azimuth));
    return vec3_scale(direction, covered * fmin(THRONG_HAT_GAP - 2.5 - depth, 0));
}

// The height of the shoulder or collar under a point, or `at` if the point is clear of them.
static double resting_height(const throng_anatomy *body, vec3 placed, double at, double hood) {
    double ease = 16 + 34 * hood, low = at, high = AT_NECK_BASE + 12;
    for (int step = 0; step < 5; step++) {
        double middle = (low + high) / 2;
        cross_section section = throng_torso_section(body, middle);
        double depth = (placed.x > 0 ? section.front : section.back) + 0.6 * ease;
        if (hypot(placed.x / depth, placed.y / (section.side + ease)) < 1) low = middle;
        else high = middle;
    }
    return low;
}

// How far a body moves hair that hangs from `point` on the base head, which is `placed` on its own.
static vec3 draping(const throng_anatomy *body, const hair_spot *spot, vec3 point, vec3 placed,
                    double hood) {
    double at = HEAD_JOINT_HEIGHT + point.z;
    if (point.z > 40) return (vec3){0};
    vec3 move = {.z = (throng_anatomy_height(body, at) - placed.z) *
                      smooth_ramp(-30, -130, point.z)};
    // Hair hangs from whatever stands out most, and starts towards that well above it.
    double lies = spot->lies * smooth_ramp(10 + 30 * hood, -135 + 50 * hood, point.z);
    double round = 1 - 0.2 * fmin(square(point.y / 100), 1.5);
    if (lies > 0) {
        double back = throng_torso_section(body, fmax(fmin(at - 50, 1460), 1380)).back;
        move.x = lies * fmin(-(back * round + CLOTHES + HOOD * hood) - placed.x, 0);
    } else if (lies < 0) {
        double front = throng_torso_section(body, fmax(fmin(at - 30, 1460), AT_BUST)).front;
        move.x = -lies * fmax(front * round + CLOTHES + 0.35 * HOOD * hood - placed.x, 0);
    }
    if (at < AT_NECK_BASE + 12 && fabs(spot->lies) < 0.99)
        move.z += resting_height(body, vec3_add(placed, move), at, hood) - at;
    // What ends on the shoulders is pushed up and out by a hood.
    double beside = hood * (1 - fabs(spot->lies)) * smooth_ramp(0, -100, point.z);
    return vec3_step(move, (vec3){0.3 * fmin(point.x, 0), 0.36 * point.y, 22}, beside);
}

void throng_place_hair(const throng_scalp *scalp, const throng_anatomy *bodies,
                       const hair_spot *spot, draft_vertex *vertex) {
    vec3 direction = vec3_unit(vec3_sub(spot->point, HEAD_CENTRE));
    cell c =
        cell_of(atan2(direction.y, direction.x) / DEGREE, fmax(asin(direction.z) / DEGREE, -20));
    vec3 base_move = {0};
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        vec3 point = spot->point, lift = spot->lift, origin = origin_in(scalp, c, s);
        if (point.y < 0) origin.y = -origin.y;
        if (s == THRONG_SHAPE_FULLER_HAIR) {
            point = vec3_add(point, spot->fuller);
            lift = vec3_scale(lift, 1.4);
        }
        if (s == THRONG_SHAPE_LONGER_HAIR) point = vec3_add(point, spot->longer);
        if (s == THRONG_SHAPE_HAIR_UNDER_HAT)
            lift = vec3_add(lift, pressing(scalp, vec3_add(point, lift)));
        vec3 placed = vec3_step(origin, point, scalp->scale[s]), move = base_move;
        if (s < THRONG_BODY_SHAPE_COUNT || s >= THRONG_SHAPE_FULLER_HAIR)
            move = draping(&bodies[s < THRONG_BODY_SHAPE_COUNT ? s : THRONG_SHAPE_BASE], spot,
                           point, placed, s == THRONG_SHAPE_HAIR_OVER_HOOD);
        if (s == THRONG_SHAPE_BASE) base_move = move;
        vertex->at[s] = vec3_step(vec3_add(placed, move), lift, scalp->scale[s]);
    }
    double on_shoulders = smooth_ramp(-25, -150, spot->point.z);
    vertex->weights[THRONG_HEAD] = 1 - on_shoulders;
    vertex->weights[THRONG_CHEST] = on_shoulders;
    vertex->marks[0] = spot->edge;
    vertex->marks[1] = spot->across;
    vertex->hidden = spot->hidden;
}
