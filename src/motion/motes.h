// The least that drawing needs of everybody in a frame. It changes only with a record, so a device
// can keep it and find by itself where people are between two.
#ifndef THRONG_MOTION_MOTES_H
#define THRONG_MOTION_MOTES_H

#include <throng/frame.h>

#include "people/look.h"

enum {
    THRONG_MOTE_EARLIER = 1, // They are in that record.
    THRONG_MOTE_LATER = 2,
    THRONG_MOTE_LEAPT = 4,
    THRONG_MOTE_CHAIR = 8,
    THRONG_MOTE_WHEELCHAIR = 16,
    THRONG_MOTE_WAVES = 32 // Their arms go up as they leave their seat.
};

// One track, as sieve.glsl reads it: two texels. Places are in metres from the anchor.
typedef struct throng_mote {
    float from[3];
    uint8_t flags;
    uint8_t seated;   // Out of 255.
    int8_t facing[2]; // Out of 127.
    float to[3];
    float stray;
} throng_mote;

typedef struct throng_motes {
    throng_mote *items;
    uint64_t *wearers; // For each, a serial above a digest of the look. They rise.
    uint32_t count;
    bool has_comings_or_goings;
    double anchor[3];      // Near the people, on a grid of 1,024 m.
    float low[3], high[3]; // Of all their places.
    float longest_step;    // Along any one axis.
    // Of the items and of the wearers. They tell a reader whether what it keeps is still good,
    // even if it is given another frame.
    uint64_t digest, wearers_digest;
    // Where ranks share a crowd, these two are of it all, as is everything from
    // `has_comings_or_goings` to `longest_step`.
    uint32_t whole_count;
    uint64_t whole_digest;
} throng_motes;

const throng_motes *throng_frame_motes(const throng_frame *frame);
// Of the way from the earlier record to the later, at the last seek.
float throng_frame_share(const throng_frame *frame);
// Those whose feet are this high, or higher, have motes but are not in the frame.
double throng_frame_ceiling(const throng_frame *frame);
const throng_look *throng_frame_look_of(const throng_frame *frame, uint32_t mote);
// Whether somebody has a mote.
bool throng_frame_has(const throng_frame *frame, uint32_t serial);
// UINT32_MAX if they are not in the frame at this moment.
uint32_t throng_frame_figure_of(const throng_frame *frame, uint32_t mote);

// At the end of a record, which has made room for them. `anchor` is NULL to choose one.
void throng_motes_update(throng_frame *frame, const double anchor[3]);
// Where the person with that mote was last seen.
void throng_motes_place(const throng_frame *frame, uint32_t mote, double place[3]);
// From the places of the crowd's first, middle and last: among three people, so that one who is far
// astray does not cost the rest their precision.
void throng_motes_anchor(const double places[9], double anchor[3]);

#endif
