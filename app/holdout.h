// Over footage that shows the recorded people already, they are not drawn. They only hide those who
// pass behind them.
#ifndef THRONG_APP_HOLDOUT_H
#define THRONG_APP_HOLDOUT_H

#include <throng/scene.h>

typedef struct holdout holdout;

// `scene` must outlive it. Destroy `*out` even if this fails.
throng_status holdout_create(const throng_scene *scene, uint32_t width, uint32_t height,
                             holdout **out, throng_error *err);
void holdout_destroy(holdout *h);

// After each tick, with everybody who is there. `run` must be the same each time.
throng_status holdout_record(holdout *h, throng_run *run, double time, const throng_person *people,
                             uint32_t count, throng_error *err);
// The simulated people alone, at a moment within the latest tick.
const throng_frame *holdout_frame(holdout *h, double time);
// Clears a picture of those, and of their shadows, wherever `everybody` has a recorded one nearest.
throng_status holdout_cut(holdout *h, const throng_frame *everybody, uint8_t *pixels,
                          throng_error *err);

#endif
