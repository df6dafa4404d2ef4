# Market stalls. Sellers paint a lure while they call, and passers-by weigh it against the crush.
#   throng run examples/market.yaml --overlay states --video market.mp4
version: 1
duration: 120
place:
  walkable: [-22, -8, 22, 8]
  obstacles: [[-9.3, 4.4, -6.7, 4.9], [-1.3, 4.4, 1.3, 4.9], [6.7, 4.4, 9.3, 4.9]]
areas:
  west: [-22, -3, -20, 2]
  east: [20, -3, 22, 2]
maps:
  lure: {kind: paint}
  zone:
    labels:
      forecourt: [[-10, 2, -6, 4.4], [-2, 2, 2, 4.4], [6, 2, 10, 4.4]]
      counter: [[-9.8, 3.3, -6.2, 4.4], [-1.8, 3.3, 1.8, 4.4], [6.2, 3.3, 9.8, 4.4]]
crowds:
  - {at: [[-8, 5.5], [0, 5.5], [8, 5.5]], heading: -90, rank: pinned, machine: machines/seller.xml, look: {age: 25..65}}
  - {count: 24, start: [-18, -5, 0, 2], route: [east], machine: &m machines/shopper.xml}
  - {count: 24, start: [0, -5, 18, 2], route: [west], machine: *m}
  - {rate: 0.6, count: 72, start: west, route: [east], machine: *m}
  - {rate: 0.6, count: 72, start: east, route: [west], machine: *m}
scenery:
  - {file: machines/stall.glb, at: [-8, 4.65]}
  - {file: machines/stall.glb, at: [0, 4.65]}
  - {file: machines/stall.glb, at: [8, 4.65]}
camera: {from: [11, -7.5, 5], to: [2.6, 3, 0.2], fov: 42}
