# Pedestrians at traffic lights. They wait at the kerb on red, and hurry when the green flashes.
#   throng run examples/crossing.yaml --overlay states --video crossing.mp4
version: 1
duration: 90
place:
  walkable: [-24, -12, 24, 12]
  obstacles: [[-24, -4.7, -3.6, -4.3], [3.6, -4.7, 24, -4.3], [-24, 4.3, -3.6, 4.7], [3.6, 4.3, 24, 4.7]]
areas:
  south_west: [-24, -11, -21, -6]
  south_east: [21, -11, 24, -6]
  north_west: [-24, 6, -21, 11]
  north_east: [21, 6, 24, 11]
  south_kerb: [-2, -9, 2, -4]
  north_kerb: [-2, 4, 2, 9]
  south_side: [-2.5, -11, 2.5, -8]
  north_side: [-2.5, 8, 2.5, 11]
maps:
  zone:
    labels:
      kerb: [[-1.9, -9, 1.9, 9], [-4, -5, 4, 5]]
      road: [-24, -4, 24, 4] # A later label covers an earlier one.
  roadward: {kind: height, areas: [{area: [-2.5, -0.1, 2.5, 0.1], value: 2, fade: 11}]}
  elbows: {kind: paint, cell: 0.25, box: [-6, -10, 6, 10]}
signals:
  lights: {cycle: {red: 24, green: 7, flashing: 9}}
crowds:
  - {rate: 0.25, count: 25, start: south_west, route: [south_kerb, north_side, north_east], machine: &m machines/pedestrian.xml}
  - {rate: 0.25, count: 25, start: south_east, route: [south_kerb, north_side, north_west], machine: *m}
  - {rate: 0.2, count: 20, start: north_west, route: [north_kerb, south_side, south_east], machine: *m}
  - {rate: 0.2, count: 20, start: north_east, route: [north_kerb, south_side, south_west], machine: *m}
  - {count: 10, start: [-20, -11, 20, -8], route: [south_kerb, north_side, north_east], machine: *m}
  - {count: 10, start: [-20, 8, 20, 11], route: [north_kerb, south_side, south_west], machine: *m}
scenery:
  - machines/street.glb
  - {file: machines/red_lamps.glb, while: {lights: red}}
  - {file: machines/green_lamps.glb, while: {lights: [green, flashing]}}
camera: {from: [8, -13.5, 8], to: [0, -1.2, 0.4], fov: 42}
