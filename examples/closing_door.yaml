# The near door closes while people are using it, so the rest turn to the far one. Then that closes
# too, and they wait until the near one opens again.
#
#   throng run examples/closing_door.yaml --video closing_door.mp4
version: 1
duration: 90
place:
  walkable: [0, 0, 18, 10]
  obstacles: [[9.9, 0, 10.1, 1.4], [9.9, 2.6, 10.1, 7.4], [9.9, 8.6, 10.1, 10]] # A wall.

barriers:
  near: {area: [9.9, 1.4, 10.1, 2.6]}
  far: {area: [9.9, 7.4, 10.1, 8.6]}

events:
  - {at: 8, close: near}
  - {at: 18, close: far}
  - {at: 26, open: near}

crowds:
  - {count: 60, start: [0, 0, 7, 5], route: [[17, 0, 18, 4]]}
