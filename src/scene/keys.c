#include "scene/keys.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <throng/flow.h>
#include <throng/policy.h>
#include <throng/render.h>
#include <throng/spectators.h>

#include "base/try.h"
#include "formats/number.h"
#include "formats/recording.h"
#include "formats/shape.h"
#include "render/fixture_mesh.h"
#include "render/light_defaults.h"
#include "scene/key_notes.h"
#include "scene/preset.h"

// clang-format off
#define TAKES(text) .takes = (text)
#define NUMBER(unit, least, most) .takes = (unit), .low = (least), .high = (most)
#define WORDS(...) .takes = "", .words = (const char *const[]){__VA_ARGS__, NULL}
#define AN_AREA "an area: a box [x0, y0, x1, y1], WKT text or a name from areas"
#define A_POINT "a point [x, y] or [x, y, z]"
#define A_STOREY "the name of a storey"
#define HUES WORDS("red", "yellow", "green", "cyan", "blue", "magenta", "none")
#define A_PLAN "a plan file, WKT text or a box [x0, y0, x1, y1]"
#define A_UNIT "mm, cm, dm, m, km, in, ft, yd or the metres in one unit, from 1e-6 to 1000"
#define LAYERS "what layers hold, as in {walls: A-WALL*, exits: [Doors, Gates]}"
#define LAYER_NAMES "the name of a layer, in which * stands for anything, or a list of them"
#define BARRIER_NAMES "the name of a barrier or a link, or a list of them"
#define A_DRESS_CODE "the name of a dress code, a file, or a mapping such as {base: fans, colours: {team: navy}}"
#define A_LOOK "features and their values, as in {hat: cap, age: {child: 1, adult: 3}}"
#define IDS "an id, a range such as 10..20, or a list of them"
#define AN_ACTION "the name of an action, such as wave or sit"
#define AN_HOUR "hours from 0 to 24, a time such as 18:30, dawn, sunrise, morning, noon, afternoon, evening, sunset, dusk or night"
#define A_BRIGHTNESS "a number from 0 to 1000, or three for red, green and blue"
#define SETTINGS "inputs of the spectators' rules and their numbers, as in {mood: 70}"
#define FLAG TAKES("true or false")
#define TIME NUMBER("seconds", 0, THRONG_MAX_TIME)
#define PAUSE NUMBER("seconds", 0, THRONG_MAX_WAIT)
#define SHARE NUMBER("a share", 0, 1)
#define GROUP_SIZE NUMBER("a whole number", 1, THRONG_MAX_GROUP)
#define OR_A_SPREAD .also = "{min: A, max: B} or {mean: M, sd: S}"
#define SPEED NUMBER("metres a second", 0.01, THRONG_MAX_SPEED)
#define RADIUS NUMBER("metres", THRONG_MIN_RADIUS, THRONG_MAX_RADIUS)
#define MASS NUMBER("kilograms", THRONG_MIN_MASS, THRONG_MAX_MASS)
#define MODEL_SETTING(name, usual, least, most, noun, unit) [KEY_STEERING_##name] = {KEY_STEERING, #name, NUMBER(noun, least, most)},

