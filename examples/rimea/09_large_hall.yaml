# RiMEA test 9: a thousand people leave a hall of 30 x 20 m by four doors of 1 m.
# Passes when closing the two doors of one wall about doubles the time:
#
#   throng run examples/rimea/09_large_hall.yaml --summary two_doors.json \
#       --set barriers.north_doors.closed=true
version: 1
duration: 600
place:
  walkable: >
    POLYGON ((0 0, 4 0, 4 -0.2, 2 -0.2, 2 -2, 7 -2, 7 -0.2, 5 -0.2, 5 0,
    25 0, 25 -0.2, 23 -0.2, 23 -2, 28 -2, 28 -0.2, 26 -0.2, 26 0, 30 0, 30 20,
    26 20, 26 20.2, 28 20.2, 28 22, 23 22, 23 20.2, 25 20.2, 25 20,
    5 20, 5 20.2, 7 20.2, 7 22, 2 22, 2 20.2, 4 20.2, 4 20, 0 20, 0 0))

areas:
  south_west: [2, -2, 7, -1.5]
  south_east: [23, -2, 28, -1.5]
  north_west: [2, 21.5, 7, 22]
  north_east: [23, 21.5, 28, 22]

barriers:
  north_doors: {area: [0, 20, 30, 20.2], closed: false}

crowds:
  - count: 1000
    start: [0, 0, 30, 20]
    route: [{any: [south_west, south_east, north_west, north_east]}]
    choose: nearest
