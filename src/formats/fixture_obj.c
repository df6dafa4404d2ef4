#include "formats/fixture_obj.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/obj.h"
#include "render/fixture_mesh.h"

// Its materials are not read, so it is all one grey.
static throng_status take_obj(const char *path, const throng_uv_mesh *mesh, throng_fixture *fixture,
                              throng_error *err) {
    throng_character *parts = fixture->parts;
    fixture->vertices = throng_allocate(NULL, mesh->vertex_count, sizeof *fixture->vertices);
    parts->indices = throng_allocate(NULL, mesh->triangle_count, 3 * sizeof *parts->indices);
    parts->pieces = throng_allocate(NULL, 1, sizeof *parts->pieces);
    if (!fixture->vertices || !parts->indices || !parts->pieces) return throng_fail_memory(err);
    parts->index_count = 3 * mesh->triangle_count;
    memcpy(parts->indices, mesh->corners, parts->index_count * sizeof *parts->indices);
    parts->pieces[parts->piece_count++] = (throng_piece){
        0, parts->index_count, THRONG_NO_TEXTURE, {0.5F, 0.48F, 0.44F, 1}, .two_sided = true};
    for (; fixture->vertex_count < mesh->vertex_count; fixture->vertex_count++) {
        vec3 at = mesh->positions[fixture->vertex_count];
        if (fmax(fmax(fabs(at.x), fabs(at.y)), fabs(at.z)) > 1e12)
            return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                                  "a vertex is beyond 1e12; expected a smaller mesh");
        throng_fixture_vertex *vertex = &fixture->vertices[fixture->vertex_count];
        *vertex =
            (throng_fixture_vertex){{(float)at.x, (float)-at.z, (float)at.y},
                                    .colour = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
        throng_fixture_take_in(fixture, vertex->position);
    }
    return THRONG_OK;
}

throng_status throng_fixture_read_obj(const char *path, throng_fixture *fixture,
                                      throng_error *err) {
    throng_obj obj;
    throng_status status = throng_obj_load(path, &obj, err);
    if (status == THRONG_OK) status = take_obj(path, &obj.mesh, fixture, err);
    throng_obj_release(&obj);
    return status;
}
