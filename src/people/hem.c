// The bones that carry what hangs from the hips.
#include <string.h>

#include "people/cloth.h"
#include "people/placement.h"

#define LEG_ROOM 0.08 // Metres at the base height, from the bone of a shin to cloth that clears it.
#define MOST_HANG                                                                                  \
    1.0 // Radians from the pelvis's own axis. Cloth does not fall over anybody's head.
#define LEAST_LEFT 0.3 // Of its length, when what is below the knee is gathered off the ground.

enum { FRONT, BACK };

static const throng_cut *hanging_cut(const throng_look *look) {
    const throng_cut *bottom = throng_cut_of(look->outfit.bottom);
    return bottom->legs ? throng_cut_of(look->outfit.top) : bottom;
}

// A drawn garment may be of any length.
static double hem_of(const throng_look *look) {
    return look->outfit.top == THRONG_TOP_CUSTOM ? 250 : hanging_cut(look)->hem;
}

// The legs as the cloth meets them: from between the hips, along `axes`. Angles are forwards from
// straight down.
typedef struct stance {
    const throng_posed *person;
    const throng_cut *cut;
    double hem;
    vec3 pivot, axes[3];
    vec3 knees[2], shins[2]; // The latter are at the height of the hem.
    double thighs[2];        // The greater angle and the lesser.
    double fat, belly;       // The latter is 0 unless the cloth hangs from there.
    double plumb;            // The angle of gravity.
    double tucked;           // From 0 to 1: how far the back is held under the thighs.
    double folded;           // From 0 to 1: how far cloth has to go round bent knees.
} stance;

static vec3 into(const stance *s, vec3 v) {
    return (vec3){vec3_dot(v, s->axes[0]), vec3_dot(v, s->axes[1]), vec3_dot(v, s->axes[2])};
}

static vec3 out_of(const stance *s, vec3 v) {
    return vec3_step(vec3_step(vec3_scale(s->axes[0], v.x), s->axes[1], v.y), s->axes[2], v.z);
}

static double angle_of(vec3 v) { return atan2f((float)v.x, (float)-v.z); }

static stance stance_of(const throng_posed *person) {
    const throng_pose *pose = person->pose;
    placement hips = pose->joints[THRONG_HIPS];
    const float(*legs[2])[3][4] = {&pose->joints[THRONG_LEFT_HIP], &pose->joints[THRONG_RIGHT_HIP]};
    stance s = {.person = person,
                .cut = hanging_cut(person->look),
                .hem = hem_of(person->look),
                .pivot = vec3_mix(column(legs[0][0], 3), column(legs[1][0], 3), 0.5)};
    // Sideways, cloth leans with the knees and not with the pelvis.
    vec3 down =
        vec3_unit(vec3_sub(vec3_mix(column(legs[0][1], 3), column(legs[1][1], 3), 0.5), s.pivot));
    s.axes[1] = vec3_unit(vec3_step(column(hips, 1), down, -vec3_dot(column(hips, 1), down)));
    s.axes[2] = vec3_unit(vec3_cross(column(hips, 0), s.axes[1]));
    s.axes[0] = vec3_cross(s.axes[1], s.axes[2]);
    s.fat = saturate(throng_fat_of(throng_traits_of(person->look->body)));
    s.belly = s.cut == throng_cut_of(person->look->outfit.top) ? s.fat : 0;
    double straight = 1;
    for (int leg = 0; leg < 2; leg++) {
        s.knees[leg] = into(&s, vec3_sub(column(legs[leg][1], 3), s.pivot));
        s.shins[leg] = vec3_mix(s.knees[leg], into(&s, vec3_sub(column(legs[leg][2], 3), s.pivot)),
                                ramp(AT_KNEE, AT_ANKLE, s.hem));
        straight = fmin(straight, vec3_dot(column(legs[leg][0], 2), column(legs[leg][1], 2)));
    }
    double left = angle_of(s.knees[0]), right = angle_of(s.knees[1]);
    s.thighs[FRONT] = fmax(left, right);
    s.thighs[BACK] = fmin(left, right);
    s.plumb = fmax(-MOST_HANG, fmin(angle_of(into(&s, (vec3){0, 0, -1})), MOST_HANG));
    s.tucked = smooth_ramp(0.15, 0.8, s.thighs[BACK] - s.plumb);
    s.folded = saturate(1 - straight);
    return s;
}

