// The option --set FEATURE=VALUE.
#ifndef THRONG_APP_PINS_H
#define THRONG_APP_PINS_H

#include <throng/look.h>

// People from `first` on take the values in turn. Messages name `command`.
throng_status pins_apply(const char *command, throng_cast *cast, uint32_t first,
                         const char *setting, throng_error *err);

#endif
