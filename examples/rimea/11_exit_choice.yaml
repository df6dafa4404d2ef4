# RiMEA test 11: a thousand people, packed into the left of a hall, have two doors to choose from.
# Passes when most use the nearer door, and its queue sends some to the farther.
#
#   throng run examples/rimea/11_exit_choice.yaml --video choice.mp4
version: 1
duration: 900
place:
  walkable: >
    POLYGON ((0 0, 30 0, 30 20, 28 20, 28 20.2, 30 20.2, 30 22, 25 22, 25 20.2, 27 20.2, 27 20,
    22 20, 22 20.2, 24 20.2, 24 22, 19 22, 19 20.2, 21 20.2, 21 20, 0 20, 0 0))

areas:
  nearer: [19, 21.5, 24, 22]
  farther: [25, 21.5, 30, 22]

crowds:
  - {count: 1000, start: [0, 0, 12.5, 20], route: [{any: [nearer, farther]}], choose: quickest}
