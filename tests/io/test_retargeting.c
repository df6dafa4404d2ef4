// Clips on rigs of every kind, played on bodies of every size.
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "formats/character_file.h"
#include "people/shapes.h"
#include "rehearsal.h"

#define T_POSE (TURN / 4)
#define SCALED(by)                                                                                 \
    {                                                                                              \
        {{0, 0, (by)}, {(by), 0, 0}, {0, (by), 0}}, { 0, 0, 0 }                                    \
    } // With y up.

static const puppet_clip march = {.style = {mixamo_names, .arm_angle = T_POSE}, .frames = 75};

// The figurine as a user's character, at a height in metres.
static throng_skeleton rig_of(figurine_style style, float height) {
    static figurine f;
    style.shod = true;
    figurine_make(&f, style);
    figurine_save(&f, "target.glb");
    throng_character *character;
    assert_ok(throng_character_load("target.glb", &character, &err));
    throng_skeleton body = character->skeleton;
    throng_character_destroy(character);
    float by = height / THRONG_BASE_HEIGHT;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        vec_put(body.rest[j], scale(vec_of(body.rest[j]), by));
    body.heel *= by;
    body.toe *= by;
    return body;
}

static const throng_clip *as_bvh(puppet_clip clip) {
    puppet_save_bvh(clip, "clip.bvh");
    return load_clip("clip: clip.bvh");
}

static const throng_clip *as_gltf(puppet_clip clip, const char *interpolation) {
    static figurine f;
    figurine_make(&f, clip.style);
    puppet_animate(&f, clip, "march", interpolation);
    figurine_save(&f, "clip.glb");
    return load_clip("clip: clip.glb");
}

static footwork footwork_of(const throng_clip *clip, const throng_skeleton *body) {
    footwork feet = {0};
    for (int i = 0; (float)i <= 100 * throng_clip_seconds(clip); i++) {
        snapshot shot = play_on(clip, body, (float)i / 100);
        watch_feet(&feet, &shot);
    }
    return feet;
}

static void assert_marches(const throng_clip *clip, puppet_act act) {
    const throng_skeleton body = rig_of(march.style, 1.8F);
    assert_between(worst_limb(clip, &body, act, 0), 0, 2);
    footwork feet = footwork_of(clip, &body);
    assert_int_equal(feet.grounded, feet.shots);
    assert_between(feet.slip, 0, 0.02);
    assert_int_equal(clip->use, THRONG_AS_STRIDE);
    assert_between(clip->stride.length * PUPPET_LEG / PUPPET_STRIDE, 0.98, 1.02);
    assert_between(clip->stride.duty, PUPPET_DUTY - 0.04, PUPPET_DUTY + 0.04);
}

static void test_limbs_point_as_the_source_does_whatever_the_target_s_rest_pose(void **state) {
    (void)state;
    const throng_clip *clip = as_bvh(march);
    for (int down = 45; down <= 80; down += 35) {
        const figurine_style style = {mixamo_names, .arm_angle = T_POSE - (float)down * DEGREE,
                                      .bone_roll = TURN / 4};
        const throng_skeleton body = rig_of(style, 1.8F);
        size_t size, later_size;
        char *before = read_file("target.glb", &size);
        assert_between(worst_limb(clip, &body, PUPPET_MARCH, 0), 0, 2);
        char *after = read_file("target.glb", &later_size);
        assert_int_equal(later_size, size);
        assert_memory_equal(after, before, size);
        free(before);
        free(after);
    }
}

static void test_the_source_s_rest_pose_and_bone_rolls_do_not_matter(void **state) {
    (void)state;
    for (int down = 0; down <= 80; down += 40) {
        puppet_clip clip = march;
        clip.style.arm_angle -= (float)down * DEGREE;
        clip.style.bone_roll = TURN / 4;
        assert_marches(as_gltf(clip, "LINEAR"), PUPPET_MARCH);
    }
}

