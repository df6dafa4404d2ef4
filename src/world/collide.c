// The kernels' law of collisions, for a host's own discs.
#include <throng/rays.h>

#include "base/def.h"
#include "base/try.h"
#include "kernels/lanes_plain.h"

#include "kernels/collide.h"

static throng_status check_collider(const throng_collider *c, throng_error *err) {
    if (!c) return throng_fail(err, THRONG_BAD_ARGUMENT, "a collider is NULL");
    const throng_limit limits[] = {{"mass", c->mass, 1e-9, 1e15},
                                   {"position.x", c->position.x, -1e15, 1e15},
                                   {"position.y", c->position.y, -1e15, 1e15},
                                   {"velocity.x", c->velocity.x, -1e9, 1e9},
                                   {"velocity.y", c->velocity.y, -1e9, 1e9}};
    return throng_check_limits(limits, sizeof limits / sizeof *limits, err);
}

// It is worked out as the other disc sees it, so that floats hold only differences.
static throng_point velocity_after(throng_collider own, throng_collider other, double apart) {
    vec closing = {(float)(own.velocity.x - other.velocity.x),
                   (float)(own.velocity.y - other.velocity.y)};
    vec towards = {(float)((other.position.x - own.position.x) / apart),
                   (float)((other.position.y - own.position.y) / apart)};
    vec change = change_on_impact(closing, towards, (float)(other.mass / (own.mass + other.mass)));
    return (throng_point){own.velocity.x + change.x, own.velocity.y + change.y};
}

throng_status throng_collide(throng_collider *a, throng_collider *b, throng_error *err) {
    RETURN_IF_FAILED(check_collider(a, err));
    RETURN_IF_FAILED(check_collider(b, err));
    double x = b->position.x - a->position.x, y = b->position.y - a->position.y;
    double apart = sqrt(x * x + y * y);
    if (!(apart > 0))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the colliders have one position; expected a line between them");
    throng_point first = velocity_after(*a, *b, apart);
    b->velocity = velocity_after(*b, *a, apart);
    a->velocity = first;
    return THRONG_OK;
}
