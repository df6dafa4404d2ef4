// The spectator engine's public calls.
#include "mind/stands.h"

#include <math.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/try.h"

#define MOST_SECONDS 1e6 // In one call.

_Static_assert((int)STANDS_WAVES == (int)THRONG_SPECTATOR_WAVE, "the actions differ");
_Static_assert(THRONG_MAX_PEOPLE <= STANDS_ROW_MASK, "a row must fit in the queue");

static const float first_means[STANDS_ATTRIBUTES] = {60, 15, 50};
static const throng_spectators_def defaults = {.seat_size = sizeof(throng_spectator_seat)};

static throng_status launch(throng_spectators *s, throng_mind_entry entry, uint32_t rows,
                            throng_mind_words words, throng_error *err) {
    return throng_engine_launch(s->engine, entry, rows, words, err);
}

static throng_status dispose(throng_spectators *s, uint32_t attribute, throng_team team, float mean,
                             throng_error *err) {
    throng_mind_words words = {{attribute, team}};
    memcpy(&words.at[2], &mean, sizeof mean);
    return launch(s, THRONG_MIND_dispose, s->board.count, words, err);
}

// ---- Starting ----

void throng_spectators_def_init_sized(throng_spectators_def *def, size_t size, size_t seat_size) {
    throng_spectators_def ours = defaults;
    ours.seat_size = seat_size;
    throng_def_init(def, size, &ours, sizeof ours);
}

static throng_status read_def(const throng_spectators_def *theirs, throng_spectators_def *def,
                              throng_error *err) {
    *def = defaults;
    RETURN_IF_FAILED(
        throng_def_read(def, sizeof *def, sizeof *def, theirs, "throng_spectators_def", err));
    const throng_limit limits[] = {
        {"the count of spectators", def->count, 1, THRONG_MAX_PEOPLE},
        {"seat_size", (double)def->seat_size, sizeof(throng_spectator_seat), 65536}};
    RETURN_IF_FAILED(throng_check_limits(limits, 2, err));
    return def->seats ? THRONG_OK
                      : throng_fail(err, THRONG_BAD_ARGUMENT, "seats is NULL; expected %u of them",
                                    def->count);
}

static float resting_value(const throng_fuzzy_variable *v) {
    return (float)(v->is_output ? v->fallback : (v->low + v->high) / 2);
}

static void lay_columns(const stands_board *board, throng_column *columns) {
    for (uint32_t i = 0; i < board->variable_count; i++)
        columns[i] = (throng_column){STANDS_COLUMNS, i * board->column_length, 0};
}

static throng_status fill_board(throng_spectators *s, const throng_spectators_def *def,
                                throng_error *err) {
    const throng_fuzzy *rules = def->rules;
    stands_board *board = &s->board;
    RETURN_IF_FAILED(throng_stands_bind(rules, board->bound, err));
    board->seed = throng_random(def->seed, THRONG_STREAM_SPECTATOR, 0, UINT32_MAX);
    board->count = def->count;
    board->variable_count = rules->variable_count;
    // The 16 keep columns from sharing a line of the cache when the count is a power of two.
    board->column_length = THRONG_MIND_PADDED(def->count) + 16;
    s->digest = throng_stands_digest_rules(rules, board->seed);
    for (uint32_t i = 0; i < rules->variable_count; i++)
        board->usual[THRONG_HOME][i] = board->usual[THRONG_AWAY][i] =
            resting_value(&rules->variables[i]);
    s->board_changed = true;
    return THRONG_OK;
}

static throng_status open_engine(throng_spectators *s, const throng_spectators_def *def,
                                 throng_error *err) {
    const throng_engine_def engine = {.device = def->device,
                                      .device_number = def->device_number,
                                      .threads = 1,
                                      .simd = def->simd,
                                      .allocator = def->allocator};
    RETURN_IF_FAILED(throng_engine_open(&engine, &s->engine, err));
    size_t count = def->count, length = s->board.column_length;
    const size_t sizes[STANDS_BUFFER_COUNT] = {[STANDS_BOARD] = sizeof(stands_board),
                                               [STANDS_SEATS] = count * sizeof(stands_seat),
                                               [STANDS_SENSES] = count * sizeof(stands_senses),
                                               [STANDS_MINDS] = count * sizeof(stands_mind),
                                               [STANDS_REPORTS] = count * sizeof(uint32_t),
                                               [STANDS_QUEUE] = (1 + count) * sizeof(uint32_t),
                                               [STANDS_COLUMNS] = length * s->board.variable_count *
                                                                  sizeof(float)};
    uint32_t buffer;
    for (int i = 0; i < STANDS_BUFFER_COUNT; i++)
        RETURN_IF_FAILED(throng_engine_add(s->engine, sizes[i], &buffer, err));
    throng_column columns[STANDS_MOST_VARIABLES];
    lay_columns(&s->board, columns);
    return throng_inference_load(s->engine, def->rules, columns, &s->inference, err);
}

