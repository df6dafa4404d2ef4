# A station on two storeys. People pass the turnstiles, and take the stair, an escalator or the lift
# up to the platform, while a train's passengers come down. Wheelchairs fit only the wide gate, and
# take only the lift.
#
#   throng run examples/station.yaml --video station.mp4 --trajectories station.csv
version: 1
duration: 240
place:
  storeys:
    concourse:
      walkable: [0, 0, 30, 14]
      obstacles: [[7.8, 0, 8.2, 14]] # The line of gates, which only the turnstiles cross.
    platform: {walkable: [21, 0, 38, 14], z: 3.5}

links:
  gate_1: {kind: turnstile, from: [7.3, 3], to: [8.7, 3], one_way: true}
  gate_2: {kind: turnstile, from: [7.3, 5], to: [8.7, 5], one_way: true}
  wide_gate: {kind: turnstile, from: [7.3, 7], to: [8.7, 7], width: 1, seconds: 4, one_way: true}
  gate_3: {kind: turnstile, from: [8.7, 10], to: [7.3, 10], one_way: true}
  gate_4: {kind: turnstile, from: [8.7, 12], to: [7.3, 12], one_way: true}
  up: {kind: escalator, from: [15, 4, 0], to: [21, 4, 3.5]}
  stair: {kind: stair, from: [15, 7, 0], to: [21, 7, 3.5], width: 2.4}
  down: {kind: escalator, from: [21, 10, 3.5], to: [15, 10, 0]}
  lift: {kind: lift, from: [24, 1.6, 0], to: [24, 1.6, 3.5], capacity: 4}

areas:
  way_in: [0, 2, 1.5, 7]
  way_out: [0, 9, 1, 14]
  machine: [3, 0, 6, 1.2]
  train: {area: [36, 1, 38, 13], storey: platform}

crowds:
  - start: way_in
    rate: [[0, 0.3], [20, 0.9], [60, 0]] # With no count, as many as this lets in.
    mobility: {impaired: 0.05, wheelchair: 0.06}
    route: [train]
  - {count: 5, start: way_in, rate: 0.1, route: [{area: machine, wait: 12}, train]}
  - {count: 30, start: train, from_time: 10, rate: 3, route: [way_out]}
