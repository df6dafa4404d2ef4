// Finds the floor and when each foot is on it, and pins the foot there. Lengths are in legs.
#include <stdlib.h>

#include "base/memory.h"
#include "formats/clip_rows.h"

#define STILL 0.45F       // Legs a second, for a foot of somebody who stands.
#define FAINT_FLOOR 0.14F // How high a planted foot may be while the floor is only roughly known,
#define SURE_FLOOR 0.05F  // and afterwards.
#define SHORTEST 0.06F    // Seconds, of a contact.
#define PLAY 0.3F         // Radians that a planted foot twists before it is taken to pivot.
#define RAISED 0.18F      // The tip of a foot that pivots.
#define FADE 0.3F         // Seconds in which a foot in the air forgets how it was moved.
#define LINGER 3.0F // How far a foot is drawn towards its print, for each unit that it must rise.

typedef struct planter {
    throng_clip_row *rows;
    uint32_t count;
    float rate;
    float ball;     // Ahead of the ankle.
    float *scratch; // A number for each row.
} planter;

static throng_foot_posture *foot_in(const planter *p, uint32_t row, int side) {
    return &p->rows[row].posture.legs.feet[side];
}

static int by_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Of the first `count` numbers of the scratch, the one that `share` of them lie below.
static float quantile(const planter *p, uint32_t count, float share) {
    qsort(p->scratch, count, sizeof *p->scratch, by_value);
    return p->scratch[(uint32_t)(share * (float)(count - 1) + 0.5F)];
}

// The point on the floor that is `ahead` of a foot's place, at the height of its sole.
static vec point_of(const throng_foot_posture *foot, float ahead) {
    return (vec){foot->ahead + ahead * cosf(foot->twist), foot->left + ahead * sinf(foot->twist),
                 foot->lift};
}

// A foot that pivots on its ball or its heel has not moved.
static float moved(const planter *p, const throng_foot_posture *a, const throng_foot_posture *b) {
    return least(length(subtract(point_of(a, p->ball), point_of(b, p->ball))),
                 length(subtract(point_of(a, -p->ball / 2), point_of(b, -p->ball / 2))));
}

static void lower(const planter *p, uint32_t row, float by) {
    p->rows[row].posture.legs.shift[2] -= by;
    for (int side = 0; side < 2; side++) foot_in(p, row, side)->lift -= by;
}

static int lower_side(const planter *p, uint32_t row) {
    return foot_in(p, row, 1)->lift < foot_in(p, row, 0)->lift;
}

// ---- The floor ----

static void find_rough_floor(const planter *p) {
    for (uint32_t i = 0; i < p->count; i++) p->scratch[i] = foot_in(p, i, lower_side(p, i))->lift;
    float floor = quantile(p, p->count, 0.15F);
    for (uint32_t i = 0; i < p->count; i++) lower(p, i, floor);
}

// Games' walks stay on the spot, while the feet slide back. Gives the body that speed instead.
static float leave_the_spot(const planter *p) {
    float belt[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i + 1 < p->count; i++) {
            const throng_foot_posture *a = foot_in(p, i, lower_side(p, i));
            const throng_foot_posture *b = foot_in(p, i + 1, lower_side(p, i));
            if (a->lift < 0.03F)
                p->scratch[count++] = axis ? b->left - a->left : b->ahead - a->ahead;
        }
        if (count > 0) belt[axis] = quantile(p, count, 0.5F);
    }
    float step = length2d(belt[0], belt[1]);
    throng_station net =
        station_step(station_of_body(&p->rows[p->count - 1]), station_of_body(p->rows), -1);
    if (step * p->rate < 0.3F || length2d(net.x, net.y) > 0.5F * step * (float)p->count) return 0;
    for (uint32_t i = 0; i < p->count; i++) {
        throng_station ground = {belt[0] * (float)i, belt[1] * (float)i, 0};
        throng_body_from(&p->rows[i].posture, ground);
        for (int side = 0; side < 2; side++) throng_foot_from(foot_in(p, i, side), ground);
    }
    return step * p->rate;
}

// A studio's floor is seldom level in its data, so it is taken from the nearest contacts.
static void follow_floor(const planter *p) {
    float keep = expf(-1 / (0.5F * p->rate));
    for (uint32_t i = 0; i < p->count; i++) p->scratch[i] = 0;
    for (int way = 0; way < 2; way++) {
        float level = 0, weight = 0;
        for (uint32_t k = 0; k < p->count; k++) {
            uint32_t i = way ? p->count - 1 - k : k;
            int side = lower_side(p, i);
            if (p->rows[i].down[side]) {
                weight = weight * keep + 1;
                level += (foot_in(p, i, side)->lift - level) / weight;
            }
            p->scratch[i] += level / 2;
        }
    }
    // The first contact sets the level at once, which the body must not follow with a jolt.
    for (uint32_t i = 1; i < p->count; i++)
        p->scratch[i] = mix(p->scratch[i - 1], p->scratch[i], 0.15F);
    for (uint32_t i = 0; i < p->count; i++) lower(p, i, p->scratch[i]);
}

