#include "formats/rigged_obj.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/path.h"
#include "formats/png.h"
#include "formats/rest_bones.h"
#include "formats/words.h"
#include "people/repose.h"
#include "people/rig_images.h"
#include "people/welder.h"

enum { JOINT_IMAGE = THRONG_JOINT_COUNT, IMAGES }; // The weights come first.

typedef struct file_name {
    char text[48];
} file_name;

static file_name name_of(int image) {
    file_name name = {"joints.png"};
    if (image != JOINT_IMAGE)
        (void)snprintf(name.text, sizeof name.text, "weights_%s.png", throng_joint_name(image));
    return name;
}

// ---- Writing ----

static throng_status write_all(const char *folder, const throng_texture *images,
                               const throng_uv_mesh *mesh, throng_output **outputs,
                               throng_error *err) {
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, folder, 0, "cannot make this folder: %s",
                              strerror(errno));
    for (int i = 0; i <= IMAGES; i++) {
        RETURN_IF_FAILED(throng_output_open_new(
            throng_path_join(folder, i < IMAGES ? name_of(i).text : "body.obj").text, &outputs[i],
            err));
        RETURN_IF_FAILED(i < IMAGES ? throng_png_write(images[i].pixels, images[i].width,
                                                       images[i].height, outputs[i], err)
                                    : throng_obj_write(mesh, outputs[i], err));
        RETURN_IF_FAILED(throng_output_finish(outputs[i], err));
    }
    for (int i = 0; i <= IMAGES; i++) RETURN_IF_FAILED(throng_output_publish(outputs[i], err));
    return THRONG_OK;
}

throng_status throng_rig_write(const char *folder, const throng_look *look, throng_error *err) {
    throng_texture images[IMAGES] = {0};
    throng_output *outputs[IMAGES + 1] = {0};
    throng_uv_mesh mesh;
    bool made = throng_bare_body(look, &mesh) && throng_paint_weight_images(images) &&
                throng_paint_joint_image(&images[JOINT_IMAGE]);
    throng_status status =
        made ? write_all(folder, images, &mesh, outputs, err) : throng_fail_memory(err);
    for (int i = 0; i <= IMAGES; i++) throng_output_close(outputs[i]);
    for (int i = 0; i < IMAGES; i++) throng_release(NULL, images[i].pixels);
    throng_uv_mesh_release(&mesh);
    return status;
}

// ---- Applying ----

static double span(const vec3 *joints, int from, int to) {
    return vec3_length(vec3_sub(joints[from], joints[to]));
}

// In any pose, the back rises from the hips and each limb is about as long as its twin.
static bool make_a_body(const vec3 *joints) {
    static const int bones[][2] = {{THRONG_LEFT_SHOULDER, THRONG_RIGHT_SHOULDER},
                                   {THRONG_LEFT_ELBOW, THRONG_RIGHT_ELBOW},
                                   {THRONG_LEFT_HIP, THRONG_RIGHT_HIP},
                                   {THRONG_LEFT_KNEE, THRONG_RIGHT_KNEE}};
    bool sound =
        span(joints, THRONG_HIPS, THRONG_SPINE) < span(joints, THRONG_HIPS, THRONG_CHEST) &&
        span(joints, THRONG_HIPS, THRONG_CHEST) < span(joints, THRONG_HIPS, THRONG_HEAD);
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        double left = span(joints, bones[i][0], bones[i][0] + 1),
               right = span(joints, bones[i][1], bones[i][1] + 1);
        sound = sound && left < 2 * right && right < 2 * left;
    }
    return sound;
}

static throng_status apply_images(const char *path, const char *folder, throng_texture *images,
                                  throng_obj *obj, vec3 *joints, throng_error *err) {
    if (!obj->has_uvs)
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "some faces have no texture coordinates; expected the UV layout of the rig's images");
    for (int i = JOINT_IMAGE; i >= 0; i--) {
        throng_path own = folder ? throng_path_join(folder, name_of(i).text)
                                 : throng_path_beside(path, name_of(i).text);
        if (!throng_is_file(own.text))
            return throng_fail_at(
                err, THRONG_BAD_INPUT, path, 0,
                "an OBJ mesh has no rig, and %.600s is missing; `throng rig "
                "--write` makes the images that give it one. For MakeHuman, name its folder",
                own.text);
        RETURN_IF_FAILED(throng_image_load(own.text, &images[i], err));
    }
    if (throng_layout_layers(&obj->mesh) > THRONG_MOST_LAYERS)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "its faces lie over one another in the UV layout; expected each to "
                              "have a place of its own");
    uint32_t missing = throng_find_joints(&obj->mesh, &images[JOINT_IMAGE], joints);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        throng_colour c = throng_joint_colour(j);
        if (missing >> j & 1)
            return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                                  "no part of it is #%02x%02x%02x in joints.png, the colour of %s; "
                                  "expected the image and the mesh to have one UV layout",
                                  c.r, c.g, c.b, throng_joint_name(j));
    }
    if (!make_a_body(joints))
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "its joints make no person; expected the UV layout of joints.png");
    return throng_find_weights(&obj->mesh, images, joints) ? THRONG_OK : throng_fail_memory(err);
}

throng_status throng_rig_apply(const char *path, const char *folder, throng_obj *obj,
                               vec3 joints[THRONG_JOINT_COUNT], throng_error *err) {
    *obj = (throng_obj){0};
    if (!throng_has_extension(path, ".obj"))
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "expected a mesh whose name ends in .obj");
    RETURN_IF_FAILED(throng_obj_load(path, obj, err));
    throng_texture images[IMAGES] = {0};
    throng_status status = apply_images(path, folder, images, obj, joints, err);
    for (int i = 0; i < IMAGES; i++) throng_release(NULL, images[i].pixels);
    return status;
}

