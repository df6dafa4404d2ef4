// Tops. `q` is the distance from the middle of the body, and the height. After person_fabric.glsl's
// words come the inner colour with the opening, the skin with the neckline, and the bottom's colour.
// `cut` is the hem, the sleeve, the cuff and the band.
const uint SCOOP = 1u, V_NECK = 2u, OPEN_COLLAR = 3u, TIE = 4u;

float emblem_cover(vec2 p) {
    float size = 30.0 + 0.55 * pattern_size();
    vec2 from_centre = p - vec2(0.0, 1300.0);
    float ring = line(length(from_centre) - size, 6.0) + inside(abs(from_centre.x) + abs(from_centre.y) - 0.65 * size);
    float words = inside(box(p, vec2(0.0, 1320.0), vec2(1.4 * size, 18.0))) * bands(p.x + 0.2 * p.y, 24.0, 0.72) +
                  inside(box(p, vec2(0.0, 1280.0), vec2(size, 7.0))) * bands(p.x, 11.0, 0.7);
    float sunset = inside(length(from_centre) - size) * max(inside(-from_centre.y), bands(p.y, 14.0, 0.55));
    float peaks = inside(max(from_centre.y - 0.7 * size + 1.2 * min(abs(p.x - 0.3 * size), abs(p.x + 0.5 * size) + 0.3 * size), -0.6 * size - from_centre.y));
    float badge = inside(box(p, vec2(78.0, 1350.0), vec2(17.0, 13.0)));
    uint design = seed() % 5u;
    return design == 0u ? ring : design == 1u ? sunset : design == 2u ? words : design == 3u ? peaks : badge;
}

// Negative inside a figure of seven strokes, 2 wide and 4 tall between their middles.
float digit_gap(vec2 p, uint digit) {
    const uint strokes[10] = uint[](0x77u, 0x24u, 0x5du, 0x6du, 0x2eu, 0x6bu, 0x7bu, 0x25u, 0x7fu, 0x6fu);
    uint lit = strokes[digit];
    uint bar = p.y > 1.0 ? 1u : p.y > -1.0 ? 8u : 64u, post = (p.y > 0.0 ? 2u : 16u) << (p.x > 0.0 ? 1 : 0);
    float to_bar = length(vec2(max(abs(p.x) - 1.0, 0.0), min(abs(p.y), abs(abs(p.y) - 2.0))));
    float to_post = length(vec2(abs(p.x) - 1.0, max(abs(p.y) - 2.0, 0.0)));
    return min((lit & bar) != 0u ? to_bar : 0.8, (lit & post) != 0u ? to_post : 0.8) - 0.42;
}

// A player's number: large on the back, and small on the chest.
float number_cover(vec3 p) {
    uint number = 2u + seed() % 28u;
    float unit = p.x < 0.0 ? 36.0 : 14.0;
    vec2 at = vec2(p.x < 0.0 ? -p.y : p.y, p.z - (p.x < 0.0 ? 1250.0 : 1265.0)) / unit;
    uint digit = number > 9u && at.x < 0.0 ? number / 10u : number % 10u;
    if (number > 9u) at.x -= at.x < 0.0 ? -1.7 : 1.7;
    return inside(unit * digit_gap(at, digit)) * step(abs(at.x), 1.7) * step(abs(at.y), 2.7);
}

vec3 decorated(vec3 p, vec2 q, vec2 flat_place, float arm) {
    vec3 cloth = patterned(flat_place);
    float torso = step(arm, 22.0), cover = 0.0;
    if (pattern() == EMBLEM && p.x > 0.0) cover = 0.85 * emblem_cover(p.yz);
    if (pattern() == BAND) cover = line(p.z - 1270.0, 0.8 * pattern_size()) * torso;
    if (pattern() == PRINT) {
        float width = 130.0 + 1.5 * pattern_size();
        vec2 at = vec2(p.y, p.z - 1390.0) / width + vec2(0.5, 1.0);
        if (p.x > 0.0 && box(at, vec2(0.5), vec2(0.495)) < 0.0) cloth = with_image(cloth, at, width);
    }
    if (PATTERNS != 0 && has(KIT) > 0.0) {
        // A number needs a plain ground.
        cloth = mix(cloth, dye(0), inside(p.x < 0.0 ? box(q, vec2(0.0, 1250.0), vec2(125.0, 105.0)) : box(q, vec2(0.0, 1265.0), vec2(52.0, 44.0))));
        cover = max(cover, torso * number_cover(p) + line(cut.y - arm, 20.0) + line(p.x + 20.0, 11.0) * inside(1390.0 - q.y + 0.8 * arm));
    }
    float yoke = has(YOKE) * inside(arm > 22.0 ? arm - 130.0 : 1345.0 - 0.1 * q.x - q.y);
    return mix(cloth * (1.0 - (seed() % 3u > 0u ? 0.68 : 0.0) * yoke), dye(1), saturate(cover));
}

