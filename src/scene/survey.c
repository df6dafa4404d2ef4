#include "scene/survey.h"

#include <math.h>
#include <string.h>

#define ASKED_ALONE 1 // Where there is room and one is due, no more are needed.
#define WIDEST 12.0   // Metres of range. A wider start could hold the whole crowd.
#define MARGIN 1.0    // Metres round the start: a body's radius and its elbow room.
#define DOUBT 0.001   // Metres within which rounding could decide, so that the world has to.

void throng_start_survey_begin(throng_start_survey *survey, const throng_world *world,
                               const throng_box *start) {
    survey->world = world;
    survey->start = start;
    survey->range = -1;
    survey->asked = survey->count = 0;
}

static double metres(double x, double y) { return sqrt(x * x + y * y); }

// Over all parts.
static uint32_t total(throng_start_survey *s, uint32_t own) {
    if (s->sharing && !s->status) s->status = s->sharing->sum(s->sharing, &own, 1, s->err);
    return own;
}

static void pool_people(throng_start_survey *s) {
    throng_items all;
    if (!s->status)
        s->status =
            s->sharing->pool(s->sharing, s->people, s->count, sizeof *s->people, &all, s->err);
    s->count = s->status ? 0 : all.count;
    if (s->count) memcpy(s->people, all.at, s->count * sizeof *s->people);
}

static void read_start(throng_start_survey *s, uint32_t storey) {
    throng_box box = *s->start;
    double range = metres(box.x1 - box.x0, box.y1 - box.y0) / 2 + MARGIN;
    if (range > WIDEST) return;
    s->storey = storey;
    s->centre = (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    s->count = throng_world_read_near(s->world, storey, s->centre, range, s->people,
                                      THRONG_SURVEY_ROOM, sizeof *s->people);
    if (total(s, s->count) > THRONG_SURVEY_ROOM) return;
    if (s->sharing) pool_people(s);
    s->range = range;
}

bool throng_start_survey_finds(throng_start_survey *survey, uint32_t storey, throng_point spot,
                               double reach) {
    if (survey->start && survey->asked++ == ASKED_ALONE) read_start(survey, storey);
    bool sure = survey->range >= 0 && storey == survey->storey &&
                metres(spot.x - survey->centre.x, spot.y - survey->centre.y) + reach + DOUBT <
                    survey->range;
    for (uint32_t i = 0; sure && i < survey->count; i++) {
        const throng_person *p = &survey->people[i];
        double gap = metres(p->x - spot.x, p->y - spot.y) - p->radius - reach;
        if (gap < -DOUBT) return true;
        sure = gap > DOUBT;
    }
    return !sure && total(survey, throng_world_read_near(survey->world, storey, spot, reach, NULL,
                                                         0, 0)) > 0;
}