static const throng_key_rule rules[KEY_END] = {
    [KEY_SCENE]       = {KEY_END, "the scene", TAKES("keys such as place and crowds")},
    [KEY_SITE]        = {KEY_END, "an area or a point", TAKES("a mapping such as {area: AREA, storey: NAME}")},
    [KEY_VERSION]     = {KEY_SCENE, "version", TAKES("1, the only version that this throng reads")},
    [KEY_SEED]        = {KEY_SCENE, "seed", TAKES("a whole number from 0 to 2^64 - 1")},
    [KEY_DURATION]    = {KEY_SCENE, "duration", TIME},
    [KEY_DT]          = {KEY_SCENE, "dt", NUMBER("seconds", 0.001, 1)},
    [KEY_PLACE]       = {KEY_SCENE, "place", TAKES("{walkable: PLAN}, {storeys: ...} or {preset: city}")},
    [KEY_STEERING]    = {KEY_SCENE, "steering", TAKES("a mapping such as {model: walk}")},
    [KEY_AREAS]       = {KEY_SCENE, "areas", TAKES("names and areas, as in {exit: [28, 0, 30, 4]}")},
    [KEY_LINKS]       = {KEY_SCENE, "links",
                         TAKES("names and links, as in {main: {kind: stair, from: [2, 1, 0], to: [8, 1, 3]}}")},
    [KEY_BARRIERS]    = {KEY_SCENE, "barriers",
                         TAKES("names and barriers, as in {door: {area: [8, 3, 8.2, 4], closed: true}}")},
    [KEY_SHUT]        = {KEY_SCENE, "shut", TAKES("the name of an exit, a barrier or a link, or a list of up to 1,000")},
    [KEY_EVENTS]      = {KEY_SCENE, "events", TAKES("a list of mappings such as {at: 30, open: door}")},
    [KEY_CROWDS]      = {KEY_SCENE, "crowds", TAKES("a list of mappings such as {count: 50}")},
    [KEY_PEOPLE]      = {KEY_SCENE, "people", TAKES("a mapping such as {dress_code: business}")},
    [KEY_MOTION]      = {KEY_SCENE, "motion",
                         TAKES("a controller file, or a mapping such as {actions: {bow: {clip: bow.bvh}}}")},
    [KEY_CAMERA]      = {KEY_SCENE, "camera", TAKES("{from: [x, y, z], to: [x, y, z], fov: 45}, or a mapping such as {kind: orbit}")},
    [KEY_CAMERAS]     = {KEY_SCENE, "cameras", TAKES("names and their cameras, as in {north: {from: [x, y, z], to: [x, y, z]}}")},
    [KEY_VIDEO]       = {KEY_SCENE, "video", TAKES("a mapping such as {start: 5, end: 20}")},

    [KEY_WALKABLE]    = {KEY_PLACE, "walkable", TAKES(A_PLAN)},
    [KEY_SCALE]       = {KEY_PLACE, "scale", NUMBER("metres to a unit of the plan", 1e-6, 1000)},
    [KEY_PLAN_UNIT]   = {KEY_PLACE, "unit", TAKES(A_UNIT)},
    [KEY_GAP]         = {KEY_PLACE, "gap", NUMBER("metres", 0, 5)},
    [KEY_ISLANDS]     = {KEY_PLACE, "islands", NUMBER("square metres", 0.1, 1e8)},
    [KEY_PLAN_MAP]    = {KEY_PLACE, "map", TAKES("a mapping such as {walk: streets}")},
    [KEY_PLAN_IMAGE]  = {KEY_PLACE, "image", TAKES("a mapping such as {width: 40}")},
    [KEY_PLAN_LEVEL]  = {KEY_PLACE, "level", TAKES("a mapping such as {up: z, step: 0.3}")},
    [KEY_LAYERS]      = {KEY_PLACE, "layers", TAKES(LAYERS)},
    [KEY_OBSTACLES]   = {KEY_PLACE, "obstacles", TAKES("a list, each item " AN_AREA)},
    [KEY_PRESET]      = {KEY_PLACE, "preset", WORDS("city", "stadium", "mosque", "open", "forest")},
    [KEY_SIZE]        = {KEY_PLACE, "size", NUMBER("metres", THRONG_LEAST_OPEN_GROUND, THRONG_MOST_OPEN_GROUND),
                         .also = "two such numbers, [width, depth]"},
    [KEY_PLACE_SEATS] = {KEY_PLACE, "seats", NUMBER("a whole number", THRONG_FEWEST_SEATS, THRONG_MOST_SEATS)},
    [KEY_SEAT_PITCH]  = {KEY_PLACE, "seat_pitch", NUMBER("metres", 0.45, 0.8)},
    [KEY_ROW_DEPTH]   = {KEY_PLACE, "row_depth", NUMBER("metres", 0.75, 1)},
    [KEY_ROW_RISE]    = {KEY_PLACE, "row_rise", NUMBER("metres", 0.2, 0.6)},
    [KEY_STOREYS]     = {KEY_PLACE, "storeys",
                         TAKES("names and storeys, as in {first: {walkable: PLAN, z: 3}}")},

    [KEY_STOREY_WALKABLE]  = {KEY_STOREYS, "walkable", TAKES(A_PLAN)},
    [KEY_Z]                = {KEY_STOREYS, "z", NUMBER("metres", -1e5, 1e5)},
    [KEY_STOREY_OBSTACLES] = {KEY_STOREYS, "obstacles", TAKES("a list, each item " AN_AREA)},
    [KEY_STOREY_UNIT]      = {KEY_STOREYS, "unit", TAKES(A_UNIT)},
    [KEY_STOREY_LAYERS]    = {KEY_STOREYS, "layers", TAKES(LAYERS)},

    [KEY_GEO_WALK]            = {KEY_PLAN_MAP, "walk", WORDS("squares", "paths", "streets", "open")},
    [KEY_GEO_ORIGIN]          = {KEY_PLAN_MAP, "origin", TAKES("[longitude, latitude], in degrees")},
    [KEY_GEO_BOUNDS]          = {KEY_PLAN_MAP, "bounds", TAKES("[west, south, east, north], in the map's own coordinates")},
    [KEY_GEO_SWAP]            = {KEY_PLAN_MAP, "swap", FLAG},
    [KEY_GEO_PATH_WIDTH]      = {KEY_PLAN_MAP, "path_width", NUMBER("metres", 0.5, 50)},
    [KEY_GEO_BUILDING_HEIGHT] = {KEY_PLAN_MAP, "building_height", NUMBER("metres", 2, 500)},
    [KEY_GEO_LEVEL_HEIGHT]    = {KEY_PLAN_MAP, "level_height", NUMBER("metres", 2, 20)},

    [KEY_IMAGE_WIDTH]       = {KEY_PLAN_IMAGE, "width", NUMBER("metres", 1, 10000)},
    [KEY_IMAGE_DARK]        = {KEY_PLAN_IMAGE, "dark", NUMBER("a brightness", 0.01, 0.99)},
    [KEY_IMAGE_INVERT]      = {KEY_PLAN_IMAGE, "invert", FLAG},
    [KEY_IMAGE_THINNEST]    = {KEY_PLAN_IMAGE, "thinnest", NUMBER("metres", 0, 5)},
    [KEY_IMAGE_LETTERING]   = {KEY_PLAN_IMAGE, "lettering", NUMBER("metres", 0, 20)},
    [KEY_IMAGE_WIDEST_DOOR] = {KEY_PLAN_IMAGE, "widest_door", NUMBER("metres", 0.1, 10000)},
    [KEY_IMAGE_EXITS]       = {KEY_PLAN_IMAGE, "exits", HUES},
    [KEY_IMAGE_STARTS]      = {KEY_PLAN_IMAGE, "starts", HUES},

    [KEY_LEVEL_UP]       = {KEY_PLAN_LEVEL, "up", WORDS("y", "z")},
    [KEY_LEVEL_SLOPE]    = {KEY_PLAN_LEVEL, "slope", NUMBER("degrees", 1, 70)},
    [KEY_LEVEL_STEP]     = {KEY_PLAN_LEVEL, "step", NUMBER("metres", 0.03, 1)},
    [KEY_LEVEL_HEADROOM] = {KEY_PLAN_LEVEL, "headroom", NUMBER("metres", 0.5, 10)},
    [KEY_LEVEL_CELL]     = {KEY_PLAN_LEVEL, "cell", NUMBER("metres", 0.02, 0.3)},
    [KEY_LEVEL_DRAW]     = {KEY_PLAN_LEVEL, "draw", FLAG},

    [KEY_WALKABLE_LAYERS] = {KEY_LAYERS, "walkable", TAKES(LAYER_NAMES)},
    [KEY_WALL_LAYERS]     = {KEY_LAYERS, "walls", TAKES(LAYER_NAMES)},
    [KEY_OBSTACLE_LAYERS] = {KEY_LAYERS, "obstacles", TAKES(LAYER_NAMES)},
    [KEY_EXIT_LAYERS]     = {KEY_LAYERS, "exits", TAKES(LAYER_NAMES)},
    [KEY_START_LAYERS]    = {KEY_LAYERS, "starts", TAKES(LAYER_NAMES)},
    [KEY_WAYPOINT_LAYERS] = {KEY_LAYERS, "waypoints", TAKES(LAYER_NAMES)},
    [KEY_JOURNEY_LAYERS]  = {KEY_LAYERS, "journeys", TAKES(LAYER_NAMES)},
    [KEY_LABEL_LAYERS]    = {KEY_LAYERS, "labels", TAKES(LAYER_NAMES)},
    [KEY_ONLY_LAYERS]     = {KEY_LAYERS, "only", TAKES(LAYER_NAMES)},

    [KEY_AREA]        = {KEY_SITE, "area", TAKES(AN_AREA)},
    [KEY_POINT]       = {KEY_SITE, "point", TAKES(A_POINT)},
    [KEY_STOREY]      = {KEY_SITE, "storey", TAKES(A_STOREY)},

    [KEY_KIND]        = {KEY_LINKS, "kind",
                         WORDS("stair", "ramp", "escalator", "lift", "turnstile", "ladder")},
    [KEY_LINK_FROM]   = {KEY_LINKS, "from", TAKES(A_POINT)},
    [KEY_LINK_TO]     = {KEY_LINKS, "to", TAKES(A_POINT)},
    [KEY_WIDTH]       = {KEY_LINKS, "width", NUMBER("metres", 0.3, 100)},
    [KEY_LINK_SPEED]  = {KEY_LINKS, "speed", SPEED},
    [KEY_UP_SPEED]    = {KEY_LINKS, "up_speed", SPEED},
    [KEY_DOWN_SPEED]  = {KEY_LINKS, "down_speed", SPEED},
    [KEY_SECONDS]     = {KEY_LINKS, "seconds", NUMBER("seconds", 0, 3600)},
    [KEY_CAPACITY]    = {KEY_LINKS, "capacity", NUMBER("a whole number", 1, 1000)},
    [KEY_ONE_WAY]     = {KEY_LINKS, "one_way", FLAG},
    [KEY_LINK_CLOSED] = {KEY_LINKS, "closed", FLAG},

    [KEY_BARRIER_AREA]   = {KEY_BARRIERS, "area", TAKES(AN_AREA)},
    [KEY_BARRIER_STOREY] = {KEY_BARRIERS, "storey", TAKES(A_STOREY)},
    [KEY_CLOSED]         = {KEY_BARRIERS, "closed", FLAG},
    [KEY_EVENT_AT]       = {KEY_EVENTS, "at", TIME},
    [KEY_OPEN]           = {KEY_EVENTS, "open", TAKES(BARRIER_NAMES)},
    [KEY_CLOSE]          = {KEY_EVENTS, "close", TAKES(BARRIER_NAMES)},
    [KEY_EVENT_LOOK]     = {KEY_EVENTS, "look", TAKES(A_LOOK)},
    [KEY_EVENT_IDS]      = {KEY_EVENTS, "ids", TAKES(IDS)},
    [KEY_EVENT_CROWD]    = {KEY_EVENTS, "crowd",
                            TAKES("a crowd's name, its index from 0, or a list of them")},
    [KEY_EVENT_DO]       = {KEY_EVENTS, "do", TAKES(AN_ACTION)},
    [KEY_FOR]            = {KEY_EVENTS, "for", NUMBER("seconds", 0.01, THRONG_MAX_TIME)},
    [KEY_SPREAD]         = {KEY_EVENTS, "spread", TIME},
    [KEY_SHARE]          = {KEY_EVENTS, "share", SHARE},

    [KEY_MEASURE]          = {KEY_SCENE, "measure", TAKES("a mapping such as {lines: {door: [8, 3, 8, 5]}}")},
    [KEY_MEASURE_LINES]    = {KEY_MEASURE, "lines",
                              TAKES("names and lines, each [x0, y0, x1, y1] or {from: [x, y], to: [x, y]}")},
    [KEY_MEASURE_AREAS]    = {KEY_MEASURE, "areas", TAKES("names and areas, as in {queue: [5, 2, 8, 6]}")},
    [KEY_MEASURE_INTERVAL] = {KEY_MEASURE, "interval", NUMBER("seconds", 0.001, THRONG_MAX_TIME)},
    [KEY_DENSITY_LIMIT]    = {KEY_MEASURE, "density_limit", NUMBER("people a square metre", 0.01, 100)},
    [KEY_MEASURE_CELL]     = {KEY_MEASURE, "cell", NUMBER("metres", 0.5, 10)},
    [KEY_MEASURE_MAPS]     = {KEY_MEASURE, "maps", FLAG},
    [KEY_LINE_FROM]        = {KEY_MEASURE_LINES, "from", TAKES(A_POINT)},
    [KEY_LINE_TO]          = {KEY_MEASURE_LINES, "to", TAKES(A_POINT)},
    [KEY_LINE_WIDTH]       = {KEY_MEASURE_LINES, "width", NUMBER("metres", 0.01, THRONG_MAX_EXTENT)},
    [KEY_LINE_STOREY]      = {KEY_MEASURE_LINES, "storey", TAKES(A_STOREY)},
    [KEY_GAUGE_AREA]       = {KEY_MEASURE_AREAS, "area", TAKES(AN_AREA)},
    [KEY_GAUGE_STOREY]     = {KEY_MEASURE_AREAS, "storey", TAKES(A_STOREY)},
    [KEY_DURING]           = {KEY_MEASURE_AREAS, "during",
                              TAKES("the name of a line, or rising seconds [from, to]")},

    [KEY_SPECTATORS]   = {KEY_SCENE, "spectators", TAKES("a mapping such as {set: {mood: 70}}")},
    [KEY_MATCH_RULES]  = {KEY_SPECTATORS, "rules", TAKES("a file of fuzzy rules")},
    [KEY_MATCH_CENTRE] = {KEY_SPECTATORS, "centre", TAKES("the middle of the pitch, [x, y]")},
    [KEY_MATCH_SET]    = {KEY_SPECTATORS, "set", TAKES(SETTINGS)},
    [KEY_MATCH]        = {KEY_EVENTS, "match", TAKES("an event of the spectators' rules, such as goal, or a list of them")},
    [KEY_EVENT_SET]    = {KEY_EVENTS, "set", TAKES(SETTINGS)},
    [KEY_WAVE]         = {KEY_EVENTS, "wave", NUMBER("a whole number of people", 1, THRONG_MAX_WAVE_STARTERS)},
    [KEY_WAVE_NEAR]    = {KEY_EVENTS, "near", TAKES("a point [x, y]")},
    [KEY_TEAM]         = {KEY_EVENTS, "team", WORDS("home", "away")},
    [KEY_STRENGTH]     = {KEY_EVENTS, "strength", SHARE},
    [KEY_SUPPORTS]     = {KEY_CROWDS, "supports", WORDS("home", "away")},

    [KEY_MODEL]       = {KEY_STEERING, "model", WORDS(THRONG_MODEL_NAMES)},
    [KEY_NEIGHBOURS]  = {KEY_STEERING, "neighbours", NUMBER("a whole number", 1, THRONG_MAX_NEIGHBOURS)},
    [KEY_RANGE]       = {KEY_STEERING, "range", NUMBER("metres", 0.5, 50)},
    [KEY_HORIZON]     = {KEY_STEERING, "horizon", NUMBER("seconds", 0.1, 60)},
    [KEY_MAX_SPEED]   = {KEY_STEERING, "max_speed", SPEED},
    [KEY_SEARCH]      = {KEY_STEERING, "search", WORDS("bands", "voronoi", "scatter", "gather")},
    [KEY_VORONOI]     = {KEY_STEERING, "voronoi", TAKES("a mapping such as {cell: 0.25, radius: 1, rays: 9}")},
    [KEY_VORONOI_CELL]    = {KEY_VORONOI, "cell", NUMBER("metres", 0.0625, 1)},
    [KEY_VORONOI_RADIUS]  = {KEY_VORONOI, "radius", NUMBER("metres", 0.0625, 3)},
    [KEY_VORONOI_RAYS]    = {KEY_VORONOI, "rays", NUMBER("a whole number", 1, THRONG_MAX_VORONOI_RAYS)},
    [KEY_VORONOI_ANGLE]   = {KEY_VORONOI, "angle", NUMBER("a whole number of degrees", 1, 360)},
    [KEY_VORONOI_FEELERS] = {KEY_VORONOI, "feelers", NUMBER("a whole number", 0, THRONG_MAX_VORONOI_RAYS)},
    [KEY_STEERING_RAYS] = {KEY_STEERING, "rays", NUMBER("a whole number", 1, THRONG_MAX_RAYS)},
    THRONG_MODEL_SETTINGS(MODEL_SETTING)
    [KEY_FOCUS]       = {KEY_STEERING, "focus", TAKES("a mapping such as {at: [0, 0], range: 40} or {person: 1}")},
    [KEY_FOCUS_AT]     = {KEY_FOCUS, "at", TAKES(A_POINT)},
    [KEY_FOCUS_PERSON] = {KEY_FOCUS, "person", NUMBER("an id", 1, THRONG_MAX_PEOPLE)},
    [KEY_FOCUS_RANGE]  = {KEY_FOCUS, "range", NUMBER("metres", 0.1, 1e6)},

    [KEY_FLOW]            = {KEY_SCENE, "flow", TAKES("a mapping such as {speed: 0.8, density: 5}")},
    [KEY_FLOW_SPEED]      = {KEY_FLOW, "speed", NUMBER("metres a second", 0.1, 3)},
    [KEY_FLOW_DENSITY]    = {KEY_FLOW, "density", NUMBER("people a square metre", 1, 10)},
    [KEY_FLOW_CELL]       = {KEY_FLOW, "cell", NUMBER("metres", 0.1, 4)},
    [KEY_FLOW_RELAXATION] = {KEY_FLOW, "relaxation_time",
                             NUMBER("steps of the lattice", THRONG_MIN_RELAXATION_TIME, THRONG_MAX_RELAXATION_TIME)},
    [KEY_FLOW_PUSH]       = {KEY_FLOW, "push", NUMBER("a share", 0, 1)},
    [KEY_FLOW_SUBSTEPS]   = {KEY_FLOW, "substeps", NUMBER("a whole number", 1, 64)},

    [KEY_NAME]        = {KEY_CROWDS, "name", TAKES("a word, for events to call the crowd by")},
    [KEY_COUNT]       = {KEY_CROWDS, "count", NUMBER("a whole number", 0, THRONG_MAX_PEOPLE)},
    [KEY_START]       = {KEY_CROWDS, "start", TAKES(AN_AREA "; exact points go in at")},
    [KEY_AT]          = {KEY_CROWDS, "at", TAKES("a list of points [x, y] or [x, y, z]")},
    [KEY_SEATS]       = {KEY_CROWDS, "seats",
                         TAKES("all, a stand (north, east, south or west), a tier (lower or upper), both as in "
                               "north_upper, a block such as 104, a range such as 101..108, or a list of them")},
    [KEY_CROWD_STOREY] = {KEY_CROWDS, "storey", TAKES(A_STOREY)},
    [KEY_RATE]        = {KEY_CROWDS, "rate", NUMBER("people a second", 0.0001, THRONG_MAX_RATE),
                         .also = "a list of points [time, people a second]"},
    [KEY_FROM_TIME]   = {KEY_CROWDS, "from_time", TIME},
    [KEY_ROUTE]       = {KEY_CROWDS, "route",
                         TAKES("a list of points [x, y] and areas, wander, or {wander: AREA}")},
    [KEY_TO]          = {KEY_CROWDS, "to", TAKES("a list of points [x, y] or [x, y, z]")},
    [KEY_THEN]        = {KEY_CROWDS, "then", WORDS("leave", "stay", "repeat")},
    [KEY_CHOOSE]      = {KEY_CROWDS, "choose", WORDS("nearest", "quickest")},
    [KEY_NAVIGATION]  = {KEY_CROWDS, "navigation", WORDS("ways", "mdp", "flow"), .also = "a mapping such as {method: mdp, slip: 0.2}"},
    [KEY_NAVIGATION_METHOD] = {KEY_NAVIGATION, "method", WORDS("ways", "mdp", "flow")},
    [KEY_MDP_COSTS]     = {KEY_NAVIGATION, "costs", TAKES("the name of a map, or a list of them")},
    [KEY_MDP_REWARD]    = {KEY_NAVIGATION, "reward", TAKES("metres, or a list with some for each stop")},
    [KEY_MDP_CELL]      = {KEY_NAVIGATION, "cell", NUMBER("metres", 0.01, 100)},
    [KEY_MDP_CLEARANCE] = {KEY_NAVIGATION, "clearance", NUMBER("metres", 0, 10)},
    [KEY_MDP_DISCOUNT]  = {KEY_NAVIGATION, "discount", TAKES("a number above 0 and at most 1")},
    [KEY_MDP_SLIP]      = {KEY_NAVIGATION, "slip", NUMBER("a chance", 0, THRONG_MAX_SLIP)},
    [KEY_MDP_RADIUS]    = {KEY_NAVIGATION, "radius", NUMBER("metres", 0.5, 10000)},
    [KEY_MDP_PERIOD]    = {KEY_NAVIGATION, "period", NUMBER("seconds", 0.001, 3600)},
    [KEY_MDP_CROWDING]  = {KEY_NAVIGATION, "crowding", NUMBER("a cost", 0, 100)},
    [KEY_SWARM]            = {KEY_CROWDS, "swarm", TAKES("a mapping such as {algorithm: pso, function: ackley}")},
    [KEY_SWARM_ALGORITHM]  = {KEY_SWARM, "algorithm", TAKES("firefly, pso, abc or a file such as mine.yaml")},
    [KEY_SWARM_FUNCTION]   = {KEY_SWARM, "function", TAKES("a name such as ackley, or a formula in x and y")},
    [KEY_SWARM_OFFSET]     = {KEY_SWARM, "offset", TAKES("a point [x, y]")},
    [KEY_SWARM_SCALE]      = {KEY_SWARM, "scale", NUMBER("metres", 0.01, 1e6)},
    [KEY_SWARM_AREA]       = {KEY_SWARM, "area", TAKES(AN_AREA)},
    [KEY_SWARM_PERIOD]     = {KEY_SWARM, "period", NUMBER("seconds", 0.001, 3600)},
    [KEY_SWARM_ITERATIONS] = {KEY_SWARM, "iterations", NUMBER("a whole number", 1, 1000000)},
    [KEY_SWARM_PACE]       = {KEY_SWARM, "pace", NUMBER("a number", 0.01, 1e6)},
    [KEY_DELAY]       = {KEY_CROWDS, "delay", PAUSE, OR_A_SPREAD},
    [KEY_GROUP]       = {KEY_CROWDS, "group", GROUP_SIZE, .also = "{min: A, max: B}"},
    [KEY_RANK]        = {KEY_CROWDS, "rank", WORDS("ordinary", "priority", "pinned")},
    [KEY_MOBILITY]    = {KEY_CROWDS, "mobility", WORDS("full", "impaired", "wheelchair"),
                         .also = "shares such as {wheelchair: 0.02}"},
    [KEY_SPEED]       = {KEY_CROWDS, "speed", SPEED, OR_A_SPREAD},
    [KEY_RADIUS]      = {KEY_CROWDS, "radius", RADIUS, OR_A_SPREAD},
    [KEY_MASS]        = {KEY_CROWDS, "mass", MASS, OR_A_SPREAD},
    [KEY_CROWD_MODEL] = {KEY_CROWDS, "model", WORDS(THRONG_MODEL_NAMES)},
    [KEY_SPACING]     = {KEY_CROWDS, "spacing", NUMBER("metres", 0, 50)},
    [KEY_HEADING]     = {KEY_CROWDS, "heading", NUMBER("degrees", -360, 360)},
    [KEY_FACE]        = {KEY_CROWDS, "face", TAKES("a point [x, y]")},
    [KEY_CROWD_DRESS_CODE] = {KEY_CROWDS, "dress_code", TAKES(A_DRESS_CODE)},
    [KEY_CROWD_LOOK]  = {KEY_CROWDS, "look", TAKES(A_LOOK)},
    [KEY_STYLES]      = {KEY_CROWDS, "styles",
                         TAKES("a style, a list of them, or shares such as {own: 8, texting: 2}")},
    [KEY_DO]          = {KEY_CROWDS, "do", TAKES(AN_ACTION)},
    [KEY_RECORDED]    = {KEY_CROWDS, "recorded", TAKES("a trajectory file")},
    [KEY_FRAME_RATE]  = {KEY_CROWDS, "frame_rate", NUMBER("frames a second", THRONG_LEAST_FRAME_RATE, THRONG_MOST_FRAME_RATE)},
    [KEY_UNIT]        = {KEY_CROWDS, "unit", TAKES("m, cm, mm or the metres in one unit, from 1e-6 to 1000")},
    [KEY_TIME_UNIT]   = {KEY_CROWDS, "time_unit", WORDS("s", "ms", "us", "ns")},
    [KEY_COLUMNS]     = {KEY_CROWDS, "columns", TAKES("a list of up to 64 names, such as [frame, id, x, y]")},
    [KEY_SMOOTH]      = {KEY_CROWDS, "smooth", NUMBER("seconds", 0, 5)},
    [KEY_BRIDGE]      = {KEY_CROWDS, "bridge", TIME},
    [KEY_SKIP]        = {KEY_CROWDS, "skip", NUMBER("seconds", -THRONG_MAX_TIME, 1e13)},
    [KEY_TELL_APART]  = {KEY_PEOPLE, "tell_apart", FLAG},

    [KEY_GARMENT]     = {KEY_PEOPLE, "garment", TAKES("an image file")},
    [KEY_ANATOMY]     = {KEY_PEOPLE, "anatomy", TAKES("an image file")},
    [KEY_FABRICS]     = {KEY_PEOPLE, "fabrics", TAKES("an image file, or a list of up to 15")},
    [KEY_FAMILIES]    = {KEY_PEOPLE, "families", TAKES("a mapping from up to 255 names to character files")},
    [KEY_DRESS_CODE]  = {KEY_PEOPLE, "dress_code", TAKES(A_DRESS_CODE)},
    [KEY_LOOK]        = {KEY_PEOPLE, "look", TAKES(A_LOOK)},
    [KEY_PINS]        = {KEY_PEOPLE, "pins", TAKES("a list of mappings such as {ids: 7, look: {hat: cap}}")},

    [KEY_IDS]            = {KEY_PINS, "ids", TAKES(IDS)},
    [KEY_PIN_DRESS_CODE] = {KEY_PINS, "dress_code", TAKES(A_DRESS_CODE)},
    [KEY_PIN_LOOK]       = {KEY_PINS, "look", TAKES(A_LOOK)},

    [KEY_STOP_AREA]   = {KEY_ROUTE, "area", TAKES(AN_AREA)},
    [KEY_STOP_POINT]  = {KEY_ROUTE, "point", TAKES(A_POINT)},
    [KEY_ANY]         = {KEY_ROUTE, "any", TAKES("a list of points and areas to choose from")},
    [KEY_CIRCLE]      = {KEY_ROUTE, "circle", TAKES("the point or the area to go round")},
    [KEY_WANDER]      = {KEY_ROUTE, "wander", TAKES(AN_AREA)},
    [KEY_STOP_STOREY] = {KEY_ROUTE, "storey", TAKES(A_STOREY)},
    [KEY_WAIT]        = {KEY_ROUTE, "wait", PAUSE},
    [KEY_STOP_DO]     = {KEY_ROUTE, "do", TAKES(AN_ACTION)},

    [KEY_SPEED_MEAN]  = {KEY_SPEED, "mean", SPEED},
    [KEY_SPEED_SD]    = {KEY_SPEED, "sd", NUMBER("metres a second", 0, THRONG_MAX_SPEED)},
    [KEY_SPEED_MIN]   = {KEY_SPEED, "min", SPEED},
    [KEY_SPEED_MAX]   = {KEY_SPEED, "max", SPEED},
    [KEY_RADIUS_MEAN] = {KEY_RADIUS, "mean", RADIUS},
    [KEY_RADIUS_SD]   = {KEY_RADIUS, "sd", NUMBER("metres", 0, THRONG_MAX_RADIUS)},
    [KEY_RADIUS_MIN]  = {KEY_RADIUS, "min", RADIUS},
    [KEY_RADIUS_MAX]  = {KEY_RADIUS, "max", RADIUS},
    [KEY_MASS_MEAN]   = {KEY_MASS, "mean", MASS},
    [KEY_MASS_SD]     = {KEY_MASS, "sd", NUMBER("kilograms", 0, THRONG_MAX_MASS)},
    [KEY_MASS_MIN]    = {KEY_MASS, "min", MASS},
    [KEY_MASS_MAX]    = {KEY_MASS, "max", MASS},
    [KEY_DELAY_MEAN]  = {KEY_DELAY, "mean", PAUSE},
    [KEY_DELAY_SD]    = {KEY_DELAY, "sd", PAUSE},
    [KEY_DELAY_MIN]   = {KEY_DELAY, "min", PAUSE},
    [KEY_DELAY_MAX]   = {KEY_DELAY, "max", PAUSE},

    [KEY_GROUP_MIN]   = {KEY_GROUP, "min", GROUP_SIZE},
    [KEY_GROUP_MAX]   = {KEY_GROUP, "max", GROUP_SIZE},
    [KEY_FULL]        = {KEY_MOBILITY, "full", SHARE},
    [KEY_IMPAIRED]    = {KEY_MOBILITY, "impaired", SHARE},
    [KEY_WHEELCHAIR]  = {KEY_MOBILITY, "wheelchair", SHARE},

    [KEY_CAMERA_KIND] = {KEY_CAMERA, "kind",
                         WORDS("fixed", "orbit", "follow", "first-person", "overhead", "path", "automatic", "calibrated")},
    [KEY_CAMERA_FROM] = {KEY_CAMERA, "from", TAKES("a point [x, y, z]")},
    [KEY_CAMERA_TO]   = {KEY_CAMERA, "to", TAKES("a point [x, y, z]")},
    [KEY_CAMERA_PERSON] = {KEY_CAMERA, "person", NUMBER("an id", 1, THRONG_MAX_PEOPLE)},
    [KEY_CAMERA_OFFSET] = {KEY_CAMERA, "offset", TAKES("metres [ahead, left, up] from the person's feet")},
    [KEY_CAMERA_PERIOD] = {KEY_CAMERA, "period",
                           TAKES("at least 0.1 seconds for a turn, with a minus sign to go clockwise")},
    [KEY_CAMERA_AREA] = {KEY_CAMERA, "area", TAKES(AN_AREA)},
    [KEY_CAMERA_KEYS] = {KEY_CAMERA, "keys",
                         TAKES("a list of up to 10000 mappings such as {at: 5, from: [x, y, z], to: [x, y, z]}")},
    [KEY_PATH_AT]     = {KEY_CAMERA_KEYS, "at", TIME},
    [KEY_PATH_FROM]   = {KEY_CAMERA_KEYS, "from", TAKES("a point [x, y, z]")},
    [KEY_PATH_TO]     = {KEY_CAMERA_KEYS, "to", TAKES("a point [x, y, z]")},
    [KEY_PATH_FOV]    = {KEY_CAMERA_KEYS, "fov", NUMBER("degrees", THRONG_MIN_FOV, THRONG_MAX_FOV)},
    [KEY_FOV]         = {KEY_CAMERA, "fov", NUMBER("degrees", THRONG_MIN_FOV, THRONG_MAX_FOV)},
    [KEY_CALIBRATION] = {KEY_CAMERA, "calibration", TAKES("a file that OpenCV saved, a mapping with the same keys, or a list of them")},
    [KEY_CALIBRATION_UNIT] = {KEY_CAMERA, "unit", NUMBER("metres", 1e-6, 1000)},
    [KEY_VIDEO_START] = {KEY_VIDEO, "start", TIME},
    [KEY_VIDEO_END]   = {KEY_VIDEO, "end", TIME},
    [KEY_QUALITY]     = {KEY_VIDEO, "quality", WORDS("best", "fast")},
    [KEY_OVER]        = {KEY_VIDEO, "over", TAKES("a video file")},
    [KEY_DOUBLES]     = {KEY_VIDEO, "doubles", FLAG},

    [KEY_LIGHT]        = {KEY_SCENE, "light", TAKES("a mapping such as {time: dusk, haze: 3}, or " AN_HOUR)},
    [KEY_HOUR]         = {KEY_LIGHT, "time", TAKES(AN_HOUR)},
    [KEY_UNTIL]        = {KEY_LIGHT, "until", TAKES(AN_HOUR)},
    [KEY_HAZE]         = {KEY_LIGHT, "haze", NUMBER("a multiple of the usual", 0, THRONG_MAX_HAZE)},
    [KEY_LIGHT_MODEL]  = {KEY_LIGHT, "model", WORDS("natural", "ambient", "diffuse", "specular", "phong")},
    [KEY_AMBIENT]      = {KEY_LIGHT, "ambient", TAKES(A_BRIGHTNESS)},
    [KEY_SPECULAR]     = {KEY_LIGHT, "specular", TAKES("a number from 0 to 1, or three for red, green and blue")},
    [KEY_SHININESS]    = {KEY_LIGHT, "shininess", NUMBER("an exponent", 1, THRONG_MAX_SHININESS)},
    [KEY_LIGHTS]       = {KEY_LIGHT, "lights", TAKES("a list of mappings such as {at: [0, 0, 4], reach: 3}")},
    [KEY_LIGHT_AT]     = {KEY_LIGHTS, "at", TAKES("a point [x, y, z]")},
    [KEY_LIGHT_FROM]   = {KEY_LIGHTS, "from", TAKES("a direction [x, y, z]")},
    [KEY_LIGHT_COLOUR] = {KEY_LIGHTS, "colour", TAKES(A_BRIGHTNESS)},
    [KEY_REACH]        = {KEY_LIGHTS, "reach", NUMBER("metres", 0.01, THRONG_MAX_LIGHT_REACH)},

    [KEY_OVERLAYS]       = {KEY_SCENE, "overlays", TAKES("a mapping such as {show: [trails, density]}")},
    [KEY_SHOW]           = {KEY_OVERLAYS, "show", TAKES("an overlay, or a list of them")},
    [KEY_OVERLAY_PERSON] = {KEY_OVERLAYS, "person", NUMBER("an id", 1, THRONG_MAX_PEOPLE)},
    [KEY_OVERLAY_CELLS]  = {KEY_OVERLAYS, "voronoi_cells", FLAG},
    [KEY_OVERLAY_MAP]    = {KEY_OVERLAYS, "map", TAKES("the name of a map")},
    [KEY_OVERLAY_POLICY] = {KEY_OVERLAYS, "policy", TAKES("a mapping such as {crowd: 0, stop: 1, colour: cost}")},
    [KEY_POLICY_CROWD]   = {KEY_OVERLAY_POLICY, "crowd", NUMBER("an index", 0, THRONG_MAX_CROWDS)},
    [KEY_POLICY_STOP]    = {KEY_OVERLAY_POLICY, "stop", NUMBER("an index", 0, THRONG_MAX_STOPS)},
    [KEY_POLICY_COLOUR]  = {KEY_OVERLAY_POLICY, "colour", WORDS("value", "cost")},
    [KEY_LEGEND]         = {KEY_OVERLAYS, "legend", FLAG},
    [KEY_TRAIL_SECONDS]  = {KEY_OVERLAYS, "trail_seconds", NUMBER("seconds", 0.1, 3600)},
    [KEY_TOP_SPEED]      = {KEY_OVERLAYS, "top_speed", NUMBER("metres a second", 0.1, 100)},
    [KEY_TOP_DENSITY]    = {KEY_OVERLAYS, "top_density", NUMBER("people a square metre", 0.1, 100)},
    [KEY_VIEW_ANGLE]     = {KEY_OVERLAYS, "view_angle", NUMBER("degrees", 1, 360)},
    [KEY_VIEW_RANGE]     = {KEY_OVERLAYS, "view_range", NUMBER("metres", 0.1, 100)},
    [KEY_CUT_ABOVE]      = {KEY_SCENE, "cut_above", TAKES(A_STOREY)},

    [KEY_SCENERY]       = {KEY_SCENE, "scenery", TAKES("a list of mappings such as {file: kiosk.glb, at: [4, 2], turn: 90}")},
    [KEY_FIXTURE_FILE]  = {KEY_SCENERY, "file", TAKES("a glTF or GLB file")},
    [KEY_FIXTURE_AT]    = {KEY_SCENERY, "at", TAKES(A_POINT)},
    [KEY_FIXTURE_TURN]  = {KEY_SCENERY, "turn", NUMBER("degrees", -360, 360)},
    [KEY_FIXTURE_SCALE] = {KEY_SCENERY, "scale", NUMBER("metres to a unit of the file", THRONG_MIN_FIXTURE_SCALE, THRONG_MAX_FIXTURE_SCALE)},
    [KEY_FIXTURE_WHILE] = {KEY_SCENERY, "while", TAKES("one signal and its label or labels, as in {lights: red}")},

    [KEY_MACHINE]       = {KEY_CROWDS, "machine", TAKES("the XML file of a state machine")},
    [KEY_RULES]         = {KEY_CROWDS, "rules", TAKES("a file of fuzzy rules, or {file: F, values: ..., inputs: ...}")},
    [KEY_RULES_FILE]    = {KEY_RULES, "file", TAKES("a file of fuzzy rules")},
    [KEY_RULES_VALUES]  = {KEY_RULES, "values", TAKES("names and numbers, as in {nerves: {min: 0, max: 10}, load: 2, years: age, tall: height}")},
    [KEY_VALUE_MIN]     = {KEY_RULES_VALUES, "min", NUMBER("a number", -1e5, 1e5)},
    [KEY_VALUE_MAX]     = {KEY_RULES_VALUES, "max", NUMBER("a number", -1e5, 1e5)},
    [KEY_RULES_INPUTS]  = {KEY_RULES, "inputs", TAKES("inputs and where they come from, as in {crowding: near(2)}")},
    [KEY_RULES_EVERY]   = {KEY_RULES, "every", NUMBER("seconds", 0.001, 3600)},
    [KEY_EVENT_SIGNAL]  = {KEY_EVENTS, "signal", TAKES("signals and their new values, as in {alarm: on}")},
    [KEY_SIGNALS]       = {KEY_SCENE, "signals",
                           TAKES("names, each with a number, labels such as [off, on], or {cycle: {green: 12, red: 20}}")},
    [KEY_CYCLE]         = {KEY_SIGNALS, "cycle", TAKES("labels and their seconds, as in {green: 12, red: 20}")},
    [KEY_SIGNAL_OFFSET] = {KEY_SIGNALS, "offset", TIME},
    [KEY_MAPS]          = {KEY_SCENE, "maps", TAKES("names and maps, as in {zone: {labels: {road: [0, 4, 20, 10]}}, scent: {kind: paint}}")},
    [KEY_MAP_KIND]      = {KEY_MAPS, "kind", WORDS("labels", "height", "gradient", "paint", "obstacles")},
    [KEY_MAP_LABELS]    = {KEY_MAPS, "labels", TAKES("names, each with its areas or its colour in the image")},
    [KEY_MAP_AREAS]     = {KEY_MAPS, "areas", TAKES("a list of mappings such as {area: AREA, value: 2} or {area: AREA, heading: 90}")},
    [KEY_MAP_IMAGE]     = {KEY_MAPS, "image", TAKES("a PNG, JPEG or WebP file")},
    [KEY_MAP_RANGE]     = {KEY_MAPS, "range", TAKES("the values of black and white, as in [0, 5]")},
    [KEY_MAP_BOX]       = {KEY_MAPS, "box", TAKES(AN_AREA)},
    [KEY_MAP_CELL]      = {KEY_MAPS, "cell", NUMBER("metres", 0.01, 1000)},
    [KEY_MAP_STOREY]    = {KEY_MAPS, "storey", TAKES(A_STOREY)},
    [KEY_PATCH_AREA]    = {KEY_MAP_AREAS, "area", TAKES(AN_AREA)},
    [KEY_PATCH_VALUE]   = {KEY_MAP_AREAS, "value", NUMBER("a number", -100000, 100000)},
    [KEY_PATCH_FADE]    = {KEY_MAP_AREAS, "fade", NUMBER("metres", 0, 10000)},
    [KEY_PATCH_HEADING] = {KEY_MAP_AREAS, "heading", NUMBER("degrees", -360, 360)},
};
// clang-format on

