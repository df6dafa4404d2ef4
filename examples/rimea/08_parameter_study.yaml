# RiMEA test 8: a building of three storeys empties, with one parameter changed at a time.
# The guideline sets no limit. It asks how the total time changes, as with speed:
#
#   throng run examples/rimea/08_parameter_study.yaml --summary slow.json \
#       --set crowds.0.speed=0.5 --set crowds.1.speed=0.5 --set crowds.2.speed=0.5
#
# Each storey is an office with a 1 m door to a landing. The flights stand beside the building.
version: 1
duration: 900
place:
  storeys:
    ground:
      z: 0
      walkable: >
        POLYGON ((0 0, 20 0, 20 4, 20.2 4, 20.2 -3, 23 -3, 23 10, 20.2 10, 20.2 5, 20 5,
        20 10, 0 10, 0 0))
    first:
      z: 3
      walkable: >
        POLYGON ((0 0, 20 0, 20 4, 20.2 4, 20.2 0, 31 0, 31 10, 28.2 10, 28.2 2, 23 2, 23 10,
        20.2 10, 20.2 5, 20 5, 20 10, 0 10, 0 0))
    second:
      z: 6
      walkable: >
        POLYGON ((0 0, 20 0, 20 4, 20.2 4, 20.2 0, 23 0, 23 10, 20.2 10, 20.2 5, 20 5,
        20 10, 0 10, 0 0))

links:
  lower: {kind: stair, from: [23, 9, 0], to: [28.2, 9, 3], width: 2}
  upper: {kind: stair, from: [28.2, 6, 3], to: [23, 6, 6], width: 2}

areas:
  office: [0, 0, 20, 10]

crowds:
  - {count: 60, storey: ground, start: office, speed: 1, route: &out [{area: [20.2, -3, 23, -2.5], storey: ground}]}
  - {count: 60, storey: first, start: office, speed: 1, route: *out}
  - {count: 60, storey: second, start: office, speed: 1, route: *out}
