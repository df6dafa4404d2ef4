# RiMEA test 1: one person keeps their speed along a corridor.
# Passes when the 40 m from x = 0 to x = 40 take from 26 to 34 s.
#
#   throng run examples/rimea/01_corridor.yaml --trajectories corridor.csv
version: 1
duration: 60
place: {walkable: [-1, 0, 41, 2]}
crowds:
  - {at: [[-0.1, 1]], speed: 1.33, route: [[40.5, 0, 41, 2]]}
