// A wave and then a goal, on the device and on the CPU.
#include <stdlib.h>
#include <string.h>

#include "base/angle.h"
#include "base/try.h"
#include "checks.h"
#include "mind/stands.h"

static throng_status play(throng_spectators *fans, uint32_t starters, double seconds,
                          throng_error *err) {
    RETURN_IF_FAILED(throng_spectators_set(fans, THRONG_HOME, "Mood", 80, err));
    RETURN_IF_FAILED(throng_spectators_start_wave(fans, (throng_point){44, 0}, starters, err));
    RETURN_IF_FAILED(throng_spectators_advance(fans, seconds, err));
    RETURN_IF_FAILED(throng_spectators_tell(fans, THRONG_HOME, "Goal", 1, err));
    return throng_spectators_advance(fans, 0.4, err);
}

static uint64_t hash_match(check *c, const throng_spectators_def *def, throng_spectator *now) {
    throng_spectators *fans;
    throng_error err;
    throng_status status = throng_spectators_create(def, &fans, &err);
    if (!status)
        status =
            c->effort == TINY ? play(fans, 3, 0, &err) : play(fans, 30, by_effort(c, 1, 10), &err);
    if (!status) status = throng_spectators_read(fans, now, def->count, sizeof *now, &err);
    if (status) fail(c, "%s", err.message);
    uint64_t hash = status ? 0 : throng_stands_hash(fans);
    throng_spectators_destroy(fans);
    return hash;
}

void check_spectators(check *c) {
    if (c->model != THRONG_WALK) return; // They have no model.
    throng_spectators_def def;
    throng_spectators_def_init(&def);
    def.count = c->effort == TINY ? 24 : by_effort(c, 401, 65536);
    throng_spectator_seat *seats = allocate(def.count, sizeof *seats);
    uint32_t rows = c->effort == TINY ? 2 : 12;
    for (uint32_t i = 0; i < def.count; i++) {
        uint32_t column = i / rows, ring = column / 460, row = i % rows + rows * ring;
        throng_point out = throng_direction_of(-0.0136 * (column % 460));
        seats[i] = (throng_spectator_seat){(float)(out.x * (40 + 0.8 * row)),
                                           (float)(out.y * (40 + 0.8 * row)), i % 7 == 0, 0};
    }
    def.seats = seats;
    throng_spectator *expected = allocate(def.count, sizeof *expected);
    throng_spectator *now = allocate(def.count, sizeof *now);
    uint64_t hash = hash_match(c, &def, expected);
    def.device = c->device;
    def.device_number = c->device_number;
    if (hash_match(c, &def, now) != hash || memcmp(now, expected, def.count * sizeof *now) != 0)
        fail(c, "the spectators differ from the CPU's");
    uint32_t waving = 0, standing = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        waving += now[i].action == THRONG_SPECTATOR_WAVE;
        standing += now[i].standing;
    }
    expect(c, waving > 0 && standing > 0);
    set_figure(c, "same bits: %u spectators", def.count);
    free(seats);
    free(expected);
    free(now);
}
