// Tools for modelling accessories. A modeller describes its piece on one body, in plain geometry,
// and is run once for each shape: the first run makes the mesh, and the others only move its
// vertices. So what it adds may depend on the level, but never on the shape.
#ifndef THRONG_PEOPLE_GEAR_BENCH_H
#define THRONG_PEOPLE_GEAR_BENCH_H

#include "people/model.h"

// The ease of the top that accessories lie on, in most shapes and in THRONG_SHAPE_PADDED.
#define THRONG_USUAL_EASE 9.0
#define THRONG_PADDED_EASE 25.0

// What a surface is made of. person_gear.glsl has the same values. A vertex's first mark is its
// stuff times STUFF_STRIDE, plus millimetres along the piece. Its second is millimetres from the
// piece's edge, or on a hat, degrees from the front.
typedef enum gear_stuff {
    // These have the accessory's own colour.
    STUFF_FELT,
    STUFF_PANELS,
    STUFF_KNIT,
    STUFF_STRAW,
    STUFF_TWEED,
    STUFF_LACE,
    STUFF_WOOL,
    STUFF_BARS,
    STUFF_CANVAS,
    STUFF_LEATHER,
    STUFF_PAPER,
    STUFF_BUNTING,
    STUFF_ENAMEL,
    // These go with it.
    STUFF_RIBBON,
    STUFF_WEBBING,
    STUFF_FOAM,
    STUFF_WOOD,
    STUFF_METAL, // Gold or silver.
    STUFF_STEEL,
    STUFF_LENS,
    STUFF_SCREEN,
    STUFF_DIAL,
} gear_stuff;
enum { STUFF_STRIDE = 4000 };

typedef struct gear_frame {
    vec3 origin, x, y, z;
} gear_frame;

enum { MOST_MEMOS = 512, MOST_NODES = 64 };

typedef struct gear_bench {
    throng_modeller *model;
    throng_body_part part;
    uint32_t level; // 0, 3 or 4.
    // Of this run.
    throng_body_shape shape;
    const throng_anatomy *body;
    double ease;       // Of the top.
    double wide, tall; // Each 0 or 1. People have any weight of them from -1 to 1.
    // What new vertices get.
    gear_frame frame;
    gear_stuff stuff;
    int bone;          // Or ON_TRUNK or ON_ARM.
    double arm_at;     // How far down the arm, and
    double arm_side;   // which arm, for ON_ARM.
    double sways_from; // The height below which what is on the trunk swings, if not 0.
    // Where the run has got to.
    uint32_t next_vertex, next_memo;
    vec3 memos[MOST_MEMOS];
    draft_vertex landmarks[5];
} gear_bench;
enum { ON_TRUNK = -1, ON_ARM = -2 };

static inline vec3 frame_point(const gear_frame *f, vec3 p) {
    return vec3_step(vec3_step(vec3_step(f->origin, f->x, p.x), f->y, p.y), f->z, p.z);
}
// A frame within `outer`, with its x along `facing` and its z as near `up` as can be.
gear_frame throng_gear_frame(const gear_frame *outer, vec3 origin, vec3 facing, vec3 up);
// A person's own space.
#define BODY_FRAME ((gear_frame){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

// Adds a vertex at `point` of the bench's frame to the end of `loop`.
void throng_gear_put(gear_bench *b, draft_loop *loop, vec3 point, double along, double inset);
// These take loops as draft.h's do.
void throng_gear_join(gear_bench *b, const draft_loop *from, const draft_loop *to, bool closed);
void throng_gear_close(gear_bench *b, const draft_loop *from, bool reversed, vec3 tip, double along,
                       double inset);

// A point of a tube's path. Its section reaches `depth` towards `out`, and `width` across.
typedef struct gear_node {
    vec3 at, out;
    double width, depth;
} gear_node;

// With one side it is a ribbon that faces out. A `ring` joins its ends, and other tubes are capped.
void throng_gear_tube(gear_bench *b, const gear_node *nodes, uint32_t count, uint32_t sides,
                      bool ring);
// The same, along a smooth curve with `steps` spans between each two nodes.
void throng_gear_curve(gear_bench *b, const gear_node *nodes, uint32_t count, uint32_t steps,
                       uint32_t sides);
// A straight, round one.
void throng_gear_rod(gear_bench *b, vec3 from, vec3 to, double radius, uint32_t sides);
// Catmull and Rom's curve through the nodes, at `t` from 0 to count - 1.
gear_node throng_gear_node_at(const gear_node *nodes, uint32_t count, double t);

// A padded box that faces along x.
typedef struct gear_box {
    vec3 centre, half;
    double top_corner, bottom_corner; // Their radii, seen from in front.
    double edge;                      // The radius of the edges round the front and the back.
    double narrowing, thinning;       // The shares of its width and depth that the top loses.
    double bulge;
    uint32_t coarser; // From 0 to 3, for small ones. Beyond level 0 every box is the coarsest.
} gear_box;
void throng_gear_box(gear_bench *b, gear_box box);

void throng_model_hat(gear_bench *b);
void throng_model_glasses(gear_bench *b);
void throng_model_earrings(gear_bench *b);
void throng_model_scarf(gear_bench *b);
void throng_model_pack(gear_bench *b);
void throng_model_hip_bag(gear_bench *b);
void throng_model_hand_bag(gear_bench *b);
void throng_model_held(gear_bench *b);
void throng_model_jewellery(gear_bench *b);

#endif