// By what share of its width the cloth has to grow to go round two points of the legs, `at` a
// height on the base man.
static double widening(const stance *s, const vec3 points[2], double at) {
    double flare = 0.001 * s->cut->flare * (AT_GROIN - at);
    double spread =
        fabs(points[0].y - points[1].y) / 2 - s->person->skeleton->rest[THRONG_LEFT_HIP][1];
    return fmax(1.1 * spread / s->person->scale - 0.6 * flare, 0) / (0.19 + flare);
}

// Where a bone takes the three axes, and the point `rest`. All but that are in the stance's terms.
typedef struct panel {
    vec3 axes[3];
    vec3 rest, place;
} panel;

static panel panel_at(double angle, double depth, double length, vec3 rest, vec3 place) {
    double sine = sinf((float)angle), cosine = cosf((float)angle);
    return (panel){
        {{depth * cosine, 0, depth * sine}, {0, 1, 0}, {-length * sine, 0, length * cosine}},
        rest,
        place};
}

// From the hips to the knees. Flare is slack, which a thigh takes up before it moves the cloth.
static panel upper_panel(const stance *s, int face) {
    // Knees that are apart are at the sides of the cloth, where it is shallower.
    double slack = 0.8 * s->cut->flare * ramp(0.5, 0, widening(s, s->knees, AT_KNEE)), angle,
           length;
    if (face == FRONT) {
        double raised = smooth_ramp(0.5, 1.4, s->thighs[FRONT] - s->plumb);
        angle = fmax(s->plumb, s->thighs[FRONT] - slack - (0.03 + 0.12 * s->belly) * raised);
        length = 1 + (s->hem < AT_KNEE - 20 ? 0.2 : 0) * s->folded * raised;
    } else {
        angle = s->thighs[BACK] + slack + mix(0.06, -0.06, s->fat) * s->tucked;
        angle = mix(fmin(s->plumb, angle), angle, s->tucked);
        length = 1 - 0.34 * ramp(700, 520, s->hem) * s->folded * s->tucked;
    }
    return panel_at(angle, 1, length, (vec3){0, 0, s->person->skeleton->rest[THRONG_LEFT_HIP][2]},
                    (vec3){0});
}

// It hangs from the upper panel's own surface at the knee, and is pushed aside by the shins.
static panel lower_panel(const stance *s, int face, const panel *upper) {
    const throng_posed *person = s->person;
    double outwards = face == FRONT ? 1 : -1, scale = person->scale;
    double depth = scale * (0.1 + 0.001 * s->cut->ease + 0.4 * s->cut->flare);
    const vec3 rest = {outwards * depth, 0, person->skeleton->rest[THRONG_LEFT_KNEE][2]};
    vec3 hinge =
        vec3_step(vec3_scale(upper->axes[0], rest.x), upper->axes[2], rest.z - upper->rest.z);
    double angle = s->plumb, length = 0.001 * scale * (AT_KNEE - s->hem);
    for (int leg = 0; leg < 2; leg++) {
        vec3 shin = vec3_unit(vec3_sub(s->shins[leg], s->knees[leg]));
        vec3 clear =
            vec3_step(s->shins[leg], (vec3){-shin.z, 0, shin.x}, outwards * LEG_ROOM * scale);
        // A leg that is nowhere near the hinge's level must not swing the cloth over it.
        vec3 reach = vec3_sub(clear, hinge);
        reach.z = fmin(reach.z, -0.3 * length);
        double pushed = angle_of(reach) - outwards * 0.3 * s->cut->flare;
        angle = face == FRONT ? fmax(angle, pushed) : fmin(angle, pushed);
    }
    double ankle = fminf(person->pose->joints[THRONG_LEFT_ANKLE][2][3],
                         person->pose->joints[THRONG_RIGHT_ANKLE][2][3]);
    double room = s->pivot.z + out_of(s, hinge).z - ankle - 0.02 * scale;
    panel lower = panel_at(angle, 1 - 0.35 * s->tucked, fmax(fmin(room / length, 1), LEAST_LEFT),
                           rest, hinge);
    lower.axes[2].y = -(s->shins[0].y + s->shins[1].y) / (2 * length);
    return lower;
}

