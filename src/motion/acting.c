// One person through time: their footsteps and state machines from record to record, and the cue
// for a pose at any moment between.
#include <string.h>

#include "base/random.h"
#include "motion/solve.h"
#include "motion/stride.h"
#include "motion/track.h"
#include "people/cloth.h"

#define CHANGE_SECONDS 1.0F // From one manner to another.
#define USUAL_PACE 0.46F    // The relative speed of an adult at 1.3 m/s.
#define CHAIR_BACK 0.42F    // Legs, by which the built-in ways of sitting move the hips.

void throng_track_wear(const throng_frame *frame, throng_track *track) {
    track->traits = throng_traits_of(track->look.body);
    throng_measures_of(track->traits, &track->measures);
    track->dice = (uint32_t)throng_random(frame->seed, THRONG_STREAM_PLAY, track->serial, 0);
    if (track->seen[THRONG_EARLIER] && track->changing == 0) {
        track->old_manner = track->manner;
        track->changing = CHANGE_SECONDS;
    }
    track->manner = throng_manner_of(track->traits, frame->seed, track->serial);
    throng_track_choose_style(frame, track);
    throng_manner_carry(&track->manner, &track->look);
    throng_skeleton skeleton;
    throng_skeleton_from(&track->measures, &skeleton);
    track->tread = throng_tread_of(track->traits, &skeleton, frame->seed, track->serial);
    track->per_speed = relative_speed(&track->tread, 1);
    track->tread.stride *= throng_stride_allowed(&track->look);
}

// ---- Footsteps ----

static throng_steps steps_of(const throng_legs_posture *legs) {
    return (throng_steps){legs->stride, legs->width, legs->duty, legs->toe_out,
                          legs->limp,   legs->neat,  legs->roll, legs->seated};
}

static throng_tread tread_with(throng_tread tread, throng_steps steps) {
    tread.stride *= most(1 + steps.stride, 0.2F);
    tread.track += tread.leg * steps.width;
    tread.toe_out += steps.toe_out;
    tread.duty = steps.duty;
    tread.limp = clamp(steps.limp, -1, 1);
    tread.neat = clamp(steps.neat, 0, 1);
    tread.roll = steps.roll;
    return tread;
}

static throng_travel travel_of(const throng_frame *frame, const throng_track *track) {
    const throng_sighting *from = &track->at[THRONG_EARLIER], *to = &track->at[THRONG_LATER];
    double seconds = frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER];
    // The ground moves with somebody who is carried, so their feet cover none of it.
    if (to->carried) return (throng_travel){.heading = to->heading, .seconds = (float)seconds};
    double rate = 1 / seconds;
    return (throng_travel){.vx = (float)((to->x - from->x) * rate),
                           .vy = (float)((to->y - from->y) * rate),
                           .vz = (float)((to->z - from->z) * rate),
                           .heading = to->heading,
                           .seconds = (float)seconds,
                           .aim_x = to->aim_x,
                           .aim_y = to->aim_y,
                           .place = frame->place,
                           .x = from->x,
                           .y = from->y,
                           .z = from->z,
                           .storey = to->storey,
                           .link = to->link};
}

// Somebody at a share of the way from the earlier record to the later.
typedef struct moment {
    const throng_gait *gait;
    throng_gait between;    // Room for it, if it is at neither record.
    float ahead_x, ahead_y; // The way that the body faces.
    float per_speed;
    float feelings[THRONG_FEELING_COUNT];
    throng_player player;
} moment;

void throng_track_move(const throng_frame *frame, throng_track *track) {
    track->later_gait = track->gait;
    track->moved[0] = track->moved[1] = 0;
    track->is_even = true;
    if (track->leapt) return;
    throng_travel travel = travel_of(frame, track);
    throng_tread tread = tread_with(track->tread, track->steps);
    throng_gait_advance(&track->later_gait, &tread, travel, 1);
    track->moved[0] = travel.vx * travel.seconds;
    track->moved[1] = travel.vy * travel.seconds;
    track->is_even = throng_gait_is_even(&track->gait, &track->later_gait, &travel);
}

