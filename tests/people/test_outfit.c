// Outfits: any combination can be drawn, with each layer inside the next and no gap between them.
#include "check.h"
#include "fitting_room.h"
#include "people/family.h"
#include "people/model.h"

enum { LEVEL = 1, MARGIN = 30 };

#define WORD(value, word) [value] = (word),
static const char *const words[THRONG_PART_COUNT] = {THRONG_TOPS(WORD) THRONG_BOTTOMS(WORD)};

static throng_look dressed(bool female, int top, int bottom, int shoes) {
    throng_look look = {.body.female = female,
                        .outfit = {.top = top, .bottom = bottom, .shoes = shoes}};
    throng_fit_outfit(&look);
    return look;
}

static bool wears(const throng_look *look, throng_body_part part) {
    throng_body_part parts[THRONG_MOST_PARTS];
    for (uint32_t i = throng_outfit_parts(look, parts); i > 0; i--)
        if (parts[i - 1] == part) return true;
    return false;
}

static void test_fitting_settles_at_once_and_changes_only_what_clashes(void **state) {
    (void)state;
    for (int top = THRONG_TOP_TEE; top <= THRONG_TOP_SUNDRESS; top++)
        for (int bottom = THRONG_BOTTOM_TROUSERS; bottom <= THRONG_BOTTOM_NONE; bottom++) {
            throng_look look = dressed(false, top, bottom, THRONG_SHOES_BOOTS), again = look;
            throng_fit_outfit(&again);
            assert_memory_equal(&look.outfit, &again.outfit, sizeof look.outfit);
            assert_int_equal(look.outfit.top, top);
            assert_int_equal(look.outfit.bottom == THRONG_BOTTOM_NONE, throng_is_one_piece(top));
            if (throng_cut_of(top)->hem >= 880 && bottom != THRONG_BOTTOM_NONE)
                assert_int_equal(look.outfit.bottom, bottom);
        }
    throng_look pilgrim = dressed(false, THRONG_TOP_IHRAM, THRONG_BOTTOM_JEANS, THRONG_SHOES_BOOTS);
    assert_true(wears(&pilgrim, THRONG_SHOES_SANDALS) && pilgrim.outfit.top_colour.b > 200);
    pilgrim = dressed(true, THRONG_TOP_IHRAM, THRONG_BOTTOM_JEANS, THRONG_SHOES_BOOTS);
    assert_true(wears(&pilgrim, THRONG_TOP_ROBE));
}

static void test_ties_belts_and_socks_come_with_their_outfits(void **state) {
    (void)state;
    throng_look look = dressed(false, THRONG_TOP_SHIRT, THRONG_BOTTOM_JEANS, THRONG_SHOES_BOOTS);
    assert_true(wears(&look, THRONG_EXTRA_BELT) && !wears(&look, THRONG_EXTRA_TIE));
    look.outfit.neckline = THRONG_NECKLINE_TIE;
    look.outfit.top = THRONG_TOP_BLAZER;
    throng_fit_outfit(&look);
    assert_true(wears(&look, THRONG_EXTRA_SUIT_TIE) && wears(&look, THRONG_EXTRA_COLLAR));
    assert_false(wears(&look, THRONG_EXTRA_BELT));
    look.outfit.top = THRONG_TOP_VEST;
    throng_fit_outfit(&look);
    assert_int_equal(look.outfit.neckline, THRONG_NECKLINE_SCOOP);
    look =
        dressed(false, THRONG_TOP_SPORTS_SHIRT, THRONG_BOTTOM_SPORTS_SHORTS, THRONG_SHOES_TRAINERS);
    assert_true(wears(&look, THRONG_EXTRA_SOCKS));
}

// ---- The meshes ----

typedef struct extent {
    double least, most;
} extent;

