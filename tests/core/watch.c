#include "watch.h"

static bool is_solid(const watch *w, const throng_person *p) {
    throng_link_def link;
    return !throng_place_link(w->place, p->link - 1, &link, sizeof link) ||
           link.kind <= THRONG_ESCALATOR;
}

static void look(watch *w) {
    static throng_person now[MOST_WATCHED];
    throng_world_info info = info_of(w->world);
    uint32_t count = throng_world_read(w->world, now, MOST_WATCHED, sizeof *now);
    assert_int_equal(count, info.count);
    assert_int_equal(info.added, info.count + info.left + info.removed);
    w->under_way = 0;
    for (const throng_person *p = now; p < now + count; p++) {
        assert_in_range(p->serial, 1, MOST_WATCHED - 1);
        throng_person *before = &w->people[p->serial];
        double stride = before->serial ? distance(where(*before), where(*p)) : 0;
        w->stride = fmax(w->stride, stride);
        w->climb = fmax(w->climb, before->serial ? fabs(p->z - before->z) : 0);
        if (stride > 0) w->last_move = info.time;
        *before = *p;
        w->seen_at[p->serial] = info.time;
        w->under_way += p->status == THRONG_WALKING;
        double clearance = throng_place_clearance(w->place, p->storey, where(*p));
        if (!p->link) w->in_wall = fmax(w->in_wall, p->radius - clearance);
        for (const throng_person *q = now; q < p; q++)
            if (fabs(p->x - q->x) < p->radius + q->radius &&
                fabs(p->y - q->y) < p->radius + q->radius && fabs(p->z - q->z) < 1 &&
                is_solid(w, p) && is_solid(w, q))
                w->overlap =
                    fmax(w->overlap, p->radius + q->radius - distance(where(*p), where(*q)));
    }
}

watch *start_watching(throng_world *world, const throng_place *place) {
    watch *w = calloc(1, sizeof *w);
    if (!w) fail_now("out of memory");
    w->world = world;
    w->place = place;
    look(w);
    return w;
}

void watch_tick(watch *w) {
    assert_ok(throng_world_step(w->world, &err));
    look(w);
}

void watch_for(watch *w, double seconds) {
    for (double until = info_of(w->world).time + seconds; info_of(w->world).time < until - 1e-6;)
        watch_tick(w);
}

double watch_to_end(watch *w, double seconds) {
    double until = info_of(w->world).time + seconds;
    do watch_tick(w);
    while (w->under_way && info_of(w->world).time < until);
    return w->under_way ? INFINITY : info_of(w->world).time;
}

void finish_watching(watch *w) {
    double overlap = w->overlap, in_wall = w->in_wall;
    throng_world_destroy(w->world);
    free(w);
    assert_between(overlap, 0, 0.05);
    assert_between(in_wall, 0, 0.05);
}

void add_block(throng_world *world, uint32_t storey, throng_point corner, int columns, int count,
               throng_route_id route) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.storey = storey;
    def.speed = 1.3;
    def.route = route;
    for (int i = 0; i < count; i++) {
        div_t cell = div(i, columns);
        def.position = (throng_point){corner.x + 0.6 * cell.rem, corner.y + 0.6 * cell.quot};
        assert_ok(throng_person_add(world, &def, NULL, &err));
    }
}

throng_stop box_stop(uint32_t storey, double x0, double y0, double x1, double y1) {
    throng_area *area;
    assert_ok(throng_area_create_box((throng_box){x0, y0, x1, y1}, NULL, &area, &err));
    return (throng_stop){.kind = THRONG_STOP_AREA, .storey = storey, .area = area};
}

void destroy_stop(throng_stop stop) { throng_area_destroy((throng_area *)stop.area); }

throng_place *two_rooms(const double (*doors)[2], int count, double thickness) {
    static floor_plan p;
    p.ring_count = p.point_count = 0;
    add_box(&p, THRONG_OUTLINE, 0, 0, 10, 10);
    add_box(&p, THRONG_OUTLINE, 10 + thickness, 0, 20 + thickness, 10);
    for (int i = 0; i < count; i++)
        add_box(&p, THRONG_OUTLINE, 9, doors[i][0] - doors[i][1] / 2, 11 + thickness,
                doors[i][0] + doors[i][1] / 2);
    return place_of(&p);
}
