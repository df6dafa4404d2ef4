#include "formats/clip_rows.h"

#include <string.h>

#define CLEARANCE 0.034F // Legs. A swinging foot keeps this far above the floor,
#define TAKE_OFF 0.05F   // once it is this far from its prints.
#define SKIM 0.018F      // A heel that comes in to land keeps only this far.
#define GLIDE 0.6F       // The least slope at which it leaves or meets the floor.
enum { NUMBERS = sizeof(throng_posture) / sizeof(float), TURNS = 11, BODY_TURNS = 5 };

void throng_posture_add(throng_posture *posture, const throng_posture *more, float by) {
    float sum[NUMBERS], added[NUMBERS];
    memcpy(sum, posture, sizeof sum);
    memcpy(added, more, sizeof added);
    for (int i = 0; i < NUMBERS; i++) sum[i] += by * added[i];
    memcpy(posture, sum, sizeof sum);
}

// Those along the body's axes come first.
static float *turn_in(throng_posture *p, int index) {
    float *const turns[TURNS] = {p->legs.hips,     p->trunk.spine,   p->trunk.chest,
                                 p->head.neck,     p->head.head,     p->arms[0].shoulder,
                                 p->arms[0].elbow, p->arms[0].wrist, p->arms[1].shoulder,
                                 p->arms[1].elbow, p->arms[1].wrist};
    return turns[index];
}

void throng_posture_follow(throng_posture *posture, const throng_posture *before) {
    throng_posture other = before ? *before : throng_posture_plain();
    for (int t = 0; t < TURNS; t++) {
        float *q = turn_in(posture, t), *last = turn_in(&other, t);
        if (dot(vec_of(q), vec_of(last)) + q[3] * last[3] >= 0) continue;
        for (int c = 0; c < 4; c++) q[c] = -q[c];
    }
}

void throng_postures_meet(throng_posture *postures, uint32_t count) {
    // A joint that has gone right round comes back to the same turn by other numbers.
    throng_posture end = postures[0];
    throng_posture_follow(&end, &postures[count - 1]);
    for (int side = 0; side < 2; side++) {
        float last = postures[count - 1].legs.feet[side].twist;
        end.legs.feet[side].twist = last + wrap(end.legs.feet[side].twist - last);
    }
    postures[count - 1] = end;
}

void throng_postures_close(throng_posture *postures, uint32_t count) {
    const throng_posture open = postures[count - 1];
    throng_postures_meet(postures, count);
    throng_posture gap = postures[count - 1];
    throng_posture_add(&gap, &open, -1);
    for (uint32_t i = 1; i + 1 < count; i++)
        throng_posture_add(&postures[i], &gap, (float)i / (float)(count - 1));
}

void throng_body_from(throng_posture *posture, throng_station station) {
    float s = sinf(-station.heading / 2), c = cosf(station.heading / 2);
    for (int t = 0; t < BODY_TURNS; t++) {
        float *q = turn_in(posture, t);
        const float turned[4] = {c * q[0] - s * q[1], c * q[1] + s * q[0], c * q[2] + s * q[3],
                                 c * q[3] - s * q[2]};
        memcpy(q, turned, sizeof turned);
    }
    float *shift = posture->legs.shift;
    vec_put(shift, unrotate(yaw(station.heading),
                            subtract(vec_of(shift), (vec){station.x, station.y, 0})));
}

void throng_foot_from(throng_foot_posture *foot, throng_station station) {
    vec place =
        unrotate(yaw(station.heading), (vec){foot->ahead - station.x, foot->left - station.y, 0});
    foot->ahead = place.x;
    foot->left = place.y;
    foot->twist -= station.heading;
}

void throng_foot_add_neat(throng_foot_posture *foot, int side, float by) {
    foot_move(foot, (throng_station){0, THRONG_NEAT_STAND, THRONG_NEAT_SPLAY}, side ? -by : by);
}

throng_row_span throng_rows_run(const throng_clip_row *rows, uint32_t count, int side,
                                uint32_t first) {
    uint32_t last = first;
    while (last + 1 < count && rows[last + 1].down[side] == rows[first].down[side]) last++;
    return (throng_row_span){first, last};
}

