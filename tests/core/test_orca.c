// The `orca` kernels, against a short reference in double precision that tries every candidate.
#include "scenes.h"

#define MOST_PEOPLE 9000

typedef struct half_plane {
    double nx, ny, bound; // Allows v if n . v >= bound.
} half_plane;

// The nearest point on the border of the velocity obstacle is on its round tip or one of its sides.
static half_plane reference_plane(const throng_person *a, const throng_person *b) {
    double px = b->x - a->x, py = b->y - a->y, vx = a->vx - b->vx, vy = a->vy - b->vy;
    double reach = a->radius + b->radius + 0.001, apart = hypot(px, py),
           horizon = apart > reach ? 2 : 0.1;
    double wx = vx - px / horizon, wy = vy - py / horizon, angle = atan2(wy, wx);
    double change = reach / horizon - hypot(wx, wy);
    double turn = atan2(wx * py - wy * px, -wx * px - wy * py); // From -p to w.
    if (apart > reach && fabs(turn) > acos(reach / apart)) {
        angle = atan2(-py, -px) + copysign(acos(reach / apart), turn);
        change = -(vx * cos(angle) + vy * sin(angle));
    }
    return (half_plane){cos(angle), sin(angle),
                        cos(angle) * a->vx + sin(angle) * a->vy + change / 2};
}

static int reference_planes(const throng_person *people, uint32_t count, const throng_person *self,
                            uint32_t wanted, half_plane *planes, bool *close_call) {
    double beyond = 0;
    for (uint32_t found = 0;; found++) {
        const throng_person *next = NULL;
        double nearest = 3.1;
        for (const throng_person *p = people; p < people + count; p++) {
            double apart = distance(where(*p), where(*self));
            if (apart > beyond && apart < nearest) {
                nearest = apart;
                next = p;
            }
        }
        // Distances are compared to one part in a thousand, so near ties may go either way.
        *close_call = fabs(nearest - 3) < 0.004 || (found == wanted && nearest < beyond * 1.001);
        if (!next || nearest > 3 || found == wanted || *close_call) return (int)found;
        planes[found] = reference_plane(self, next);
        beyond = nearest;
    }
}

static double worst_shortfall(const half_plane *planes, int count, double vx, double vy) {
    double worst = 0;
    for (int i = 0; i < count; i++)
        worst = fmax(worst, planes[i].bound - planes[i].nx * vx - planes[i].ny * vy);
    return worst;
}

// No velocity on a fine grid may be allowed and nearer the wish, or fall short by less.
static void expect_optimal(const half_plane *planes, int count, throng_point wish, throng_point v) {
    double shortfall = worst_shortfall(planes, count, v.x, v.y), miss = distance(v, wish);
    assert_between(hypot(v.x, v.y), 0, 2.005);
    for (int row = -25; row <= 25; row++)
        for (int column = -25; column <= 25; column++) {
            throng_point other = {column * 0.08, row * 0.08};
            if (hypot(other.x, other.y) > 2) continue;
            double theirs = worst_shortfall(planes, count, other.x, other.y);
            assert_true(shortfall <= theirs + 0.005);
            if (theirs == 0) assert_true(miss <= distance(other, wish) + 0.03);
        }
}

static void compare(uint32_t count, double side, uint32_t neighbours, int ticks, throng_simd simd) {
    static throng_person before[MOST_PEOPLE];
    static throng_point goals[MOST_PEOPLE];
    throng_place *place = empty_room(200, 200);
    throng_world_def def = def_for(place);
    def.model = THRONG_ORCA;
    def.neighbours = neighbours;
    def.simd = simd;
    throng_world *world = world_of(def);
    uint64_t dice = count;
    for (uint32_t i = 0; i < count; i++) {
        throng_point at = {roll(&dice, 100, 100 + side), roll(&dice, 100, 100 + side)};
        goals[i] = (throng_point){roll(&dice, 0, 200), i % 2 ? 10 : 190};
        add_walker(world, at, goals[i], THRONG_LEAVE);
    }
    run_for(world, 0.1 * ticks);
    throng_world_read(world, before, count, sizeof *before);
    assert_ok(throng_world_step(world, &err));

    int checked = 0;
    for (const throng_person *p = before; p < before + count; p += count / 100) {
        half_plane planes[THRONG_MAX_NEIGHBOURS];
        bool close_call;
        int found = reference_planes(before, count, p, neighbours, planes, &close_call);
        if (close_call) continue;
        throng_point goal = goals[p->serial - 1];
        double scale = 1.3 / distance(goal, where(*p));
        throng_person after = person_of(world, p->id);
        expect_optimal(planes, found,
                       (throng_point){scale * (goal.x - p->x), scale * (goal.y - p->y)},
                       (throng_point){after.vx, after.vy});
        checked++;
    }
    assert_true(checked > 80);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_velocities_are_optimal_in_thin_and_dense_crowds(void **state) {
    (void)state;
    for (throng_simd simd = THRONG_SIMD_PLAIN; throng_simd_name(simd); simd++) {
        if (!throng_simd_available(simd)) continue;
        compare(300, 60, 10, 10, simd);
        compare(400, 20, 10, 15, simd);
        compare(400, 11, 4, 15, simd);
        compare(400, 14, 25, 15, simd);
    }
}

static void test_velocities_are_optimal_in_a_heap_too_large_for_keys(void **state) {
    (void)state;
    compare(MOST_PEOPLE, 2.5, 10, 0, THRONG_SIMD_AUTO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_velocities_are_optimal_in_thin_and_dense_crowds),
        cmocka_unit_test(test_velocities_are_optimal_in_a_heap_too_large_for_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