static void follow_feet(const throng_frame *frame, const throng_track *track, float share,
                        moment *m) {
    if (!track->seen[THRONG_EARLIER] || !track->seen[THRONG_LATER]) share = 0;
    m->player.since = share * (float)(frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER]);
    m->gait = share == 0 ? &track->gait : share == 1 ? &track->later_gait : &m->between;
    if (m->gait == &m->between && track->is_even) {
        throng_gait_between(&track->gait, &track->later_gait, track->moved[0], track->moved[1],
                            share, &m->between);
    } else if (m->gait == &m->between) {
        throng_tread tread = tread_with(track->tread, track->steps);
        m->between = track->gait;
        throng_gait_advance(&m->between, &tread, travel_of(frame, track), share);
    }
    m->ahead_x = quick_cosine(m->gait->facing);
    m->ahead_y = quick_cosine(m->gait->facing - TURN / 4);
    m->player.travelled =
        track->travelled + share * (track->moved[0] * m->ahead_x + track->moved[1] * m->ahead_y);
}

// ---- What the controller sees ----

void throng_track_describe(const throng_track *track, float inputs[THRONG_INPUT_COUNT]) {
    const throng_gear *gear = &track->look.gear;
    bool has_gear = track->look.family == 0; // Only the built-in family has accessories.
    int left = has_gear ? gear->left_hand : 0, right = has_gear ? gear->right_hand : 0;
    inputs[THRONG_IN_AGE] = track->traits.age;
    inputs[THRONG_IN_BUILD] = track->traits.build;
    inputs[THRONG_IN_GIRTH] = track->manner.girth;
    inputs[THRONG_IN_FEMALE] = track->traits.female;
    inputs[THRONG_IN_LUCK] = (float)(track->dice >> 24) * 0x1p-8F;
    inputs[THRONG_IN_LEFT_HAND] = (float)left;
    inputs[THRONG_IN_RIGHT_HAND] = (float)right;
    inputs[THRONG_IN_LEFT_FREE] = (float)!left;
    inputs[THRONG_IN_RIGHT_FREE] = (float)(!right || right == THRONG_RIGHT_HAND_PHONE);
    inputs[THRONG_IN_BAGGED] = (float)(has_gear && (gear->bag || gear->scarf == THRONG_SCARF_LONG));
    inputs[THRONG_IN_WHEELCHAIR] = track->wheelchair;
}

static void describe_gait(const throng_track *track, moment *m) {
    const throng_gait *gait = m->gait;
    m->per_speed = track->per_speed;
    float *inputs = m->player.inputs, per_pace = track->per_speed * (1 / USUAL_PACE);
    float pace = per_pace * (gait->vx * m->ahead_x + gait->vy * m->ahead_y);
    float stepping = fade(0, 0.3F, gait->stepping);
    inputs[THRONG_IN_SPEED] = length2d(gait->vx, gait->vy);
    inputs[THRONG_IN_PACE] = pace * stepping;
    inputs[THRONG_IN_VIGOUR] = clamp(pace, 0, 1.5F) * stepping;
    inputs[THRONG_IN_SIDEWAYS] =
        per_pace * (gait->vy * m->ahead_x - gait->vx * m->ahead_y) * stepping;
    inputs[THRONG_IN_RUNNING] = gait->running;
    inputs[THRONG_IN_SPRINT] = slide(0.8F, 1.7F, pace * USUAL_PACE);
    inputs[THRONG_IN_TURNING] = gait->turning;
    inputs[THRONG_IN_STAIRS] = gait->stairs * gait->stepping;
    inputs[THRONG_IN_SLOPE] = gait->slope_x * m->ahead_x + gait->slope_y * m->ahead_y;
    inputs[THRONG_IN_STEPPING] = gait->stepping;
    inputs[THRONG_IN_SETTLED] = gait->settled;
    m->player.phase = gait->phase;
    float down = 1 / gait->duty, up = 1 / (1 - gait->duty);
    for (int side = 0; side < 2; side++) {
        float phase = foot_phase(gait->phase, side), duty = gait->duty;
        m->player.foot_times[side] =
            0.5F * (least(phase, duty) * down + most(phase - duty, 0) * up);
    }
}

