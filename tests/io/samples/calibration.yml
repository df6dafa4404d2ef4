%YAML:1.0
---
image_width: 640
image_height: 480
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 500., 0., 330.5, 0., 510., 228., 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 8
   dt: d
   data: [ -0.25, 0.125, 0.0078125, -0.00390625, 0.03125, 0.0625,
       0.015625, 0. ]
avg_reprojection_error: 0.25
rvec: !!opencv-matrix
   rows: 3
   cols: 1
   dt: d
   data: [ 2., 0.20000000000000001, -0.10000000000000001 ]
tvec: !!opencv-matrix
   rows: 3
   cols: 1
   dt: d
   data: [ -5., 1., 9. ]
