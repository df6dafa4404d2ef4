// What people make of those around them: who is squeezing past, queueing or talking with whom.
#ifndef THRONG_MOTION_COMPANY_H
#define THRONG_MOTION_COMPANY_H

#include <throng/place.h>

// Somebody as others see them.
typedef struct throng_presence {
    double x, y, z;
    float vx, vy, heading;
    float half_width; // Across the shoulders, in metres.
    uint32_t serial, storey;
    bool on_the_way; // They have somewhere to go, whether or not they can move.
    bool sociable;   // They are free to talk.
    bool overlooked; // Read only in a survey that `is_part`.
} throng_presence;

typedef struct throng_company {
    // From -1 to 1: how far the shoulders should turn to the left to get through.
    float squeeze;
    float crowding; // From 0 with room to swing the arms to 1 in a crush.
    float queueing; // 1 for somebody on their way who is held up close behind another.
    // Of somebody who stands with others and faces them:
    float partners; // How many those are. 0 for everybody else.
    float speaking; // 1 during their turn. One of a group speaks at a time.
    float bearing;  // Anticlockwise from +x, of the speaker; for the speaker, of a listener.
} throng_company;

// Working memory, kept from one survey to the next. It starts zeroed.
typedef struct throng_survey_room {
    struct throng_bucket *buckets;
    struct throng_marker *markers;
    uint32_t mask; // One less than the buckets in use.
    bool surveyed;
    bool is_part; // Of a larger crowd, whose heaps say who is overlooked.
    double time;  // Of the last survey.
} throng_survey_room;

// The heap that somebody falls in, in a crowd of `count`. In one of more than THRONG_MOST_IN_HEAP,
// a sample stands for the rest, who are overlooked.
enum { THRONG_MOST_IN_HEAP = 40 };
uint32_t throng_company_heap(const throng_presence *person, uint32_t count);
bool throng_company_overlooks(uint32_t serial, uint32_t in_heap);

// Makes room for a survey of `count` people. False if there is no memory.
bool throng_company_reserve(throng_survey_room *room, const throng_allocator *allocator,
                            uint32_t count);
void throng_company_release(throng_survey_room *room, const throng_allocator *allocator);
// `out` holds each person's last answer, or zeros, and gets their new one. `place` may be NULL.
// The first survey answers everybody. After that each person's answer is renewed every
// THRONG_SURVEY_PERIOD seconds, at a moment of their own, or up to four times less often if they
// hardly move.
#define THRONG_SURVEY_PERIOD 0.4
void throng_company_survey(throng_survey_room *room, const throng_place *place, uint64_t seed,
                           double time, const throng_presence *people, uint32_t count,
                           throng_company *out);

#endif
