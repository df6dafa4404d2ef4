#include "view_facts.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    fact->name = name;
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

void view_facts_gather(throng_run *run, const throng_person *p, view_portrait *portrait) {
    static const char *const states[] = {[THRONG_WAITING] = "waiting",
                                         [THRONG_WALKING] = "on their way",
                                         [THRONG_ARRIVED] = "arrived",
                                         [THRONG_UNREACHABLE] = "no way to the goal"};
    const throng_scene *scene = run->scene;
    add(portrait, "State", "%s", states[p->status]);
    add(portrait, "Speed", "%.2f m/s", hypot((double)p->vx, (double)p->vy));
    add(portrait, "At", "%.1f, %.1f", portrait->mark.x, portrait->mark.y);
    if (p->link) add(portrait, "Link", "%s", scene->link_names[p->link - 1]);
    else if (scene->storey_count > 1) add(portrait, "Storey", "%s", scene->storey_names[p->storey]);
    const throng_crowd *crowd = throng_scene_crowd_of(scene, p->serial);
    if (crowd) add(portrait, "From", "crowds.%d", (int)(crowd - scene->crowds));
    add_look(run, p->serial, portrait);
}
