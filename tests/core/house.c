#include "house.h"

#define MOST_STOREYS 8

throng_link_def link_of(throng_link_kind kind, uint32_t from, throng_point foot,
                        throng_point head) {
    throng_link_def link;
    throng_link_def_init(&link);
    link.kind = kind;
    link.from_storey = from;
    link.to_storey = from + 1;
    link.from = foot;
    link.to = head;
    return link;
}

throng_link_def stair_from(uint32_t storey) {
    return link_of(THRONG_STAIR, storey, (throng_point){2.5, 9.4}, (throng_point){7.5, 9.4});
}

throng_status build_house(uint32_t storeys, const throng_link_def *links, uint32_t count,
                          const throng_allocator *allocator, uint32_t *faulty, throng_place **out,
                          throng_error *err) {
    const throng_ring floor = {(const throng_point[]){{0, 0}, {10, 0}, {10, 10}, {0, 10}}, 4,
                               THRONG_OUTLINE};
    throng_storey_def floors[MOST_STOREYS];
    for (uint32_t i = 0; i < MOST_STOREYS; i++) {
        throng_storey_def_init(&floors[i]);
        floors[i].rings = &floor;
        floors[i].ring_count = 1;
        floors[i].z = 3.0 * i;
    }
    throng_place_def def;
    throng_place_def_init(&def);
    def.storeys = floors;
    def.storey_count = storeys;
    def.links = links;
    def.link_count = count;
    def.faulty_link = faulty;
    if (allocator) def.allocator = *allocator;
    return throng_place_build(&def, out, err);
}

throng_place *house_of(uint32_t storeys, const throng_link_def *links, uint32_t count) {
    throng_place *place;
    assert_ok(build_house(storeys, links, count, NULL, NULL, &place, &err));
    return place;
}