static throng_status take_seats(throng_spectators *s, const throng_spectators_def *def,
                                stands_seat *seats, stands_senses *senses, throng_error *err) {
    RETURN_IF_FAILED(throng_stands_seat(s, def, seats, senses, err));
    RETURN_IF_FAILED(open_engine(s, def, err));
    RETURN_IF_FAILED(
        throng_engine_write(s->engine, STANDS_SEATS, 0, seats, def->count * sizeof *seats, err));
    RETURN_IF_FAILED(
        throng_engine_write(s->engine, STANDS_SENSES, 0, senses, def->count * sizeof *senses, err));
    for (uint32_t i = 0; i < STANDS_ATTRIBUTES; i++)
        RETURN_IF_FAILED(dispose(s, i, THRONG_BOTH_TEAMS, first_means[i], err));
    return THRONG_OK;
}

static throng_status start(throng_spectators *s, throng_spectators_def *def, throng_error *err) {
    const throng_allocator *allocator = &s->allocator;
    if (!def->rules) RETURN_IF_FAILED(throng_football_rules(allocator, &s->own_rules, err));
    if (!def->rules) def->rules = s->own_rules;
    RETURN_IF_FAILED(fill_board(s, def, err));
    s->tick = STANDS_FIRST_TICK;
    s->spots = throng_allocate(allocator, def->count, sizeof *s->spots);
    s->words = throng_allocate(allocator, def->count, sizeof(uint64_t));
    stands_seat *seats = throng_allocate(allocator, def->count, sizeof *seats);
    stands_senses *senses = throng_allocate(allocator, def->count, sizeof *senses);
    throng_status status = s->spots && s->words && seats && senses
                               ? take_seats(s, def, seats, senses, err)
                               : throng_fail_memory(err);
    throng_release(allocator, seats);
    throng_release(allocator, senses);
    return status;
}

throng_status throng_spectators_create(const throng_spectators_def *def, throng_spectators **out,
                                       throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "spectators need somewhere to go");
    *out = NULL;
    throng_spectators_def ours;
    RETURN_IF_FAILED(read_def(def, &ours, err));
    throng_spectators *s = throng_allocate(&ours.allocator, 1, sizeof *s);
    if (!s) return throng_fail_memory(err);
    s->allocator = ours.allocator;
    throng_status status = start(s, &ours, err);
    if (status == THRONG_OK) *out = s;
    else throng_spectators_destroy(s);
    return status;
}

void throng_spectators_destroy(throng_spectators *spectators) {
    if (!spectators) return;
    throng_allocator allocator = spectators->allocator;
    if (spectators->engine) throng_engine_close(spectators->engine);
    throng_fuzzy_destroy(spectators->own_rules);
    throng_release(&allocator, spectators->spots);
    throng_release(&allocator, spectators->words);
    throng_release(&allocator, spectators);
}

// ---- Other rules ----

// An input keeps its setting and its news by name. One that was never set rests where its new
// range has it.
static void carry_input(const throng_spectators *s, const throng_fuzzy_variable *v, uint32_t number,
                        stands_board *board) {
    const throng_fuzzy *old = s->inference.system;
    uint32_t was = throng_fuzzy_find(old, v->name);
    bool carried = was != THRONG_FUZZY_NONE && !v->is_output && !old->variables[was].is_output;
    for (int team = 0; team < 2; team++) {
        bool was_set = carried && s->board.usual[team][was] != resting_value(&old->variables[was]);
        board->usual[team][number] =
            was_set ? (float)fmin(fmax(s->board.usual[team][was], v->low), v->high)
                    : resting_value(v);
        for (int tick = 0; tick < STANDS_NEWS_TICKS; tick++)
            board->news[tick][team][number] = carried ? s->board.news[tick][team][was] : NAN;
    }
}

