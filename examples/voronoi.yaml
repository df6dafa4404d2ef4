# Four groups cross a square. Each person finds the others by marching rays over a Voronoi map.
#   throng run examples/voronoi.yaml --video voronoi.mp4
#   throng run examples/voronoi.yaml --set overlays.person=30 --overlay voronoi,view --video one.mp4
#   throng run examples/voronoi.yaml --set steering.search=scatter --summary -
version: 1
seed: 3
duration: 40
place: {walkable: [-16, -16, 16, 16]}
steering:
  search: voronoi
  voronoi: {cell: 0.25, radius: 1, rays: 9, angle: 120}
crowds:
  - {count: 24, start: [-14, -3, -7, 3], route: [[15, -3, 16, 3]]}
  - {count: 24, start: [7, -3, 14, 3], route: [[-16, -3, -15, 3]]}
  - {count: 24, start: [-3, -14, 3, -7], route: [[-3, 15, 3, 16]]}
  - {count: 24, start: [-3, 7, 3, 14], route: [[-3, -16, 3, -15]]}
overlays: {show: voronoi}
camera: {from: [3, -11, 17], to: [0, -0.5, 0], fov: 38}
