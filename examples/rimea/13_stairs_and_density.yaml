# RiMEA test 13: a hundred people leave a room by a corridor with a stair 5 m long, going up.
# Passes when, at equal density on the stair, going down is faster. To go down:
#
#   throng run examples/rimea/13_stairs_and_density.yaml --trajectories down.csv \
#       --set place.storeys.beyond.z=-2.5 --set links.stair.to.2=-2.5
version: 1
duration: 400
place:
  storeys:
    room: {walkable: 'POLYGON ((0 0, 10 0, 10 4, 13 4, 13 6, 10 6, 10 10, 0 10, 0 0))', z: 0}
    beyond: {walkable: [17.33, 4, 22, 6], z: 2.5}
links:
  stair: {kind: stair, from: [13, 5, 0], to: [17.33, 5, 2.5], width: 2}
crowds:
  - count: 100
    storey: room
    start: [0, 0, 10, 10]
    route: [{area: [21.5, 4, 22, 6], storey: beyond}]