throng_status throng_stands_swap_rules(throng_spectators *s, const throng_fuzzy *rules,
                                       throng_error *err) {
    stands_board board = s->board;
    RETURN_IF_FAILED(throng_stands_bind(rules, board.bound, err));
    board.variable_count = rules->variable_count;
    for (uint32_t i = 0; i < rules->variable_count; i++)
        carry_input(s, &rules->variables[i], i, &board);
    // Columns hold nothing from one tick to the next.
    size_t bytes = (size_t)board.column_length * board.variable_count * sizeof(float);
    if (bytes > throng_engine_size(s->engine, STANDS_COLUMNS))
        RETURN_IF_FAILED(throng_engine_resize(s->engine, STANDS_COLUMNS, bytes, err));
    s->board = board;
    s->board_changed = true;
    s->digest = throng_stands_digest_rules(rules, s->digest);
    throng_column columns[STANDS_MOST_VARIABLES];
    lay_columns(&board, columns);
    return throng_inference_replace(&s->inference, rules, columns, err);
}

// ---- What the game says ----

static throng_status check(const throng_spectators *s, const throng_limit *limits, size_t count,
                           throng_error *err) {
    if (!s) return throng_fail(err, THRONG_BAD_ARGUMENT, "the spectators are NULL");
    return throng_check_limits(limits, count, err);
}

throng_status throng_spectators_set(throng_spectators *spectators, throng_team team,
                                    const char *input, double value, throng_error *err) {
    const throng_limit limit = {"the team", team, THRONG_HOME, THRONG_BOTH_TEAMS};
    RETURN_IF_FAILED(check(spectators, &limit, 1, err));
    uint32_t variable, attribute;
    RETURN_IF_FAILED(throng_stands_find_input(spectators->inference.system, input, value, &variable,
                                              &attribute, err));
    if (attribute < STANDS_ATTRIBUTES)
        return dispose(spectators, attribute, team, (float)value, err);
    if (team != THRONG_AWAY) spectators->board.usual[THRONG_HOME][variable] = (float)value;
    if (team != THRONG_HOME) spectators->board.usual[THRONG_AWAY][variable] = (float)value;
    spectators->board_changed = true;
    return THRONG_OK;
}

throng_status throng_spectators_tell(throng_spectators *spectators, throng_team team,
                                     const char *event, double strength, throng_error *err) {
    const throng_limit limits[] = {{"the team", team, THRONG_HOME, THRONG_AWAY},
                                   {"the strength", strength, 0, 1}};
    RETURN_IF_FAILED(check(spectators, limits, 2, err));
    const throng_fuzzy *rules = spectators->inference.system;
    uint32_t variable;
    RETURN_IF_FAILED(throng_stands_find_event(rules, event, &variable, err));
    float(*news)[STANDS_MOST_VARIABLES] =
        spectators->board.news[(spectators->tick + 1) % STANDS_NEWS_TICKS];
    for (int i = 0; !(spectators->news & 1) && i < STANDS_MOST_VARIABLES; i++)
        news[THRONG_HOME][i] = news[THRONG_AWAY][i] = NAN;
    news[team][variable] = (float)(strength * rules->variables[variable].high);
    news[!team][variable] = -news[team][variable];
    spectators->news |= 1;
    spectators->board_changed = true;
    return THRONG_OK;
}

throng_status throng_spectators_start_wave(throng_spectators *spectators, throng_point near,
                                           uint32_t count, throng_error *err) {
    const throng_limit limits[] = {
        {"the count of those who start a wave", count, 1, THRONG_MAX_WAVE_STARTERS},
        {"x", near.x, -STANDS_FURTHEST, STANDS_FURTHEST},
        {"y", near.y, -STANDS_FURTHEST, STANDS_FURTHEST}};
    RETURN_IF_FAILED(check(spectators, limits, 3, err));
    uint64_t *keys = spectators->words;
    uint32_t rows = spectators->board.count;
    for (uint32_t row = 0; row < rows; row++) {
        double x = spectators->spots[row].x - near.x, y = spectators->spots[row].y - near.y;
        keys[row] = (uint64_t)(1000 * sqrt(x * x + y * y)) << 32 | row;
    }
    throng_sort_keys(keys, rows);
    const uint32_t yes = 1;
    for (uint32_t i = 0; i < count && i < rows; i++) {
        size_t at = (uint32_t)keys[i] * sizeof(stands_senses) + offsetof(stands_senses, asked);
        RETURN_IF_FAILED(
            throng_engine_write(spectators->engine, STANDS_SENSES, at, &yes, sizeof yes, err));
    }
    return THRONG_OK;
}