static void find_inputs(const throng_frame *frame, const throng_track *track, float share,
                        moment *m) {
    throng_player *player = &m->player;
    float *inputs = player->inputs;
    throng_track_describe(track, inputs);
    describe_gait(track, m);
    for (int i = 0; i < THRONG_FEELING_COUNT; i++)
        m->feelings[i] =
            mix(track->feelings[THRONG_EARLIER][i], track->feelings[THRONG_LATER][i], share);
    const throng_sighting *at = &track->at[track->seen[THRONG_LATER]];
    inputs[THRONG_IN_CROWDING] = m->feelings[THRONG_CROWDING];
    inputs[THRONG_IN_QUEUEING] = m->feelings[THRONG_QUEUEING];
    inputs[THRONG_IN_SPEAKING] = m->feelings[THRONG_SPEAKING];
    inputs[THRONG_IN_PARTNERS] = track->company.partners;
    inputs[THRONG_IN_SEATED] = track->steps.seated;
    inputs[THRONG_IN_CARRIED] = at->carried;
    inputs[THRONG_IN_WHEELCHAIR] = frame->controller->styles[track->style].rolls;
    uint32_t action = track->asked ? track->asked : at->action;
    inputs[THRONG_IN_ACTION] = action < frame->controller->actions.count ? (float)action : 0;
    // An action that is done once is no longer asked for when it has begun.
    inputs[THRONG_IN_ACTING] = inputs[THRONG_IN_ACTION] > 0 || track->plays[0].lasts > 0;
    inputs[THRONG_IN_STYLE] = track->style;
    inputs[THRONG_IN_TIME] = inputs[THRONG_IN_DWELL] = 0;
    player->dice = track->dice;
    const throng_manner *manner = &track->manner;
    float room = 1 - 0.75F * most(m->feelings[THRONG_CROWDING], fabsf(m->feelings[THRONG_SQUEEZE]));
    const float swings[THRONG_MOVING_PARTS] = {manner->hip_sway, manner->shoulder_sway, 1,
                                               room * manner->arm_swing[0],
                                               room * manner->arm_swing[1]};
    memcpy(player->swings, swings, sizeof swings);
}

static void find_moment(const throng_frame *frame, const throng_track *track, float share,
                        moment *m) {
    follow_feet(frame, track, share, m);
    find_inputs(frame, track, share, m);
}

// ---- From record to record ----

static void take_steps(const throng_frame *frame, throng_track *track, const moment *m) {
    throng_posture posture;
    throng_blend_steps(frame->controller, &m->player, track->plays, &posture);
    track->steps = steps_of(&posture.legs);
    track->steps_age = 0;
    track->stray = 0;
    for (uint32_t layer = 0; layer < frame->controller->layer_count; layer++)
        track->stray += track->plays[layer].stray;
    if (track->stray < 0.1F) track->stray = 0;
    bool rolls = m->player.inputs[THRONG_IN_WHEELCHAIR] > 0;
    if (posture.legs.seated > 0.001F || track->plays[0].sits) track->has_seat = !rolls;
    else if (m->player.inputs[THRONG_IN_SPEED] > 0.25F) track->has_seat = false;
}

void throng_track_restart(const throng_frame *frame, throng_track *track) {
    moment m;
    find_moment(frame, track, 0, &m);
    throng_plays_begin(frame->controller, &m.player, track->plays);
    take_steps(frame, track, &m);
}

void throng_track_begin(const throng_frame *frame, throng_track *track,
                        const throng_person *person) {
    const throng_sighting *at = &track->at[THRONG_LATER];
    float slowing = at->speed > THRONG_MAX_SPEED ? (float)THRONG_MAX_SPEED / at->speed : 1;
    if (at->carried) slowing = 0;
    throng_travel travel = {.vx = person->vx * slowing,
                            .vy = person->vy * slowing,
                            .vz = person->vz * slowing,
                            .heading = at->heading,
                            .place = frame->place,
                            .x = at->x,
                            .y = at->y,
                            .z = at->z,
                            .storey = at->storey,
                            .link = at->link};
    // A world starts everybody from rest. Were they all to set off from a stand, they would march
    // in step, so those with somewhere to go are caught in the middle of a stroll.
    if (at->on_the_way && at->speed == 0 && !at->carried) {
        travel.vx = 0.8F * cosf(at->heading);
        travel.vy = 0.8F * sinf(at->heading);
    }
    // The footsteps decide the states, and the states how the footsteps are taken.
    float phase = throng_first_phase(frame->seed, track->serial);
    track->gait = throng_gait_begin(&track->tread, travel, phase);
    throng_track_restart(frame, track);
    throng_tread tread = tread_with(track->tread, track->steps);
    track->gait = throng_gait_begin(&tread, travel, phase);
}

// They change quickly only as a state does, or as somebody sets off.
static bool needs_steps(const throng_frame *frame, throng_track *track, float since) {
    bool changing = track->gait.stepping > 0.02F && track->gait.stepping < 0.95F;
    for (uint32_t layer = 0; layer < frame->controller->layer_count; layer++) {
        const throng_play *play = &track->plays[layer];
        changing = changing || play->lasts > 0 ||
                   play->faded - since < frame->controller->states[play->now.state].fade;
    }
    track->steps_age += since;
    return changing || track->steps_age > 0.35F;
}

