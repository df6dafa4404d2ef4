// The mass of the hair: a shell of strands, which stands off the scalp and for long styles hangs
// on below it. Locks and ties are laid over that.
#include "people/curve.h"
#include "people/face.h"
#include "people/tress.h"

enum { HANGS_FROM = 20 };   // The elevation at which long hair leaves the skull,
enum { FACE_OPENING = 60 }; // at azimuths beyond this.
#define MM_PER_DEGREE 1.65

static double from_front(double azimuth) { return fabs(remainder(azimuth, 360)); }

static scalp_place place_of(double azimuth, double elevation) {
    return (scalp_place){(90 - elevation) * cos(azimuth * DEGREE),
                         (90 - elevation) * sin(azimuth * DEGREE)};
}

static scalp_place place_mix(scalp_place a, scalp_place b, double t) {
    return (scalp_place){mix(a.ahead, b.ahead, t), mix(a.left, b.left, t)};
}

// The elevation at which the hair ends, or starts to hang.
static double edge_of(const hairstyle *style, double azimuth) {
    azimuth = remainder(azimuth, 360);
    double off = fabs(azimuth), fringe = style->fringe + style->slant * sin(2 * azimuth * DEGREE);
    double edge = throng_hairline(azimuth);
    // Hair that is long enough to tie is drawn back from the temples.
    static const knot drawn_back[] = {{0, 50},  {22, 49}, {42, 43},  {56, 31},
                                      {70, 20}, {82, 16}, {100, 16}, {120, -30}};
    if (style->tie != TIE_NONE || style->no_sideburns) edge = fmax(edge, FOLLOW(drawn_back, off));
    if (style->fringe > 10) edge = fmin(edge, throng_hairline(0) - fringe);
    else edge -= fringe * smooth_ramp(72, 45, off);
    if (style->back_fall == 0) return edge;
    // Long hair falls from its parting like a pair of curtains.
    double drawn =
        ramp(-style->parting, azimuth > -style->parting ? FACE_OPENING : -FACE_OPENING, azimuth);
    double curtain = mix(throng_hairline(0) + 2, HANGS_FROM, drawn * mix(0.6, 1, drawn));
    return fmax(fmin(edge, curtain), HANGS_FROM);
}

strand throng_strand_of(const hairstyle *style, double azimuth) {
    azimuth = remainder(azimuth, 360);
    double off = fabs(azimuth), edge = edge_of(style, azimuth);
    strand s = {.style = style,
                .azimuth = azimuth,
                .root = {-style->pole, 0},
                .end = place_of(azimuth, edge)};
    if (style->parted) {
        scalp_place front = place_of(-style->parting, throng_hairline(style->parting) + 3);
        s.root.left = 0.7 * front.left;
        s.root = place_mix(front, s.root, ramp(45, 160, off));
    }
    scalp_place middle = place_mix(s.root, s.end, 0.5);
    // Loose hair arrives from above, and gathered hair goes round the head.
    double arch = style->gathered ? 0
                  : style->parted ? mix(0.1, 0.6, smooth_ramp(30, 75, off))
                                  : 0.6;
    s.bend = place_mix(middle, place_mix((scalp_place){0}, s.end, 0.6), arch);
    if (style->gathered) s.bend.left *= 1 + 0.9 * ramp(30, 110, style->pole);
    if (style->parted)
        s.bend = place_mix(s.bend, middle, smooth_ramp(90, 150, off) * ramp(30, 70, style->pole));
    s.bend.left += (style->gathered ? 1 : -1) * style->sweep * bell(off, 45) * !style->parted;
    s.bend.ahead += 0.3 * style->sweep * bell(azimuth - 70, 30) * style->parted;
    s.length = MM_PER_DEGREE * hypot(s.end.ahead - s.root.ahead, s.end.left - s.root.left) + 1;
    if (style->back_fall > 0 && off >= FACE_OPENING - 1e-6) {
        double before = smooth_ramp(92, 74, off), behind = smooth_ramp(96, 126, off);
        s.fall = mix(mix(style->side_fall, style->front_fall, before), style->back_fall, behind);
        s.fall *= 1 - 0.12 * ramp(200, 300, s.fall) * square(ramp(180, 120, off));
        s.lies = smooth_ramp(92, 116, off) * ramp(130, 195, style->back_fall) -
                 smooth_ramp(94, 80, off) * ramp(110, 200, style->front_fall);
    }
    return s;
}

// Smooth and irregular over the head, from about -1 to 1.
static double lumpiness(vec3 p) {
    return 0.45 *
           (sin(0.11 * p.x + 2 * sin(0.06 * p.y + 1)) + sin(0.13 * p.y + 2 * sin(0.07 * p.z)) +
            sin(0.12 * p.z + 2 * sin(0.05 * p.x + 2)));
}

