// What the window and the web page say of the person who is picked.
#ifndef THRONG_APP_VIEW_FACTS_H
#define THRONG_APP_VIEW_FACTS_H

#include "motion/frame.h"
#include "view_session.h"

view_mark view_mark_of(const throng_figure *figure);
// `people` are those last recorded in `frame`. The portrait is zeroed if `serial` is not there.
void view_portray(throng_run *run, const throng_frame *frame, const throng_person *people,
                  uint32_t count, uint32_t serial, view_portrait *portrait);

#endif
