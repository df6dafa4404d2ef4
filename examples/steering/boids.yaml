# People with no goal set off in all directions, and gather into flocks that roam a yard.
#
#   throng run examples/steering/boids.yaml --overlay trails --video flocks.mp4
version: 1
duration: 60
place:
  walkable: [0, 0, 36, 26]
  obstacles: [[10, 12, 12, 14], [24, 12, 26, 14]]
steering: {model: boids, range: 5}
crowds:
  - {count: 120, spacing: 1.5, speed: {mean: 1.4, sd: 0.05}}
camera: {from: [18, -9, 25], to: [18, 10.5, 0], fov: 45}
