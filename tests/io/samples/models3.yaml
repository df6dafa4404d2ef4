# The scene of models3.bin, which was saved at 1 s.
place: {walkable: [0, 0, 10, 4]}
steering: {model: elastic, recovery: 4}
crowds:
  - {at: [[1, 1]], to: [[9, 1]], mass: 50.5}
  - {at: [[1, 2]], to: [[9, 2]], mass: 101, model: social-force}
  - {at: [[1, 3]], to: [[9, 3]], mass: 151.5, model: boids}
