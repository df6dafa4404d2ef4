// Forming and leaving groups.
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

void throng_leave_group(throng_world *world, uint32_t group) {
    if (!group) return;
    world->grouped--;
    if (--world->groups[group - 1].members) return;
    world->groups[group - 1].next_free = world->free_group;
    world->free_group = group;
}

uint32_t throng_new_group(throng_world *world) {
    uint32_t group = world->free_group;
    if (group) world->free_group = world->groups[group - 1].next_free;
    return group ? group : ++world->group_count;
}

static bool is_listed(const throng_person_id *people, uint32_t count, uint32_t slot) {
    for (uint32_t i = 0; i < count; i++)
        if (people[i].slot == slot) return true;
    return false;
}

throng_status throng_people_group(throng_world *world, const throng_person_id *people,
                                  uint32_t count, throng_error *err) {
    if (!people || count < 1 || count > THRONG_MAX_GROUP)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the group has %u people; expected 1 to %d",
                           people ? count : 0, THRONG_MAX_GROUP);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++)
        status = throng_check_person_id(world, people[i], err);
    if (status != THRONG_OK) return status;
    if (!throng_reserve(&world->def.allocator, world->groups, world->group_count + 1))
        return throng_fail_memory(err);

    throng_command command = {.kind = count > 1 ? THRONG_COMMAND_LEAD : THRONG_COMMAND_JOIN};
    for (uint32_t i = 0; i < count; i++) {
        if (is_listed(people, i, people[i].slot)) continue;
        throng_identity member = throng_identity_of(world, people[i].slot);
        throng_leave_group(world, member.group);
        if (member.radius > command.radius) command.radius = member.radius;
        if (member.wheelchair) command.word = THRONG_IN_WHEELCHAIR;
    }
    command.number = count > 1 ? throng_new_group(world) : 0;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        if (is_listed(people, i, people[i].slot)) continue;
        command.slot = people[i].slot;
        status = throng_give_command(world, command, err);
        command.kind = THRONG_COMMAND_JOIN;
        if (command.number) world->groups[command.number - 1].members++;
        world->grouped += command.number != 0;
    }
    return status;
}
