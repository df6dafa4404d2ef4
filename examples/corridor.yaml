# Two streams meet in a corridor. The scene needs no plan file.
#
#   throng run examples/corridor.yaml --trajectories corridor.csv --summary corridor.json
#   throng run examples/corridor.yaml --set steering.model=orca --video corridor.mp4
version: 1
duration: 90
place:
  walkable: [0, 0, 24, 5]
  obstacles: [[11.7, 2.2, 12.3, 2.8]] # A pillar.

areas:
  west: [0, 0, 1, 5]
  east: [23, 0, 24, 5]

crowds:
  - {count: 40, start: west, rate: 1.5, route: [east]}
  - {count: 40, start: east, rate: 1.5, route: [west]}
