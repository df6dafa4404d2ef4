#include "formats/clip_options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/try.h"
#include "formats/yaml.h"
#include "motion/motion.h"

const char *const throng_clip_uses[] = {"stride", "loop", "once", NULL};
const char *const throng_clip_axes[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};

// An entry has all but the last, and a mapping file all but the first two.
enum { CLIP, MAP, ANIMATION, JOINTS, UP, UNIT, MIRROR, FROM, TO, LOOP, AS, PARTS, VERSION };
#define SHARED_KEYS                                                                                \
    "animation", "joints", "up", "unit", "mirror", "from", "to", "loop", "as", "parts"
static const char *const entry_keys[] = {"clip", "map", SHARED_KEYS, NULL};
static const char *const map_keys[] = {SHARED_KEYS, "version", NULL};

static throng_status refuse(const throng_node *node, const char *key, const char *expected,
                            throng_error *err) {
    return throng_fail_on(err, node, "%s is %s; expected %s", key, throng_node_describe(node).text,
                          expected);
}

static const char *text_of(const throng_node *node) {
    return node->kind == THRONG_NODE_TEXT ? node->text : "";
}

static throng_status read_word(const throng_node *node, const char *key, const char *const *words,
                               int *out, throng_error *err) {
    *out = throng_word_index(words, text_of(node));
    return *out >= 0 ? THRONG_OK : refuse(node, key, throng_words_listed(words).text, err);
}

static throng_status read_key(const throng_node *key, const char *kind, const char *const *keys,
                              int *out, throng_error *err) {
    *out = throng_word_index(keys, key->text);
    if (*out >= 0) return THRONG_OK;
    const char *meant = throng_word_meant(keys, key->text);
    if (meant)
        return throng_fail_on(err, key, "unknown %s %s; did you mean '%s'?", kind,
                              throng_node_describe(key).text, meant);
    return throng_fail_on(err, key, "unknown %s %s; expected %s", kind,
                          throng_node_describe(key).text, throng_words_listed(keys).text);
}

static throng_status read_path(const throng_node *node, const char *key, throng_path *out,
                               throng_error *err) {
    const char *name = text_of(node), *file = node->origin.file;
    if (!*name) return refuse(node, key, "the path of a file", err);
    if (file && *name != '/') *out = throng_path_beside(file, name);
    else (void)snprintf(out->text, sizeof out->text, "%s", name);
    // Where a file names it, that line is the one to mend.
    if (!file || throng_is_file(out->text)) return THRONG_OK;
    return throng_fail_on(err, node, "there is no file %.800s; expected a %s", out->text,
                          *key == 'c' ? "BVH, glTF or FBX clip" : "mapping file");
}

static throng_status read_joints(const throng_node *map, throng_clip_options *out,
                                 throng_error *err) {
    if (map->kind != THRONG_NODE_MAP)
        return refuse(map, "joints", "a mapping such as {left_knee: LeftLeg}", err);
    const char *names[THRONG_JOINT_COUNT + 1] = {0};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) names[j] = throng_joint_name(j);
    out->joint_map = map;
    for (uint32_t i = 0; i < map->count; i++) {
        const throng_node *value = map->entries[i].value;
        int joint;
        RETURN_IF_FAILED(read_key(map->entries[i].key, "joint", names, &joint, err));
        if (value->kind > THRONG_NODE_TEXT)
            return refuse(value, names[joint], "the name or number of a node, or null", err);
        out->joints[joint] = value;
    }
    return THRONG_OK;
}

static throng_status read_parts(const throng_node *node, uint32_t *out, throng_error *err) {
    static const char *const words[] = {"legs", "trunk", "head", "left_arm", "right_arm",
                                        "arms", "upper", "all",  NULL};
    enum { ARMS = THRONG_MOVES_LEFT_ARM | THRONG_MOVES_RIGHT_ARM };
    static const uint32_t groups[] = {ARMS, THRONG_WHOLE_BODY & ~THRONG_MOVES_LEGS,
                                      THRONG_WHOLE_BODY};
    bool list = node->kind == THRONG_NODE_LIST && node->count > 0;
    *out = 0;
    for (uint32_t i = 0; i < (list ? node->count : 1); i++) {
        int part;
        RETURN_IF_FAILED(read_word(list ? node->items[i] : node, "a part", words, &part, err));
        *out |= part < THRONG_MOVING_PARTS ? 1U << part : groups[part - THRONG_MOVING_PARTS];
    }
    return THRONG_OK;
}