// Negative where the neck is bare.
float neckline_gap(vec3 p, vec2 q) {
    uint neckline = setting(3);
    float drop = neckline == SCOOP ? 85.0 + 40.0 * has(STRAPS) : neckline == V_NECK ? 95.0 : neckline == OPEN_COLLAR ? 66.0 : neckline == TIE ? 8.0 : 22.0;
    float width = neckline == SCOOP ? 84.0 : neckline == OPEN_COLLAR ? 34.0 : 68.0;
    float across = q.x / width, rounded = neckline == V_NECK || neckline == OPEN_COLLAR ? across : across * across * across;
    float ahead = ramp(-45.0, 10.0, p.x);
    float edge = mix(neckline == SCOOP ? 1490.0 : 1517.0, 1500.0 - drop, ahead);
    return (mix(edge, 1498.0, min(rounded, 1.0)) + 14.0 * ramp(1.0, 1.4, across) - q.y) * mix(1.0, 0.5, ahead * saturate(across));
}

// Negative on skin that a top without sleeves leaves bare.
float shoulder_gap(vec3 p, vec2 q, float arm) {
    if (has(WRAP) > 0.0)
        return min(p.y < 0.0 ? min(0.66 * (1425.0 + 1.15 * p.y - q.y), 20.0 - arm) : 0.66 * (1425.0 + 1.15 * p.y - q.y), cut.y + 1.0 - arm);
    if (has(STRAPS) == 0.0) return 99.0;
    float armhole = max(122.0 + 45.0 * pow(ramp(1440.0, 1295.0, q.y), 2.5) - q.x, 1295.0 - q.y);
    // A sundress has a bodice that ends above the bust, and two thin straps.
    float bodice = max(1296.0 + 48.0 * ramp(0.0, 60.0, p.x) * ramp(80.0, 0.0, abs(q.x - 88.0) - 8.0) + 14.0 * ramp(0.0, 60.0, p.x) - q.y, 7.0 - abs(q.x - 94.0));
    return min(has(PLEATS) > 0.0 ? bodice : armhole, 30.0 - arm);
}

// Negative where what is worn underneath shows. The lapels of trimmings.c follow the deep V.
float opening_gap(vec3 p, vec2 q) {
    float hangs = float(setting(2));
    bool over_shirt = setting(3) >= OPEN_COLLAR && has(RIBS) > 0.0;
    if (p.x < -15.0 || (has(OPENS) == 0.0 && !over_shirt)) return 99.0;
    float vee = has(DEEP_V) > 0.0 ? 1130.0 : has(POCKETS) > 0.0 || over_shirt ? 1370.0 : 1470.0;
    float edge = max(hangs > 0.0 ? hangs + 0.02 * (1300.0 - q.y) : -30.0, min(62.0 * (q.y - vee) / (1491.0 - vee), 70.0));
    // The fronts of a blazer curve apart below its buttons.
    float cutaway = ramp(1030.0, cut.x, q.y);
    if (has(LAPELS) > 0.0 && cut.x > 800.0 && cutaway > 0.0) edge = max(edge, hangs - 4.0 + 20.0 * cutaway + 34.0 * pow(cutaway, 5.0));
    return q.x - edge;
}

float tie_gap(vec2 q) {
    return max(q.x - mix(34.0, 19.0, ramp(1085.0, 1400.0, q.y)) + 12.0 * ramp(1400.0, 1450.0, q.y) - 8.0 * ramp(1450.0, 1478.0, q.y), 1045.0 + 1.2 * q.x - q.y);
}

vec3 tie_colour(vec3 p) {
    return mix(dye(1), 0.4 * dye(1) + 0.25, seed() % 2u == 0u ? bands(p.z + p.y, 30.0, 0.2) : 0.0);
}

