// Reading clips and mapping files, whole and damaged.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "process.h"
#include "rehearsal.h"

static const puppet_clip march = {.style = {mixamo_names, .arm_angle = TURN / 4}, .frames = 75};

#define STICK                                                                                      \
    "HIERARCHY\nROOT a\n{\nOFFSET 5 5 5\nCHANNELS 4 Xposition Zrotation Xrotation Yrotation\n"     \
    "End Site\n{\nOFFSET 0 1 0\n}\n}\n"
#define TWO_FRAMES "MOTION\nFrames: 2\nFrame Time: 0.5\n"

static void assert_node_at(const char *path, uint32_t node, float time, vec wanted) {
    throng_take take;
    affine pose[32];
    assert_ok(throng_take_load(path, NULL, &take, &err));
    throng_take_pose(&take, time, NULL, pose);
    throng_take_release(&take);
    assert_between(length(subtract(pose[node].at, wanted)), 0, 1e-3);
}

static void test_bvh_channels_apply_in_their_order_and_positions_replace_offsets(void **state) {
    (void)state;
    write_text("a.bvh", STICK TWO_FRAMES "1 0 0 0\n3 90 90 0\n");
    assert_node_at("a.bvh", 1, NAN, (vec){5, 6, 5});
    assert_node_at("a.bvh", 1, 0, (vec){1, 6, 5});
    assert_node_at("a.bvh", 1, 0.5F, (vec){3, 5, 6}); // The other order would give (2, 5, 5).
    write_text("a.bvh", STICK TWO_FRAMES "0 170 0 0\n0 -170 0 0\n");
    assert_node_at("a.bvh", 1, 0.25F, (vec){0, 4, 5}); // The short way round.
}

static void test_bvh_is_read_as_exporters_and_editors_write_it(void **state) {
    (void)state;
    write_text("a.txt", "\xef\xbb\xbfhierarchy\r\nroot Bip01 L Thigh {\r\n\toffset 5,0 5 5\r\n"
                        "channels 4 XPOSITION zrotation Xrotation Yrotation\r\n"
                        "END SITE{OFFSET 0 1e0 0}}\r\n\r\nmotion\r\nFRAMES :2\r\n"
                        "Frame time:\t,5\r\n\r\n 1 0 0 0 \r\n\r\n+3,0\t9E1 450 -0.");
    assert_node_at("a.txt", 1, 0.5F, (vec){3, 5, 6});
}

static void test_damaged_bvh_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "a.bvh:1: ", "is empty"},
        {"\n<html>", "a.bvh:2: ", "found '<html>'; expected HIERARCHY"},
        {"HIERARCHY\nMOTION\n", "a.bvh:2: ", "expected ROOT"},
        {"HIERARCHY\nROOT a\nOFFSET", "a.bvh:3: ", "expected a {"},
        {"HIERARCHY\nROOT a\n{\nOFFSET 0 0\nCHANNELS", "a.bvh:5: ", "three numbers after OFFSET"},
        {"HIERARCHY\nROOT a\n{\nCHANNELS 2 Xrotation Wrotation", "a.bvh:4: ", "'Wrotation'"},
        {"HIERARCHY\nROOT a\n{\nCHANNELS 12", "a.bvh:4: ", "from 0 to 9 channels"},
        {"HIERARCHY\nROOT a\n{\nCHANNELS 1 Xrotation\nCHANNELS 0", "a.bvh:5: ", "out of place"},
        {"HIERARCHY\nROOT a\n{\nMOTION\n", "a.bvh:4: ", "the } that closes 'a'"},
        {"HIERARCHY\nROOT a\n{\n}\n" TWO_FRAMES, "a.bvh:7: ", "no joint has CHANNELS"},
        {STICK, "a.bvh:10: ", "cut short; expected MOTION"},
        {STICK "MOTION\nFrames: 0\n", "a.bvh:12: ", "frames, from 1 up"},
        {STICK "MOTION\nFrames: 2\nFrame Time: 0\n", "a.bvh:13: ", "a frame time from"},
        {STICK TWO_FRAMES "1 0 0 0\n3 9", "a.bvh:15: ", "1 whole frame and 2 numbers more"},
        {STICK "MOTION\nFrames: 4000000000\nFrame Time: 1\n1 0 0 0\n", "a.bvh:14: ", "cut short"},
        {STICK TWO_FRAMES "1 0 0\n3 0 0 0\n", "a.bvh:14: ", "has 3 numbers; expected 4"},
        {STICK TWO_FRAMES "1 0 0 0 0\n3 0 0 0\n", "a.bvh:14: ", "more than 4 numbers"},
        {STICK TWO_FRAMES "1 0 0 0\n3 nan 0 0\n", "a.bvh:15: ", "found 'nan'"},
        {STICK TWO_FRAMES "1 0 0 0\n3 1e300 0 0\n", "a.bvh:15: ", "a finite number"},
        {STICK TWO_FRAMES "1 0 0 0\n1 0 0 0\n1 0 0 0\n", "a.bvh:16: ", "goes on after its 2"},
        {STICK TWO_FRAMES "1 0 0 0\n1 0 0 0\n", "a.bvh: ", "named as a head, left_shoulder,"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("a.bvh", cases[i][0]);
        assert_clip_refused("clip: a.bvh", cases[i][1], cases[i][2]);
    }
    FILE *file = fopen("a.bvh", "w");
    assert_non_null(file);
    (void)fputs("HIERARCHY\nROOT a {\n", file);
    for (int i = 0; i < 100000; i++) (void)fputs("JOINT a {\n", file);
    assert_int_equal(fclose(file), 0);
    assert_clip_refused("clip: a.bvh", "a.bvh:258: ", "nested more than 256 deep");
}

