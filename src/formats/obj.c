#include "formats/obj.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/words.h"

typedef struct reader {
    throng_words words;
    throng_obj *obj;
    throng_uv *uvs;
    uint32_t uv_count;
} reader;

static throng_status check_room(const reader *r, uint32_t count, bool reserved) {
    if (count >= THRONG_MAX_OBJ_ITEMS)
        return throng_fail_at(
            r->words.err, THRONG_BAD_INPUT, r->words.path, r->words.line,
            "the mesh is too large; expected at most %d vertices and as many triangles",
            THRONG_MAX_OBJ_ITEMS);
    return reserved ? THRONG_OK : throng_fail_memory(r->words.err);
}

static throng_status read_position(reader *r) {
    throng_uv_mesh *mesh = &r->obj->mesh;
    double at[3];
    RETURN_IF_FAILED(throng_read_numbers(&r->words, at, 3));
    RETURN_IF_FAILED(check_room(r, mesh->vertex_count,
                                throng_reserve(NULL, mesh->positions, mesh->vertex_count + 1)));
    mesh->positions[mesh->vertex_count++] = (vec3){at[0], at[1], at[2]};
    return THRONG_OK;
}

static throng_status read_uv(reader *r) {
    double at[2];
    RETURN_IF_FAILED(throng_read_numbers(&r->words, at, 2));
    RETURN_IF_FAILED(check_room(r, r->uv_count, throng_reserve(NULL, r->uvs, r->uv_count + 1)));
    r->uvs[r->uv_count++] = (throng_uv){at[0], 1 - at[1]};
    return THRONG_OK;
}

// Counts from 1, or back from the latest if it is negative.
static bool parse_index(const char *text, size_t length, uint32_t count, uint32_t *out) {
    double number;
    if (!throng_parse_number(text, length, &number) || number != floor(number) || number == 0 ||
        fabs(number) > count)
        return false;
    *out = (uint32_t)(number < 0 ? count + number : number - 1);
    return true;
}

// "vertex", "vertex/uv", "vertex/uv/normal" or "vertex//normal".
static throng_status read_corner(reader *r, uint32_t *vertex, throng_uv *uv) {
    const throng_words *w = &r->words;
    const char *end = w->word + w->length, *slash = memchr(w->word, '/', w->length);
    if (!parse_index(w->word, (size_t)((slash ? slash : end) - w->word), r->obj->mesh.vertex_count,
                     vertex))
        return throng_refuse_word(w, "the number of a vertex that came before");
    *uv = (throng_uv){0, 0};
    if (!slash || slash + 1 == end || slash[1] == '/') {
        r->obj->has_uvs = false;
        return THRONG_OK;
    }
    const char *second = memchr(slash + 1, '/', (size_t)(end - slash - 1));
    uint32_t index;
    if (!r->uvs ||
        !parse_index(slash + 1, (size_t)((second ? second : end) - slash - 1), r->uv_count, &index))
        return throng_refuse_word(w, "the number of a texture coordinate that came before");
    *uv = r->uvs[index];
    return THRONG_OK;
}

static throng_status read_face(reader *r) {
    throng_uv_mesh *mesh = &r->obj->mesh;
    uint32_t vertices[3], count = 0;
    throng_uv uvs[3];
    for (; throng_next_word(&r->words); count++) {
        uint32_t k = count < 2 ? count : 2, at = 3 * mesh->triangle_count;
        RETURN_IF_FAILED(read_corner(r, &vertices[k], &uvs[k]));
        if (k < 2) continue;
        RETURN_IF_FAILED(check_room(r, mesh->triangle_count,
                                    throng_reserve(NULL, mesh->corners, at + 3) &&
                                        throng_reserve(NULL, mesh->uvs, at + 3)));
        memcpy(mesh->corners + at, vertices, sizeof vertices);
        memcpy(mesh->uvs + at, uvs, sizeof uvs);
        mesh->triangle_count++;
        if (r->obj->group_count) r->obj->groups[r->obj->group_count - 1].triangle_count++;
        vertices[1] = vertices[2];
        uvs[1] = uvs[2];
    }
    return count < 3 ? throng_refuse_word(&r->words, "at least three corners") : THRONG_OK;
}

static throng_status read_group(reader *r) {
    throng_obj *obj = r->obj;
    RETURN_IF_FAILED(
        check_room(r, obj->group_count, throng_reserve(NULL, obj->groups, obj->group_count + 1)));
    throng_obj_group *group = &obj->groups[obj->group_count++];
    group->first_triangle = obj->mesh.triangle_count;
    throng_read_rest(&r->words, group->name, sizeof group->name);
    return THRONG_OK;
}

throng_status throng_obj_load(const char *path, throng_obj *out, throng_error *err) {
    *out = (throng_obj){.has_uvs = true};
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    reader r = {.words = {.path = path, .next = text, .err = err}, .obj = out};
    throng_status status = THRONG_OK;
    while (status == THRONG_OK && throng_next_line(&r.words)) {
        if (throng_word_is(&r.words, "v")) status = read_position(&r);
        else if (throng_word_is(&r.words, "vt")) status = read_uv(&r);
        else if (throng_word_is(&r.words, "f")) status = read_face(&r);
        else if (throng_word_is(&r.words, "g")) status = read_group(&r);
        else if (throng_word_is(&r.words, "mtllib"))
            throng_read_rest(&r.words, out->library, sizeof out->library);
    }
    throng_release(NULL, r.uvs);
    throng_release(NULL, text);
    if (status != THRONG_OK || out->mesh.triangle_count) return status;
    return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                          "there are no faces; expected a Wavefront OBJ mesh");
}

void throng_obj_release(throng_obj *obj) {
    throng_uv_mesh_release(&obj->mesh);
    throng_release(NULL, obj->groups);
    obj->groups = NULL;
}

static throng_status write_numbers(throng_output *output, const char *key, const double *numbers,
                                   int count, throng_error *err) {
    char line[4 * (THRONG_NUMBER_ROOM + 1)], *at = line + snprintf(line, sizeof line, "%s", key);
    for (int i = 0; i < count; i++) {
        *at++ = ' ';
        at = throng_put_fixed(at, numbers[i]);
    }
    *at++ = '\n';
    return throng_output_write(output, line, (size_t)(at - line), err);
}

throng_status throng_obj_write(const throng_uv_mesh *mesh, throng_output *output,
                               throng_error *err) {
    for (const vec3 *p = mesh->positions; p < mesh->positions + mesh->vertex_count; p++)
        RETURN_IF_FAILED(write_numbers(output, "v", (double[]){p->y, p->z, p->x}, 3, err));
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++)
        RETURN_IF_FAILED(
            write_numbers(output, "vt", (double[]){mesh->uvs[c].u, 1 - mesh->uvs[c].v}, 2, err));
    RETURN_IF_FAILED(throng_output_write(output, "s 1\n", 4, err));
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c += 3) {
        const uint32_t *v = mesh->corners + c;
        char line[96];
        int length = snprintf(line, sizeof line, "f %u/%u %u/%u %u/%u\n", v[0] + 1, c + 1, v[1] + 1,
                              c + 2, v[2] + 1, c + 3);
        RETURN_IF_FAILED(throng_output_write(output, line, (size_t)length, err));
    }
    return THRONG_OK;
}
