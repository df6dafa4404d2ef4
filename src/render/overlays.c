#include "render/overlays.h"

#include <stdlib.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "render/guild_overlays.h"
#include "render/legend.h"
#include "render/overlay_defaults.h"
#include "render/vertex_array.h"

#define FIRST_DEF_SIZE (offsetof(throng_overlay_def, view_range) + sizeof(double))
#define FARTHEST 2e9
#define DENSITY_UNIT 6 // As in shaders/density.frag.

void throng_overlay_def_init_sized(throng_overlay_def *def, size_t size) {
    throng_overlay_def defaults = throng_overlay_defaults();
    throng_def_init(def, size, &defaults, sizeof defaults);
}

throng_status throng_overlays_set(throng_overlays *overlays, const throng_overlay_def *def,
                                  throng_error *err) {
    throng_overlay_def ours = throng_overlay_defaults();
    throng_status status =
        def ? throng_def_read(&ours, sizeof ours, FIRST_DEF_SIZE, def, "throng_overlay_def", err)
            : THRONG_OK;
    const throng_limit limits[] = {
        {"shown", ours.shown, 0, THRONG_ALL_OVERLAYS},
        {"trail_seconds", ours.trail_seconds, 0.1, 3600},
        {"top_speed", ours.top_speed, 0.1, 100},
        {"top_density", ours.top_density, 0.1, 100},
        {"view_angle", ours.view_angle, 1, 360},
        {"voronoi_radius", ours.voronoi_radius, 0.01, 3},
        {"voronoi_cell", ours.voronoi_cell ? ours.voronoi_cell : 1, 0.01, 1},
        {"view_range", ours.view_range, 0.1, 100}};
    if (status == THRONG_OK)
        status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK) return status;
    if (!(ours.shown & THRONG_OVERLAY_TRAILS)) throng_trails_release(&overlays->trails);
    overlays->def = ours;
    return THRONG_OK;
}

throng_status throng_overlays_note(throng_overlays *overlays, const throng_frame *frame,
                                   throng_error *err) {
    if (!(overlays->def.shown & THRONG_OVERLAY_TRAILS)) return THRONG_OK;
    if (overlays->guild) frame = throng_guild_marked(overlays->guild, &overlays->def, frame);
    RETURN_IF_FAILED(throng_guild_check(overlays->guild, err));
    return throng_trails_extend(&overlays->trails, &overlays->def, frame) ? THRONG_OK
                                                                          : throng_fail_memory(err);
}

void throng_overlays_release(throng_overlays *overlays) {
    throng_trails_release(&overlays->trails);
    throng_density_release(&overlays->density);
    throng_release(NULL, overlays->routes);
    throng_release(NULL, overlays->badges);
    throng_release(NULL, overlays->map.colours);
    throng_release(NULL, overlays->voronoi.texels);
    throng_release(NULL, overlays->field.cells);
    throng_release(NULL, overlays->route_points);
    throng_release(NULL, overlays->ribbons.vertices);
}

// ---- Routes ----

static throng_shown_route route_at(const throng_shown_route *routes, uint32_t index, size_t size) {
    throng_shown_route route;
    memcpy(&route, (const char *)routes + index * size, sizeof route);
    return route;
}

static throng_status check_route(throng_shown_route route, throng_error *err) {
    if (route.point_count && !route.points)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the route of person %u has NULL for its points; expected %u",
                           route.serial, route.point_count);
    for (size_t i = 0; i < (size_t)3 * route.point_count; i++)
        if (!(fabs(route.points[i]) <= FARTHEST))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "the route of person %u has the coordinate %g; expected one within "
                               "%g of 0",
                               route.serial, route.points[i], FARTHEST);
    return THRONG_OK;
}

