// The eyes, nose, mouth and ears, each made of rings within its outline.
#include "people/curve.h"
#include "people/face.h"
#include "people/head.h"
#include "people/outlines.h"

typedef struct patch_ring {
    double size;      // What this means is up to the feature.
    double to_border; // How far it is drawn towards the edge of the hole.
    double sunk, hidden;
} patch_ring;

// `size` is the millimetres from the edge of the lids.
static vec3 eye_outline(double size, double angle, double side) {
    double u = side * cos(angle), up = sin(angle);
    return (vec3){0, side * (EYE_Y + u * (EYE_REACH + 0.7 * size)),
                  EYE_Z + (up > 0 ? upper_lid(u) : lower_lid(u)) + size * up};
}

// `size` is 1 at the crease, and smaller rings close in on the tip.
static vec3 nose_outline(double size, double angle) {
    double y = NOSE_REACH * cos(angle), up = sin(angle) * (sin(angle) > 0 ? 15 : 9.5);
    double scale = size / nose_reach(y, NOSE_Z + up);
    return (vec3){0, y * scale, NOSE_Z + up * scale + 4 * square(saturate(1 - size))};
}

// `size` is 1 at the edge of the lips, and 0 between them.
static vec3 mouth_outline(double size, double angle) {
    double u = cos(angle), up = sin(angle), beyond = 8 * fmax(size - 1, 0);
    double lip = fmin(size, 1) * (up > 0 ? upper_lip(u) : -lower_lip(u));
    return (vec3){0, u * (MOUTH_REACH - 1.2 * saturate(1 - size) + beyond),
                  mouth_line(u) + lip + (beyond + 0.1) * up};
}

double throng_face_hollowness(vec3 p) {
    double sockets = 0.3 * face_spot(p, 27, 51, 17, 7) + 0.22 * face_spot(p, 16, 45, 6, 10);
    double under_nose = 0.3 * face_spot(p, 0, -3, 17, 5) + 0.2 * face_spot(p, 20, 5, 4, 8);
    double under_lip = 0.28 * face_spot(p, 0, -39, 15, 4.5);
    double under_jaw = smooth_ramp(2, -10, p.z + 66 - 27 * square(p.y / 55)) *
                       smooth_ramp(-15, 25, p.x) * smooth_ramp(-112, -78, p.z - 0.006 * p.y * p.y);
    double behind_ear = face_spot((vec3){0, p.x + 14, p.z}, 0, 26, 14, 26);
    return smooth_ramp(40, 65, p.x) * (sockets + under_nose + under_lip) + 0.42 * under_jaw +
           0.4 * behind_ear;
}

// Closes a ring with level faces between its upper half and its lower.
static void stitch(throng_draft *draft, const draft_loop *ring) {
    const uint32_t *v = ring->vertices;
    uint32_t n = ring->count, half = n / 2;
    throng_draft_triangle(draft, v[n - 1], v[0], v[1]);
    for (uint32_t k = 1; k + 1 < half; k++)
        throng_draft_quad(draft, v[k], v[k + 1], v[n - k - 1], v[n - k]);
    throng_draft_triangle(draft, v[half - 1], v[half], v[half + 1]);
}

void throng_model_patch(throng_modeller *model, face_patch patch, const draft_loop *border,
                        const vec3 *places) {
    enum { RINGS = 6 };
    static const patch_ring rings[][RINGS] = {
        [PATCH_MOUTH] = {{1.4, 0.3, 0, 0},
                         {1.18, 0, 0, 0},
                         {1, 0, 0, 0},
                         {0.66, 0, 0, 0},
                         {0.3, 0, 0, 0.1},
                         {0.02, 0, 0.6, 0.5}},
        [PATCH_NOSE] = {{1.02, 0.08, 0, 0},
                        {0.96, 0, 0, 0},
                        {0.84, 0, 0, 0},
                        {0.64, 0, 0, 0},
                        {0.42, 0, 0, 0},
                        {0.18, 0, 0, 0}},
        [PATCH_LEFT_EYE] = {{6, 0.15, 0, 0},
                            {4.2, 0, 0.3, 0.05},
                            {2.4, 0, 0, 0},
                            {0.7, 0, 0, 0},
                            {0, 0, 1.2, 0.2},
                            {0, 0, 4.5, 0.6}}};
    bool eye = patch >= PATCH_LEFT_EYE;
    draft_loop last = *border;
    for (int r = 0; r < RINGS; r++) {
        const patch_ring *form = &rings[eye ? PATCH_LEFT_EYE : patch][r];
        draft_loop ring = {0};
        for (uint32_t k = 0; k < border->count; k++) {
            double angle = 2 * HALF_TURN * k / border->count;
            vec3 at = eye ? eye_outline(form->size, angle, patch == PATCH_LEFT_EYE ? 1 : -1)
                      : patch == PATCH_NOSE ? nose_outline(form->size, angle)
                                            : mouth_outline(form->size, angle);
            at = vec3_mix(at, places[k], form->to_border);
            at = throng_face_relief(throng_skull_front(at.y, at.z));
            at.x -= form->sunk;
            draft_vertex *vertex = throng_draft_vertex(&model->draft, &ring);
            throng_place_on_head(model->bodies, vertex, at);
            vertex->marks[0] = asin(vec3_unit(vec3_sub(at, HEAD_CENTRE)).z) / DEGREE -
                               throng_hairline(atan2(at.y, at.x) / DEGREE);
            vertex->hidden = form->hidden + throng_face_hollowness(at);
        }
        throng_draft_bridge(&model->draft, &last, &ring);
        last = ring;
    }
    stitch(&model->draft, &last);
}

