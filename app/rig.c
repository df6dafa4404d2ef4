// throng rig: writes the images that rig the built-in family, or applies such images to a mesh.
#include <stdio.h>

#include "base/try.h"
#include "commands.h"
#include "formats/rigged_obj.h"
#include "people/rig_images.h"

static throng_status print_joints(const char *mesh, const char *folder, throng_error *err) {
    throng_obj obj;
    vec3 joints[THRONG_JOINT_COUNT];
    throng_status status = throng_rig_apply(mesh, folder, &obj, joints, err);
    throng_obj_release(&obj);
    RETURN_IF_FAILED(status);
    printf("joint,colour,x,y,z\n");
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        throng_colour c = throng_joint_colour(j);
        printf("%s,#%02x%02x%02x,%.4f,%.4f,%.4f\n", throng_joint_name(j), c.r, c.g, c.b,
               joints[j].x, joints[j].y, joints[j].z);
    }
    return THRONG_OK;
}

throng_status command_rig(char **arguments, throng_error *err) {
    static const char *const sexes[] = {"male", "female", NULL};
    const char *write = NULL, *mesh = NULL, *images = NULL;
    int female = 0;
    double age = 25, height = NAN, build = 0;
    const option options[] = {
        {"--write", "FOLDER", "Write joints.png, the weight images and body.obj", .text = &write},
        {"--sex", NULL, "Of that body. Default male", .word = &female, .words = sexes},
        {"--age", "YEARS", "Default 25", .number = &age, .low = 5, .high = 90},
        {"--height", "METRES", "Default: the median for the sex and age", .number = &height,
         .low = 0.9, .high = 2.12},
        {"--build", "N", "From -1, thin, to 1, obese. Default 0", .number = &build, .low = -1,
         .high = 1},
        {"--apply", "MESH.obj", "Print the joints that the images give this mesh", .text = &mesh},
        {"--images", "FOLDER", "Where they are. Default beside the mesh", .text = &images},
        {0}};
    const command_syntax syntax = {
        .name = "rig",
        .about = "Rigging in texture space. A joint image and weight images rig any mesh that has "
                 "their UV\nlayout. Keep them beside the mesh, and it loads as a family.",
        .examples = "  throng rig --write rig --age 8\n"
                    "  throng rig --apply sculpted.obj --images rig\n"
                    "  throng people --family rig/body.obj --count 6 --sheet rigged.png\n",
        .options = options};
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    if (!write && !mesh)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng rig: there is nothing to do; expected --write or --apply");
    if (isnan(height)) height = throng_median_height(female, age);
    const throng_traits traits = {
        .female = female, .age = (float)age, .height = (float)height, .build = (float)build};
    const throng_look look = throng_bare_look(traits);
    if (write) RETURN_IF_FAILED(throng_rig_write(write, &look, err));
    return mesh ? print_joints(mesh, images, err) : THRONG_OK;
}
