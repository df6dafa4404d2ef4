// Poses as CSV: id,frame,time,joint,x,y,z, along the world's axes and to a tenth of a millimetre.
// Each person has a row for every joint, then left_heel, left_toe, right_heel and right_toe.
#ifndef THRONG_FORMATS_POSES_CSV_H
#define THRONG_FORMATS_POSES_CSV_H

#include <throng/pose.h>

#include "formats/output.h"

typedef struct throng_poses_csv throng_poses_csv;

// `output` must outlive the writer.
throng_status throng_poses_csv_create(throng_output *output, throng_poses_csv **out,
                                      throng_error *err);
void throng_poses_csv_destroy(throng_poses_csv *csv);

// Writes one frame. The id is each pose's serial.
throng_status throng_poses_csv_add(throng_poses_csv *csv, uint64_t frame, double time,
                                   const throng_person_pose *poses, uint32_t count,
                                   throng_error *err);
// Hands every row so far to the output.
throng_status throng_poses_csv_flush(throng_poses_csv *csv, throng_error *err);

#endif