static void test_a_clip_that_is_cut_anywhere_is_refused_with_a_line(void **state) {
    (void)state;
    puppet_clip brief = march;
    brief.frames = 3;
    puppet_save_bvh(brief, "whole.bvh");
    size_t size;
    char *text = read_file("whole.bvh", &size);
    for (size_t kept = 0; kept + 8 < size; kept += 13) {
        const throng_clip *clip;
        throng_error err;
        write_bytes("a.bvh", text, kept);
        assert_int_equal(try_clip("clip: a.bvh", &clip, &err), THRONG_BAD_INPUT);
        assert_true(strtoul(err.message + strlen("a.bvh:"), NULL, 10) > 0);
    }
    free(text);
}

static void test_clips_of_a_frame_or_two_are_poses(void **state) {
    (void)state;
    for (int frames = 1; frames <= 3; frames++) {
        puppet_clip brief = march;
        brief.act = PUPPET_WAVE;
        brief.frames = frames;
        puppet_save_bvh(brief, "a.bvh");
        const throng_clip *clip = load_clip("clip: a.bvh");
        const throng_skeleton body = body_of(30, 1.8F);
        snapshot shot = play_on(clip, &body, 0);
        assert_true(shot.at[THRONG_RIGHT_HAND].z > shot.at[THRONG_NECK].z);
        assert_between(shot.at[SOLES].z, -0.001, 0.001);
        throng_motion motion;
        assert_ok(throng_clip_bake(clip, NULL, &motion, &err));
        assert_true(motion.seconds > 0 && motion.row_count == 2U * (uint32_t)frames - 1);
        throng_release(NULL, motion.rows);
    }
}

// ---- glTF ----

static figurine f;

static void make_two_animations(void) {
    puppet_clip wave = march;
    wave.act = PUPPET_WAVE;
    figurine_make(&f, march.style);
    puppet_animate(&f, march, "Armature|March", "LINEAR");
    puppet_animate(&f, wave, "Hello", "LINEAR");
}