const throng_key_rule *throng_key_rule_of(throng_key key) { return &rules[key]; }
const char *throng_key_name(throng_key key) { return rules[key].name; }
const char *throng_key_word_at(throng_key key, int index) { return rules[key].words[index]; }

// ---- Which keys a mapping may have ----

static throng_key key_named(throng_key parent, const char *name) {
    throng_key key = KEY_SCENE;
    while (key < KEY_END && (rules[key].parent != parent || strcmp(rules[key].name, name) != 0))
        key++;
    return key;
}

static throng_status fail_unknown(const throng_node *name, throng_key parent, throng_error *err) {
    const char *known[KEY_END + 1] = {0}, *home = NULL;
    size_t count = 0;
    for (throng_key key = KEY_VERSION; key < KEY_END; key++) {
        if (rules[key].parent == parent) known[count++] = rules[key].name;
        // Where a name has several homes, a crowd or `people` is the likeliest to be meant. A stray
        // `crowd` is far more often a slip for `crowds` than part of an event.
        bool likeliest = rules[key].parent == KEY_CROWDS || rules[key].parent == KEY_PEOPLE;
        if ((!home || likeliest) && key != KEY_EVENT_CROWD && key != KEY_POLICY_CROWD &&
            strcmp(rules[key].name, name->text) == 0)
            home = rules[rules[key].parent].name;
    }
    throng_description found = throng_node_describe(name);
    throng_word_list all = throng_words_listed(known);
    const char *nearest = throng_word_nearest(known, name->text);
    if (home)
        return throng_fail_on(err, name,
                              "unknown key %s in %s; did you mean '%s', or to put it under %s? "
                              "Expected %s",
                              found.text, rules[parent].name, nearest, home, all.text);
    return throng_fail_on(err, name, "unknown key %s in %s; did you mean '%s'? Expected %s",
                          found.text, rules[parent].name, nearest, all.text);
}

