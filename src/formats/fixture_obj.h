// Reads an OBJ file as scenery, with y up.
#ifndef THRONG_FORMATS_FIXTURE_OBJ_H
#define THRONG_FORMATS_FIXTURE_OBJ_H

#include <throng/fixture.h>

// `fixture` is empty, and has its `parts`. Destroy it even on failure.
throng_status throng_fixture_read_obj(const char *path, throng_fixture *fixture, throng_error *err);

#endif
