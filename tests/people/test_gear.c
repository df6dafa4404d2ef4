// Accessories, shaped and posed as the shaders do it.
#include "check.h"
#include "city_look.h"

#include "motion/frame.h"
#include "motion/track.h"
#include "people/family.h"
#include "people/hat_line.h"

enum { SEED = 3, LEVEL = 1, MOST_POINTS = 8192, WAITING = 40 };

static const throng_traits bodies[] = {
    {.age = 30, .height = 1.76F},
    {.female = true, .age = 5, .height = 1.05F},
    {.female = true, .age = 50, .height = 1.55F, .build = 1},
    {.age = 45, .height = 1.8F, .build = 1},
    {.age = 22, .height = 2.05F, .build = -1},
    {.female = true, .age = 88, .height = 1.5F, .build = -0.5F},
};

// Each of the thousands of frames here would otherwise build its own.
static throng_controller *controller;

static int make_family(void **state) {
    return throng_controller_create(NULL, NULL, &controller, NULL) ||
           throng_family_create(NULL, (throng_family **)state, NULL);
}

static int free_family(void **state) {
    throng_controller_destroy(controller);
    throng_family_destroy(*state);
    return 0;
}

// Their variants take accessories to the ends of their shapes.
static throng_look plain_look(uint32_t body) {
    static const uint8_t variants[] = {0x77, 0x00, 0xff, 0x0f, 0xf0, 0x00};
    throng_look look = city_look(SEED, body + 1, bodies[body]);
    look.gear = (throng_gear){.hat = 0};
    look.variant = variants[body];
    look.hair.style = THRONG_HAIR_CROP;
    look.outfit.top = THRONG_TOP_TEE;
    look.outfit.bottom = THRONG_BOTTOM_TROUSERS;
    return look;
}

static throng_look with(throng_look look, const char *name, const char *value) {
    assert_true(throng_look_set(&look, name, value));
    return look;
}

typedef struct posed {
    const throng_family *family;
    throng_look look;
    float shapes[THRONG_SHAPE_COUNT];
    throng_pose pose;
    throng_bones bones;
} posed;

// Somebody who has been moving along +x for so many twentieths of a second, relative to their feet.
static posed pose_person(const throng_family *family, throng_look look, float speed, int ticks) {
    posed p = {.family = family, .look = look};
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    throng_frame_set_controller(frame, controller);
    for (int tick = 0; tick <= ticks; tick++) {
        throng_person person = {.serial = 1, .x = 0.05 * tick * speed, .vx = speed};
        assert_ok(throng_frame_record(frame, 0.05 * tick, &person, 1, sizeof person, &err));
        if (tick) continue;
        throng_track *track = throng_frame_find(frame, 1);
        track->look = look;
        throng_track_wear(frame, track);
        throng_track_begin(frame, track, &person);
        track->gait = throng_gait_begin(&track->tread, (throng_travel){.vx = speed}, 0);
    }
    throng_frame_pose(frame, 0, &p.pose);
    throng_frame_destroy(frame);
    throng_look_shapes(&look, p.shapes);
    throng_bones_of(&look, &p.pose, (float[3]){0}, &p.bones);
    return p;
}

static vec3 moved_by(const float rows[3][4], vec3 p) {
    double out[3];
    for (int r = 0; r < 3; r++)
        out[r] = rows[r][0] * p.x + rows[r][1] * p.y + rows[r][2] * p.z + rows[r][3];
    return (vec3){out[0], out[1], out[2]};
}

static vec3 vec3_of(const float *xyz) { return (vec3){xyz[0], xyz[1], xyz[2]}; }

typedef struct cloud {
    vec3 points[MOST_POINTS];
    uint32_t count;
    const uint16_t *corners;
    uint32_t corner_count;
} cloud;

static void skin(const posed *p, int level, throng_body_part part, cloud *out) {
    const throng_part_mesh *mesh = &p->family->meshes[level][part];
    assert_between(mesh->vertex_count, 1, MOST_POINTS);
    out->count = mesh->vertex_count;
    out->corners = p->family->indices + mesh->first_index;
    out->corner_count = mesh->index_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t index = mesh->first_vertex + i;
        const throng_body_vertex *v = &p->family->vertices[index];
        const throng_offset *offsets = &p->family->offsets[index * THRONG_OFFSET_COUNT];
        vec3 shaped = vec3_of(v->position), sum = {0};
        for (int s = 1; s < THRONG_SHAPE_COUNT; s++)
            shaped = vec3_step(shaped, vec3_of(offsets[s - 1].position), p->shapes[s]);
        for (int k = 0; k < 4 && v->weights[k]; k++)
            sum =
                vec3_step(sum, moved_by(p->bones.rows[v->bones[k]], shaped), v->weights[k] / 255.0);
        out->points[i] = sum;
    }
}

