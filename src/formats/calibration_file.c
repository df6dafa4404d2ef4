#include "formats/calibration_file.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/lens.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/xml.h"
#include "formats/yaml.h"

#define GAPS " \t\n,;"
#define BIT(count) (1U << (count))

typedef struct throng_calibration_part part;
enum { MATRIX, DISTORTION, ROTATION, TRANSLATION, PROJECTION, WIDTH, HEIGHT, SIZE, NO_PART };
_Static_assert((int)NO_PART == THRONG_CALIBRATION_PARTS, "one for each");

static const char *const usual_names[] = {"camera_matrix",
                                          "distortion_coefficients",
                                          "rvec",
                                          "tvec",
                                          "projection_matrix",
                                          "image_width",
                                          "image_height",
                                          "image_size",
                                          NULL};

// Names are in lower case with no underscores, and have a space on each side.
static const struct {
    const char *names, *takes;
    uint32_t counts;
} rules[NO_PART] = {
    {" cameramatrix k mtx intrinsicmatrix intrinsics ", "3 x 3", BIT(9)},
    {" distortioncoefficients distcoeffs distcoeff distortion dist d ", "4, 5, 8, 12 or 14",
     BIT(4) | BIT(5) | BIT(8) | BIT(12) | BIT(14)},
    {" rvec rvecs r rotation rotationvector rotationmatrix ", "3, or 3 x 3, for one view",
     BIT(3) | BIT(9)},
    {" tvec tvecs t translation translationvector ", "3, for one view", BIT(3)},
    {" projectionmatrix projection p ", "3 x 4", BIT(12)},
    {" imagewidth width ", "one", BIT(1)},
    {" imageheight height ", "one", BIT(1)},
    {" imagesize resolution ", "a width and a height", BIT(2)},
};

static bool is_among(const char *names, const char *name) {
    char plain[40] = " ";
    size_t length = 1;
    for (; *name && length + 2 < sizeof plain; name++)
        if (isalnum((unsigned char)*name)) plain[length++] = (char)tolower((unsigned char)*name);
    plain[length] = ' ';
    return strstr(names, plain) != NULL;
}

static int part_named(const char *name) {
    int index = 0;
    while (index < NO_PART && !is_among(rules[index].names, name)) index++;
    return index;
}

// A fisheye's four terms look like a plain lens's, and would give quite another picture.
static throng_status refuse_fisheye(const char *name, const char *value, throng_origin origin,
                                    throng_error *err) {
    if (!(is_among(" fisheyemodel fisheye ", name) && is_among(" 1 true ", value)) &&
        !(is_among(" distortionmodel model ", name) && is_among(" fisheye equidistant ", value)))
        return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, origin.line,
                          "this is a fisheye calibration; expected one from calibrateCamera, whose "
                          "rational model suits wide lenses");
}

// ---- Gathering ----

static throng_status add_numbers(part *p, const char *name, const char *text, throng_error *err) {
    for (size_t length; *(text += strspn(text, GAPS)); text += length, p->count++) {
        double value;
        length = strcspn(text, GAPS);
        if (!throng_parse_number(text, length, &value))
            return throng_fail_on(err, p, "found '%s' in %.40s; expected only numbers",
                                  throng_excerpt_of(text, length).text, name);
        if (p->count < THRONG_MOST_IN_PART) p->values[p->count] = value;
    }
    return THRONG_OK;
}

static throng_status add_node(part *p, const char *name, const throng_node *node,
                              throng_error *err) {
    if (node->kind == THRONG_NODE_TEXT) return add_numbers(p, name, node->text, err);
    if (node->kind == THRONG_NODE_MAP) {
        uint32_t data = throng_node_index(node, "data");
        return data < node->count ? add_node(p, name, node->entries[data].value, err) : THRONG_OK;
    }
    for (uint32_t i = 0; node->kind == THRONG_NODE_LIST && i < node->count; i++)
        RETURN_IF_FAILED(add_node(p, name, node->items[i], err));
    return THRONG_OK;
}

static throng_status add_element(part *p, const char *name, const throng_xml *element,
                                 throng_error *err) {
    RETURN_IF_FAILED(add_numbers(p, name, element->text, err));
    for (const throng_xml *child = element->first_child; child; child = child->next)
        if (throng_xml_is(child, "data") || throng_xml_is(child, "_"))
            RETURN_IF_FAILED(add_element(p, name, child, err));
    return THRONG_OK;
}

