# RiMEA test 3: one person keeps their speed down a stair that is 10 m long on the slope.
# Passes when the time on the stair fits the speed, with the allowances of test 1.
#
#   throng run examples/rimea/03_stair_down.yaml --trajectories down.csv
version: 1
duration: 60
place:
  storeys:
    ground: {walkable: [-3, 0, 0, 2], z: 0}
    upper: {walkable: [8.66, 0, 11.66, 2], z: 5}
links:
  stair: {kind: stair, from: [0, 1, 0], to: [8.66, 1, 5], width: 2, down_speed: 0.65}
crowds:
  - {at: [[10.66, 1, 5]], speed: 1.33, route: [[-2.4, 1, 0]]}
