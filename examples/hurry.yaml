# Fuzzy rules set the pace. People stroll to a train until it is called. Then the anxious run, and
# at the last call everybody does who has room.
#   throng run examples/hurry.yaml --video hurry.mp4
version: 1
duration: 90
place:
  walkable: [0, -6, 60, 6]
  obstacles: [[44, -6, 44.4, -1.2], [44, 1.2, 44.4, 6]]
areas:
  platform: [58, -6, 60, 6]
signals:
  minutes: 12
events:
  - {at: 15, signal: {minutes: 4}}
  - {at: 30, signal: {minutes: 1}}
crowds:
  - count: 90
    start: [1, -5.5, 24, 5.5]
    route: [platform]
    rules: &hurry
      file: rules/hurry.fcl
      values: {nerves: {min: 0, max: 10}}
      inputs: {crowding: near(2)}
  - {rate: 3, count: 130, start: [0, -5.5, 2, 5.5], route: [platform], rules: *hurry}
camera: {from: [22, -5, 4.5], to: [38, 0.5, 0], fov: 42}
