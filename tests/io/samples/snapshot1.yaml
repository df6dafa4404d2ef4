# The scene of snapshot1.bin, which a later throng must still resume. It has a little of everything,
# and leaves nothing to a default that may change. Until version 1 is released, rewrite the snapshot
# with:
#
#   build/throng run tests/io/samples/snapshot1.yaml --save tests/io/samples/snapshot1.bin --save-at 9
version: 1
seed: 5
duration: 150
dt: 0.1
steering: {model: walk, neighbours: 10, range: 3, horizon: 2, max_speed: 2}
place:
  storeys:
    ground: {walkable: [0, 0, 16, 10]}
    first: {walkable: [0, 0, 16, 10], z: 3}
links:
  stair: {kind: stair, from: [4, 8, 0], to: [9, 8, 3], width: 2}
  lift: {kind: lift, from: [5, 2, 0], to: [5, 2, 3], width: 1.1, seconds: 6, capacity: 3}
areas:
  door: [0, 0, 2, 10]
  north: {area: [15, 8, 16, 10], storey: first}
  south: {area: [15, 0, 16, 2], storey: first}
barriers:
  shutter: {area: [12, 0, 12.2, 10], storey: first, closed: true}
  crate: {area: [10, 4, 11, 5]}
events: [{at: 4, close: crate}, {at: 25, open: shutter}]
crowds:
  - {count: 9, start: door, group: 3, route: [{any: [north, south]}], choose: quickest}
  - {start: door, rate: [[0, 1], [20, 0]], route: [{point: [13, 5], wait: 3}, door]}
  - {at: [[3, 2]], mobility: wheelchair, route: [[2, 5, 3]]}
  - {at: [[14, 9]], delay: 12, to: [[14, 1]]}