static void test_a_clip_in_centimetres_plants_short_and_tall_rigs_in_metres(void **state) {
    (void)state;
    puppet_clip source = march;
    source.style.placing = (affine)SCALED(100);
    const throng_clip *clip = as_bvh(source);
    assert_between(clip->capture.unit, 0.0099, 0.0101);
    const throng_skeleton bodies[] = {
        rig_of((figurine_style){mixamo_names, SCALED(1.1F / 1.8F), .arm_angle = T_POSE}, 1.1F),
        rig_of((figurine_style){mixamo_names, SCALED(2.0F / 1.8F), .arm_angle = T_POSE}, 2),
        rig_of((figurine_style){mixamo_names, SCALED(0.01F), .arm_angle = T_POSE}, 2),
        body_of(5, 1.1F), body_of(30, 2)};
    for (const throng_skeleton *body = bodies; body < bodies + LENGTH(bodies); body++) {
        for (int frame = 0; frame < march.frames; frame++) {
            float time = (float)frame / PUPPET_RATE;
            snapshot shot = play_on(clip, body, time);
            for (int side = 0; side < 2; side++) {
                float heel = shot.at[SOLES + 2 * side].z, toe = shot.at[SOLES + 2 * side + 1].z;
                bool planted = fraction(time / PUPPET_PERIOD + 0.5F * (float)side) < PUPPET_DUTY;
                assert_between(least(heel, toe), -0.01, planted ? 0.01 : 1);
            }
        }
        vec stride = subtract(play_on(clip, body, 0.2F + PUPPET_PERIOD).at[SOLES],
                              play_on(clip, body, 0.2F).at[SOLES]);
        assert_between(length(stride) / leg_of(body) / (PUPPET_STRIDE / PUPPET_LEG), 0.95, 1.05);
    }
}

static void test_any_axes_units_names_and_channels_give_the_same_march(void **state) {
    (void)state;
    const struct {
        affine placing;
        const char *up;
        bool named, six_channels, static_root, scrambled;
    } kinds[] = {{{{{0, -39.37F, 0}, {39.37F, 0, 0}, {0, 0, 39.37F}}, {0, 0, 0}},
                  "+z",
                  true,
                  true,
                  false,
                  false},
                 {{{{0, 0, -1000}, {1000, 0, 0}, {0, -1000, 0}}, {0, 0, 0}},
                  "-y",
                  false,
                  false,
                  true,
                  false},
                 {{{{0, 7, 0}, {0, 0, 7}, {7, 0, 0}}, {0, 0, 0}}, "+x", false, true, true, true},
                 {SCALED(100), "+y", true, false, false, true}};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        puppet_clip clip = march;
        clip.style.placing = kinds[i].placing;
        clip.style.names = kinds[i].named ? mixamo_names : NULL;
        clip.six_channels = kinds[i].six_channels;
        clip.static_root = kinds[i].static_root;
        clip.scrambled = kinds[i].scrambled;
        const throng_clip *loaded = as_bvh(clip);
        assert_string_equal(throng_clip_axes[loaded->capture.up], kinds[i].up);
        assert_string_equal(loaded->capture.performer.body.method,
                            kinds[i].named ? "names" : "shape");
        assert_int_equal(loaded->capture.performer.neutral, !clip.scrambled);
        assert_marches(loaded, PUPPET_MARCH);
    }
}

static void test_gltf_plays_under_a_scaled_root_with_each_interpolation(void **state) {
    (void)state;
    puppet_clip clip = march;
    clip.style.placing = (affine)SCALED(0.01F);
    clip.style.placing.at = (vec){3, -0.5F, 1};
    assert_marches(as_gltf(clip, "LINEAR"), PUPPET_MARCH);
    assert_marches(as_gltf(clip, "CUBICSPLINE"), PUPPET_MARCH);
    const throng_skeleton body = rig_of(march.style, 1.8F);
    assert_between(worst_limb(as_gltf(clip, "STEP"), &body, PUPPET_MARCH, 0), 0, 2);
}

