// The summary of a run as it stands, apart from its pictures.
#ifndef THRONG_APP_RUN_SUMMARY_H
#define THRONG_APP_RUN_SUMMARY_H

#include <throng/scene.h>

#include "formats/summary.h"

// It fills `world`, and points into it.
throng_summary run_summary_of(throng_run *run, throng_world_info *world);

#endif
