duration: 6
place: {walkable: [0, 0, 8, 5], obstacles: [[4, 0, 4.2, 2], [4, 3, 4.2, 5]]}
maps: {mud: {kind: height, areas: [{area: [5, 2, 6, 3], value: 3}]}}
barriers: {crate: {area: [2.6, 1, 3, 1.4], closed: true}}
crowds:
  - {count: 10, start: [0, 0, 2.4, 5], route: [[7, 2.5]], navigation: {cell: 0.5, costs: mud}}