// ---- Time ----

static throng_status tick(throng_spectators *s, throng_error *err) {
    if (s->board_changed)
        RETURN_IF_FAILED(
            throng_engine_write(s->engine, STANDS_BOARD, 0, &s->board, sizeof s->board, err));
    s->board_changed = false;
    uint32_t queued = 0;
    const throng_mind_words words = {{++s->tick, s->news}};
    s->news = s->news << 1 & ((1U << STANDS_NEWS_TICKS) - 1);
    RETURN_IF_FAILED(throng_engine_write(s->engine, STANDS_QUEUE, 0, &queued, sizeof queued, err));
    RETURN_IF_FAILED(launch(s, THRONG_MIND_notice, s->board.count, words, err));
    // A GPU infers for the empty places too, rather than have the game wait for the count.
    queued = s->board.count;
    if (throng_engine_is_cpu(s->engine))
        RETURN_IF_FAILED(
            throng_engine_read(s->engine, STANDS_QUEUE, 0, &queued, sizeof queued, err));
    if (!queued) return THRONG_OK;
    RETURN_IF_FAILED(launch(s, THRONG_MIND_perceive, queued, words, err));
    RETURN_IF_FAILED(throng_inference_run(&s->inference, queued, NULL, 0, err));
    return launch(s, THRONG_MIND_react, queued, words, err);
}

throng_status throng_spectators_advance(throng_spectators *spectators, double seconds,
                                        throng_error *err) {
    const throng_limit limit = {"the time to advance by", seconds, 0, MOST_SECONDS};
    RETURN_IF_FAILED(check(spectators, &limit, 1, err));
    // Slices such as 1/30 s add up to a hair less than the tick that they are meant to fill.
    double total = spectators->remainder + seconds;
    uint32_t ticks = (uint32_t)fmax(total / THRONG_SPECTATOR_TICK + 1e-6, 0);
    if (ticks > STANDS_LAST_TICK - spectators->tick)
        return throng_fail(err, THRONG_FULL, "spectators can watch for only 12 years");
    spectators->remainder = total - ticks * THRONG_SPECTATOR_TICK;
    for (uint32_t i = 0; i < ticks; i++) RETURN_IF_FAILED(tick(spectators, err));
    return THRONG_OK;
}

throng_status throng_spectators_read(throng_spectators *spectators, throng_spectator *out,
                                     uint32_t count, size_t size, throng_error *err) {
    // The size of the whole array is an easy slip, and would overrun it.
    const throng_limit limits[] = {
        {"the count to read", count, 0, spectators && out ? spectators->board.count : 0},
        {"the size of one throng_spectator", (double)size, 1, 256}};
    RETURN_IF_FAILED(check(spectators, limits, 2, err));
    if (!count) return THRONG_OK;
    const throng_mind_words words = {{spectators->tick}};
    const uint32_t *reports = spectators->words;
    RETURN_IF_FAILED(launch(spectators, THRONG_MIND_report, spectators->board.count, words, err));
    RETURN_IF_FAILED(throng_engine_read(spectators->engine, STANDS_REPORTS, 0, spectators->words,
                                        count * sizeof *reports, err));
    for (uint32_t i = 0; i < count; i++) {
        throng_spectator ours = {.action = reports[i] & 0x7f,
                                 .standing = reports[i] >> 7 & 1,
                                 .strength = reports[i] >> 8 & 0xff,
                                 .mood = reports[i] >> 16 & 0xff,
                                 .temper = (uint8_t)(reports[i] >> 24)};
        if (size == sizeof ours) out[i] = ours;
        else throng_copy_sized((char *)out + i * size, size, &ours, sizeof ours);
    }
    return THRONG_OK;
}
