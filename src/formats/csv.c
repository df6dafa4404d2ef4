#include "formats/csv.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"
#include "motion/frame.h"

enum {
    BUFFER_SIZE = 1 << 18,
    LONGEST_ACTION = 64,
    ROW_ROOM = LONGEST_ACTION + 16 * THRONG_NUMBER_ROOM
};
#define LEVEL_BELOW 0.02F // Metres a second, up or down.

struct throng_csv {
    throng_output *output;
    const throng_place *place;
    const throng_controller *controller;
    char stamp[THRONG_STAMP_ROOM]; // ",frame,time", which every row of a frame shares.
    size_t stamp_length;
    size_t used;
    char buffer[BUFFER_SIZE];
};

throng_status throng_csv_create(throng_output *output, const throng_place *place,
                                const throng_controller *controller, throng_csv **out,
                                throng_error *err) {
    static const char header[] = "id,frame,time,x,y,z,heading,speed,radius,action\n";
    throng_csv *csv = throng_allocate(NULL, 1, sizeof *csv);
    if (!csv) return throng_fail_memory(err);
    csv->output = output;
    csv->place = place;
    csv->controller = controller;
    csv->used = sizeof header - 1;
    memcpy(csv->buffer, header, csv->used);
    *out = csv;
    return THRONG_OK;
}

void throng_csv_destroy(throng_csv *csv) { throng_release(NULL, csv); }

void throng_csv_begin_frame(throng_csv *csv, uint64_t frame, double time) {
    csv->stamp_length = (size_t)(throng_put_stamp(csv->stamp, frame, time) - csv->stamp);
}

static const char *action_of(const throng_csv *csv, const throng_person *person, float speed) {
    const char *asked = person->action && csv->controller
                            ? throng_controller_action_name(csv->controller, person->action)
                            : NULL;
    if (asked) return strcmp(asked, "mexican_wave") == 0 ? "wave" : asked;
    if (person->carried) return "ride";
    throng_link_def link;
    if (!person->link || fabsf(person->vz) < LEVEL_BELOW ||
        !throng_place_link(csv->place, person->link - 1, &link, sizeof link) ||
        (link.kind != THRONG_STAIR && link.kind != THRONG_LADDER))
        return throng_action_name(speed);
    return person->vz > 0 ? "climb" : "descend";
}

throng_status throng_csv_add(throng_csv *csv, const throng_person *person, throng_error *err) {
    if (csv->used > BUFFER_SIZE - ROW_ROOM) RETURN_IF_FAILED(throng_csv_flush(csv, err));
    const double widest = 3.1415; // Pi would be rounded up, and out of range.
    double heading = person->heading > widest ? widest : person->heading;
    if (heading < -widest) heading = -widest;
    float speed = sqrtf(person->vx * person->vx + person->vy * person->vy);
    const double columns[] = {person->x, person->y, person->z, heading, speed, person->radius};

    char *at = throng_put_whole(csv->buffer + csv->used, person->serial);
    memcpy(at, csv->stamp, sizeof csv->stamp);
    at += csv->stamp_length;
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        *at++ = ',';
        at = throng_put_fixed(at, columns[i]);
    }
    *at++ = ',';
    const char *action = action_of(csv, person, speed);
    for (int i = 0; i < LONGEST_ACTION && action[i]; i++) *at++ = action[i];
    *at++ = '\n';
    csv->used = (size_t)(at - csv->buffer);
    return THRONG_OK;
}

throng_status throng_csv_flush(throng_csv *csv, throng_error *err) {
    size_t used = csv->used;
    csv->used = 0;
    return throng_output_write(csv->output, csv->buffer, used, err);
}
