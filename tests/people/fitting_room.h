// Dresses and moves one person, and measures their cloth on the vertices that person.vert makes.
#ifndef THRONG_TESTS_FITTING_ROOM_H
#define THRONG_TESTS_FITTING_ROOM_H

#include "motion/frame.h"
#include "people/bones.h"
#include "people/cast.h"
#include "people/cloth.h"
#include "people/vector.h"

typedef struct mannequin {
    const throng_family *family;
    throng_look look;
    throng_cast *cast;
    throng_frame *frame;
    throng_cloth *cloth;
    throng_pose pose;
    throng_seat seat; // If they have one.
    double speed, time;
    int ticks;
} mannequin;

enum { WOMAN, CHILD, OBESE, TALL, WEARER_COUNT };

enum { OUTFIT_COUNT = 9 }; // One for each garment that hangs.
extern const struct outfit { const char *top, *bottom; } outfits[OUTFIT_COUNT];

// For a group of tests, whose state is then the built-in family.
int make_family(void **state);
int free_family(void **state);

// They move along +x, and their cloth has just been settled. Garments are named as in a scene.
void mannequin_start(mannequin *m, const throng_family *family, int wearer, const char *top,
                     const char *bottom, double speed);
void mannequin_advance(mannequin *m, double seconds);
void mannequin_finish(mannequin *m);

throng_body_part hanging_part(const mannequin *m);
// Every vertex of a part, from the feet. Free it. With `at_rest`, the garment as it was modelled.
vec3 *drawn_vertices(const mannequin *m, throng_body_part part, uint32_t level, bool at_rest);
// The most by which a thread of the hanging cloth is longer than it was modelled, as a share.
double greatest_stretch(const mannequin *m, throng_body_part garment, uint32_t level,
                        const vec3 *rest, const vec3 *drawn);
// How many edges of `limb`, and bones of the legs, pass through the hanging cloth.
int count_piercings(const mannequin *m, throng_body_part garment, uint32_t level, const vec3 *drawn,
                    throng_body_part limb);

#endif
