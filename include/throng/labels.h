// The truth about a picture: whose each pixel is, how far off it is, and everybody's boxes, head
// and joints. docs/vision/labels.md describes them. Link with libthrong-render.
#ifndef THRONG_LABELS_H
#define THRONG_LABELS_H

#include <throng/pose.h>
#include <throng/render.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_FACE_POINTS 5

// Whole pixels. The picture's top left one is (0, 0).
typedef struct throng_pixel_box {
    int32_t left, top, width, height;
} throng_pixel_box;

// The numbers are COCO's.
typedef enum throng_sight {
    THRONG_SIGHT_OUTSIDE = 0, // Of the picture.
    THRONG_SIGHT_HIDDEN = 1,
    THRONG_SIGHT_VISIBLE = 2,
} throng_sight;

typedef struct throng_label_point {
    double position[3]; // In the world.
    float x, y;         // In pixels, as for a throng_calibration. NAN if the lens cannot face it.
    float depth;        // Metres ahead of the eye.
    throng_sight sight;
} throng_label_point;

typedef struct throng_person_label {
    uint32_t serial;
    // 1 if they are too small to have an outline. Then they own no pixels, their boxes come from
    // their joints, and `visible` is the share of those that show.
    uint32_t speck;
    throng_pixel_box full_box;    // Were nothing in the way. It may reach out of the picture.
    throng_pixel_box visible_box; // Of their pixels. All 0 if nothing of them shows.
    uint32_t full_pixels, visible_pixels;
    float visible;      // The second over the first.
    float head_visible; // The same, for the head alone.
    float head_size;    // From chin to crown in pixels, were it upright and square to the view.
    uint32_t unused;
    throng_label_point head; // Its middle.
    throng_label_point joints[THRONG_POSE_JOINTS];
    throng_label_point face[THRONG_FACE_POINTS]; // Nose, left and right eye, left and right ear.
} throng_person_label;

// As throng_renderer_draw, and labels that very picture. `ids` and `depths` each take width *
// height values, top row first. An id is the serial of whoever is at the middle of the pixel, or 0.
// A depth is in metres ahead of the eye, and INFINITY for the sky.
THRONG_API throng_status throng_renderer_draw_labelled(throng_renderer *renderer,
                                                       const throng_frame *frame,
                                                       const throng_camera_def *camera,
                                                       uint8_t *pixels, uint32_t *ids,
                                                       float *depths, throng_error *err);

// Writes up to `capacity` labels of the last picture in order of serial, each `size` bytes
// (sizeof(throng_person_label)), and returns how many there are. Those who would be in the picture
// but for what hides them have one too.
THRONG_API uint32_t throng_renderer_read_labels(const throng_renderer *renderer,
                                                throng_person_label *labels, uint32_t capacity,
                                                size_t size);

// Fills `calibration`, which is `size` bytes, with the last picture's camera, of whatever kind.
THRONG_API void throng_renderer_calibration(const throng_renderer *renderer,
                                            throng_calibration *calibration, size_t size);

#ifdef __cplusplus
}
#endif
#endif