static double gap_between(const cloud *a, const cloud *b) {
    double least = INFINITY;
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t k = 0; k < b->count; k++) {
            vec3 apart = vec3_sub(a->points[i], b->points[k]);
            double squared = vec3_dot(apart, apart);
            if (squared < least) least = squared;
        }
    return sqrt(least);
}

// How far along a ray the last triangle that it meets is, or 0.
static double last_hit(const cloud *mesh, vec3 from, vec3 direction) {
    double furthest = 0;
    for (const uint16_t *c = mesh->corners; c < mesh->corners + mesh->corner_count; c += 3) {
        vec3 a = vec3_sub(mesh->points[c[0]], from), b = vec3_sub(mesh->points[c[1]], from);
        vec3 d = vec3_sub(mesh->points[c[2]], from);
        double u = vec3_dot(direction, vec3_cross(a, b)), v = vec3_dot(direction, vec3_cross(b, d));
        if (u * v < 0) continue;
        double w = vec3_dot(direction, vec3_cross(d, a));
        if (u * w < 0 || v * w < 0 || u + v + w == 0) continue;
        furthest = fmax(furthest, vec3_dot(a, vec3_cross(b, d)) / (u + v + w));
    }
    return furthest;
}

static throng_body_part only_part(const throng_look *look) {
    throng_body_part parts[THRONG_MOST_GEAR];
    assert_int_equal(throng_gear_parts(look, parts), 1);
    return parts[0];
}

static const struct accessory {
    const char *feature, *value;
    throng_body_part rests_on;
} accessories[] = {
    {"hat", "cap", THRONG_PART_HEAD},
    {"hat", "beanie", THRONG_PART_HEAD},
    {"hat", "fedora", THRONG_PART_HEAD},
    {"hat", "sun_hat", THRONG_PART_HEAD},
    {"hat", "flat_cap", THRONG_PART_HEAD},
    {"hat", "bucket_hat", THRONG_PART_HEAD},
    {"hat", "prayer_cap", THRONG_PART_HEAD},
    {"glasses", "square", THRONG_PART_HEAD},
    {"glasses", "round", THRONG_PART_HEAD},
    {"glasses", "sunglasses", THRONG_PART_HEAD},
    {"earrings", "yes", THRONG_PART_HEAD},
    {"scarf", "loop", THRONG_TOP_TEE},
    {"scarf", "long", THRONG_TOP_TEE},
    {"bag", "backpack", THRONG_TOP_TEE},
    {"bag", "rucksack", THRONG_TOP_TEE},
    {"bag", "shoulder_bag", THRONG_TOP_TEE},
    {"bag", "satchel", THRONG_TOP_TEE},
    {"left_hand", "briefcase", THRONG_PART_HANDS},
    {"left_hand", "handbag", THRONG_PART_HANDS},
    {"left_hand", "shopping_bag", THRONG_PART_HANDS},
    {"right_hand", "phone", THRONG_PART_HANDS},
    {"right_hand", "cane", THRONG_PART_HANDS},
    {"right_hand", "hiking_pole", THRONG_PART_HANDS},
    {"right_hand", "flag", THRONG_PART_HANDS},
    {"watch", "yes", THRONG_PART_HANDS},
    {"bracelet", "yes", THRONG_PART_HANDS},
    {"ring", "yes", THRONG_PART_HANDS},
};
_Static_assert(COUNT_OF(accessories) == THRONG_PART_COUNT - THRONG_GEAR_CAP, "one for each mesh");

static void test_nothing_floats_or_leaves_the_sphere_that_culling_trusts(void **state) {
    static cloud item, body;
    for (uint32_t i = 0; i < COUNT_OF(accessories); i++)
        for (uint32_t who = 0; who < COUNT_OF(bodies); who++) {
            const struct accessory *a = &accessories[i];
            throng_look look = with(plain_look(who), a->feature, a->value);
            assert_int_equal(only_part(&look), THRONG_GEAR_CAP + i);
            // Each body stands with a third of them, walks with a third and runs with the rest.
            posed p = pose_person(*state, look, 1.5F * (float)((i + who) % 3), 20 + (int)who);
            skin(&p, THRONG_GEAR_CAP + i == THRONG_GEAR_RING ? 0 : LEVEL, only_part(&look), &item);
            skin(&p, LEVEL, a->rests_on, &body);

            double height = bodies[who].height, gap = gap_between(&item, &body);
            if (gap > 0.012 * height)
                fail_now("%s %s is %.3f m off body %u\n", a->feature, a->value, gap, who);
            for (uint32_t v = 0; v < item.count; v++)
                assert_between(vec3_length(vec3_sub(item.points[v], (vec3){0, 0, height / 2})), 0,
                               THRONG_REACH * height - 0.05); // A flag ripples by that much.
        }
}

