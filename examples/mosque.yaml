# Pilgrims circle the Kaaba anticlockwise.
#
#   throng run examples/mosque.yaml --image mosque.png
version: 1
duration: 30
place: {preset: mosque}
video: {start: 15}

crowds:
  - {count: 7000, start: ring, route: {circle: kaaba}, speed: &pace {mean: 0.8, sd: 0.05}}
  - {count: 2000, start: outer_ring, route: {circle: kaaba}, speed: *pace}