#ifdef FINE
void paint_fastenings(inout Finish f, vec3 p, vec2 q, float front, float opening) {
    float hangs = float(setting(2)), closed = step(hangs, 0.0);
    float placket_end = 1345.0 - 130.0 * step(cut.x, 800.0);
    float buttoned = front * max(has(BUTTONS), has(PLACKET) * inside(placket_end - q.y));
    float edge = closed > 0.0 ? min(opening, q.x) : opening;
    float knitted = front * has(DEEP_V) * has(RIBS), zipped = front * has(ZIP);
    float seams = buttoned * (line(q.x - 14.0, 0.8) + has(PLACKET) * line(q.y - placket_end - 2.0, 1.0) * inside(q.x - 14.0)) +
                  knitted * line(edge - 22.0, 1.2) + zipped * line(edge - 12.0, 0.8) +
                  front * has(LAPELS) * closed * 2.5 * soft_line(p.y + 3.0, 3.0) * inside(q.y - 1135.0);
    f.relief += 1.2 * (buttoned * ramp(16.0, 12.0, q.x) + knitted * ramp(25.0, 19.0, edge));
    f.albedo *= 1.0 - 0.28 * min(seams, 2.4);
    f.albedo = mix(f.albedo, 0.3 * f.albedo + 0.09 * bands(q.y, 5.0, 0.5), zipped * inside(edge - 3.5));

    float small = buttoned * inside(length(vec2(q.x, repeat(q.y - 1410.0, mix(84.0, 50.0, has(PLACKET))))) - 4.5);
    f.albedo = mix(f.albedo, 0.5 * f.albedo + vec3(0.3, 0.29, 0.26), small);
    float lowest = has(RIBS) > 0.0 ? cut.x : cut.x < 800.0 ? 860.0 : 1000.0;
    float large = length(vec2(p.y + (closed > 0.0 ? -10.0 : hangs + 16.0), repeat(q.y - 1115.0, mix(92.0, 62.0, has(RIBS))))) - mix(10.0, 7.0, has(RIBS));
    large = front * has(DEEP_V) * inside(large) * step(lowest, q.y) * step(q.y, 1140.0);
    f.albedo = mix(f.albedo, 0.12 * f.albedo + 0.012, large);
    f.gloss += 0.15 * large;
}

void paint_tailoring(inout Finish f, vec3 p, vec2 q, vec2 flat_place, float arm) {
    float torso = inside(arm - 30.0), front = torso * ramp(0.0, 20.0, p.x);
    float to_end = arm > 30.0 ? cut.y - arm : q.y - cut.x, band = arm > 30.0 ? cut.z : cut.w;
    if (band == 0.0) band = has(RIBS) > 0.0 ? 45.0 : 20.0;
    float rib = max(has(RIBS), has(POCKETS)) * inside(to_end - band);
    f.albedo *= 1.0 - rib * (0.06 + 0.22 * bands(flat_place.x, 7.0, 0.5));
    float seams = line(to_end - band, 0.9) + torso * line(p.x + 14.0, 0.7) * ramp(90.0, 100.0, q.x) +
                  torso * step(p.x, 0.0) * (has(BUTTONS | POCKETS) * line(q.y - 1395.0, 0.9) + has(LAPELS) * line(p.y, 1.0) * (1.0 + 1.5 * step(q.y, 990.0)));
    seams = (seams + line(arm - 22.0, 1.1)) * (1.0 - has(WRAP));
    // Slanting pockets, and the waist of a sundress.
    seams += front * has(ZIP) * step(850.0, cut.x) * 2.2 * line(q.x - 128.0 + 0.25 * (q.y - 1060.0), 2.0) * inside(abs(q.y - 1060.0) - 58.0);
    seams += has(STRAPS) * has(PLEATS) * 1.3 * (line(q.y - 1130.0, 1.5) + line(q.y - 590.0, 1.5));
    float quilt = repeat(arm > 30.0 ? arm : q.y, 78.0);
    seams += has(QUILTING) * 1.6 * soft_line(quilt, 5.0);
    f.relief += has(QUILTING) * (0.007 * quilt * (78.0 - quilt) + 0.9 * noise(vec2(flat_place.x / 7.0, 0.0)) * ramp(26.0, 0.0, quilt));
    // The edge of the upper cloth of ihram.
    float below_wrap = 770.0 - 0.3 * p.y - q.y;
    f.albedo *= 1.0 - 0.45 * has(WRAP) * torso * inside(-below_wrap) * ramp(45.0, 0.0, below_wrap);
    f.albedo *= 1.0 - 0.3 * min(seams, 2.2);

    float border = min(to_end - 8.0, front > 0.5 ? max(q.x - 16.0, 1190.0 + q.x - q.y) : 99.0);
    float stitched = max(line(border - 2.0, 1.5) + line(border - 30.0, 1.5), line(border - 16.0, 8.0) * bands(flat_place.x + flat_place.y, 15.0, 0.6) * bands(flat_place.x - flat_place.y, 15.0, 0.6));
    f.albedo = mix(f.albedo, dye(1), 0.85 * has(EMBROIDERY) * stitched);
}

