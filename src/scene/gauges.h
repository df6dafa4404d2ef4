// A scene's key `measure`: where it counts people, and how finely.
#ifndef THRONG_SCENE_GAUGES_H
#define THRONG_SCENE_GAUGES_H

#include <throng/place.h>

#define THRONG_MAX_GAUGES 256 // Of each kind.
#define THRONG_NO_GAUGE UINT32_MAX

typedef struct throng_line_gauge {
    const char *name;
    throng_point from, to;
    double width;
    uint32_t storey;
} throng_line_gauge;

typedef struct throng_area_gauge {
    const char *name;
    const throng_area *area;
    uint32_t storey;
    // Its means are taken while this line's flow is steady, or between two times. With neither, and
    // so THRONG_NO_GAUGE and NAN, they are from its first visitor to its last.
    uint32_t line;
    double from, to;
} throng_area_gauge;

// It is all in the scene's arena.
typedef struct throng_gauges {
    throng_line_gauge *lines;
    throng_area_gauge *areas;
    uint32_t line_count, area_count;
    double interval, density_limit, cell;
    bool is_given, wants_maps;
} throng_gauges;

#endif
