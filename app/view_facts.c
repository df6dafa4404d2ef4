#include "view_facts.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/escort.h"
#include "scene/run.h"

typedef struct feature {
    char text[THRONG_VALUE_ROOM];
} feature;

static feature feature_of(throng_run *run, uint32_t serial, const char *name) {
    feature value = {""};
    (void)throng_cast_read(throng_run_cast(run), serial, name, value.text, sizeof value.text, NULL);
    for (char *at = value.text; (at = strchr(at, '_'));) *at = ' ';
    return value;
}

THRONG_PRINTF(3, 4)
static void add(view_portrait *portrait, const char *name, const char *format, ...) {
    if (portrait->fact_count == VIEW_MOST_FACTS) return;
    view_fact *fact = &portrait->facts[portrait->fact_count++];
    (void)snprintf(fact->name, sizeof fact->name, "%s", name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fact->value, sizeof fact->value, format, arguments);
    va_end(arguments);
}

static void add_look(throng_run *run, uint32_t serial, view_portrait *portrait) {
    static const char *const shown[][2] = {
        {"Top", "top"}, {"Bottom", "bottom"}, {"Hat", "hat"}, {"Bag", "bag"}};
    feature sex = feature_of(run, serial, "sex"), age = feature_of(run, serial, "age");
    feature height = feature_of(run, serial, "height"), family = feature_of(run, serial, "family");
    add(portrait, "Body", "%s, %s, %.2f m", sex.text, age.text, strtod(height.text, NULL));
    if (strcmp(family.text, "0") != 0) return; // An imported character has clothes of its own.
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++) {
        feature value = feature_of(run, serial, shown[i][1]);
        if (strcmp(value.text, "none") != 0) add(portrait, shown[i][0], "%s", value.text);
    }
}

// Which of the spectators they are, from 1, or 0 for none.
static uint32_t spectator_number(const throng_scene *scene, uint32_t serial) {
    return scene->match.count && serial <= scene->people ? scene->match.numbers[serial] : 0;
}

static void add_feelings(const throng_run *run, uint32_t serial, view_portrait *portrait) {
    uint32_t number = spectator_number(run->scene, serial);
    if (!number) return;
    const throng_spectator *now = &run->match.now[number - 1];
    bool is_home = run->scene->match.seats[number - 1].team == THRONG_HOME;
    add(portrait, "Supports", "%s", is_home ? "home" : "away");
    add(portrait, "Feels", "mood %d, temper %d", now->mood, now->temper);
}

static void add_doing(const throng_run *run, const throng_person *p, view_portrait *portrait) {
    static const char *const states[] = {[THRONG_WAITING] = "waiting",
                                         [THRONG_WALKING] = "on their way",
                                         [THRONG_ARRIVED] = "arrived",
                                         [THRONG_UNREACHABLE] = "no way to the goal"};
    static const char *const actions[] = {
        [THRONG_SPECTATOR_SIT] = "sitting",        [THRONG_SPECTATOR_STAND_UP] = "standing up",
        [THRONG_SPECTATOR_STAND] = "standing",     [THRONG_SPECTATOR_SIT_DOWN] = "sitting down",
        [THRONG_SPECTATOR_APPLAUD] = "applauding", [THRONG_SPECTATOR_CHEER] = "cheering",
        [THRONG_SPECTATOR_PROTEST] = "protesting", [THRONG_SPECTATOR_JUMP] = "jumping",
        [THRONG_SPECTATOR_WAVE] = "joining a wave"};
    uint32_t number = spectator_number(run->scene, p->serial);
    if (number && p->status == THRONG_WAITING)
        add(portrait, "Doing", "%s", actions[run->match.now[number - 1].action]);
    else add(portrait, "State", "%s", states[p->status]);
}

static void add_crowd(const throng_scene *scene, uint32_t serial, view_portrait *portrait) {
    const throng_crowd *crowd = throng_scene_crowd_of(scene, serial);
    if (!crowd) return;
    if (crowd->name) add(portrait, "Crowd", "%s", crowd->name);
    else add(portrait, "Crowd", "%d of %u", (int)(crowd - scene->crowds) + 1, scene->crowd_count);
}

static void gather(throng_run *run, const throng_person *p, view_portrait *portrait) {
    const throng_scene *scene = run->scene;
    add_doing(run, p, portrait);
    add_crowd(scene, p->serial, portrait);
    add(portrait, "Speed", "%.2f m/s", hypot((double)p->vx, (double)p->vy));
    add(portrait, "At", "%.1f, %.1f", portrait->mark.x, portrait->mark.y);
    if (p->link) add(portrait, "Link", "%s", scene->link_names[p->link - 1]);
    else if (scene->storey_count > 1) add(portrait, "Storey", "%s", scene->storey_names[p->storey]);
    add_feelings(run, p->serial, portrait);
    add_look(run, p->serial, portrait);
}

view_mark view_mark_of(const throng_figure *f) {
    return (view_mark){f->x, f->y, f->z, f->traits.height * (1 - 0.25F * f->seated), f->serial};
}

void view_portray(throng_run *run, const throng_frame *frame, const throng_person *people,
                  uint32_t count, uint32_t serial, view_portrait *portrait) {
    const throng_figure *figure = throng_figure_with(frame, serial);
    *portrait = (view_portrait){0};
    if (!figure) return;
    portrait->mark = view_mark_of(figure);
    for (uint32_t i = 0; i < count; i++)
        if (people[i].serial == serial) gather(run, &people[i], portrait);
}
