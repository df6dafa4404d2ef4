# Four streams cross among pillars. Each person takes the clearest line of sight.
#
#   throng run examples/steering/vision.yaml --overlay trails --video vision.mp4
version: 1
duration: 60
place:
  walkable: [0, 0, 22, 22]
  obstacles: [[7, 7, 7.8, 7.8], [14.2, 7, 15, 7.8], [7, 14.2, 7.8, 15], [14.2, 14.2, 15, 15]]
steering: {model: vision, field_of_view: 150, rays: 21, range: 5, neighbours: 16}
areas:
  west: [0, 6, 1, 16]
  east: [21, 6, 22, 16]
  south: [6, 0, 16, 1]
  north: [6, 21, 16, 22]
crowds:
  - {count: 40, start: west, rate: 1.2, route: [east]}
  - {count: 40, start: east, rate: 1.2, route: [west]}
  - {count: 40, start: south, rate: 1.2, route: [north]}
  - {count: 40, start: north, rate: 1.2, route: [south]}
camera: {from: [11, -4, 15], to: [11, 9.5, 0], fov: 45}
