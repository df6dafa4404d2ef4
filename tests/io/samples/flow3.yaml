# flow3.bin is this run after 1 s.
version: 1
place: {walkable: [0, 0, 8, 2]}
flow: {cell: 1, speed: 0.9}
barriers: {door: {area: [5, 0, 5.2, 2], closed: true}}
events: [{at: 6, open: door}]
crowds:
  - {count: 6, start: [0, 0, 2, 2], rate: 3, route: [[7, 0, 8, 2]], navigation: flow}
  - {at: [[4, 1]], route: [[0, 0, 1, 2]]}
