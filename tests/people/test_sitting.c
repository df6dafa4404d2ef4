// Bodies, clothes and seats in the poses that are not a walk, measured on what is drawn.
#include "check.h"
#include "fitting_room.h"
#include "motion/carry.h"
#include "motion/posture.h"
#include "people/cloth_fit.h"
#include "people/placement.h"

enum { NEAR = 1, FAR = 2 }; // The coarsest level that is simulated, and the finest that is not.
// Edges through a corner of one triangle. A knee that showed would be dozens.
enum { A_CORNER = 4 };

static vec3 joint_of(const mannequin *m, throng_joint joint) {
    return column(m->pose.joints[joint], 3);
}

static double size_of(const mannequin *m) {
    return throng_traits_of(m->look.body).height / THRONG_BASE_HEIGHT;
}

static void act(const mannequin *m, const char *action) {
    assert_ok(throng_frame_act(m->frame, 1, action, 0, &err));
}

static void wait_for(mannequin *m, double seconds) {
    for (int step = 0; step < lround(seconds / 0.2); step++) mannequin_advance(m, 0.2);
}

static void take_wheelchair(mannequin *m) {
    assert_ok(throng_frame_set_styles(m->frame, 1, 1, "wheelchair", &err));
    wait_for(m, 1.4);
}

// ---- Clothes ----

static throng_body_part legs_under(const mannequin *m, uint32_t level) {
    throng_body_part garment = hanging_part(m), bottom = m->look.outfit.bottom;
    if (garment != bottom && bottom != THRONG_BOTTOM_NONE) return bottom;
    if (level == NEAR) return THRONG_PART_WHOLE_LEGS;
    return throng_cut_of(garment)->hem < 300 ? THRONG_EXTRA_SHINS : THRONG_PART_LEGS;
}

// Follows them for some moments, in which legs stay inside the cloth and that off the ground.
static void follow(mannequin *m, int moments, int near_piercings) {
    throng_body_part garment = hanging_part(m);
    for (int moment = 0; moment < moments; moment++) {
        wait_for(m, 0.4);
        for (uint32_t level = NEAR; level <= FAR + 1; level++) {
            vec3 *drawn = drawn_vertices(m, garment, level, false);
            int piercings = count_piercings(m, garment, level, drawn, legs_under(m, level));
            double lowest = 1;
            for (uint32_t v = 0; v < m->family->meshes[level][garment].vertex_count; v++)
                lowest = fmin(lowest, drawn[v].z);
            free(drawn);
            if (piercings > (level == NEAR ? near_piercings : A_CORNER) || lowest < -0.005)
                fail_now("part %d at level %u on somebody of %g m, at %g s: %d piercings, and its "
                         "lowest point is at %g\n",
                         garment, level, size_of(m) * THRONG_BASE_HEIGHT, m->time, piercings,
                         lowest);
        }
    }
}

// It covers the lap, falls from the knees and does not stand out beyond them.
static void check_lap(const mannequin *m, uint32_t level) {
    throng_body_part garment = hanging_part(m);
    const throng_part_mesh *mesh = &m->family->meshes[level][garment];
    vec3 *drawn = drawn_vertices(m, garment, level, false);
    vec3 hip = joint_of(m, THRONG_LEFT_HIP), knee = joint_of(m, THRONG_LEFT_KNEE);
    double front = -1, fallen_to = 1, hem = throng_cut_of(garment)->hem, size = size_of(m);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const throng_body_vertex *vertex = &m->family->vertices[mesh->first_vertex + v];
        if (!throng_vertex_hangs(vertex) || vertex->normal[0] < 0.7) continue;
        front = fmax(front, drawn[v].x);
        fallen_to = fmin(fallen_to, drawn[v].z);
    }
    free(drawn);
    double thigh_when_standing = ramp(AT_HIP, AT_KNEE, hem);
    assert_between(front, mix(hip.x, knee.x, 0.75 * thigh_when_standing), knee.x + 0.22 * size);
    if (hem < 300) assert_between(knee.z - fallen_to, 0.1 * size, 0.45 * size);
}

