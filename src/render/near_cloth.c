#include "render/near_cloth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "motion/motes.h"
#include "people/cloth_fit.h"
#include "people/vector.h"
#include "render/crowd_list.h"
#include "render/guild.h"

// Cloth fades in from the baked drape as somebody grows by this factor on screen.
#define FADE 1.25F
#define LONGEST_GAP 0.26 // Seconds between pictures. After more, cloth is settled afresh,
#define FASTEST 15.0     // as it is for somebody who moved at more metres a second than this.

enum { RECORD_TEXELS = sizeof(throng_record) / sizeof(throng_cloth_vertex) };
_Static_assert(sizeof(throng_cloth_vertex) == 16 && sizeof(throng_cloth_spans) == 16, "one texel");

_Static_assert(offsetof(throng_record, cloth) + THRONG_PASS_COUNT * sizeof(throng_cloth_spans) ==
                   sizeof(throng_record),
               "the shader looks for the spans at the end of a record");

typedef struct candidate {
    uint32_t figure, record;
    float feet[3];
    float pixels; // As the level is chosen by.
    uint8_t levels[THRONG_PASS_COUNT];
} candidate;

typedef struct slot {
    throng_cloth *cloth;
    bool worn, kept;
    throng_figure figure; // At the last picture.
    throng_look look;
    throng_pose pose;
} slot;

struct throng_near_cloth {
    throng_family *family;
    bool hangs[THRONG_PART_COUNT];
    double time;        // Of the last picture.
    float least_pixels; // Of those whose cloth moves.
    slot slots[THRONG_MOST_CLOTHS];
    // Nearest first. One more than can move is kept, to tell how far the others have faded in.
    candidate wearers[THRONG_MOST_CLOTHS + 1];
    uint32_t wearer_count;
    float outdone; // The pixels of the first whom a guild has left out, or 0.
};

throng_near_cloth *throng_near_cloth_create(throng_family *family) {
    throng_near_cloth *near = throng_allocate(NULL, 1, sizeof *near);
    if (!near) {
        throng_family_destroy(family);
        return NULL;
    }
    near->family = family;
    for (int part = 0; part < THRONG_PART_COUNT; part++)
        near->hangs[part] = throng_part_hangs(family, part);
    return near;
}

void throng_near_cloth_destroy(throng_near_cloth *near) {
    if (!near) return;
    for (int i = 0; i < THRONG_MOST_CLOTHS; i++) throng_cloth_destroy(near->slots[i].cloth);
    throng_family_destroy(near->family);
    throng_release(NULL, near);
}

bool throng_near_cloth_moves(const throng_near_cloth *near, const throng_look *look,
                             uint32_t level) {
    return near && level <= THRONG_LAST_CLOTH_LEVEL && look->family == 0 &&
           (near->hangs[look->outfit.top] || near->hangs[look->outfit.bottom]);
}

void throng_near_cloth_start(throng_near_cloth *near) {
    if (near) near->wearer_count = 0;
}

void throng_near_cloth_offer(throng_near_cloth *near, const throng_view *view,
                             const throng_figure *figure, uint32_t index, uint32_t record,
                             const uint8_t *levels) {
    if (!throng_near_cloth_moves(near, figure->look, levels[THRONG_PASS_COLOUR])) return;
    near->least_pixels = view->ladder.forced ? 1e-3F
                                             : throng_crowd_least_pixels(view->ladder.quality,
                                                                         THRONG_LAST_CLOTH_LEVEL);
    vec3 feet = {figure->x - view->origin[0], figure->y - view->origin[1],
                 figure->z - view->origin[2]};
    vec3 eye = {view->eye[0], view->eye[1], view->eye[2] - figure->traits.height / 2};
    double distance = fmax(vec3_length(vec3_sub(feet, eye)), 0.01);
    const candidate wearer = {index,
                              record,
                              {(float)feet.x, (float)feet.y, (float)feet.z},
                              (float)(THRONG_BASE_HEIGHT * view->pixels_per_metre / distance),
                              {levels[0], levels[1]}};
    uint32_t at = near->wearer_count;
    if (at <= THRONG_MOST_CLOTHS) near->wearer_count++;
    for (; at > 0 && near->wearers[at - 1].pixels < wearer.pixels; at--)
        if (at <= THRONG_MOST_CLOTHS) near->wearers[at] = near->wearers[at - 1];
    if (at <= THRONG_MOST_CLOTHS) near->wearers[at] = wearer;
}