// The sides of a coarse mesh cut corners, and must still clear the skull.
static double least_depth(uint32_t level, double elevation) {
    double at_edge = BY_LEVEL(level, 1.3, 7, 10), on_top = BY_LEVEL(level, 1.3, 16, 20);
    return mix(at_edge, on_top, smooth_ramp(25, 55, elevation));
}

static double depth_at(const hairstyle *style, double azimuth, double elevation, double to_edge) {
    double ahead = cos(azimuth * DEGREE) * cos(elevation * DEGREE);
    bool bald = style->top < 2;
    double depth = mix(style->sides, style->top, smooth_ramp(18, bald ? 42 : 52, elevation));
    depth = mix(depth, style->front, smooth_ramp(0.25, 0.6, ahead));
    // Depth is measured from low in the head, so it meets the corners of the skull at a slant.
    depth *= 0.88 + 0.2 * bell(elevation - 38, 30);
    if (style->back_fall == 0) depth *= mix(0.5, 1, smooth_ramp(-15, 30, elevation));
    double kept =
        1 - square(1 - ramp(1, (style->tie != TIE_NONE ? 24 : 13) + 0.45 * depth, to_edge));
    // A fringe and the hair beside the face end in the air, not on the skin.
    double off = from_front(azimuth), overhang = throng_hairline(azimuth) - elevation;
    kept = fmax(kept, 0.4 * smooth_ramp(0, 10, overhang) * smooth_ramp(75, 55, off));
    if (style->back_fall > 0) kept = fmax(kept, smooth_ramp(30, 85, off));
    return depth * kept;
}

static void hang(const strand *s, double fallen, bool fine, hair_spot *spot) {
    const hairstyle *style = s->style;
    double off = fabs(s->azimuth), share = fallen / s->fall;
    vec3 out = throng_head_direction(s->azimuth, 0);
    double spread = style->flare * fmin(fallen, 150) + 4 * bell(fallen - 40, 18) -
                    style->tuck * square(ramp(0.5, 1, share));
    spot->point = vec3_step(spot->point, out, spread);
    spot->point.z -= fallen;
    spot->lies = s->lies;
    // On the chest it gathers into a narrower fall.
    spot->point.y = mix(spot->point.y, copysign(78 + 1.5 * (off - 70), out.y),
                        fmax(-s->lies, 0) * smooth_ramp(90, 220, fallen));
    if (fine && style->waves > 0 && style->texture != HAIR_CURLY) {
        double phase =
            2 * HALF_TURN * fallen / style->wavelength + 1.3 * sin(4 * s->azimuth * DEGREE);
        spot->lift = vec3_scale(throng_hair_outwards(spot),
                                style->waves * (sin(phase) + 0.6) * smooth_ramp(0, 70, fallen));
    }
    spot->fuller = vec3_step(spot->fuller, out, 0.5 * fmax(spread, 0));
    // Hair that reaches the shoulders can grow only before and behind them.
    spot->longer.z = -fallen * mix(0.06, 0.24, fmax(fabs(s->lies), ramp(125, 105, s->fall)));
    spot->edge = fmin(0.22 * (s->fall - fallen), 0.5 + MM_PER_DEGREE * (off - FACE_OPENING));
}

hair_spot throng_strand_spot(const throng_modeller *model, const strand *s, double along) {
    const hairstyle *style = s->style;
    double t = s->fall > 0 ? fmin(along / s->length, 1) : along / s->length;
    scalp_place at = place_mix(place_mix(s->root, s->bend, t), place_mix(s->bend, s->end, t), t);
    double azimuth = atan2(at.left, at.ahead) / DEGREE, elevation = 90 - hypot(at.ahead, at.left);
    double to_edge = MM_PER_DEGREE * (elevation - edge_of(style, azimuth));
    double depth = depth_at(style, azimuth, elevation, to_edge);
    bool fine = model->level == 0;
    double rooted =
        style->parted ? smooth_ramp(15, 0, along) * ramp(175, 140, fabs(s->azimuth)) : 0;
    depth *= 1 - 0.3 * rooted;
    vec3 direction = throng_head_direction(azimuth, elevation);
    if (fine) depth += style->lumps * lumpiness(vec3_scale(direction, 100)) * ramp(2, 10, depth);
    double least = least_depth(model->level, elevation) +
                   2.5 * bell(elevation - 27, 9) * smooth_ramp(60, 40, fabs(azimuth));
    hair_spot spot = {
        .point = throng_scalp_point(&model->scalp, azimuth, elevation, hypot(depth, least)),
        .fuller = vec3_scale(direction, 0.5 * fmax(depth - 2, 0)),
        .edge = to_edge * (style->fringe > 5 || style->gathered ? 0.45 : 0.8),
        .across = 1.7 * from_front(s->azimuth + style->parting),
        .hidden = 0.6 * square(rooted) * ramp(4, 16, to_edge)};
    if (style->gathered) spot.hidden = 0.3 * ramp(28, 4, to_edge); // Its roots.
    if (style->back_fall > 0)
        spot.edge = fmax(spot.edge, MM_PER_DEGREE * (fabs(azimuth) - FACE_OPENING) + 0.5);
    if (along > s->length && s->fall > 0) hang(s, along - s->length, fine, &spot);
    return spot;
}

