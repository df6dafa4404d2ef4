// Pictures of a frame, through OpenGL 4.3 and EGL. Needs no GPU and no display.
// Link with libthrong-render.
#ifndef THRONG_RENDER_H
#define THRONG_RENDER_H

#include <throng/calibration.h>
#include <throng/character.h>
#include <throng/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_PICTURE_SIDE 8192
#define THRONG_MAX_PIXELS 33554432 // In one picture: enough for 8192 x 4096, or 7680 x 4320.
#define THRONG_MAX_FABRICS 15
#define THRONG_NO_CUT UINT32_MAX
#define THRONG_MIN_FOV 1.0
#define THRONG_MAX_FOV 170.0

// Has an OpenGL context of its own, and leaves the host's as it found it. One thread at a time may
// use a renderer.
typedef struct throng_renderer throng_renderer;
// What stands in a ready-made place besides its walls: facades, trees, a fountain.
typedef struct throng_scenery throng_scenery;

typedef enum throng_detail {
    THRONG_DETAIL_AUTO = 0, // Culls, and picks each person's rung by their size on screen.
    THRONG_DETAIL_FULL = 1, // Draws everybody with the finest mesh.
} throng_detail;

typedef enum throng_quality {
    THRONG_QUALITY_BEST = 0,
    // For software drivers: people have one sample a pixel, coarser rungs and plainer shadows.
    THRONG_QUALITY_FAST = 1,
} throng_quality;

typedef struct throng_renderer_def {
    uint32_t size;
    throng_detail detail;
    uint32_t width, height;        // Default 1280 x 720.
    const throng_place *place;     // Must outlive the renderer.
    const throng_scenery *scenery; // Likewise. If NULL, walls are raised from the place.
    // Where fat and muscle lie on bodies, or NULL for the built-in image: red, green, blue and an
    // unused byte, top row first. docs/people/bodies.md has its layout. It is not kept.
    const uint8_t *anatomy;
    uint32_t anatomy_width, anatomy_height;
    // The garment of those whose top is "custom", or NULL: red, green, blue and alpha, top row
    // first. docs/people/cloth.md says how to draw one. It is not kept.
    const uint8_t *garment;
    uint32_t garment_width, garment_height;
    // If not 0, people stand on a plain pale ground, and a place with no links is not drawn.
    uint32_t studio;
    uint32_t family_count;
    // A look's family is 0 for the built-in one, 1 for the first of these, and so on. The
    // characters must outlive the renderer; the array need not.
    const throng_character *const *families;
    throng_quality quality;
    uint32_t unused;
} throng_renderer_def;

// docs/drawing/cameras.md describes each. All follow the frame's time.
typedef enum throng_camera_kind {
    THRONG_CAMERA_PLAIN = 0,        // Automatic, or fixed.
    THRONG_CAMERA_ORBIT = 1,        // Circles `to` from `from`; if automatic, the whole place.
    THRONG_CAMERA_FOLLOW = 2,       // Keeps at `offset` from `person`, and turns as they do.
    THRONG_CAMERA_FIRST_PERSON = 3, // Sees what `person` sees.
    THRONG_CAMERA_OVERHEAD = 4,     // Looks straight down on `area`, with north at the top.
    THRONG_CAMERA_PATH = 5,         // Passes through `keys`.
    THRONG_CAMERA_CALIBRATED = 6,   // Is `calibration`, and ignores `fov`.
} throng_camera_kind;

typedef struct throng_camera_key {
    double time;
    double from[3], to[3];
    double fov; // NAN for the camera's.
} throng_camera_key;

typedef struct throng_camera_def {
    uint32_t size;
    // If set, as it is by default, `from` and `to` are ignored and the camera follows the crowd.
    // It glides from one picture to the next, and cuts if the frame's time goes back or leaps on.
    uint32_t automatic;
    double from[3], to[3];
    double fov; // Vertical, in degrees. Default NAN: 45; 28 if automatic or overhead; 60 for eyes.
    throng_camera_kind kind;
    uint32_t person;  // A serial. Default 1.
    double offset[3]; // Metres ahead of their feet, to their left and up. Default (-4, -0.7, 2.3).
    double period;    // Seconds for one orbit, anticlockwise unless negative. Default 60.
    throng_box area;  // Default all zero: wherever the crowd is.
    const throng_camera_key *keys; // With rising times. They are not kept.
    uint32_t key_count;
    uint32_t key_size; // sizeof(throng_camera_key). Set it with `keys`, so that they can grow.
    const throng_calibration *calibration; // It is not kept.
} throng_camera_def;

// A closed barrier, or another obstacle, as it stands now. Zero the fields that you do not need.
typedef struct throng_shown_obstacle {
    const throng_area *shape;
    uint32_t storey;
    uint32_t unused;
    throng_point offset; // This and `angle` are as for throng_obstacle_move.
    double angle;
} throng_shown_obstacle;

// An image for cloth. Where it is clear, the garment's own colour shows.
typedef struct throng_fabric {
    uint32_t width, height;
    const uint8_t *pixels; // sRGB red, green and blue, and alpha; top row first.
} throng_fabric;

