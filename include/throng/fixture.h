// Fixtures: scenery of your own, from glTF files. docs/drawing/scenery.md describes them. Loading
// one needs libthrong-io, and drawing it libthrong-render.
#ifndef THRONG_FIXTURE_H
#define THRONG_FIXTURE_H

#include <throng/render.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_FIXTURES 10000 // Shown at once.

// Constant once loaded, so any number of renderers may share it.
typedef struct throng_fixture throng_fixture;

// The file's +y is up, and before it is turned its +z faces south.
typedef struct throng_shown_fixture {
    const throng_fixture *fixture;
    double position[3]; // Of the file's origin.
    double angle;       // Radians anticlockwise, seen from above.
    double scale;       // Metres to a unit of the file, from 1e-6 to 1e6.
} throng_shown_fixture;

// Reads a glTF or GLB file, whatever its name.
THRONG_API throng_status throng_fixture_load(const char *path, throng_fixture **out,
                                             throng_error *err);
THRONG_API void throng_fixture_destroy(throng_fixture *fixture);
// "file: warning: ...", ending with NULL. They live as long as the fixture.
THRONG_API const char *const *throng_fixture_warnings(const throng_fixture *fixture);

// Says which stand in the pictures that follow, in place of any before. Each is `size` bytes
// (sizeof(throng_shown_fixture)). Meshes and textures are copied, once for each fixture however
// often it is shown. A call that fails changes nothing.
THRONG_API throng_status throng_renderer_set_fixtures(throng_renderer *renderer,
                                                      const throng_shown_fixture *fixtures,
                                                      uint32_t count, size_t size,
                                                      throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
