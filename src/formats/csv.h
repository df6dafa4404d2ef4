// Trajectories as CSV: id,frame,time,x,y,z,heading,speed,radius,action.
#ifndef THRONG_FORMATS_CSV_H
#define THRONG_FORMATS_CSV_H

#include <throng/motion.h>
#include <throng/world.h>

#include "formats/output.h"

typedef struct throng_csv throng_csv;

// The three must outlive the writer. With no `controller`, people's actions are ignored.
throng_status throng_csv_create(throng_output *output, const throng_place *place,
                                const throng_controller *controller, throng_csv **out,
                                throng_error *err);
void throng_csv_destroy(throng_csv *csv);

// Sets the frame and time of the rows that follow.
void throng_csv_begin_frame(throng_csv *csv, uint64_t frame, double time);
throng_status throng_csv_add(throng_csv *csv, const throng_person *person, throng_error *err);
// Hands every row so far to the output.
throng_status throng_csv_flush(throng_csv *csv, throng_error *err);

#endif
