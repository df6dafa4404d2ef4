# A packed crowd pours down a street, round what stands in it, and across the square. A
# lattice-Boltzmann flow carries it. Three stewards, simulated in full, struggle against it.
#
#   throng run examples/flow_street.yaml --video street.mp4
#   throng run examples/flow_street.yaml --overlay flow --image street.png
version: 1
duration: 40
place: {preset: city}
video: {start: 10}
light: {time: 12.3} # The sun looks up the street.
camera: {from: [15.5, 22, 12.5], to: [15, 43, 0], fov: 42}
flow: {speed: 0.9, density: 4.5}

barriers:
  stage: {area: [13.5, 42, 16.5, 45], closed: true}
  roadworks: {area: [10, 53, 13, 55], closed: true}
  gate: {area: [17, 34, 20, 34.3]}
events: [{at: 15, close: gate}]

crowds:
  - {count: 1700, start: [10, 32, 20, 76], route: &way [{any: [east_quay, west_quay]}], navigation: flow}
  - {count: 2000, start: north_street, rate: 30, route: *way, navigation: flow}
  - {at: [[12, 27], [15, 26], [18, 27]], route: [north_street], rank: priority}
