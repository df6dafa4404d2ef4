// A run on ranks that are threads, beside the same run in one piece.
#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "cluster/ranks.h"
#include "cluster/snapshot.h"
#include "sandbox.h"
#include "scene/strips.h"

typedef struct experiment {
    const char *path;
    const char *const *settings;
    uint64_t ticks;
    const char *resume, *save;
    throng_device device;
    // What rank 0 found.
    uint64_t hash, handed_over;
    throng_world_info world;
    double worst_load; // After a rebalancing.
    uint32_t rebalancings;
} experiment;

typedef struct part {
    throng_scene *scene;
    throng_cluster *cluster;
    throng_run *run;
    FILE *file;
    throng_output *output;
} part;

static throng_status start(part *p, throng_peers *peers, const experiment *e, throng_error *err) {
    throng_scene_def def = {.size = sizeof def, .path = e->path, .settings = e->settings};
    while (e->settings && e->settings[def.setting_count]) def.setting_count++;
    RETURN_IF_FAILED(throng_scene_load_part(&def, &p->scene, err));
    RETURN_IF_FAILED(throng_cluster_create(peers, p->scene, &p->cluster, err));
    throng_world_def host;
    throng_world_def_init(&host);
    host.device = peers->rank == 1 ? e->device : THRONG_DEVICE_CPU;
    if (e->resume && !peers->rank) p->file = fopen(e->resume, "rb");
    RETURN_IF_FAILED(
        e->resume ? throng_any_snapshot_load(p->file, p->scene, &host, p->cluster, &p->run, err)
                  : throng_run_create_part(p->scene, &host, &p->cluster->sharing, &p->run, err));
    return throng_cluster_attach(p->cluster, p->run, err);
}

static throng_status save(part *p, const char *path, throng_error *err) {
    if (!p->cluster->peers->rank) RETURN_IF_FAILED(throng_output_open(path, &p->output, err));
    RETURN_IF_FAILED(throng_cluster_save(p->cluster, p->output, err));
    if (!p->output) return THRONG_OK;
    RETURN_IF_FAILED(throng_output_finish(p->output, err));
    return throng_output_publish(p->output, err);
}

static throng_status play(part *p, throng_peers *peers, experiment *e, throng_error *err) {
    RETURN_IF_FAILED(start(p, peers, e, err));
    for (bool moved; throng_run_world_info(p->run).ticks < e->ticks;) {
        RETURN_IF_FAILED(throng_cluster_settle(p->cluster, &moved, err));
        RETURN_IF_FAILED(throng_cluster_step(p->cluster, err));
    }
    if (e->save) RETURN_IF_FAILED(save(p, e->save, err));
    throng_world_info world;
    uint64_t hash, handed_over = p->cluster->handed_over;
    RETURN_IF_FAILED(throng_cluster_describe(p->cluster, &world, &hash, err));
    RETURN_IF_FAILED(throng_peers_sum(peers, &handed_over, 1, err));
    if (peers->rank) return THRONG_OK;
    e->hash = hash;
    e->world = world;
    e->handed_over = handed_over;
    const throng_rebalancing *notes = (const void *)p->cluster->rebalancings.bytes;
    e->rebalancings = (uint32_t)(p->cluster->rebalancings.size / sizeof *notes);
    for (uint32_t i = 0; i < e->rebalancings; i++)
        e->worst_load = fmax(e->worst_load, notes[i].after);
    return THRONG_OK;
}

static throng_status be_a_rank(throng_peers *peers, void *context, throng_error *err) {
    part p = {0};
    throng_status status = play(&p, peers, context, err);
    if (p.file) (void)fclose(p.file);
    throng_output_close(p.output);
    throng_run_destroy(p.run);
    throng_cluster_destroy(p.cluster);
    throng_scene_destroy(p.scene);
    return status;
}

static experiment shared(uint32_t ranks, experiment e) {
    throng_error err;
    if (on_ranks(ranks, be_a_rank, &e, &err) != THRONG_OK) fail_msg("%s", err.message);
    return e;
}