static throng_status check_count(const part *p, int index, const char *name, throng_error *err) {
    if (p->count <= THRONG_MOST_IN_PART && rules[index].counts & BIT(p->count)) return THRONG_OK;
    return throng_fail_on(err, p, "%.40s has %u numbers; expected %s", name, p->count,
                          rules[index].takes);
}

static throng_status gather_map(throng_calibration_parts *parts, const throng_node *map,
                                bool strict, throng_error *err) {
    if (map->kind != THRONG_NODE_MAP)
        return throng_fail_on(err, map,
                              "the calibration is %s; expected keys such as camera_matrix, as "
                              "OpenCV's FileStorage writes them",
                              throng_node_describe(map).text);
    for (uint32_t i = 0; i < map->count; i++) {
        const throng_node *key = map->entries[i].key, *value = map->entries[i].value;
        if (value->kind == THRONG_NODE_TEXT)
            RETURN_IF_FAILED(refuse_fisheye(key->text, value->text, key->origin, err));
        int index = part_named(key->text);
        if (index == NO_PART && strict)
            return throng_fail_on(err, key, "unknown key %s in calibration; did you mean '%s'?",
                                  throng_node_describe(key).text,
                                  throng_word_nearest(usual_names, key->text));
        if (index == NO_PART) continue;
        part *p = &parts->items[index];
        *p = (part){.origin = key->origin};
        RETURN_IF_FAILED(add_node(p, key->text, value, err));
        RETURN_IF_FAILED(check_count(p, index, key->text, err));
    }
    return THRONG_OK;
}

throng_status throng_calibration_gather(throng_calibration_parts *parts, const throng_node *map,
                                        throng_error *err) {
    return gather_map(parts, map, true, err);
}

// OpenCV's "%YAML:1.0" is not YAML, and nor are the comments in its JSON.
static void comment_out_dialect(char *text) {
    for (char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        if (strncmp(line, "%YAML", 5) == 0 || strncmp(line, "//", 2) == 0) *line = '#';
    }
}

static throng_status gather_text(throng_calibration_parts *parts, char *text, const char *path,
                                 throng_arena *arena, throng_error *err) {
    if (text[strspn(text, " \t\n")] != '<') {
        comment_out_dialect(text);
        const throng_node *map;
        RETURN_IF_FAILED(throng_yaml_read(text, (throng_origin){path, 1, true}, arena, &map, err));
        return gather_map(parts, map, false, err);
    }
    const throng_xml *root;
    RETURN_IF_FAILED(throng_xml_read(text, path, arena, &root, err));
    for (const throng_xml *element = root->first_child; element; element = element->next) {
        const throng_origin origin = {path, element->line, true};
        RETURN_IF_FAILED(refuse_fisheye(element->name, element->text, origin, err));
        int index = part_named(element->name);
        if (index == NO_PART) continue;
        part *p = &parts->items[index];
        *p = (part){.origin = origin};
        RETURN_IF_FAILED(add_element(p, element->name, element, err));
        RETURN_IF_FAILED(check_count(p, index, element->name, err));
    }
    return THRONG_OK;
}

throng_status throng_calibration_gather_file(throng_calibration_parts *parts, const char *path,
                                             throng_error *err) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_arena arena = {0};
    throng_status status = gather_text(parts, text, path, &arena, err);
    throng_arena_clear(&arena);
    throng_release(NULL, text);
    return status;
}

// ---- Rotations ----

static double length_of(const double v[3]) { return hypot(hypot(v[0], v[1]), v[2]); }

// Rodrigues's formula.
static void turn_about(const double rvec[3], double rows[3][3]) {
    double angle = length_of(rvec), axis[3];
    for (int i = 0; i < 3; i++) axis[i] = angle > 0 ? rvec[i] / angle : 0;
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 3; c++) rows[r][c] = (1 - cos(angle)) * axis[r] * axis[c];
        rows[r][r] += cos(angle);
        rows[r][(r + 1) % 3] -= sin(angle) * axis[(r + 2) % 3];
        rows[r][(r + 2) % 3] += sin(angle) * axis[(r + 1) % 3];
    }
}

