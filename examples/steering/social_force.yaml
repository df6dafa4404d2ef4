# Two streams fill a passage, and sort themselves into lanes.
#
#   throng run examples/steering/social_force.yaml --overlay trails --video lanes.mp4
version: 1
duration: 60
place: {walkable: [0, 0, 40, 7]}
steering: {model: social-force}
areas:
  west: [0, 0, 1, 7]
  east: [39, 0, 40, 7]
people: {look: {age: 18..60, top: polo, top_pattern: plain}}
crowds:
  - &red {count: 60, route: [east], speed: {mean: 1.3, sd: 0.1}, look: {top_colour: red}}
  - &navy {count: 60, route: [west], speed: {mean: 1.3, sd: 0.1}, look: {top_colour: navy}}
  - {<<: *red, count: 100, start: west, rate: 1.8}
  - {<<: *navy, count: 100, start: east, rate: 1.8}
camera: {from: [20, -3, 14], to: [20, 3.3, 0], fov: 42}