static void test_hats_leave_room_for_hair(void **state) {
    static cloud hat, head;
    for (uint32_t i = 0; accessories[i].feature[0] == 'h'; i++)
        for (uint32_t who = 0; who < 3; who++) {
            posed p = pose_person(*state, with(plain_look(who), "hat", accessories[i].value), 0, 0);
            skin(&p, 0, THRONG_GEAR_CAP + i, &hat);
            skin(&p, LEVEL, THRONG_PART_HEAD, &head);
            float(*joint)[4] = p.pose.joints[THRONG_HEAD];
            vec3 centre = moved_by((const float(*)[4])joint, (vec3){0, 0, 0.02});
            for (int elevation = 50; elevation < 90; elevation += 12)
                for (int azimuth = 5; azimuth < 360; azimuth += 35) {
                    vec3 way =
                        vec3_step((vec3){0, 0, 0.02}, throng_head_direction(azimuth, elevation), 1);
                    way = vec3_sub(moved_by((const float(*)[4])joint, way), centre);
                    double room = last_hit(&hat, centre, way) - last_hit(&head, centre, way);
                    if (1000 * room < 0.85 * THRONG_HAT_GAP)
                        fail_now("%s leaves body %u %.1f mm at %d, %d\n", accessories[i].value, who,
                                 1000 * room, azimuth, elevation);
                }
        }
}

// Seen from inside the chest, a strap's far side is just beyond the top's.
static void test_straps_lie_on_thin_tops_and_thick(void **state) {
    static const char *const tops[] = {"vest", "shirt", "puffer"};
    static cloud bag, top;
    for (uint32_t who = 0; who < COUNT_OF(bodies); who++)
        for (size_t t = 0; t < COUNT_OF(tops); t++) {
            throng_look look = with(with(plain_look(who), "bag", "satchel"), "top", tops[t]);
            posed p = pose_person(*state, look, 0, 0);
            skin(&p, 0, THRONG_GEAR_SATCHEL, &bag);
            skin(&p, 0, look.outfit.top, &top);
            vec3 chest = moved_by((const float(*)[4])p.pose.joints[THRONG_CHEST], (vec3){0});
            double scale = bodies[who].height / THRONG_BASE_HEIGHT;
            int checked = 0;
            for (uint32_t v = 0; v < bag.count; v += 7) {
                vec3 way = vec3_unit(vec3_sub(bag.points[v], chest));
                if (way.z < 0 || fabs(way.y) > 0.45) continue;
                double lift =
                    vec3_length(vec3_sub(bag.points[v], chest)) - last_hit(&top, chest, way);
                if (lift < -0.005 * scale || lift > 0.026 * scale)
                    fail_now("a strap is %.0f mm over a %s on body %u, towards %.2f %.2f %.2f\n",
                             1000 * lift, tops[t], who, way.x, way.y, way.z);
                checked++;
            }
            assert_true(checked > 3);
        }
}

static void test_sticks_meet_the_ground_and_stay_put_while_the_foot_does(void **state) {
    static cloud stick;
    for (uint32_t who = 0; who < 30; who++)
        for (int pole = 0; pole < 2; pole++) {
            throng_look look = plain_look(who % COUNT_OF(bodies));
            // Arms and hands differ in length, so others are drawn from the population.
            if (who >= COUNT_OF(bodies))
                look.body = city_look(SEED, who, throng_traits_draw(SEED, who)).body;
            look = with(look, "right_hand", pole ? "hiking_pole" : "cane");
            const float speed = 0.5F * throng_traits_of(look.body).height;
            int down = 0, planted = 0;
            double last_x = INFINITY;
            for (int tick = -1; tick < 24; tick++) {
                posed p = pose_person(*state, look, tick < 0 ? 0 : speed, 10 + tick);
                skin(&p, 3, only_part(&look), &stick);
                vec3 tip = stick.points[0];
                for (uint32_t v = 1; v < stick.count; v++)
                    if (stick.points[v].z < tip.z) tip = stick.points[v];
                assert_between(tip.z, -0.012, tick < 0 ? 0.008 : 0.07);
                down += tip.z < 0.008;
                planted += fabs(tip.x + 0.05 * speed * tick - last_x) < 0.004;
                last_x = tip.x + 0.05 * speed * tick;
            }
            assert_between(down, 12, 22);
            assert_between(planted, 8, 20);
        }
}