// ---- As a family ----

// Any of the file's axes may be up, and any other forwards.
static vec3 nearest_axis(vec3 v) {
    double x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
    return vec3_unit(x >= y && x >= z ? (vec3){v.x, 0, 0}
                     : y >= z         ? (vec3){0, v.y, 0}
                                      : (vec3){0, 0, v.z});
}

static void stand_upright(throng_uv_mesh *mesh, vec3 *joints) {
    vec3 up = nearest_axis(vec3_sub(joints[THRONG_HEAD], joints[THRONG_HIPS]));
    vec3 across = vec3_sub(joints[THRONG_LEFT_SHOULDER], joints[THRONG_RIGHT_SHOULDER]);
    vec3 left = vec3_unit(vec3_step(across, up, -vec3_dot(across, up))),
         forwards = vec3_cross(left, up);
    for (uint32_t i = 0; i < mesh->vertex_count + THRONG_JOINT_COUNT; i++) {
        vec3 *p = i < mesh->vertex_count ? &mesh->positions[i] : &joints[i - mesh->vertex_count];
        *p = (vec3){vec3_dot(*p, forwards), vec3_dot(*p, left), vec3_dot(*p, up)};
    }
}

static void come_to_rest(throng_uv_mesh *mesh, vec3 *joints) {
    throng_source_bone bones[THRONG_JOINT_COUNT];
    float moves[THRONG_JOINT_COUNT][3][4];
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        bool arm = j == THRONG_LEFT_SHOULDER || j == THRONG_RIGHT_SHOULDER,
             leg = j == THRONG_LEFT_HIP || j == THRONG_RIGHT_HIP;
        bones[j] = (throng_source_bone){arm   ? THRONG_CHEST
                                        : leg ? THRONG_HIPS
                                              : j - 1,
                                        j,
                                        {joints[j].x, joints[j].y, joints[j].z}};
    }
    throng_rest_bones(bones, THRONG_JOINT_COUNT, moves);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) joints[j] = throng_move_by(moves[j], joints[j]);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        vec3 sum = {0, 0, 0};
        for (int j = 0; j < THRONG_JOINT_COUNT; j++)
            sum = vec3_step(sum, throng_move_by(moves[j], mesh->positions[v]), mesh->weights[v][j]);
        mesh->positions[v] = sum;
    }
}

// The first material's picture, if there is one.
static void load_texture(const char *path, const throng_obj *obj, throng_character *c) {
    if (!obj->library[0]) return;
    throng_path library = throng_path_beside(path, obj->library);
    throng_error why;
    char *text = NULL, name[300] = "";
    throng_status status = throng_text_load(library.text, &text, &why);
    for (throng_words w = {.next = text}; status == THRONG_OK && !name[0] && throng_next_line(&w);)
        if (throng_word_is(&w, "map_Kd")) throng_read_rest(&w, name, sizeof name);
    throng_release(NULL, text);
    if (name[0] && throng_reserve(NULL, c->textures, 1)) {
        status = throng_image_load(throng_path_beside(library.text, name).text, c->textures, &why);
        c->texture_count = status == THRONG_OK;
    }
    if (status != THRONG_OK)
        throng_character_warn(c, path, "it is drawn with no texture: %s", why.message);
}

static throng_status fill_character(const char *path, throng_obj *obj, vec3 *joints,
                                    throng_character *c, throng_error *err) {
    throng_uv_mesh *mesh = &obj->mesh;
    stand_upright(mesh, joints);
    come_to_rest(mesh, joints);
    if (!throng_stand_figure(mesh->positions, mesh->vertex_count, mesh->corners,
                             3 * mesh->triangle_count, 3 * mesh->triangle_count, joints,
                             &c->skeleton))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "its joints make no standing person; expected the UV layout of joints.png");
    load_texture(path, obj, c);
    throng_piece piece = {.texture = 0, .colour = {1, 1, 1, 1}, .role = THRONG_ROLE_WHOLE};
    if (!c->texture_count) {
        piece.texture = THRONG_NO_TEXTURE;
        for (int k = 0; k < 3; k++) piece.colour[k] = 0.4F;
    }
    throng_welder welder = throng_welder_of(c, mesh->vertex_count);
    throng_welder_begin(&welder, piece);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        throng_welder_add(&welder, mesh->corners[i], mesh->uvs[i]);
    vec3 *normals = throng_allocate(NULL, mesh->vertex_count, sizeof *normals);
    bool made = normals && !welder.failed;
    if (made)
        throng_find_normals(mesh->positions, mesh->vertex_count, mesh->corners,
                            mesh->triangle_count, normals);
    for (uint32_t v = 0; made && v < c->vertex_count; v++) {
        uint32_t point = welder.sources[v];
        throng_put_vec3(c->vertices[v].position, mesh->positions[point]);
        throng_put_vec3(c->vertices[v].normal, normals[point]);
        throng_keep_heaviest(mesh->weights[point], c->vertices[v].joints, c->vertices[v].weights);
    }
    c->one_body = true;
    throng_release(NULL, normals);
    throng_welder_release(&welder);
    return made ? THRONG_OK : throng_fail_memory(err);
}

throng_status throng_rigged_obj_load(const char *path, throng_character **out, throng_error *err) {
    throng_obj obj;
    vec3 joints[THRONG_JOINT_COUNT];
    *out = NULL;
    throng_status status = throng_rig_apply(path, NULL, &obj, joints, err);
    throng_character *character = throng_allocate(NULL, 1, sizeof *character);
    if (status == THRONG_OK)
        status = character ? fill_character(path, &obj, joints, character, err)
                           : throng_fail_memory(err);
    throng_obj_release(&obj);
    if (status == THRONG_OK) *out = character;
    else throng_character_destroy(character);
    return status;
}