static experiment alone(experiment e) {
    throng_scene *scene = load_file(e.path, e.settings);
    FILE *file = e.resume ? fopen(e.resume, "rb") : NULL;
    throng_run *run;
    assert_int_equal(file ? throng_any_snapshot_load(file, scene, NULL, NULL, &run, NULL)
                          : throng_run_create(scene, NULL, &run, NULL),
                     THRONG_OK);
    if (file) (void)fclose(file);
    while (throng_run_world_info(run).ticks < e.ticks)
        assert_int_equal(throng_run_step(run, NULL), THRONG_OK);
    e.hash = throng_run_hash(run);
    throng_world_describe(run->world, &e.world, sizeof e.world);
    size_t size = e.save ? throng_run_save(run, NULL, 0) : 0;
    void *data = throng_allocate(NULL, size, 1);
    if (e.save) write_bytes(e.save, data, throng_run_save(run, data, size));
    throng_release(NULL, data);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    return e;
}

static void assert_same(experiment a, experiment b) {
    assert_int_equal(a.hash, b.hash);
    assert_int_equal(a.world.added, b.world.added);
    assert_int_equal(a.world.left, b.world.left);
    assert_int_equal(a.world.count, b.world.count);
}

static void assert_shares(uint32_t ranks, experiment e) {
    experiment whole = alone(e), parts = shared(ranks, e);
    assert_same(whole, parts);
    assert_true(parts.handed_over > 0);
}

static void test_regions_follow_a_crowd_out_of_its_corner(void **state) {
    (void)state;
    write_text("scene.yaml", "place: {walkable: [0, 0, 60, 60]}\n"
                             "crowds: [{count: 400, start: [0, 0, 16, 16], route: wander}]\n");
    const experiment e = {.path = "scene.yaml", .ticks = 120}, whole = alone(e);
    for (uint32_t ranks = 1; ranks <= 5; ranks++) {
        experiment parts = shared(ranks, e);
        assert_same(whole, parts);
        assert_true(ranks == 1 || (parts.rebalancings > 2 && parts.worst_load <= 1.2));
    }
}

static void test_every_model_steers_across_a_border(void **state) {
    (void)state;
    write_text("scene.yaml",
               "place: {walkable: [0, 0, 24, 24]}\n"
               "crowds:\n"
               "  - {count: 40, route: wander}\n"
               "  - {count: 120, route: wander, model: elastic, speed: 2.5}\n"
               "  - {count: 40, route: wander, model: orca}\n"
               "  - {count: 40, route: wander, model: social-force}\n"
               "  - {count: 30, route: wander, model: boids}\n"
               "  - {count: 30, route: wander, model: vision}\n"
               "  - {count: 2, start: [1, 1, 9, 9], rate: 0.5, radius: 1.6, route: wander}\n");
    assert_shares(4, (experiment){.path = "scene.yaml", .ticks = 80});
}

// The borders run through the heaps, where one person's goal is taken by another.
static void test_groups_gather_and_rest_across_a_border(void **state) {
    (void)state;
    write_text(
        "scene.yaml",
        "place: {walkable: [0, 0, 20, 20]}\n"
        "steering: {focus: {person: 5, range: 12}}\n"
        "crowds:\n"
        "  - {count: 120, group: {min: 2, max: 5}, route: [{point: [10, 10], wait: 2}, [11, 9]], "
        "then: stay}\n"
        "  - {count: 80, route: [[10, 11]], then: stay}\n");
    assert_shares(4, (experiment){.path = "scene.yaml", .ticks = 200});
}

static experiment station(uint64_t ticks) {
    static const char *const busy[] = {"crowds.0.rate=3",
                                       "crowds.0.count=90",
                                       "crowds.0.group={min: 1, max: 3}",
                                       "crowds.2.from_time=0",
                                       "crowds.1.rate=1",
                                       "crowds.0.start=[9, 1, 14, 13]",
                                       "events=[{at: 14, close: stair}]",
                                       NULL};
    return (experiment){.path = EXAMPLES "station.yaml", .settings = busy, .ticks = ticks};
}

static experiment fire(uint64_t ticks) {
    return (experiment){.path = EXAMPLES "alarm.yaml", .ticks = ticks};
}

static void test_storeys_lifts_queues_and_minds_work_as_in_one_piece(void **state) {
    (void)state;
    assert_shares(3, station(400));
    assert_shares(4, fire(200));
    assert_shares(3, (experiment){.path = EXAMPLES "exit_choice.yaml", .ticks = 100});
    assert_shares(2, (experiment){.path = EXAMPLES "closing_door.yaml", .ticks = 200});
}

static void test_a_snapshot_resumes_on_any_number_of_ranks_or_on_none(void **state) {
    (void)state;
    experiment (*const scenes[])(uint64_t) = {station, fire};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        experiment first = scenes[i](90), second = scenes[i](130), whole = alone(second);
        first.save = second.resume = "saved";
        shared(3, first);
        assert_same(whole, shared(2, second));
        assert_same(whole, alone(second));
        alone(first);
        assert_same(whole, shared(4, second));
    }
}