// Cloth hangs from the shoulders, is dragged from the armpits, and gathers at elbows and bands.
float folds(vec3 p, vec2 q, vec2 flat_place, float arm) {
    vec2 luck = vec2(5.0, 9.0) * variant();
    float stiff = (1.0 - 0.55 * has(LAPELS)) * (1.0 - 0.6 * has(QUILTING)), lengthways, crossways;
    vec2 along, across;
    if (arm > 22.0) {
        float to_cuff = cut.y - cut.z - arm;
        crossways = 1.2 + 4.5 * ramp(120.0, 10.0, abs(arm - 300.0)) + 3.0 * step(1.0, cut.z) * ramp(130.0, 20.0, to_cuff);
        lengthways = 2.5 + 4.0 * has(PLEATS | WRAP);
        across = vec2(flat_place.x / 75.0, (arm + 0.55 * p.x) / 36.0);
        along = vec2(arm / 150.0, (flat_place.x + 0.2 * arm) / 38.0);
        stiff *= ramp(22.0, 90.0, arm) * ramp(0.0, 8.0, to_cuff);
    } else {
        float side = ramp(20.0, 140.0, q.x), hanging = ramp(1020.0, 700.0, q.y);
        float gathered = step(1.0, cut.w) * ramp(170.0, 20.0, q.y - cut.x - cut.w);
        crossways = (1.0 - hanging) * (3.6 * side * ramp(1400.0, 1270.0, q.y) + 1.3 * gathered + 0.9 * ramp(1250.0, 1050.0, q.y));
        lengthways = 4.5 * ramp(1330.0, 1080.0, q.y) + 3.0 * gathered + (4.0 + 5.0 * has(PLEATS)) * hanging;
        across = vec2(flat_place.x / 150.0, (q.y - 0.0042 * q.x * q.x) / 44.0);
        along = vec2(q.y / mix(330.0, 900.0, step(cut.x, 800.0)), flat_place.x / mix(62.0, 40.0, has(PLEATS)));
        if (has(WRAP) > 0.0) {
            across = vec2(flat_place.x / 420.0, (q.y - mix(0.3, 1.15, ramp(800.0, 1350.0, q.y)) * p.y) / 62.0);
            crossways = 11.0 * ramp(740.0, 900.0, q.y);
            lengthways *= ramp(1000.0, 760.0, q.y);
        }
        // The cloth is laid out from a seam down the back.
        stiff *= ramp(0.0, 30.0, q.x + max(p.x, 0.0));
        stiff *= ramp(22.0, 5.0, arm) * ramp(0.0, 10.0, q.y - cut.x - cut.w + 10.0 * step(cut.w, 0.0));
    }
    return stiff * crispness() * (crossways * creases(across + luck) + lengthways * creases(along + luck));
}
#endif

