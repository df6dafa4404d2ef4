# Two crowds pass each other in a hall with a row of pillars: a scene on which models differ.
#
#   throng compare examples/compare.yaml --image models.png --overlay trails
#   throng compare examples/compare.yaml --models walk,social-force --video two.mp4
#   throng compare examples/compare.yaml --vary steering.search=bands,voronoi --seeds 10
version: 1
duration: 120
place:
  walkable: [0, 0, 28, 12]
  obstacles: [[13.6, 3.4, 14.4, 4.2], [13.6, 7.8, 14.4, 8.6]]

areas:
  west: [0, 0, 1, 12]
  east: [27, 0, 28, 12]

crowds:
  - {count: 75, start: [1, 0, 10, 12], route: [east], look: {top_colour: red}}
  - {count: 75, start: [18, 0, 27, 12], route: [west], look: {top_colour: blue}}

camera: {from: [14, -5, 25], to: [14, 6.7, 0], fov: 30}
