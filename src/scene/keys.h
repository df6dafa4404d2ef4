// Every key of a scene: where it belongs, and what it takes. Each needs a row in keys.c and one in
// key_notes.c, and then `throng schema --reference > docs/keys.md`.
//
// In each call a mapping may be NULL, and then has no keys. A key whose value is null counts as
// left out, and a key that is left out leaves `*out` as it was.
#ifndef THRONG_SCENE_KEYS_H
#define THRONG_SCENE_KEYS_H

#include "formats/yaml.h"
#include "world/model_settings.h"

#define THRONG_SCENE_VERSION 1
#define THRONG_SCHEMA_KEY "$schema" // Editors read it from a scene in JSON. We skip it.
#define THRONG_MAX_CROWDS 100000
#define THRONG_MAX_TIME 1e7           // Seconds.
#define THRONG_MAX_RATE 1e7           // People a second.
#define THRONG_LEAST_OPEN_GROUND 10.0 // Metres along a side.
#define THRONG_MOST_OPEN_GROUND 1e5

typedef enum throng_key {
    KEY_SCENE, // The whole file.
    KEY_SITE,  // An area or a point that names its storey. It may stand under many keys.
    KEY_VERSION,
    KEY_SEED,
    KEY_DURATION,
    KEY_DT,
    KEY_PLACE,
    KEY_STEERING,
    KEY_AREAS,
    KEY_LINKS,
    KEY_BARRIERS,
    KEY_SHUT,
    KEY_EVENTS,
    KEY_CROWDS,
    KEY_PEOPLE,
    KEY_MOTION,
    KEY_CAMERA,
    KEY_CAMERAS,
    KEY_VIDEO,

    KEY_WALKABLE,
    KEY_SCALE,
    KEY_PLAN_UNIT,
    KEY_GAP,
    KEY_ISLANDS,
    KEY_PLAN_MAP,
    KEY_PLAN_IMAGE,
    KEY_PLAN_LEVEL,
    KEY_LAYERS,
    KEY_OBSTACLES,
    KEY_PRESET,
    KEY_SIZE,
    KEY_PLACE_SEATS,
    KEY_SEAT_PITCH,
    KEY_ROW_DEPTH,
    KEY_ROW_RISE,
    KEY_STOREYS,

    KEY_STOREY_WALKABLE,
    KEY_Z,
    KEY_STOREY_OBSTACLES,
    KEY_STOREY_UNIT,
    KEY_STOREY_LAYERS,

    KEY_GEO_WALK,
    KEY_GEO_ORIGIN,
    KEY_GEO_BOUNDS,
    KEY_GEO_SWAP,
    KEY_GEO_PATH_WIDTH,
    KEY_GEO_BUILDING_HEIGHT,
    KEY_GEO_LEVEL_HEIGHT,

    KEY_IMAGE_WIDTH,
    KEY_IMAGE_DARK,
    KEY_IMAGE_INVERT,
    KEY_IMAGE_THINNEST,
    KEY_IMAGE_LETTERING,
    KEY_IMAGE_WIDEST_DOOR,
    KEY_IMAGE_EXITS,
    KEY_IMAGE_STARTS,

    KEY_LEVEL_UP,
    KEY_LEVEL_SLOPE,
    KEY_LEVEL_STEP,
    KEY_LEVEL_HEADROOM,
    KEY_LEVEL_CELL,
    KEY_LEVEL_DRAW,

    KEY_WALKABLE_LAYERS, // These are in the order of throng_layer_role.
    KEY_WALL_LAYERS,
    KEY_OBSTACLE_LAYERS,
    KEY_EXIT_LAYERS,
    KEY_START_LAYERS,
    KEY_WAYPOINT_LAYERS,
    KEY_JOURNEY_LAYERS,
    KEY_LABEL_LAYERS,
    KEY_ONLY_LAYERS,

    KEY_AREA,
    KEY_POINT,
    KEY_STOREY,

    KEY_KIND,
    KEY_LINK_FROM,
    KEY_LINK_TO,
    KEY_WIDTH,
    KEY_LINK_SPEED,
    KEY_UP_SPEED,
    KEY_DOWN_SPEED,
    KEY_SECONDS,
    KEY_CAPACITY,
    KEY_ONE_WAY,
    KEY_LINK_CLOSED,

    KEY_BARRIER_AREA,
    KEY_BARRIER_STOREY,
    KEY_CLOSED,
    KEY_EVENT_AT,
    KEY_OPEN,
    KEY_CLOSE,
    KEY_EVENT_LOOK,
    KEY_EVENT_IDS,
    KEY_EVENT_CROWD,
    KEY_EVENT_DO,
    KEY_EVENT_SIGNAL,
    KEY_FOR, // These three are together.
    KEY_SPREAD,
    KEY_SHARE,

    KEY_SPECTATORS,
    KEY_MATCH_RULES,
    KEY_MATCH_CENTRE,
    KEY_MATCH_SET,
    KEY_MATCH, // These three are together.
    KEY_EVENT_SET,
    KEY_WAVE,
    KEY_WAVE_NEAR,
    KEY_TEAM,
    KEY_STRENGTH,

    KEY_MODEL,
    KEY_NEIGHBOURS,
    KEY_RANGE,
    KEY_HORIZON,
    KEY_MAX_SPEED,
    KEY_SEARCH,
    KEY_VORONOI,
    KEY_VORONOI_CELL,
    KEY_VORONOI_RADIUS,
    KEY_VORONOI_RAYS,
    KEY_VORONOI_ANGLE,
    KEY_VORONOI_FEELERS,
    KEY_STEERING_RAYS,
// clang-format off
#define THRONG_SETTING_KEY(name, usual, least, most, noun, unit) KEY_STEERING_##name,
    THRONG_MODEL_SETTINGS(THRONG_SETTING_KEY)
    // clang-format on
    KEY_FOCUS,
    KEY_FOCUS_AT,
    KEY_FOCUS_PERSON,
    KEY_FOCUS_RANGE,

    KEY_NAME,
    KEY_COUNT,
    KEY_START,
    KEY_AT,
    KEY_SEATS,
    KEY_CROWD_STOREY,
    KEY_RATE,
    KEY_FROM_TIME,
    KEY_ROUTE,
    KEY_TO,
    KEY_THEN,
    KEY_CHOOSE,
    KEY_NAVIGATION,
    KEY_NAVIGATION_METHOD,
    KEY_MDP_COSTS,
    KEY_MDP_REWARD,
    KEY_MDP_CELL,
    KEY_MDP_CLEARANCE,
    KEY_MDP_DISCOUNT,
    KEY_MDP_SLIP,
    KEY_MDP_RADIUS,
    KEY_MDP_PERIOD,
    KEY_MDP_CROWDING,
    KEY_SWARM,
    KEY_SWARM_ALGORITHM,
    KEY_SWARM_FUNCTION,
    KEY_SWARM_OFFSET,
    KEY_SWARM_SCALE,
    KEY_SWARM_AREA,
    KEY_SWARM_PERIOD,
    KEY_SWARM_ITERATIONS,
    KEY_SWARM_PACE,
    KEY_DELAY,
    KEY_GROUP,
    KEY_RANK,
    KEY_MOBILITY,
    KEY_SPEED,
    KEY_RADIUS,
    KEY_MASS,
    KEY_CROWD_MODEL,
    KEY_SPACING,
    KEY_HEADING,
    KEY_FACE,
    KEY_CROWD_DRESS_CODE,
    KEY_CROWD_LOOK,
    KEY_STYLES,
    KEY_DO,
    KEY_MACHINE,
    KEY_RULES,
    KEY_RULES_FILE,
    KEY_RULES_VALUES,
    KEY_VALUE_MIN,
    KEY_VALUE_MAX,
    KEY_RULES_INPUTS,
    KEY_RULES_EVERY,
    KEY_SUPPORTS,
    KEY_RECORDED,
    KEY_FRAME_RATE,
    KEY_UNIT,
    KEY_TIME_UNIT,
    KEY_COLUMNS,
    KEY_SMOOTH,
    KEY_BRIDGE,
    KEY_SKIP,
    KEY_TELL_APART,

    KEY_ANATOMY,
    KEY_GARMENT,
    KEY_FABRICS,
    KEY_FAMILIES,
    KEY_DRESS_CODE,
    KEY_LOOK,
    KEY_PINS,

    KEY_IDS,
    KEY_PIN_DRESS_CODE,
    KEY_PIN_LOOK,

    KEY_STOP_AREA,
    KEY_STOP_POINT,
    KEY_ANY,
    KEY_WANDER,
    KEY_STOP_STOREY,
    KEY_WAIT,
    KEY_STOP_DO,
    KEY_CIRCLE,

    // The keys of each spread are in this order: mean, sd, min, max.
    KEY_SPEED_MEAN,
    KEY_SPEED_SD,
    KEY_SPEED_MIN,
    KEY_SPEED_MAX,
    KEY_RADIUS_MEAN,
    KEY_RADIUS_SD,
    KEY_RADIUS_MIN,
    KEY_RADIUS_MAX,
    KEY_MASS_MEAN,
    KEY_MASS_SD,
    KEY_MASS_MIN,
    KEY_MASS_MAX,
    KEY_DELAY_MEAN,
    KEY_DELAY_SD,
    KEY_DELAY_MIN,
    KEY_DELAY_MAX,

    KEY_GROUP_MIN,
    KEY_GROUP_MAX,
    KEY_FULL,
    KEY_IMPAIRED,
    KEY_WHEELCHAIR,

    KEY_CAMERA_KIND,
    KEY_CAMERA_FROM,
    KEY_CAMERA_TO,
    KEY_CAMERA_PERSON,
    KEY_CAMERA_OFFSET,
    KEY_CAMERA_PERIOD,
    KEY_CAMERA_AREA,
    KEY_CAMERA_KEYS,
    KEY_PATH_AT,
    KEY_PATH_FROM,
    KEY_PATH_TO,
    KEY_PATH_FOV,
    KEY_FOV,
    KEY_CALIBRATION,
    KEY_CALIBRATION_UNIT,
    KEY_VIDEO_START,
    KEY_VIDEO_END,
    KEY_QUALITY,
    KEY_OVER,
    KEY_DOUBLES,

    KEY_LIGHT,
    KEY_HOUR,
    KEY_UNTIL,
    KEY_HAZE,
    KEY_LIGHT_MODEL,
    KEY_AMBIENT,
    KEY_SPECULAR,
    KEY_SHININESS,
    KEY_LIGHTS,
    KEY_LIGHT_AT,
    KEY_LIGHT_FROM,
    KEY_LIGHT_COLOUR,
    KEY_REACH,

    KEY_OVERLAYS,
    KEY_SHOW,
    KEY_OVERLAY_PERSON,
    KEY_OVERLAY_MAP,
    KEY_OVERLAY_POLICY,
    KEY_POLICY_CROWD,
    KEY_POLICY_STOP,
    KEY_POLICY_COLOUR,
    KEY_OVERLAY_CELLS,
    KEY_LEGEND,
    KEY_TRAIL_SECONDS,
    KEY_TOP_SPEED,
    KEY_TOP_DENSITY,
    KEY_VIEW_ANGLE,
    KEY_VIEW_RANGE,
    KEY_CUT_ABOVE,

    KEY_SCENERY,
    KEY_FIXTURE_FILE,
    KEY_FIXTURE_AT,
    KEY_FIXTURE_TURN,
    KEY_FIXTURE_SCALE,
    KEY_FIXTURE_WHILE,

    KEY_SIGNALS,
    KEY_CYCLE,
    KEY_SIGNAL_OFFSET,
    KEY_MAPS,
    KEY_MAP_KIND,
    KEY_MAP_LABELS,
    KEY_MAP_AREAS,
    KEY_MAP_IMAGE,
    KEY_MAP_RANGE,
    KEY_MAP_BOX,
    KEY_MAP_CELL,
    KEY_MAP_STOREY,
    KEY_PATCH_AREA,
    KEY_PATCH_VALUE,
    KEY_PATCH_FADE,
    KEY_PATCH_HEADING,
    KEY_MEASURE,
    KEY_MEASURE_LINES,
    KEY_MEASURE_AREAS,
    KEY_MEASURE_INTERVAL,
    KEY_DENSITY_LIMIT,
    KEY_MEASURE_CELL,
    KEY_MEASURE_MAPS,
    KEY_LINE_FROM,
    KEY_LINE_TO,
    KEY_LINE_WIDTH,
    KEY_LINE_STOREY,
    KEY_GAUGE_AREA,
    KEY_GAUGE_STOREY,
    KEY_DURING,
    KEY_FLOW,
    KEY_FLOW_SPEED,
    KEY_FLOW_DENSITY,
    KEY_FLOW_CELL,
    KEY_FLOW_RELAXATION,
    KEY_FLOW_PUSH,
    KEY_FLOW_SUBSTEPS,
    KEY_END
} throng_key;

const char *throng_key_name(throng_key key);
// The inverse of throng_key_word.
const char *throng_key_word_at(throng_key key, int index);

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
throng_status throng_key_flag(const throng_node *map, throng_key key, bool *out, throng_error *err);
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