// How far the lowest corner of a bag travels in a stride, seen from the joint that carries it.
static double swing_of(const throng_family *family, throng_look look, throng_joint joint,
                       float speed) {
    static cloud bag;
    vec3 places[24];
    uint32_t lowest = 0;
    for (int tick = -1; tick < (int)COUNT_OF(places); tick++) {
        posed p = pose_person(family, look, tick < 0 ? 0 : speed, 20 + tick);
        skin(&p, 3, only_part(&look), &bag);
        for (uint32_t v = 0; tick < 0 && v < bag.count; v++)
            if (bag.points[v].z < bag.points[lowest].z) lowest = v;
        if (tick < 0) continue;
        float(*rows)[4] = p.pose.joints[joint];
        vec3 from = vec3_sub(bag.points[lowest], (vec3){rows[0][3], rows[1][3], rows[2][3]});
        places[tick] = (vec3){vec3_dot(from, (vec3){rows[0][0], rows[1][0], rows[2][0]}),
                              vec3_dot(from, (vec3){rows[0][1], rows[1][1], rows[2][1]}), 0};
    }
    double most = 0;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        for (size_t k = 0; k < i; k++)
            most = fmax(most, vec3_length(vec3_sub(places[i], places[k])));
    return most;
}

static void test_bags_swing_more_at_a_faster_pace(void **state) {
    for (size_t i = 0; i < COUNT_OF(accessories); i++) {
        throng_look look = with(plain_look(0), accessories[i].feature, accessories[i].value);
        if (!look.gear.bag && !look.gear.left_hand) continue;
        throng_joint joint = look.gear.bag ? THRONG_SPINE : THRONG_LEFT_ELBOW;
        double still = swing_of(*state, look, joint, 0), slow = swing_of(*state, look, joint, 0.7F);
        assert_between(still, 0, 0.5 * slow);
        assert_between(swing_of(*state, look, joint, 1.7F), fmax(1.2 * slow, 0.02), 0.3);
    }
}

static void test_a_bag_in_the_hand_clears_the_leg(void **state) {
    static cloud bag, trousers;
    for (uint32_t who = 0; who < COUNT_OF(bodies); who++)
        for (int tick = 0; tick < 20; tick += 4) {
            throng_look look = with(plain_look(who), "left_hand", "shopping_bag");
            posed p = pose_person(*state, look, tick ? 1.2F : 0, 20 + tick);
            skin(&p, 3, THRONG_GEAR_SHOPPING_BAG, &bag);
            skin(&p, 2, look.outfit.bottom, &trousers);
            // No ray from the trousers towards the other leg meets the bag.
            for (uint32_t v = 0; v < trousers.count; v++)
                assert_between(last_hit(&bag, trousers.points[v], (vec3){0, -1, 0}), 0, 0.005);
        }
}

static void test_a_phone_is_looked_at(void **state) {
    static cloud phone;
    for (uint32_t who = 0; who < COUNT_OF(bodies); who++) {
        posed p = pose_person(*state, with(plain_look(who), "right_hand", "phone"), 1, 20);
        skin(&p, 3, THRONG_GEAR_PHONE, &phone);
        const float(*head)[4] = (const float(*)[4])p.pose.joints[THRONG_HEAD];
        vec3 eyes = moved_by(head, (vec3){0, 0, 0.04});
        vec3 gaze = vec3_sub(moved_by(head, (vec3){1, 0, 0.04}), eyes);
        assert_between(vec3_dot(gaze, vec3_unit(vec3_sub(phone.points[0], eyes))), cos(30 * DEGREE),
                       1);
    }
}

