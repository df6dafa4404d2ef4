#include "formats/take.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/character_file.h"
#include "formats/path.h"
#include "formats/text.h"

#define USUAL_RATE 30.0F // Of an animation whose keys are too few or too uneven to show one.

throng_status throng_take_begin(throng_take *take) {
    throng_rigged *rig = &take->rig;
    take->nodes = throng_arena_take(&rig->names, rig->node_count + 1, sizeof *take->nodes);
    if (!take->nodes) return throng_fail_memory(rig->err);
    for (uint32_t n = 0; n < rig->node_count; n++) {
        throng_track *tracks = take->nodes[n].tracks;
        affine local = rig->locals[n];
        float mirror = affine_volume(local) < 0 ? -1 : 1;
        vec_put(tracks[THRONG_POSITION].rest, local.at);
        vec_put(
            tracks[THRONG_SCALE].rest,
            scale((vec){length(local.axes.x), length(local.axes.y), length(local.axes.z)}, mirror));
        quaternion_of_rotation(
            rotation_along(scale(local.axes.z, mirror), scale(local.axes.y, mirror)),
            tracks[THRONG_ROTATION].rest);
    }
    return THRONG_OK;
}

throng_status throng_take_list(throng_take *take, size_t count) {
    if (count == 0) return throng_rigged_fail(&take->rig, "it has no animation; expected a clip");
    take->animations = throng_arena_take(&take->rig.names, count + 1, sizeof *take->animations);
    return take->animations ? THRONG_OK : throng_fail_memory(take->rig.err);
}

throng_status throng_take_choose(throng_take *take) {
    if (!take->wanted) return THRONG_OK;
    const char *wanted = take->wanted->text, **names = take->animations;
    int found = throng_word_index(names, wanted), count = 0;
    // Blender writes "Armature|Walk" for what it shows as "Walk".
    for (; names[count]; count++) {
        const char *bar = strrchr(names[count], '|');
        if (found < 0 && !throng_edit_distance(bar ? bar + 1 : names[count], wanted)) found = count;
    }
    uint64_t number;
    if (found < 0 && throng_parse_whole(wanted, &number) && number < (uint64_t)count)
        found = (int)number;
    take->animation = (uint32_t)found;
    if (found >= 0) return THRONG_OK;
    bool named = count > 0 && *names[0];
    return throng_fail_on(
        take->rig.err, take->wanted, "%s has no animation %s; expected a number from 0 to %d%s%s",
        take->rig.path, throng_node_describe(take->wanted).text, count - 1,
        named ? ", or one of " : "", named ? throng_words_listed(names).text : "");
}

static size_t values_of(const throng_track *track, throng_channel channel) {
    return (size_t)track->count * throng_channel_width(channel) *
           (track->curve == THRONG_CUBIC ? 3 : 1);
}

throng_status throng_take_add_keys(throng_take *take, uint32_t node, throng_channel channel,
                                   throng_curve curve, uint32_t count, float *times) {
    throng_track *track = &take->nodes[node].tracks[channel];
    track->count = count;
    track->curve = curve;
    take->key_numbers += values_of(track, channel) + (times ? 0 : count);
    if (take->key_numbers > THRONG_MOST_KEY_NUMBERS)
        return throng_rigged_fail(&take->rig,
                                  "its keys hold more than %zu numbers; expected at most that many",
                                  THRONG_MOST_KEY_NUMBERS);
    throng_arena *arena = &take->rig.names;
    track->times = times ? times : throng_arena_take(arena, (size_t)count + 1, sizeof(float));
    track->values = throng_arena_take(arena, values_of(track, channel) + 1, sizeof(float));
    return track->times && track->values ? THRONG_OK : throng_fail_memory(take->rig.err);
}

void throng_take_bind(throng_take *take, uint32_t node, affine to_node) {
    take->nodes[node].is_bound = true;
    take->nodes[node].bound = affine_inverse(to_node);
    take->rig.nodes[node].weight = 1;
}

