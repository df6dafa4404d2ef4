#include "formats/clip.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/clip_motion.h"
#include "formats/clip_rows.h"

#define LONGEST_CYCLE 4.0F // Seconds. A longer clip holds whole strides of its own.
#define GOOD_SEAM 0.06F    // Legs.
enum { MOST_TRIED = 64 };  // Animations of a file, each of which means reading it again.

// How many samples a clip takes to come round to its first, or 0 if it is no cycle. Some repeat
// their first frame at the end, some stop a frame short of it, and some only come near it.
static uint32_t period_of(const throng_clip *clip) {
    const throng_capture *c = &clip->capture;
    uint32_t frame = (uint32_t)ceilf(c->rate / clip->take.rate - 0.01F);
    if (c->count <= 6 * frame || (float)c->count > LONGEST_CYCLE * c->rate) return 0;
    const throng_sample *first = c->samples, *last = first + c->count - 1;
    float gap = throng_samples_apart(first, last, 0);
    float step = most(throng_samples_apart(first, first + frame, 0),
                      throng_samples_apart(last, last - frame, 0));
    if (gap < 0.002F + 0.3F * step) return c->count - 1;
    bool nearing = throng_samples_apart(first, last - frame, 0) > 1.3F * gap;
    if (nearing && gap < 1.5F * step) return c->count - 1 + frame;
    bool roughly = gap < 0.04F && throng_samples_apart(first, first + c->count / 2, 0) > 5 * gap;
    return roughly ? c->count - 1 : 0;
}

static throng_sample moved_sample(throng_sample sample, vec by) {
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) sample.at[j] = add(sample.at[j], by);
    return sample;
}

// Changes `sample` by a share of the difference between two others.
static throng_sample nudged(throng_sample sample, const throng_sample *from,
                            const throng_sample *to, float share) {
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        rotation own = sample.turns[j],
                 whole = compose(own, compose(inverse(from->turns[j]), to->turns[j]));
        sample.at[j] = add(sample.at[j], scale(subtract(to->at[j], from->at[j]), share));
        sample.turns[j] = rotation_along(add(scale(own.z, 1 - share), scale(whole.z, share)),
                                         add(scale(own.y, 1 - share), scale(whole.y, share)));
    }
    return sample;
}

static bool lay_out_cycle(throng_clip *clip) {
    throng_capture *c = &clip->capture;
    uint32_t period = period_of(clip), last = c->count - 1;
    clip->whole = (throng_row_span){period, period ? 2 * period : last};
    if (period == 0) return true;
    if (!throng_reserve(NULL, c->samples, 3 * (size_t)period + 1)) return false;
    throng_sample *samples = c->samples;
    vec advance = scale(subtract(hips_of(samples[last].at), hips_of(samples->at)),
                        (float)period / (float)last);
    advance.z = 0;
    c->count = 3 * period + 1;
    const throng_sample end = samples[last], again = moved_sample(samples[0], advance);
    for (uint32_t i = last; i < period; i++)
        samples[i] = nudged(end, &end, &again, (float)(i - last) / (float)(period - last));
    for (uint32_t i = 1; i < period && period == last; i++)
        samples[i] = nudged(samples[i], &end, &again, (float)i / (float)period);
    samples[period] = again;
    for (uint32_t i = period + 1; i < c->count; i++)
        samples[i] = moved_sample(samples[i - period], advance);
    return true;
}

static void start_at_the_origin(throng_clip *clip) {
    throng_station start = station_of_body(&clip->rows[clip->whole.first]);
    for (throng_clip_row *row = clip->rows; row < clip->rows + clip->capture.count; row++) {
        throng_body_from(&row->posture, start);
        for (int side = 0; side < 2; side++) throng_foot_from(&row->posture.legs.feet[side], start);
        row->heading -= start.heading;
    }
}

