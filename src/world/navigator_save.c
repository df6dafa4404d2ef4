// A navigator's snapshot: its digest, and then for each leg a count and the cells that are jammed,
// each as an index and a jam.
#include "base/codec.h"
#include "base/error.h"
#include "base/random.h"
#include "base/try.h"
#include "world/navigator.h"

#define KIND "THRONGn\n"
#define VERSION 1

uint64_t throng_navigator_hash(const throng_navigator *navigator) {
    uint64_t hash = 0;
    for (uint32_t i = 0; navigator && i < navigator->leg_count; i++) {
        const throng_leg *leg = &navigator->legs[i];
        for (uint64_t cell = 0; cell < throng_raster_size(leg->raster); cell++)
            if (leg->jam[cell]) hash += throng_mix((uint64_t)i << 48 | cell << 16 | leg->jam[cell]);
    }
    return hash;
}

size_t throng_navigator_save(const throng_navigator *navigator, void *data, size_t capacity) {
    if (!navigator) return 0;
    throng_codec c = {.out = data, .size = data ? capacity : 0};
    uint64_t digest = navigator->digest;
    throng_seal_begin(&c, KIND, VERSION);
    throng_code_u64(&c, &digest);
    for (uint32_t i = 0; i < navigator->leg_count; i++) {
        const throng_leg *leg = &navigator->legs[i];
        uint32_t cells = (uint32_t)throng_raster_size(leg->raster), count = 0;
        for (uint32_t cell = 0; cell < cells; cell++) count += leg->jam[cell] != 0;
        throng_code(&c, count);
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (!leg->jam[cell]) continue;
            throng_code(&c, cell);
            throng_code(&c, leg->jam[cell]);
        }
    }
    return throng_seal_end(&c);
}

static bool load_jam(throng_codec *c, throng_leg *leg) {
    uint32_t count = throng_code(c, 0);
    if (!throng_codec_holds(c, count, 2)) return false;
    memset(leg->jam, 0, throng_raster_size(leg->raster) * sizeof *leg->jam);
    while (count--) {
        uint32_t cell = throng_code(c, 0), jam = throng_code(c, 0);
        if (cell >= throng_raster_size(leg->raster) ||
            (jam > THRONG_MOST_JAM && jam != THRONG_JAM_BLOCKED))
            return false;
        leg->jam[cell] = (uint16_t)jam;
    }
    return true;
}

static throng_status load(throng_codec *c, throng_navigator *n, throng_error *err) {
    uint64_t digest = 0;
    throng_code_u64(c, &digest);
    if (digest != n->digest)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the snapshot is of other navigation; expected the route, costs and "
                           "settings that it was saved with");
    bool sound = true;
    for (uint32_t i = 0; i < n->leg_count; i++) sound = sound && load_jam(c, &n->legs[i]);
    if (!sound || c->at != c->size)
        return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its jams");
    for (uint32_t i = 0; i < n->leg_count; i++)
        RETURN_IF_FAILED(throng_leg_adapt(n, &n->legs[i], err));
    return THRONG_OK;
}

throng_status throng_navigator_load(const throng_navigator_def *def, const void *data, size_t size,
                                    throng_navigator **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_codec c;
    throng_navigator *n;
    RETURN_IF_FAILED(
        throng_seal_open(&c, data, size, KIND, VERSION, "snapshot of a navigator", err));
    RETURN_IF_FAILED(throng_navigator_create(def, &n, err));
    throng_status status = load(&c, n, err);
    if (status == THRONG_OK) *out = n;
    else throng_navigator_destroy(n);
    return status;
}
