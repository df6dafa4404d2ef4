// Every key of a scene: where it belongs, and what it takes.
//
// In each call a mapping may be NULL, and then has no keys. A key whose value is null counts as
// left out, and a key that is left out leaves `*out` as it was.
#ifndef THRONG_SCENE_KEYS_H
#define THRONG_SCENE_KEYS_H

#include "formats/yaml.h"

#define THRONG_SCENE_VERSION 1
#define THRONG_MAX_CROWDS 100000

typedef enum throng_key {
    KEY_SCENE, // The whole file.
    KEY_VERSION,
    KEY_SEED,
    KEY_DURATION,
    KEY_DT,
    KEY_PLACE,
    KEY_STEERING,
    KEY_AREAS,
    KEY_BARRIERS,
    KEY_EVENTS,
    KEY_CROWDS,
    KEY_CAMERA,
    KEY_VIDEO,

    KEY_WALKABLE,
    KEY_SCALE,
    KEY_OBSTACLES,
    KEY_PRESET,

    KEY_MODEL,
    KEY_NEIGHBOURS,
    KEY_RANGE,
    KEY_HORIZON,
    KEY_MAX_SPEED,

    KEY_COUNT,
    KEY_START,
    KEY_AT,
    KEY_RATE,
    KEY_ROUTE,
    KEY_TO,
    KEY_THEN,
    KEY_SPEED,
    KEY_RADIUS,
    KEY_HEADING,
    KEY_FACE,
    KEY_RECORDED,

    KEY_WANDER,
    KEY_SPEED_MEAN,
    KEY_SPEED_SD,
    KEY_RADIUS_MEAN,
    KEY_RADIUS_SD,

    KEY_CAMERA_FROM,
    KEY_CAMERA_TO,
    KEY_FOV,
    KEY_VIDEO_START,
    KEY_END
} throng_key;

const char *throng_key_name(throng_key key);

// Checks that `node`, the value of `key`, is a mapping with no keys but those that belong under it.
throng_status throng_key_check(const throng_node *node, throng_key key, throng_error *err);

// NULL if it is left out.
const throng_node *throng_key_value(const throng_node *map, throng_key key);
// The same, for a mapping, which is checked.
throng_status throng_key_map(const throng_node *map, throng_key key, const throng_node **out,
                             throng_error *err);
throng_status throng_key_number(const throng_node *map, throng_key key, double *out,
                                throng_error *err);
throng_status throng_key_whole(const throng_node *map, throng_key key, uint64_t *out,
                               throng_error *err);
// Gives the word's index, which is its value in the enum that the key sets.
throng_status throng_key_word(const throng_node *map, throng_key key, int *out, throng_error *err);

// Reports that `node` is not what `key` takes, and says what is.
void throng_key_report(const throng_node *node, throng_key key, throng_error *err);
#define throng_key_fail(node, key, err) (throng_key_report(node, key, err), THRONG_BAD_INPUT)

// Refuses a mapping that has both keys.
throng_status throng_key_exclude(const throng_node *map, throng_key one, throng_key other,
                                 throng_error *err);

// Reads a list of exactly `count` coordinates.
throng_status throng_key_coordinates(const throng_node *node, throng_key key, uint32_t count,
                                     double *out, throng_error *err);

#endif
