// Reads a glTF or OBJ file as scenery: every mesh, where its nodes put it.
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/bytes.h"
#include "formats/fixture_obj.h"
#include "formats/rigged.h"
#include "formats/text.h"
#include "render/fixture_mesh.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static throng_status read_file(throng_rigged *model) {
    uint8_t *bytes;
    size_t size;
    RETURN_IF_FAILED(throng_bytes_load(model->path, &bytes, &size, model->err));
    const char *text = (const char *)bytes;
    size_t mark = strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    bool known =
        strncmp(text, "glTF", 4) == 0 || text[mark + strspn(text + mark, " \t\r\n")] == '{';
    throng_status status =
        known ? throng_gltf_read(model, bytes + mark, size - mark)
              : throng_rigged_fail(model, "this is %s; expected glTF or GLB",
                                   size ? "no scenery that throng reads" : "an empty file");
    throng_release(NULL, bytes);
    return status;
}

static void put_upright(float out[3], vec v) { vec_put(out, (vec){v.x, -v.z, v.y}); }

// `to_file` takes each binding's vertices to the file's own space.
static throng_fixture_vertex placed(const throng_rigged_vertex *from, const affine *to_file) {
    vec position = {0, 0, 0}, normal = {0, 0, 0};
    for (int k = 0; k < THRONG_MOST_INFLUENCES; k++) {
        if (from->weights[k] == 0) continue;
        affine move = to_file[from->bindings[k]];
        position = add(position, scale(affine_point(move, from->position), from->weights[k]));
        normal = add(normal, scale(rotate(affine_normals(move), from->normal), from->weights[k]));
    }
    float size = length(normal);
    throng_fixture_vertex vertex = {.uv = {from->uv[0], from->uv[1]}};
    put_upright(vertex.position, position);
    if (size > 0 && isfinite(size)) put_upright(vertex.normal, scale(normal, 1 / size));
    for (int c = 0; c < 4; c++)
        vertex.colour[c] = (uint16_t)(UINT16_MAX * fminf(fmaxf(from->colour[c], 0), 1));
    return vertex;
}

static throng_status take_vertices(throng_rigged *model, throng_fixture *fixture) {
    affine *to_file = throng_arena_take(&model->names, model->binding_count, sizeof *to_file);
    fixture->vertices = throng_allocate(NULL, model->vertex_count, sizeof *fixture->vertices);
    if (!to_file || !fixture->vertices) return throng_fail_memory(model->err);
    affine *nodes = model->locals; // Parents come first, so these can be made global in place.
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].parent != THRONG_NO_NODE)
            nodes[n] = affine_compose(nodes[model->nodes[n].parent], nodes[n]);
    for (uint32_t b = 0; b < model->binding_count; b++)
        to_file[b] = affine_compose(nodes[model->bindings[b].node], model->bindings[b].to_node);
    fixture->vertex_count = model->vertex_count;
    for (uint32_t v = 0; v < model->vertex_count; v++) {
        fixture->vertices[v] = placed(&model->vertices[v], to_file);
        const float *at = fixture->vertices[v].position;
        if (!isfinite(length(vec_of(at))))
            return throng_rigged_fail(
                model, "its nodes put a vertex infinitely far away; expected finite transforms");
        throng_fixture_take_in(fixture, at);
    }
    return THRONG_OK;
}

// Sorted by piece, so that each material is one draw.
static throng_status take_triangles(const throng_rigged *model, throng_character *parts) {
    const throng_rigged_triangle *first = model->triangles, *end = first + model->triangle_count;
    parts->indices = throng_allocate(NULL, model->triangle_count, sizeof first->corners);
    if (!parts->indices) return throng_fail_memory(model->err);
    for (const throng_rigged_triangle *t = first; t < end; t++)
        parts->pieces[t->piece].index_count += 3;
    for (throng_piece *piece = parts->pieces; piece < parts->pieces + parts->piece_count; piece++) {
        piece->first_index = parts->index_count;
        parts->index_count += piece->index_count;
        piece->index_count = 0;
    }
    for (const throng_rigged_triangle *t = first; t < end; t++) {
        throng_piece *piece = &parts->pieces[t->piece];
        memcpy(parts->indices + piece->first_index + piece->index_count, t->corners,
               sizeof t->corners);
        piece->index_count += 3;
    }
    return THRONG_OK;
}

static throng_status fill(throng_rigged *model, throng_fixture *fixture) {
    if (throng_has_extension(model->path, ".obj"))
        return throng_fixture_read_obj(model->path, fixture, model->err);
    RETURN_IF_FAILED(read_file(model));
    if (model->triangle_count == 0)
        return throng_rigged_fail(model, "it has no triangles; expected a node with a mesh");
    RETURN_IF_FAILED(take_vertices(model, fixture));
    return take_triangles(model, fixture->parts);
}

throng_status throng_fixture_load(const char *path, throng_fixture **out, throng_error *err) {
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", path ? "out" : "path");
    *out = NULL;
    throng_fixture *fixture = throng_allocate(NULL, 1, sizeof *fixture);
    if (!fixture) return throng_fail_memory(err);
    fixture->parts = throng_allocate(NULL, 1, sizeof *fixture->parts);
    throng_rigged model = {
        .path = path, .err = err, .character = fixture->parts, .is_scenery = true};
    throng_status status = fixture->parts ? fill(&model, fixture) : throng_fail_memory(err);
    throng_rigged_release(&model);
    if (status == THRONG_OK) *out = fixture;
    else throng_fixture_destroy(fixture);
    return status;
}

void throng_fixture_destroy(throng_fixture *fixture) {
    if (!fixture) return;
    throng_character_destroy(fixture->parts);
    throng_release(NULL, fixture->vertices);
    throng_release(NULL, fixture);
}

const char *const *throng_fixture_warnings(const throng_fixture *fixture) {
    static const char *const none[] = {NULL};
    return fixture && fixture->parts->warnings ? (const char *const *)fixture->parts->warnings
                                               : none;
}