static void test_gltf_keys_are_stepped_linear_or_cubic(void **state) {
    (void)state;
    // The hips go along their x, which is the file's z. A cubic's slopes come with its values.
    static const float times[] = {1, 3}, values[] = {0, 0, 0, 4, 0, 0};
    static const float cubic[] = {9, 9, 9, 0, 0, 0, 6, 0, 0, -2, 0, 0, 4, 0, 0, 9, 9, 9};
    static const struct {
        const char *name;
        float at_a_quarter;
    } curves[] = {{"'STEP'", 0}, {"'LINEAR'", 1}, {"'CUBICSPLINE'", 2.5F}};
    for (size_t i = 0; i < LENGTH(curves); i++) {
        figurine_make(&f, march.style);
        assert_int_equal(figurine_add_accessor(&f, times, sizeof times, 2, 5126, "SCALAR"), 5);
        if (i < 2) figurine_add_accessor(&f, values, sizeof values, 2, 5126, "VEC3");
        else figurine_add_accessor(&f, cubic, sizeof cubic, 6, 5126, "VEC3");
        figurine_set(&f, "animations",
                     "[{'samplers': [{'input': 5, 'output': 6}], 'channels': [{'sampler': 0, "
                     "'target': {'node': 0, 'path': 'translation'}}, {'sampler': 0, 'target': "
                     "{'node': 20, 'path': 'weights'}}]}]");
        figurine_set(&f, "animations/0/samplers/0/interpolation", curves[i].name);
        figurine_save(&f, "a.gltf");
        assert_node_at("a.gltf", 2, 0.5F, (vec){0, 0, curves[i].at_a_quarter});
        assert_node_at("a.gltf", 2, 5, (vec){0, 0, 4});
    }
}

static void test_animations_are_chosen_by_name_or_number_and_need_no_mesh(void **state) {
    (void)state;
    make_two_animations();
    figurine_set(&f, "nodes/20", "{}");
    figurine_set(&f, "meshes", NULL);
    figurine_set(&f, "skins", NULL);
    figurine_save(&f, "a.glb");
    assert_int_equal(load_clip("clip: a.glb")->use, THRONG_AS_STRIDE);
    assert_int_equal(load_clip("clip: a.glb, animation: march")->use, THRONG_AS_STRIDE);
    assert_int_equal(load_clip("clip: a.glb, animation: Hello")->use, THRONG_AS_LOOP);
    assert_int_equal(load_clip("clip: a.glb, animation: 1")->use, THRONG_AS_LOOP);
    assert_clip_refused("clip: a.glb, animation: 2",
                        "entry.yaml:1: ", "from 0 to 1, or one of Armature|March or Hello");
    outcome result = throng("check", "a.glb");
    assert_succeeds(result);
    assert_contains(result.out, "a clip, from GLB");
}

static void test_stubs_are_passed_over_and_a_walk_is_sought_where_one_is_wanted(void **state) {
    (void)state;
    static const char *const names[] = {"Rest", "Hello", "Go", "Rig|Running", "Rig|Walk"};
    for (int count = 3; count <= 5; count += 2) {
        figurine_make(&f, march.style);
        for (int a = 0; a < count; a++) {
            puppet_clip clip = march;
            if (a < 2) clip.act = PUPPET_WAVE;
            if (a == 0) clip.frames = 2;
            puppet_animate(&f, clip, names[a], "LINEAR");
        }
        figurine_save(&f, count == 3 ? "nameless.glb" : "a.glb");
    }
    assert_int_equal(load_clip("clip: a.glb")->take.animation, 1);
    assert_int_equal(load_clip("clip: a.glb, animation: 0")->take.animation, 0);
    assert_int_equal(load_clip("clip: a.glb, as: stride")->take.animation, 4);
    write_text("c.yaml", "motions: {walk: {clip: a.glb}, jog: {clip: a.glb}}\n"
                         "styles: {mine: {clip: nameless.glb}}\n"
                         "actions: {hello: {clip: a.glb}}\n");
    outcome result = throng("check", "c.yaml");
    assert_succeeds(result);
    assert_contains(result.out, "a.glb: animation 4, Rig|Walk, ");
    assert_contains(result.out, "a.glb: animation 3, Rig|Running, ");
    assert_contains(result.out, "nameless.glb: animation 2, Go, ");
    assert_contains(result.out, "by its stride of 1.20 m in 1.00 s\n");
    assert_contains(result.out, "a.glb: animation 1, Hello, ");
    assert_contains(result.out, " s long; it plays as a loop, on the spot\n");
    json_t *facts = parse_json(throng("check", "c.yaml", "--json").out);
    assert_int_equal(json_array_size(json_object_get(facts, "clips")), 4);
    json_decref(facts);
}

