# Families cross a square together, at the pace of their slowest, and pause at a stall. People who
# are alone come the other way, and everybody makes way for a steward.
#
#   throng run examples/families.yaml --video families.mp4
version: 1
duration: 90
place: {walkable: [0, 0, 30, 12]}

areas:
  west: [0, 0, 2.5, 12]
  east: [28, 0, 30, 12]
  stall: [12, 7.5, 18, 10.5]

crowds:
  - count: 30
    group: {min: 2, max: 5}
    start: west
    rate: 0.8
    route: [{area: stall, wait: 6}, east]
  - {count: 30, start: east, rate: 0.6, route: [west]}
  - {at: [[15, 11]], heading: -90, rank: pinned} # The seller.
  - {at: [[27, 9]], delay: 12, route: [[3, 9]], speed: 1.7, rank: priority}
