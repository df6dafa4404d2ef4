// What the comments, titles and header above a table of trajectories say of it.
#ifndef THRONG_FORMATS_RECORDING_PREAMBLE_H
#define THRONG_FORMATS_RECORDING_PREAMBLE_H

#define THRONG_IN_PIXELS (-1.0)

// Each reads from `text` up to `end`, and gives 0 if nothing is said.
//
// The length of the unit in metres, or THRONG_IN_PIXELS: "x/cm", "x [mm]", "in metres", "unit: m".
double throng_preamble_unit(const char *text, const char *end);
// "framerate: 25", "frame rate = 12,5", "fps 30", "16 fps".
double throng_preamble_frame_rate(const char *text, const char *end);

#endif