// ---- Contacts ----

static bool is_still(const planter *p, uint32_t row, int side) {
    uint32_t reach = (uint32_t)(p->rate / 30 + 0.5F);
    bool still = p->count <= reach;
    for (int way = 0; way < 2; way++) {
        if (way ? row + reach >= p->count : row < reach) continue;
        uint32_t other = way ? row + reach : row - reach;
        throng_station a = station_of_body(&p->rows[row]), b = station_of_body(&p->rows[other]);
        still |= moved(p, foot_in(p, row, side), foot_in(p, other, side)) <
                 STILL * (float)reach / p->rate + 0.2F * length2d(a.x - b.x, a.y - b.y);
    }
    return still;
}

static void mark(const planter *p, int side, throng_row_span span, bool down) {
    for (uint32_t i = span.first; i <= span.last; i++) p->rows[i].down[side] = down;
}

// Noise breaks a contact up, and a foot that turns back in the air is still for a moment. No step
// is as quick as an eighth of a second.
static bool is_false(const planter *p, int side, throng_row_span run) {
    if (run.first == 0 || run.last + 1 == p->count) return false;
    float seconds = (float)(run.last - run.first + 1) / p->rate, furthest = 0;
    if (p->rows[run.first].down[side]) return seconds < SHORTEST;
    for (uint32_t i = run.first; i <= run.last + 1; i++)
        furthest = most(furthest, moved(p, foot_in(p, run.first - 1, side), foot_in(p, i, side)));
    return furthest < (seconds < 0.12F ? 0.25F : 0.035F);
}

static void find_contacts(const planter *p, int side, float highest) {
    for (uint32_t i = 0; i < p->count; i++)
        p->rows[i].down[side] = foot_in(p, i, side)->lift < highest && is_still(p, i, side);
    for (int down = 0; down < 2; down++)
        for (throng_row_span run = {0, 0}; run.first < p->count; run.first = run.last + 1) {
            run = throng_rows_run(p->rows, p->count, side, run.first);
            if (p->rows[run.first].down[side] == down && is_false(p, side, run))
                mark(p, side, run, !down);
        }
}

// The middle of where a foot is in each row of a contact.
static throng_foot_posture print_of(const planter *p, int side, throng_row_span contact) {
    float middle[4];
    uint32_t count = contact.last - contact.first + 1;
    for (int k = 0; k < 4; k++) {
        for (uint32_t i = 0; i < count; i++) {
            const throng_foot_posture *foot = foot_in(p, contact.first + i, side);
            vec ball = point_of(foot, p->ball);
            p->scratch[i] = (const float[]){ball.x, ball.y, ball.z, foot->twist}[k];
        }
        middle[k] = quantile(p, count, 0.5F);
    }
    return (throng_foot_posture){.ahead = middle[0] - p->ball * cosf(middle[3]),
                                 .left = middle[1] - p->ball * sinf(middle[3]),
                                 .lift = middle[2],
                                 .twist = middle[3]};
}

// Gives back to the air the rows at each end that are further from the print than noise explains.
static throng_row_span trim(const planter *p, int side, throng_row_span contact,
                            const throng_foot_posture *print) {
    uint32_t count = contact.last - contact.first + 1;
    for (uint32_t i = 0; i < count; i++)
        p->scratch[i] = moved(p, print, foot_in(p, contact.first + i, side));
    float noise = 0.002F + 5 * quantile(p, count, 0.5F);
    // A foot that has only crept is still down, so no more than a moment goes.
    uint32_t moment = (uint32_t)(0.07F * p->rate);
    throng_row_span kept = contact;
    while (kept.first > 0 && kept.first < kept.last && kept.first < contact.first + moment &&
           moved(p, print, foot_in(p, kept.first, side)) > noise)
        p->rows[kept.first++].down[side] = false;
    while (kept.last + 1 < p->count && kept.last > kept.first &&
           kept.last + moment > contact.last &&
           moved(p, print, foot_in(p, kept.last, side)) > noise)
        p->rows[kept.last--].down[side] = false;
    return kept;
}

// ---- Pinning ----

// How a foot was moved to its print.
typedef struct correction {
    throng_station step;
    float lift, tip;
} correction;

// A planted foot that twists far raises its heel, and only then turns on the tip of its shoe.
typedef struct swivel {
    float angle;  // From the print.
    float raised; // From 0 to 1.
} swivel;

static float swivel_wanted(const throng_foot_posture *foot, const throng_foot_posture *print) {
    float twisted = foot->twist - print->twist, excess = most(fabsf(twisted) - PLAY, 0);
    return copysignf(excess * ease(0, PLAY, excess), twisted);
}

