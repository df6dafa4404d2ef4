// Text DXF, from R12 to 2018. docs/plans.md says what is read.
#ifndef THRONG_FORMATS_DXF_H
#define THRONG_FORMATS_DXF_H

#include "formats/plan.h"

#define THRONG_MAX_DXF_NESTING 32    // Blocks within blocks.
#define THRONG_MAX_DXF_WORK 50000000 // Groups and points that are visited, with blocks expanded.

bool throng_dxf_recognise(const char *text);
throng_plan_reader throng_dxf_read;

#endif
