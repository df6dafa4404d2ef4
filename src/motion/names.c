#include "motion/names.h"

#include <string.h>

#include "base/words.h"

typedef const char *name_fn(const throng_controller *controller, uint32_t number);

static uint32_t count_from(const throng_controller *controller, name_fn *name_of, uint32_t first) {
    uint32_t count = 0;
    while (name_of(controller, first + count)) count++;
    return count;
}

uint32_t throng_style_count(const throng_controller *controller) {
    return count_from(controller, throng_controller_style_name, 0);
}

uint32_t throng_action_count(const throng_controller *controller) {
    return count_from(controller, throng_controller_action_name, 1);
}

bool throng_find_style(const throng_controller *controller, const char *name, uint32_t *style) {
    const char *known;
    for (*style = 0; (known = throng_controller_style_name(controller, *style)); ++*style)
        if (strcmp(known, name) == 0) return true;
    return false;
}

static const char *nearest_from(const throng_controller *controller, name_fn *name_of,
                                uint32_t first, const char *name) {
    const char *best = "", *known;
    for (uint32_t least = UINT32_MAX; (known = name_of(controller, first)); first++) {
        uint32_t distance = throng_edit_distance(name, known);
        if (distance >= least) continue;
        least = distance;
        best = known;
    }
    return best;
}

const char *throng_nearest_style(const throng_controller *controller, const char *name) {
    return nearest_from(controller, throng_controller_style_name, 0, name);
}

const char *throng_nearest_action(const throng_controller *controller, const char *name) {
    return nearest_from(controller, throng_controller_action_name, 1, name);
}