// Heights on the base man, or else places down the arm, in millimetres.
static extent extent_of(const throng_family *family, int level, throng_body_part part, bool arm) {
    const throng_part_mesh *mesh = &family->meshes[level][part];
    extent e = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const throng_body_vertex *v = &family->vertices[mesh->first_vertex + i];
        bool on_arm =
            part == THRONG_PART_ARMS || (part < THRONG_BOTTOM_TROUSERS && v->marks[0] > 0);
        double at = arm ? v->marks[0] : 1000.0 * v->position[2];
        if (on_arm == arm) e = (extent){fmin(e.least, at), fmax(e.most, at)};
    }
    return e;
}

// How far the parts of a look reach from `from` without a break.
static double reach_of(const throng_look *look, const extent *extents, double from) {
    throng_body_part parts[THRONG_MOST_PARTS];
    uint32_t count = throng_outfit_parts(look, parts);
    for (uint32_t pass = 0; pass < count; pass++)
        for (uint32_t i = 0; i < count; i++)
            if (parts[i] != THRONG_PART_HEAD && extents[parts[i]].least <= from + 0.5)
                from = fmax(from, extents[parts[i]].most);
    return from;
}

static void test_every_outfit_reaches_from_sole_to_neck_and_shoulder_to_hand(void **state) {
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++) {
        extent heights[THRONG_PART_COUNT], arms[THRONG_PART_COUNT];
        for (int part = 0; part <= THRONG_EXTRA_SOCKS; part++) {
            heights[part] = extent_of(*state, level, part, false);
            arms[part] = extent_of(*state, level, part, true);
        }
        for (int top = THRONG_TOP_TEE; top <= THRONG_TOP_SUNDRESS; top++)
            for (int bottom = THRONG_BOTTOM_TROUSERS; bottom <= THRONG_BOTTOM_NONE; bottom++)
                for (int shoes = THRONG_SHOES_TRAINERS; shoes <= THRONG_SHOES_SANDALS; shoes++) {
                    throng_look look = dressed(false, top, bottom, shoes);
                    assert_true(reach_of(&look, heights, 0) > AT_NECK_BASE);
                    assert_true(reach_of(&look, arms, arms[top].least) > AT_WRIST - 1);
                }
    }
}

// Successive turns have other bodies, which stand or are at other points of a stride.
static void start(mannequin *m, const throng_family *family, int turn, int top, int bottom) {
    static const double speeds[] = {0, 1.4, 3.5, 1.4, 1.4};
    mannequin_start(m, family, turn % WEARER_COUNT, words[top], words[bottom], speeds[turn % 5]);
    for (int i = 0; i < turn % 5; i++) mannequin_advance(m, 0.1);
}

// Free them.
static vec3 *normals_of(const mannequin *m, const throng_part_mesh *mesh, const vec3 *drawn) {
    vec3 *normals = calloc(mesh->vertex_count + 1, sizeof *normals);
    if (!normals) fail_now("no memory\n");
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        const uint16_t *t = &m->family->indices[mesh->first_index + i];
        vec3 area =
            vec3_cross(vec3_sub(drawn[t[1]], drawn[t[0]]), vec3_sub(drawn[t[2]], drawn[t[0]]));
        for (int c = 0; c < 3; c++) normals[t[c]] = vec3_add(normals[t[c]], area);
    }
    return normals;
}

// Whether the line from `from` to `to` goes out through the triangle.
static bool leaves_by(vec3 from, vec3 to, vec3 a, vec3 b, vec3 c) {
    vec3 along = vec3_sub(to, from), ab = vec3_sub(b, a), ac = vec3_sub(c, a);
    vec3 p = vec3_cross(along, ac), offset = vec3_sub(from, a), q = vec3_cross(offset, ab);
    double size = vec3_dot(ab, p), u = vec3_dot(offset, p) / size, v = vec3_dot(along, q) / size;
    return size < 0 && u >= 0 && v >= 0 && u + v <= 1 && vec3_dot(ac, q) / size > 0;
}

