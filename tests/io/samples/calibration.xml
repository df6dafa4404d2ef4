<?xml version="1.0"?>
<opencv_storage>
<image_width>640</image_width>
<image_height>480</image_height>
<camera_matrix type_id="opencv-matrix">
  <rows>3</rows>
  <cols>3</cols>
  <dt>d</dt>
  <data>
    500. 0. 330.5 0. 510. 228. 0. 0. 1.</data></camera_matrix>
<distortion_coefficients type_id="opencv-matrix">
  <rows>1</rows>
  <cols>8</cols>
  <dt>d</dt>
  <data>
    -0.25 0.125 0.0078125 -0.00390625 0.03125 0.0625 0.015625 0.</data></distortion_coefficients>
<avg_reprojection_error>0.25</avg_reprojection_error>
<rvec type_id="opencv-matrix">
  <rows>3</rows>
  <cols>1</cols>
  <dt>d</dt>
  <data>
    2. 0.20000000000000001 -0.10000000000000001</data></rvec>
<tvec type_id="opencv-matrix">
  <rows>3</rows>
  <cols>1</cols>
  <dt>d</dt>
  <data>
    -5. 1. 9.</data></tvec>
</opencv_storage>