// By way of a quaternion, from the row of its outer product that has the largest diagonal.
void throng_calibration_rvec(const throng_calibration *calibration, double rvec[3]) {
    const double(*m)[3] = calibration->rotation;
    double trace = m[0][0] + m[1][1] + m[2][2], outer[4][4];
    outer[3][3] = 1 + trace;
    int best = 3;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        outer[i][i] = 1 + 2 * m[i][i] - trace;
        outer[i][j] = outer[j][i] = m[i][j] + m[j][i];
        outer[i][3] = outer[3][i] = m[k][j] - m[j][k];
        if (outer[i][i] > outer[best][best]) best = i;
    }
    double sine = length_of(outer[best]), cosine = outer[best][3];
    double angle = copysign(2 * atan2(sine, fabs(cosine)), cosine);
    for (int i = 0; i < 3; i++) rvec[i] = sine > 0 ? angle * outer[best][i] / sine : 0;
}

// A matrix that was typed to three decimals is not quite a rotation.
static throng_status read_rotation(const part *p, throng_calibration *c, throng_error *err) {
    double rvec[3] = {p->values[0], p->values[1], p->values[2]};
    if (p->count == 9) {
        memcpy(c->rotation, p->values, sizeof c->rotation);
        throng_calibration_rvec(c, rvec);
    }
    turn_about(rvec, c->rotation);
    for (int i = 0; i < 9 && p->count == 9; i++)
        if (!(fabs(c->rotation[i / 3][i % 3] - p->values[i]) < 0.02))
            return throng_fail_on(err, p,
                                  "the rotation stretches or mirrors; expected rows of length 1 at "
                                  "right angles, or the rvec of just one view");
    return THRONG_OK;
}

// ---- Assembling ----

static throng_status read_geometry(const part *p, throng_origin origin, throng_calibration *c,
                                   throng_error *err) {
    throng_error why;
    if (p[PROJECTION].count && !p[ROTATION].count && !p[TRANSLATION].count && !p[MATRIX].count)
        return throng_calibration_set_projection(c, p[PROJECTION].values, &why) == THRONG_OK
                   ? THRONG_OK
                   : throng_fail_on(err, &p[PROJECTION], "%s", why.message);
    for (int i = MATRIX; i <= TRANSLATION; i++)
        if (!p[i].count && i != DISTORTION)
            return throng_fail_at(
                err, THRONG_BAD_INPUT, origin.file, origin.line,
                "the calibration has no %s; expected camera_matrix, with the rvec "
                "and tvec that solvePnP gives, or else only a projection_matrix",
                usual_names[i]);
    const double *k = p[MATRIX].values;
    if (k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1)
        return throng_fail_on(err, &p[MATRIX],
                              "the camera matrix has another form; expected the rows fx 0 cx, "
                              "0 fy cy and 0 0 1");
    c->fx = k[0];
    c->skew = k[1];
    c->cx = k[2];
    c->fy = k[4];
    c->cy = k[5];
    memcpy(c->translation, p[TRANSLATION].values, sizeof c->translation);
    return read_rotation(&p[ROTATION], c, err);
}

static throng_status read_side(const part *own, const part *both, int axis, uint32_t *out,
                               throng_error *err) {
    const part *p = own->count ? own : both;
    double side = p->values[own->count ? 0 : axis];
    if (p->count && (side < 1 || side > 100000 || side != floor(side)))
        return throng_fail_on(err, p,
                              "the image's %s is %g; expected whole pixels from 1 to 100000",
                              axis ? "height" : "width", side);
    *out = (uint32_t)side;
    return THRONG_OK;
}

throng_status throng_calibration_assemble(const throng_calibration_parts *parts, double unit,
                                          throng_origin origin, throng_calibration *out,
                                          throng_error *err) {
    const part *p = parts->items;
    throng_calibration c;
    throng_calibration_init(&c);
    RETURN_IF_FAILED(read_geometry(p, origin, &c, err));
    for (int i = 0; i < 3; i++) c.translation[i] *= unit;
    memcpy(c.distortion, p[DISTORTION].values, sizeof c.distortion);
    if (p[DISTORTION].values[12] != 0 || p[DISTORTION].values[13] != 0)
        return throng_fail_on(err, &p[DISTORTION],
                              "the sensor is tilted; expected the last two of 14 terms to be 0");
    RETURN_IF_FAILED(read_side(&p[WIDTH], &p[SIZE], 0, &c.width, err));
    RETURN_IF_FAILED(read_side(&p[HEIGHT], &p[SIZE], 1, &c.height, err));
    throng_error why;
    if (throng_calibration_read(out, &c, &why) == THRONG_OK) return THRONG_OK;
    if (p[MATRIX].count) origin = p[MATRIX].origin;
    return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, origin.line, "%s", why.message);
}
