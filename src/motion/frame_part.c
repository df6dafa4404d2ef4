#include "motion/frame_part.h"

#include "base/memory.h"
#include "motion/track.h"

static bool make_room(throng_frame_part *part, uint32_t count) {
    return throng_reserve(NULL, part->frame, 1) && throng_reserve(NULL, part->figures, count + 1) &&
           throng_reserve(NULL, part->figure_tracks, count + 1);
}

const throng_frame *throng_frame_below(const throng_frame *whole, double z,
                                       throng_frame_part *part) {
    if (!make_room(part, whole->figure_count)) return NULL;
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(whole, &count);
    throng_frame *frame = part->frame;
    *frame = *whole;
    frame->ceiling = z;
    frame->figures = part->figures;
    frame->figure_tracks = part->figure_tracks;
    frame->figure_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (figures[i].z >= z) continue;
        frame->figures[frame->figure_count] = figures[i];
        frame->figure_tracks[frame->figure_count++] = whole->figure_tracks[i];
    }
    return frame;
}

const throng_frame *throng_frame_of_tracks(const throng_frame *like, throng_track *tracks,
                                           uint32_t count, throng_frame_part *part) {
    if (!make_room(part, count)) return NULL;
    throng_frame *frame = part->frame;
    *frame = *like;
    frame->motes = (throng_motes){0};
    frame->tracks = tracks;
    frame->figures = part->figures;
    frame->figure_tracks = part->figure_tracks;
    frame->track_count = frame->figure_count = count;
    for (uint32_t i = 0; i < count; i++) frame->figure_tracks[i] = i;
    throng_frame_seek(frame, like->time);
    return frame;
}

void throng_frame_part_release(throng_frame_part *part) {
    throng_release(NULL, part->frame);
    throng_release(NULL, part->figures);
    throng_release(NULL, part->figure_tracks);
    *part = (throng_frame_part){0};
}
