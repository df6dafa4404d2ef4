#include "spectator_bench.h"

#include <math.h>
#include <stdio.h>
#include <throng/spectators.h>

#include "base/memory.h"
#include "base/try.h"

enum { SPELLS = 3, TICKS = 100, READS = 20 };

static const char *const spell_names[SPELLS] = {"quiet", "wave", "goal"};

// Milliseconds.
typedef struct figures {
    double create, read;
    double ticks[SPELLS], longest_ticks[SPELLS];
} figures;

// Rings of seats, from 60 m out.
static void fill_bowl(throng_spectator_seat *seats, uint32_t count) {
    double radius = 60, angle = 0;
    for (uint32_t i = 0; i < count; i++) {
        seats[i] = (throng_spectator_seat){.x = (float)(radius * cos(angle)),
                                           .y = (float)(radius * sin(angle)),
                                           .team = angle < 0.8 ? THRONG_AWAY : THRONG_HOME};
        angle += 0.6 / radius;
        if (angle < 6.2831853) continue;
        angle = 0;
        radius += 0.9;
    }
}

// A GPU is made to finish each spell by reading one spectator.
static throng_status time_spell(throng_spectators *fans, int spell, figures *f, throng_error *err) {
    double start = bench_now();
    for (int i = 0; i < TICKS; i++) {
        double before = bench_now();
        RETURN_IF_FAILED(throng_spectators_advance(fans, THRONG_SPECTATOR_TICK, err));
        f->longest_ticks[spell] = fmax(f->longest_ticks[spell], 1e3 * (bench_now() - before));
    }
    throng_spectator one;
    RETURN_IF_FAILED(throng_spectators_read(fans, &one, 1, sizeof one, err));
    f->ticks[spell] = 1e3 * (bench_now() - start) / TICKS;
    return THRONG_OK;
}

static throng_status time_match(throng_spectators *fans, throng_spectator *now, uint32_t count,
                                figures *f, throng_error *err) {
    RETURN_IF_FAILED(time_spell(fans, 0, &(figures){0}, err)); // To warm up.
    RETURN_IF_FAILED(throng_spectators_set(fans, THRONG_BOTH_TEAMS, "Mood", 76, err));
    RETURN_IF_FAILED(time_spell(fans, 0, f, err));
    RETURN_IF_FAILED(throng_spectators_start_wave(fans, (throng_point){0, 70}, 48, err));
    RETURN_IF_FAILED(time_spell(fans, 1, f, err));
    RETURN_IF_FAILED(throng_spectators_tell(fans, THRONG_HOME, "Goal", 1, err));
    RETURN_IF_FAILED(time_spell(fans, 2, f, err));
    double start = bench_now();
    for (int i = 0; i < READS; i++)
        RETURN_IF_FAILED(throng_spectators_read(fans, now, count, sizeof *now, err));
    f->read = 1e3 * (bench_now() - start) / READS;
    return THRONG_OK;
}

static throng_status measure(const bench_settings *settings, throng_spectator_seat *seats,
                             throng_spectator *now, figures *f, throng_error *err) {
    fill_bowl(seats, settings->people);
    throng_spectators_def def;
    throng_spectators_def_init(&def);
    def.count = settings->people;
    def.seats = seats;
    def.simd = settings->simd;
    def.device = settings->device.kind;
    def.device_number = settings->device.number;
    throng_spectators *fans;
    double start = bench_now();
    RETURN_IF_FAILED(throng_spectators_create(&def, &fans, err));
    f->create = 1e3 * (bench_now() - start);
    throng_status status = time_match(fans, now, def.count, f, err);
    throng_spectators_destroy(fans);
    return status;
}

static void print(const bench_settings *settings, const figures *f, bool json) {
    const char *device = throng_device_name(settings->device.kind);
    printf(json ? "{\"spectators\": %u, \"device\": \"%s\", \"create_ms\": %.3f, "
                : "Spectators     %u on the %s, seated in %.0f ms\n",
           (unsigned)settings->people, device, f->create);
    for (int i = 0; i < SPELLS; i++) {
        if (json)
            printf("\"%s_tick_ms\": %.4f, \"longest_%s_tick_ms\": %.4f, ", spell_names[i],
                   f->ticks[i], spell_names[i], f->longest_ticks[i]);
        else
            printf("Tick, %-8s %.3f ms, or %.2f%% of the time; the longest call %.3f ms\n",
                   spell_names[i], f->ticks[i], f->ticks[i] / (10 * THRONG_SPECTATOR_TICK),
                   f->longest_ticks[i]);
    }
    printf(json ? "\"read_ms\": %.4f}\n" : "Reading all    %.3f ms\n", f->read);
}

throng_status spectator_bench_run(const bench_settings *settings, bool json, throng_error *err) {
    throng_spectator_seat *seats = throng_allocate(NULL, settings->people, sizeof *seats);
    throng_spectator *now = throng_allocate(NULL, settings->people, sizeof *now);
    figures f = {0};
    throng_status status =
        seats && now ? measure(settings, seats, now, &f, err) : throng_fail_memory(err);
    throng_release(NULL, seats);
    throng_release(NULL, now);
    if (status == THRONG_OK) print(settings, &f, json);
    return status;
}
