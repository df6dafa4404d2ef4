// Everything that stands still, as one mesh, and the shapes that it is modelled from.
#ifndef THRONG_RENDER_GEOMETRY_H
#define THRONG_RENDER_GEOMETRY_H

#include <cglm/struct.h>
#include <throng/place.h>

#define THRONG_COUNT(array) (sizeof(array) / sizeof *(array))

// In the order of the table in shaders/scenery.vert.
typedef enum throng_material {
    THRONG_PAINT,
    THRONG_PLASTER,
    THRONG_STONE,
    THRONG_TILES,
    THRONG_GLASS,
    THRONG_WATER,
    THRONG_CLOTH, // Lets some sun through.
    THRONG_LEAVES,
    THRONG_FLOOR,   // The tiles of a plan.
    THRONG_HAZARD,  // Slanting stripes of its colour and white.
    THRONG_LANTERN, // Shines in its colour after dark.
    THRONG_GILT,
    THRONG_EARTH, // Mottled: soil, bark and rock.
} throng_material;

typedef struct throng_painted_vertex {
    float position[3];
    int8_t normal[3];
    uint8_t material;
    uint8_t colour[3];
    uint8_t openness; // How much of the sky it sees.
} throng_painted_vertex;

// A corner of a triangle that lies on the ground.
typedef struct throng_mark {
    float x, y;
    float shade;
} throng_mark;

typedef struct throng_marks {
    throng_mark *items;
    uint32_t count;
} throng_marks;

// It lights what is round it after dark, and casts no shadows.
typedef struct throng_lamp {
    vec3s position, colour; // The colour is as in throng_light.
    float reach;            // Metres at which it has fallen to half.
} throng_lamp;

typedef struct throng_lamps {
    throng_lamp *items;
    uint32_t count;
} throng_lamps;

// A run of triangles that is culled as one.
typedef struct throng_part {
    uint32_t first_index, index_count;
    vec3 bounds[2];
    float distance;       // From the eye, when last drawn.
    uint32_t first_strip; // The triangle from which its graded ones are long and thin.
    uint32_t query;       // OpenGL's, of whether it shows. 0 until it is needed.
    bool in_view, queried;
    float level;  // The height of the storey that it belongs to.
    bool ceiling; // A floor that lies over another.
} throng_part;

// Start with it zeroed. Running out of memory sets `failed` and makes later calls do nothing, so
// modelling code checks only once, at the end.
typedef struct throng_geometry {
    throng_point origin; // Positions are metres from here,
    double base;         // and from this height, which is the ground's.
    throng_painted_vertex *vertices;
    uint32_t *indices;
    throng_part *parts;
    uint32_t vertex_count, index_count, part_count;
    throng_marks floor; // Paved wherever an odd number of these triangles overlap.
    throng_marks shade; // Ground that nearby things hide from the sky.
    throng_lamps lamps;
    float level; // That of the parts that are ended from now on.
    bool failed;
} throng_geometry;

// Makes a part of what has been added since the last one.
void throng_geometry_end_part(throng_geometry *mesh);
void throng_geometry_end_ceiling(throng_geometry *mesh);
void throng_geometry_add_floor(throng_geometry *mesh, const throng_ring *ring);
void throng_geometry_release(throng_geometry *mesh);

// Where, and in what, the next shape is made. Pens are values: a function derives the ones that it
// needs and leaves its caller's alone.
typedef struct throng_pen {
    throng_geometry *mesh;
    vec3s origin;
    float cos, sin;
    uint32_t colour; // 0xRRGGBB, in sRGB.
    throng_material material;
    float openness;
} throng_pen;

static inline vec3s throng_xyz(float x, float y, float z) { return (vec3s){{x, y, z}}; }

throng_pen throng_pen_for(throng_geometry *mesh);
throng_pen throng_pen_moved(throng_pen pen, float x, float y, float z);
throng_pen throng_pen_turned(throng_pen pen, float degrees);
throng_pen throng_pen_with(throng_pen pen, uint32_t colour, throng_material material);
throng_pen throng_pen_dimmed(throng_pen pen, float openness);

uint32_t throng_colour_mix(uint32_t from, uint32_t to, float amount);

// Seeded dice, so that a thing always looks the same.
float throng_roll(uint64_t *dice, float low, float high);
size_t throng_roll_below(uint64_t *dice, size_t count);
#define throng_pick(dice, array) ((array)[throng_roll_below((dice), THRONG_COUNT(array))])

// Every face is seen from both sides.
uint32_t throng_add_vertex(throng_pen pen, vec3s position, vec3s normal);
void throng_add_indices(throng_geometry *mesh, uint32_t a, uint32_t b, uint32_t c);
void throng_add_triangle(throng_pen pen, vec3s a, vec3s b, vec3s c);
void throng_add_quad(throng_pen pen, vec3s a, vec3s b, vec3s c, vec3s d);
// Its openness is scaled by `near` along ab, and by `far` along cd.
void throng_add_graded_quad(throng_pen pen, const vec3s corners[4], float near, float far);
// An upright rectangle at depth y.
void throng_add_panel(throng_pen pen, float x0, float x1, float y, float z0, float z1);
void throng_add_box(throng_pen pen, float x0, float x1, float y0, float y1, float z0, float z1);
// Covers an area, level at the pen's height. The point `pivot` of the area goes under the pen.
void throng_add_area(throng_pen pen, const throng_area *area, throng_point pivot);
// A tapering round bar, open at the ends.
void throng_add_rod(throng_pen pen, vec3s from, vec3s to, float from_radius, float to_radius);
// Turns (radius, z) pairs about the z axis. Under ten sides it has flat faces, and the radius is
// to their middles.
void throng_add_lathe(throng_pen pen, const float (*profile)[2], size_t count, int sides);
#define throng_add_turned(pen, profile, sides)                                                     \
    throng_add_lathe((pen), (profile), THRONG_COUNT(profile), (sides))
void throng_add_ball(throng_pen pen, vec3s centre, float radius);
// The part of an upright ring between two angles, in degrees from +x towards +z, at depth y.
void throng_add_arc(throng_pen pen, vec3s centre, float inner, float outer, float from, float to);

// A lamp in the pen's colour. A street lamp has a strength of 12, and a reach of about 5 m.
void throng_add_lamp(throng_pen pen, vec3s position, float strength, float reach);

// Makes floor of the rectangle that reaches so far to each side of the pen, along the world's axes.
void throng_pave(throng_pen pen, float x, float y);
// Shade on the ground: in full along ab and fading to nothing along cd, or fading from an ellipse.
void throng_add_shade_strip(throng_pen pen, const vec3s corners[4], float shade);
void throng_add_shade_patch(throng_pen pen, float x_radius, float y_radius, float fade,
                            float shade);

#endif
