#include "formats/poses_csv.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"
#include "motion/skeleton.h"

enum {
    POINTS = THRONG_POSE_JOINTS + 4,
    NAME_ROOM = 24,
    START_ROOM = THRONG_NUMBER_ROOM + THRONG_STAMP_ROOM,
    PERSON_ROOM = POINTS * (START_ROOM + NAME_ROOM + 3 * (THRONG_NUMBER_ROOM + 1) + 1),
    BUFFER_SIZE = 1 << 18
};

// Pieces of a row are copied with all their room, as a copy of a fixed size needs no call.
typedef struct point_name {
    char text[NAME_ROOM]; // ",name"
    size_t length;
} point_name;

struct throng_poses_csv {
    throng_output *output;
    point_name names[POINTS];
    size_t used;
    char buffer[BUFFER_SIZE];
};

throng_status throng_poses_csv_create(throng_output *output, throng_poses_csv **out,
                                      throng_error *err) {
    static const char header[] = "id,frame,time,joint,x,y,z\n";
    static const char *const soles[] = {"left_heel", "left_toe", "right_heel", "right_toe"};
    throng_poses_csv *csv = throng_allocate(NULL, 1, sizeof *csv);
    if (!csv) return throng_fail_memory(err);
    csv->output = output;
    for (int i = 0; i < POINTS; i++) {
        point_name *name = &csv->names[i];
        (void)snprintf(name->text, sizeof name->text, ",%s",
                       i < THRONG_POSE_JOINTS ? throng_joint_name((throng_joint)i)
                                              : soles[i - THRONG_POSE_JOINTS]);
        name->length = strlen(name->text);
    }
    csv->used = sizeof header - 1;
    memcpy(csv->buffer, header, csv->used);
    *out = csv;
    return THRONG_OK;
}

void throng_poses_csv_destroy(throng_poses_csv *csv) { throng_release(NULL, csv); }

static float coordinate(const throng_person_pose *pose, int point, int axis) {
    int sole = point - THRONG_POSE_JOINTS;
    return sole < 0 ? pose->joints[point][axis][3] : pose->soles[sole / 2][sole % 2][axis];
}

static void put_person(throng_poses_csv *csv, uint64_t frame, double time,
                       const throng_person_pose *pose) {
    char start[START_ROOM] = {0}, *at = csv->buffer + csv->used;
    size_t start_length =
        (size_t)(throng_put_stamp(throng_put_whole(start, pose->serial), frame, time) - start);
    const double origin[] = {pose->x, pose->y, pose->z};
    for (int point = 0; point < POINTS; point++) {
        memcpy(at, start, sizeof start);
        at += start_length;
        memcpy(at, csv->names[point].text, NAME_ROOM);
        at += csv->names[point].length;
        for (int axis = 0; axis < 3; axis++) {
            *at++ = ',';
            at = throng_put_fixed(at, origin[axis] + coordinate(pose, point, axis));
        }
        *at++ = '\n';
    }
    csv->used = (size_t)(at - csv->buffer);
}

throng_status throng_poses_csv_add(throng_poses_csv *csv, uint64_t frame, double time,
                                   const throng_person_pose *poses, uint32_t count,
                                   throng_error *err) {
    for (uint32_t i = 0; i < count; i++) {
        if (csv->used > BUFFER_SIZE - PERSON_ROOM)
            RETURN_IF_FAILED(throng_poses_csv_flush(csv, err));
        put_person(csv, frame, time, &poses[i]);
    }
    return THRONG_OK;
}

throng_status throng_poses_csv_flush(throng_poses_csv *csv, throng_error *err) {
    size_t used = csv->used;
    csv->used = 0;
    return throng_output_write(csv->output, csv->buffer, used, err);
}