static throng_status read_loop(throng_clip *clip, throng_error *err) {
    const throng_node *loop = clip->options.loop;
    const throng_capture *c = &clip->capture;
    if (!loop) return THRONG_OK;
    float rows[2], count = (float)(clip->whole.last - clip->whole.first);
    for (int k = 0; k < 2; k++) {
        // A cycle may close a frame after its last.
        float end = most(clip->take.seconds, c->start + count / c->rate);
        RETURN_IF_FAILED(throng_clip_time(loop->items[k], k ? "the loop's end" : "the loop's start",
                                          clip->take.rate, end, &rows[k], err));
        rows[k] = roundf((rows[k] - c->start) * c->rate);
    }
    if (!(rows[0] >= -1 && rows[1] <= count + 1 && least(rows[1], count) > most(rows[0], 0)))
        return throng_fail_on(err, loop,
                              "the loop is from %.2f to %.2f s; expected a start and then an end, "
                              "within the clip's %.2f to %.2f s",
                              c->start + rows[0] / c->rate, c->start + rows[1] / c->rate, c->start,
                              c->start + count / c->rate);
    clip->loop = (throng_row_span){clip->whole.first + (uint32_t)most(rows[0], 0),
                                   clip->whole.first + (uint32_t)least(rows[1], count)};
    return THRONG_OK;
}

static throng_clip_use guess_use(const throng_clip *clip) {
    throng_station end = station_of_body(&clip->rows[clip->whole.last]);
    if (clip->stride.steady && length2d(end.x, end.y) > 0.8F * clip->stride.length)
        return THRONG_AS_STRIDE;
    return clip->options.loop || clip->seam < GOOD_SEAM ? THRONG_AS_LOOP : THRONG_AS_ONCE;
}

static throng_status check_stride(const throng_clip *clip, const throng_node *entry, bool wanted,
                                  throng_error *err) {
    const throng_clip_options *options = &clip->options;
    if (!wanted || (clip->use == THRONG_AS_STRIDE && clip->stride.found)) return THRONG_OK;
    return throng_fail_on(err, options->as ? options->as : entry,
                          "%s has no %s stride; expected a walk or a run forwards in which a foot "
                          "lands twice, or else %s`as: loop` or `as: once`%s",
                          options->path.text, clip->stride.found ? "even" : "whole",
                          clip->stride.found ? "`as: stride`, " : "",
                          options->as ? "" : ", which force it to play here");
}

// Of the take in hand. It replaces what an earlier call made.
static throng_status retarget(throng_clip *clip, const throng_node *entry, bool strides,
                              throng_error *err) {
    const throng_clip_options *options = &clip->options;
    throng_release(NULL, clip->capture.samples);
    throng_release(NULL, clip->rows);
    clip->rows = NULL;
    clip->stride = (throng_clip_stride){0};
    RETURN_IF_FAILED(throng_capture_make(&clip->take, options, &clip->capture));
    if (!lay_out_cycle(clip)) return throng_fail_memory(err);
    RETURN_IF_FAILED(read_loop(clip, err));
    clip->rows = throng_allocate(NULL, clip->capture.count, sizeof *clip->rows);
    if (!clip->rows) return throng_fail_memory(err);
    if (!throng_clip_pose_bodies(clip) || !throng_clip_plant_feet(clip) ||
        !throng_rows_spare_knees(&clip->capture, (throng_row_span){0, clip->capture.count - 1},
                                 clip->rows))
        return throng_fail_memory(err);
    start_at_the_origin(clip);
    throng_clip_find_loop(clip);
    throng_clip_find_stride(clip);
    clip->use = options->as ? options->use : guess_use(clip);
    return check_stride(clip, entry, strides, err);
}

// Exporters leave animations of a frame or two, which hold a rest pose.
static bool is_stub(const throng_take *take) { return take->seconds * take->rate < 2.5F; }

static throng_status turn_to(throng_take *take, uint32_t animation) {
    return take->animation == animation ? THRONG_OK : throng_take_reload(take, animation);
}

static throng_status load(throng_clip *clip, const throng_node *entry, const char *gait,
                          throng_error *err) {
    const throng_clip_options *options = &clip->options;
    throng_take *take = &clip->take;
    RETURN_IF_FAILED(throng_clip_options_read(entry, &clip->options, err));
    RETURN_IF_FAILED(throng_take_load(options->path.text, options->animation, take, err));
    if (options->as) gait = options->use != THRONG_AS_STRIDE ? NULL : gait ? gait : "walk";
    uint32_t order[MOST_TRIED], count = 0, likeliest = 0;
    // A pipe can be read only once.
    if (!options->animation && throng_is_file(options->path.text))
        count = throng_take_rank(take, gait, order, MOST_TRIED);
    if (count < 2) return retarget(clip, entry, gait != NULL, err);
    for (uint32_t i = 0, tried = 0; i < count; i++) {
        throng_status status = turn_to(take, order[i]);
        if (status == THRONG_OK && is_stub(take)) continue;
        if (status == THRONG_OK) status = retarget(clip, entry, gait != NULL, err);
        if (status != THRONG_BAD_INPUT || !gait) return status;
        if (tried++ == 0) likeliest = order[i];
    }
    // Either all are stubs, or this one's fault is the one to tell.
    RETURN_IF_FAILED(throng_take_reload(take, likeliest));
    return retarget(clip, entry, gait != NULL, err);
}

