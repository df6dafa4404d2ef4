// The points of a person's label: the head, the joints and the face.
#ifndef THRONG_RENDER_LABEL_POINTS_H
#define THRONG_RENDER_LABEL_POINTS_H

#include <throng/labels.h>

#include "base/lens.h"
#include "motion/frame.h"

// If it is in the picture, it is taken to be hidden.
throng_label_point throng_label_point_at(const throng_lens *lens, const double position[3]);
// A label with only its serial, its points and its head's size.
void throng_label_begin(throng_person_label *label, const throng_lens *lens,
                        const throng_figure *figure, const throng_pose *pose);
// Finds which of the points show, once the picture's ids and depths are known.
void throng_label_sight(throng_person_label *label, const throng_lens *lens, const uint32_t *ids,
                        const float *depths);
// After that, gives boxes and shares to somebody with no outline.
void throng_label_speck(throng_person_label *label);

#endif
