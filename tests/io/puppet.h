// A march and a wave for the figurine's skeleton, worked out in code and saved as clips.
#ifndef THRONG_TESTS_IO_PUPPET_H
#define THRONG_TESTS_IO_PUPPET_H

#include "figurine.h"
#include "motion/skeleton.h"

#define PUPPET_LEG 0.85F   // Metres.
#define PUPPET_STRIDE 1.2F // Metres, covered in
#define PUPPET_PERIOD 1.0F // this many seconds.
#define PUPPET_DUTY 0.6F   // The left foot lands at time 0.
enum { PUPPET_RATE = 30 };

typedef enum puppet_act {
    PUPPET_MARCH,       // Along +x.
    PUPPET_ON_THE_SPOT, // The same, with the feet sliding back.
    PUPPET_ROUND,       // The same, along a bend to the left.
    PUPPET_WAVE,        // Standing, with the right hand.
} puppet_act;

// In throng's axes and metres. Turns are from standing with the arms hanging.
typedef struct puppet {
    affine joints[THRONG_JOINT_COUNT];
} puppet;

puppet puppet_at(puppet_act act, float time);

typedef struct puppet_clip {
    puppet_act act;
    figurine_style style; // With no `placing`, y is up and the unit is a metre.
    int frames;
    int t_frames, easing; // Frames of a T pose, and then of the way out of it, that come first.
    // BVH only.
    bool six_channels; // On every joint.
    bool static_root;  // Above the hips.
    bool scrambled;    // The pose with no rotations is no body.
} puppet_clip;

void puppet_save_bvh(puppet_clip clip, const char *path);
// Adds an animation to a figurine that was made with the clip's style.
void puppet_animate(figurine *f, puppet_clip clip, const char *name, const char *interpolation);

#endif