static int compare_routes(const void *left, const void *right) {
    const throng_shown_route *a = left, *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

throng_status throng_overlays_set_routes(throng_overlays *overlays,
                                         const throng_shown_route *routes, uint32_t count,
                                         size_t size, throng_error *err) {
    if (count && (!routes || size < sizeof *routes))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "routes is NULL or size is too small; expected %u routes, and "
                           "sizeof(throng_shown_route)",
                           count);
    size_t numbers = 0;
    for (uint32_t i = 0; i < count; i++) {
        throng_status status = check_route(route_at(routes, i, size), err);
        if (status != THRONG_OK) return status;
        numbers += (size_t)3 * route_at(routes, i, size).point_count;
    }
    // The points go last, since the old routes would dangle if they moved and then the rest failed.
    if (!throng_reserve(NULL, overlays->routes, (size_t)count + 1) ||
        !throng_reserve(NULL, overlays->route_points, numbers + 1))
        return throng_fail_memory(err);
    double *next = overlays->route_points;
    for (uint32_t i = 0; i < count; i++) {
        throng_shown_route route = route_at(routes, i, size);
        if (route.point_count) memcpy(next, route.points, sizeof *next * 3 * route.point_count);
        overlays->routes[i] = (throng_shown_route){route.serial, route.point_count, next};
        next += (size_t)3 * route.point_count;
    }
    overlays->route_count = count;
    qsort(overlays->routes, count, sizeof *overlays->routes, compare_routes);
    return THRONG_OK;
}

// ---- Badges ----

throng_status throng_overlays_set_badges(throng_overlays *overlays,
                                         const throng_shown_badge *badges, uint32_t count,
                                         size_t size, throng_error *err) {
    if (count && (!badges || size < sizeof *badges))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "badges is NULL or size is too small; expected %u badges, and "
                           "sizeof(throng_shown_badge)",
                           count);
    if (!throng_reserve(NULL, overlays->badges, (size_t)count + 1)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) {
        throng_shown_badge badge;
        memcpy(&badge, (const char *)badges + i * size, sizeof badge);
        overlays->badges[i] = (uint64_t)badge.serial << 32 | badge.colour;
    }
    overlays->badge_count = count;
    throng_sort_keys(overlays->badges, count);
    return THRONG_OK;
}

// ---- Drawing ----

static void cover_with_density(const throng_overlays *overlays, const throng_canvas *canvas,
                               bool over_people) {
    glUseProgram(overlays->density_program);
    glUniform1i(8, over_people);
    glDisable(GL_DEPTH_TEST);
    throng_canvas_cover(canvas, -1, 1);
    glEnable(GL_DEPTH_TEST);
}

static throng_status draw_density(throng_overlays *overlays, const throng_place *place,
                                  const throng_frame *frame, const throng_shot *shot,
                                  const throng_canvas *canvas, throng_error *err) {
    const throng_density *grid = &overlays->density;
    if (!overlays->guild && !throng_density_measure(&overlays->density, place, frame))
        return throng_fail_memory(err);
    if (!overlays->density_program) {
        throng_status status =
            throng_gl_program("screen.vert", "density.frag", NULL, &overlays->density_program, err);
        if (status != THRONG_OK) return status;
        glGenTextures(1, &overlays->density_texture);
    }
    glActiveTexture(GL_TEXTURE0 + DENSITY_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, overlays->density_texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG32F, grid->columns, grid->rows, grid->storeys, 0,
                 GL_RG, GL_FLOAT, grid->cells);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glActiveTexture(GL_TEXTURE8);
    vec3s corner = throng_shot_locate(shot, grid->corner.x, grid->corner.y, 0);
    glUseProgram(overlays->density_program);
    glUniform4f(1, corner.x, corner.y, (float)(grid->columns * grid->cell),
                (float)(grid->rows * grid->cell));
    glUniform1f(2, (float)overlays->def.top_density);
    glUniform3fv(3, THRONG_SCALE_STOPS, (const float *)throng_density_scale.stops);
    cover_with_density(overlays, canvas, false);
    return THRONG_OK;
}

