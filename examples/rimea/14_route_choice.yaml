# RiMEA test 14: the goal is 20 m away over a footbridge, or 50 m away round the block.
# The guideline sets no limit. It asks which way people choose.
#
#   throng run examples/rimea/14_route_choice.yaml --video choice.mp4
version: 1
duration: 300
place:
  storeys:
    ground:
      walkable: 'POLYGON ((0 0, 4 0, 4 18, 20 18, 20 0, 24 0, 24 22, 0 22, 0 0))'
      z: 0
    bridge: {walkable: [9.2, 1, 14.8, 3], z: 3}
links:
  west: {kind: stair, from: [4, 2, 0], to: [9.2, 2, 3], width: 2}
  east: {kind: stair, from: [20, 2, 0], to: [14.8, 2, 3], width: 2}
crowds:
  - count: 20
    storey: ground
    start: [0, 0, 4, 4]
    route: [{area: [22, 0, 24, 4], storey: ground}]
