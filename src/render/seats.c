#include "render/seats.h"

#include <string.h>

#include "base/error.h"
#include "render/vertex_array.h"

enum { BUFFER_VERTICES, BUFFER_INDICES, BUFFER_INSTANCES, BUFFER_COUNT };

static void upload_meshes(throng_seat_drawer *drawer, const throng_seat_meshes *made) {
    // In the order of their locations in seat.vert.
    static const throng_attribute attributes[] = {
        {0, 3, GL_FLOAT, false, offsetof(throng_seat_vertex, position), 0},
        {1, 3, GL_FLOAT, false, offsetof(throng_seat_vertex, normal), 0},
        {2, 3, GL_FLOAT, false, offsetof(throng_seat_vertex, gives), 0},
        {3, 2, GL_UNSIGNED_BYTE, true, offsetof(throng_seat_vertex, material), 0},
        {4, 3, GL_FLOAT, false, offsetof(throng_seat_vertex, axle), 0},
        {5, 3, GL_FLOAT, false, offsetof(throng_placed_seat, origin), 1},
        {6, 4, GL_UNSIGNED_BYTE, false, offsetof(throng_placed_seat, colour), 1},
        {7, 4, GL_FLOAT, false, offsetof(throng_placed_seat, seat.front), 1},
        {8, 4, GL_FLOAT, false, offsetof(throng_placed_seat, seat.facing), 1},
    };
    memcpy(drawer->meshes, made->meshes, sizeof drawer->meshes);
    glGenBuffers(BUFFER_COUNT, drawer->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffers[BUFFER_INSTANCES]);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffers[BUFFER_VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(made->vertex_count * sizeof *made->vertices),
                 made->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffers[BUFFER_INDICES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(made->index_count * sizeof *made->indices),
                 made->indices, GL_STATIC_DRAW);
    drawer->array = throng_vertex_array(attributes, sizeof attributes / sizeof *attributes,
                                        drawer->buffers[BUFFER_INDICES]);
    glBindVertexBuffer(0, drawer->buffers[BUFFER_VERTICES], 0, sizeof(throng_seat_vertex));
    glBindVertexBuffer(1, drawer->buffers[BUFFER_INSTANCES], 0, sizeof(throng_placed_seat));
    glBindVertexArray(0);
}

throng_status throng_seats_prepare(throng_seat_drawer *drawer, const throng_crowd_list *list,
                                   throng_error *err) {
    if (drawer->array || list->seat_count == 0) return THRONG_OK;
    throng_seats_release(drawer); // An earlier try may have failed half way.
    throng_seat_meshes made;
    throng_status status = throng_seat_meshes_make(&made) ? THRONG_OK : throng_fail_memory(err);
    if (status == THRONG_OK)
        status = throng_gl_program("seat.vert", "seat.frag", NULL,
                                   &drawer->programs[THRONG_PASS_COLOUR], err);
    if (status == THRONG_OK)
        status = throng_gl_program("seat.vert", NULL, "#define SHADOW\n",
                                   &drawer->programs[THRONG_PASS_SHADOW], err);
    if (status == THRONG_OK) upload_meshes(drawer, &made);
    throng_seat_meshes_release(&made);
    return status;
}

void throng_seats_draw(const throng_seat_drawer *drawer, const throng_crowd_list *list,
                       throng_pass pass) {
    if (list->seat_count == 0) return;
    glUseProgram(drawer->programs[pass]);
    glBindVertexArray(drawer->array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffers[BUFFER_INSTANCES]);
    for (int level = 0; level < THRONG_SEAT_LEVELS; level++)
        for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++) {
            const throng_seat_batch *batch = &list->seats[pass][kind][level];
            struct throng_seat_mesh mesh = drawer->meshes[kind][level];
            if (batch->count == 0) continue;
            glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof *batch->items),
                         batch->items, GL_STREAM_DRAW);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer.
            const void *first = (const void *)(mesh.first_index * sizeof(uint32_t));
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)mesh.index_count, GL_UNSIGNED_INT, first,
                                    (GLsizei)batch->count);
        }
}

void throng_seats_release(throng_seat_drawer *drawer) {
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) glDeleteProgram(drawer->programs[pass]);
    glDeleteVertexArrays(1, &drawer->array);
    glDeleteBuffers(BUFFER_COUNT, drawer->buffers);
    *drawer = (throng_seat_drawer){0};
}