static void test_a_clip_with_no_stride_is_refused_where_a_walk_is_wanted(void **state) {
    (void)state;
    static const char *const refused[] = {"motions: {walk: {clip: a.bvh}}",
                                          "motions: {run: {clip: a.bvh}}",
                                          "motions: {mine: {clip: a.bvh, join: walk}}",
                                          "motions: {walk: {pick: [walk, {clip: a.bvh}]}}",
                                          "styles: {mine: {clip: a.bvh}}",
                                          "styles: {mine: {with: {jog: {clip: a.bvh}}}}"};
    static const char *const taken[] = {
        "motions: {walk: {clip: a.bvh, as: loop}}", "motions: {idle: {clip: a.bvh}}",
        "motions: {walk: {add: [walk, {clip: a.bvh}]}}", "actions: {mine: {clip: a.bvh}}",
        "styles: {mine: {with: {idle: {clip: a.bvh}}}}"};
    puppet_clip wave = march;
    wave.act = PUPPET_WAVE;
    puppet_save_bvh(wave, "a.bvh");
    for (size_t i = 0; i < LENGTH(refused); i++) {
        write_text("c.yaml", refused[i]);
        outcome result = throng("check", "c.yaml");
        assert_fails(result, 2, "c.yaml:1: ", "a.bvh has no whole stride");
        assert_fails(result, 2, "c.yaml:1: ", "`as: loop` or `as: once`, which force it");
    }
    for (size_t i = 0; i < LENGTH(taken); i++) {
        write_text("c.yaml", taken[i]);
        assert_succeeds(throng("check", "c.yaml"));
    }
}

static void test_a_file_that_rests_in_a_pose_goes_by_the_pose_it_was_bound_in(void **state) {
    (void)state;
    make_two_animations();
    figurine_set(&f, "nodes/5/rotation", "[0, 0, 0.6, 0.8]");
    figurine_set(&f, "nodes/4/rotation", "[0, 0.6, 0, 0.8]");
    figurine_save(&f, "a.glb");
    const throng_clip *clip = load_clip("clip: a.glb");
    assert_true(clip->capture.performer.neutral &&
                clip->capture.performer.standing == THRONG_AS_BOUND);
    assert_between(clip->rows->posture.head.head[1], -0.001, 0.001);
}

static void test_damaged_gltf_animations_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"animations", NULL, "it has no animation"},
        {"animations/0/channels", "[]", "moves no joint"},
        {"animations/0/channels/0/sampler", "99", "a channel's sampler is 99"},
        {"animations/0/channels/0/target/node", "99", "node is 99"},
        {"animations/0/samplers/0/interpolation", "'WOBBLY'", "expected STEP, LINEAR or CUBIC"},
        {"animations/0/samplers/0/interpolation", "'CUBICSPLINE'", "three values for each"},
        {"animations/0/samplers/0/input", NULL, "has 0 times"},
        {"animations/0/samplers/1/output", "6", "does not suit output"},
        {"accessors/5/bufferView", "7", "keys in order"},
        {"accessors/6/count", "5000", "run past the end"},
        {"nodes/19/matrix/13", "1e30", "not a human's"},
        {"nodes/7", "{'name': 'wing'}", "no joint is named as a left_hand,"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        make_two_animations();
        figurine_set(&f, "skins", NULL);
        figurine_set(&f, cases[i][0], cases[i][1]);
        figurine_save(&f, "a.glb");
        assert_clip_refused("clip: a.glb", "a.glb: ", cases[i][2]);
    }
}

// ---- Mapping files ----

static void assert_same_numbers(char *a, char *b) {
    const char *digits = "-0123456789";
    while (*(a += strcspn(a, digits)) && *(b += strcspn(b, digits)))
        assert_between(strtod(a, &a) - strtod(b, &b), -0.0003, 0.0003);
    assert_true(!*a && !b[strcspn(b, digits)]);
}