static void test_skirts_survive_sitting_down_and_standing_up(void **state) {
    for (int i = 0; i < 2 * OUTFIT_COUNT; i++) {
        mannequin m;
        mannequin_start(&m, *state, i % WEARER_COUNT, outfits[i / 2].top, outfits[i / 2].bottom, 0);
        act(&m, "sit");
        follow(&m, 6, 0);
        assert_between(m.pose.seated, 0.999, 1.001);
        check_lap(&m, NEAR);
        check_lap(&m, FAR);
        act(&m, "stand_up");
        follow(&m, 6, 0);
        assert_between(m.pose.seated, -0.001, 0.001);
        mannequin_finish(&m);
    }
}

static void test_skirts_survive_wheelchairs_jumps_and_dances(void **state) {
    for (int i = 0; i < OUTFIT_COUNT; i++) {
        mannequin m;
        mannequin_start(&m, *state, (i + 1) % WEARER_COUNT, outfits[i].top, outfits[i].bottom, 0);
        act(&m, "jump");
        follow(&m, 5, 0);
        act(&m, "dance");
        follow(&m, 5, A_CORNER);
        act(&m, NULL);
        take_wheelchair(&m);
        follow(&m, 1, 0);
        check_lap(&m, NEAR);
        check_lap(&m, FAR);
        mannequin_finish(&m);
    }
}

// How many vertices of a full skirt hang below the chair, whose seat is thinner than this.
static int count_through_seat(const mannequin *m) {
    throng_seat_plan plan = throng_seat_plan_of(THRONG_CHAIR);
    vec3 *drawn = drawn_vertices(m, THRONG_BOTTOM_FULL_SKIRT, 0, false);
    int count = 0;
    for (vec3 *v = drawn; v < drawn + m->family->meshes[0][THRONG_BOTTOM_FULL_SKIRT].vertex_count;
         v++)
        count += v->x < plan.front - 0.02 && fabs(v->y) < plan.side - 0.02 &&
                 v->z < THRONG_SEAT_HEIGHT - 0.025;
    free(drawn);
    return count;
}

static void test_a_skirt_rests_on_the_seat(void **state) {
    mannequin m;
    mannequin_start(&m, *state, CHILD, "tee", "full_skirt", 0);
    act(&m, "sit");
    wait_for(&m, 3);
    int supported = count_through_seat(&m);
    throng_cloth_set_seat(m.cloth, NULL);
    throng_cloth_begin(m.cloth, &m.look, &m.pose, (const double[3]){0});
    assert_int_equal(supported, 0);
    assert_true(count_through_seat(&m) > 0);
    mannequin_finish(&m);
}

// ---- Bodies ----

static void test_everybody_sits_on_their_seat(void **state) {
    for (int i = 0; i < 2 * WEARER_COUNT; i++) {
        mannequin m;
        mannequin_start(&m, *state, i / 2, "robe", "none", 0);
        if (i % 2) take_wheelchair(&m);
        else act(&m, "sit");
        wait_for(&m, 2.6);
        throng_seat_plan plan = throng_seat_plan_of(m.seat.kind);
        const throng_part_mesh *mesh = &m.family->meshes[NEAR][THRONG_BOTTOM_LEGGINGS];
        m.look.outfit.top = THRONG_TOP_VEST;
        vec3 *drawn = drawn_vertices(&m, THRONG_BOTTOM_LEGGINGS, NEAR, false);
        double back = 1, bottom = 1, hips = joint_of(&m, THRONG_LEFT_HIP).x;
        for (const vec3 *v = drawn; v < drawn + mesh->vertex_count; v++) {
            back = fmin(back, v->x);
            if (v->x < hips + 0.05) bottom = fmin(bottom, v->z);
        }
        free(drawn);
        // Flesh gives a little.
        assert_between(bottom / m.seat.scale - THRONG_SEAT_HEIGHT, -0.045, 0.01);
        assert_true(back / m.seat.scale > plan.back - m.seat.back - 0.02);
        assert_true(hips - back > 0.1 * size_of(&m)); // The buttocks keep their shape.
        assert_true(joint_of(&m, THRONG_LEFT_KNEE).x > m.seat.scale * (plan.front + m.seat.front));
        mannequin_finish(&m);
    }
}

