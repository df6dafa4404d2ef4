// What company does to each person in a frame, smoothed over time.
#include "base/memory.h"
#include "motion/space.h"
#include "motion/track.h"

// Seconds that each takes to come most of the way.
static const float delays[THRONG_FEELING_COUNT] = {
    [THRONG_SQUEEZE] = 0.22F, [THRONG_CROWDING] = 0.6F,  [THRONG_QUEUEING] = 0.8F,
    [THRONG_SPEAKING] = 0.3F, [THRONG_ATTENTION] = 0.6F, [THRONG_BEARING] = 0.35F};

bool throng_feelings_reserve(throng_frame *frame, uint32_t count) {
    return throng_reserve(&frame->allocator, frame->presences, count) &&
           throng_reserve(&frame->allocator, frame->companies, count) &&
           throng_company_reserve(&frame->survey, &frame->allocator, count);
}

throng_presence throng_track_presence(const throng_track *track) {
    const throng_sighting *at = &track->at[THRONG_LATER];
    float size = track->traits.height / THRONG_BASE_HEIGHT;
    return (throng_presence){.x = at->x,
                             .y = at->y,
                             .z = at->z,
                             .vx = at->vx,
                             .vy = at->vy,
                             .heading = at->heading,
                             .half_width = size * (0.235F + 0.06F * track->manner.girth),
                             .serial = track->serial,
                             .storey = at->storey,
                             .on_the_way = at->on_the_way,
                             .sociable = !at->action && !track->asked &&
                                         track->manner.right_hand != THRONG_RIGHT_HAND_PHONE};
}

// Each goes through two lags, so that it starts gently as well as ending so.
static void feel(throng_track *track, const float shares[THRONG_FEELING_COUNT]) {
    const throng_company *company = &track->company;
    bool talks = company->partners > 0;
    const float wanted[THRONG_FEELING_COUNT] = {
        company->squeeze,
        company->crowding,
        company->queueing,
        company->speaking,
        talks,
        talks ? clamp(wrap(company->bearing - track->gait.facing), -1.15F, 1.15F) : 0};
    for (int i = 0; i < THRONG_FEELING_COUNT; i++) {
        float *feeling = &track->feelings[THRONG_LATER][i], *urge = &track->urges[i];
        float share = track->seen[THRONG_EARLIER] ? shares[i] : 1;
        *urge = mix(*urge, wanted[i], share);
        *feeling = mix(*feeling, *urge, share);
        // Left to decay, they would become denormal, and slow.
        if (wanted[i] == 0 && fabsf(*feeling) + fabsf(*urge) < 1e-4F) *feeling = *urge = 0;
        if (!track->seen[THRONG_EARLIER]) track->feelings[THRONG_EARLIER][i] = *feeling;
    }
}

uint32_t throng_feelings_list(throng_frame *frame) {
    uint32_t count = 0;
    const throng_track *end = frame->tracks + frame->track_count;
    for (const throng_track *track = frame->tracks; track < end; track++) {
        if (!track->seen[THRONG_LATER]) continue;
        if (end - track > 6) {
            throng_fetch_ahead(track + 6, offsetof(throng_track, look));
            throng_fetch_ahead(&track[6].company, 128);
        }
        frame->presences[count] = throng_track_presence(track);
        frame->companies[count++] = track->company;
    }
    return count;
}

void throng_feelings_update(throng_frame *frame, uint32_t count) {
    throng_company_survey(&frame->survey, frame->place, frame->seed, frame->times[THRONG_LATER],
                          frame->presences, count, frame->companies);
    float shares[THRONG_FEELING_COUNT];
    float seconds = (float)(frame->times[THRONG_LATER] - frame->times[THRONG_EARLIER]);
    for (int i = 0; i < THRONG_FEELING_COUNT; i++) shares[i] = seconds / (seconds + delays[i] / 2);
    count = 0;
    const throng_track *end = frame->tracks + frame->track_count;
    for (throng_track *track = frame->tracks; track < end; track++) {
        if (!track->seen[THRONG_LATER]) continue;
        track->company = frame->companies[count++];
        feel(track, shares);
    }
}