static void test_a_written_map_says_what_was_guessed_and_its_edits_are_followed(void **state) {
    (void)state;
    puppet_clip odd = march;
    odd.style.names = NULL;
    odd.t_frames = 3;
    puppet_save_bvh(odd, "a.bvh");
    assert_succeeds(throng("clip", "a.bvh", "--write-map", "a.yaml", "--poses", "guessed.csv"));
    assert_succeeds(throng("clip", "a.bvh", "--map", "a.yaml", "--poses", "mapped.csv"));
    char *map = read_file("a.yaml", NULL);
    char *guessed = read_file("guessed.csv", NULL), *mapped = read_file("mapped.csv", NULL);
    assert_contains(map, "up: +y\n");
    assert_contains(map, "from: 0.1000\n");
    assert_contains(map, "left_knee: 'bone 8'\n");
    assert_same_numbers(mapped, guessed);
    free(map);
    free(guessed);
    free(mapped);
    assert_fails(throng("clip", "a.bvh", "--write-map", "a.yaml"), 2, "a.yaml: ", "");

    write_text("a.yaml", "from: frame 33\nto: 2.1\nloop: [1.2, 2]\nas: loop\nunit: 0.5\nup: -y\n"
                         "parts: [arms, head]\njoints: {head: bone 2, neck: null}\n");
    const throng_clip *clip = load_clip("clip: a.bvh, map: a.yaml, up: y");
    assert_between(clip->capture.start, 1.099, 1.101);
    assert_between(throng_clip_time_of(clip, clip->loop.first), 1.199, 1.201);
    assert_string_equal(throng_clip_axes[clip->capture.up], "+y");
    assert_string_equal(clip->take.rig.nodes[clip->capture.performer.body.nodes[THRONG_HEAD]].name,
                        "bone 2");
    throng_motion motion;
    assert_ok(throng_clip_bake(clip, NULL, &motion, &err));
    throng_release(NULL, motion.rows);
    assert_int_equal(motion.timing, THRONG_LOOPED);
    assert_between(motion.seconds, 0.799, 0.801);
    assert_int_equal(motion.parts, THRONG_WHOLE_BODY - THRONG_MOVES_LEGS - THRONG_MOVES_TRUNK);
}

static void test_a_mistake_in_a_map_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"jionts: {}", "did you mean 'joints'?"},
        {"clip: b.bvh", "unknown key 'clip'"},
        {"joints: [a]", "expected a mapping such as"},
        {"joints: {left_nee: LeftLeg}", "did you mean 'left_knee'?"},
        {"joints: {left_knee: LeftLge}", "expected a name such as 'LeftLeg'"},
        {"joints: {left_knee: RightLeg}", "is its right_knee"},
        {"joints: {head: null}", "is its head"},
        {"joints: {left_knee: LeftUpLeg, left_hip: Head, head: Hips}", "nobody stands upright"},
        {"up: w", "expected +x, -x"},
        {"unit: -1", "above 0"},
        {"mirror: 2", "false or true"},
        {"from: 9", "seconds from 0 to 2.47, or 'frame 0' to 'frame 74'"},
        {"to: soon", "to is 'soon'"},
        {"loop: 2", "its start and its end"},
        {"loop: [2, 1]", "a start and then an end"},
        {"as: jog", "stride, loop or once"},
        {"parts: [tail]", "a part is 'tail'"},
        {"animation: walk", "BVH holds one"}};
    puppet_save_bvh(march, "a.bvh");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "version: 1\n%s\n", cases[i][0]);
        write_text("a.yaml", text);
        assert_clip_refused("clip: a.bvh, map: a.yaml", "a.yaml:2: ", cases[i][1]);
    }
    assert_clip_refused("clip: a.bvh, from: 2, to: 1", "entry.yaml:1: ", "a time after from");
    assert_clip_refused("clip: a.bvh, to: 0.5, as: stride", "entry.yaml:1: ", "no whole stride");
    assert_clip_refused("clip: b.bvh", "entry.yaml:1: ", "there is no file b.bvh");
}

// ---- The command ----

static float height_in_poses(const char *path, const char *row) {
    char *text = read_file(path, NULL);
    assert_contains(text, row);
    float height = strtof(strchr(strchr(strstr(text, row) + strlen(row), ',') + 1, ',') + 1, NULL);
    free(text);
    return height;
}

