# Your own plan in, video out: visitors tour the gallery that gallery.wkt draws.
#
#   throng run examples/gallery.yaml --video gallery.mp4
version: 1
duration: 60
video: {start: 40} # By then the first visitors have been round.
place: {walkable: gallery.wkt}

areas:
  way_in: [1.5, -3, 3, -2]
  way_out: [4, -3, 5.5, -2.5]
  long_room: [8, 7.3, 24, 14]
  sculptures: [14.3, -3, 24, 7]
  shop: [8, 0, 13, 4]

crowds:
  # The tour: in by the porch, round the rooms, and out through the shop.
  - count: 45
    start: way_in
    rate: 0.7
    route: [[9, 10, 11, 13], [19, 11, 23, 13], [20.5, 0.5, 23.5, 2.5], shop, way_out]

  # Those who browse.
  - {count: 12, start: long_room, route: {wander: long_room}, speed: &slow {mean: 0.7, sd: 0.1}}
  - {count: 9, start: sculptures, route: {wander: sculptures}, speed: *slow}

  # Those who stand: at the desk, before the paintings, and in the shop.
  - {at: [[3, 11.9], [2.6, 9.9], [3.4, 9.9]], face: [3, 10.9]}
  - {at: [[9.5, 13], [10.2, 13], [15, 13.1]], heading: 90}
  - {at: [[10, 6.1], [11.4, 6.1]], heading: -90}
