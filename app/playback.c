#include "playback.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "scene/scene.h"

#define FINEST_INTERVAL 0.5 // Seconds.

throng_status playback_start(playback *p, const throng_scene *scene, uint32_t most_people,
                             throng_error *err) {
    throng_box bounds = throng_scene_bounds(scene);
    *p = (playback){.origin = {bounds.x0, bounds.y0}, .time_step = scene->world.time_step};
    p->stride = scene->people ? (scene->people + most_people - 1) / most_people : 1;
    p->people = (scene->people + p->stride - 1) / p->stride;
    p->period = (uint64_t)fmax(round(FINEST_INTERVAL / p->time_step), 1);
    p->spots = throng_allocate(NULL, (size_t)p->people * PLAYBACK_MOST_FRAMES, sizeof *p->spots);
    return p->spots ? THRONG_OK : throng_fail_memory(err);
}

void playback_clear(playback *p) {
    throng_release(NULL, p->spots);
    p->spots = NULL;
}

// How long a run will be is not known until it ends.
static void drop_odd_frames(playback *p) {
    size_t bytes = p->people * sizeof *p->spots;
    p->frames /= 2;
    p->period *= 2;
    for (size_t i = 1; i < p->frames; i++)
        memcpy(p->spots + i * p->people, p->spots + 2 * i * p->people, bytes);
    memset(p->spots + (size_t)p->frames * p->people, 0, p->frames * bytes);
}

static int32_t to_units(double metres) {
    return (int32_t)round(fmin(fmax(metres / PLAYBACK_UNIT, -1e8), 1e8));
}

void playback_add(playback *p, const throng_person *people, uint32_t count) {
    if (p->ticks++ % p->period) return;
    if (p->frames == PLAYBACK_MOST_FRAMES) drop_odd_frames(p);
    playback_spot *frame = p->spots + (size_t)p->frames++ * p->people;
    for (const throng_person *one = people; one < people + count; one++) {
        uint32_t index = one->serial - 1;
        if (index % p->stride || index / p->stride >= p->people) continue;
        frame[index / p->stride] = (playback_spot){to_units(one->x - p->origin.x),
                                                   to_units(one->y - p->origin.y), one->storey + 1};
    }
}

// Five bits a letter, lowest first. The letters from '_' on say that more follow. None of them
// means anything inside an attribute.
static void write_whole(FILE *to, uint32_t value) {
    for (; value >= 32; value >>= 5) (void)fputc('_' + (int)(value & 31), to);
    (void)fputc('?' + (int)value, to);
}

static void write_signed(FILE *to, int32_t value) {
    write_whole(to, value < 0 ? 2 * (uint32_t)-value - 1 : 2 * (uint32_t)value);
}

// Each stay of a person on a storey: the storey, its first frame, its length, and then the steps.
void playback_write(const playback *p, FILE *to) {
    for (uint32_t person = 0; person < p->people; person++)
        for (size_t frame = 0, end; frame < p->frames; frame = end) {
            const playback_spot *track = p->spots + person;
            playback_spot last = {0, 0, track[frame * p->people].storey};
            for (end = frame; end < p->frames && track[end * p->people].storey == last.storey;)
                end++;
            if (!last.storey) continue;
            write_whole(to, last.storey - 1);
            write_whole(to, (uint32_t)frame);
            write_whole(to, (uint32_t)(end - frame));
            for (; frame < end; last = track[frame++ * p->people]) {
                write_signed(to, track[frame * p->people].x - last.x);
                write_signed(to, track[frame * p->people].y - last.y);
            }
        }
}