// Fails if a vertex of `inner` in the stretch `covered` can be seen through `outer`.
static uint32_t check_covered(const mannequin *m, throng_body_part inner, throng_body_part outer,
                              extent covered, bool arm) {
    if (!wears(&m->look, inner) || !wears(&m->look, outer)) return 0;
    const throng_part_mesh *under = &m->family->meshes[LEVEL][inner];
    const throng_part_mesh *over = &m->family->meshes[LEVEL][outer];
    const uint16_t *indices = &m->family->indices[over->first_index];
    vec3 *cloth = drawn_vertices(m, outer, LEVEL, false);
    vec3 *drawn = drawn_vertices(m, inner, LEVEL, false), *normals = normals_of(m, under, drawn);
    uint32_t checked = 0, last = 0;
    for (uint32_t i = 0; i < under->vertex_count; i++) {
        const throng_body_vertex *v = &m->family->vertices[under->first_vertex + i];
        double at = arm ? v->marks[0] : 1000.0 * v->position[2];
        vec3 out = vec3_unit(normals[i]), to = vec3_step(drawn[i], out, 0.25);
        // What faces up or down looks out through the openings.
        if (at < covered.least || at > covered.most || (!arm && fabs(out.z) > 0.4)) continue;
        bool hidden = false;
        // Neighbours are under nearly the same triangle, so the search goes outwards from it.
        for (uint32_t tried = 0, count = over->index_count / 3; tried < count && !hidden; tried++) {
            uint32_t t = (last + (tried % 2 ? count - (tried + 1) / 2 : tried / 2)) % count;
            const uint16_t *c = &indices[(size_t)3 * t];
            hidden = leaves_by(drawn[i], to, cloth[c[0]], cloth[c[1]], cloth[c[2]]);
            if (hidden) last = t;
        }
        if (!hidden)
            fail_now("part %d shows through the %s at (%.3f, %.3f, %.3f), aged %d\n", inner,
                     words[outer], v->position[0], v->position[1], v->position[2],
                     m->look.body.age);
        checked++;
    }
    free(cloth);
    free(drawn);
    free(normals);
    return checked;
}

static void test_nothing_shows_through_the_layer_over_it(void **state) {
    uint32_t hips = 0, arms = 0, legs = 0;
    int turn = 0;
    for (int top = THRONG_TOP_TEE; top <= THRONG_TOP_SUNDRESS; top++)
        for (int bottom = THRONG_BOTTOM_TROUSERS; bottom <= THRONG_BOTTOM_NONE; bottom++) {
            if (dressed(false, top, bottom, THRONG_SHOES_FLATS).outfit.bottom != bottom) continue;
            mannequin m;
            start(&m, *state, turn++, top, bottom);
            // Lower down, cloth hangs free, and has tests of its own.
            extent hip = {fmax(throng_cut_of(top)->hem + MARGIN, AT_GROIN), 2000};
            extent sleeve = {0, throng_cut_of(top)->sleeve - MARGIN};
            extent leg = {throng_cut_of(bottom)->hem + MARGIN, 700};
            hips += check_covered(&m, bottom, top, hip, false);
            arms += check_covered(&m, THRONG_PART_ARMS, top, sleeve, true) +
                    check_covered(&m, THRONG_PART_HANDS, top, sleeve, true);
            if (bottom < THRONG_BOTTOM_PENCIL_SKIRT)
                legs += check_covered(&m, THRONG_PART_LEGS, bottom, leg, false) +
                        check_covered(&m, THRONG_EXTRA_SHINS, bottom, leg, false);
            mannequin_finish(&m);
        }
    assert_true(hips > 3000 && arms > 3000 && legs > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fitting_settles_at_once_and_changes_only_what_clashes),
        cmocka_unit_test(test_ties_belts_and_socks_come_with_their_outfits),
        cmocka_unit_test(test_every_outfit_reaches_from_sole_to_neck_and_shoulder_to_hand),
        cmocka_unit_test(test_nothing_shows_through_the_layer_over_it),
    };
    return cmocka_run_group_tests(tests, make_family, free_family);
}
