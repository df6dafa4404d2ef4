// A house of floors 10 m square and 3 m apart, for tests of storeys and links.
#ifndef THRONG_TESTS_HOUSE_H
#define THRONG_TESTS_HOUSE_H

#include "watch.h"

// From storey `from` to the one above.
throng_link_def link_of(throng_link_kind kind, uint32_t from, throng_point foot, throng_point head);
// 1.2 m wide, along the wall at y = 10, rising from x = 2.5 to 7.5.
throng_link_def stair_from(uint32_t storey);
throng_status build_house(uint32_t storeys, const throng_link_def *links, uint32_t count,
                          const throng_allocator *allocator, uint32_t *faulty, throng_place **out,
                          throng_error *err);
throng_place *house_of(uint32_t storeys, const throng_link_def *links, uint32_t count);

#endif
