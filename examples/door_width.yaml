# How wide must the door be for this hall to empty in 45 s? It runs from y = 3 up to where the
# second wall starts, which is the value to tune.
#
#   throng swarm fit examples/door_width.yaml --vary place.obstacles.1.1=3.7,6 \
#       --target simulated_seconds=45 --seeds 5
version: 1
duration: 200
place:
  walkable: [0, 0, 14, 8]
  obstacles: [[10, 0, 10.3, 3], [10, 4, 10.3, 8]]

crowds:
  - {count: 120, start: [0, 0, 9, 8], route: [[13, 0, 14, 8]]}