static throng_status read_value(int key, const throng_node *node, throng_clip_options *out,
                                throng_error *err) {
    static const char *const truths[] = {"false", "true", NULL};
    static const char *const bare_axes[] = {"x", "y", "z", NULL};
    const char *text = text_of(node);
    double number = 0;
    int word = 0;
    switch (key) {
    case ANIMATION:
        out->animation = node;
        return *text ? THRONG_OK : refuse(node, "animation", "a name or a number", err);
    case JOINTS: return read_joints(node, out, err);
    case UP:
        out->up = 2 * throng_word_index(bare_axes, text);
        return out->up >= 0 ? THRONG_OK : read_word(node, "up", throng_clip_axes, &out->up, err);
    case UNIT:
        if (!throng_parse_number(text, strlen(text), &number) || number < 1e-9 || number > 1e6)
            return refuse(node, "unit", "the metres in one of the clip's units, above 0", err);
        out->unit = (float)number;
        break;
    case MIRROR:
        RETURN_IF_FAILED(read_word(node, "mirror", truths, &word, err));
        out->mirror = word;
        break;
    case FROM: out->from = node; break;
    case TO: out->to = node; break;
    case LOOP:
        if (node->kind != THRONG_NODE_LIST || node->count != 2)
            return refuse(node, "loop", "its start and its end, as in [0.5, 2.25]", err);
        out->loop = node;
        break;
    case AS:
        RETURN_IF_FAILED(read_word(node, "as", throng_clip_uses, &word, err));
        out->as = node;
        out->use = word;
        break;
    case PARTS: return read_parts(node, &out->parts, err);
    case VERSION: return strcmp(text, "1") == 0 ? THRONG_OK : refuse(node, "version", "1", err);
    default: break;
    }
    return THRONG_OK;
}

static throng_status read_keys(const throng_node *map, const char *const *keys, int first,
                               throng_clip_options *out, throng_error *err) {
    for (uint32_t i = 0; i < map->count; i++) {
        int key;
        RETURN_IF_FAILED(read_key(map->entries[i].key, "key", keys, &key, err));
        RETURN_IF_FAILED(read_value(first + key, map->entries[i].value, out, err));
    }
    return THRONG_OK;
}

static throng_status read_map(throng_clip_options *out, throng_error *err) {
    const throng_node *root;
    RETURN_IF_FAILED(throng_yaml_load(out->map.text, &out->arena, &root, err));
    if (root->kind != THRONG_NODE_MAP)
        return refuse(root, "the file", "keys such as joints, up, from and to", err);
    return read_keys(root, map_keys, ANIMATION, out, err);
}

throng_status throng_clip_options_read(const throng_node *entry, throng_clip_options *out,
                                       throng_error *err) {
    *out = (throng_clip_options){.use = THRONG_AS_GUESSED, .up = -1, .parts = THRONG_WHOLE_BODY};
    if (entry->kind != THRONG_NODE_MAP || throng_node_index(entry, "clip") == entry->count)
        return refuse(entry, "the entry", "a mapping with the key clip", err);
    uint32_t clip = throng_node_index(entry, "clip"), map = throng_node_index(entry, "map");
    RETURN_IF_FAILED(read_path(entry->entries[clip].value, "clip", &out->path, err));
    if (map < entry->count) {
        RETURN_IF_FAILED(read_path(entry->entries[map].value, "map", &out->map, err));
        RETURN_IF_FAILED(read_map(out, err));
    }
    return read_keys(entry, entry_keys, CLIP, out, err);
}

void throng_clip_options_release(throng_clip_options *options) {
    throng_arena_clear(&options->arena);
}

throng_status throng_clip_time(const throng_node *node, const char *key, float rate, float seconds,
                               float *out, throng_error *err) {
    if (!node) return THRONG_OK;
    const char *text = text_of(node);
    bool framed = strncmp(text, "frame ", 6) == 0;
    double time;
    if (framed) text += 6;
    // A time that was printed may have been rounded up past the end.
    if (throng_parse_number(text, strlen(text), &time) && time >= 0 &&
        time / (framed ? rate : 1) <= seconds + 0.006) {
        *out = fminf((float)time / (framed ? rate : 1), seconds);
        return THRONG_OK;
    }
    char expected[96];
    (void)snprintf(expected, sizeof expected,
                   "seconds from 0 to %.2f, or 'frame 0' to 'frame %.0f'", seconds, seconds * rate);
    return refuse(node, key, expected, err);
}
