// Reads Biovision's BVH: a hierarchy of joints, and then a line of numbers for each frame.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/take.h"

enum { MOST_DEPTH = 256, MOST_CHANNELS = 3 * THRONG_CHANNEL_COUNT };

typedef struct joint_channels {
    uint8_t count;
    uint8_t kinds[MOST_CHANNELS]; // Three times the throng_channel, plus the axis.
} joint_channels;

typedef struct reader {
    throng_take *take;
    const char *at, *word; // The word is the last that was read.
    size_t length;
    uint32_t line, word_line;
    joint_channels *channels; // For each node.
    uint32_t channel_count;
} reader;

#define fail_here(r, ...)                                                                          \
    throng_fail_at((r)->take->rig.err, THRONG_BAD_INPUT, (r)->take->rig.path, (r)->word_line,      \
                   __VA_ARGS__)

static bool is_space(char c) { return c != '\0' && (unsigned char)c <= ' '; }

// False at the end of the file. Braces and colons end a word, with or without a space.
static bool next_word(reader *r) {
    for (; is_space(*r->at); r->at++) r->line += *r->at == '\n';
    r->word = r->at;
    if (*r->at && strchr("{}:", *r->at)) r->at++;
    else
        while (!is_space(*r->at) && !strchr("{}:", *r->at)) r->at++;
    r->length = (size_t)(r->at - r->word);
    if (r->length) r->word_line = r->line;
    return r->length > 0;
}

static bool word_is(const reader *r, const char *word) {
    return r->length == strlen(word) && strncasecmp(r->word, word, r->length) == 0;
}

static throng_status refuse_word(const reader *r, const char *expected) {
    if (r->length == 0) return fail_here(r, "the file is cut short; expected %s", expected);
    return fail_here(r, "found '%s'; expected %s", throng_excerpt_of(r->word, r->length).text,
                     expected);
}

static throng_status expect(reader *r, const char *word, const char *expected) {
    next_word(r);
    return word_is(r, word) ? THRONG_OK : refuse_word(r, expected);
}

// Some exporters write the decimal comma of their machine's locale.
static bool parse_word(const reader *r, double *out) {
    char text[64];
    if (r->length >= sizeof text) return false;
    for (size_t i = 0; i < r->length; i++) text[i] = r->word[i] == ',' ? '.' : r->word[i];
    text[r->length] = '\0';
    return throng_parse_number(text, r->length, out) && fabs(*out) < 1e12;
}

static throng_status read_number(reader *r, const char *expected, double *out) {
    return next_word(r) && parse_word(r, out) ? THRONG_OK : refuse_word(r, expected);
}

// ---- The hierarchy ----

// A name runs to the end of its line, since 3ds Max's have spaces in them.
static throng_status open_joint(reader *r, uint32_t parent, bool is_end) {
    throng_rigged *rig = &r->take->rig;
    r->at += strspn(r->at, " \t");
    size_t length = strcspn(r->at, "{\n");
    const char *start = r->at;
    r->at += length;
    while (length > 0 && is_space(start[length - 1])) length--;
    char name[256];
    if (is_end) (void)snprintf(name, sizeof name, "%.200s end", rig->nodes[parent].name);
    else (void)snprintf(name, sizeof name, "%.*s", length < 255 ? (int)length : 255, start);
    if (rig->node_count == THRONG_MOST_NODES)
        return fail_here(r, "it has more than %d joints; expected at most that many",
                         THRONG_MOST_NODES);
    RETURN_IF_FAILED(throng_rigged_add_node(rig, name, parent, AFFINE_IDENTITY));
    return expect(r, "{", "a { to open the joint");
}

