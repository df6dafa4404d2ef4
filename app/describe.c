#include "describe.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "describe_plan.h"
#include "formats/json.h"
#include "scene/keys.h"
#include "scene/scene.h"

// ---- Facts ----

typedef struct ground_facts {
    uint32_t parts, holes, corners;
} ground_facts;

static ground_facts count_ground(const throng_scene *scene) {
    ground_facts facts = {0};
    for (uint32_t storey = 0, count; storey < scene->storey_count; storey++) {
        const throng_ring *rings =
            throng_area_rings(throng_place_ground(scene->place, storey), &count);
        for (uint32_t i = 0; i < count; i++) {
            ++*(rings[i].kind == THRONG_OUTLINE ? &facts.parts : &facts.holes);
            facts.corners += rings[i].count;
        }
    }
    return facts;
}

static uint32_t count_changes(const throng_scene *scene, uint32_t barrier) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->change_count; i++)
        count += scene->changes[i].barrier == barrier;
    return count;
}

static uint32_t count_people(const throng_scene *scene) {
    return scene->people - scene->replay.unused_ids;
}

static const char *kind_of(const throng_scene *scene) {
    return scene->is_plan ? "plan" : scene->is_recording ? "recording" : "scene";
}

static bool is_service(const throng_link_def *link) { return link->kind >= THRONG_LIFT; }

// ---- Text ----

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

// Names are the user's, and may hold anything.
static throng_excerpt shown(const char *name) { return throng_excerpt_of(name, strlen(name)); }

static void print_storeys(const throng_scene *scene) {
    for (uint32_t i = 0; i < scene->storey_count && scene->storey_count > 1; i++)
        printf("  storey         %s: %.2f square metres at z = %g\n",
               shown(scene->storey_names[i]).text,
               throng_area_size(throng_place_ground(scene->place, i)),
               throng_place_height(scene->place, i));
}

static void print_links(const throng_scene *scene) {
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(scene->place, i, &link, sizeof link); i++) {
        printf("  %-14s %s: %g m wide", throng_key_word_at(KEY_KIND, (int)link.kind),
               shown(scene->link_names[i]).text, link.width);
        if (link.from_storey != link.to_storey)
            printf(", from %s to %s", shown(scene->storey_names[link.from_storey]).text,
                   shown(scene->storey_names[link.to_storey]).text);
        if (is_service(&link)) printf(", %u at a time in %g s", link.capacity, link.seconds);
        printf("%s\n", link.one_way ? ", one way" : "");
    }
}

static void print_barriers(const throng_scene *scene) {
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        const throng_barrier *barrier = &scene->barriers[i];
        printf("  barrier        %s: %s at first", shown(barrier->name).text,
               barrier->closed ? "closed" : "open");
        if (scene->storey_count > 1)
            printf(", on %s", shown(scene->storey_names[barrier->storey]).text);
        uint32_t changes = count_changes(scene, i);
        printf(", with %u event%s\n", changes, plural(changes));
    }
}

static void print_recordings(const throng_replay *replay) {
    for (uint32_t i = 0; i < replay->playback_count; i++) {
        const throng_recording *r = &replay->playbacks[i].recording;
        printf("  recorded       %s: %s, in units of %g m at %g frames a second\n",
               shown(throng_file_name(r->file)).text, r->layout, r->unit, r->frame_rate);
        printf("                 %u people in %u rows, from %.10g to %.10g s, within [%.2f, %.2f, "
               "%.2f, %.2f]\n",
               r->people, r->fix_count, r->start, r->end, r->bounds.x0, r->bounds.y0, r->bounds.x1,
               r->bounds.y1);
    }
}

void describe_scene(const throng_scene *scene) {
    ground_facts ground = count_ground(scene);
    throng_box box = throng_scene_bounds(scene);
    printf("%s is a valid %s.\n", scene->origin.file, kind_of(scene));
    printf("  walkable area  %.2f square metres, in %u part%s with %u hole%s and %u corners\n",
           throng_scene_ground_size(scene), ground.parts, plural(ground.parts), ground.holes,
           plural(ground.holes), ground.corners);
    printf("  extent         %.2f x %.2f m, within [%.2f, %.2f, %.2f, %.2f]\n", box.x1 - box.x0,
           box.y1 - box.y0, box.x0, box.y0, box.x1, box.y1);
    print_storeys(scene);
    print_links(scene);
    describe_plan(scene);
    if (scene->is_plan) return;
    print_barriers(scene);
    print_recordings(&scene->replay);
    printf("  people         %u, in %u crowd%s\n", count_people(scene), scene->crowd_count,
           plural(scene->crowd_count));
    printf("  duration       up to %.10g s, in steps of %g s\n",
           (double)scene->steps * scene->world.time_step, scene->world.time_step);
}

void describe_snapshot(const char *path, const throng_snapshot_facts *facts) {
    printf("%s is a valid snapshot, of version %u.\n", path, facts->version);
    printf("  time           %.10g s, after %" PRIu64 " steps of %g s\n",
           (double)facts->ticks * facts->time_step, facts->ticks, facts->time_step);
    printf("  people         %" PRIu64 " entered, %" PRIu64
           " left, %u remaining, %u yet to enter\n",
           facts->added, facts->left, facts->remaining, facts->not_entered);
    printf("  barriers       %u closed\n", facts->closed_barriers);
    printf("  seed           %" PRIu64 "\n", facts->seed);
    printf("  state hash     %016" PRIx64 "\n", facts->hash);
}

