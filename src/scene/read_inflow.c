// A crowd's `rate` and `from_time`.
#include "base/try.h"
#include "formats/number.h"
#include "scene/read.h"

static bool read_part(const throng_node *node, double most, double *out) {
    return node->kind == THRONG_NODE_TEXT && throng_parse_number(node->text, node->count, out) &&
           *out >= 0 && *out <= most;
}

static throng_status read_rate_point(const throng_node *node, throng_rate_point *point,
                                     throng_error *err) {
    bool is_pair = node->kind == THRONG_NODE_LIST && node->count == 2;
    const throng_node *wrong = NULL;
    if (!is_pair) wrong = node;
    else if (!read_part(node->items[0], THRONG_MAX_TIME, &point->time)) wrong = node->items[0];
    else if (!read_part(node->items[1], THRONG_MAX_RATE, &point->rate)) wrong = node->items[1];
    if (!wrong) return THRONG_OK;
    throng_description found = throng_node_describe(wrong);
    return throng_fail_on(err, wrong,
                          "found %s in rate; expected points [time, people a second] from 0 to "
                          "1e7, as in [[0, 0], [30, 5], [60, 0]]",
                          found.text);
}

static throng_status read_rate_points(const throng_node *list, throng_inflow *inflow,
                                      throng_error *err) {
    throng_rate_point *points = inflow->points;
    for (uint32_t i = 0; i < list->count; i++) {
        RETURN_IF_FAILED(read_rate_point(list->items[i], &points[i], err));
        if (i > 0 && points[i].time < points[i - 1].time)
            return throng_fail_on(err, list->items[i],
                                  "the time %.10g in rate follows %.10g; expected times in order",
                                  points[i].time, points[i - 1].time);
    }
    throng_inflow_sum(inflow);
    if (throng_inflow_total(inflow) > 0) return THRONG_OK;
    return throng_fail_on(err, list, "the rate lets nobody in; expected it to rise above 0");
}

throng_status throng_read_inflow(throng_scene_reader *r, const throng_node *map,
                                 throng_inflow *inflow) {
    const throng_node *rate = throng_key_value(map, KEY_RATE);
    double from_time = 0;
    RETURN_IF_FAILED(throng_key_number(map, KEY_FROM_TIME, &from_time, r->err));
    if (!rate && from_time == 0) return THRONG_OK;
    bool is_list = rate && rate->kind == THRONG_NODE_LIST && rate->count;
    inflow->count = is_list ? rate->count : 1;
    inflow->points = throng_arena_take(&r->scene->arena, inflow->count, sizeof *inflow->points);
    if (!inflow->points) return throng_fail_memory(r->err);
    if (is_list) {
        RETURN_IF_FAILED(read_rate_points(rate, inflow, r->err));
        for (uint32_t i = 0; i < inflow->count; i++) inflow->points[i].time += from_time;
        return THRONG_OK;
    }
    // With no rate, all of any crowd are due on the first tick from then.
    *inflow->points = (throng_rate_point){from_time, 0, rate ? 0 : THRONG_MAX_PEOPLE};
    return throng_key_number(map, KEY_RATE, &inflow->points->rate, r->err);
}