// NULL, or what is wrong with it.
static const char *fault_of(const throng_track *track, throng_channel channel) {
    for (uint32_t k = 0; k < track->count; k++) {
        if (!(fabsf(track->times[k]) <= THRONG_LONGEST_TAKE))
            return "a time that is not a number, or is beyond a day; expected seconds";
        if (k > 0 && track->times[k] < track->times[k - 1])
            return "a time earlier than the one before it; expected keys in order";
    }
    for (size_t i = 0; i < values_of(track, channel); i++)
        if (!isfinite(track->values[i]))
            return "a value that is infinite or not a number; expected finite numbers";
    return NULL;
}

// Checks every key, and finds the span and the rate.
static throng_status survey(throng_take *take) {
    float first = INFINITY, last = -INFINITY, rate = USUAL_RATE;
    uint32_t most_keys = 0;
    for (uint32_t n = 0; n < take->rig.node_count; n++)
        for (int c = 0; c < THRONG_CHANNEL_COUNT; c++) {
            const throng_track *track = &take->nodes[n].tracks[c];
            const char *fault = fault_of(track, c);
            if (fault)
                return throng_rigged_fail(&take->rig, "a key of the node '%.80s' has %s",
                                          take->rig.nodes[n].name, fault);
            if (track->count == 0) continue;
            float from = track->times[0], to = track->times[track->count - 1];
            first = least(first, from);
            last = most(last, to);
            if (track->count <= most_keys) continue;
            most_keys = track->count;
            float own = (float)(track->count - 1) / most(to - from, 1e-6F);
            rate = own > 20 && own < 1001 ? own : USUAL_RATE;
        }
    if (most_keys == 0)
        return throng_rigged_fail(&take->rig, "its animation moves no joint; expected keys of "
                                              "rotation or of position");
    take->start = first;
    take->seconds = last - first;
    if (take->rate == 0) take->rate = rate;
    return THRONG_OK;
}

bool throng_bvh_recognise(const char *path) {
    if (throng_has_extension(path, ".bvh")) return true;
    char start[64] = "";
    FILE *file = throng_is_file(path) ? fopen(path, "rb") : NULL; // A pipe can be read only once.
    if (!file) return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    (void)fclose(file);
    return strncmp(start + strspn(start, "\xef\xbb\xbf \t\r\n"), "HIERARCHY", 9) == 0;
}

static throng_status read_take(throng_take *out) {
    const char *path = out->rig.path;
    throng_error *err = out->rig.err;
    if (!throng_bvh_recognise(path) && throng_character_recognise(path)) {
        RETURN_IF_FAILED(throng_rigged_read(&out->rig, &out->format));
        return survey(out);
    }
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    bool json = text[strspn(text, " \t\n")] == '{';
    out->format = json ? "glTF" : "BVH";
    throng_status status = json ? throng_gltf_read(&out->rig, (const uint8_t *)text, strlen(text))
                                : throng_bvh_read(out, text);
    throng_release(NULL, text);
    return status == THRONG_OK ? survey(out) : status;
}

throng_status throng_take_load(const char *path, const throng_node *wanted, throng_take *out,
                               throng_error *err) {
    *out = (throng_take){.rig = {.path = path, .err = err, .take = out}, .wanted = wanted};
    return read_take(out);
}

throng_status throng_take_reload(throng_take *take, uint32_t animation) {
    const throng_take fresh = {.rig = {.path = take->rig.path, .err = take->rig.err, .take = take},
                               .animation = animation};
    throng_take_release(take);
    *take = fresh;
    return read_take(take);
}

static bool mentions(const char *name, const char *word) {
    for (; *name; name++)
        if (strncasecmp(name, word, strlen(word)) == 0) return true;
    return false;
}

enum { RANKS = 4 };

static int rank_of(const char *name, const char *gait) {
    if (!gait) return 0;
    const char *bar = strrchr(name, '|');
    if (bar) name = bar + 1;
    if (strcasecmp(name, gait) == 0) return 0;
    if (mentions(name, gait)) return 1;
    bool runs = mentions(gait, "run") || mentions(gait, "jog") || mentions(gait, "sprint");
    return (runs ? mentions(name, "run") || mentions(name, "jog") : mentions(name, "walk")) ? 2 : 3;
}