static throng_status draw_ribbons(throng_overlays *overlays, const throng_place *place,
                                  const throng_frame *frame, const throng_shot *shot,
                                  throng_error *err) {
    static const throng_attribute attributes[] = {
        {0, 3, GL_FLOAT, false, offsetof(throng_ribbon_vertex, position), 0},
        {1, 3, GL_FLOAT, false, offsetof(throng_ribbon_vertex, way), 0},
        {2, 2, GL_FLOAT, false, offsetof(throng_ribbon_vertex, across), 0},
        {3, 4, GL_UNSIGNED_BYTE, false, offsetof(throng_ribbon_vertex, colour), 0}};
    const throng_ribbons *ribbons = &overlays->ribbons;
    if (!throng_ribbons_lay(&overlays->ribbons, &overlays->def, place, frame, shot,
                            &overlays->trails, overlays->routes, overlays->route_count,
                            overlays->badges, overlays->badge_count))
        return throng_fail_memory(err);
    if (ribbons->count == 0) return THRONG_OK;
    if (!overlays->ribbon_program) {
        throng_status status =
            throng_gl_program("ribbon.vert", "ribbon.frag", NULL, &overlays->ribbon_program, err);
        if (status != THRONG_OK) return status;
        overlays->ribbon_array = throng_vertex_array(attributes, 4, 0);
        glGenBuffers(1, &overlays->ribbon_buffer);
    }
    glBindVertexArray(overlays->ribbon_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlays->ribbon_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(ribbons->count * sizeof *ribbons->vertices),
                 ribbons->vertices, GL_STREAM_DRAW);
    glBindVertexBuffer(0, overlays->ribbon_buffer, 0, sizeof *ribbons->vertices);
    glUseProgram(overlays->ribbon_program);
    for (int style = 0; style < THRONG_RIBBON_STYLES; style++) {
        uint32_t first = style ? ribbons->ends[style - 1] : 0;
        glUniform1i(0, style);
        glDrawArrays(GL_TRIANGLE_STRIP, (GLint)first, (GLsizei)(ribbons->ends[style] - first));
    }
    return THRONG_OK;
}

throng_status throng_overlays_draw(throng_overlays *overlays, const throng_place *place,
                                   const throng_frame *frame, const throng_shot *shot,
                                   const throng_canvas *canvas, throng_error *err) {
    if (!overlays->def.shown) return THRONG_OK;
    if (overlays->guild) {
        frame = throng_guild_gather_overlays(overlays->guild, overlays, place, frame);
        if (!overlays->guild->leads || overlays->guild->failure.status)
            return throng_guild_check(overlays->guild, err);
    }
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    throng_status status = overlays->def.shown & THRONG_OVERLAY_MAP
                               ? throng_map_overlay_draw(&overlays->map, shot, canvas, err)
                               : THRONG_OK;
    if (status == THRONG_OK && overlays->def.shown & THRONG_FIELD_OVERLAYS)
        status = throng_field_overlay_draw(&overlays->field, shot, canvas, err);
    if (status == THRONG_OK && overlays->def.shown & THRONG_OVERLAY_VORONOI)
        status = throng_voronoi_overlay_draw(&overlays->voronoi, &overlays->def, frame, shot,
                                             canvas, err);
    if (status == THRONG_OK && overlays->def.shown & THRONG_OVERLAY_DENSITY)
        status = draw_density(overlays, place, frame, shot, canvas, err);
    if (status == THRONG_OK) status = draw_ribbons(overlays, place, frame, shot, err);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return status;
}

void throng_overlays_draw_over(const throng_overlays *overlays, const throng_canvas *canvas,
                               throng_tiles *touched) {
    if (overlays->def.shown) memset(touched, 0xff, sizeof *touched);
    if (!(overlays->def.shown & (THRONG_OVERLAY_DENSITY | THRONG_OVERLAY_FLOW))) return;
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (overlays->def.shown & THRONG_OVERLAY_FLOW)
        throng_field_overlay_draw_over(&overlays->field, canvas);
    if (overlays->def.shown & THRONG_OVERLAY_DENSITY) cover_with_density(overlays, canvas, true);
    glDisable(GL_BLEND);
}

void throng_overlays_paint_legends(const throng_overlays *overlays, const throng_canvas *canvas,
                                   uint8_t *pixels) {
    const throng_overlay_def *def = &overlays->def;
    bool density = def->shown & THRONG_OVERLAY_DENSITY;
    if (def->legend && density)
        throng_paint_legend(pixels, canvas->width, canvas->height, &throng_density_scale,
                            def->top_density, 0);
    bool speed = def->shown & (THRONG_OVERLAY_TRAILS | THRONG_OVERLAY_VELOCITY);
    if (def->legend && speed)
        throng_paint_legend(pixels, canvas->width, canvas->height, &throng_speed_scale,
                            def->top_speed, density);
    if (def->legend && def->shown & THRONG_FIELD_OVERLAYS)
        throng_field_overlay_paint_legend(&overlays->field, canvas, pixels, density + speed);
}