// ---- JSON ----

typedef json_t *item_fn(const throng_scene *scene, uint32_t index);

static json_t *list_of(const throng_scene *scene, uint32_t count, item_fn *item) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        if (json_array_append_new(list, item(scene, i)) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

// Takes both.
static json_t *joined(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *warning_item(const throng_scene *scene, uint32_t index) {
    return throng_json_text(scene->warnings.items[index]);
}

static json_t *storey_name(const throng_scene *scene, uint32_t index) {
    return throng_json_text(scene->storey_names[index]);
}

static json_t *storey_item(const throng_scene *scene, uint32_t index) {
    return json_pack("{s:o, s:f, s:f}", "name", storey_name(scene, index), "z",
                     throng_place_height(scene->place, index), "walkable_area",
                     throng_area_size(throng_place_ground(scene->place, index)));
}

static json_t *link_item(const throng_scene *scene, uint32_t index) {
    throng_link_def link;
    throng_place_link(scene->place, index, &link, sizeof link);
    json_t *item = json_pack(
        "{s:o, s:s, s:o, s:o, s:f, s:b}", "name", throng_json_text(scene->link_names[index]),
        "kind", throng_key_word_at(KEY_KIND, (int)link.kind), "from",
        storey_name(scene, link.from_storey), "to", storey_name(scene, link.to_storey), "width",
        link.width, "one_way", (int)link.one_way);
    if (!is_service(&link)) return item;
    return joined(item,
                  json_pack("{s:f, s:i}", "seconds", link.seconds, "capacity", (int)link.capacity));
}

static json_t *barrier_item(const throng_scene *scene, uint32_t index) {
    const throng_barrier *barrier = &scene->barriers[index];
    return json_pack("{s:o, s:o, s:b, s:i}", "name", throng_json_text(barrier->name), "storey",
                     storey_name(scene, barrier->storey), "closed", (int)barrier->closed, "events",
                     (int)count_changes(scene, index));
}

static json_t *recording_item(const throng_scene *scene, uint32_t index) {
    const throng_recording *r = &scene->replay.playbacks[index].recording;
    return json_pack("{s:o, s:s, s:f, s:f, s:i, s:i, s:f, s:f, s:[ffff]}", "file",
                     throng_json_text(r->file), "layout", r->layout, "unit", r->unit, "frame_rate",
                     r->frame_rate, "people", (int)r->people, "rows", (int)r->fix_count, "start",
                     r->start, "end", r->end, "bounds", r->bounds.x0, r->bounds.y0, r->bounds.x1,
                     r->bounds.y1);
}

json_t *describe_scene_as_json(const throng_scene *scene) {
    ground_facts ground = count_ground(scene);
    throng_box box = throng_scene_bounds(scene);
    json_t *report = json_pack("{s:s, s:f, s:[ffff], s:i, s:i, s:i, s:o}", "kind", kind_of(scene),
                               "walkable_area", throng_scene_ground_size(scene), "bounds", box.x0,
                               box.y0, box.x1, box.y1, "parts", (int)ground.parts, "holes",
                               (int)ground.holes, "corners", (int)ground.corners, "warnings",
                               list_of(scene, scene->warnings.count, warning_item));
    report = joined(report, describe_plan_as_json(scene));
    report = joined(report, json_pack("{s:o, s:o}", "storeys",
                                      list_of(scene, scene->storey_count, storey_item), "links",
                                      list_of(scene, scene->link_count, link_item)));
    if (scene->is_plan) return report;
    if (scene->replay.playback_count)
        report =
            joined(report, json_pack("{s:o}", "recordings",
                                     list_of(scene, scene->replay.playback_count, recording_item)));
    double step = scene->world.time_step;
    return joined(report, json_pack("{s:i, s:i, s:f, s:f, s:o}", "people", (int)count_people(scene),
                                    "crowds", (int)scene->crowd_count, "duration",
                                    (double)scene->steps * step, "dt", step, "barriers",
                                    list_of(scene, scene->barrier_count, barrier_item)));
}

json_t *describe_snapshot_as_json(const throng_snapshot_facts *facts) {
    char hash[17], seed[21]; // Text, because most readers of JSON round numbers past 53 bits.
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, facts->hash);
    (void)snprintf(seed, sizeof seed, "%" PRIu64, facts->seed);
    return json_pack("{s:s, s:i, s:s, s:f, s:I, s:f, s:I, s:I, s:I, s:I, s:I, s:s}", "kind",
                     "snapshot", "version", (int)facts->version, "seed", seed, "dt",
                     facts->time_step, "steps", (json_int_t)facts->ticks, "simulated_seconds",
                     (double)facts->ticks * facts->time_step, "spawned", (json_int_t)facts->added,
                     "left", (json_int_t)facts->left, "remaining", (json_int_t)facts->remaining,
                     "not_entered", (json_int_t)facts->not_entered, "closed_barriers",
                     (json_int_t)facts->closed_barriers, "state_hash", hash);
}