Finish paint(vec3 p, vec2 marks) {
    vec2 q = vec2(abs(p.y), p.z);
    int piece = int(marks.y + 0.5);
    float arm = marks.x, laid_on = piece == MAIN ? 0.0 : 1.0, hand = p.y < 0.0 ? -1.0 : 1.0;
    vec3 on_arm = vec3(p.x + 19.0, 0.878 * (q.x - 174.0) + 0.479 * (q.y - 1415.0), 0.0);
    vec2 flat_place = arm > 22.0 ? vec2(hand * (0.4 * round_body(on_arm) + 300.0), -arm) : vec2(hand * round_body(p), down_skirt(p.z));
    Finish f = Finish(decorated(p, q, flat_place, arm), 0.012, 7.0, 0.0);

    // A lapel gives way to the opening, and a collar does not.
    float opening = opening_gap(p, q) + laid_on * (30.0 * ramp(1200.0, 1400.0, q.y) + 99.0 * step(1425.0, q.y));
    float neck = neckline_gap(p, q);
    if (has(OPENS) > 0.0) neck = max(neck, opening);
    if (has(STRAPS) * has(PLEATS) > 0.0 || (has(BUTTONS | PLACKET | POUCH) > 0.0 && (q.x > 40.0 || setting(3) != OPEN_COLLAR))) neck = 99.0;
    float bare_gap = min(neck, shoulder_gap(p, q, arm)) + 999.0 * laid_on;
    vec3 inner = dye(2), below = vec3(0.03);
#ifdef FINE
    below = from_srgb(unpackUnorm4x8(surface.more[0]).rgb) * mix(0.8, 0.15, ramp(860.0, 760.0, q.y) * ramp(22.0, 4.0, q.x));
    weave_cloth(f, flat_place);
    if (piece == MAIN) {
        paint_tailoring(f, p, q, flat_place, arm);
        paint_fastenings(f, p, q, inside(arm - 30.0) * ramp(0.0, 20.0, p.x), opening);
    }
    float fold = folds(p, q, flat_place, arm) * (1.0 - laid_on * (1.0 - has(WRAP)));
    f.albedo *= 1.0 + 0.05 * fold + 0.06 * laid_on;
    // The shade under a shirt's collar, and beside a lapel.
    float shade = setting(3) >= OPEN_COLLAR ? ramp(1428.0, 1462.0, q.y - 0.45 * abs(q.x - 45.0)) * ramp(0.0, 20.0, p.x) : 0.0;
    inner *= 1.0 - 0.4 * shade;
    shade = max(shade * has(BUTTONS | PLACKET), has(LAPELS) * ramp(0.0, 20.0, p.x) * step(q.y, 1440.0) * ramp(14.0, 0.0, q.x - (cut.x > 800.0 ? 0.43 : 0.57) * (min(q.y, 1385.0) - 1120.0)) * ramp(1130.0, 1200.0, q.y));
    f.albedo *= 1.0 - 0.35 * shade * (1.0 - laid_on);
    f.relief = (f.relief + fold) * ramp(0.0, 20.0, bare_gap) + 4.0 * ramp(-3.0, 3.0, opening) + 1.2 * ramp(-2.0, 2.0, bare_gap);
    // Collar bones.
    f.relief += 3.5 * ramp(0.0, -12.0, bare_gap) * ramp(0.0, 20.0, p.x) * spot(vec2(q.x, q.y - 0.1 * q.x), vec2(72.0, 1448.0), vec2(85.0, 20.0));
    if (setting(3) >= OPEN_COLLAR) inner *= 1.0 - 0.25 * line(q.x - 12.0, 0.8) - 0.4 * inside(length(vec2(q.x, repeat(q.y - 1410.0, 84.0))) - 4.0);
    else f.albedo = mix(f.albedo, has(KIT) > 0.0 ? dye(1) : 0.84 * f.albedo, inside(neck - 13.0) * (1.0 - has(OPENS)) * (1.0 - laid_on));
#endif
    if (setting(3) == TIE && p.x > 0.0) {
        float tie = tie_gap(q);
        inner = mix(inner * mix(0.6, 1.0, ramp(0.0, 7.0, tie)), tie_colour(p), inside(tie));
        if (has(BUTTONS) > 0.0) f.albedo = mix(f.albedo, tie_colour(p), inside(tie + 2.0) * (1.0 - laid_on));
    }
    inner = mix(inner, below, inside(q.y - 985.0)) * mix(0.4, 1.0, ramp(0.0, -14.0 - pixel, opening));
    f.albedo = mix(f.albedo, inner, inside(opening));
    f.gloss = mix(f.gloss, 0.01, inside(opening));
    if (piece == INNER) f = Finish(dye(2), 0.012, 7.0, 0.0);
    if (piece == ACCENT) f = Finish(has(WAIST) > 0.0 ? dye(1) : tie_colour(p), 0.05, 12.0, 0.0);
    if (piece == CORD) f = Finish(vec3(0.6), 0.01, 7.0, 0.0);
    bare_skin(f, dye(3) * mix(0.75, 1.0, ramp(0.0, -4.0, bare_gap)), inside(bare_gap));
    return f;
}