static void test_a_leading_t_pose_and_the_ease_out_of_it_are_dropped(void **state) {
    (void)state;
    static const int leads[][2] = {{1, 0}, {20, 0}, {1, 15}, {10, 30}};
    const throng_skeleton body = body_of(30, 1.8F);
    for (size_t i = 0; i < LENGTH(leads); i++) {
        puppet_clip clip = march;
        clip.t_frames = leads[i][0];
        clip.easing = leads[i][1];
        const throng_clip *loaded = as_bvh(clip);
        float frames = (float)(clip.t_frames + clip.easing);
        assert_between(loaded->capture.start * PUPPET_RATE, frames - 0.15 * clip.easing - 0.1,
                       frames + 1);
        snapshot first = play_on(loaded, &body, 0);
        assert_between(first.at[THRONG_LEFT_HAND].y - first.at[THRONG_LEFT_SHOULDER].y, -0.1, 0.15);
    }
    assert_true(as_bvh(march)->capture.start == 0);
}

static void test_a_walk_on_the_spot_is_given_its_speed_and_a_cycle_its_stride(void **state) {
    (void)state;
    // Cycles end on their first frame, or just before it.
    for (int frames = PUPPET_RATE; frames <= PUPPET_RATE + 1; frames++) {
        puppet_clip clip = march;
        clip.act = PUPPET_ON_THE_SPOT;
        clip.frames = frames;
        const throng_clip *loaded = as_bvh(clip);
        assert_between(loaded->in_place * PUPPET_LEG * PUPPET_PERIOD / PUPPET_STRIDE, 0.98, 1.02);
        assert_between(throng_clip_seconds(loaded), 0.999, 1.001);
        assert_marches(loaded, PUPPET_MARCH);
    }
}

static void test_root_motion_follows_a_bend(void **state) {
    (void)state;
    puppet_clip clip = march;
    clip.act = PUPPET_ROUND;
    const throng_clip *loaded = as_bvh(clip);
    const throng_skeleton body = rig_of(march.style, 1.8F);
    assert_between(worst_limb(loaded, &body, PUPPET_ROUND, 0), 0, 2);
    affine start = puppet_at(PUPPET_ROUND, 0).joints[THRONG_HIPS];
    vec there =
        unrotate(start.axes, subtract(puppet_at(PUPPET_ROUND, 2).joints[THRONG_HIPS].at, start.at));
    vec hips = play_on(loaded, &body, 2).at[THRONG_HIPS];
    assert_between(length2d(hips.x - there.x, hips.y - there.y), 0, 0.01);
}

static bool waves_with_the_right(const char *keys) {
    const throng_skeleton body = body_of(30, 1.8F);
    snapshot shot = play_on(load_clip(keys), &body, 0.5F);
    assert_true(shot.at[SOLES + 1].x > shot.at[SOLES].x + 0.2F);
    assert_between(fabsf(shot.at[THRONG_RIGHT_HAND].z - shot.at[THRONG_LEFT_HAND].z), 0.5, 1);
    return shot.at[THRONG_RIGHT_HAND].z > shot.at[THRONG_LEFT_HAND].z;
}