static slot *slot_of(throng_near_cloth *near, uint32_t serial) {
    for (slot *s = near->slots; s < near->slots + THRONG_MOST_CLOTHS; s++)
        if (s->worn && s->figure.serial == serial) return s;
    return NULL;
}

static void free_slots(throng_near_cloth *near, const throng_frame *frame, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        slot *s = slot_of(near, throng_frame_figure(frame, near->wearers[i].figure).serial);
        if (s) s->kept = true;
    }
    for (slot *s = near->slots; s < near->slots + THRONG_MOST_CLOTHS; s++) {
        s->worn = s->kept;
        s->kept = false;
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

static throng_cloth *move_cloth(throng_near_cloth *near, const throng_frame *frame,
                                const throng_figure *figure, uint32_t index) {
    slot *s = slot_of(near, figure->serial);
    if (!s)
        for (s = near->slots; s->worn;) s++;
    if (!s->cloth) s->cloth = throng_cloth_create(near->family);
    if (!s->cloth) return NULL;
    throng_pose pose;
    throng_frame_pose(frame, index, &pose);
    const throng_seat seat = throng_seat_of(figure, &pose);
    throng_cloth_set_seat(
        s->cloth, figure->wheelchair || figure->has_seat || figure->has_fixed_seat ? &seat : NULL);
    const double shift[3] = {figure->x - s->figure.x, figure->y - s->figure.y,
                             figure->z - s->figure.z};
    double seconds = throng_frame_time(frame) - near->time;
    bool follows = s->worn && same_bytes(&s->look, figure->look, sizeof s->look) &&
                   seconds <= LONGEST_GAP &&
                   hypot(hypot(shift[0], shift[1]), shift[2]) <= FASTEST * seconds;
    if (follows && seconds > 1e-6) {
        throng_cloth_advance(s->cloth, &pose, shift, seconds);
    } else if (!follows || !same_bytes(&s->pose, &pose, sizeof pose)) {
        const double velocity[3] = {figure->speed * cosf(figure->heading),
                                    figure->speed * sinf(figure->heading)};
        throng_cloth_begin(s->cloth, figure->look, &pose, velocity);
    }
    s->worn = true;
    s->figure = *figure;
    memcpy(&s->look, figure->look, sizeof s->look);
    s->pose = pose;
    return s->cloth;
}

static bool place_cloth(throng_cloth *cloth, const candidate *wearer, double share,
                        throng_crowd_list *list, uint32_t most_records) {
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        uint32_t level = wearer->levels[pass], first = list->record_count + list->cloth_records;
        if (level >= THRONG_LEVEL_COUNT) continue;
        throng_cloth_spans spans = {.first_texel = first * RECORD_TEXELS};
        for (int layer = 0; layer < THRONG_LAYER_COUNT; layer++) {
            const throng_part_mesh *mesh = throng_cloth_mesh(cloth, layer, level);
            if (!mesh) continue;
            spans.first_vertices[layer] = mesh->first_vertex;
            spans.counts[layer] = (uint16_t)mesh->vertex_count;
        }
        uint32_t room = (spans.counts[0] + spans.counts[1] + RECORD_TEXELS - 1) / RECORD_TEXELS;
        if (first + room > most_records) return true; // The baked drape has to do.
        if (!throng_reserve(NULL, list->records, first + room)) return false;
        throng_cloth_vertex *vertices =
            memset(&list->records[first], 0, room * sizeof(throng_record));
        for (int layer = 0; layer < THRONG_LAYER_COUNT; vertices += spans.counts[layer++])
            if (spans.counts[layer] &&
                !throng_cloth_place(cloth, layer, level, wearer->feet, share, vertices))
                return false;
        list->cloth_records += room;
        list->records[wearer->record].cloth[pass] = spans;
    }
    // Thighs would come through the baked drape, which never rides up to show them.
    if (share < 0.4) return true;
    throng_crowd_list_swap(list, wearer->record, THRONG_PART_LEGS, THRONG_PART_WHOLE_LEGS);
    throng_crowd_list_swap(list, wearer->record, THRONG_EXTRA_SHINS, THRONG_PART_WHOLE_LEGS);
    return true;
}

