# The scene of voronoi3.bin, whose world has version 3 of its format, with a search. It was written by:
#
#   build/throng run tests/io/samples/voronoi3.yaml --save tests/io/samples/voronoi3.bin --save-at 2
version: 1
seed: 2
duration: 60
dt: 0.1
steering:
  {model: walk, neighbours: 10, range: 3, horizon: 2, max_speed: 2, search: voronoi,
   voronoi: {cell: 0.5, radius: 2, rays: 5, angle: 90, feelers: 8}}
place: {walkable: [0, 0, 12, 3]}
crowds:
  - {count: 3, start: [0, 0, 3, 3], route: [[11, 0, 12, 3]]}
  - {count: 3, start: [9, 0, 12, 3], route: [[0, 0, 1, 3]]}
