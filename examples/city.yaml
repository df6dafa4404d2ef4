# An afternoon in the town square: `make demo` films this. docs/drawing.md lists the city's areas.
version: 1
seed: 3
place: {preset: city}
duration: 16
video: {start: 5.8} # By then everybody is in their stride.
camera: {from: [-3.5, -22.5, 4.5], to: [4, 10, 1.4], fov: 44}

areas:
  foreground: [-8, -14, 10, -5]
  west_side: [-20, -4, -4, 26]
  east_side: [8, -6, 28, 26]
  north_side: [-24, 14, 28, 27]
  riverside: [-12, -33, 12, -30]

crowds:
  # People on their way from one street to another. `own` is whatever style suits each of them.
  - count: 90
    start: [10, 14, 20, 56]
    route: [east_quay, north_street]
    then: repeat
    look: {age: 20..64}
    styles: {own: 8, briefcase: 2, texting: 1}
  - {count: 60, start: [8, -2, 22, 30], route: [north_street, east_quay], then: repeat}
  - {count: 50, start: [-30, 10, 0, 26], route: [east_street, west_street], then: repeat}
  - {count: 50, start: [6, 6, 28, 22], route: [west_street, east_street], then: repeat}
  - {count: 20, start: [-26, -22, 2, -8], route: [east_street, west_quay], then: repeat}
  - {count: 20, start: [-2, -13, 26, -4], route: [market, east_street], then: repeat}
  - {count: 16, start: [-6, -10, 14, 2], route: [west_quay, town_hall], then: repeat}
  - {count: 26, start: [-7, -11, 11, 12], route: [riverside, town_hall], then: repeat}

  # Strollers, shoppers and a few runners.
  - {count: 130, start: square, route: {wander: square}, speed: &stroll {mean: 1.05, sd: 0.17}}
  - {count: 160, start: north_side, route: {wander: north_side}, speed: *stroll}
  - {count: 90, start: east_side, route: {wander: east_side}, speed: *stroll}
  - {count: 60, start: west_side, route: {wander: west_side}, speed: *stroll}
  - count: 16
    start: foreground
    route: {wander: foreground}
    speed: *stroll
    styles: {own: 6, happy: 2, texting: 2}
  - at: [[-18, -12], [-29, -13], [-20, -22]]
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

  # A street dancer and those who watch, somebody who has seen a friend, and a wheelchair user.
  - at: [[0.7, -13.8]]
    heading: -105
    rank: pinned
    do: dance
    look:
      <<: &free_hands {bag: none, left_hand: none, right_hand: none}
      age: 21
      build: average
      top: hoodie
      bottom: joggers
      shoes: trainers
  - name: onlookers
    at: [[-1, -13.6], [-0.8, -13], [-0.4, -12.5], [0.2, -12.2], [0.9, -12.1], [1.6, -12.3], [2.1, -12.8], [2.4, -13.4]]
    face: [0.7, -13.8]
    rank: pinned
    look: *free_hands
  - at: [[-6.5, -5.5]]
    route: [{point: [-3, -11.6], do: wave}, riverside]
    then: stay
    look: {age: 20..40, <<: *free_hands}
  - at: [[-8.2, -12.9]]
    route: [[-4.6, -13.3], [-1.7, -13.1]]
    then: stay
    mobility: wheelchair
    speed: 0.5
    look: {age: adult}

events:
  - {at: 7, crowd: onlookers, do: applaud, for: 3.5, share: 0.8, spread: 1}
  - {at: 13, crowd: onlookers, do: applaud, spread: 1}
