# A flight from one face, up over the town square and its roofs. Try the other cameras of
# docs/drawing/cameras.md in its place:
#
#   throng run examples/cameras.yaml --video flight.mp4
#   throng run examples/cameras.yaml --video walk.mp4 --set 'camera={kind: follow, person: 2}'
#   throng run examples/cameras.yaml --video eyes.mp4 --set 'camera={kind: first-person, person: 2}'
version: 1
seed: 5
place: {preset: city}
duration: 24
video: {start: 2, end: 22}

camera:
  kind: path
  keys:
    - {at: 3, from: [-0.3, -14.9, 1.62], to: [0, -14, 1.58], fov: 30}
    - {at: 9, from: [-5, -24, 4.5], to: [1, -8, 1.4], fov: 44}
    - {at: 14, from: [14, -38, 26], to: [2, 2, 2]}
    - {at: 21, from: [4, -34, 72], to: [2, 6, 0]}

crowds:
  - at: [[0, -14]]
    heading: -108
    rank: pinned
    look: {sex: female, age: 30, height: 1.7, left_hand: none, right_hand: none}
  - at: [[-9, -15]]
    route: [[-5, -4], town_hall, north_street]
    look: {age: 25..45}
  - {count: 320, start: [-28, -12, 28, 26], route: {wander: [-28, -12, 28, 26]}}