static void place_on_eyeball(throng_modeller *model, draft_vertex *vertex, vec3 point) {
    throng_place_in_socket(model->bodies, vertex, point);
    vertex->marks[0] = HAIRLESS;
    vertex->marks[1] = MARK_EYEBALL;
    vertex->hidden = 0.12;
}

void throng_model_eyeball(throng_modeller *model, double side) {
    enum { SIDES = 12 };
    static const double sizes[] = {1, 0.7, 0.36};
    throng_draft *draft = &model->draft;
    draft_loop last = {0};
    for (size_t r = 0; r < COUNT_OF(sizes); r++) {
        draft_loop ring = {0};
        for (uint32_t k = 0; k < SIDES; k++) {
            double angle = 2 * HALF_TURN * k / SIDES;
            double out = side * 17 * sizes[r] * cos(angle), up = 10.5 * sizes[r] * sin(angle);
            place_on_eyeball(model, throng_draft_vertex(draft, &ring),
                             (vec3){eyeball_front(out, up), side * (EYE_Y + out), EYE_Z + up});
        }
        draft->flipped = r == 0;
        if (r == 0) throng_draft_cap(draft, &ring, (vec3){-4, 0, 0});
        else throng_draft_bridge(draft, &last, &ring);
        last = ring;
    }
    place_on_eyeball(model, throng_draft_cap(draft, &last, (vec3){0}),
                     (vec3){eyeball_front(0, 0), side * EYE_Y, EYE_Z});
}

// The rings go from behind the ear, over the helix, into the groove within it, over the antihelix
// and down into the bowl.
void throng_model_ear(throng_modeller *model, double side) {
    static const struct {
        double size, out, hidden;
        double plain; // How far out it is on the lobe and the tragus, which have no folds.
    } rings[] = {{0.55, -14, 0.5, -14}, {0.93, -2.5, 0.1, -2.5}, {1, 1.5, 0, 0.5},
                 {0.9, 4, 0, 2.2},      {0.78, 2.6, 0.1, 2.4},   {0.74, -1, 0.65, 2.4},
                 {0.55, 2.4, 0, 2.2},   {0.42, -0.5, 0.3, 1.5},  {0.28, -5, 0.75, -4}};
    bool fine = model->level == 0;
    uint32_t sides = fine ? 18 : 5;
    throng_draft *draft = &model->draft;
    draft_loop last = {0};
    for (size_t r = 0; r < COUNT_OF(rings); r++) {
        if (!fine && r != 0 && r != 2) continue; // A coarse ear is only its root and its rim.
        draft_loop ring = {0};
        for (uint32_t k = 0; k < sides; k++) {
            double angle = 2 * HALF_TURN * k / sides, size = rings[r].size;
            double plain = bell(remainder(angle / DEGREE - 240, 360), 52);
            // The tragus juts back over the bowl.
            double tragus =
                3.5 * bell(remainder(angle / DEGREE - 195, 360), 24) * bell(size - 0.42, 0.2);
            double up = 28.5 * size * sin(angle) - 6 * (1 - size);
            double back =
                size * (14.5 + 4 * sin(angle)) * cos(angle) + 0.2 * up - 4 * (1 - size) + tragus;
            double out = 75 + mix(rings[r].out, rings[r].plain, plain) + 0.36 * back + 0.1 * up;
            draft_vertex *vertex = throng_draft_vertex(draft, &ring);
            throng_place_on_head(model->bodies, vertex, (vec3){-6 - back, side * out, 30 + up});
            vertex->marks[0] = HAIRLESS;
            vertex->marks[1] = MARK_EAR;
            vertex->hidden = rings[r].hidden * (size > 0.3 ? 1 - plain : 1);
        }
        draft->flipped = (side < 0) != (r == 0);
        if (r == 0) throng_draft_cap(draft, &ring, (vec3){0});
        else throng_draft_bridge(draft, &last, &ring);
        last = ring;
    }
    throng_draft_cap(draft, &last, (vec3){0})->hidden = fine ? 0.9 : 0.5;
    draft->flipped = false;
}
