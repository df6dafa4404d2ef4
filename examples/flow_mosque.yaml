# Twenty thousand pilgrims circle the Kaaba anticlockwise, up to five a square metre. A
# lattice-Boltzmann flow carries them, and a few more make their own way through it.
#
#   throng run examples/flow_mosque.yaml --image mosque.png
#   throng run examples/flow_mosque.yaml --overlay flow --video mosque.mp4
version: 1
duration: 40
place: {preset: mosque}
video: {start: 25}
camera: {from: [-28, -48, 24], to: [4, 4, 16], fov: 64}
flow: {speed: 0.7, density: 5}

crowds:
  - {count: 15000, start: ring, route: {circle: kaaba}, navigation: flow}
  - {count: 5000, start: outer_ring, route: {circle: kaaba}, navigation: flow}
  # These are simulated in full. They have finished their rounds, and make for a gate.
  - {count: 20, start: ring, route: [{any: [north_gate, east_gate, south_gate, west_gate]}]}
