#include "cluster/travellers.h"

#include "base/memory.h"
#include "base/try.h"
#include "gpu/gpu.h"
#include "mind/troupe.h"
#include "world/guests.h"
#include "world/models.h"

#define PARTY_WORDS 5

uint32_t throng_party_end(const uint64_t *keys, uint32_t first, uint32_t count) {
    uint32_t end = first + 1;
    while (keys[first] >> 32 && end < count && keys[end] >> 32 == keys[first] >> 32) end++;
    return end;
}

size_t throng_batch_bytes(const throng_run *run, uint32_t count) {
    size_t mind =
        run->troupe ? (1 + run->troupe->stride) * sizeof(uint32_t) + sizeof(throng_own_plan) : 0;
    return sizeof count +
           count * ((PARTY_WORDS + THRONG_RECORD_WORDS + 1) * sizeof(uint32_t) + mind);
}

static void pack_person(throng_codec *c, const throng_run *run, uint32_t row) {
    const throng_world *world = run->world;
    throng_record record = throng_record_of(world, row);
    uint32_t slot = throng_slot_of(&record.self);
    record.self.tag &= ~THRONG_SLOT_MASK;
    record.plan.group = 0;
    throng_code_record(c, &record);
    throng_code(c, world->natures ? (uint32_t)world->natures[slot] : 0);
    if (run->troupe) throng_mind_pack(c, run->troupe, slot);
}

void throng_batch_pack(throng_codec *c, const throng_run *run, const uint64_t *keys,
                       uint32_t count) {
    throng_code(c, count);
    for (uint32_t first = 0, end; first < count; first = end) {
        uint32_t index = (uint32_t)(keys[first] >> 32);
        end = throng_party_end(keys, first, count);
        throng_code(c, end - first);
        if (throng_code(c, index != 0)) {
            throng_group group = run->world->groups[index - 1];
            throng_code_group(c, &group);
        }
        for (uint32_t i = first; i < end; i++) pack_person(c, run, (uint32_t)keys[i]);
    }
}

static throng_status damaged(throng_error *err) {
    return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its people");
}

static throng_status unpack_person(throng_codec *c, throng_run *run, uint32_t group,
                                   throng_error *err) {
    throng_world *world = run->world;
    throng_record record = {0};
    throng_code_record(c, &record);
    uint32_t nature = throng_code(c, 0), slot = throng_take_slot(world);
    record.self.tag = (record.self.tag & ~THRONG_SLOT_MASK) | (int32_t)slot;
    record.plan.group = group;
    if (!throng_nature_is_sound(world, nature) || !throng_restore_record(world, record) ||
        (run->troupe && !throng_mind_unpack(c, run->troupe, slot)))
        return damaged(err);
    if (record.self.serial == run->scene->focus.person)
        run->focus_person = (throng_person_id){slot, world->slots[slot].generation};
    return throng_put_nature(world, slot, (int32_t)nature, err);
}

// Takes its size from `*left`.
static throng_status unpack_party(throng_codec *c, throng_run *run, uint32_t *left,
                                  throng_error *err) {
    throng_world *world = run->world;
    uint32_t size = throng_code(c, 0), group = 0;
    if (!size || size > *left || size > THRONG_MAX_GROUP) return damaged(err);
    *left -= size;
    if (throng_code(c, 0)) {
        if (!throng_reserve(&world->def.allocator, world->groups, world->group_count + 1))
            return throng_fail_memory(err);
        group = throng_new_group(world);
        world->groups[group - 1] = (throng_group){0};
        throng_code_group(c, &world->groups[group - 1]);
        if (!throng_is_radius(world->groups[group - 1].radius)) return damaged(err);
    }
    while (size--) RETURN_IF_FAILED(unpack_person(c, run, group, err));
    return THRONG_OK;
}

throng_status throng_batch_unpack(throng_codec *c, throng_run *run, throng_error *err) {
    throng_world *world = run->world;
    uint32_t count = throng_code(c, 0);
    if (!throng_codec_holds(c, count, THRONG_RECORD_WORDS)) return damaged(err);
    if (count > world->room - world->count)
        return throng_fail(err, THRONG_FULL, "a rank must hold %u people; expected at most %u",
                           world->count + count, world->room);
    RETURN_IF_FAILED(throng_open_rows(world, count, err));
    if (world->gpu) throng_gpu_fetch_walkers(world->gpu);
    uint32_t first_row = world->row_count;
    while (count) RETURN_IF_FAILED(unpack_party(c, run, &count, err));
    if (c->at != c->size) return damaged(err);
    if (!world->gpu) return THRONG_OK;
    throng_gpu_send_walkers(world->gpu);
    throng_gpu_send_groups(world->gpu);
    return throng_gpu_send_rows(world->gpu, first_row, 0, world->slot_count, err);
}
