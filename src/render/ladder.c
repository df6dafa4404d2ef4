// The rungs of the ladder of detail.
#include "render/crowd_list.h"

const char *throng_rung_name(uint32_t rung) {
    static const char *const names[] = {"mesh0", "mesh1", "mesh2", "mesh3", "mesh4", "speck"};
    return rung < sizeof names / sizeof *names ? names[rung] : NULL;
}