static void set_panel(const stance *s, const panel *p, float rows[3][4]) {
    const vec3 axes[3] = {out_of(s, p->axes[0]), out_of(s, p->axes[1]), out_of(s, p->axes[2])};
    vec3 place = vec3_add(vec3_add(s->person->origin, s->pivot), out_of(s, p->place));
    set_bone(rows, axes, p->rest, place, s->person->scale);
    throng_stretch_hem(s->person, rows);
}

static float covered_from(const throng_outfit *outfit) {
    enum { HIGHEST_RIDE = 740 }; // Of a hem that moves.
    double hem = throng_cut_of(outfit->top)->hem;
    bool covered = hem <= AT_GROIN && throng_cut_of(outfit->bottom)->legs;
    // A coarse mesh has a ring at the groin, and would be thinned well below it.
    double from = hem > AT_CROTCH ? fmax(hem + 30, AT_GROIN) : HIGHEST_RIDE;
    return covered ? (float)(0.001 * from) : THRONG_BASE_HEIGHT;
}

void throng_hem_bones(const throng_posed *person, throng_bones *out) {
    memset(out->spread, 0, sizeof out->spread);
    out->covered_from = covered_from(&person->look->outfit);
    out->closeness = 0;
    if (hem_of(person->look) >= AT_LOOSE) {
        for (int bone = THRONG_HEM_FRONT; bone <= THRONG_LOW_HEM_BACK; bone++)
            memcpy(out->rows[bone], out->rows[THRONG_HIPS], sizeof *out->rows);
        return;
    }
    const stance s = stance_of(person);
    double at_knee = widening(&s, s.knees, AT_KNEE);
    out->spread[0] = (float)(1000 * at_knee / (AT_HIP - AT_KNEE));
    if (s.hem < AT_KNEE - 20)
        out->spread[1] =
            (float)(1000 * fmax(widening(&s, s.shins, s.hem) - at_knee, 0) / (AT_KNEE - s.hem));
    for (int face = FRONT; face <= BACK; face++) {
        panel upper = upper_panel(&s, face);
        set_panel(&s, &upper, out->rows[THRONG_HEM_FRONT + face]);
        if (s.hem < AT_KNEE - 20) {
            panel lower = lower_panel(&s, face, &upper);
            set_panel(&s, &lower, out->rows[THRONG_LOW_HEM_FRONT + face]);
        } else {
            memcpy(out->rows[THRONG_LOW_HEM_FRONT + face], out->rows[THRONG_HEM_FRONT + face],
                   sizeof *out->rows);
        }
    }
}

double throng_hem_spread(const throng_bones *bones, double height) {
    double knee = 0.001 * AT_KNEE;
    return bones->spread[0] * (0.001 * AT_HIP - fmax(height, knee)) +
           bones->spread[1] * fmax(knee - height, 0);
}

// A narrow skirt or robe makes for short, quick steps.
float throng_stride_allowed(const throng_look *look) {
    const throng_cut *cut = hanging_cut(look);
    if (cut->legs || cut->hem > 560) return 1;
    return (float)mix(0.72, 1, ramp(0.07, 0.19, cut->flare));
}
