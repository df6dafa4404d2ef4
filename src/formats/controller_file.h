// Controllers as YAML files. throng/scene.h has the public reader.
#ifndef THRONG_FORMATS_CONTROLLER_FILE_H
#define THRONG_FORMATS_CONTROLLER_FILE_H

#include "formats/clip_motion.h"
#include "formats/output.h"

// Whether a file is meant as a controller, and not as a scene. It never reads from a pipe.
bool throng_controller_file_recognise(const char *path);

// As throng_controller_load. `listener` may be NULL.
throng_status throng_controller_file_read(const char *path, throng_clip_listener *listener,
                                          throng_controller **out, throng_error *err);

// Writes the built-in controller in full, as a file that gives the same poses.
throng_status throng_controller_file_write(throng_output *output, throng_error *err);

#endif
