# Heavy runners cross a square of strollers. They look only straight ahead, so they bump, and the
# lighter person is knocked further.
#
#   throng run examples/steering/elastic.yaml --overlay trails --video elastic.mp4
#   throng run examples/steering/elastic.yaml --set steering.rays=15 --video looking.mp4
version: 1
duration: 30
place: {walkable: [0, 0, 22, 12]}
steering: {model: elastic, rays: 1, recovery: 3}
crowds:
  - {count: 36, start: [5, 1, 17, 11], spacing: 1.2, route: {wander: [5, 1, 17, 11]}}
  - count: 24
    start: [0, 3, 1, 9]
    rate: 1
    route: [[21, 0, 22, 12]]
    speed: 3
    mass: {min: 100, max: 120}
    look: {age: 20..40, top_colour: orange}
camera: {from: [10, -3.5, 11], to: [10, 5.3, 0], fov: 45}