static throng_status read_offset(reader *r, uint32_t node) {
    double xyz[3];
    for (int c = 0; c < 3; c++)
        RETURN_IF_FAILED(read_number(r, "three numbers after OFFSET", &xyz[c]));
    r->take->rig.locals[node].at = (vec){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
    return THRONG_OK;
}

static throng_status read_channels(reader *r, uint32_t node) {
    static const char *const names[MOST_CHANNELS] = {"Xposition", "Yposition", "Zposition",
                                                     "Xrotation", "Yrotation", "Zrotation",
                                                     "Xscale",    "Yscale",    "Zscale"};
    joint_channels *own = &r->channels[node];
    // A frame's numbers follow the order of these lines, which is taken to be that of the joints.
    if (own->count || node + 1 != r->take->rig.node_count)
        return fail_here(r, "CHANNELS is out of place; expected it once in a joint, before the "
                            "joints within");
    double count;
    RETURN_IF_FAILED(read_number(r, "the number of channels", &count));
    if (!(count >= 0 && count <= MOST_CHANNELS && count == floor(count)))
        return refuse_word(r, "from 0 to 9 channels");
    for (; own->count < count; own->count++) {
        uint8_t kind = 0;
        next_word(r);
        while (kind < MOST_CHANNELS && !word_is(r, names[kind])) kind++;
        if (kind == MOST_CHANNELS)
            return refuse_word(r, "a channel such as Xposition or Zrotation");
        own->kinds[own->count] = kind;
    }
    r->channel_count += own->count;
    return THRONG_OK;
}

static throng_status read_hierarchy(reader *r) {
    const throng_rigged *rig = &r->take->rig;
    if (!next_word(r)) return fail_here(r, "the file is empty; expected a BVH, glTF or FBX clip");
    if (!word_is(r, "HIERARCHY"))
        return refuse_word(r, "HIERARCHY, with which a BVH clip starts, or else glTF or FBX");
    uint32_t node = THRONG_NO_NODE, depth = 0;
    for (next_word(r); depth > 0 || rig->node_count == 0 || !word_is(r, "MOTION"); next_word(r)) {
        bool is_end = depth > 0 && word_is(r, "End");
        if (is_end || word_is(r, depth > 0 ? "JOINT" : "ROOT")) {
            if (++depth > MOST_DEPTH)
                return fail_here(r, "joints are nested more than %d deep; expected at most that",
                                 MOST_DEPTH);
            RETURN_IF_FAILED(open_joint(r, node, is_end));
            node = rig->node_count - 1;
        } else if (depth == 0) {
            return refuse_word(r, rig->node_count ? "MOTION, or another ROOT" : "ROOT");
        } else if (word_is(r, "OFFSET")) {
            RETURN_IF_FAILED(read_offset(r, node));
        } else if (word_is(r, "CHANNELS")) {
            RETURN_IF_FAILED(read_channels(r, node));
        } else if (word_is(r, "}")) {
            node = rig->nodes[node].parent;
            depth--;
        } else {
            char expected[160];
            const char *name = rig->nodes[node].name;
            (void)snprintf(expected, sizeof expected,
                           "OFFSET, CHANNELS, JOINT, End Site or the } that closes '%s'",
                           throng_excerpt_of(name, strlen(name)).text);
            return refuse_word(r, expected);
        }
    }
    return THRONG_OK;
}

// ---- The frames ----

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static throng_status read_counts(reader *r, uint32_t *frames) {
    double count, seconds;
    RETURN_IF_FAILED(expect(r, "Frames", "'Frames:' and their number"));
    RETURN_IF_FAILED(expect(r, ":", "a colon after 'Frames'"));
    RETURN_IF_FAILED(read_number(r, "the number of frames", &count));
    if (!(count >= 1 && count <= UINT32_MAX && count == floor(count)))
        return refuse_word(r, "a whole number of frames, from 1 up");
    RETURN_IF_FAILED(expect(r, "Frame", "'Frame Time:' and its seconds"));
    RETURN_IF_FAILED(expect(r, "Time", "'Frame Time:' and its seconds"));
    RETURN_IF_FAILED(expect(r, ":", "a colon after 'Frame Time'"));
    RETURN_IF_FAILED(read_number(r, "the seconds that a frame lasts", &seconds));
    if (!(seconds >= 1e-4 && seconds <= 10))
        return refuse_word(r, "a frame time from 0.0001 to 10 seconds");
    if (r->channel_count == 0) return fail_here(r, "no joint has CHANNELS; expected some to move");
    *frames = (uint32_t)count;
    // Files round the time of a frame, and the error would add up.
    double rate = 1 / seconds;
    r->take->rate = (float)(fabs(rate - round(rate)) < 1e-4 * rate ? round(rate) : rate);
    return THRONG_OK;
}

static throng_status make_tracks(const reader *r, uint32_t frames) {
    throng_take *take = r->take;
    float *times = NULL;
    RETURN_IF_FAILED(throng_take_begin(take));
    for (uint32_t n = 0; n < take->rig.node_count; n++)
        for (uint32_t i = 0; i < r->channels[n].count; i++) {
            throng_channel channel = r->channels[n].kinds[i] / 3;
            const throng_track *track = &take->nodes[n].tracks[channel];
            if (track->count) continue;
            RETURN_IF_FAILED(throng_take_add_keys(take, n, channel, THRONG_LINEAR, frames, times));
            times = track->times;
        }
    for (uint32_t f = 0; times && f < frames; f++) times[f] = (float)(f / (double)take->rate);
    return THRONG_OK;
}

// A position takes the place of the joint's offset, and rotations apply from the last to the first.
static void put_key(const reader *r, uint32_t node, uint32_t frame, const double *numbers) {
    const joint_channels *own = &r->channels[node];
    throng_track *tracks = r->take->nodes[node].tracks;
    float values[THRONG_CHANNEL_COUNT][4];
    for (int c = 0; c < THRONG_CHANNEL_COUNT; c++)
        memcpy(values[c], tracks[c].rest, sizeof values[c]);
    rotation turn = AFFINE_IDENTITY.axes;
    for (uint32_t i = 0; i < own->count; i++) {
        int channel = own->kinds[i] / 3, axis = own->kinds[i] % 3;
        values[channel][axis] = (float)numbers[i];
        if (channel != THRONG_ROTATION) continue;
        float angle = (float)remainder(numbers[i], 360) * DEGREE;
        turn = compose(turn, axis == 0 ? roll(angle) : axis == 1 ? pitch(angle) : yaw(angle));
    }
    quaternion_of_rotation(turn, values[THRONG_ROTATION]);
    for (int c = 0; c < THRONG_CHANNEL_COUNT; c++) {
        size_t width = throng_channel_width(c);
        if (frame < tracks[c].count)
            memcpy(tracks[c].values + frame * width, values[c], width * sizeof(float));
    }
}

static throng_status read_frame(reader *r, uint32_t frame, uint32_t frames) {
    uint32_t read = 0, line = 0;
    for (uint32_t n = 0; n < r->take->rig.node_count; n++) {
        double numbers[MOST_CHANNELS] = {0};
        for (uint32_t i = 0; i < r->channels[n].count; i++, read++) {
            if (!next_word(r))
                return fail_here(r,
                                 "the file is cut short: it has %u whole frame%s and %u number%s "
                                 "more; expected %u frame%s of %u number%s",
                                 frame, plural(frame), read, plural(read), frames, plural(frames),
                                 r->channel_count, plural(r->channel_count));
            if (read == 0) line = r->line;
            if (r->line != line) {
                r->word_line = line;
                return fail_here(r, "the frame has %u numbers; expected %u, one for each channel",
                                 read, r->channel_count);
            }
            if (!parse_word(r, &numbers[i])) return refuse_word(r, "a finite number");
        }
        if (r->channels[n].count) put_key(r, n, frame, numbers);
    }
    r->at += strspn(r->at, " \t");
    if (!*r->at || is_space(*r->at)) return THRONG_OK;
    return fail_here(r, "the frame has more than %u numbers; expected one for each channel",
                     r->channel_count);
}

static throng_status read_motion(reader *r) {
    uint32_t frames = 0;
    RETURN_IF_FAILED(read_counts(r, &frames));
    // A false count must not take memory for frames that the file has no room for.
    size_t room = strlen(r->at) / 2 / r->channel_count + 1;
    RETURN_IF_FAILED(make_tracks(r, frames < room ? frames : (uint32_t)room));
    for (uint32_t f = 0; f < frames; f++) RETURN_IF_FAILED(read_frame(r, f, frames));
    if (!next_word(r)) return THRONG_OK;
    return fail_here(r, "the file goes on after its %u frame%s; expected as many as 'Frames:' says",
                     frames, plural(frames));
}

throng_status throng_bvh_read(throng_take *take, const char *text) {
    if (take->wanted && strcmp(take->wanted->text, "0") != 0)
        return throng_fail_on(take->rig.err, take->wanted,
                              "%s has no animation %s; expected none to be named, as BVH holds one",
                              take->rig.path, throng_node_describe(take->wanted).text);
    reader r = {.take = take,
                .at = text,
                .line = 1,
                .word_line = 1,
                .channels = throng_allocate(NULL, THRONG_MOST_NODES, sizeof *r.channels)};
    if (!r.channels) return throng_fail_memory(take->rig.err);
    throng_status status = read_hierarchy(&r);
    if (status == THRONG_OK) status = read_motion(&r);
    throng_release(NULL, r.channels);
    return status;
}