// YAML reads {speed: 1,3} as a speed of 1 and a key "3" with no value.
static bool is_rest_of_a_value(throng_entry entry) {
    return entry.value->kind == THRONG_NODE_NULL && strspn(entry.key->text, "-.0123456789") > 0;
}

throng_status throng_key_check(const throng_node *node, throng_key key, throng_error *err) {
    if (node->kind != THRONG_NODE_MAP) return throng_key_fail(node, key, err);
    for (uint32_t i = 0; i < node->count; i++) {
        const throng_node *name = node->entries[i].key;
        if (key == KEY_SCENE && strcmp(name->text, THRONG_SCHEMA_KEY) == 0) continue;
        throng_key child = key_named(key, name->text);
        if (child == KEY_END && i > 0 && is_rest_of_a_value(node->entries[i]))
            return throng_fail_on(err, name,
                                  "inside {}, a comma ends the value of '%.60s'; expected WKT in "
                                  "quotes, and numbers with no commas",
                                  node->entries[i - 1].key->text);
        if (child == KEY_END) return fail_unknown(name, key, err);
    }
    return THRONG_OK;
}

const throng_node *throng_key_value(const throng_node *map, throng_key key) {
    if (!map) return NULL;
    uint32_t index = throng_node_index(map, rules[key].name);
    if (index == map->count) return NULL;
    const throng_node *value = map->entries[index].value;
    return value->kind == THRONG_NODE_NULL ? NULL : value;
}

