version: 1
seed: 5
duration: 30
place:
  storeys:
    ground: {walkable: [-8, -6, 8, 6]}
    deck: {walkable: [-8, -6, 8, 6], z: 3}
links:
  stair: {from: [-2, 5, 0], to: [4, 5, 3], width: 1.6}
areas:
  yard: [-7, -5, 7, 3]
  nook: [6, -5]
  corner: [-8, -6, -5, -3]
  gate: [7, -1, 8, 1]
maps:
  zone: {labels: {mud: [-2, -4, 1, -1]}}
  walls: {kind: obstacles, areas: [[3, -3, 3.5, 1]]}
  hill: {kind: height, areas: [{area: [-5, 1, -4, 2], value: 2, fade: 5}]}
  wind: {kind: gradient, areas: [{area: [-8, -6, 8, 0], heading: 20, value: 0.5}]}
  gaze: {kind: paint, cell: 0.4}
signals:
  alarm: [off, on]
  price: 3
  lights: {cycle: {green: 4, red: 2}, offset: 1}
events:
  - {at: 18, signal: {alarm: on}}
  - {at: 23, signal: {price: 4.5}}
  - {at: 27, signal: {alarm: off}}
crowds:
  - {count: 40, start: yard, route: [[6, -4], [-6, 2]], then: repeat, machine: machine1.xml, group: {min: 1, max: 2}}
  - {count: 15, rate: 2, start: [5, -5, 7, 3], storey: deck, route: [gate], machine: machine1.xml}
  - {count: 10, route: wander}
