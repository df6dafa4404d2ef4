# Six crowds, each with a model and a colour of its own, change sides.
#
#   throng run examples/steering/mixed.yaml --overlay trails --video mixed.mp4
version: 1
duration: 45
place: {walkable: [0, 0, 30, 18]}
areas:
  a: [1, 1, 6, 5]
  b: [1, 7, 6, 11]
  c: [1, 13, 6, 17]
  d: [24, 1, 29, 5]
  e: [24, 7, 29, 11]
  f: [24, 13, 29, 17]
crowds:
  - {count: 15, start: a, route: [f], then: stay, model: walk, look: {top_colour: white}}
  - {count: 15, start: b, route: [e], then: stay, model: orca, look: {top_colour: navy}}
  - {count: 15, start: c, route: [d], then: stay, model: elastic, look: {top_colour: red}}
  - {count: 15, start: d, route: [c], then: stay, model: social-force, look: {top_colour: green}}
  - {count: 15, start: e, route: [b], then: stay, model: boids, look: {top_colour: yellow}}
  - {count: 15, start: f, route: [a], then: stay, model: vision, look: {top_colour: purple}}
camera: {from: [15, -6, 18], to: [15, 8, 0], fov: 45}