throng_status throng_key_exclude(const throng_node *map, throng_key one, throng_key other,
                                 throng_error *err) {
    if (!throng_key_value(map, one) || !throng_key_value(map, other)) return THRONG_OK;
    return throng_fail_on(err, map->entries[throng_node_index(map, rules[other].name)].key,
                          "both '%s' and '%s' are given; expected one or the other",
                          rules[one].name, rules[other].name);
}

// ---- Values ----

void throng_key_report(const throng_node *node, throng_key key, throng_error *err) {
    const throng_key_rule *rule = &rules[key];
    throng_description found = throng_node_describe(node);
    const char *also = rule->also && node->kind != THRONG_NODE_TEXT ? rule->also : "";
    if (rule->low < rule->high) {
        bool comma = node->kind == THRONG_NODE_TEXT && strchr(node->text, ',');
        (void)throng_fail_on(err, node, "%s is %s; expected %s from %.10g to %.10g%s%s%s",
                             rule->name, found.text, rule->takes, rule->low, rule->high,
                             comma ? ", written with no commas" : "", *also ? ", or " : "", also);
        return;
    }
    throng_word_list words =
        rule->words ? throng_words_listed(rule->words) : (throng_word_list){""};
    (void)throng_fail_on(err, node, "%s is %s; expected %s%s%s%s", rule->name, found.text,
                         rule->takes, words.text, *also ? ", or " : "", also);
}