typedef struct shell_grid {
    uint32_t columns, rows, hanging_rows;
} shell_grid;

static shell_grid grid_of(const hairstyle *style, uint32_t level) {
    if (level == 4) return (shell_grid){6, 2, 1};
    if (level == 3) return (shell_grid){8, 3, 2};
    if (style->layer == LAYER_NONE && style->top > 10) return (shell_grid){66, 16, 0};
    if (style->layer == LAYER_LOCS) return (shell_grid){24, 6, 4};
    if (style->back_fall > 0) return (shell_grid){42, 9, 8};
    return (shell_grid){48, 11, 7};
}

static void model_shell(throng_modeller *model, const hairstyle *style) {
    shell_grid grid = grid_of(style, model->level);
    bool fine = model->level == 0;
    double gain = fine ? 1 : throng_ring_gain(grid.columns);
    double shade =
        fine && style->layer != LAYER_NONE ? (style->layer == LAYER_LOCKS ? 0.2 : 0.45) : 0;
    draft_loop first = {0}, last = {0};
    for (uint32_t k = 0; k <= grid.columns; k++) {
        // One strand must frame the face on each side.
        bool even = grid.columns % (360 / FACE_OPENING) == 0 || k == 0;
        strand s = throng_strand_of(
            style, even ? 360.0 * k / grid.columns
                        : mix(FACE_OPENING, 360 - FACE_OPENING, (k - 1.0) / (grid.columns - 2)));
        draft_loop column = k == grid.columns ? first : (draft_loop){0};
        uint32_t rows = grid.rows + (s.fall > 0 ? grid.hanging_rows : 0);
        for (uint32_t row = 0; row <= rows && k < grid.columns; row++) {
            if (row == 0 && k > 0 && !style->parted) {
                column.vertices[column.count++] = first.vertices[0];
                continue;
            }
            // Rows crowd at the parting and the edge, where the depth changes fastest.
            double t = (double)row / grid.rows,
                   crowded = style->parted ? smooth_ramp(0, 1, t) : t + 1.3 * t * t * (1 - t);
            double along = row <= grid.rows
                               ? s.length * mix(t, crowded, fine ? 0.65 : 0)
                               : s.length + s.fall * (row - grid.rows) / grid.hanging_rows;
            hair_spot spot = throng_strand_spot(model, &s, along);
            spot.point.x *= gain;
            spot.point.y *= gain;
            spot.hidden += shade * ramp(0, 10, spot.edge);
            if (!fine) spot.edge = 2 * spot.edge + 2;
            throng_hair_vertex(model, &column, spot);
        }
        for (uint32_t row = 1; k > 0 && row < column.count && row < last.count; row++) {
            const uint32_t *a = &last.vertices[row - 1], *b = &column.vertices[row - 1];
            if (a[0] == b[0]) throng_draft_triangle(&model->draft, a[0], a[1], b[1]);
            else throng_draft_quad(&model->draft, a[0], a[1], b[1], b[0]);
        }
        if (k == 0) first = column;
        last = column;
    }
}

void throng_model_hair(throng_modeller *model, throng_body_part part) {
    const hairstyle *style = throng_hairstyle_of(part);
    if (style->texture == HAIR_WHISKERS) throng_model_beard(model, part);
    if (style->texture == HAIR_CLOTH) throng_model_head_cloth(model, part);
    if (style->top == 0) return;
    if (model->level == 0) {
        // Between cornrows the scalp shows.
        if (style->layer != LAYER_ROWS) model_shell(model, style);
        throng_model_locks(model, style);
    } else {
        // Nobody can see which way it is combed, and a few strands cover most from the top.
        hairstyle plain = *style;
        plain.pole = 10;
        plain.sweep = 0;
        plain.parted = plain.gathered = false;
        model_shell(model, &plain);
    }
    throng_model_tie(model, style);
}
