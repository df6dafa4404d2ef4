#include "sifter.h"

sifter *sifter_open(void) {
    sifter *s = calloc(1, sizeof *s);
    if (!s) fail_now("no memory\n");
    assert_ok(throng_gl_create(&s->gl, &err));
    throng_gl_leave(s->gl);
    return s;
}

void sifter_close(sifter *s) {
    throng_sieve_release(&s->sieve);
    throng_gl_destroy(s->gl);
    free(s);
}

throng_view sifter_view(const double from[3], const double to[3]) {
    const throng_extents extents = {.crowd = {{-400, -400, 0}, {400, 400, 2.2F}},
                                    .scenery = {{-400, -400, 0}, {400, 400, 3}}};
    throng_camera_def camera = stage_camera(from, to);
    throng_shot shot;
    throng_shot_compose(&shot, &camera, &extents, 1280, 720);
    return shot.view;
}

throng_status sifter_fill(sifter *s, throng_crowd_list *list, const throng_frame *frame,
                          const throng_view *view, uint32_t most_records, throng_error *err) {
    throng_status status = throng_gl_enter(s->gl, err);
    if (!status) status = throng_sieve_load(&s->sieve, frame, view, list, err);
    if (!status) status = throng_cull(&s->culler, &s->sieve, most_records, list, err);
    if (!status) status = throng_crowd_list_fill(list, frame, view, most_records, err);
    throng_gl_leave(s->gl);
    return status;
}
