// Lists of people as the device culls them, with no picture drawn.
#ifndef THRONG_TESTS_RENDER_SIFTER_H
#define THRONG_TESTS_RENDER_SIFTER_H

#include "render/culling.h"
#include "stage.h"

typedef struct sifter {
    throng_gl *gl;
    throng_sieve sieve;
    throng_culler culler;
} sifter;

sifter *sifter_open(void);
void sifter_close(sifter *s);

// Over open ground, at 1280 x 720.
throng_view sifter_view(const double from[3], const double to[3]);
throng_status sifter_fill(sifter *s, throng_crowd_list *list, const throng_frame *frame,
                          const throng_view *view, uint32_t most_records, throng_error *err);

#endif