static void test_a_stored_snapshot_opens(void **state) {
    (void)state;
    experiment e = fire(90);
    e.resume = SAMPLES "shared_1.snapshot";
    experiment opened = shared(2, e);
    assert_same(opened, alone(e));
    assert_int_equal(opened.world.added, 280);
    assert_int_equal(opened.world.count + opened.world.left, 280);
}

static void test_a_snapshot_that_is_cut_or_damaged_is_refused(void **state) {
    (void)state;
    experiment e = fire(2);
    e.save = "saved";
    shared(2, e);
    size_t size;
    char *bytes = read_file("saved", &size);
    e = fire(3);
    e.resume = "bad";
    for (size_t at = 9; at < size; at += size / 7) {
        throng_error err;
        write_bytes("bad", bytes, at);
        assert_int_equal(on_ranks(2, be_a_rank, &e, &err), THRONG_BAD_INPUT);
        assert_contains(err.message, "cut off");
        bytes[at] ^= 4;
        write_bytes("bad", bytes, size);
        bytes[at] ^= 4;
        assert_int_equal(on_ranks(2, be_a_rank, &e, &err), THRONG_BAD_INPUT);
    }
    free(bytes);
}

static void test_each_rank_fills_only_its_strips(void **state) {
    (void)state;
    write_text("scene.yaml", "place: {walkable: [0, 0, 900, 700]}\n"
                             "crowds:\n"
                             "  - {count: 250000, radius: 0.2, speed: 1}\n"
                             "  - {count: 13000, radius: 0.25, speed: 1, group: {min: 2, max: 4}}\n"
                             "  - {count: 500, start: [0, 340, 30, 360]}\n");
    const experiment e = {.path = "scene.yaml"};
    assert_same(alone(e), shared(3, e));

    // Nobody overlaps anybody, across a cut or in the small start.
    throng_scene *scene = load_file("scene.yaml", NULL);
    assert_true(scene->strip_count > 2);
    throng_discs discs;
    assert_int_equal(throng_discs_init(&discs, scene->people, 0.2, NULL), THRONG_OK);
    uint32_t overlaps = 0;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++)
        for (uint32_t i = 0; i < c->count; i++) {
            double radius = throng_crowd_radius(c, scene->world.seed, i);
            overlaps += throng_discs_hit(&discs, 0, c->spots[i], radius) != NULL;
            throng_discs_add(&discs, 0, c->spots[i], radius);
        }
    assert_int_equal(overlaps, 0);
    throng_discs_clear(&discs);
    throng_scene_destroy(scene);
}

static void test_a_rank_on_a_gpu_gives_the_same_bits(void **state) {
    (void)state;
    throng_device_info devices[16];
    uint32_t count = throng_devices_list(devices, LENGTH(devices), sizeof *devices);
    experiment e = station(250);
    for (uint32_t i = 0; i < count && i < LENGTH(devices); i++)
        if (!devices[i].problem[0] && !e.device) e.device = devices[i].device;
    if (!e.device) skip();
    assert_shares(3, e);
}

static void test_what_cannot_be_shared_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {{EXAMPLES "flow_street.yaml", "a flow cannot"},
                                           {EXAMPLES "recorded.yaml", "a recorded crowd cannot"},
                                           {EXAMPLES "best_spot.yaml", "a swarm cannot"},
                                           {EXAMPLES "voronoi.yaml", "steering.search cannot"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        throng_error err;
        experiment e = {.path = cases[i][0]};
        assert_int_equal(on_ranks(1, be_a_rank, &e, &err), THRONG_BAD_INPUT);
        assert_contains(err.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_regions_follow_a_crowd_out_of_its_corner),
        sandbox_test(test_every_model_steers_across_a_border),
        sandbox_test(test_groups_gather_and_rest_across_a_border),
        sandbox_test(test_storeys_lifts_queues_and_minds_work_as_in_one_piece),
        sandbox_test(test_a_snapshot_resumes_on_any_number_of_ranks_or_on_none),
        sandbox_test(test_a_stored_snapshot_opens),
        sandbox_test(test_a_snapshot_that_is_cut_or_damaged_is_refused),
        sandbox_test(test_each_rank_fills_only_its_strips),
        sandbox_test(test_a_rank_on_a_gpu_gives_the_same_bits),
        sandbox_test(test_what_cannot_be_shared_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
