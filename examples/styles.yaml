# A parade of every built-in style, in front of people who do the actions. `throng motion` lists both.
#
#   throng run examples/styles.yaml --video styles.mp4
version: 1
duration: 12
place: {walkable: [-22, -16, 22, 16]}
camera: {from: [0, -14, 6.5], to: [0, 1.3, 0.75], fov: 21}
video: {start: 1}

people:
  look: {age: 20..50, bag: none, left_hand: none, right_hand: none}

crowds:
  # The near row goes right.
  - {at: [[0, -1]], to: [[21, -1]], speed: 1.1, styles: walk}
  - {at: [[-2.2, -1]], to: [[21, -1]], speed: 1.1, styles: catwalk, look: {sex: female, age: 24, build: thin}}
  - {at: [[-4.4, -1]], to: [[21, -1]], speed: 1.1, styles: briefcase, dress_code: business}
  - {at: [[-6.6, -1]], to: [[21, -1]], speed: 1.1, styles: happy}
  - {at: [[-8.8, -1]], to: [[21, -1]], speed: 1.1, styles: child, look: {age: 7}}
  - {at: [[-11, -1]], to: [[21, -1]], speed: 1.1, styles: texting, look: {age: 17}}

  # The slower row goes left.
  - {at: [[0, 1.4]], to: [[-21, 1.4]], speed: 0.7, styles: older, look: {age: 82}}
  - {at: [[2.4, 1.4]], to: [[-21, 1.4]], speed: 0.7, styles: cane, look: {age: 76}}
  - {at: [[4.8, 1.4]], to: [[-21, 1.4]], speed: 0.7, styles: limp}
  - {at: [[7.2, 1.4]], to: [[-21, 1.4]], speed: 0.7, mobility: wheelchair}

  # Behind them, the actions.
  - {at: [[-5, 5]], heading: -70, do: sit}
  - {at: [[-3.1, 5]], heading: -80, do: applaud}
  - {at: [[-1.2, 5]], heading: -90, do: dance}
  - {at: [[0.7, 5]], heading: -90, do: cheer}
  - {at: [[2.6, 5]], heading: -100, do: protest}
  - at: [[4.4, 6.5]]
    route: [{point: [4.2, 4.6], do: wave}, {point: [5.3, 3.6], do: jump}, [4.4, 6.5]]
    then: repeat
