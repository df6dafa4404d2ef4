# A crowd to try the head tracker on. The built-in detector was not trained on it.
#
#   throng run examples/tracking.yaml --video crowd.mp4 --size 768x432 --fps 10
#   throng track crowd.mp4 --heads heads.csv --video marked.mp4
version: 1
seed: 50
duration: 7
video: {start: 2}
place: {preset: city}
light: {time: 13}
camera: {from: [-14, -24, 6.5], to: [-2, -13, 1], fov: 21}
crowds: [{count: 45, start: &middle [-10, -20, 8, -5], route: {wander: *middle}}]
