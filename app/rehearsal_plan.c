// What a name asks to be rehearsed, by whom, and seen from where.
#include <math.h>
#include <string.h>

#include "base/tree.h"
#include "base/try.h"
#include "motion/controller.h"
#include "motion/names.h"
#include "rehearsal.h"

const char *const exercise_names[] = {"idle",        "talk",      "run",       "turn",  "stairs_up",
                                      "stairs_down", "side_step", "back_step", "queue", NULL};

// What a name changes. A zero changes nothing.
typedef struct staging {
    const char *name;
    uint32_t serial;
    double turn, seconds, speed, height, width;
    const char *look, *dress_code;
} staging;

#define MAN "sex: male, age: 25..45"
#define WOMAN "sex: female, age: 22..40"
#define SPORTY ", top: sports_shirt, shoes: trainers, bottom: "

// clang-format off
static const staging stagings[] = {
    {"idle",        2,  25, .seconds = 12},
    {"talk",        3,  1,  9,    .width = 2.1},
    {"run",         4,  90, 0.7,  3.4,  .width = 1.6, .look = WOMAN SPORTY "leggings"},
    {"turn",        5,  90, 1.6,  .width = 1},
    {"stairs_up",   6,  110, 1.2,  0.5,  .height = 2.5},
    {"stairs_down", 7,  62, 1.05, 0.58, .height = 2.5},
    {"side_step",   8,  10, 1.3,  .speed = 0.45},
    {"back_step",   9,  80, 1.3,  .speed = 0.5},
    {"queue",       10, 80, 4,    .width = 3},

    {"walk",        1,  85, .look = MAN},
    {"briefcase",   14, -75, 1.2, 1.1,  .look = MAN ", top: blazer", .dress_code = "business"},
    {"catwalk",     15, 30, 1.1,  1.25, .look = WOMAN ", height: 1.79, build: thin, top: vest, bottom: slim, shoes: boots"},
    {"older",       16, 85, 1.2,  0.8,  .look = "age: 82"},
    {"happy",       17, 65, 1,    1.45, .width = 1.4, .look = WOMAN},
    {"texting",     18, 70, 1.2,  1,    .look = "age: 19"},
    {"child",       19, 80, 0.85, 1.1,  .look = "age: 7, top: tee, bottom: shorts"},
    {"limp",        20, 30, 1.35, 0.75, .look = MAN},
    {"cane",        21, 70, 1.4,  0.65, .look = "sex: male, age: 78"},
    {"wheelchair",  22, 70, 1.3,  1,    .width = 1.5},

    {"jump",        23, 65, .height = 2.9, .look = MAN SPORTY "joggers"},
    {"dance",       24, 25, 2,    .width = 1.7, .look = "age: 21, top: hoodie, bottom: joggers, shoes: trainers"},
    {"sit",         25, 55, 6,    .width = 1.5, .look = WOMAN},
    {"sit_down",    26, 80, .width = 1.5},
    {"stand_up",    27, 80, .width = 1.5},
    {"cheer",       28, 20, 1.6,  .height = 2.6, .width = 1.5},
    {"applaud",     29, 20, .seconds = 0.42},
    {"protest",     30, -35, 3.2,  .height = 2.6, .width = 1.7},
    {"wave",        31, 15, 1,    .height = 2.4, .width = 1.5},
    {"mexican_wave", 32, 55, 2.3, .height = 2.6, .width = 1.5},
};
// clang-format on

static void take(double *value, double given) {
    if (given != 0) *value = given;
}

static void stage(rehearsal *r, const char *name) {
    for (const staging *s = stagings; s < stagings + sizeof stagings / sizeof *stagings; s++) {
        if (strcmp(s->name, name) != 0) continue;
        take(&r->turn, s->turn);
        take(&r->seconds, s->seconds);
        take(&r->speed, s->speed);
        r->height = fmax(r->height, s->height);
        r->width = fmax(r->width, s->width);
        if (r->serial) return; // The first name picks the person.
        r->serial = s->serial;
        if (s->look) r->look = s->look;
        if (s->dress_code) r->dress_code = s->dress_code;
    }
}

static void add_action(rehearsal *r, const throng_controller *controller, uint32_t action) {
    const char *name = throng_controller_action_name(controller, action);
    bool rises = strcmp(name, "stand_up") == 0 || strcmp(name, "mexican_wave") == 0;
    if (!r->action_count && rises) r->actions[r->action_count++] = "sit";
    r->actions[r->action_count++] = name;
    double once = throng_controller_action_seconds(controller, action);
    if (strcmp(name, "sit") == 0) once = 0;
    else if (strcmp(name, "sit_down") == 0 && once == 0) once = THRONG_RISING_SECONDS;
    r->repeats = once == 0;
    r->action_time = r->repeats ? -2 : -0.1;
    r->seconds = r->repeats ? 8 : once + 0.1;
    r->turn = 30;
}

static throng_status refuse(const throng_controller *controller, const char *word,
                            throng_error *err) {
    if (strchr(word, '.'))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng motion: '%s' looks like a file; expected a name. throng clip "
                           "shows a clip, and --controller takes a controller",
                           word);
    const char *nearest = throng_word_nearest(exercise_names, word);
    const char *others[] = {throng_nearest_style(controller, word),
                            throng_nearest_action(controller, word)};
    for (int i = 0; i < 2; i++)
        if (throng_edit_distance(word, others[i]) < throng_edit_distance(word, nearest))
            nearest = others[i];
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "throng motion: unknown motion '%s'; did you mean '%s'? With no name, "
                       "throng motion lists them",
                       word, nearest);
}

static throng_status add_word(rehearsal *r, const throng_controller *controller, const char *word,
                              bool *moves, throng_error *err) {
    int index = throng_word_index(exercise_names, word);
    uint32_t action = throng_controller_action(controller, word), style;
    if (throng_find_style(controller, word, &style)) {
        r->style = throng_controller_style_name(controller, style);
        *moves = true;
    } else if (index >= 0) {
        r->exercise = (exercise)(EXERCISE_IDLE + index);
        r->repeats = r->exercise != EXERCISE_TURN;
        *moves = true;
    } else if (!action) {
        return refuse(controller, word, err);
    } else if (r->action_count == REHEARSAL_MOST_ACTIONS) {
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng motion: '%s' is one action too many; expected at most %d", word,
                           REHEARSAL_MOST_ACTIONS);
    } else {
        add_action(r, controller, action);
    }
    stage(r, word);
    return THRONG_OK;
}

throng_status rehearsal_plan(const throng_controller *controller, const char *name, size_t length,
                             rehearsal *r, throng_error *err) {
    *r = (rehearsal){.style = "walk",
                     .seconds = 1.08,
                     .repeats = true,
                     .speed = 1.35,
                     .turn = 75,
                     .height = 2.2,
                     .width = 1.3,
                     .dress_code = "city",
                     .look = "age: 20..50"};
    bool moves = false;
    for (const char *end = name + length; name <= end;) {
        const char *plus = memchr(name, '+', (size_t)(end - name));
        throng_excerpt word = throng_excerpt_of(name, (size_t)((plus ? plus : end) - name));
        RETURN_IF_FAILED(add_word(r, controller, word.text, &moves, err));
        name = (plus ? plus : end) + 1;
    }
    if (!moves) r->exercise = EXERCISE_IDLE;
    if (!r->serial) r->serial = 1;
    return THRONG_OK;
}
