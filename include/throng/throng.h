// Everything in libthrong. Files and scenes are in throng/scene.h, pictures in throng/render.h.
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <throng/base.h>
#include <throng/calibration.h>
#include <throng/device.h>
#include <throng/flow.h>
#include <throng/frame.h>
#include <throng/fuzzy.h>
#include <throng/lattice.h>
#include <throng/look.h>
#include <throng/machine.h>
#include <throng/motion.h>
#include <throng/place.h>
#include <throng/policy.h>
#include <throng/pose.h>
#include <throng/rays.h>
#include <throng/search.h>
#include <throng/spectators.h>
#include <throng/swarm.h>
#include <throng/world.h>

#endif