#define throng_renderer_def_init(def) throng_renderer_def_init_sized((def), sizeof *(def))
#define throng_camera_def_init(def) throng_camera_def_init_sized((def), sizeof *(def))
THRONG_API void throng_renderer_def_init_sized(throng_renderer_def *def, size_t size);
THRONG_API void throng_camera_def_init_sized(throng_camera_def *def, size_t size);

// Returns THRONG_UNSUPPORTED, and names what to install, where there is no EGL or no driver.
// To keep Mesa quiet it may set two environment variables, so no other thread should be reading
// the environment meanwhile.
THRONG_API throng_status throng_renderer_create(const throng_renderer_def *def,
                                                throng_renderer **out, throng_error *err);
THRONG_API void throng_renderer_destroy(throng_renderer *renderer);
// OpenGL's name for what draws, such as a GPU's. It lives as long as the renderer.
THRONG_API const char *throng_renderer_driver(const throng_renderer *renderer);

// Says which obstacles stand in the pictures that follow, in place of any before. Each is `size`
// bytes (sizeof(throng_shown_obstacle)), and the shapes are copied. Saying the same again costs
// little, so it may be called for every picture. A call with a bad argument changes nothing.
THRONG_API throng_status throng_renderer_set_obstacles(throng_renderer *renderer,
                                                       const throng_shown_obstacle *obstacles,
                                                       uint32_t count, size_t size,
                                                       throng_error *err);

// Leaves out of the pictures that follow every storey that is higher than this one, with its people
// and obstacles. THRONG_NO_CUT puts them back.
THRONG_API throng_status throng_renderer_cut_above(throng_renderer *renderer, uint32_t storey,
                                                   throng_error *err);

// Gives the images that the patterns `image` and `print` use, in place of any before. A look counts
// them from 1. Each is `size` bytes (sizeof(throng_fabric)), and its pixels are copied, stretched
// to a square of 256. A call with a bad argument changes nothing.
THRONG_API throng_status throng_renderer_set_fabrics(throng_renderer *renderer,
                                                     const throng_fabric *fabrics, uint32_t count,
                                                     size_t size, throng_error *err);

// While `on`, pictures hold only the people and their shadows, to be laid over another picture:
// result = ours + (1 - alpha / 255) * theirs. The place hides nobody, but fixtures still do.
THRONG_API void throng_renderer_set_people_only(throng_renderer *renderer, bool on);

// Writes width * height * 4 bytes of sRGB red, green, blue and 255, top row first. A NULL
// `camera` is the default one.
THRONG_API throng_status throng_renderer_draw(throng_renderer *renderer, const throng_frame *frame,
                                              const throng_camera_def *camera, uint8_t *pixels,
                                              throng_error *err);

// ---- The ladder of detail ----

#define THRONG_MAX_RUNGS 16
#define THRONG_ANY_RUNG UINT32_MAX

// Switches for automatic detail. Full detail heeds only `coloured`.
typedef struct throng_ladder_def {
    uint32_t size;
    uint32_t occlusion; // Default 1: skips those whom scenery hides. It never changes a picture.
    uint32_t coloured;  // If not 0, everybody takes the colour of their rung.
    uint32_t rung;      // On which everybody is drawn. Default THRONG_ANY_RUNG: by their size.
} throng_ladder_def;

// What became of each person in a picture.
typedef struct throng_head_counts {
    uint32_t people;                  // In the frame: the sum of the next three.
    uint32_t outside;                 // Culled, as being out of view,
    uint32_t hidden;                  // or behind scenery.
    uint32_t rungs[THRONG_MAX_RUNGS]; // Drawn, on each rung that has a name.
    // Apart from that sum: those who were posed anew, to be drawn or for their shadows.
    uint32_t posed;
} throng_head_counts;

#define throng_ladder_def_init(def) throng_ladder_def_init_sized((def), sizeof *(def))
THRONG_API void throng_ladder_def_init_sized(throng_ladder_def *def, size_t size);
// For the pictures that follow. A call with a bad argument changes nothing.
THRONG_API throng_status throng_renderer_set_ladder(throng_renderer *renderer,
                                                    const throng_ladder_def *def,
                                                    throng_error *err);
// NULL past the last. The numbers are not in order of detail, and a later version may add more.
THRONG_API const char *throng_rung_name(uint32_t rung);
// Fills `counts`, which is `size` bytes, for the last picture. Before the first, all are 0.
THRONG_API void throng_renderer_head_counts(const throng_renderer *renderer,
                                            throng_head_counts *counts, size_t size);
// Fills `camera`, which is `size` bytes, with a fixed one that has the last picture's view. Before
// the first picture, it is the default one.
THRONG_API void throng_renderer_camera(const throng_renderer *renderer, throng_camera_def *camera,
                                       size_t size);

// Writes width * height floats, top row first: how many metres ahead of the eye the scenery is at
// each pixel of the last picture. Level ground, the sky and translucent floors hide nobody, and are
// INFINITY.
THRONG_API throng_status throng_renderer_read_depths(throng_renderer *renderer, float *depths,
                                                     throng_error *err);

// Changes the size of the pictures that follow, far sooner than a new renderer could be made.
// Shadows keep the fineness that suited the first size. If it fails, the size stays as it was.
THRONG_API throng_status throng_renderer_resize(throng_renderer *renderer, uint32_t width,
                                                uint32_t height, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
