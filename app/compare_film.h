// The variants of a scene, drawn side by side at the same moments.
#ifndef THRONG_APP_COMPARE_FILM_H
#define THRONG_APP_COMPARE_FILM_H

#include "compare_table.h"
#include "film.h"

typedef struct compare_film compare_film;

// The size in `settings` is that of the whole picture. This starts ffmpeg and OpenGL, so that the
// lack of either shows before the runs. The scenes, one for each variant, must outlive it. Destroy
// `*out` even if this fails.
throng_status compare_film_create(const film_settings *settings, throng_scene *const *scenes,
                                  uint32_t count, compare_film **out, throng_error *err);
void compare_film_destroy(compare_film *f);

// Runs the scenes again, in step with each other, until the longest ended. The still is of
// `still_time`.
throng_status compare_film_shoot(compare_film *f, const throng_world_def *host, const results *r,
                                 double still_time, throng_error *err);

#endif
