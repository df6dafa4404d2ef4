// Who looks like what. A cast gives every serial a body, a face, hair, clothes and accessories,
// from a seed, dress codes and pins. A frame takes its looks from a cast.
//
// Features and their values are named by text, as in scenes; `throng people --features` lists them.
// A value is one of:
//
//   "coat", "35", "navy", "#2b3a5a"   A word, a number or a colour.
//   "18..30", "child"                 Any number in a range, or in a named one.
//   "cap, beanie"                     One of these, in even shares.
//   "female: 7, male: 3"              One of these, in the shares given.
#ifndef THRONG_LOOK_H
#define THRONG_LOOK_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Dress codes: constant once made, so any number of casts may share one ----

typedef struct throng_dress_code throng_dress_code;

// `name` is "city", "business", "hiking", "fans" or "pilgrims"; throng/scene.h loads others from
// files. `colours` replaces some of its palettes, as in "team: navy, trim: gold". That and
// `allocator` may be NULL.
THRONG_API throng_status throng_dress_code_create(const char *name, const char *colours,
                                                  const throng_allocator *allocator,
                                                  throng_dress_code **out, throng_error *err);
THRONG_API void throng_dress_code_destroy(throng_dress_code *code);

// ---- Casts: for one thread at a time, even to read ----

typedef struct throng_cast throng_cast;

// A `count` that takes in every serial from `first` on.
#define THRONG_EVERYBODY UINT32_MAX

// Everybody starts as the people of a street, dressed for the city. `allocator` may be NULL.
THRONG_API throng_status throng_cast_create(uint64_t seed, const throng_allocator *allocator,
                                            throng_cast **out, throng_error *err);
THRONG_API void throng_cast_destroy(throng_cast *cast);

// These three apply to `count` serials from `first`, and the latest call wins.
//
// `code` must outlive the cast.
THRONG_API throng_status throng_cast_dress(throng_cast *cast, uint32_t first, uint32_t count,
                                           const throng_dress_code *code, throng_error *err);
// Settles a feature before the rest are chosen, so that they suit it: a child gets a child's height
// and clothes. Shares of "sex", "age", "build" and "family" are set in this way.
THRONG_API throng_status throng_cast_pin(throng_cast *cast, uint32_t first, uint32_t count,
                                         const char *feature, const char *value, throng_error *err);
// Changes a feature and leaves the rest of each look as it is, but for what would clash.
THRONG_API throng_status throng_cast_change(throng_cast *cast, uint32_t first, uint32_t count,
                                            const char *feature, const char *value,
                                            throng_error *err);

// Writes one person's value of a feature, with a closing zero. This much room is always enough.
#define THRONG_VALUE_ROOM 32
THRONG_API throng_status throng_cast_read(throng_cast *cast, uint32_t serial, const char *feature,
                                          char *value, size_t room, throng_error *err);
// For a throng_person_def that suits the body. They follow pins, but neither changes nor clothes.
THRONG_API double throng_cast_speed(const throng_cast *cast, uint32_t serial);
THRONG_API double throng_cast_radius(const throng_cast *cast, uint32_t serial);
THRONG_API double throng_cast_mass(const throng_cast *cast, uint32_t serial);

// NULL past the last. The order may differ between versions.
THRONG_API const char *throng_feature_name(uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