// The right wrist of each of some people, from its shoulder. They have waited long enough to fold
// their arms.
static void wait_with(const char *item, vec3 *wrists) {
    throng_cast *cast = NULL;
    throng_frame *frame = NULL;
    assert_ok(throng_cast_create(SEED, NULL, &cast, &err));
    assert_ok(throng_cast_pin(cast, 0, THRONG_EVERYBODY, "right_hand", "none", &err));
    assert_ok(throng_cast_pin(cast, 0, THRONG_EVERYBODY, "left_hand", item, &err));
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    throng_frame_set_cast(frame, cast);
    throng_person people[WAITING];
    for (uint32_t i = 0; i < WAITING; i++)
        people[i] = (throng_person){.serial = i + 1, .status = THRONG_WAITING};
    for (int second = 0; second < 15; second++)
        assert_ok(throng_frame_record(frame, second, people, WAITING, sizeof *people, &err));
    for (uint32_t i = 0; i < WAITING; i++) {
        throng_pose pose;
        throng_frame_pose(frame, i, &pose);
        wrists[i] =
            vec3_sub(moved_by((const float(*)[4])pose.joints[THRONG_RIGHT_HAND], (vec3){0}),
                     moved_by((const float(*)[4])pose.joints[THRONG_RIGHT_SHOULDER], (vec3){0}));
    }
    throng_frame_destroy(frame);
    throng_cast_destroy(cast);
}

static void test_nobody_who_carries_a_bag_folds_their_arms(void **state) {
    (void)state;
    vec3 empty[WAITING], laden[WAITING];
    wait_with("none", empty);
    wait_with("briefcase", laden);
    int folded = 0;
    for (int i = 0; i < WAITING; i++) {
        folded += empty[i].y > 0;
        assert_true(laden[i].y < 0);
    }
    assert_true(folded > 3);
}

static void test_other_families_do_not_hold_what_is_not_drawn(void **state) {
    throng_look empty = plain_look(0);
    empty.family = 1;
    posed plain = pose_person(*state, empty, 1, 5);
    posed asked = pose_person(*state, with(empty, "right_hand", "flag"), 1, 5);
    assert_memory_equal(&plain.pose, &asked.pose, sizeof plain.pose);
}

static void test_clashes_are_resolved(void **state) {
    (void)state;
    throng_look all = plain_look(0);
    all.gear = (throng_gear){.hat = 1,
                             .glasses = 1,
                             .scarf = THRONG_SCARF_LONG,
                             .bag = 1,
                             .watch = 1,
                             .ring = 1,
                             .bracelet = 1,
                             .earrings = 1,
                             .left_hand = 1,
                             .right_hand = 1};
    throng_body_part parts[THRONG_MOST_PARTS];
    throng_look look = all;
    throng_look_fit(&look);
    assert_int_equal(throng_gear_parts(&look, parts), 10);
    assert_between(throng_look_parts(&look, parts), 14, THRONG_MOST_PARTS);

    look = with(all, "hair", "headscarf");
    throng_look_fit(&look);
    assert_false(look.gear.hat || look.gear.scarf || look.gear.earrings);
    look = with(all, "hair", "long");
    throng_look_fit(&look);
    assert_true(look.gear.hat && !look.gear.earrings);
    look = with(all, "bag", "satchel");
    throng_look_fit(&look);
    assert_int_equal(look.gear.scarf, THRONG_SCARF_LOOP);
}

static void test_hats_and_bags_stay_at_every_level_and_rings_do_not(void **state) {
    const throng_family *family = *state;
    static const uint32_t most[THRONG_LEVEL_COUNT] = {1400, 1300, 900, 60, 30};
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (int part = THRONG_GEAR_CAP; part < THRONG_PART_COUNT; part++) {
            bool stays = part <= THRONG_GEAR_PRAYER_CAP ||
                         (part >= THRONG_GEAR_BACKPACK && part <= THRONG_GEAR_SHOPPING_BAG);
            uint32_t triangles = family->meshes[level][part].index_count / 3;

            assert_between(triangles, stays, most[level]);
        }
    assert_int_equal(family->meshes[2][THRONG_GEAR_RING].index_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_nothing_floats_or_leaves_the_sphere_that_culling_trusts),
        cmocka_unit_test(test_hats_leave_room_for_hair),
        cmocka_unit_test(test_straps_lie_on_thin_tops_and_thick),
        cmocka_unit_test(test_sticks_meet_the_ground_and_stay_put_while_the_foot_does),
        cmocka_unit_test(test_bags_swing_more_at_a_faster_pace),
        cmocka_unit_test(test_a_bag_in_the_hand_clears_the_leg),
        cmocka_unit_test(test_a_phone_is_looked_at),
        cmocka_unit_test(test_nobody_who_carries_a_bag_folds_their_arms),
        cmocka_unit_test(test_other_families_do_not_hold_what_is_not_drawn),
        cmocka_unit_test(test_clashes_are_resolved),
        cmocka_unit_test(test_hats_and_bags_stay_at_every_level_and_rings_do_not),
    };
    return cmocka_run_group_tests(tests, make_family, free_family);
}
