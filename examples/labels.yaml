# The town square with its truth, from a tripod and from a wide-angle camera on a pole.
#   throng run examples/labels.yaml --labels truth
#   python3 examples/show_labels.py truth/tripod 30 shown.png
version: 1
duration: 4
place: {preset: city}
crowds:
  - {count: 40, start: &near [-8, -17, 10, -2], route: {wander: *near}}
cameras:
  tripod: {from: [1, -22, 3.2], to: [1, -12, 0.9], fov: 34}
  pole: {calibration: pole_camera.yml}
video: {start: 2}
