// Looking up a controller's styles and actions by the names that users give.
#ifndef THRONG_MOTION_NAMES_H
#define THRONG_MOTION_NAMES_H

#include <throng/motion.h>

#define THRONG_RISING_SECONDS 1.6 // Enough to sit down, or to stand up.

bool throng_find_style(const throng_controller *controller, const char *name, uint32_t *style);
uint32_t throng_style_count(const throng_controller *controller);
uint32_t throng_action_count(const throng_controller *controller);

// The name that was probably meant.
const char *throng_nearest_style(const throng_controller *controller, const char *name);
const char *throng_nearest_action(const throng_controller *controller, const char *name);

#endif
