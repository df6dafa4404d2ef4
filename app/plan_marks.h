// The areas that a picture of a plan or a scene shows, each once.
#ifndef THRONG_APP_PLAN_MARKS_H
#define THRONG_APP_PLAN_MARKS_H

#include "scene/scene.h"

typedef enum plan_mark_kind {
    MARK_START,
    MARK_AREA,
    MARK_WAYPOINT,
    MARK_EXIT,
    MARK_BARRIER,
    MARK_KINDS
} plan_mark_kind;

typedef struct plan_mark {
    plan_mark_kind kind;
    const char *name; // May be NULL.
    uint32_t storey, people, ring_count;
    const throng_ring *rings;
    throng_box box;
} plan_mark;

// Starts zeroed. Free `items` with throng_release. They point into the scene.
typedef struct plan_marks {
    plan_mark *items;
    uint32_t count;
} plan_marks;

throng_status plan_marks_find(const throng_scene *scene, plan_marks *out, throng_error *err);

throng_box box_of_rings(const throng_ring *rings, uint32_t count);
throng_box box_of_both(throng_box a, throng_box b);

#endif
