# RiMEA test 6: twenty people turn left round a corner of a corridor 2 m wide.
# Passes when all get round, and none goes through a wall.
#
#   throng run examples/rimea/06_corner.yaml --video corner.mp4
version: 1
duration: 90
place:
  walkable: [0, 0, 12, 12]
  obstacles: [[0, 2, 10, 12]]
crowds:
  - {count: 20, start: [0, 0, 6, 2], route: [[10, 11.5, 12, 12]]}