static correction pin(throng_foot_posture *foot, const throng_foot_posture *print, swivel *turn) {
    float lag = swivel_wanted(foot, print) - turn->angle;
    bool turning = fabsf(lag) > (turn->raised > 0 ? 0.01F : 0.1F);
    float before = mix(foot->tip, most(foot->tip, RAISED), turn->raised);
    turn->raised = clamp(turn->raised + (turning ? 0.25F : -0.1F), 0, 1);
    float tip = mix(foot->tip, most(foot->tip, RAISED), turn->raised);
    if (turn->raised > 0.4F && least(before, tip) > RAISED / 2)
        turn->angle += clamp(lag, -0.3F, 0.3F);
    float twist = print->twist + turn->angle;
    vec toe = point_of(print, CLIP_SHOE);
    const throng_foot_posture own = *foot;
    foot->ahead = toe.x - CLIP_SHOE * cosf(twist);
    foot->left = toe.y - CLIP_SHOE * sinf(twist);
    foot->twist = twist;
    foot->tip = tip;
    foot->lift = 0;
    return (correction){{foot->ahead - own.ahead, foot->left - own.left, twist - own.twist},
                        -own.lift,
                        foot->tip - own.tip};
}

// The rows of `air` lie between two contacts, or at an end of the clip, where the correction is 0.
static void carry_over(const planter *p, int side, uint32_t first, uint32_t end,
                       const correction ends[2]) {
    float fade = least(FADE * p->rate, (float)(end - first + 1));
    for (uint32_t i = first; i < end; i++) {
        throng_foot_posture *foot = foot_in(p, i, side);
        for (int k = 0; k < 2; k++) {
            float share = 1 - ease(0, fade, (float)(k ? end - i : i + 1 - first));
            foot_move(foot, ends[k].step, share);
            foot->lift += share * ends[k].lift;
            foot->tip += share * ends[k].tip;
        }
        // So far the lift is that of the ball. The toes straighten as it makes room for them.
        float room = clamp((foot->lift - 0.04F) / (2 * CLIP_TOES), 0, 1);
        foot->toe_tip = least(foot->tip, room * TURN / 4);
        float droop = most(foot->toe_tip, 0);
        foot->lift -= most(CLIP_TOES * sinf(droop) + CLIP_BALL_HEIGHT * (cosf(droop) - 1), 0);
    }
}

// A foot that skims the floor near a print has to be lifted clear, and would rise or drop within a
// frame, with a flick of the knee. So it lingers over the print instead, which keeps the leg as
// long as it was. `contact` is the row in which it is down there, and `rows` in the air follow it,
// or with a `way` of -1, lead to it.
static void linger(const planter *p, int side, uint32_t contact, int way, uint32_t rows) {
    const throng_foot_posture *print = foot_in(p, contact, side);
    float lacking = 0;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t k = 1; k <= rows; k++) {
            throng_foot_posture *foot = foot_in(p, way > 0 ? contact + k : contact - k, side);
            throng_station gap = {print->ahead - foot->ahead, print->left - foot->left, 0};
            float away = length2d(gap.x, gap.y), near = ease(1, 0.4F, (float)k / (float)(rows + 1));
            float lack = throng_foot_clearance(foot, away) - most(foot->lift, 0);
            if (pass == 0) lacking = most(lacking, lack * near * ease(0.3F, 0.15F, away));
            else if (lacking > 0)
                foot_move(foot, gap,
                          near * ease(0.8F, 0.2F, away) * lacking / (lacking + away / LINGER));
        }
}

static void pin_contacts(const planter *p, int side) {
    correction ends[2] = {0};
    uint32_t lifted = 0;
    for (throng_row_span run = {0, 0}; run.first < p->count; run.first = run.last + 1) {
        run = throng_rows_run(p->rows, p->count, side, run.first);
        if (!p->rows[run.first].down[side]) continue;
        const throng_foot_posture print = print_of(p, side, run);
        throng_row_span contact = trim(p, side, run, &print);
        swivel turn = {.angle = swivel_wanted(foot_in(p, contact.first, side), &print)};
        ends[1] = pin(foot_in(p, contact.first, side), &print, &turn);
        carry_over(p, side, lifted, contact.first, ends);
        linger(p, side, contact.first, -1, contact.first - lifted);
        if (lifted > 0) linger(p, side, lifted - 1, 1, contact.first - lifted);
        ends[0] = ends[1];
        for (uint32_t i = contact.first + 1; i <= contact.last; i++)
            ends[0] = pin(foot_in(p, i, side), &print, &turn);
        lifted = contact.last + 1;
    }
    ends[1] = (correction){0};
    carry_over(p, side, lifted, p->count, ends);
    if (lifted > 0) linger(p, side, lifted - 1, 1, p->count - lifted);
}

bool throng_clip_plant_feet(throng_clip *clip) {
    const throng_capture *c = &clip->capture;
    const planter p = {clip->rows, c->count, c->rate, c->ball.x,
                       throng_allocate(NULL, c->count, sizeof(float))};
    if (!p.scratch) return false;
    find_rough_floor(&p);
    clip->in_place = leave_the_spot(&p);
    for (int side = 0; side < 2; side++) find_contacts(&p, side, FAINT_FLOOR);
    follow_floor(&p);
    for (int side = 0; side < 2; side++) {
        find_contacts(&p, side, SURE_FLOOR);
        pin_contacts(&p, side);
    }
    throng_rows_settle(p.rows, p.count);
    throng_release(NULL, p.scratch);
    return true;
}
