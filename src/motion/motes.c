#include "motion/motes.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "motion/space.h"
#include "motion/track.h"

#define ANCHOR_GRID 1024.0

static const throng_sighting *last_sighting(const throng_track *track) {
    return &track->at[track->seen[THRONG_LATER] ? THRONG_LATER : THRONG_EARLIER];
}

static double median_of(double a, double b, double c) {
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

void throng_motes_place(const throng_frame *frame, uint32_t mote, double place[3]) {
    const throng_sighting *at = last_sighting(&frame->tracks[mote]);
    place[0] = at->x;
    place[1] = at->y;
    place[2] = at->z;
}

void throng_motes_anchor(const double places[9], double anchor[3]) {
    for (int c = 0; c < 3; c++)
        anchor[c] =
            ANCHOR_GRID * round(median_of(places[c], places[3 + c], places[6 + c]) / ANCHOR_GRID);
}

static void drop_anchor(const throng_frame *frame, double anchor[3]) {
    double places[9];
    throng_motes_place(frame, 0, places);
    throng_motes_place(frame, frame->track_count / 2, places + 3);
    throng_motes_place(frame, frame->track_count - 1, places + 6);
    throng_motes_anchor(places, anchor);
}

static throng_mote mote_of(const throng_frame *frame, const throng_track *track,
                           const double anchor[3]) {
    const throng_sighting *to = last_sighting(track);
    const throng_sighting *from = track->seen[THRONG_EARLIER] ? &track->at[THRONG_EARLIER] : to;
    bool has_chair = track->has_seat && !throng_is_among_seats(frame->place, to);
    bool waves = track->plays[1].sits; // Of the arms' motions, only a Mexican wave needs a seat.
    return (throng_mote){
        {(float)(from->x - anchor[0]), (float)(from->y - anchor[1]), (float)(from->z - anchor[2])},
        (uint8_t)(track->seen[THRONG_EARLIER] * THRONG_MOTE_EARLIER |
                  track->seen[THRONG_LATER] * THRONG_MOTE_LATER | track->leapt * THRONG_MOTE_LEAPT |
                  has_chair * THRONG_MOTE_CHAIR | waves * THRONG_MOTE_WAVES |
                  frame->controller->styles[track->style].rolls * THRONG_MOTE_WHEELCHAIR),
        (uint8_t)(255 * clamp(track->steps.seated, 0, 1)),
        {(int8_t)(127 * quick_cosine(to->heading)),
         (int8_t)(127 * quick_cosine(to->heading - TURN / 4))},
        {(float)(to->x - anchor[0]), (float)(to->y - anchor[1]), (float)(to->z - anchor[2])},
        track->stray};
}

static void take_in(throng_motes *motes, const throng_mote *mote, uint64_t wearer) {
    const int both = THRONG_MOTE_EARLIER | THRONG_MOTE_LATER;
    motes->has_comings_or_goings |= (mote->flags & both) != both;
    for (int c = 0; c < 3; c++) {
        motes->low[c] = least(motes->low[c], least(mote->from[c], mote->to[c]));
        motes->high[c] = most(motes->high[c], most(mote->from[c], mote->to[c]));
        motes->longest_step = most(motes->longest_step, fabsf(mote->to[c] - mote->from[c]));
    }
    uint64_t words[sizeof *mote / sizeof(uint64_t)];
    memcpy(words, mote, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        motes->digest = throng_mix(motes->digest ^ words[i]);
    motes->wearers_digest = throng_mix(motes->wearers_digest ^ wearer);
}

void throng_motes_update(throng_frame *frame, const double anchor[3]) {
    throng_motes motes = {
        .items = frame->motes.items, .wearers = frame->motes.wearers, .count = frame->track_count};
    if (anchor) memcpy(motes.anchor, anchor, sizeof motes.anchor);
    else if (motes.count > 0) drop_anchor(frame, motes.anchor);
    for (int c = 0; c < 3; c++) {
        motes.low[c] = INFINITY;
        motes.high[c] = -INFINITY;
    }
    for (uint32_t i = 0; i < motes.count; i++) {
        const throng_track *track = &frame->tracks[i];
        if (i + 8 < motes.count) throng_fetch_ahead(track + 8, offsetof(throng_track, traits));
        motes.items[i] = mote_of(frame, track, motes.anchor);
        motes.wearers[i] = (uint64_t)track->serial << 32 | track->look_digest;
        take_in(&motes, &motes.items[i], motes.wearers[i]);
    }
    motes.whole_count = motes.count;
    motes.whole_digest = throng_mix(motes.digest) ^ motes.wearers_digest;
    frame->motes = motes;
}

const throng_motes *throng_frame_motes(const throng_frame *frame) { return &frame->motes; }

float throng_frame_share(const throng_frame *frame) { return frame->share; }

double throng_frame_ceiling(const throng_frame *frame) { return frame->ceiling; }

const throng_look *throng_frame_look_of(const throng_frame *frame, uint32_t mote) {
    return &frame->tracks[mote].look;
}

bool throng_frame_has(const throng_frame *frame, uint32_t serial) {
    return throng_frame_find(frame, serial) != NULL;
}

uint32_t throng_frame_figure_of(const throng_frame *frame, uint32_t mote) {
    if (frame->figure_count == frame->track_count) return mote;
    uint32_t low = 0, high = frame->figure_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (frame->figure_tracks[middle] < mote) low = middle + 1;
        else high = middle;
    }
    return low < frame->figure_count && frame->figure_tracks[low] == mote ? low : UINT32_MAX;
}