// ---- In a guild ----

static int larger_first(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a < b) - (a > b);
}

static void keep_nearest(throng_near_cloth *near, throng_guild *guild) {
    for (uint32_t i = 0; i < near->wearer_count; i++)
        throng_guild_add(guild, &near->wearers[i].pixels, sizeof(float));
    size_t count;
    float *all = throng_guild_pool(guild, THRONG_TO_ALL, sizeof *all, &count);
    if (count) qsort(all, count, sizeof *all, larger_first);
    near->outdone = count > THRONG_MOST_CLOTHS ? all[THRONG_MOST_CLOTHS] : 0;
    while (near->wearer_count && near->wearers[near->wearer_count - 1].pixels <= near->outdone)
        near->wearer_count--;
}

typedef struct luggage {
    slot slot; // Its pointers mean nothing to the new owner.
    throng_cage cage;
} luggage;

// The guild has worn no more than one renderer has slots, so one is free.
static bool unpack(throng_near_cloth *near, const luggage *sent) {
    slot *s = near->slots;
    while (s->worn) s++;
    throng_cloth *cloth = s->cloth ? s->cloth : throng_cloth_create(near->family);
    if (!cloth) return false;
    memcpy(s, &sent->slot, sizeof *s);
    s->cloth = cloth;
    throng_cloth_begin(cloth, &s->look, &s->pose, (const double[3]){0});
    *throng_cloth_cage(cloth) = sent->cage;
    return true;
}

void throng_near_cloth_agree(throng_near_cloth *near, throng_guild *guild,
                             const throng_frame *frame) {
    keep_nearest(near, guild);
    for (slot *s = near->slots; s < near->slots + THRONG_MOST_CLOTHS; s++) {
        if (!s->worn || throng_frame_has(frame, s->figure.serial)) continue;
        throng_guild_add(guild, &(luggage){*s, *throng_cloth_cage(s->cloth)}, sizeof(luggage));
        s->worn = false;
    }
    size_t count;
    const luggage *all = throng_guild_pool(guild, THRONG_TO_ALL, sizeof *all, &count);
    for (size_t i = 0; i < count; i++)
        if (throng_frame_has(frame, all[i].slot.figure.serial) && !unpack(near, &all[i]))
            throng_guild_lack_memory(guild);
}

// ---- Each picture ----

bool throng_near_cloth_finish(throng_near_cloth *near, const throng_frame *frame,
                              throng_crowd_list *list, uint32_t most_records) {
    if (!near) return true;
    uint32_t count = near->wearer_count;
    float outdone = count > THRONG_MOST_CLOTHS ? near->wearers[--count].pixels : near->outdone;
    free_slots(near, frame, count);
    bool done = true;
    for (const candidate *w = near->wearers; done && w < near->wearers + count; w++) {
        // Only full detail gives a fine mesh to somebody smaller, and it has no coarser to fade to.
        float from = fmaxf(outdone, w->levels[THRONG_PASS_COLOUR] > 0 ? near->least_pixels : 1e-3F);
        const throng_figure figure = throng_frame_figure(frame, w->figure);
        throng_cloth *cloth = move_cloth(near, frame, &figure, w->figure);
        done = cloth &&
               place_cloth(cloth, w, smooth_ramp(from, FADE * from, w->pixels), list, most_records);
    }
    near->time = throng_frame_time(frame);
    return done;
}
