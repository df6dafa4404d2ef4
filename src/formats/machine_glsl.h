// A state machine as an OpenGL 4.3 compute shader, which gives the same states as the kernels.
#ifndef THRONG_FORMATS_MACHINE_GLSL_H
#define THRONG_FORMATS_MACHINE_GLSL_H

#include <throng/machine.h>

// The texts of kernels/sensed.h and kernels/senses.h, which the build embeds.
extern const unsigned char throng_senses_text[];

// Free `*out` with throng_release. Its first lines say how to run it.
throng_status throng_machine_to_glsl(const throng_machine *machine, char **out, throng_error *err);

#endif
