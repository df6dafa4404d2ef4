# The scene of snapshot2.bin, whose world has version 2 of its format, with a focus. It was written by:
#
#   build/throng run tests/io/samples/snapshot2.yaml --save tests/io/samples/snapshot2.bin --save-at 4
version: 1
seed: 2
duration: 60
dt: 0.1
steering: {model: walk, neighbours: 10, range: 3, horizon: 2, max_speed: 2, focus: {person: 7, range: 3}}
place: {walkable: [0, 0, 40, 3]}
crowds:
  - {count: 6, start: [0, 0, 6, 3], route: [[39, 0, 40, 3]]}
  - {count: 6, start: [34, 0, 40, 3], rate: 2, from_time: 1, route: [[0, 0, 1, 3]]}
