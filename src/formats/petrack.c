#include "formats/petrack.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"

enum { BUFFER_SIZE = 1 << 18, ROW_ROOM = 6 * THRONG_NUMBER_ROOM };

struct throng_petrack {
    throng_output *output;
    size_t used;
    char buffer[BUFFER_SIZE];
};

throng_status throng_petrack_create(throng_output *output, double frame_rate, throng_petrack **out,
                                    throng_error *err) {
    throng_petrack *p = *out = throng_allocate(NULL, 1, sizeof *p);
    if (!p) return throng_fail_memory(err);
    p->output = output;
    p->used = (size_t)snprintf(p->buffer, sizeof p->buffer,
                               THRONG_PETRACK_MARK "\n"
                                                   "# framerate: %.15g fps\n"
                                                   "# id frame x/m y/m z/m\n",
                               frame_rate);
    return THRONG_OK;
}

void throng_petrack_destroy(throng_petrack *petrack) { throng_release(NULL, petrack); }

throng_status throng_petrack_add(throng_petrack *petrack, uint64_t frame,
                                 const throng_person *person, throng_error *err) {
    if (petrack->used > BUFFER_SIZE - ROW_ROOM)
        RETURN_IF_FAILED(throng_petrack_flush(petrack, err));
    const double place[] = {person->x, person->y, person->z};
    char *at = throng_put_whole(petrack->buffer + petrack->used, person->serial);
    *at++ = '\t';
    at = throng_put_whole(at, frame);
    for (int i = 0; i < 3; i++) {
        *at++ = '\t';
        at = throng_put_fixed(at, place[i]);
    }
    *at++ = '\n';
    petrack->used = (size_t)(at - petrack->buffer);
    return THRONG_OK;
}

throng_status throng_petrack_flush(throng_petrack *petrack, throng_error *err) {
    size_t used = petrack->used;
    petrack->used = 0;
    return throng_output_write(petrack->output, petrack->buffer, used, err);
}