static void test_the_command_describes_a_clip_and_writes_its_poses_on_any_body(void **state) {
    (void)state;
    const char *example = EXAMPLES "clips/march.bvh";
    outcome result = throng("clip", example, "--poses", "adult.csv", "--json");
    assert_succeeds(result);
    json_t *facts = parse_json(result.out);
    assert_between(number_in(json_object_get(facts, "stride"), "length"), 1.19, 1.21);
    assert_between(number_in(facts, "unit"), 0.0099, 0.0101);
    json_decref(facts);
    result = throng("clip", example, "--poses", "child.csv", "--age", "5", "--fps", "10");
    assert_succeeds(result);
    assert_contains(result.out, "left_knee       LeftLeg\n");
    assert_between(height_in_poses("adult.csv", "\n1,6,0.2,head,"), 1.5, 1.65);
    assert_between(height_in_poses("child.csv", "\n1,2,0.2,head,"), 0.88, 1);
    assert_between(height_in_poses("child.csv", "\n1,2,0.2,left_heel,"), -0.001, 0.001);
    assert_between(height_in_poses("child.csv", "\n1,2,0.2,right_heel,"), 0.05, 0.3);
    assert_contains(throng_with((conditions){.input = example}, "clip", "-").out, "stride: 1.20 m");
    assert_contains(throng("check", example).out, "a clip, from BVH");
}

// Writes the frames of a BVH file in the opposite order.
static void reverse_frames(const char *path) {
    char *text = read_file(path, NULL), *frames = strchr(strstr(text, "Frame Time"), '\n');
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    *strrchr(text, '\n') = '\0';
    (void)fwrite(text, 1, (size_t)(frames - text), file);
    for (char *line; (line = strrchr(frames, '\n')); *line = '\0') (void)fputs(line, file);
    assert_int_equal(fclose(file), 0);
    free(text);
}

static void test_the_command_says_what_it_cannot_do_and_where_to_go(void **state) {
    (void)state;
    puppet_save_bvh(march, "back.bvh");
    reverse_frames("back.bvh");
    assert_contains(throng("clip", "back.bvh").out, "on the spot: it goes backwards");
    puppet_clip pose = march;
    pose.frames = 1;
    puppet_save_bvh(pose, "pose.bvh");
    assert_contains(throng("clip", "pose.bvh").out, "  1 frame, ");
    assert_fails(throng("clip", "pose.bvh", "--video", "a.mp4"), 2,
                 "throng clip: ", "throng motion NAME --controller F.yaml --video");
}

static void test_the_command_leaves_no_output_when_it_fails(void **state) {
    (void)state;
    const char *example = EXAMPLES "clips/march.bvh";
    write_text("cut.bvh", STICK TWO_FRAMES "1 0 0 0\n3 9");
    assert_fails(throng("clip", "cut.bvh", "--poses", "a.csv", "--sheet", "a.png"), 2,
                 "cut.bvh:15: ", "cut short");
    assert_fails(throng("check", "cut.bvh"), 2, "cut.bvh:15: ", "cut short");
    assert_fails(throng("clip", "none.bvh"), 2, "none.bvh: ", "");
    assert_fails(throng("clip", "cut.bvh", "--poses", "cut.bvh"), 2, "throng clip: ", "no input");
    assert_fails(throng_with((conditions){.file_limit = 1000}, "clip", example, "--poses", "a.csv"),
                 1, "a.csv: ", "");
    assert_files("cut.bvh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_bvh_channels_apply_in_their_order_and_positions_replace_offsets),
        sandbox_test(test_bvh_is_read_as_exporters_and_editors_write_it),
        sandbox_test(test_damaged_bvh_is_refused_with_its_line_and_cause),
        sandbox_test(test_a_clip_that_is_cut_anywhere_is_refused_with_a_line),
        sandbox_test(test_clips_of_a_frame_or_two_are_poses),
        sandbox_test(test_gltf_keys_are_stepped_linear_or_cubic),
        sandbox_test(test_animations_are_chosen_by_name_or_number_and_need_no_mesh),
        sandbox_test(test_stubs_are_passed_over_and_a_walk_is_sought_where_one_is_wanted),
        sandbox_test(test_a_clip_with_no_stride_is_refused_where_a_walk_is_wanted),
        sandbox_test(test_a_file_that_rests_in_a_pose_goes_by_the_pose_it_was_bound_in),
        sandbox_test(test_damaged_gltf_animations_are_refused_with_their_cause),
        sandbox_test(test_a_written_map_says_what_was_guessed_and_its_edits_are_followed),
        sandbox_test(test_a_mistake_in_a_map_is_named_with_its_line),
        sandbox_test(test_the_command_describes_a_clip_and_writes_its_poses_on_any_body),
        sandbox_test(test_the_command_says_what_it_cannot_do_and_where_to_go),
        sandbox_test(test_the_command_leaves_no_output_when_it_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
