// A frame: who is where, in what pose and with what look, at one moment. Drawing reads a frame and
// never a world, so any source of positions can be drawn.
#ifndef THRONG_FRAME_H
#define THRONG_FRAME_H

#include <throng/look.h>
#include <throng/motion.h>
#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_frame throng_frame;

// A person's gait follows from `seed` and their serial, and so does their look unless the frame is
// given a cast. `allocator` may be NULL.
THRONG_API throng_status throng_frame_create(uint64_t seed, const throng_allocator *allocator,
                                             throng_frame **out, throng_error *err);
THRONG_API void throng_frame_destroy(throng_frame *frame);
// From its next record on, the frame takes looks from `cast` and follows every edit of it. The cast
// must outlive that use. NULL goes back to the looks of the seed.
THRONG_API void throng_frame_set_cast(throng_frame *frame, throng_cast *cast);

// Takes everybody's state at `time`, in any order, each `size` bytes (sizeof(throng_person)). Call
// it after every tick, with rising times: strides follow the ground covered between calls. The
// frame is then at `time`. A call that fails leaves it as it was.
THRONG_API throng_status throng_frame_record(throng_frame *frame, double time,
                                             const throng_person *people, uint32_t count,
                                             size_t size, throng_error *err);
// Moves the frame to a time between the last two that were recorded. Others are clamped. A person
// is in the frame from the first record that holds them to the last.
THRONG_API void throng_frame_seek(throng_frame *frame, double time);

// ---- Styles and actions ----

// NULL is the built-in one, with which a frame starts. It takes over at the next record, and the
// one before must last until then. People start again from its first states, and mixes of styles
// and actions that were asked for are forgotten.
THRONG_API void throng_frame_set_controller(throng_frame *frame,
                                            const throng_controller *controller);
// Lets feet find the treads of stairs, and shoulders the walls. It must outlive its use. With NULL,
// slopes are learnt from how people's heights change.
THRONG_API void throng_frame_set_place(throng_frame *frame, const throng_place *place);
// From the next record on, `count` serials from `first` walk in one of these styles: "happy",
// "catwalk, texting" or "own: 6, briefcase: 3". `own` is whatever suits the person. The latest call
// wins. A style may put something in a hand, or take it away.
THRONG_API throng_status throng_frame_set_styles(throng_frame *frame, uint32_t first,
                                                 uint32_t count, const char *mix,
                                                 throng_error *err);
// Asks an action, such as "wave", of somebody in the last record, from that record's time. It
// overrides the `action` of their records for `seconds`; 0 does it once, or until the next call if
// it has no end. A NULL action ends it.
THRONG_API throng_status throng_frame_act(throng_frame *frame, uint32_t serial, const char *action,
                                          double seconds, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
