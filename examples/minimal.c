// Fifty people cross a room with a pillar in it.
//   cc minimal.c $(pkg-config --cflags --libs throng) -o minimal
#include <stdio.h>
#include <throng/throng.h>

static int fail(const throng_error *err) {
    fprintf(stderr, "%s\n", err->message);
    return 1;
}

int main(void) {
    const throng_point room[] = {{0, 0}, {30, 0}, {30, 11}, {0, 11}};
    const throng_point pillar[] = {{13, 3}, {17, 3}, {17, 8}, {13, 8}};
    const throng_ring rings[] = {{room, 4, THRONG_OUTLINE}, {pillar, 4, THRONG_OBSTACLE}};
    throng_error err;
    throng_place *place;
    if (throng_place_create(rings, 2, NULL, &place, &err)) return fail(&err);

    throng_world_def def;
    throng_world_def_init(&def);
    def.place = place;
    throng_world *world;
    if (throng_world_create(&def, &world, &err)) return fail(&err);

    throng_person_def person;
    throng_person_def_init(&person);
    for (int i = 0; i < 50; i++) {
        int column = i / 10, row = i % 10;
        person.position = (throng_point){1 + column, 1 + row};
        throng_point goal = {25 + column, 1 + row};
        throng_person_id id;
        if (throng_person_add(world, &person, &id, &err) ||
            throng_person_set_goal(world, id, 0, goal, THRONG_LEAVE, &err))
            return fail(&err);
    }

    throng_person people[50];
    for (uint32_t second = 1, count = 50; count > 0; second++) {
        if (throng_world_advance(world, 1.0, &err)) return fail(&err);
        count = throng_world_read(world, people, 50, sizeof *people);
        printf("%2u s: %2u walking\n", second, count);
    }
    throng_world_destroy(world);
    throng_place_destroy(place);
    return 0;
}
