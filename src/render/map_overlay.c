#include "render/map_overlay.h"

#include <string.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"

#define FARTHEST 2e9
#define MAP_UNIT 6 // As in shaders/map.frag.

throng_status throng_map_overlay_set(throng_map_overlay *overlay, const throng_shown_map *map,
                                     size_t size, throng_error *err) {
    if (!map) {
        overlay->shown = (throng_shown_map){0};
        return THRONG_OK;
    }
    if (size < sizeof *map || !map->colours)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the map has no colours or size is too small; expected four bytes a "
                           "cell, and sizeof(throng_shown_map)");
    const throng_limit limits[] = {{"x", map->x, -FARTHEST, FARTHEST},
                                   {"y", map->y, -FARTHEST, FARTHEST},
                                   {"z", map->z, -FARTHEST, FARTHEST},
                                   {"cell", map->cell, 0.001, 1e6},
                                   {"columns", map->columns, 1, THRONG_MAX_SHOWN_MAP_SIDE},
                                   {"rows", map->rows, 1, THRONG_MAX_SHOWN_MAP_SIDE}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    size_t bytes = (size_t)4 * map->columns * map->rows;
    if (!throng_reserve(NULL, overlay->colours, bytes)) return throng_fail_memory(err);
    overlay->shown = *map;
    overlay->shown.colours = memcpy(overlay->colours, map->colours, bytes);
    return THRONG_OK;
}

throng_status throng_map_overlay_draw(throng_map_overlay *overlay, const throng_shot *shot,
                                      const throng_canvas *canvas, throng_error *err) {
    const throng_shown_map *map = &overlay->shown;
    if (!map->columns) return THRONG_OK;
    if (!overlay->program) {
        RETURN_IF_FAILED(
            throng_gl_program("screen.vert", "map.frag", NULL, &overlay->program, err));
        glGenTextures(1, &overlay->texture);
    }
    glActiveTexture(GL_TEXTURE0 + MAP_UNIT);
    glBindTexture(GL_TEXTURE_2D, overlay->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)map->columns, (GLsizei)map->rows, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, map->colours);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glActiveTexture(GL_TEXTURE8);
    vec3s corner = throng_shot_locate(shot, map->x, map->y, map->z);
    glUseProgram(overlay->program);
    glUniform4f(1, corner.x, corner.y, corner.z, (float)map->cell);
    glDisable(GL_DEPTH_TEST);
    throng_canvas_cover(canvas, -1, 1);
    glEnable(GL_DEPTH_TEST);
    return THRONG_OK;
}
