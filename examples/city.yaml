# An afternoon in the town square: `make demo` films this. docs/drawing.md lists the city's areas.
version: 1
seed: 3
place: {preset: city}
duration: 16
video: {start: 4} # By then everybody is in their stride.
camera: {from: [-4, -22, 4.0], to: [4, 10, 1.3], fov: 44}

areas:
  foreground: [-10, -17, 12, -4]
  riverside: [-22, -33, 22, -30]

crowds:
  # People on their way from one street to another.
  - {count: 110, start: [10, 8, 20, 62], route: [west_quay, north_street], then: repeat}
  - {count: 70, start: [4, 0, 20, 45], route: [north_street, east_quay], then: repeat}
  - {count: 70, start: [-30, 6, 8, 24], route: [east_street, west_street], then: repeat}
  - {count: 70, start: [4, -4, 40, 14], route: [west_street, east_street], then: repeat}
  - {count: 40, start: [-28, -17, 2, -4], route: [east_street, west_quay], then: repeat}
  - {count: 40, start: [0, -14, 28, 0], route: [west_quay, east_street], then: repeat}
  - {count: 55, start: [-12, -12, 12, 8], route: [riverside, town_hall], then: repeat}

  # Strollers, shoppers and a few runners.
  - {count: 230, start: square, route: {wander: square}, speed: {mean: 1.05, sd: 0.2}}
  - {count: 60, start: [-28, 16, 28, 27], route: {wander: [-28, 16, 28, 27]}, speed: {mean: 1.0, sd: 0.15}}
  - {count: 40, start: market, route: {wander: market}, speed: {mean: 0.8, sd: 0.12}}
  - {count: 20, start: foreground, route: {wander: foreground}, speed: {mean: 1.0, sd: 0.15}}
  - at: [[-24, -12], [-29, -13], [26, -12], [20, 12]]
    route: [[0, -11], east_street, [0, -11], west_quay]
    then: repeat
    speed: {mean: 2.9, sd: 0.2}

  # People who stand: at the fountain, at the stalls, and talking in twos and threes.
  - at: [[-2.6, 2.4], [-2.2, 1.6], [0.2, -0.6], [3.4, -0.7], [4.1, -0.4], [6.6, 2.4], [6.8, 5], [-2.7, 5.4], [1, 8.8]]
    face: [2, 4]
  - {at: [[-15.4, 0.8], [-15.9, -0.3], [-14.3, 6.7], [-14.8, 5.6], [-13.5, 11.6]], heading: 155}
  - {at: [[-5.6, -12.4], [-4.6, -12.3], [-5.1, -11.5]], face: [-5.1, -12.1]}
  - {at: [[3.6, -13.2], [4.4, -13.7]], face: [3.9, -13.7]}
  - {at: [[7.4, -6.2], [8.5, -6.3], [8.2, -5.3], [7.5, -5.3]], face: [7.9, -5.8]}
  - {at: [[-6.6, -1.8], [-5.7, -1.5]], face: [-6.1, -1.8]}
  - {count: 22, start: town_hall, face: [-6, 30]}
