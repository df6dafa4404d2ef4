#include "check_character.h"

#include <stdio.h>

#include "clip_report.h"
#include "commands.h"
#include "formats/character_file.h"
#include "formats/humanoid.h"
#include "formats/json.h"
#include "formats/plan.h"
#include "render/fixture_mesh.h"

static json_t *character_as_json(const throng_character_info *info,
                                 const throng_rig_report *report) {
    json_t *joints = json_object(), *warnings = json_array();
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        if (report->nodes[j][0])
            json_object_set_new(joints, throng_joint_name(j), throng_json_text(report->nodes[j]));
    for (const char *const *warning = info->warnings; *warning; warning++)
        json_array_append_new(warnings, throng_json_text(*warning));
    return json_pack("{ss ss si si si si ss? so so}", "kind", "character", "format", report->format,
                     "vertices", (int)info->vertices, "triangles", (int)info->triangles, "pieces",
                     (int)info->pieces, "textures", (int)info->textures, "joints_found_by",
                     report->method, "joints", joints, "warnings", warnings);
}

static void describe_character(const char *path, const throng_character_info *info,
                               const throng_rig_report *report) {
    printf("%s: a character, from %s\n  vertices %u, triangles %u, pieces %u, textures %u\n", path,
           report->format, info->vertices, info->triangles, info->pieces, info->textures);
    if (!report->method) return;
    printf("  joints, found by the rig's %s:\n", report->method);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        printf("    %-15s %s\n", throng_joint_name(j),
               report->nodes[j][0] ? report->nodes[j] : "-");
}

// Whether it is several metres across along two of its axes, whichever is up.
static bool is_spacious(const char *path) {
    throng_fixture *mesh;
    if (throng_fixture_load(path, &mesh, NULL) != THRONG_OK) return false;
    int long_sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            least = fminf(least, mesh->vertices[i].position[axis]);
            most = fmaxf(most, mesh->vertices[i].position[axis]);
        }
        long_sides += most - least >= 3;
    }
    throng_fixture_destroy(mesh);
    return long_sides >= 2;
}

bool is_character(const char *path, bool has_settings) {
    if (!throng_character_recognise(path)) return false;
    if (!throng_plan_format_of(path, NULL)) return true;
    if (has_settings) return false;
    if (!is_spacious(path)) return true;
    throng_character *character;
    if (throng_character_read(path, &character, NULL, NULL) != THRONG_OK) return false;
    throng_character_destroy(character);
    return true;
}

throng_status check_character(const char *path, bool as_json, throng_error *err) {
    throng_character *character;
    throng_rig_report report;
    throng_character_info info;
    throng_status status = throng_character_read(path, &character, &report, err);
    if (status != THRONG_OK) return report.has_no_mesh ? check_clip(path, as_json, err) : status;
    throng_character_describe(character, &info, sizeof info);
    for (const char *const *warning = info.warnings; *warning; warning++) print_message(*warning);
    if (as_json) status = print_json(character_as_json(&info, &report), err);
    else describe_character(path, &info, &report);
    throng_character_destroy(character);
    return status;
}