void throng_track_age(const throng_frame *frame, throng_track *track) {
    moment m;
    find_moment(frame, track, 1, &m);
    track->turned += short_way(m.gait->facing - track->gait.facing);
    track->travelled = m.player.travelled;
    if (m.gait != &track->gait) track->gait = *m.gait;
    // Conditions go by the true speed, which the smoothed one would tell them of too late.
    float *speed = &m.player.inputs[THRONG_IN_SPEED], smoothed = *speed;
    *speed = most(smoothed, least(track->at[THRONG_LATER].speed, smoothed + 0.2F));
    float since = m.player.since;
    track->changing = most(track->changing - since, 0);
    bool taken = throng_plays_step(frame->controller, &m.player, track->plays);
    if (track->once && taken) track->asked = 0;
    *speed = smoothed;
    if (needs_steps(frame, track, since)) take_steps(frame, track, &m);
    track->at[THRONG_EARLIER] = track->at[THRONG_LATER];
    memcpy(track->feelings[THRONG_EARLIER], track->feelings[THRONG_LATER],
           sizeof track->feelings[0]);
    track->seen[THRONG_EARLIER] = true;
    track->seen[THRONG_LATER] = false;
}

// ---- Cues ----

static void cue_gait(const moment *m, const throng_tread *tread, throng_cue *cue) {
    const throng_gait *gait = m->gait;
    const float *inputs = m->player.inputs;
    for (int side = 0; side < 2; side++) {
        throng_footprint print = throng_foot_print(gait, side);
        throng_foot_swing swing = throng_swing_of(gait, side);
        cue->feet[side] =
            (throng_footing){print.x,        print.y,     print.z,
                             print.twist,    print.tilt,  foot_phase(gait->phase, side),
                             swing.progress, swing.clear, swing.climb};
    }
    cue->phase = gait->phase;
    cue->duty = gait->duty;
    cue->facing = gait->facing;
    cue->glance = gait->glance;
    cue->running = gait->running;
    cue->stepping = gait->stepping;
    cue->stairs = gait->stairs;
    cue->slack_x = gait->slack_x;
    cue->slack_y = gait->slack_y;
    cue->slack_z = gait->slack_z;
    cue->slope_x = gait->slope_x;
    cue->slope_y = gait->slope_y;
    cue->effort_x = gait->vx - gait->late_vx;
    cue->effort_y = gait->vy - gait->late_vy;
    cue->vigour = inputs[THRONG_IN_VIGOUR];
    cue->sprint = inputs[THRONG_IN_SPRINT];
    cue->backing = clamp(fabsf(inputs[THRONG_IN_SIDEWAYS]) - 4 * inputs[THRONG_IN_PACE], 0, 1);
    float speed = inputs[THRONG_IN_SPEED];
    cue->lead = lead_in(gait, tread, stride_length(gait, tread, speed, speed * m->per_speed));
    cue->leg = tread->leg;
    cue->stand = tread->stand;
    cue->track = most(tread->track, 0);
    cue->stagger = tread->stagger * (1 - tread->neat);
}

// Legs too short for the footprints take shorter steps, and so slide.
static void fit_to_skeleton(throng_cue *cue) {
    float leg = cue->rest[THRONG_LEFT_HIP][2] - cue->rest[THRONG_LEFT_ANKLE][2];
    float reach = least(leg / (0.88F * cue->leg), 1);
    cue->leg *= reach;
    cue->lead *= reach;
    for (int side = 0; side < 2; side++) {
        cue->feet[side].x *= reach;
        cue->feet[side].y *= reach;
        cue->feet[side].z *= reach;
    }
}

// A hand lets go of the old thing's place before it goes to the new one's.
static void cue_manner(const throng_track *track, float since, throng_cue *cue) {
    cue->manner = track->manner;
    cue->grip = 1;
    cue->unused[0] = cue->unused[1] = cue->unused[2] = 0;
    if (track->changing <= since) return;
    const throng_manner *old = &track->old_manner, *new = &track->manner;
    float share = 1 - (track->changing - since) / CHANGE_SECONDS;
    for (size_t i = 0; i < sizeof *old / sizeof(float); i++)
        ((float *)&cue->manner)[i] =
            mix(((const float *)old)[i], ((const float *)new)[i], ease(0, 1, share));
    const throng_manner *holder = share < 0.5F ? old : new;
    cue->manner.right_hand = holder->right_hand;
    cue->manner.unit = holder->unit;
    cue->manner.hand_unit = holder->hand_unit;
    if (old->right_hand != new->right_hand) cue->grip = ease(0, 0.5F, fabsf(share - 0.5F));
}

