// Somebody walks across a room and waves. A host that draws people itself would skin its meshes
// with these joints; this one prints where a hand and a heel are.
//   cc poses.c $(pkg-config --cflags --libs throng) -o poses
#include <stdio.h>
#include <string.h>
#include <throng/throng.h>

static int fail(const throng_error *err) {
    fprintf(stderr, "%s\n", err->message);
    return 1;
}

static uint32_t joint_named(const char *name) {
    uint32_t joint = 0;
    while (strcmp(throng_pose_joint_name(joint), name) != 0) joint++;
    return joint;
}

int main(void) {
    const throng_point room[] = {{0, 0}, {8, 0}, {8, 4}, {0, 4}};
    throng_error err;
    throng_place *place;
    if (throng_place_create(&(throng_ring){room, 4, THRONG_OUTLINE}, 1, NULL, &place, &err))
        return fail(&err);

    throng_world_def def;
    throng_world_def_init(&def);
    def.place = place;
    throng_person_def walker;
    throng_person_def_init(&walker);
    walker.position = (throng_point){1, 2};
    throng_world *world;
    throng_person_id id;
    if (throng_world_create(&def, &world, &err) || throng_person_add(world, &walker, &id, &err) ||
        throng_person_set_goal(world, id, 0, (throng_point){4, 2}, THRONG_STAY, &err))
        return fail(&err);

    throng_frame *frame;
    throng_poser *poser;
    if (throng_frame_create(1, NULL, &frame, &err) || throng_poser_create(NULL, &poser, &err) ||
        throng_frame_set_styles(frame, 1, 1, "happy", &err))
        return fail(&err);
    throng_frame_set_place(frame, place);

    const uint32_t hand = joint_named("right_hand");
    bool has_waved = false;
    for (int tick = 1; tick <= 60; tick++) {
        // Record every tick, since strides follow the ground that is covered.
        double time = tick * def.time_step;
        throng_person person;
        if (throng_world_step(world, &err)) return fail(&err);
        uint32_t count = throng_world_read(world, &person, 1, sizeof person);
        if (throng_frame_record(frame, time, &person, count, sizeof person, &err))
            return fail(&err);
        if (person.status == THRONG_ARRIVED && !has_waved) {
            if (throng_frame_act(frame, person.serial, "wave", 2.5, &err)) return fail(&err);
            has_waved = true;
        }
        if (tick % 5) continue;

        // Any time between the last two records can be posed.
        throng_person_pose pose;
        throng_frame_seek(frame, time - def.time_step / 2);
        if (throng_poser_read(poser, frame, NULL, &pose, 1, sizeof pose, &err)) return fail(&err);
        printf("%.2f s: left heel at x = %.2f, right hand at z = %.2f\n", pose.time,
               pose.x + pose.soles[0][0][0], pose.z + pose.joints[hand][2][3]);
    }
    throng_poser_destroy(poser);
    throng_frame_destroy(frame);
    throng_world_destroy(world);
    throng_place_destroy(place);
    return 0;
}
