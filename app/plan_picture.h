// A drawing of what was understood of a plan or a scene, as PNG or SVG. It needs no OpenGL.
#ifndef THRONG_APP_PLAN_PICTURE_H
#define THRONG_APP_PLAN_PICTURE_H

#include <throng/scene.h>

throng_status plan_picture_write(const throng_scene *scene, const char *path, throng_error *err);

#endif
