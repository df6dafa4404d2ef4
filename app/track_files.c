#include "track_files.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/typist.h"

size_t *track_order(const throng_watched *tracks) {
    size_t *order = throng_allocate(NULL, tracks->count + tracks->frames + 2, sizeof *order);
    if (!order) return NULL;
    size_t *starts = order + tracks->count;
    for (size_t i = 0; i < tracks->count; i++) starts[tracks->points[i].frame + 1]++;
    for (uint32_t frame = 1; frame <= tracks->frames; frame++) starts[frame] += starts[frame - 1];
    for (size_t i = 0; i < tracks->count; i++) order[starts[tracks->points[i].frame]++] = i;
    return order;
}

throng_status track_write_heads(const track_result *result, throng_output *output,
                                throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    char rows[1 << 14] = "frame,id,x,y\n";
    size_t used = strlen(rows);
    for (size_t i = 0; i < result->tracks.count; i++) {
        const throng_track_point *p = &result->tracks.points[result->order[i]];
        if (p->hidden) continue;
        used += snprintf(rows + used, 128, "%u,%u,%.2f,%.2f\n", p->frame, p->id,
                         p->x / result->stretch - 0.5, p->y - 0.5);
        if (used + 128 < sizeof rows) continue;
        throng_type_part(&w, rows, used);
        used = 0;
    }
    throng_type_part(&w, rows, used);
    return w.status;
}
