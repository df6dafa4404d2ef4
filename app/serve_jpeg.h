// A picture as the body of a reply.
#ifndef THRONG_APP_SERVE_JPEG_H
#define THRONG_APP_SERVE_JPEG_H

#include "serve_routes.h"
#include "view_pace.h"
#include "view_paint.h"

// Takes the middle `width` columns of the image, and compresses them as hard as `need` allows.
throng_status serve_jpeg(const view_image *image, uint32_t width, view_need need, serve_call *call,
                         throng_error *err);

#endif
