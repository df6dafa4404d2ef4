#include "pins.h"

#include <string.h>

#include "options.h"
#include "people/cast.h"

throng_status pins_apply(const char *command, throng_cast *cast, uint32_t first,
                         const char *setting, throng_error *err) {
    const char *equals = strchr(setting, '=');
    if (!equals) return options_refuse(command, "--set", setting, "FEATURE=VALUE", err);
    throng_excerpt name = throng_excerpt_of(setting, (size_t)(equals - setting));
    throng_status status = throng_cast_set_text(cast, first, THRONG_EVERYBODY, THRONG_PIN_IN_TURN,
                                                name.text, equals + 1, err);
    if (status != THRONG_BAD_INPUT) return status;
    throng_excerpt shown = throng_excerpt_of(setting, strlen(setting));
    return throng_fail(err, status, "throng %s: --set %s: %s", command, shown.text, err->message);
}
