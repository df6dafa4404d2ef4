// What a snapshot keeps of its scene, to tell it from another. It follows what the scene means and
// not how it is spelt, and leaves out what a resumed run may change: duration, camera and video.
// The world's own snapshot vouches for the place.
#ifndef THRONG_SCENE_FINGERPRINT_H
#define THRONG_SCENE_FINGERPRINT_H

#include "scene/scene.h"

enum { THRONG_FINGERPRINT_PARTS = 4 };

typedef struct throng_fingerprint {
    uint64_t parts[THRONG_FINGERPRINT_PARTS];
} throng_fingerprint;

// Saved snapshots hold these, so a key that is added later must leave them alone when left out.
throng_fingerprint throng_fingerprint_of(const throng_scene *scene);
// The keys of the first part that differs, or NULL.
const char *throng_fingerprint_difference(const throng_fingerprint *a, const throng_fingerprint *b);

#endif