throng_status throng_key_map(const throng_node *map, throng_key key, const throng_node **out,
                             throng_error *err) {
    *out = throng_key_value(map, key);
    return *out ? throng_key_check(*out, key, err) : THRONG_OK;
}

static bool parse_number(const throng_node *node, double *out) {
    return node->kind == THRONG_NODE_TEXT && throng_parse_number(node->text, node->count, out);
}

static bool is_in_range(throng_key key, double value) {
    return rules[key].low == rules[key].high ||
           (value >= rules[key].low && value <= rules[key].high);
}

throng_status throng_key_number(const throng_node *map, throng_key key, double *out,
                                throng_error *err) {
    const throng_node *node = throng_key_value(map, key);
    if (!node || (parse_number(node, out) && is_in_range(key, *out))) return THRONG_OK;
    return throng_key_fail(node, key, err);
}

throng_status throng_key_whole(const throng_node *map, throng_key key, uint64_t *out,
                               throng_error *err) {
    const throng_node *node = throng_key_value(map, key);
    if (!node || (node->kind == THRONG_NODE_TEXT && throng_parse_whole(node->text, out) &&
                  is_in_range(key, (double)*out)))
        return THRONG_OK;
    return throng_key_fail(node, key, err);
}

throng_status throng_key_flag(const throng_node *map, throng_key key, bool *out,
                              throng_error *err) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    const throng_node *node = throng_key_value(map, key);
    if (!node) return THRONG_OK;
    for (size_t i = 0; node->kind == THRONG_NODE_TEXT && i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(node->text, words[i]) != 0) continue;
        *out = i % 2;
        return THRONG_OK;
    }
    return throng_key_fail(node, key, err);
}

throng_status throng_key_word(const throng_node *map, throng_key key, int *out, throng_error *err) {
    const throng_key_rule *rule = &rules[key];
    const throng_node *node = throng_key_value(map, key);
    if (!node) return THRONG_OK;
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, key, err);
    *out = throng_word_index(rule->words, node->text);
    return *out >= 0 ? THRONG_OK : throng_key_fail(node, key, err);
}

throng_status throng_key_coordinates(const throng_node *node, throng_key key, uint32_t count,
                                     double *out, throng_error *err) {
    if (node->kind != THRONG_NODE_LIST || node->count != count) {
        throng_description found = throng_node_describe(node);
        return throng_fail_on(err, node, "found %s in %s; expected %s", found.text, rules[key].name,
                              rules[key].takes);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (parse_number(node->items[i], &out[i]) && fabs(out[i]) <= THRONG_MAX_COORDINATE)
            continue;
        throng_description found = throng_node_describe(node->items[i]);
        return throng_fail_on(err, node->items[i],
                              "a coordinate in %s is %s; expected metres from -1e9 to 1e9",
                              rules[key].name, found.text);
    }
    return THRONG_OK;
}
