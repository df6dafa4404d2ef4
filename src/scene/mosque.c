// `preset: mosque`: the courtyard of the Great Mosque of Mecca. The origin is the middle of the
// Kaaba and the Hijr together, since pilgrims go round both.
#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "render/scenery.h"
#include "scene/preset.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { ARC_POINTS = 13, MAQAM_SIDES = 8 };

static const throng_point outline[THRONG_COURTYARD_SIDES] = {
    {-50, -56}, {50, -56}, {74, -32}, {74, 32}, {50, 56}, {-50, 56}, {-74, 32}, {-74, -32}};

static const throng_named_box areas[] = {
    {"ring", {-36, -36, 36, 36}, true},       {"inner_ring", {-22, -22, 22, 22}, true},
    {"outer_ring", {-52, -52, 52, 52}, true}, {"courtyard", {-74, -56, 74, 56}, false},
    {"kaaba", {-11, -7, 11, 7}, false},       {"north_gate", {-6, 52, 6, 56}, false},
    {"east_gate", {70, -6, 74, 6}, false},    {"south_gate", {-6, -56, 6, -52}, false},
    {"west_gate", {-74, -6, -70, 6}, false},
};

static const throng_viewpoint view = {{-30, -50, 22}, {6, 6, 19}, 68};

// The sun is high, or a minaret's shadow would lie across the ring.
static const throng_scenery scenery = {
    .hour = 13.7F, .landscape = THRONG_MOSQUE, .courtyard = outline};

typedef struct mosque {
    throng_preset preset; // First, so that it names the whole.
    throng_point house[4 + ARC_POINTS], maqam[MAQAM_SIDES];
    throng_ring rings[3];
} mosque;

// The Hijr counts as a part of the Kaaba, so the way round passes outside it.
static void trace_house(throng_point *points) {
    const double room = THRONG_KAABA_BASE + 0.05, radius = THRONG_HIJR_RADIUS + 0.05;
    const double x = THRONG_KAABA_LENGTH / 2 + room, y = THRONG_KAABA_WIDTH / 2 + room;
    *points++ = (throng_point){THRONG_KAABA_X + x, y};
    *points++ = (throng_point){THRONG_KAABA_X - x, y};
    *points++ = (throng_point){THRONG_KAABA_X - x, -y};
    *points++ = (throng_point){THRONG_KAABA_X + x, -y};
    for (int i = 0; i < ARC_POINTS; i++) {
        throng_point way = throng_direction_of((180.0 * i / (ARC_POINTS - 1) - 90) * THRONG_DEGREE);
        *points++ =
            (throng_point){THRONG_HIJR_X + (radius + 0.05) * way.x, (radius + 0.05) * way.y};
    }
}

throng_status throng_mosque_create(throng_preset **out, throng_error *err) {
    mosque *m = throng_allocate(NULL, 1, sizeof *m);
    *out = m ? &m->preset : NULL;
    if (!m) return throng_fail_memory(err);
    trace_house(m->house);
    const double x = THRONG_MAQAM_X, y = THRONG_MAQAM_Y, radius = 1.15 * THRONG_MAQAM_RADIUS;
    throng_trace_ellipse((throng_box){x - radius, y - radius, x + radius, y + radius}, MAQAM_SIDES,
                         m->maqam);
    m->rings[0] = (throng_ring){outline, COUNT(outline), THRONG_OUTLINE};
    m->rings[1] = (throng_ring){m->house, COUNT(m->house), THRONG_OBSTACLE};
    m->rings[2] = (throng_ring){m->maqam, MAQAM_SIDES, THRONG_OBSTACLE};
    m->preset = (throng_preset){.rings = m->rings,
                                .ring_count = COUNT(m->rings),
                                .areas = areas,
                                .area_count = COUNT(areas),
                                .scenery = &scenery,
                                .dress_code = "pilgrims",
                                .start = "ring",
                                .view = &view,
                                .solemn = true};
    return THRONG_OK;
}
