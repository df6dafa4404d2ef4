// The insides of a frame: a track for each person, in order of serial, over the last two records.
#ifndef THRONG_MOTION_TRACK_H
#define THRONG_MOTION_TRACK_H

#include <stdatomic.h>

#include "base/memory.h"
#include "motion/company.h"
#include "motion/frame.h"
#include "motion/gait.h"
#include "motion/motes.h"
#include "motion/play.h"

enum { THRONG_EARLIER, THRONG_LATER };

typedef struct throng_sighting {
    double x, y, z;
    float heading, speed, vx, vy;
    float aim_x, aim_y;
    uint16_t link, storey;
    uint8_t action;
    bool carried, on_the_way;
} throng_sighting;

// What their company does to a person. Each follows throng_company smoothly.
enum {
    THRONG_SQUEEZE,
    THRONG_CROWDING,
    THRONG_QUEUEING,
    THRONG_SPEAKING,
    THRONG_ATTENTION,
    THRONG_BEARING,
    THRONG_FEELING_COUNT
};

// What the controller last said of somebody's footsteps, as in posture.h.
typedef struct throng_steps {
    float stride, width, duty, toe_out, limp, neat, roll, seated;
} throng_steps;

// All but `at`, `later_gait` and `feelings` are as at the earlier record, if the person was in it.
typedef struct throng_track {
    uint32_t serial, dice, look_digest;
    bool seen[2];    // In the earlier record and the later.
    bool leapt;      // Between the two.
    bool wheelchair; // As their record has it.
    bool is_even;    // As throng_gait_is_even has it.
    bool has_seat;
    uint8_t style;
    uint8_t asked; // By throng_frame_act, or 0.
    bool once;     // It is asked for only until it begins.
    float stray;   // As in throng_figure.
    throng_steps steps;
    float steps_age; // Seconds.
    throng_sighting at[2];
    throng_traits traits;
    throng_look look;
    double asked_until;
    throng_measures measures;
    throng_manner manner;
    float changing;     // Seconds until it has taken over from `old_manner`.
    throng_tread tread; // Their own, before `steps`.
    float per_speed;    // Their relative speed at a metre a second.
    throng_gait gait, later_gait;
    float moved[2];   // Over the ground, from the one to the other.
    double travelled; // Metres forwards, since they were first seen,
    double turned;    // and radians to the left.
    throng_company company;
    float feelings[2][THRONG_FEELING_COUNT], urges[THRONG_FEELING_COUNT];
    throng_play plays[THRONG_MOST_LAYERS];
    throng_manner old_manner; // Before their look or style last changed.
} throng_track;

enum { THRONG_MOST_IN_MIX = 32, THRONG_OWN_STYLE = 0xff };

typedef struct throng_mix_of_styles {
    uint32_t first, last; // Serials.
    uint32_t count;
    uint8_t styles[THRONG_MOST_IN_MIX];
    float shares[THRONG_MOST_IN_MIX];
} throng_mix_of_styles;

struct throng_frame {
    throng_allocator allocator;
    uint64_t seed;
    const throng_place *place;
    throng_cast *cast, *own_cast; // Its own is made when it is first needed,
    const throng_controller *controller;
    throng_controller *own_controller;        // as is this.
    uint64_t revision;                        // Of the cast, at the last record.
    bool recast;                              // Whether it has been given another since.
    const throng_controller *next_controller; // NULL for its own.
    throng_mix_of_styles *mixes;
    uint32_t mix_count;
    uint32_t restyle_first, restyle_last; // Serials whose mix has changed, if it `is_restyled`.
    bool recorded, is_restyled, is_imposed;
    throng_posture imposed;
    double times[2];
    double time;
    float share; // Of the way from the earlier time to the later.
    double exact_share;
    double ceiling; // See frame_part.h.
    throng_track *tracks;
    uint32_t track_count;
    throng_motes motes;
    throng_figure *figures; // Read them through throng_frame_figures, which may have to make them.
    atomic_int figures_state;
    uint32_t *figure_tracks;
    uint32_t figure_count;
    uint64_t *order; // Serial above index, for the people being recorded.
    throng_presence *presences;
    throng_company *companies;
    throng_survey_room survey;
};

// ---- acting.c: one person through time ----

// Gives somebody the style and manner that go with their look.
void throng_track_wear(const throng_frame *frame, throng_track *track);
// For somebody who has been dressed, and is seen for the first time in the later record.
void throng_track_begin(const throng_frame *frame, throng_track *track,
                        const throng_person *person);
// Starts their state machines afresh.
void throng_track_restart(const throng_frame *frame, throng_track *track);
// Works out the footsteps of somebody who is in both records.
void throng_track_move(const throng_frame *frame, throng_track *track);
// Takes them to the later record, which becomes their earlier.
void throng_track_age(const throng_frame *frame, throng_track *track);
// For up to THRONG_CUE_BATCH people, at the time of the frame's last seek. `skeleton` is NULL for
// their own. It fills in all of each pose but the joints, and fetches the memory at `joints`, where
// the solver will put those.
enum { THRONG_CUE_BATCH = 16 };
void throng_tracks_cue(const throng_frame *frame, const throng_track *const *tracks, uint32_t count,
                       const throng_skeleton *skeleton, throng_cue *cues, throng_pose *poses,
                       float *const *joints);
// The inputs that follow from who somebody is.
void throng_track_describe(const throng_track *track, float inputs[THRONG_INPUT_COUNT]);

// ---- styles.c ----

// Chooses their style, and changes what they carry to suit it.
void throng_track_choose_style(const throng_frame *frame, throng_track *track);

// ---- feelings.c ----

bool throng_feelings_reserve(throng_frame *frame, uint32_t count);
throng_presence throng_track_presence(const throng_track *track);
// Lists those in the later record in `presences` and `companies`, and returns their count.
uint32_t throng_feelings_list(throng_frame *frame);
// Surveys `count` presences. Any after the frame's own are only there to be seen.
void throng_feelings_update(throng_frame *frame, uint32_t count);

// ---- frame.c ----

// A record in two halves, between which the feelings and then the motes are updated.
throng_status throng_frame_begin_record(throng_frame *frame, double time,
                                        const throng_person *people, uint32_t count, size_t size,
                                        throng_error *err);
void throng_frame_end_record(throng_frame *frame);
// Between those: somebody who has no track here, as others see them. False if there is no memory.
bool throng_frame_glimpse(const throng_frame *frame, const throng_person *person,
                          throng_presence *out);
// Whether a seat there is the place's own.
bool throng_is_among_seats(const throng_place *place, const throng_sighting *at);
// Of somebody in either record, or NULL.
throng_track *throng_frame_find(const throng_frame *frame, uint32_t serial);
// The one that the next record will use. NULL if there is no memory.
const throng_controller *throng_frame_next_controller(throng_frame *frame);

#endif