static void test_sides_are_those_that_a_viewer_shows_unless_the_user_says(void **state) {
    (void)state;
    puppet_clip wave = march;
    wave.act = PUPPET_WAVE;
    puppet_save_bvh(wave, "wave.bvh");
    assert_true(waves_with_the_right("clip: wave.bvh"));
    assert_false(waves_with_the_right("clip: wave.bvh, mirror: true"));
    wave.style.placing = (affine){{{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}, {0, 0, 0}}; // Left-handed.
    puppet_save_bvh(wave, "wave.bvh");
    assert_false(waves_with_the_right("clip: wave.bvh"));
    assert_true(waves_with_the_right("clip: wave.bvh, mirror: true"));
    as_gltf(wave, "LINEAR");
    assert_false(waves_with_the_right("clip: clip.glb"));
    assert_true(waves_with_the_right(
        "clip: wave.bvh, joints: {left_hip: LeftUpLeg, left_knee: LeftLeg, left_ankle: LeftFoot, "
        "left_ball: LeftToeBase, right_hip: RightUpLeg, right_knee: RightLeg, right_ankle: "
        "RightFoot, right_ball: RightToeBase, left_shoulder: LeftArm, left_elbow: LeftForeArm, "
        "left_hand: LeftHand, right_shoulder: RightArm, right_elbow: RightForeArm, right_hand: "
        "RightHand}"));
}

// ---- Real files ----

static void assert_upright_and_grounded(const char *keys, double least_grounded) {
    const throng_clip *clip = load_clip(keys);
    const throng_skeleton bodies[] = {body_of(5, 1.1F), body_of(30, 2.05F)};
    for (const throng_skeleton *body = bodies; body < bodies + LENGTH(bodies); body++) {
        footwork feet = footwork_of(clip, body);
        double upright = 0,
               head = 0; // The dancer turns a cartwheel, so these are over the whole clip.
        for (int i = 0; i < feet.shots; i++) {
            snapshot shot = play_on(clip, body, (float)i / 100);
            vec back = unit(subtract(shot.at[THRONG_NECK], shot.at[THRONG_HIPS]));
            upright += (back.z > cosf(35 * DEGREE)) / (double)feet.shots;
            head += shot.at[THRONG_HEAD].z / (double)feet.shots;
        }
        double grounded = (double)feet.grounded / feet.shots;
        if (upright < 0.75 || head < 0.85F * body->rest[THRONG_HEAD][2] || feet.slip > 0.02F ||
            feet.lowest < -0.01F || grounded < least_grounded)
            fail_now("%s: upright %.2f, head %.2f, slip %.4f, lowest %.4f, grounded %.2f\n", keys,
                     upright, head, feet.slip, feet.lowest, grounded);
    }
}

static void
test_every_capture_plays_upright_and_on_the_ground_on_a_child_and_a_tall_adult(void **state) {
    (void)state;
    if (!shared_file("mocap")) {
        skip();
        return;
    }
    char text[2200];
    glob_t found;
    (void)snprintf(text, sizeof text, "%s/*.bvh", shared_file("mocap"));
    assert_int_equal(glob(text, 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        const char *name = strrchr(*path, '/');
        (void)snprintf(text, sizeof text, "clip: '%s'", *path);
        assert_upright_and_grounded(text,
                                    strstr(name, "run") || strstr(name, "dance") ? 0.5 : 0.995);
    }
    globfree(&found);
}

// How far the jerks of the clip go beyond the source's greatest within two samples.
typedef struct roughness {
    float hips, any; // Legs.
    float knee;      // Degrees.
    float flight;    // Legs, by which a point strays between two samples.
} roughness;

static void add_roughness(const throng_sample *s, const snapshot shots[4], float leg,
                          roughness *r) {
    for (int p = 0; p < POINTS; p++) {
        int joint = p < SOLES ? p : THRONG_LEFT_BALL + (p - SOLES) / 2 * THRONG_OTHER_LEG;
        float source = 0;
        for (int k = -2; k <= 2; k++)
            source = most(source, jerk_of(s[k - 1].at[joint], s[k].at[joint], s[k + 1].at[joint]));
        float excess = jerk_of(shots[0].at[p], shots[1].at[p], shots[2].at[p]) / leg - source;
        r->any = most(r->any, excess);
        if (p == THRONG_HIPS) r->hips = most(r->hips, excess);
        r->flight =
            most(r->flight, jerk_of(shots[1].at[p], shots[3].at[p], shots[2].at[p]) / leg / 2);
    }
    for (int side = 0; side < 2; side++) {
        float source = 0;
        for (int k = -2; k <= 2; k++)
            source = most(source, knee_jerk_of(s[k - 1].at, s[k].at, s[k + 1].at, side));
        r->knee = most(r->knee, knee_jerk_of(shots[0].at, shots[1].at, shots[2].at, side) - source);
    }
}

static roughness roughness_of(const throng_clip *clip, const throng_skeleton *body) {
    static const float moments[4] = {-1, 0, 1, 0.5F};
    roughness r = {0};
    for (uint32_t i = 3; clip->whole.first + i + 3 <= clip->whole.last; i++) {
        snapshot shots[4];
        for (int k = 0; k < 4; k++)
            shots[k] = play_on(clip, body, ((float)i + moments[k]) / clip->capture.rate);
        add_roughness(&clip->capture.samples[clip->whole.first + i], shots, leg_of(body), &r);
    }
    return r;
}

static void test_no_joint_of_a_capture_jerks_much_more_than_its_source(void **state) {
    (void)state;
    if (!shared_file("mocap")) {
        skip();
        return;
    }
    const throng_skeleton body = body_of(25, 1.76F);
    char text[2200];
    glob_t found;
    (void)snprintf(text, sizeof text, "%s/*.bvh", shared_file("mocap"));
    assert_int_equal(glob(text, 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        (void)snprintf(text, sizeof text, "clip: '%s'", *path);
        roughness r = roughness_of(load_clip(text), &body);
        if (r.hips > 0.01F || r.any > 0.1F || r.knee > (strstr(*path, "dance") ? 17.0F : 12.0F) ||
            r.flight > 0.04F)
            fail_now("%s: hips %.3f, any %.3f, knee %.1f, between samples %.3f\n", *path, r.hips,
                     r.any, r.knee, r.flight);
    }
    globfree(&found);
}

// Gives every joint of a BVH file a name that says nothing.
static void forget_names(const char *path) {
    char *text = read_file(path, NULL), *end = strstr(text, "MOTION");
    for (char *at = text; at < end; at++)
        if (!strncmp(at, "JOINT ", 6) || !strncmp(at, "ROOT ", 5))
            for (at = strchr(at, ' ') + 1; *at > ' '; at++) *at = 'q';
    write_text("nameless.bvh", text);
    free(text);
}

static void test_captures_need_no_names(void **state) {
    (void)state;
    static const char *const files[] = {"mocap/accad_run.bvh", "mocap/accad_walk_carry_box.bvh",
                                        "mocap/cmu_05_06_dance.bvh", "mocap/fair_wave_hello.bvh"};
    if (!shared_file("mocap")) {
        skip();
        return;
    }
    for (size_t i = 0; i < LENGTH(files); i++) {
        char keys[2200];
        (void)snprintf(keys, sizeof keys, "clip: '%s'", shared_file(files[i]));
        const throng_humanoid named = load_clip(keys)->capture.performer.body;
        forget_names(shared_file(files[i]));
        const throng_humanoid nameless = load_clip("clip: nameless.bvh")->capture.performer.body;
        assert_string_equal(nameless.method, "shape");
        for (int j = THRONG_HEAD; j < THRONG_JOINT_COUNT; j++)
            assert_int_equal(nameless.nodes[j], named.nodes[j]);
    }
}

static void test_the_walks_of_real_characters_give_strides(void **state) {
    (void)state;
    static const char *const files[][2] = {{"characters/CesiumMan.glb", "0"},
                                           {"characters/quaternius_man.fbx", "walk"}};
    if (!shared_file("characters")) {
        skip();
        return;
    }
    for (size_t i = 0; i < LENGTH(files); i++) {
        char keys[2200];
        (void)snprintf(keys, sizeof keys, "clip: '%s', animation: %s", shared_file(files[i][0]),
                       files[i][1]);
        assert_upright_and_grounded(keys, 0.5);
        assert_int_equal(load_clip(keys)->use, THRONG_AS_STRIDE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_limbs_point_as_the_source_does_whatever_the_target_s_rest_pose),
        sandbox_test(test_the_source_s_rest_pose_and_bone_rolls_do_not_matter),
        sandbox_test(test_a_clip_in_centimetres_plants_short_and_tall_rigs_in_metres),
        sandbox_test(test_any_axes_units_names_and_channels_give_the_same_march),
        sandbox_test(test_gltf_plays_under_a_scaled_root_with_each_interpolation),
        sandbox_test(test_a_leading_t_pose_and_the_ease_out_of_it_are_dropped),
        sandbox_test(test_a_walk_on_the_spot_is_given_its_speed_and_a_cycle_its_stride),
        sandbox_test(test_root_motion_follows_a_bend),
        sandbox_test(test_sides_are_those_that_a_viewer_shows_unless_the_user_says),
        sandbox_test(
            test_every_capture_plays_upright_and_on_the_ground_on_a_child_and_a_tall_adult),
        sandbox_test(test_no_joint_of_a_capture_jerks_much_more_than_its_source),
        sandbox_test(test_captures_need_no_names),
        sandbox_test(test_the_walks_of_real_characters_give_strides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