static throng_status load_as(const throng_node *entry, const char *gait, throng_clip **out,
                             throng_error *err) {
    *out = throng_allocate(NULL, 1, sizeof **out);
    if (!*out) return throng_fail_memory(err);
    throng_status status = load(*out, entry, gait, err);
    if (status == THRONG_OK) return THRONG_OK;
    throng_clip_destroy(*out);
    *out = NULL;
    return status;
}

throng_status throng_clip_load(const throng_node *entry, throng_clip **out, throng_error *err) {
    return load_as(entry, NULL, out, err);
}

void throng_clip_destroy(throng_clip *clip) {
    if (!clip) return;
    throng_clip_options_release(&clip->options);
    throng_take_release(&clip->take);
    throng_release(NULL, clip->capture.samples);
    throng_release(NULL, clip->rows);
    throng_release(NULL, clip);
}

float throng_clip_seconds(const throng_clip *clip) {
    return (float)(clip->whole.last - clip->whole.first) / clip->capture.rate;
}

float throng_clip_time_of(const throng_clip *clip, uint32_t row) {
    return clip->capture.start + ((float)row - (float)clip->whole.first) / clip->capture.rate;
}

throng_posture throng_clip_play(const throng_clip *clip, float time, vec *root) {
    float at =
        (float)clip->whole.first + clamp(time, 0, throng_clip_seconds(clip)) * clip->capture.rate;
    throng_clip_row row = throng_rows_between(clip->rows, clip->whole.last + 1, at);
    *root = (vec){row.posture.legs.shift[0], row.posture.legs.shift[1], 0};
    const throng_station station = {root->x, root->y, 0};
    throng_body_from(&row.posture, station);
    throng_posture_follow(&row.posture, NULL);
    for (int side = 0; side < 2; side++) {
        throng_foot_from(&row.posture.legs.feet[side], station);
        throng_foot_add_neat(&row.posture.legs.feet[side], side, -1);
    }
    row.posture.legs.free = 1;
    return row.posture;
}

throng_status throng_clip_bake(const throng_clip *clip, const throng_allocator *allocator,
                               throng_motion *out, throng_error *err) {
    static const throng_timing timings[] = {THRONG_BY_STRIDE, THRONG_LOOPED, THRONG_ONCE};
    bool strides = clip->use == THRONG_AS_STRIDE, looped = clip->use == THRONG_AS_LOOP;
    throng_row_span span = strides  ? throng_stride_rows(&clip->stride)
                           : looped ? clip->loop
                                    : clip->whole;
    uint32_t count = strides ? THRONG_STRIDE_ROWS : span.last - span.first + 1;
    throng_posture *rows = throng_allocate(allocator, count, sizeof *rows);
    if (rows && strides) throng_clip_bake_stride(clip, rows);
    if (!rows || (!strides && !throng_clip_bake_on_the_spot(clip, span, looped, rows))) {
        throng_release(allocator, rows);
        return throng_fail_memory(err);
    }
    // A single frame is a pose, which is held for a second.
    float seconds = count > 1 ? (float)(span.last - span.first) / clip->capture.rate : 1;
    *out = (throng_motion){rows, count, timings[clip->use], seconds, clip->options.parts};
    return THRONG_OK;
}

throng_status throng_clip_motion(void *context, const throng_node *entry, const char *gait,
                                 const throng_allocator *allocator, throng_motion *out,
                                 throng_error *err) {
    const throng_clip_listener *listener = context;
    throng_clip *clip;
    RETURN_IF_FAILED(load_as(entry, gait, &clip, err));
    const char *const paths[] = {clip->options.path.text, clip->options.map.text};
    throng_status status = THRONG_OK;
    for (int k = 0; k < 2 && listener && listener->has_read && status == THRONG_OK; k++)
        if (*paths[k]) status = listener->has_read(listener->context, paths[k], err);
    if (status == THRONG_OK && listener && listener->has_made)
        listener->has_made(listener->context, clip);
    if (status == THRONG_OK) status = throng_clip_bake(clip, allocator, out, err);
    throng_clip_destroy(clip);
    return status;
}