static void cue_wheelchair(const throng_track *track, const moment *m, throng_cue *cue,
                           throng_pose *pose) {
    float size = track->traits.height / THRONG_BASE_HEIGHT;
    double turned = track->turned + wrap(m->gait->facing - track->gait.facing);
    for (int side = 0; side < 2; side++)
        pose->rolled[side] =
            (float)fmod(m->player.travelled + (side ? 1 : -1) * turned * size * THRONG_WHEEL_OUT,
                        TURN * size * THRONG_WHEEL_RADIUS);
    cue->seat *= size;
    cue->pitch = pose->pitch = -atanf(m->player.inputs[THRONG_IN_SLOPE]);
}

// A chair is fitted to its owner, but a stadium's seat is where it is. Children's feet go back too.
static void cue_fixed_seat(throng_cue *cue) {
    throng_legs_posture *legs = &cue->posture.legs;
    float further = legs->seated * (THRONG_SEAT_BACK / cue->leg - CHAIR_BACK);
    legs->shift[0] -= further;
    for (int side = 0; side < 2; side++) legs->feet[side].ahead -= most(further - 0.08F, 0);
}

static void finish_cue(const throng_frame *frame, const throng_track *track, const moment *m,
                       throng_cue *cue, throng_pose *pose) {
    cue_manner(track, m->player.since, cue);
    cue->squeeze = m->feelings[THRONG_SQUEEZE];
    cue->crowding = m->feelings[THRONG_CROWDING];
    cue->attention = m->feelings[THRONG_ATTENTION];
    cue->bearing = m->feelings[THRONG_BEARING];
    double spans = frame->time * track->manner.restlessness * (1.0 / THRONG_FIDGET_SPAN);
    cue->clock = THRONG_FIDGET_SPAN * (float)(spans - (double)(int64_t)spans + (spans < 0));
    cue->pitch = 0;
    if (m->player.inputs[THRONG_IN_WHEELCHAIR] > 0) cue_wheelchair(track, m, cue, pose);
    else if (track->has_seat &&
             throng_is_among_seats(frame->place, &track->at[track->seen[THRONG_LATER]]))
        cue_fixed_seat(cue);
}

// A third of the track that will probably have this one's place in the next batch. A processor can
// wait for only so much memory at once.
static void fetch_next(const throng_frame *frame, const throng_track *track, uint32_t count,
                       size_t third) {
    enum { THIRD = (offsetof(throng_track, old_manner) + 191) / 192 * 64 };
    if (count == THRONG_CUE_BATCH &&
        frame->tracks + frame->track_count - track > THRONG_CUE_BATCH + 1)
        throng_fetch_ahead((const char *)(track + THRONG_CUE_BATCH) + third * THIRD, THIRD);
}

// Stage by stage and not person by person: each stage is a chain of sums that wait on one another,
// and the processor overlaps those of different people.
void throng_tracks_cue(const throng_frame *frame, const throng_track *const *tracks, uint32_t count,
                       const throng_skeleton *skeleton, throng_cue *cues, throng_pose *poses,
                       float *const *joints) {
    enum { HALF = sizeof poses->joints / 2 };
    moment moments[THRONG_CUE_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        fetch_next(frame, tracks[i], count, 0);
        follow_feet(frame, tracks[i], frame->share, &moments[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        fetch_next(frame, tracks[i], count, 1);
        find_inputs(frame, tracks[i], frame->share, &moments[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        fetch_next(frame, tracks[i], count, 2);
        throng_blend_posture(frame->controller, &moments[i].player, tracks[i]->plays,
                             &cues[i].posture);
        throng_fetch_ahead(joints[i], HALF);
    }
    for (uint32_t i = 0; i < count; i++) {
        throng_fetch_ahead((const char *)joints[i] + HALF, HALF);
        throng_tread tread = tread_with(tracks[i]->tread, steps_of(&cues[i].posture.legs));
        cue_gait(&moments[i], &tread, &cues[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        throng_cue *cue = &cues[i];
        throng_pose *pose = &poses[i];
        throng_skeleton own;
        if (!skeleton) throng_skeleton_from(&tracks[i]->measures, &own);
        throng_cue_skeleton(skeleton ? skeleton : &own, cue);
        if (skeleton) fit_to_skeleton(cue);
        pose->pitch = pose->rolled[0] = pose->rolled[1] = 0;
        if (frame->is_imposed) throng_cue_posture(skeleton ? skeleton : &own, &frame->imposed, cue);
        else finish_cue(frame, tracks[i], &moments[i], cue, pose);
        pose->facing = cue->facing = moments[i].gait->facing;
        pose->seated = cue->posture.legs.seated;
        for (int side = 0; side < 2; side++) pose->fists[side] = cue->posture.arms[side].fist;
    }
}