throng_clip_row throng_rows_between(const throng_clip_row *rows, uint32_t count, float at) {
    uint32_t index = (uint32_t)at;
    if (index + 1 >= count) return rows[count - 1];
    float share = at - (float)index;
    throng_clip_row row = rows[index];
    throng_posture step = rows[index + 1].posture;
    throng_posture_add(&step, &row.posture, -1);
    throng_posture_add(&row.posture, &step, share);
    row.heading = mix(row.heading, rows[index + 1].heading, share);
    return row;
}

// Toes are of many lengths and need room to spare. A heel is just as high on every body, and on a
// leg that is nearly straight each centimetre of it bends the knee by ten degrees or more.
float throng_foot_clearance(const throng_foot_posture *foot, float away) {
    float heel_first = ease(0.05F, -0.25F, foot->tip) * ease(0.6F, 0.2F, away);
    return mix(CLEARANCE, SKIM, heel_first) * (1 - square(ramp(TAKE_OFF, 0, away)));
}

static void keep_clear(throng_clip_row *rows, uint32_t count, int side, throng_row_span swing) {
    for (uint32_t i = swing.first; i <= swing.last; i++) {
        throng_station own = station_of_foot(&rows[i], side);
        float away = INFINITY;
        if (swing.first > 0)
            away = stations_apart(own, station_of_foot(&rows[swing.first - 1], side));
        if (swing.last + 1 < count)
            away = least(away, stations_apart(own, station_of_foot(&rows[swing.last + 1], side)));
        throng_foot_posture *foot = &rows[i].posture.legs.feet[side];
        foot->lift = most(foot->lift, throng_foot_clearance(foot, away));
        // It goes straight between this row and its print, and must not graze the floor on the way.
        if (i == swing.first || i == swing.last)
            foot->lift = most(foot->lift, least(GLIDE * away, CLEARANCE));
        // The last of the drop waits for the landing, since the knee starts to bend only then.
        if (i == swing.last && i > swing.first && i + 1 < count)
            foot->lift =
                most(foot->lift, 0.6F * least(rows[i - 1].posture.legs.feet[side].lift, SKIM));
        // Toes droop and the sole banks only as far as there is room under them. A bank also
        // swings the sole aside, which near a print would be a slip.
        float room = least(8 * foot->lift, 3 * away);
        foot->bank = clamp(foot->bank, -room, room);
        foot->toe_tip = foot->tip < 0 ? foot->tip : clamp(foot->toe_tip, 0, foot->tip);
    }
}

void throng_rows_settle(throng_clip_row *rows, uint32_t count) {
    for (int side = 0; side < 2; side++)
        for (throng_row_span run = {0, 0}; run.first < count; run.first = run.last + 1) {
            run = throng_rows_run(rows, count, side, run.first);
            if (!rows[run.first].down[side]) keep_clear(rows, count, side, run);
            for (uint32_t i = run.first; i <= run.last && rows[i].down[side]; i++) {
                throng_foot_posture *foot = &rows[i].posture.legs.feet[side];
                foot->lift = foot->bank = 0;
                foot->toe_tip = least(foot->tip, 0);
            }
        }
}

// Poses that agree twice, a moment apart, move alike too.
float throng_rows_unlike(const throng_clip *clip, uint32_t a, uint32_t b) {
    const throng_capture *c = &clip->capture;
    uint32_t moment = (uint32_t)(0.07F * c->rate);
    ptrdiff_t step = b + moment < c->count ? (ptrdiff_t)moment
                     : a >= moment         ? -(ptrdiff_t)moment
                                           : 0;
    float turn = clip->rows[a].heading - clip->rows[b].heading;
    const throng_sample *first = &c->samples[a], *second = &c->samples[b];
    return most(throng_samples_apart(first, second, turn),
                throng_samples_apart(first + step, second + step, turn)) +
           0.5F * fabsf(clip->rows[a].posture.legs.shift[2] - clip->rows[b].posture.legs.shift[2]);
}
