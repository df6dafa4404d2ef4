%YAML 1.2
---
image_width: 960
image_height: 540
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 760., 0., 492., 0., 760., 262., 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ -0.3125, 0.09375, 0., 0., 0. ]
rvec: !!opencv-matrix
   rows: 3
   cols: 1
   dt: d
   data: [ 1.79296875, 0.81640625, -0.47265625 ]
tvec: !!opencv-matrix
   rows: 3
   cols: 1
   dt: d
   data: [ 5.875, -2.125, 21.75 ]