uint32_t throng_take_rank(const throng_take *take, const char *gait, uint32_t *out, uint32_t room) {
    uint32_t count = 0;
    for (int rank = 0; rank < RANKS && take->animations; rank++)
        for (uint32_t a = 0; take->animations[a] && count < room; a++)
            if (rank_of(take->animations[a], gait) == rank) out[count++] = a;
    return count;
}

void throng_take_release(throng_take *take) { throng_rigged_release(&take->rig); }

// ---- Sampling ----

// The weights of two quaternions that take the shorter arc between them at an even pace.
static void arc_weights(const float *a, const float *b, float share, float weights[2]) {
    float both = 0, first = 0, second = 0;
    for (int c = 0; c < 4; c++) {
        both += a[c] * b[c];
        first += a[c] * a[c];
        second += b[c] * b[c];
    }
    float angle = acosf(least(fabsf(both) / sqrtf(most(first * second, 1e-20F)), 1));
    weights[0] = angle < 0.01F ? 1 - share : sinf((1 - share) * angle);
    weights[1] = copysignf(angle < 0.01F ? share : sinf(share * angle), both);
}

static void sample(const throng_track *track, throng_channel channel, float time, float out[4]) {
    memcpy(out, track->rest, sizeof track->rest);
    if (track->count == 0) return;
    // A frame that falls on a step belongs after it, whichever way its time was rounded.
    if (track->curve == THRONG_STEP) time += 1e-4F;
    uint32_t key = 0;
    for (uint32_t high = track->count; high - key > 1;) {
        uint32_t middle = (key + high) / 2;
        if (track->times[middle] <= time) key = middle;
        else high = middle;
    }
    bool cubic = track->curve == THRONG_CUBIC;
    size_t width = throng_channel_width(channel), step = cubic ? 3 * width : width;
    const float *a = track->values + key * step + (cubic ? width : 0);
    memcpy(out, a, width * sizeof *a);
    if (track->curve == THRONG_STEP || key + 1 == track->count || time <= track->times[key]) return;
    const float *b = a + step;
    float span = track->times[key + 1] - track->times[key], t = (time - track->times[key]) / span;
    float weights[2] = {1 - t, t};
    if (cubic) weights[0] = 1 - (weights[1] = ease(0, 1, t));
    else if (channel == THRONG_ROTATION) arc_weights(a, b, t, weights);
    for (size_t c = 0; c < width; c++) {
        out[c] = weights[0] * a[c] + weights[1] * b[c];
        if (cubic) out[c] += span * t * (1 - t) * ((1 - t) * a[width + c] - t * a[2 * width + c]);
    }
}

static affine local_at(const throng_take *take, uint32_t node, float time) {
    const throng_track *tracks = take->nodes[node].tracks;
    if (!isfinite(time) || !(tracks[0].count || tracks[1].count || tracks[2].count))
        return take->rig.locals[node];
    float values[THRONG_CHANNEL_COUNT][4];
    for (int c = 0; c < THRONG_CHANNEL_COUNT; c++)
        sample(&tracks[c], c, take->start + time, values[c]);
    return affine_of_parts(values[THRONG_POSITION], values[THRONG_ROTATION], values[THRONG_SCALE]);
}

void throng_take_pose(const throng_take *take, float time, const bool *needed, affine *out) {
    for (uint32_t n = 0; n < take->rig.node_count; n++) {
        if (needed && !needed[n]) continue;
        uint32_t parent = take->rig.nodes[n].parent;
        out[n] = local_at(take, n, time);
        if (parent != THRONG_NO_NODE) out[n] = affine_compose(out[parent], out[n]);
        if (time == THRONG_AS_BOUND && take->nodes[n].is_bound) out[n] = take->nodes[n].bound;
    }
}
