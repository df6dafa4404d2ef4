// The bones that close hands and swing bags.
#include <string.h>

#include "people/placement.h"

#define FIST (126 * DEGREE)     // How much further than at rest the fingers turn round a handle.
#define CLENCHED (140 * DEGREE) // And in an empty fist,
#define FLAT (-42 * DEGREE)     // and in a flat hand.
enum { AT_FIST_PIVOT = AT_KNUCKLES + 14, FIST_PIVOT_DEPTH = 13 };

void throng_weigh_grip(draft_vertex *vertex, double at, double side) {
    int hand = side > 0 ? THRONG_LEFT_HAND : THRONG_RIGHT_HAND;
    // The tips keep some of the hand, which shortens their sweep as a second joint would.
    double share = 0.85 * vertex->weights[hand] * ramp(AT_KNUCKLES, AT_KNUCKLES + 56, at);
    vertex->weights[hand] -= share;
    vertex->weights[side > 0 ? THRONG_LEFT_GRIP : THRONG_RIGHT_GRIP] = share;
}

// The bone that turns a point by `axes` about `pivot`, moves it by `shift` and follows `parent`.
static void turn_within(float rows[3][4], placement parent, const vec3 axes[3], vec3 pivot,
                        vec3 shift) {
    float own[3][4];
    set_bone(own, axes, pivot, vec3_add(pivot, shift), 1);
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 4; c++)
            rows[r][c] = parent[r][0] * own[0][c] + parent[r][1] * own[1][c] +
                         parent[r][2] * own[2][c] + (c == 3 ? parent[r][3] : 0);
}

static void close_hand(const throng_posed *person, double side, double angle, throng_bones *out) {
    int hand = side > 0 ? THRONG_LEFT_HAND : THRONG_RIGHT_HAND;
    float(*rows)[4] = out->rows[side > 0 ? THRONG_LEFT_GRIP : THRONG_RIGHT_GRIP];
    if (angle == 0) {
        memcpy(rows, out->rows[hand], sizeof out->rows[hand]);
        return;
    }
    double out_by = sinf(THRONG_REST_ARM_ANGLE), down = cosf(THRONG_REST_ARM_ANGLE);
    vec3 pivot = vec3_scale(rest_of(person->standard, hand), 1 / person->scale);
    pivot = vec3_step(pivot, (vec3){0, side * out_by, -down}, 0.001 * (AT_FIST_PIVOT - AT_WRIST));
    pivot = vec3_step(pivot, (vec3){0, side * down, out_by}, -0.001 * FIST_PIVOT_DEPTH);
    double cosine = cos(angle), sine = -side * sin(angle);
    const vec3 axes[3] = {{1, 0, 0}, {0, cosine, sine}, {0, -sine, cosine}};
    // Fingers that straighten reach further.
    vec3 shift = vec3_scale((vec3){0, side * out_by, -down}, 0.016 * ramp(0, FLAT, angle));
    turn_within(rows, (placement)out->rows[hand], axes, pivot, shift);
}

// What hangs swings round the body, so never into it: a bag on the hip goes to and fro, and a pack
// from side to side. The legs give the beat, and since a longer stride spreads them further, the
// size of the swing too. The knees peak a quarter of a stride from the thighs, which gives the lag.
static void sway(const throng_posed *person, throng_bones *out) {
    const throng_pose *pose = person->pose;
    vec3 forwards = column(pose->joints[THRONG_HIPS], 0);
    double thighs = 0, knees = 0, most_bend = 0;
    for (int leg = 0; leg < 2; leg++) {
        int hip = leg == 0 ? THRONG_LEFT_HIP : THRONG_RIGHT_HIP;
        vec3 thigh = column(pose->joints[hip], 2), shin = column(pose->joints[hip + 1], 2);
        double sign = leg == 0 ? 1 : -1, bend = 1 - vec3_dot(thigh, shin);
        thighs -= sign * vec3_dot(thigh, forwards);
        knees += sign * bend;
        most_bend = fmax(most_bend, bend);
    }
    double angle = 0.16 * thighs - 0.06 * knees, cosine = cos(angle), sine = sin(angle);
    const vec3 axes[3] = {{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}};
    turn_within(out->rows[THRONG_SWAY], (placement)out->rows[THRONG_SPINE], axes, (vec3){0},
                (vec3){0, 0, -0.014 * most_bend});
}

static double curl_of(float fist) { return fist * (fist > 0 ? CLENCHED : -FLAT); }

void throng_gear_bones(const throng_posed *person, throng_bones *out) {
    const throng_gear *gear = &person->look->gear;
    const float *fists = person->pose->fists;
    double right = gear->right_hand == THRONG_RIGHT_HAND_PHONE ? 0 : FIST;
    close_hand(person, 1, gear->left_hand ? FIST : curl_of(fists[0]), out);
    close_hand(person, -1, gear->right_hand ? right : curl_of(fists[1]), out);
    sway(person, out);
}
