# Four groups cross a square. Each person finds the others by marching rays over a Voronoi map.
#   throng run examples/voronoi.yaml --video voronoi.mp4
#   throng run examples/voronoi.yaml --set overlays.person=51 --overlay voronoi,view --video one.mp4
#   throng run examples/voronoi.yaml --set steering.search=scatter --summary -
version: 1
seed: 3
duration: 60
place: {walkable: [-20, -20, 20, 20]}
steering:
  search: voronoi
  voronoi: {cell: 0.25, radius: 1, rays: 9, angle: 120}
crowds:
  - {count: 22, start: [-18, -5, -5, 5], route: [[19, -6, 20, 6]]}
  - {count: 22, start: [5, -5, 18, 5], route: [[-20, -6, -19, 6]]}
  - {count: 16, start: [-6, -18, 6, -5], route: [[-6, 19, 6, 20]]}
  - {count: 16, start: [-6, 5, 6, 18], route: [[-6, -20, 6, -19]]}
overlays: {show: voronoi}
camera: {from: [2, -8.5, 17], to: [0, -0.3, 0], fov: 36}