static void test_hands_push_on_the_rims(void **state) {
    for (int wearer = 0; wearer < WEARER_COUNT; wearer++) {
        mannequin m;
        mannequin_start(&m, *state, wearer, "coat", "trousers", 1.2);
        take_wheelchair(&m);
        int pushes = 0;
        for (int moment = 0; moment < 20; moment++) {
            mannequin_advance(&m, 0.05);
            if (m.pose.fists[0] < 0.7) continue;
            placement hand = (placement)m.pose.joints[THRONG_LEFT_HAND];
            vec3 along = vec3_step(vec3_scale(column(hand, 1), sinf(THRONG_REST_ARM_ANGLE)),
                                   column(hand, 2), -cosf(THRONG_REST_ARM_ANGLE));
            vec3 grip = vec3_step(vec3_scale(column(hand, 3), 1 / m.seat.scale), along,
                                  0.001 * THRONG_GRIP_ALONG);
            double off = hypot(hypot(grip.x, grip.z - THRONG_WHEEL_RADIUS) - THRONG_RIM_RADIUS,
                               grip.y - THRONG_WHEEL_OUT - THRONG_RIM_OUT - m.seat.side);
            assert_between(off, 0, 0.06);
            pushes++;
        }
        assert_between(pushes, 5, 10);
        mannequin_finish(&m);
    }
}

// From the left wrist to the furthest finger tip.
static double length_of_hand(mannequin *m, float fist) {
    m->pose.fists[0] = fist;
    const throng_part_mesh *mesh = &m->family->meshes[NEAR][THRONG_PART_HANDS];
    vec3 *drawn = drawn_vertices(m, THRONG_PART_HANDS, NEAR, false);
    double most = 0;
    for (const vec3 *v = drawn; v < drawn + mesh->vertex_count; v++)
        if (v->y > 0) most = fmax(most, vec3_length(vec3_sub(*v, joint_of(m, THRONG_LEFT_HAND))));
    free(drawn);
    return most;
}

static void test_hands_open_and_close_unless_they_hold_something(void **state) {
    mannequin m;
    mannequin_start(&m, *state, TALL, "coat", "trousers", 0);
    m.look.gear.left_hand = THRONG_LEFT_HAND_NONE;
    double relaxed = length_of_hand(&m, 0);
    assert_between(length_of_hand(&m, 1) / relaxed, 0.55, 0.8);
    assert_between(length_of_hand(&m, -1) / relaxed, 1.01, 1.2);
    m.look.gear.left_hand = THRONG_LEFT_HAND_BRIEFCASE;
    assert_true(length_of_hand(&m, -1) == length_of_hand(&m, 1));
    mannequin_finish(&m);
}

static double volume_of(placement rows) {
    return vec3_dot(column(rows, 0), vec3_cross(column(rows, 1), column(rows, 2)));
}

// Whichever way the arm goes up, and on beyond the vertical.
static void test_a_shoulder_keeps_its_bulk_and_never_flips(void **state) {
    mannequin m;
    mannequin_start(&m, *state, WOMAN, "coat", "trousers", 0);
    for (int forwards = 0; forwards < 2; forwards++) {
        vec3 before = {0};
        for (int degrees = 0; degrees <= 200; degrees += 5) {
            double c = cos(degrees * DEGREE), s = sin(degrees * DEGREE);
            const vec3 axes[2][3] = {{{1, 0, 0}, {0, c, s}, {0, -s, c}},
                                     {{c, 0, s}, {0, 1, 0}, {-s, 0, c}}};
            set_bone(m.pose.joints[THRONG_LEFT_SHOULDER], axes[forwards], (vec3){0},
                     joint_of(&m, THRONG_LEFT_SHOULDER), 1);
            throng_bones bones;
            throng_bones_of(&m.look, &m.pose, (const float[3]){0}, &bones);
            placement deltoid = (placement)bones.rows[THRONG_LEFT_DELTOID];
            assert_between(volume_of(deltoid) / pow(size_of(&m), 3), 0.75, 2.2);
            if (degrees > 0) assert_true(vec3_length(vec3_sub(column(deltoid, 2), before)) < 0.06);
            before = column(deltoid, 2);
        }
    }
    mannequin_finish(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_skirts_survive_sitting_down_and_standing_up),
        cmocka_unit_test(test_skirts_survive_wheelchairs_jumps_and_dances),
        cmocka_unit_test(test_a_skirt_rests_on_the_seat),
        cmocka_unit_test(test_everybody_sits_on_their_seat),
        cmocka_unit_test(test_hands_push_on_the_rims),
        cmocka_unit_test(test_hands_open_and_close_unless_they_hold_something),
        cmocka_unit_test(test_a_shoulder_keeps_its_bulk_and_never_flips),
    };
    return cmocka_run_group_tests(tests, make_family, free_family);
}
