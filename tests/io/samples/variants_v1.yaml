version: 1
seeds: 1
variants:
  Open:
  =Narrow:
    shut: west
    place.obstacles: ["POLYGON ((4 0, 4.5 0, 4.5 1, 4 1, 4 0))"]
vary: {crowds.0.count: [2, 3]}
